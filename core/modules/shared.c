// An ordinary C module leaves lua_* undefined, and the system's loader binds it to the first library in
// the process that has them globally. Runtimes load ours locally, so it makes itself global, but only
// when a module needs that: it would also capture the calls of any other Lua that is loaded later.
//
// Lua's package library is compiled to call these two functions in place of dlopen and dlerror.
#include <stddef.h>

#ifdef TL_SHARED_MODULES
#include <dlfcn.h>
#include <stdio.h>

void *tl_shared_open(const char *path, int mode);
char *tl_shared_error(void);

// The library that would have captured this thread's last module.
static _Thread_local const char *rival;

// The library to which a module would be bound now. Its fields are null if there is none.
static Dl_info find_global_lua(void) {
    Dl_info found = {0};
    // RTLD_DEFAULT would search this library too.
    void *program = dlopen(NULL, RTLD_LAZY);
    void *symbol = dlsym(program, "lua_gettop");
    if (symbol) {
        dladdr(symbol, &found);
    }
    dlclose(program);
    return found;
}

void *tl_shared_open(const char *path, int mode) {
    static const char landmark = 0;
    Dl_info own = {0};
    dladdr(&landmark, &own);
    Dl_info global = find_global_lua();
    if (!global.dli_fbase) {
        // Never closed, since modules stay bound to it.
        (void)dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
        // Another engine may have been first, on another thread.
        global = find_global_lua();
    }
    rival = global.dli_fbase == own.dli_fbase ? NULL : global.dli_fname;
    return rival ? NULL : dlopen(path, mode);
}

char *tl_shared_error(void) {
    static _Thread_local char message[512];
    if (!rival) {
        return dlerror();
    }
    (void)snprintf(message, sizeof message,
                   "only one Lua in a process can load shared C modules, and here that is %s", rival);
    rival = NULL;
    return message;
}
#endif
