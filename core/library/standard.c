// Lua's own libraries, and the few functions of them that must know about the host.
#include <lualib.h>
#include <string.h>

#include "env/host.h"
#include "library/library.h"

static int print_line(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    TL_ASK(L, TL_ASK_PRINT, TL_POINTER(lua_tostring(L, -1)), TL_INTEGER((int64_t)lua_rawlen(L, -1)));
    return 0;
}

// Lua's own `pairs` drops a metamethod's fourth result, the value that the loop closes.
static int pairs_with_closing(lua_State *L) {
    luaL_checkany(L, 1);
    if (tl_box(tl_in(L, 1)) && luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 4);
        return 4;
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// The number of the function's _ENV upvalue, or 0.
static int find_env(lua_State *L, int function) {
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        lua_pop(L, 1);
        if (strcmp(name, "_ENV") == 0) {
            return i;
        }
    }
    return 0;
}

void tl_standard_set_env(lua_State *L, int index) {
    int upvalue = find_env(L, index);
    if (upvalue) {
        // Functions of one chunk share their _ENV, so this one is given an upvalue of its own.
        if (luaL_loadstring(L, "") != LUA_OK) {
            lua_error(L);
        }
        lua_insert(L, -2);
        lua_setupvalue(L, -2, 1);
        lua_upvaluejoin(L, index, upvalue, -1, 1);
    }
    lua_pop(L, 1);
}

// Makes the first argument a function, if it is a level of the stack.
static void resolve_function(lua_State *L) {
    if (!lua_isfunction(L, 1)) {
        lua_Debug frame;
        luaL_argcheck(L, lua_getstack(L, (int)luaL_optinteger(L, 1, 1), &frame), 1, "invalid level");
        lua_getinfo(L, "f", &frame);
        lua_replace(L, 1);
    }
}

static int setfenv(lua_State *L) {
    // Nil, as from a `load` that failed, must not be taken for the caller's level.
    luaL_argexpected(L, !lua_isnil(L, 1), 1, "function");
    luaL_checkany(L, 2);
    lua_settop(L, 2);
    resolve_function(L);
    tl_standard_set_env(L, 1);
    return 1;
}

static int getfenv(lua_State *L) {
    lua_settop(L, 1);
    resolve_function(L);
    int upvalue = find_env(L, 1);
    return upvalue && lua_getupvalue(L, 1, upvalue) ? 1 : 0;
}

void tl_standard_open(lua_State *L) {
    luaL_openlibs(L);
    lua_register(L, "print", print_line);
    // LuaJIT has these two, and compiles loops only over its own `pairs`, which would close nothing.
    if (LUA_VERSION_NUM == 501) {
        return;
    }
    lua_register(L, "setfenv", setfenv);
    lua_register(L, "getfenv", getfenv);
    lua_getglobal(L, "pairs");
    lua_pushcclosure(L, pairs_with_closing, 1);
    lua_setglobal(L, "pairs");
}
