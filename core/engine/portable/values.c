#include "engine/bytecode.h"
#include "values/proxy.h"

// Pushes on any thread of the same Lua.
static void push_anywhere(lua_State *L, tl_In value) {
    if (value.held == TL_HELD_ON_STACK) {
        lua_pushvalue(value.L, value.index);
        lua_xmove(value.L, L, 1);
    } else {
        tl_push(L, value);
    }
}

tl_Readout tl_readout_of(tl_Made value) {
    switch (value.held) {
    case TL_HELD_AS_BOOLEAN:
        return (tl_Readout){.type = LUA_TBOOLEAN, .truth = value.integer};
    case TL_HELD_AS_INTEGER:
        return (tl_Readout){.type = LUA_TNUMBER, .truth = true, .is_integer = true, .integer = value.integer};
    case TL_HELD_AS_FLOAT:
        return (tl_Readout){.type = LUA_TNUMBER, .truth = true, .number = (tl_Bits){value.integer}.number};
    case TL_HELD_IN_TABLE:
        break;
    default:
        return (tl_Readout){.type = LUA_TNIL};
    }
    lua_State *L = value.L;
    tl_push_entry(L, value);
    tl_Readout readout = {.type = lua_type(L, -1), .truth = lua_toboolean(L, -1), .box = tl_box_at(L, -1)};
    if (readout.type == LUA_TSTRING) {
        readout.chars = lua_tolstring(L, -1, &readout.length);
    } else if (readout.type == LUA_TNUMBER) {
        readout.is_integer = lua_isinteger(L, -1);
        readout.integer = lua_tointeger(L, -1);
        readout.number = lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
    return readout;
}

int tl_arity(tl_In function) {
    lua_State *L = function.L;
    if (!lua_checkstack(L, LUA_MINSTACK)) {
        return -1;
    }
    tl_push(L, function);
    lua_Debug about;
    return lua_getinfo(L, ">u", &about) && !about.isvararg ? about.nparams : -1;
}

tl_Birth tl_birth_now(lua_State *L) {
    const tl_Instruction *maker = tl_bytecode_caller(L);
    return maker ? tl_birth_by(maker) : 0;
}

tl_Pinned tl_pin(lua_State *L) {
    tl_stack_reserve(L, 0);
    lua_pushvalue(L, -1);
    lua_rawget(L, LUA_REGISTRYINDEX);
    tl_Pinned pin = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (pin) {
        lua_pop(L, 1);
        return pin;
    }
    pin = tl_env_keep(L, sizeof *pin);
    lua_pushvalue(L, -1);
    pin->reference = luaL_ref(L, LUA_REGISTRYINDEX);
    pin->side = tl_state_of(L)->side;
    lua_pushlightuserdata(L, pin);
    lua_rawset(L, LUA_REGISTRYINDEX);
    return pin;
}

// The pin lasts as long as the environment, so it passes to the new table.
void tl_repin(lua_State *L, const tl_Pinned *table) {
    tl_stack_reserve(L, 0);
    lua_pushvalue(L, -1);
    lua_pushlightuserdata(L, *table);
    lua_rawset(L, LUA_REGISTRYINDEX);
    tl_pinned_push(L, *table);
    lua_pushnil(L);
    lua_rawset(L, LUA_REGISTRYINDEX);
    lua_rawseti(L, LUA_REGISTRYINDEX, (*table)->reference);
}

void tl_stack_raise_overflow(lua_State *L) {
    // There may have been no room for a frame from the host.
    tl_proxy_request_sweep(tl_env_of(L));
    luaL_checkstack(L, INT32_MAX / 2, "too many values");
    __builtin_unreachable();
}

// Callers promise to need no room on `L`, so this works on the side thread.
void tl_pinned_replace(lua_State *L, tl_Pinned table, int index, tl_In value) {
    lua_State *side = table->side;
    tl_pinned_push(side, table);
    push_anywhere(side, value.held == TL_HELD_ON_TOP ? tl_in(L, -1) : value);
    lua_rawseti(side, -2, index);
    lua_pop(side, 1);
}
