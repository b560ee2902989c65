// Gives every engine the API of Lua 5.4, which is what the core is written to.
#ifndef TL_ENGINE_PORTABLE_API_H
#define TL_ENGINE_PORTABLE_API_H

#include <lualib.h>

#if LUA_VERSION_NUM == 501
#include "engine/portable/luajit/api.h"
#define TL_ENGINE_NAME "luajit"
#elif LUA_VERSION_NUM == 503
#define TL_ENGINE_NAME "lua53"
#elif LUA_VERSION_NUM == 504
#define TL_ENGINE_NAME "lua54-portable"
#elif LUA_VERSION_NUM == 505
#define TL_ENGINE_NAME "lua55"
#else
#error "the portable engine layer builds on Lua 5.3, 5.4, 5.5 and LuaJIT 2.1"
#endif

#if LUA_VERSION_NUM < 504
static inline int tl_api_typeerror(lua_State *L, int index, const char *expected) {
    const char *actual =
        luaL_getmetafield(L, index, "__name") == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index);
    return luaL_argerror(L, index, lua_pushfstring(L, "%s expected, got %s", expected, actual));
}

static inline int tl_api_resume(lua_State *thread, lua_State *from, int count, int *result_count) {
    int status = lua_resume(thread, from, count);
    *result_count = lua_gettop(thread);
    return status;
}

// A userdata's one value, or on LuaJIT its environment, is a table of its user values, with their
// number at 0.
#if LUA_VERSION_NUM == 501
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

TL_INLINE void *lua_newuserdatauv(lua_State *L, size_t size, int value_count) {
    void *bytes = lua_newuserdata(L, size);
    if (value_count > 0) {
        lua_createtable(L, value_count, 1);
        lua_pushinteger(L, value_count);
        lua_rawseti(L, -2, 0);
        lua_setuservalue(L, -2);
    }
    return bytes;
}

static inline int lua_getiuservalue(lua_State *L, int index, int number) {
    lua_getuservalue(L, index);
    int type = LUA_TNONE;
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, 0);
        bool is_there = number <= lua_tointeger(L, -1);
        lua_pop(L, 1);
        type = is_there ? lua_rawgeti(L, -1, number) : LUA_TNONE;
    }
    if (type == LUA_TNONE) {
        lua_pushnil(L);
    }
    lua_remove(L, -2);
    return type;
}

static inline int lua_setiuservalue(lua_State *L, int index, int number) {
    lua_getuservalue(L, index);
    lua_insert(L, -2);
    lua_rawseti(L, -2, number);
    lua_pop(L, 1);
    return true;
}

// No variable is to be closed.
#define lua_toclose(L, index) ((void)0)
#define lua_closethread(thread, from) ((void)0)

#undef lua_resume
#define lua_resume tl_api_resume
#define luaL_typeerror tl_api_typeerror
#define luaL_argexpected(L, holds, index, expected) ((void)((holds) || luaL_typeerror(L, index, expected)))
#define luaL_bufflen(buffer) ((buffer)->n)
#define luaL_pushfail lua_pushnil
#define LUA_NUMTYPES (LUA_TTHREAD + 1)
#define LUA_GNAME "_G"
#define TL_API_GC(L, what, argument, ...) lua_gc(L, what, argument)
#define lua_gc(L, ...) TL_API_GC(L, __VA_ARGS__, 0, 0)
#endif

#if LUA_VERSION_NUM == 505
enum { LUA_GCSETPAUSE = 100, LUA_GCSETSTEPMUL };

static inline int tl_api_gc(lua_State *L, int what, int argument) {
    if (what == LUA_GCSETPAUSE || what == LUA_GCSETSTEPMUL) {
        return lua_gc(L, LUA_GCPARAM, what == LUA_GCSETPAUSE ? LUA_GCPPAUSE : LUA_GCPSTEPMUL, argument);
    }
    return lua_gc(L, what, (size_t)argument * 1024);
}

#define TL_API_GC(L, what, argument, ...) tl_api_gc(L, what, argument)
#define lua_gc(L, ...) TL_API_GC(L, __VA_ARGS__, 0, 0)
#endif

#endif
