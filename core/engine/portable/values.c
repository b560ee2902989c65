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

tl_Facts tl_facts_of(tl_Made value) {
    switch (value.held) {
    case TL_HELD_AS_BOOLEAN:
        return (tl_Facts){.type = LUA_TBOOLEAN, .truth = value.integer};
    case TL_HELD_AS_INTEGER:
        return (tl_Facts){.type = LUA_TNUMBER, .truth = true, .is_integer = true, .integer = value.integer};
    case TL_HELD_AS_FLOAT:
        return (tl_Facts){.type = LUA_TNUMBER, .truth = true, .number = value.number};
    case TL_HELD_IN_TABLE:
        break;
    default:
        return (tl_Facts){.type = LUA_TNIL};
    }
    lua_State *L = value.L;
    tl_push_entry(L, value);
    tl_Facts facts = {.type = lua_type(L, -1), .truth = lua_toboolean(L, -1), .box = tl_box_at(L, -1)};
    if (facts.type == LUA_TSTRING) {
        facts.chars = lua_tolstring(L, -1, &facts.length);
    } else if (facts.type == LUA_TNUMBER) {
        facts.is_integer = lua_isinteger(L, -1);
        facts.integer = lua_tointeger(L, -1);
        facts.number = lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
    return facts;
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

void tl_unpin(lua_State *L, tl_Pinned table) {
    tl_pinned_push(L, table);
    lua_pushnil(L);
    lua_rawset(L, LUA_REGISTRYINDEX);
    luaL_unref(L, LUA_REGISTRYINDEX, table->reference);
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

// ---- Proxies -----------------------------------------------------------------------------------

void tl_box_enrol(lua_State *L, tl_Box *proxy) {
    const tl_State *state = tl_state_of(L);
    tl_state_push(L, state->survivors);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    tl_state_push(L, state->proxies);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, proxy->handle);
    lua_pop(L, 2);
}

// Lua clears a weak value even if a finalizer is about to see it, and may keep it. Such a proxy is
// still a weak key. Handle 0 holds a canary, so that these are sought once in a collection.
static void restore_survivors(lua_State *L, int proxies) {
    const tl_ObjectSlot *objects = tl_env_of(L)->shared->objects;
    tl_state_push(L, tl_state_of(L)->survivors);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const tl_Box *box = tl_box_at(L, -2);
        if (objects[box->handle].proxy == box) {
            lua_pushvalue(L, -2);
            lua_rawseti(L, proxies, box->handle);
        }
    }
    lua_pop(L, 1);
    TL_WITHOUT_STEP(L, lua_newtable(L));
    lua_rawseti(L, proxies, 0);
}

// Puts the table on top in the place of a weak one.
static void replace_weak_table(lua_State *L, int reference) {
    tl_state_push(L, reference);
    lua_getmetatable(L, -1);
    lua_setmetatable(L, -3);
    lua_pop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, reference);
}

static void shrink_tables(lua_State *L, void *context) {
    const tl_State *state = context;
    tl_state_push(L, state->survivors);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    replace_weak_table(L, state->survivors);
    lua_newtable(L);
    replace_weak_table(L, state->proxies);
}

// With no canary, the next miss fills the table by handle again.
void tl_boxes_note_new_handles(lua_State *L) {
    tl_State *state = tl_state_of(L);
    tl_state_push(L, state->proxies);
    lua_pushnil(L);
    lua_rawseti(L, -2, 0);
    lua_pop(L, 1);
    tl_engine_run_quietly(L, shrink_tables, state);
}

bool tl_box_push_survivor(lua_State *L, tl_Box *proxy) {
    // Allocating may free the proxy.
    tl_Handle handle = proxy->handle;
    tl_stack_reserve(L, 2);
    tl_state_push(L, tl_state_of(L)->proxies);
    int proxies = lua_gettop(L);
    bool is_restored = lua_rawgeti(L, proxies, 0) != LUA_TNIL;
    lua_pop(L, 1);
    if (!is_restored) {
        restore_survivors(L, proxies);
    }
    lua_rawgeti(L, proxies, handle);
    bool is_alive = tl_box_at(L, -1) == proxy;
    lua_replace(L, proxies);
    lua_pop(L, is_alive ? 0 : 1);
    return is_alive;
}
