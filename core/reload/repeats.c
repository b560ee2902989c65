// `Events.on('hit', on_hit)` at a module's top level runs again with each reload. The old entry gets the new
// code, so the new entry has to go, or the callback would run twice.
#include <stdlib.h>

#include "reload/work.h"

typedef struct Callback {
    tl_Id function;
    int line;
} Callback;

typedef TL_ARRAY(Callback) Callbacks;

static bool is_top_level(tl_Work *work, tl_Id id) {
    return tl_work_is(work, id, TL_MARK_OWN) && !tl_work_is(work, id, TL_MARK_INNER);
}

// The module's top-level functions go first, and then the earlier in the source.
static bool comes_before(tl_Work *work, tl_Id id, tl_Id other) {
    int lead = is_top_level(work, id) - is_top_level(work, other);
    return !other || (lead ? lead > 0 : tl_work_line(work, id) < tl_work_line(work, other));
}

static tl_Id first_of(tl_Work *work, tl_Id first, int index) {
    tl_Id id = tl_is_lua_function(work->L, index) ? tl_work_id(work, index) : 0;
    return id && comes_before(work, id, first) ? id : first;
}

tl_Id tl_repeats_callback(tl_Work *work) {
    lua_State *L = work->L;
    if (lua_type(L, -2) == LUA_TSTRING) {
        return 0;
    }
    tl_Id first = first_of(work, 0, -2);
    first = is_top_level(work, first) ? first : first_of(work, first, -1);
    if (lua_istable(L, -1) && !is_top_level(work, first)) {
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            first = first_of(work, first, -1);
        }
    }
    return first;
}

static int by_line(const void *first, const void *second) {
    return ((const Callback *)first)->line - ((const Callback *)second)->line;
}

// The old or else the fresh callbacks in a table, in the order of the source.
static Callbacks gather(tl_Work *work, tl_Id table, bool wants_old, bool wants_closures) {
    lua_State *L = work->L;
    Callbacks found = {0};
    tl_work_push(work, table);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        tl_Id id = tl_repeats_callback(work);
        if (id && (id > 0) == wants_old && (wants_closures || is_top_level(work, id))) {
            TL_APPEND(work->heap->arena, found, ((Callback){id, tl_work_line(work, id)}));
        }
    }
    lua_pop(L, 1);
    if (found.count > 0) {
        qsort(found.items, (size_t)found.count, sizeof *found.items, by_line);
    }
    return found;
}

static tl_Hashes hashes_of(tl_Work *work, Callbacks callbacks) {
    tl_Hashes hashes = {0};
    for (int32_t i = 0; i < callbacks.count; i++) {
        tl_work_push(work, callbacks.items[i].function);
        TL_APPEND(work->heap->arena, hashes, tl_engine_code_hash(work->L, -1));
        lua_pop(work->L, 1);
    }
    return hashes;
}

void tl_repeats_propose(tl_Work *work, tl_Id table, void (*propose)(void *, tl_Id, tl_Id), void *context) {
    Callbacks fresh = gather(work, table, false, false);
    if (fresh.count == 0) {
        return;
    }
    Callbacks old = gather(work, table, true, false);
    const int32_t *partners = tl_work_align(work, hashes_of(work, old), hashes_of(work, fresh));
    for (int32_t i = 0; i < old.count; i++) {
        if (partners[i]) {
            propose(context, old.items[i].function, fresh.items[partners[i] - 1].function);
        }
    }
}

static bool has_grown_by(lua_State *L, lua_Integer from, lua_Integer to) {
    lua_Integer before = lua_tointeger(L, -1);
    lua_Integer after = lua_tointeger(L, -2);
    return lua_isinteger(L, -1) && after - before == to - from && (before == from || before == from + 1);
}

// Whether some field or local seems to track a list's length, so that to shorten the list would corrupt it.
static bool is_counted(const tl_Work *work, lua_Integer from, lua_Integer to) {
    lua_State *L = work->L;
    int top = lua_gettop(L);
    bool is_found = false;
    for (int32_t i = 0; i < work->saved.count && !is_found && from != to; i++, lua_settop(L, top)) {
        tl_work_push(work, work->saved.items[i]);
        lua_rawgeti(L, TL_WORK_SAVED, work->saved.items[i]);
        for (lua_pushnil(L); !is_found && lua_next(L, top + 2); lua_settop(L, top + 3)) {
            if (lua_istable(L, top + 1)) {
                lua_pushvalue(L, -2);
                lua_rawget(L, top + 1);
            } else {
                lua_getupvalue(L, top + 1, (int)lua_tointeger(L, -2));
            }
            lua_insert(L, -2);
            is_found = has_grown_by(L, from, to);
        }
    }
    return is_found;
}

// The callback of the entry on top, if the table had its original already.
static tl_Id repeated(tl_Work *work, Callbacks old) {
    tl_Id id = tl_repeats_callback(work);
    for (int32_t i = 0; id < 0 && i < old.count; i++) {
        if (work->old[old.items[i].function].partner == id) {
            return id;
        }
    }
    return 0;
}

static void close_gaps(lua_State *L, int table, lua_Integer length) {
    lua_Integer kept = 0;
    for (lua_Integer i = 1; i <= length; i++) {
        bool is_gap = lua_rawgeti(L, table, i) == LUA_TNIL;
        lua_pushnil(L);
        lua_rawseti(L, table, i);
        lua_rawseti(L, table, is_gap ? i : ++kept);
    }
}

void tl_repeats_remove(tl_Work *work, tl_Id table) {
    lua_State *L = work->L;
    int copy = lua_gettop(L) + 1;
    int list = copy + 1;
    if (tl_journal_push_copy(work, table) && gather(work, table, false, true).count > 0) {
        Callbacks old = gather(work, table, true, true);
        tl_work_push(work, table);
        lua_Integer length = (lua_Integer)lua_rawlen(L, list);
        bool is_sequence = true;
        for (lua_Integer i = 1; i <= length && is_sequence; i++, lua_pop(L, 1)) {
            is_sequence = lua_rawgeti(L, list, i) != LUA_TNIL;
        }
        bool must_stay = is_sequence && is_counted(work, (lua_Integer)lua_rawlen(L, copy), length);
        for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
            tl_Id id = repeated(work, old);
            if (id && must_stay) {
                tl_report_function(work, id, "was registered again, and may run twice");
            } else if (id) {
                lua_pushvalue(L, -2);
                lua_pushnil(L);
                lua_rawset(L, list);
            }
        }
        close_gaps(L, list, is_sequence ? length : 0);
    }
    lua_settop(L, copy - 1);
}
