// Continuations. LuaJIT cannot resume a C function, so one that may yield is called by a Lua function.
// It returns a record of its stack and of what it wanted to call, and that function makes the call.
#include "engine/engine.h"

// LuaJIT names a function after the variable that holds it, so the C function gets one and the action none.
static const char driver[] = "local mark, continue, %s = ...\n"
                             "local drive\n"
                             "local function act(_, record, action, ...)\n"
                             "  return drive(continue(record, ({ action })[1](...)))\n"
                             "end\n"
                             "function drive(...)\n"
                             "  if ... == mark then return act(...) end\n"
                             "  return ...\n"
                             "end\n"
                             "return function(...) return drive(%s(...)) end";

typedef struct Record {
    lua_KFunction continuation;
    lua_KContext context;
    int count; // Of the stack's values, which are in its user value.
    bool is_protected_call;
} Record;

// Takes a record and the results of its call.
static int continue_from(lua_State *L) {
    const Record record = *(const Record *)luaL_checkudata(L, 1, TL_CONTINUATIONS);
    int status = LUA_YIELD;
    if (record.is_protected_call) {
        status = lua_toboolean(L, 2) ? LUA_OK : LUA_ERRRUN;
        lua_remove(L, 2);
    }
    luaL_checkstack(L, record.count + LUA_MINSTACK, NULL);
    lua_getiuservalue(L, 1, 1);
    lua_replace(L, 1);
    for (int i = record.count; i > 0; i--) {
        lua_rawgeti(L, 1, i);
        lua_insert(L, 2);
    }
    lua_remove(L, 1);
    return record.continuation(L, status, record.context);
}

// Ends a C function so that `action` is called with all but the first `record.count` values.
static int hand_over(lua_State *L, int action, Record record) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    luaL_getmetatable(L, TL_CONTINUATIONS);
    *(Record *)lua_newuserdatauv(L, sizeof record, 1) = record;
    lua_pushvalue(L, -2);
    lua_setmetatable(L, -2);
    lua_createtable(L, record.count, 0);
    for (int i = 1; i <= record.count; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    lua_setiuservalue(L, -2, 1);
    tl_state_push(L, action);
    lua_rotate(L, record.count + 1, 3);
    return lua_gettop(L) - record.count;
}

int tl_api_yieldk(lua_State *L, int count, lua_KContext context, lua_KFunction continuation) {
    return hand_over(L, tl_state_of(L)->yield, (Record){continuation, context, lua_gettop(L) - count, false});
}

int tl_pcall_then(lua_State *L, int count, int handler, lua_KFunction continuation) {
    int function = lua_gettop(L) - count;
    lua_pushvalue(L, handler);
    lua_insert(L, function + 1);
    return hand_over(L, tl_state_of(L)->xpcall, (Record){continuation, 0, function - 1, true});
}

void tl_make_yieldable(lua_State *L, const char *name) {
    int function = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    // The mark is the records' metatable, which also keeps each name's compiled chunk.
    luaL_newmetatable(L, TL_CONTINUATIONS);
    if (lua_getfield(L, function + 1, name) == LUA_TNIL) {
        const char *source = lua_pushfstring(L, driver, name, name);
        if (luaL_loadbuffer(L, source, lua_rawlen(L, -1), TL_CONTINUATIONS) != LUA_OK) {
            lua_error(L);
        }
        lua_pushvalue(L, -1);
        lua_setfield(L, function + 1, name);
    }
    lua_pushvalue(L, function + 1);
    lua_pushcfunction(L, continue_from);
    lua_pushvalue(L, function);
    lua_call(L, 3, 1);
    lua_replace(L, function);
    lua_settop(L, function);
}
