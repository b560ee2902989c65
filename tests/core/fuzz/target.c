// libFuzzer's entry. driver.lua plays each input in a new environment; this checks that all comes back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../host/members.h"

#define MEMORY_LIMIT ((int64_t)4 << 20)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct {
    const char *name;
    const char *bytes;
    size_t length;
} sources[] = {
#include "driver.inc"
};

static bool report(Call *call) {
    (void)fprintf(stderr, "driver.lua: %s\n", call->inputs[0].object->bytes);
    abort();
}

static bool fail_allocations(Call *call) {
    tl_test_fail_allocations(call->inputs[0].slots[0].integer, call->inputs[1].slots[0].integer);
    return true;
}

// 0 for what has no identity.
static bool serial_of(Call *call) {
    Value value = call->inputs[0];
    call->outputs[0].slots[0].integer = type_info(value.type)->kind == TL_CLASS ? value.object->serial : 0;
    return true;
}

// Compiling the driver for each input would take most of the time.
static const Object *compiled_driver(void) {
    static Host *compiler;
    static Value driver;
    if (!compiler) {
        DEFINE(TYPE_HEAP, TL_METHOD_STATIC, TL_VOID, "Report", report, {TL_BYTES, 0});
        DEFINE(TYPE_HEAP, TL_METHOD_STATIC, TL_VOID, "Fail", fail_allocations, {TL_INT, 0}, {TL_INT, 0});
        DEFINE(TYPE_HEAP, TL_METHOD_STATIC, TL_INT, "SerialOf", serial_of, {TL_OBJECT, 0});
        compiler = host_open(0, 0);
        REQUIRE(host_set(compiler, TL_GLOBALS, heap_new_text(compiler, "source"), TL_STRING,
                         heap_new_text(compiler, sources[0].bytes)));
        REQUIRE(host_run(compiler, "return string.dump(assert(load(source, '=driver')))", TL_BYTES, &driver));
    }
    return driver.object;
}

static bool call_global(Host *host, const char *name, Value argument) {
    Value function = {0};
    REQUIRE(host_get(host, TL_GLOBALS, heap_new_text(host, name), TL_FUNCTION, &function));
    return host_call(host, function.object->reference, 1, &argument, TL_OBJECT, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    REQUIRE(method_at(1));
    const Object *driver = compiled_driver();
    Host *host = host_open(MEMORY_LIMIT, 0);
    Value chunk = heap_new_bytes(host, TL_BYTES, driver->bytes, (size_t)driver->count);
    REQUIRE(host_call(host, TL_DO_RUN, 1, &chunk, TL_OBJECT, NULL));

    bool has_played = call_global(host, "play", heap_new_bytes(host, TL_BYTES, (const char *)data, size));
    REQUIRE(has_played || strstr(host_error(host), "not enough memory"));
    tl_test_fail_allocations(0, 0);
    REQUIRE(call_global(host, "forget", (Value){0}));

    // Neither collector sees a cycle through both heaps.
    for (Object *object = host->heap; object; object = object->next) {
        for (int32_t i = 0; object->items && i < object->count; i++) {
            object->items[i].object = NULL;
        }
    }
    host_settle(host);
    REQUIRE(host->reference_count == 0);
    for (int32_t handle = 0; handle < host->by_handle.count; handle++) {
        // The table of a type keeps its System.Type.
        REQUIRE(!host->by_handle.items[handle].object ||
                host->by_handle.items[handle].object->type == TL_TYPE);
    }
    REQUIRE(call_global(host, "check_all_freed", (Value){0}));
    host_close(host);
    return 0;
}
