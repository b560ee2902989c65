// Most callbacks are closures that a method made while the game ran. The new source has made no such
// closure, so the code inside each paired function is paired too, and successors are made to order.
#include "reload/work.h"

// The fields of a recipe, which the old code leads to.
enum { RECIPE_OUTER = 1, RECIPE_NUMBER, RECIPE_TOP };

static tl_Hashes hashes_inside(const tl_Work *work, int function) {
    tl_Hashes hashes = {0};
    for (int n = 0; tl_engine_push_inner(work->L, function, n); n++, lua_pop(work->L, 1)) {
        TL_APPEND(work->heap->arena, hashes, tl_engine_code_hash(work->L, -1));
    }
    return hashes;
}

// An old function is under its new one, on top. `top` is the module's function that the new one lies in.
// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the nesting.
static void add_recipes(const tl_Work *work, int recipes, int top) {
    lua_State *L = work->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int fresh = lua_gettop(L);
    tl_Hashes old = hashes_inside(work, fresh - 1);
    const int32_t *partners = old.count ? tl_work_align(work, old, hashes_inside(work, fresh)) : NULL;
    for (int n = 0; n < old.count; n++, lua_settop(L, fresh)) {
        if (!partners[n]) {
            continue;
        }
        tl_engine_push_inner(L, fresh - 1, n);
        lua_createtable(L, RECIPE_TOP, 0);
        lua_pushvalue(L, fresh);
        lua_rawseti(L, -2, RECIPE_OUTER);
        lua_pushinteger(L, partners[n] - 1);
        lua_rawseti(L, -2, RECIPE_NUMBER);
        lua_pushvalue(L, top);
        lua_rawseti(L, -2, RECIPE_TOP);
        lua_rawsetp(L, recipes, tl_engine_code_of(L, fresh + 1));
        tl_engine_push_inner(L, fresh, partners[n] - 1);
        add_recipes(work, recipes, top);
    }
}

static bool has_upvalue(lua_State *L, int function, const void *upvalue) {
    for (int n = 1; lua_getupvalue(L, function, n); n++) {
        lua_pop(L, 1);
        if (lua_upvalueid(L, function, n) == upvalue) {
            return true;
        }
    }
    return false;
}

// Pushes a successor for the closure under the recipe on top. False if the new code needs a local of a call
// that the closure did not keep.
static bool push_successor(lua_State *L) {
    int recipe = lua_gettop(L);
    int top = recipe + RECIPE_TOP;
    int successor = top + 1;
    for (int field = 1; field <= RECIPE_TOP; field++) {
        lua_rawgeti(L, recipe, field);
    }
    tl_engine_push_inner(L, recipe + RECIPE_OUTER, (int)lua_tointeger(L, recipe + RECIPE_NUMBER));
    const char *name = NULL;
    for (int n = 1; (name = lua_getupvalue(L, successor, n)); n++) {
        lua_pop(L, 1);
        if (!has_upvalue(L, top, lua_upvalueid(L, successor, n))) {
            int original = tl_work_find_upvalue(L, recipe - 1, name);
            if (!original) {
                return false;
            }
            lua_upvaluejoin(L, successor, n, recipe - 1, original);
        }
    }
    return true;
}

void tl_inner_push_recipes(const tl_Work *work) {
    lua_State *L = work->L;
    lua_newtable(L);
    int recipes = lua_gettop(L);
    for (int32_t i = 0; i < work->own.count; i++, lua_settop(L, recipes)) {
        tl_Id old = work->own.items[i];
        if (work->old[old].partner && !tl_work_is(work, old, TL_MARK_INNER)) {
            tl_work_push(work, old);
            tl_work_push(work, work->old[old].partner);
            add_recipes(work, recipes, recipes + 2);
        }
    }
}

const void *tl_inner_new_code(lua_State *L, int recipes) {
    int top = lua_gettop(L);
    const void *code = NULL;
    if (lua_rawgetp(L, recipes, tl_engine_code_of(L, top)) != LUA_TNIL) {
        lua_rawgeti(L, top + 1, RECIPE_OUTER);
        lua_rawgeti(L, top + 1, RECIPE_NUMBER);
        tl_engine_push_inner(L, top + 2, (int)lua_tointeger(L, top + 3));
        code = tl_engine_code_of(L, -1);
    }
    lua_settop(L, top);
    return code;
}

void tl_inner_renew(tl_Work *work) {
    lua_State *L = work->L;
    tl_inner_push_recipes(work);
    int recipes = lua_gettop(L);
    for (int32_t i = 0; i < work->own.count; i++, lua_settop(L, recipes)) {
        tl_Id old = work->own.items[i];
        tl_work_push(work, old);
        if (!work->old[old].partner && lua_rawgetp(L, recipes, tl_engine_code_of(L, -1)) != LUA_TNIL &&
            push_successor(L)) {
            work->old[old].partner = tl_work_add(work, -1, (tl_Traits){old, TL_MARK_OWN | TL_MARK_INNER, 0});
        }
    }
    lua_pop(L, 1);
}
