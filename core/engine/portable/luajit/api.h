// Gives LuaJIT the API of Lua 5.3, as far as the core uses it. Include engine/engine.h instead.
//
// Two things are more than spelling. An integer is a whole number, or the userdata of wide.h. And a
// Lua function's environment is shown as its first upvalue, named _ENV.
#ifndef TL_ENGINE_LUAJIT_API_H
#define TL_ENGINE_LUAJIT_API_H

#include <math.h>
#include <stdarg.h>

#define lua_Integer int64_t
#define lua_Unsigned uint64_t
#define lua_KContext intptr_t
#define LUA_MAXINTEGER INT64_MAX
#define LUA_MININTEGER INT64_MIN
#define LUA_LOADED_TABLE "_LOADED"
#define LUA_PRELOAD_TABLE "_PRELOAD"

#define lua_rawlen lua_objlen
#define lua_pushglobaltable(L) lua_pushvalue(L, LUA_GLOBALSINDEX)
#define lua_resume(thread, from, count) ((void)(from), lua_resume(thread, count))
// Only what tl_make_yieldable wraps can be resumed, and only from lua_yieldk and tl_pcall_then.
#define lua_yieldk tl_api_yieldk
#define lua_callk(L, count, result_count, context, continuation) lua_call(L, count, result_count)

// The source of the Lua functions that stand in for C ones.
#define TL_CONTINUATIONS "=tidelock"

typedef int (*lua_KFunction)(lua_State *L, int status, lua_KContext context);

// A hook is given LuaJIT's own record, so the fields that it lacks share the room of `nups`.
typedef union tl_Debug {
    lua_Debug own;
    struct {
        int event;
        const char *name;
        const char *namewhat;
        const char *what;
        const char *source;
        int currentline;
        uint8_t nups;
        uint8_t nparams;
        bool isvararg;
        bool istailcall;
        int linedefined;
        int lastlinedefined;
        char short_src[LUA_IDSIZE];
    };
} tl_Debug;

typedef void (*tl_Hook)(lua_State *L, tl_Debug *event);
typedef lua_Hook tl_OwnHook;

// As in Lua 5.4, a buffer keeps one slot of the stack from the start.
typedef struct tl_Buffer {
    char *b;
    size_t size;
    size_t n;
    lua_State *L;
    int slot;
    char first[256];
} tl_Buffer;

#pragma GCC visibility push(hidden)

#include "engine/portable/luajit/wide.h"

TL_NORETURN void tl_api_raise_out_of_memory(lua_State *L);
void tl_make_yieldable(lua_State *L, const char *name);
int tl_pcall_then(lua_State *L, int count, int handler, lua_KFunction continuation);
int tl_api_yieldk(lua_State *L, int count, lua_KContext context, lua_KFunction continuation);
void tl_api_openlibs(lua_State *L);
void tl_api_rotate(lua_State *L, int index, int count);
const char *tl_api_convert_to_string(lua_State *L, int index, size_t *length);
const char *tl_api_push_string_of(lua_State *L, int index, size_t *length);
const char *tl_api_pushvfstring(lua_State *L, const char *format, va_list arguments);
const char *tl_api_pushfstring(lua_State *L, const char *format, ...);
size_t tl_api_stringtonumber(lua_State *L, const char *text);
int64_t tl_api_checkinteger(lua_State *L, int index);
int64_t tl_api_len(lua_State *L, int index);
int tl_api_getsubtable(lua_State *L, int index, const char *name);
int tl_api_getinfo(lua_State *L, const char *what, tl_Debug *about);
const char *tl_api_getupvalue(lua_State *L, int function, int number);
const char *tl_api_setupvalue(lua_State *L, int function, int number);
void *tl_api_upvalueid(lua_State *L, int function, int number);
void tl_api_upvaluejoin(lua_State *L, int function, int number, int other, int other_number);
void tl_api_buffinit(lua_State *L, tl_Buffer *buffer);
char *tl_api_prepbuffsize(tl_Buffer *buffer, size_t size);
void tl_api_addlstring(tl_Buffer *buffer, const char *chars, size_t length);
void tl_api_addvalue(tl_Buffer *buffer);
void tl_api_pushresult(tl_Buffer *buffer);

#pragma GCC visibility pop

TL_INLINE int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

// ---- Integers ------------------------------------------------------------------------------------

TL_INLINE int tl_api_type(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type == LUA_TUSERDATA && tl_wide_at(L, index) ? LUA_TNUMBER : type;
}

// -0.0 is a float, so that it keeps its sign.
TL_INLINE bool tl_api_is_whole(double number) {
    return fabs(number) <= 0x1p53 && number == (double)(int64_t)number && (number != 0 || !signbit(number));
}

TL_INLINE int lua_isinteger(lua_State *L, int index) {
    int type = lua_type(L, index);
    return TL_LIKELY(type == LUA_TNUMBER) ? tl_api_is_whole(lua_tonumber(L, index))
                                          : type == LUA_TUSERDATA && tl_wide_at(L, index);
}

TL_INLINE double tl_api_tonumber(lua_State *L, int index) {
    const int64_t *wide = TL_UNLIKELY(lua_type(L, index) == LUA_TUSERDATA) ? tl_wide_at(L, index) : NULL;
    return wide ? (double)*wide : lua_tonumber(L, index);
}

TL_INLINE int64_t tl_api_tointeger(lua_State *L, int index) {
    if (TL_UNLIKELY(lua_type(L, index) == LUA_TUSERDATA)) {
        const int64_t *wide = tl_wide_at(L, index);
        return wide ? *wide : 0;
    }
    double number = lua_tonumber(L, index);
    return fabs(number) < 0x1p63 && number == (double)(int64_t)number ? (int64_t)number : 0;
}

TL_INLINE void tl_api_pushinteger(lua_State *L, int64_t value) {
    if (TL_LIKELY(!tl_integer_is_wide(value))) {
        lua_pushnumber(L, (double)value);
    } else {
        tl_wide_push(L, value);
    }
}

TL_INLINE const char *tl_api_tolstring(lua_State *L, int index, size_t *length) {
    return TL_LIKELY(lua_type(L, index) == LUA_TSTRING) ? lua_tolstring(L, index, length)
                                                        : tl_api_convert_to_string(L, index, length);
}

// ---- Tables --------------------------------------------------------------------------------------

TL_INLINE int tl_api_gettable(lua_State *L, int index) {
    lua_gettable(L, index);
    return tl_api_type(L, -1);
}

TL_INLINE int tl_api_getfield(lua_State *L, int index, const char *name) {
    lua_getfield(L, index, name);
    return tl_api_type(L, -1);
}

TL_INLINE int tl_api_rawget(lua_State *L, int index) {
    lua_rawget(L, index);
    return tl_api_type(L, -1);
}

TL_INLINE int tl_api_getmetafield(lua_State *L, int index, const char *name) {
    return luaL_getmetafield(L, index, name) ? tl_api_type(L, -1) : LUA_TNIL;
}

TL_INLINE int lua_geti(lua_State *L, int index, int64_t key) {
    index = lua_absindex(L, index);
    tl_api_pushinteger(L, key);
    return tl_api_gettable(L, index);
}

TL_INLINE void lua_seti(lua_State *L, int index, int64_t key) {
    index = lua_absindex(L, index);
    tl_api_pushinteger(L, key);
    lua_insert(L, -2);
    lua_settable(L, index);
}

// This one must not allocate: a wide key that has no userdata yet is in no table.
TL_INLINE int tl_api_rawgeti(lua_State *L, int index, int64_t key) {
    if (TL_LIKELY(key == (int)key)) {
        lua_rawgeti(L, index, (int)key);
        return tl_api_type(L, -1);
    }
    index = lua_absindex(L, index);
    tl_wide_push_known(L, key);
    return tl_api_rawget(L, index);
}

TL_INLINE void tl_api_rawseti(lua_State *L, int index, int64_t key) {
    if (TL_LIKELY(key == (int)key)) {
        lua_rawseti(L, index, (int)key);
        return;
    }
    index = lua_absindex(L, index);
    tl_api_pushinteger(L, key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

TL_INLINE int lua_rawgetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    return tl_api_rawget(L, index);
}

TL_INLINE void lua_rawsetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

// Past 2 GB LuaJIT has an error of its own, where Lua has run out of memory.
TL_INLINE void *tl_api_newuserdata(lua_State *L, size_t size) {
    if (size > INT32_MAX - 256) {
        tl_api_raise_out_of_memory(L);
    }
    return lua_newuserdata(L, size);
}

// ---- Strings -------------------------------------------------------------------------------------

TL_INLINE const char *tl_api_pushlstring(lua_State *L, const char *chars, size_t length) {
    lua_pushlstring(L, chars, length);
    return lua_tolstring(L, -1, NULL);
}

TL_INLINE const char *tl_api_pushstring(lua_State *L, const char *text) {
    lua_pushstring(L, text);
    return lua_tolstring(L, -1, NULL);
}

TL_INLINE void tl_api_addstring(tl_Buffer *buffer, const char *text) {
    tl_api_addlstring(buffer, text, __builtin_strlen(text));
}

#undef luaL_addchar
#undef luaL_addsize
#define lua_Debug tl_Debug
#define lua_Hook tl_Hook
#define lua_gethook(L) ((tl_Hook)lua_gethook(L))
#define lua_sethook(L, hook, mask, count) lua_sethook(L, (tl_OwnHook)(hook), mask, count)
#define lua_getstack(L, level, about) lua_getstack(L, level, &(about)->own)
#define lua_getlocal(L, about, number) lua_getlocal(L, &(about)->own, number)
#define lua_setlocal(L, about, number) lua_setlocal(L, &(about)->own, number)
#define lua_getinfo tl_api_getinfo
#define lua_getupvalue tl_api_getupvalue
#define lua_setupvalue tl_api_setupvalue
#define lua_upvalueid tl_api_upvalueid
#define lua_upvaluejoin tl_api_upvaluejoin
#define lua_newuserdata tl_api_newuserdata
#define lua_type tl_api_type
#define lua_tonumber tl_api_tonumber
#define lua_tointeger tl_api_tointeger
#define lua_tolstring tl_api_tolstring
#define lua_pushinteger tl_api_pushinteger
#define lua_pushlstring tl_api_pushlstring
#define lua_pushstring tl_api_pushstring
#define lua_pushfstring tl_api_pushfstring
#define lua_pushvfstring tl_api_pushvfstring
#define lua_stringtonumber tl_api_stringtonumber
#define lua_rotate tl_api_rotate
#define lua_gettable tl_api_gettable
#define lua_getfield tl_api_getfield
#define lua_rawget tl_api_rawget
#define lua_rawgeti tl_api_rawgeti
#define lua_rawseti tl_api_rawseti
#define luaL_openlibs tl_api_openlibs
#define luaL_getmetafield tl_api_getmetafield
#define luaL_getsubtable tl_api_getsubtable
#define luaL_len tl_api_len
#define luaL_tolstring tl_api_push_string_of
#define luaL_checkinteger tl_api_checkinteger
#define luaL_optinteger(L, index, otherwise) luaL_opt(L, tl_api_checkinteger, index, otherwise)
#define luaL_Buffer tl_Buffer
#define luaL_buffinit tl_api_buffinit
#define luaL_buffinitsize(L, buffer, size) (tl_api_buffinit(L, buffer), tl_api_prepbuffsize(buffer, size))
#define luaL_prepbuffsize tl_api_prepbuffsize
#define luaL_addlstring tl_api_addlstring
#define luaL_addstring tl_api_addstring
#define luaL_addchar(buffer, character) tl_api_addlstring(buffer, &(char){character}, 1)
#define luaL_addsize(buffer, size) ((buffer)->n += (size))
#define luaL_addvalue tl_api_addvalue
#define luaL_pushresult tl_api_pushresult
#define luaL_pushresultsize(buffer, size) (luaL_addsize(buffer, size), tl_api_pushresult(buffer))

#endif
