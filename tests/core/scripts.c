#include "scripts.h"

#include <string.h>

// Embedded, since some platforms have no files. The harness is first.
static const struct {
    const char *name;
    const char *bytes;
    size_t length;
} modules[] = {
#include "scripts.inc"
};

static const char *find_module(const char *name) {
    for (int i = 0; i < COUNT_OF(modules); i++) {
        if (strcmp(name, modules[i].name) == 0) {
            return modules[i].bytes;
        }
    }
    return NULL;
}

const char *scripts_name(int index) {
    return index + 1 < COUNT_OF(modules) ? modules[index + 1].name : NULL;
}

static bool call(Host *host, const char *source, Value argument, Value *result) {
    Value function = {0};
    return host_run(host, source, TL_FUNCTION, &function) &&
           host_call(host, function.object->reference, 1, &argument, TYPE_MAYBE_INT, result);
}

int scripts_load(Host *host, const char *name) {
    static const char load[] = "luaenv = { Tick = function() CS.Fixtures.Heap.Tick() end }\n"
                               "return function(name) require(name); return #require('harness').tests end";
    host->loader = find_module;
    Value count = {0};
    return call(host, load, heap_new_text(host, name), &count) ? (int)count.slots[0].integer : -1;
}

bool scripts_run(Host *host, int test) {
    return call(host, "return function(i) require('harness').tests[i].run() end", value_integer(TL_INT, test),
                NULL);
}
