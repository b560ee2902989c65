// A module's locals are its functions' upvalues. New functions share the old ones, so that they agree with
// whatever still runs old code.
#include <string.h>

#include "reload/work.h"

// A place is an old function and the number of one of its upvalues.
#define PLACES 256

static void note_assigned(lua_State *L, int function) {
    for (int n = 1; lua_getupvalue(L, function, n); n++, lua_pop(L, 1)) {
        if (tl_engine_assigns_upvalue(L, function, n)) {
            lua_pushboolean(L, true);
            lua_rawsetp(L, TL_WORK_ASSIGNED, lua_upvalueid(L, function, n));
        }
    }
}

static bool is_assigned(lua_State *L, int function, int n) {
    bool is_found = lua_rawgetp(L, TL_WORK_ASSIGNED, lua_upvalueid(L, function, n)) != LUA_TNIL;
    lua_pop(L, 1);
    return is_found;
}

// Pushes the function of the one place that a local has, and returns the number; or else returns 0.
static int push_place(const tl_Work *work, const char *name) {
    lua_getfield(work->L, TL_WORK_LOCALS, name);
    lua_Integer place = lua_tointeger(work->L, -1);
    lua_pop(work->L, 1);
    if (place) {
        tl_work_push(work, (tl_Id)(place / PLACES));
    }
    return (int)(place % PLACES);
}

static void note_places(const tl_Work *work, tl_Id id, int function) {
    lua_State *L = work->L;
    const char *name = NULL;
    for (int n = 1; (name = lua_getupvalue(L, function, n)); n++, lua_settop(L, function)) {
        int known = push_place(work, name);
        if (known && lua_upvalueid(L, -1, known) != lua_upvalueid(L, function, n)) {
            lua_pushboolean(L, false);
            lua_setfield(L, TL_WORK_LOCALS, name);
        } else if (lua_getfield(L, TL_WORK_LOCALS, name) == LUA_TNIL) {
            lua_pushinteger(L, (lua_Integer)id * PLACES + n);
            lua_setfield(L, TL_WORK_LOCALS, name);
        }
    }
}

void tl_upvalues_survey(tl_Work *work) {
    lua_State *L = work->L;
    for (int32_t i = -work->fresh.count; i < work->own.count; i++) {
        tl_Id id = i < 0 ? i : work->own.items[i];
        tl_work_push(work, id);
        if (tl_is_lua_function(L, -1) && (id < 0 || !tl_work_is(work, id, TL_MARK_INNER))) {
            note_assigned(L, lua_gettop(L));
            if (id > 0) {
                note_places(work, id, lua_gettop(L));
            }
        }
        lua_pop(L, 1);
    }
}

int tl_upvalues_push_original(tl_Work *work, tl_Id old, int fresh, int n) {
    lua_State *L = work->L;
    const char *name = lua_getupvalue(L, fresh, n);
    lua_pop(L, 1);
    if (old) {
        tl_work_push(work, old);
        int found = tl_work_find_upvalue(L, -1, name);
        if (found) {
            return found;
        }
        lua_pop(L, 1);
    }
    // The locals of a call are not the module's, whatever their names.
    tl_Id id = tl_work_id(work, fresh);
    return tl_work_is(work, id, TL_MARK_OWN) && !tl_work_is(work, id, TL_MARK_INNER) ? push_place(work, name)
                                                                                     : 0;
}

// For a local that no function assigns to: whether its new value is code, or a constant, and not state.
static bool takes_value(tl_Work *work, const char *name, int old, int fresh) {
    lua_State *L = work->L;
    tl_Id had = tl_work_id(work, old);
    tl_Id given = tl_work_id(work, fresh);
    if (lua_isfunction(L, fresh)) {
        // In `local base = T.f; function T.f() base() end`, the new source meets its own old wrapper.
        return given <= 0 || !tl_work_is(work, given, TL_MARK_OWN);
    }
    if (lua_type(L, old) != lua_type(L, fresh)) {
        return true;
    }
    if (lua_istable(L, fresh)) {
        return given > 0 || tl_work_is(work, had, TL_MARK_MODULE) ||
               tl_work_is(work, given, TL_MARK_MODULE) || tl_work_traits(work, given)->partner;
    }
    return tl_engine_is_plain_local(L, TL_WORK_CHUNK, name);
}

// The old function is on top.
static void settle_value(tl_Work *work, int original, int function, int n) {
    lua_State *L = work->L;
    int holder = lua_gettop(L);
    int old = holder + 1;
    int fresh = holder + 2;
    const char *name = lua_getupvalue(L, holder, original);
    lua_getupvalue(L, function, n);
    bool is_state = is_assigned(L, holder, original) || is_assigned(L, function, n) || !strcmp(name, "_ENV");
    if (!is_state && !lua_rawequal(L, old, fresh) && !tl_match_is_pair(work, old, fresh)) {
        if (takes_value(work, name, old, fresh)) {
            lua_setupvalue(L, holder, original);
        } else {
            tl_report_kept(work, name, 0, old, fresh);
        }
    }
    lua_settop(L, holder);
}

// The table at `joined` leads from a fresh upvalue to the place that it has joined, for others that share it.
static void join(tl_Work *work, tl_Id id, int joined) {
    lua_State *L = work->L;
    tl_work_push(work, id);
    int function = lua_gettop(L);
    for (int n = 1; lua_getupvalue(L, function, n); n++, lua_settop(L, function)) {
        const void *upvalue = lua_upvalueid(L, function, n);
        lua_rawgetp(L, joined, upvalue);
        lua_Integer place = lua_tointeger(L, -1);
        int original = tl_upvalues_push_original(work, tl_work_traits(work, id)->partner, function, n);
        if (!original && place) {
            tl_work_push(work, (tl_Id)(place / PLACES));
            original = (int)(place % PLACES);
        }
        if (!original || lua_upvalueid(L, -1, original) == upvalue) {
            continue;
        }
        if (!place) {
            settle_value(work, original, function, n);
            lua_pushinteger(L, (lua_Integer)tl_work_id(work, -1) * PLACES + original);
            lua_rawsetp(L, joined, upvalue);
        }
        lua_upvaluejoin(L, function, n, -1, original);
    }
    lua_pop(L, 1);
}

void tl_upvalues_join(tl_Work *work) {
    lua_State *L = work->L;
    lua_newtable(L);
    // Paired functions go first, since they know best which local is which.
    for (int wants_pairs = 1; wants_pairs >= 0; wants_pairs--) {
        for (tl_Id id = -1; id >= -work->fresh.count; id--) {
            tl_Id partner = tl_work_traits(work, id)->partner;
            if (wants_pairs ? partner && work->heap->nodes.items[partner].type == LUA_TFUNCTION
                            : !partner && tl_work_is(work, id, TL_MARK_OWN)) {
                join(work, id, lua_gettop(L));
            }
        }
    }
    lua_pop(L, 1);
}
