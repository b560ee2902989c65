// Rewrites references. The host's are entries of a table like any other, so its delegates follow.
#include "env/env.h"
#include "reload/work.h"

// Replaces the value on top, if it is an old function with a successor or a fresh table with an original.
static bool swap(tl_Work *work, bool swaps_functions) {
    lua_State *L = work->L;
    int type = lua_type(L, -1);
    if (type != LUA_TTABLE && (type != LUA_TFUNCTION || !swaps_functions)) {
        return false;
    }
    tl_Id id = tl_work_id(work, -1);
    tl_Id partner = (id > 0) == (type == LUA_TFUNCTION) ? tl_work_traits(work, id)->partner : 0;
    if (partner) {
        lua_pop(L, 1);
        tl_work_push(work, partner);
    } else if (id > 0 && tl_work_is(work, id, TL_MARK_OWN)) {
        tl_report_function(work, id, "has no counterpart in the new source, and still runs old code");
    }
    return partner;
}

// No key may be added during a traversal. Where two keys become one, the older one's value stays.
static void rewrite_table(tl_Work *work, int table) {
    lua_State *L = work->L;
    lua_pushnil(L);
    int moved = table + 1;
    int key = table + 2;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
        bool is_changed = swap(work, true);
        lua_pushvalue(L, key);
        if (swap(work, true)) {
            if (lua_isnil(L, moved)) {
                lua_newtable(L);
                lua_replace(L, moved);
            }
            lua_pushvalue(L, -1);
            if (lua_rawget(L, table) == LUA_TNIL || lua_isfunction(L, key)) {
                lua_copy(L, key + 1, -1);
                lua_rawset(L, moved);
            }
            lua_settop(L, key);
            lua_pushnil(L);
            is_changed = true;
        }
        if (is_changed) {
            lua_pushvalue(L, key);
            lua_pushvalue(L, key + 1);
            lua_rawset(L, table);
        }
    }
    if (!lua_isnil(L, moved)) {
        tl_work_copy_entries(L, moved, table);
    }
}

static void rewrite_call(tl_Work *work, lua_State *thread, const lua_Debug *call) {
    lua_State *L = work->L;
    // Locals count up from 1, and extra arguments down from -1.
    for (int step = -1; step <= 1; step += 2) {
        for (int n = step; lua_getlocal(thread, call, n); n += step) {
            lua_xmove(thread, L, 1);
            if (swap(work, true)) {
                lua_xmove(L, thread, 1);
                lua_setlocal(thread, call, n);
            } else {
                lua_pop(L, 1);
            }
        }
    }
}

static void rewrite_thread(tl_Work *work, lua_State *thread, bool is_old) {
    lua_State *L = work->L;
    luaL_checkstack(thread, 1, NULL);
    lua_Debug call;
    int level = 0;
    bool is_dead = lua_status(thread) > LUA_YIELD;
    for (; !is_dead && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "Sl", &call);
        if (*call.what != 'C') {
            rewrite_call(work, thread, &call);
        }
        if (is_old && tl_work_is_own_source(work, call.source)) {
            tl_report_call(work, &call, lua_status(thread) == LUA_YIELD);
        }
    }
    // One that has not started has only its function.
    if (!is_dead && level == 0 && lua_gettop(thread) == 1) {
        lua_xmove(thread, L, 1);
        swap(work, true);
        lua_xmove(L, thread, 1);
    }
}

static void rewrite(tl_Work *work, tl_Id id) {
    lua_State *L = work->L;
    tl_work_push(work, id);
    int holder = lua_gettop(L);
    if (lua_istable(L, holder)) {
        rewrite_table(work, holder);
    } else if (lua_isthread(L, holder)) {
        rewrite_thread(work, lua_tothread(L, holder), id > 0);
    }
    // New code that took an old function into a local means to call that one, as when it wraps it.
    for (int n = 1; lua_getupvalue(L, holder, n); n++, lua_settop(L, holder)) {
        if (swap(work, id > 0)) {
            lua_setupvalue(L, holder, n);
        }
    }
    for (int n = 1; lua_type(L, holder) == LUA_TUSERDATA && lua_getiuservalue(L, holder, n) != LUA_TNONE;
         n++) {
        if (swap(work, true)) {
            lua_setiuservalue(L, holder, n);
        }
        lua_settop(L, holder);
    }
    if (lua_getmetatable(L, holder) && swap(work, false)) {
        lua_setmetatable(L, holder);
    }
    lua_settop(L, holder - 1);
}

// Tidelock cannot take back a delegate, so it can only say that one was handed out twice.
static void report_second_delegates(tl_Work *work) {
    lua_State *L = work->L;
    tl_pinned_push(L, tl_env_of(L)->references.bridged);
    for (int32_t i = 0; i < work->pairs.count; i++, lua_pop(L, 2)) {
        tl_Pair pair = work->pairs.items[i];
        tl_work_push(work, pair.old);
        bool was_bridged = lua_isfunction(L, -1) && lua_rawget(L, -2) != LUA_TNIL;
        tl_work_push(work, pair.fresh);
        if (was_bridged && lua_rawget(L, -3) != LUA_TNIL) {
            tl_report_function(work, pair.fresh, "was given to C# again, and may run twice");
        }
    }
    lua_pop(L, 1);
}

static bool holds_own_function(const tl_Work *work, tl_Id node) {
    const tl_Edge *end = tl_heap_edges_end(work->heap, node);
    for (const tl_Edge *edge = tl_heap_edges(work->heap, node); edge < end; edge++) {
        const tl_Traits *target = &work->old[edge->target];
        if (target->partner < 0 ? work->heap->nodes.items[edge->target].type == LUA_TFUNCTION
                                : target->marks & TL_MARK_OWN) {
            return true;
        }
    }
    return false;
}

void tl_replace(tl_Work *work) {
    report_second_delegates(work);
    for (tl_Id node = 1; node < work->heap->nodes.count; node++) {
        if (tl_work_is(work, node, TL_MARK_HOLDER) || holds_own_function(work, node)) {
            // What only old code holds is no loss, and the old function itself is reported if it lives on.
            work->is_quiet = tl_work_is(work, node, TL_MARK_OWN);
            rewrite(work, node);
        }
    }
    work->is_quiet = false;
    for (tl_Id id = -1; id >= -work->fresh.count; id--) {
        if (tl_work_is(work, id, TL_MARK_HOLDER)) {
            rewrite(work, id);
        }
    }
}
