// A reload repeats what a module's top level did, and nothing that its functions did later. So timers and
// patches note whose top level started them. The stack tells, which costs `require` nothing.
#include "reload/reload.h"
#include "reload/work.h"

// The registry has Lua's own `require` under one, and the main thread under the other.
static const char keys[2] = {0};

// Each level costs as many steps as its number.
#define MOST_LEVELS 200

void tl_origin_open(lua_State *L) {
    lua_getglobal(L, "require");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[0]);
    lua_pushthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[1]);
}

// `require` is on top.                                                                [-0, +(0|1), m]
static tl_Origin push_from(lua_State *L, lua_State *thread) {
    lua_Debug call;
    for (int level = 0;
         level < MOST_LEVELS && lua_checkstack(thread, 1) && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "f", &call);
        lua_xmove(thread, L, 1);
        bool is_require = lua_rawequal(L, -1, -2);
        const char *reloaded = tl_journal_module_of(L, lua_tocfunction(L, -1));
        lua_pop(L, 1);
        if (reloaded) {
            lua_pushstring(L, reloaded);
            return TL_ORIGIN_RELOAD;
        }
        if (is_require && lua_getlocal(thread, &call, 1)) {
            lua_xmove(thread, L, 1);
            return TL_ORIGIN_REQUIRE;
        }
    }
    return TL_ORIGIN_NONE;
}

tl_Origin tl_origin_push(lua_State *L) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[1]);
    lua_State *main = lua_tothread(L, -1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[0]);
    tl_Origin origin = push_from(L, L);
    if (!origin && L != main) {
        origin = push_from(L, main);
    }
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + (origin != TL_ORIGIN_NONE));
    return origin;
}
