// Decides, field by field, between what a table had and what the new source gives: code wins, data stays.
#include <string.h>

#include "reload/work.h"

// Stack indices. For a paired table the target is `old`, and for a journaled one it is `fresh`.
typedef struct Merge {
    tl_Work *work;
    int old;
    int fresh;
    int target;
    int foreign; // The set of keys to leave as they are, or 0.
    const char *name;
} Merge;

static bool is_foreign(const Merge *merge, int key) {
    lua_State *L = merge->work->L;
    lua_pushvalue(L, key);
    bool is_found = merge->foreign && lua_rawget(L, merge->foreign) != LUA_TNIL;
    lua_pop(L, 1);
    return is_found;
}

// Whether another table has the function under the same name, as when a class copies its base's methods.
static bool is_borrowed(const Merge *merge, int key, tl_Id function) {
    const tl_Heap *heap = merge->work->heap;
    const char *name = lua_type(heap->L, key) == LUA_TSTRING ? lua_tostring(heap->L, key) : NULL;
    int count = 0;
    for (const tl_Edge *edge = heap->edges.items; name && edge < heap->edges.items + heap->edges.count;
         edge++) {
        count += edge->target == function && edge->kind == TL_LINK_FIELD && !strcmp(edge->label.name, name);
    }
    return count > 1;
}

// A field that holds a function may be state too, such as the current step or a listener.
static bool takes_function(const Merge *merge, int key, int old, int fresh) {
    tl_Work *work = merge->work;
    tl_Id had = tl_work_id(work, old);
    tl_Id given = tl_work_id(work, fresh);
    if (!lua_isfunction(work->L, old)) {
        return true;
    }
    if (given > 0 ? tl_work_is(work, given, TL_MARK_OWN) : tl_work_traits(work, given)->partner != 0) {
        return false;
    }
    if (tl_work_is(work, had, TL_MARK_OWN)) {
        return !tl_work_is(work, had, TL_MARK_INNER);
    }
    return !had || is_borrowed(merge, key, had);
}

// A link to a class or a module is part of the code.
static bool is_link(tl_Work *work, int old, int fresh) {
    tl_Id had = tl_work_id(work, old);
    tl_Id given = tl_work_id(work, fresh);
    return tl_work_is(work, had, TL_MARK_MODULE | TL_MARK_GLOBAL) && !tl_work_traits(work, had)->partner &&
           tl_work_is(work, given, TL_MARK_MODULE | TL_MARK_GLOBAL);
}

// The key is under its new value, which is under its old one.
static void merge_entry(const Merge *merge, bool has_moved) {
    tl_Work *work = merge->work;
    lua_State *L = work->L;
    int old = lua_gettop(L);
    int fresh = old - 1;
    int key = old - 2;
    if (lua_rawequal(L, old, fresh) || (has_moved && lua_isinteger(L, key)) || is_foreign(merge, key)) {
        return;
    }
    bool is_pair = tl_match_is_pair(work, old, fresh);
    bool takes = !is_pair && (lua_isnil(L, old) || is_link(work, old, fresh) ||
                              (lua_isfunction(L, fresh) && takes_function(merge, key, old, fresh)));
    if (!takes && !is_pair) {
        tl_report_kept(work, merge->name, key, old, fresh);
    }
    lua_pushvalue(L, key);
    lua_pushvalue(L, takes ? fresh : old);
    lua_rawset(L, merge->target);
}

// The new source has no say in a list that has grown or shrunk since, unless it adds code to a live one.
static void keep_sequence(const Merge *merge) {
    lua_State *L = merge->work->L;
    lua_Integer old_length = (lua_Integer)lua_rawlen(L, merge->old);
    lua_Integer length = (lua_Integer)lua_rawlen(L, merge->fresh);
    if (merge->target == merge->old) {
        lua_pushliteral(L, "#");
        lua_pushinteger(L, old_length);
        lua_pushinteger(L, length);
        tl_report_kept(merge->work, merge->name, lua_gettop(L) - 2, lua_gettop(L) - 1, lua_gettop(L));
        lua_pop(L, 3);
        return;
    }
    lua_pushinteger(L, length > old_length ? length : old_length);
    bool is_others = is_foreign(merge, -1);
    lua_pop(L, 1);
    if (is_others) {
        return;
    }
    for (lua_Integer i = 1; i <= length; i++) {
        bool is_data = lua_rawgeti(L, merge->fresh, i) < LUA_TTABLE;
        lua_pop(L, 1);
        if (!is_data) {
            return;
        }
    }
    for (lua_Integer i = 1; i <= length || i <= old_length; i++) {
        lua_rawgeti(L, merge->old, i);
        lua_rawseti(L, merge->target, i);
    }
}

// Expects the old metatable, or nil, on top.
static void merge_metatable(const Merge *merge) {
    lua_State *L = merge->work->L;
    int old = lua_gettop(L);
    bool takes = lua_getmetatable(L, merge->fresh) && !tl_match_is_pair(merge->work, old, old + 1);
    lua_pushvalue(L, takes ? old + 1 : old);
    lua_setmetatable(L, merge->target);
    lua_settop(L, old - 1);
}

static void merge_entries(const Merge *merge) {
    lua_State *L = merge->work->L;
    bool has_moved = lua_rawlen(L, merge->old) != lua_rawlen(L, merge->fresh);
    for (lua_pushnil(L); lua_next(L, merge->fresh); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, merge->old);
        merge_entry(merge, has_moved);
    }
    if (has_moved) {
        keep_sequence(merge);
    }
    merge_metatable(merge);
}

// `target = nil` at the top level declares, and does not clear.
static void restore_cleared(const Merge *merge) {
    lua_State *L = merge->work->L;
    for (lua_pushnil(L); lua_next(L, merge->old); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        if (lua_rawget(L, merge->target) == LUA_TNIL && lua_type(L, -3) == LUA_TSTRING &&
            !is_foreign(merge, -3)) {
            lua_pushvalue(L, -3);
            lua_pushvalue(L, -3);
            lua_rawset(L, merge->target);
        }
    }
}

// What other modules did for the new source stands, and so does what it loaded.
static void merge_journaled(tl_Work *work, tl_Id table) {
    lua_State *L = work->L;
    int top = lua_gettop(L);
    if (tl_work_is(work, table, TL_MARK_SELF_WRITTEN) && tl_journal_push_copy(work, table)) {
        tl_work_push(work, table);
        int foreign = tl_journal_push_foreign_keys(work, table) ? top + 3 : 0;
        lua_rawgeti(L, TL_WORK_SAVED, -table);
        Merge merge = {work, top + 1, top + 2, top + 2, foreign, ""};
        if (!lua_rawequal(L, merge.target, TL_WORK_LOADED)) {
            merge_entries(&merge);
            restore_cleared(&merge);
        }
    }
    lua_settop(L, top);
}

void tl_merge(tl_Work *work) {
    lua_State *L = work->L;
    int top = lua_gettop(L);
    for (int32_t i = 0; i < work->saved.count; i++) {
        tl_repeats_remove(work, work->saved.items[i]);
        merge_journaled(work, work->saved.items[i]);
    }
    for (int32_t i = 0; i < work->pairs.count; i++, lua_settop(L, top)) {
        tl_Pair pair = work->pairs.items[i];
        tl_work_push(work, pair.old);
        tl_work_push(work, pair.fresh);
        if (lua_istable(L, -1)) {
            if (!lua_getmetatable(L, top + 1)) {
                lua_pushnil(L);
            }
            merge_entries(&(Merge){work, top + 1, top + 2, top + 1, 0, pair.name});
            work->old[pair.old].marks |= TL_MARK_HOLDER;
        }
    }
}
