// The functions of api.h, but for those in text.c.
#include <string.h>

#include "engine/engine.h"

#undef luaL_openlibs
#undef lua_getinfo
#undef lua_getupvalue
#undef lua_setupvalue
#undef lua_upvalueid
#undef lua_upvaluejoin

void tl_api_raise_out_of_memory(lua_State *L) {
    tl_engine_raise_out_of_memory(L);
}

static int keep_function(lua_State *L, const char *library, const char *name) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

void tl_api_openlibs(lua_State *L) {
    tl_State *state = tl_state_of(L);
    luaL_openlibs(L);
    state->yield = keep_function(L, LUA_COLIBNAME, "yield");
    state->xpcall = keep_function(L, LUA_GNAME, "xpcall");
    state->compiler_status = keep_function(L, LUA_JITLIBNAME, "status");
    state->describe_function = keep_function(L, LUA_DBLIBNAME, "getinfo");
    lua_pushliteral(L, "u");
    state->describe_option = luaL_ref(L, LUA_REGISTRYINDEX);
}

void tl_api_rotate(lua_State *L, int index, int count) {
    index = lua_absindex(L, index);
    for (count = count < 0 ? lua_gettop(L) - index + 1 + count : count; count > 0; count--) {
        lua_insert(L, index);
    }
}

int64_t tl_api_checkinteger(lua_State *L, int index) {
    if (!lua_isinteger(L, index)) {
        luaL_argcheck(L, luaL_checknumber(L, index) == (double)lua_tointeger(L, index), index,
                      "number has no integer representation");
    }
    return lua_tointeger(L, index);
}

int64_t tl_api_len(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_type(L, index) != LUA_TSTRING && luaL_callmeta(L, index, "__len")) {
        if (!lua_isinteger(L, -1)) {
            luaL_error(L, "object length is not an integer");
        }
        int64_t length = lua_tointeger(L, -1);
        lua_pop(L, 1);
        return length;
    }
    if (!lua_istable(L, index) && lua_type(L, index) != LUA_TSTRING) {
        luaL_error(L, "attempt to get length of a %s value", luaL_typename(L, index));
    }
    return (int64_t)lua_objlen(L, index);
}

int tl_api_getsubtable(lua_State *L, int index, const char *name) {
    index = lua_absindex(L, index);
    if (lua_getfield(L, index, name) == LUA_TTABLE) {
        return true;
    }
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, index, name);
    return false;
}

// ---- Functions -----------------------------------------------------------------------------------

// Only the debug library tells the parameters of the function on top. It is called as if it were
// part of the API: with no hook, finalizer or error.
static void read_parameters(lua_State *L, tl_Debug *about) {
    tl_State *state = tl_state_of(L);
    lua_Hook hook = lua_gethook(L);
    int mask = lua_gethookmask(L);
    bool has_hook = mask & (LUA_MASKCALL | LUA_MASKRET);
    if (has_hook) {
        lua_sethook(L, hook, mask & ~(LUA_MASKCALL | LUA_MASKRET), lua_gethookcount(L));
    }
    state->quiet_depth++;
    int function = lua_gettop(L);
    tl_state_push(L, state->describe_function);
    lua_pushvalue(L, function);
    tl_state_push(L, state->describe_option);
    if (lua_pcall(L, 2, 1, 0) == LUA_OK) {
        lua_getfield(L, function + 1, "nparams");
        lua_getfield(L, function + 1, "isvararg");
        about->nparams = (uint8_t)lua_tointeger(L, -2);
        about->isvararg = lua_toboolean(L, -1);
    }
    lua_settop(L, function);
    state->quiet_depth--;
    if (has_hook) {
        lua_sethook(L, hook, mask, lua_gethookcount(L));
    }
}

int tl_api_getinfo(lua_State *L, const char *what, tl_Debug *about) {
    char known[16] = "";
    size_t count = 0;
    for (const char *option = what; *option && count < sizeof known - 1; option++) {
        known[count] = *option;
        count += *option != 't';
    }
    known[count] = '\0';
    tl_Debug parameters = {.isvararg = true};
    if (what[0] == '>' && strchr(what, 'u')) {
        read_parameters(L, &parameters);
    }
    int is_valid = lua_getinfo(L, known, &about->own);
    about->nparams = parameters.nparams;
    about->isvararg = parameters.isvararg;
    about->istailcall = false;
    if (is_valid && strchr(what, 'S') && strcmp(about->source, TL_CONTINUATIONS) == 0) {
        about->what = "C";
        about->name = NULL;
        about->currentline = -1;
    }
    return is_valid;
}

static bool has_env(lua_State *L, int function) {
    return lua_isfunction(L, function) && !lua_iscfunction(L, function);
}

const char *tl_api_getupvalue(lua_State *L, int function, int number) {
    if (!has_env(L, function) || number > 1) {
        return lua_getupvalue(L, function, number - has_env(L, function));
    }
    lua_getfenv(L, function);
    return "_ENV";
}

const char *tl_api_setupvalue(lua_State *L, int function, int number) {
    if (!has_env(L, function) || number > 1) {
        return lua_setupvalue(L, function, number - has_env(L, function));
    }
    if (!lua_istable(L, -1)) {
        luaL_error(L, "on LuaJIT an environment must be a table, not a %s", luaL_typename(L, -1));
    }
    lua_setfenv(L, function);
    return "_ENV";
}

void *tl_api_upvalueid(lua_State *L, int function, int number) {
    if (!has_env(L, function) || number > 1) {
        return lua_upvalueid(L, function, number - has_env(L, function));
    }
    // No two functions share the variable, only its value.
    return (void *)lua_topointer(L, function);
}

void tl_api_upvaluejoin(lua_State *L, int function, int number, int other, int other_number) {
    if (number > 1 && other_number > 1) {
        lua_upvaluejoin(L, function, number - 1, other, other_number - 1);
        return;
    }
    function = lua_absindex(L, function);
    tl_api_getupvalue(L, other, other_number);
    tl_api_setupvalue(L, function, number);
}
