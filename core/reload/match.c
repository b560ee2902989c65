// An old object and a fresh one are candidates if they meet in the same field or local. State misleads:
// `current = states.idle` meets `states.walk` there by now. So every meeting is gathered first, and the
// pairs with the fewest rivals and differences win.
#include <stdlib.h>

#include "reload/work.h"

// Bounds the work on cyclic data, where every object may meet every other.
#define MAX_CANDIDATES 8

typedef struct Match {
    tl_Work *work;
    int met; // The stack index of the set of pairs.
} Match;

static bool is_same_foreign_code(tl_Work *work, tl_Id old, tl_Id fresh) {
    lua_Debug code[2];
    tl_work_push(work, old);
    lua_getinfo(work->L, ">S", &code[0]);
    tl_work_push(work, fresh);
    lua_getinfo(work->L, ">S", &code[1]);
    return *code[0].what == 'L' && code[0].source == code[1].source &&
           code[0].linedefined == code[1].linedefined;
}

// A function that another module wraps, as in `M.f = memoize(function ...)`, is paired through its wrapper.
static bool may_pair(tl_Work *work, tl_Id old, tl_Id fresh) {
    int marks = tl_work_traits(work, old)->marks;
    int fresh_marks = tl_work_traits(work, fresh)->marks;
    int type = work->heap->nodes.items[old].type;
    if (type == LUA_TTABLE) {
        return !((marks | fresh_marks) & TL_MARK_MODULE);
    }
    return type == LUA_TFUNCTION && !((marks ^ fresh_marks) & (TL_MARK_OWN | TL_MARK_INNER)) &&
           ((marks & TL_MARK_OWN) || is_same_foreign_code(work, old, fresh));
}

static void propose(Match *match, tl_Id old, tl_Id fresh, const char *name, int cost) {
    tl_Work *work = match->work;
    lua_State *L = work->L;
    if (old <= 0 || fresh >= 0 || tl_work_traits(work, fresh)->candidates == MAX_CANDIDATES ||
        !may_pair(work, old, fresh)) {
        return;
    }
    lua_Number key = (lua_Number)-fresh * work->heap->nodes.count + old;
    lua_pushnumber(L, key);
    if (lua_rawget(L, match->met) == LUA_TNIL) {
        lua_pushnumber(L, key);
        lua_pushboolean(L, true);
        lua_rawset(L, match->met);
        tl_Pair pair = {old, fresh, cost, work->pairs.count, name};
        TL_APPEND(work->heap->arena, work->pairs, pair);
        tl_work_traits(work, fresh)->candidates++;
        work->old[old].candidates += work->old[old].candidates < MAX_CANDIDATES;
    }
    lua_pop(L, 1);
}

// Pops a fresh value and then an old one, and returns how unlike they are.
static int meet(Match *match, const char *name) {
    tl_Work *work = match->work;
    lua_State *L = work->L;
    bool is_alike = lua_type(L, -1) == lua_type(L, -2);
    int difference = !is_alike;
    if (is_alike && lua_type(L, -1) >= LUA_TTABLE) {
        tl_Id old = tl_work_id(work, -1);
        tl_Id fresh = tl_work_id(work, -2);
        difference = tl_work_is(work, old, TL_MARK_OWN) != tl_work_is(work, fresh, TL_MARK_OWN);
        propose(match, old, fresh, name, 0);
    } else {
        difference |= !lua_rawequal(L, -1, -2);
    }
    lua_pop(L, 2);
    return difference;
}

// In sequences of different lengths, a position means nothing.
static int meet_entries(Match *match, int old, int fresh, const char *name) {
    lua_State *L = match->work->L;
    bool has_moved = lua_rawlen(L, old) != lua_rawlen(L, fresh);
    int difference = 0;
    for (lua_pushnil(L); lua_next(L, fresh);) {
        if (has_moved && lua_isinteger(L, -2)) {
            lua_pop(L, 1);
            continue;
        }
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : name;
        lua_pushvalue(L, -2);
        lua_rawget(L, old);
        difference += meet(match, key);
    }
    return difference;
}

static void meet_upvalues(Match *match, tl_Id old, int fresh) {
    lua_State *L = match->work->L;
    const char *name = NULL;
    for (int n = 1; (name = lua_getupvalue(L, fresh, n)); n++) {
        int original = tl_upvalues_push_original(match->work, old, fresh, n);
        if (original) {
            lua_getupvalue(L, -1, original);
            lua_remove(L, -2);
            meet(match, name);
        } else {
            lua_pop(L, 1);
        }
    }
}

static int expand(Match *match, tl_Pair pair) {
    lua_State *L = match->work->L;
    tl_work_push(match->work, pair.old);
    tl_work_push(match->work, pair.fresh);
    int fresh = lua_gettop(L);
    int difference = 0;
    if (lua_istable(L, fresh)) {
        difference = meet_entries(match, fresh - 1, fresh, pair.name);
        if (lua_getmetatable(L, fresh) && lua_getmetatable(L, fresh - 1)) {
            meet(match, "metatable");
        }
    } else {
        difference = tl_engine_code_hash(L, fresh - 1) != tl_engine_code_hash(L, fresh);
        meet_upvalues(match, pair.old, fresh);
    }
    lua_settop(L, fresh - 2);
    return difference;
}

// A callback's place in a list says less than any name.
static void propose_callback(void *match, tl_Id old, tl_Id fresh) {
    propose(match, old, fresh, "", INT32_MAX / 2);
}

static void meet_roots(Match *match) {
    tl_Work *work = match->work;
    lua_State *L = work->L;
    int top = lua_gettop(L);
    for (int32_t i = 0; i < work->saved.count; i++, lua_settop(L, top)) {
        tl_Id table = work->saved.items[i];
        if (tl_journal_push_copy(work, table)) {
            tl_work_push(work, table);
            meet_entries(match, top + 1, top + 2, "");
            tl_repeats_propose(work, table, propose_callback, match);
            if (lua_getmetatable(L, top + 2)) {
                lua_rawgeti(L, TL_WORK_SAVED, -table);
                meet(match, "metatable");
            }
        }
    }
    for (tl_Id id = -1; id >= -work->fresh.count; id--, lua_settop(L, top)) {
        if (tl_work_is(work, id, TL_MARK_OWN)) {
            tl_work_push(work, id);
            meet_upvalues(match, 0, top + 1);
        }
    }
}

static int by_cost(const void *first, const void *second) {
    const tl_Pair *a = first;
    const tl_Pair *b = second;
    return a->cost != b->cost ? (a->cost > b->cost ? 1 : -1) : a->order - b->order;
}

void tl_match(tl_Work *work) {
    enum { RIVAL_COST = 1 << 16 };
    lua_newtable(work->L);
    Match match = {work, lua_gettop(work->L)};
    meet_roots(&match);
    for (int32_t i = 0; i < work->pairs.count; i++) {
        int difference = expand(&match, work->pairs.items[i]);
        work->pairs.items[i].cost += difference < RIVAL_COST ? difference : RIVAL_COST - 1;
    }
    lua_pop(work->L, 1);

    tl_Pair *pairs = work->pairs.items;
    int32_t count = work->pairs.count;
    for (int32_t i = 0; i < count; i++) {
        int rivals = work->old[pairs[i].old].candidates + tl_work_traits(work, pairs[i].fresh)->candidates;
        pairs[i].cost += rivals * RIVAL_COST;
    }
    if (count > 0) {
        qsort(pairs, (size_t)count, sizeof *pairs, by_cost);
    }
    work->pairs.count = 0;
    for (int32_t i = 0; i < count; i++) {
        tl_Traits *old = &work->old[pairs[i].old];
        tl_Traits *fresh = tl_work_traits(work, pairs[i].fresh);
        if (!old->partner && !fresh->partner) {
            old->partner = pairs[i].fresh;
            fresh->partner = pairs[i].old;
            pairs[work->pairs.count++] = pairs[i];
        }
    }
}

bool tl_match_is_pair(tl_Work *work, int old, int fresh) {
    tl_Id original = tl_work_id(work, old);
    return original > 0 && work->old[original].partner &&
           work->old[original].partner == tl_work_id(work, fresh);
}
