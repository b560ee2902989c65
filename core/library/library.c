#include "library/library.h"

#include "async/async.h"
#include "binding/metatable.h"
#include "binding/namespaces.h"
#include "dialects/dialect.h"
#include "hotfix/hotfix.h"
#include "limits/interrupt.h"
#include "sandbox/sandbox.h"

void tl_library_publish(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
    lua_setglobal(L, name);
}

void tl_library_open(lua_State *L) {
    tl_metatables_open(L);
    tl_standard_open(L);
    tl_loading_open(L);
    tl_namespaces_open(L);
    tl_library_publish(L, "CS");
    tl_xlua_open(L);
    tl_tidelock_open(L);
    tl_hotfix_open(L);
    tl_async_open(L);
    tl_uint64_open(L);
    tl_builtins_open(L);
    tl_dialect_open(L);
    if (tl_env_of(L)->time_limit) {
        tl_interrupt_enable(L);
    }
    // Last, so that it sees all that the others have added.
    if (tl_is_sandboxed(L)) {
        tl_sandbox_trim_libraries(L);
    }
}
