// Finding the userdata of a proxy, which the API cannot do from its address.
//
// A table has them by handle, as weak values. But Lua clears a weak value even if a finalizer is about
// to see it, and may keep it. So each is also a weak key among the survivors, and after a collection
// those are put back. Handle 0 holds a canary, which tells that there has been one.
#include "values/proxy.h"

// How many proxies are made between looks at the canary.
#define CANARY_INTERVAL 256
// The most that a proxy takes in the two tables.
#define TABLE_BYTES 128

// Puts the table on top in the place of a weak one.
static void replace_weak_table(lua_State *L, int reference) {
    tl_state_push(L, reference);
    lua_getmetatable(L, -1);
    lua_setmetatable(L, -3);
    lua_pop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, reference);
}

// If the value at `index` is its object's proxy, puts it in the table by handle.
static void put_by_handle(lua_State *L, int proxies, int index) {
    const tl_Shared *shared = tl_env_of(L)->shared;
    const tl_Box *box = tl_box_at(L, index);
    if (box && box->handle < shared->object_capacity && shared->objects[box->handle].proxy == box) {
        lua_pushvalue(L, index);
        lua_rawseti(L, proxies, box->handle);
    }
}

// The survivors move to a new table. Lua would keep the old one at its largest size, count that as
// live, and so wait for more garbage in each cycle than in the last.
static void restore_survivors(lua_State *L) {
    const tl_State *state = tl_state_of(L);
    tl_stack_reserve(L, LUA_MINSTACK);
    tl_state_push(L, state->proxies);
    int proxies = lua_gettop(L);
    if (lua_rawgeti(L, proxies, 0) == LUA_TNIL) {
        tl_state_push(L, state->survivors);
        TL_WITHOUT_STEP(L, lua_newtable(L));
        for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
            put_by_handle(L, proxies, -2);
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
        replace_weak_table(L, state->survivors);
        TL_WITHOUT_STEP(L, lua_newtable(L));
        lua_rawseti(L, proxies, 0);
    }
    lua_settop(L, proxies - 1);
}

void tl_box_enrol(lua_State *L, tl_Box *proxy) {
    tl_State *state = tl_state_of(L);
    if (++state->enrolled % CANARY_INTERVAL == 0) {
        restore_survivors(L);
        // The two tables count as live when the next collection is planned, so hasten that one by as much.
        if (LUA_VERSION_NUM > 501 && lua_gc(L, LUA_GCISRUNNING) == 1) {
            TL_WITHOUT_STEP(L, lua_gc(L, LUA_GCSTEP, CANARY_INTERVAL * TABLE_BYTES / 1024));
        }
    }
    tl_state_push(L, state->survivors);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    tl_state_push(L, state->proxies);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, proxy->handle);
    lua_pop(L, 2);
}

bool tl_box_push_survivor(lua_State *L, tl_Box *proxy) {
    // Allocating may free the proxy.
    tl_Handle handle = proxy->handle;
    restore_survivors(L);
    tl_state_push(L, tl_state_of(L)->proxies);
    lua_rawgeti(L, -1, handle);
    lua_remove(L, -2);
    if (tl_box_at(L, -1) == proxy) {
        return true;
    }
    lua_pop(L, 1);
    return false;
}

static void renumber(lua_State *L, void *context) {
    const tl_State *state = context;
    tl_state_push(L, state->proxies);
    lua_newtable(L);
    int proxies = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, proxies - 1); lua_pop(L, 1)) {
        put_by_handle(L, proxies, -1);
    }
    replace_weak_table(L, state->proxies);
    restore_survivors(L);
}

// Left half done, this would lose proxies, so the memory limit does not hold for it.
void tl_boxes_note_new_handles(lua_State *L) {
    tl_Allocator *allocator = &tl_env_of(L)->allocator;
    size_t limit = allocator->limit;
    allocator->limit = SIZE_MAX;
    tl_engine_run_quietly(L, renumber, tl_state_of(L));
    allocator->limit = limit;
}
