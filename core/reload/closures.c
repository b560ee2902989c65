// A top level that calls `M.start()` makes its callback again, as a closure with no name. Its old closure
// lies among others of the same code, one for each object perhaps. What they have captured tells which it is.
#include <stdlib.h>

#include "async/async.h"
#include "reload/work.h"

// A distance counts the captured values that differ. This one is for closures of different objects.
#define APART 1000
// Up to this distance, the nearest are paired first.
#define NEAR 3

typedef struct Callback {
    tl_Id function;
    tl_Id record;     // The table that holds it in the list, or 0.
    const void *code; // With `line`, which code it has after the reload. NULL if that is not known.
    int line;
    int64_t rank; // Above 0 for a timer that the module's top level started.
} Callback;

typedef TL_ARRAY(Callback) Callbacks;

// The last two are stack indices.
typedef struct Pairing {
    tl_Work *work;
    int recipes;
    int known; // A set of the module's new locals, and of fresh tables that old ones have taken in.
} Pairing;

static bool is_paired(const tl_Work *work, const Callback *closure) {
    return tl_work_traits(work, closure->function)->partner != 0;
}

// The closure's entry is on top.
static Callback describe(const Pairing *pairing, tl_Id function) {
    tl_Work *work = pairing->work;
    lua_State *L = work->L;
    Callback closure = {.function = function,
                        .record = lua_istable(L, -1) ? tl_work_id(work, -1) : 0,
                        .rank = tl_timer_rank(L, lua_gettop(L) - 1, work->module)};
    tl_work_push(work, function);
    if (tl_work_is(work, function, TL_MARK_OWN)) {
        closure.code = function < 0 ? tl_engine_code_of(L, -1) : tl_inner_new_code(L, pairing->recipes);
    } else {
        lua_Debug code;
        lua_pushvalue(L, -1);
        lua_getinfo(L, ">S", &code);
        closure.code = code.source;
        closure.line = code.linedefined;
    }
    lua_pop(L, 1);
    return closure;
}

static int by_rank(const void *first, const void *second) {
    // Those with none go last.
    uint64_t a = (uint64_t)((const Callback *)first)->rank - 1;
    uint64_t b = (uint64_t)((const Callback *)second)->rank - 1;
    return (a > b) - (a < b);
}

// The old or else the fresh callbacks of the table on top that have no partner.
static Callbacks gather(const Pairing *pairing, bool wants_old) {
    tl_Work *work = pairing->work;
    Callbacks found = {0};
    for (lua_pushnil(work->L); lua_next(work->L, -2); lua_pop(work->L, 1)) {
        tl_Id id = tl_repeats_callback(work);
        if (id && (id > 0) == wants_old && !tl_work_traits(work, id)->partner) {
            Callback closure = describe(pairing, id);
            TL_APPEND(work->heap->arena, found, closure);
        }
    }
    if (found.count > 0) {
        qsort(found.items, (size_t)found.count, sizeof *found.items, by_rank);
    }
    return found;
}

static bool is_known(const Pairing *pairing, const void *address) {
    bool is_found = lua_rawgetp(pairing->work->L, pairing->known, address) != LUA_TNIL;
    lua_pop(pairing->work->L, 1);
    return is_found;
}

static void note(const Pairing *pairing, const void *address) {
    lua_pushboolean(pairing->work->L, true);
    lua_rawsetp(pairing->work->L, pairing->known, address);
}

// The old value is on top of the fresh one.
static int compare_values(const Pairing *pairing) {
    tl_Work *work = pairing->work;
    lua_State *L = work->L;
    if (lua_rawequal(L, -1, -2) || tl_match_is_pair(work, -1, -2)) {
        return 0;
    }
    tl_Id old = tl_work_id(work, -1);
    tl_Id fresh = tl_work_id(work, -2);
    bool is_taken = fresh > 0 || tl_work_traits(work, fresh)->partner || tl_work_traits(work, old)->partner ||
                    is_known(pairing, lua_topointer(L, -2));
    return is_taken && lua_istable(L, -2) ? APART : 1;
}

// The module's locals say nothing of which closure it is, and nor does a count or a flag that it keeps.
static bool tells_which(const Pairing *pairing, tl_Id id, int function, int n) {
    lua_State *L = pairing->work->L;
    if (tl_work_is(pairing->work, id, TL_MARK_INNER) && is_known(pairing, lua_upvalueid(L, function, n))) {
        return false;
    }
    return lua_type(L, -1) >= LUA_TSTRING || !tl_engine_assigns_upvalue(L, function, n) ||
           !tl_engine_code_hash(L, function);
}

static int distance(const Pairing *pairing, const Callback *old, const Callback *fresh) {
    tl_Work *work = pairing->work;
    lua_State *L = work->L;
    int top = lua_gettop(L);
    int sum = 0;
    tl_work_push(work, old->function);
    tl_work_push(work, fresh->function);
    const char *name = NULL;
    for (int n = 1; (name = lua_getupvalue(L, top + 2, n)); n++, lua_settop(L, top + 2)) {
        int original = tl_work_find_upvalue(L, top + 1, name);
        if (original && tells_which(pairing, fresh->function, top + 2, n)) {
            lua_getupvalue(L, top + 1, original);
            sum += compare_values(pairing);
        }
    }
    if (old->record && fresh->record) {
        tl_work_push(work, old->record);
        tl_work_push(work, fresh->record);
        for (lua_pushnil(L); lua_next(L, top + 4); lua_settop(L, top + 5)) {
            lua_pushvalue(L, -2);
            lua_rawget(L, top + 3);
            sum += lua_isfunction(L, -2) || sum >= APART ? 0 : compare_values(pairing);
        }
    }
    lua_settop(L, top);
    return sum;
}

static bool has_same_code(const Callback *old, const Callback *fresh) {
    return old->code == fresh->code && old->line == fresh->line;
}

static void pair(tl_Work *work, const Callback *old, const Callback *fresh) {
    tl_work_traits(work, old->function)->partner = fresh->function;
    tl_work_traits(work, fresh->function)->partner = old->function;
    TL_APPEND(work->heap->arena, work->pairs, ((tl_Pair){old->function, fresh->function, .name = ""}));
}

// Closures that differ at all are the same callback only if the top level is known to have made both.
static void pair_within(const Pairing *pairing, Callbacks old, Callbacks fresh, int limit) {
    tl_Work *work = pairing->work;
    for (const Callback *given = fresh.items; given < fresh.items + fresh.count; given++) {
        for (int32_t i = 0; i < old.count && !is_paired(work, given); i++) {
            const Callback *had = &old.items[i];
            if (has_same_code(had, given) && !is_paired(work, had) &&
                (!limit || (had->rank && given->rank)) && distance(pairing, had, given) <= limit) {
                pair(work, had, given);
            }
        }
    }
}

// The top level's timers that are left, and whose old code, if they are old, has no known successor.
static Callbacks unexplained(tl_Work *work, Callbacks all) {
    Callbacks found = {0};
    for (int32_t i = 0; i < all.count; i++) {
        Callback each = all.items[i];
        if (each.rank && !is_paired(work, &each) && tl_work_is(work, each.function, TL_MARK_OWN) &&
            (each.function < 0 || !each.code)) {
            TL_APPEND(work->heap->arena, found, each);
        }
    }
    return found;
}

static void pair_in_order(const Pairing *pairing, Callbacks old, Callbacks fresh) {
    for (int32_t i = 0; old.count == fresh.count && i < old.count; i++) {
        if (!is_paired(pairing->work, &old.items[i]) && !is_paired(pairing->work, &fresh.items[i]) &&
            distance(pairing, &old.items[i], &fresh.items[i]) < APART) {
            pair(pairing->work, &old.items[i], &fresh.items[i]);
        }
    }
}

static void report_doubts(const Pairing *pairing, Callbacks old, Callbacks fresh) {
    tl_Work *work = pairing->work;
    for (const Callback *given = fresh.items; given < fresh.items + fresh.count; given++) {
        for (int32_t i = 0; i < old.count && !is_paired(work, given); i++) {
            const Callback *had = &old.items[i];
            if (has_same_code(had, given) && !is_paired(work, had) && distance(pairing, had, given) < APART) {
                tl_report_function(work, given->function, "was registered again, and may run twice");
                break;
            }
        }
    }
}

// The table is on top.
static void pair_callbacks(const Pairing *pairing) {
    Callbacks fresh = gather(pairing, false);
    if (fresh.count == 0) {
        return;
    }
    Callbacks old = gather(pairing, true);
    for (int limit = 0; limit <= NEAR; limit++) {
        pair_within(pairing, old, fresh, limit);
    }
    pair_within(pairing, old, fresh, APART - 1);
    pair_in_order(pairing, unexplained(pairing->work, old), unexplained(pairing->work, fresh));
    report_doubts(pairing, old, fresh);
}

static void survey(const Pairing *pairing) {
    tl_Work *work = pairing->work;
    lua_State *L = work->L;
    for (tl_Id id = -1; id >= -work->fresh.count; id--) {
        if (tl_work_is(work, id, TL_MARK_OWN) && !tl_work_is(work, id, TL_MARK_INNER)) {
            tl_work_push(work, id);
            for (int n = 1; lua_getupvalue(L, -1, n); n++, lua_pop(L, 1)) {
                note(pairing, lua_upvalueid(L, -2, n));
            }
            lua_pop(L, 1);
        }
    }
    // An object that is now in some list is a second object, and needs a callback of its own.
    for (int32_t i = 0; i < work->saved.count; i++, lua_settop(L, pairing->known)) {
        tl_work_push(work, work->saved.items[i]);
        for (lua_pushnil(L); lua_istable(L, -2) && lua_next(L, -2); lua_pop(L, 1)) {
            for (int index = -2; index < 0; index++) {
                if (lua_istable(L, index) && tl_work_id(work, index) < 0) {
                    note(pairing, lua_topointer(L, index));
                }
            }
        }
    }
}

void tl_closures_pair(tl_Work *work) {
    lua_State *L = work->L;
    tl_inner_push_recipes(work);
    lua_newtable(L);
    Pairing pairing = {work, lua_gettop(L) - 1, lua_gettop(L)};
    survey(&pairing);
    for (int32_t i = 0; i < work->saved.count; i++, lua_settop(L, pairing.known)) {
        tl_work_push(work, work->saved.items[i]);
        if (lua_istable(L, -1)) {
            pair_callbacks(&pairing);
        }
    }
    lua_pop(L, 2);
}
