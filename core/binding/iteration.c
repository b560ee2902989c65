#include "binding/iteration.h"

#include "binding/access.h"
#include "calls/invoke.h"
#include "env/chores.h"
#include "errors/raise.h"
#include "sandbox/sandbox.h"

int tl_iteration_step(lua_State *L) {
    lua_settop(L, 1);
    tl_chores_run_if_due(L, tl_env_of(L));
    int count = tl_method_call(L, lua_touserdata(L, lua_upvalueindex(1)), &(tl_Call){.first = 1, .count = 1});
    if (!lua_toboolean(L, -count)) {
        return 0;
    }
    if (count == 2) {
        lua_pushinteger(L, lua_tointeger(L, lua_upvalueindex(2)) + 1);
        lua_copy(L, -1, lua_upvalueindex(2));
        lua_replace(L, -3);
    }
    return 2;
}

int tl_iteration_pairs(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    tl_Question question = {0};
    if (!(type->flags & TL_TYPE_ENUMERABLE) || !tl_convert_natural(L, tl_in(L, 1), &question.values[0])) {
        tl_raise(L, "cannot iterate over a %s, which is not enumerable", type->name);
    }
    if (!tl_sandbox_may_enumerate(L, type)) {
        tl_raise(L, "cannot iterate over a %s: the sandbox does not allow its GetEnumerator", type->name);
    }
    tl_host_ask(L, TL_ASK_CURSOR, &question);
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    int cursor = lua_gettop(L);
    const tl_Group *next = tl_member_special(L, tl_box_type(L, tl_object_check(L, cursor)), TL_SPECIAL_NEXT);
    lua_pushlightuserdata(L, (void *)next->only);
    lua_pushinteger(L, -1);
    lua_pushcclosure(L, tl_iteration_step, 2);
    lua_pushvalue(L, cursor);
    lua_pushnil(L);
    // The fourth is the loop's closing value, so that leaving it early disposes the enumerator.
    lua_pushvalue(L, cursor);
    return 4;
}
