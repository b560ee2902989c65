// util.hotfix_ex: while its function runs, a call of the method runs the original. The stacks tell
// whether it is running, so the patch is never taken off, and an error or a yield cannot lose it.
#include "calls/invoke.h"
#include "engine/weak_mode.h"
#include "hotfix/hotfix.h"
#include "types/members.h"
#include "values/box.h"

// Upvalues of both functions here.
enum {
    FIX = 1,
    SELVES,  // From each thread that may be inside FIX to the first argument that it has there.
    RECORDS, // From the same to its record of what the caller gave, if it has one.
    TARGETS,
    LAST, // Of `enter`: the types that it has redirected. Of `call_own`: the member that it hides.
};

static bool is_inside_fix(lua_State *L, lua_State *thread) {
    lua_Debug call;
    for (int level = 0; lua_checkstack(thread, 1) && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "f", &call);
        lua_xmove(thread, L, 1);
        bool is_fix = lua_rawequal(L, -1, lua_upvalueindex(FIX));
        lua_pop(L, 1);
        if (is_fix) {
            return true;
        }
    }
    return false;
}

static int call_targets(lua_State *L) {
    const tl_Group *targets = lua_touserdata(L, lua_upvalueindex(TARGETS));
    int count = lua_gettop(L);
    lua_pushthread(L);
    if (lua_rawget(L, lua_upvalueindex(RECORDS)) != LUA_TNIL) {
        tl_Call call = {.first = 1, .count = count};
        if (tl_given_is_waiting(L, count + 1, tl_overload_choose(L, targets, &call))) {
            tl_group_push(L, targets);
            tl_given_wrap(L, count + 1);
            lua_insert(L, 1);
            lua_pop(L, 1);
            lua_call(L, count, LUA_MULTRET);
            return lua_gettop(L);
        }
    }
    lua_settop(L, count);
    return tl_group_try(L, targets, 1, count);
}

static int call_own(lua_State *L) {
    int count = lua_gettop(L);
    lua_pushthread(L);
    lua_rawget(L, lua_upvalueindex(SELVES));
    bool is_own = count > 0 && lua_rawequal(L, 1, -1) && is_inside_fix(L, L);
    lua_pop(L, 1);
    int results = is_own ? call_targets(L) : -1;
    if (results >= 0) {
        return results;
    }
    lua_settop(L, count);
    lua_pushvalue(L, lua_upvalueindex(LAST));
    lua_insert(L, 1);
    lua_call(L, count, LUA_MULTRET);
    return lua_gettop(L);
}

// On an object of a derived type, `self:Name()` would start again from the last override, whose body
// would then run twice. So that type's member gives way to one that knows of the patch.
static void redirect(lua_State *L, tl_Type *type, const tl_Group *targets) {
    if (lua_rawgeti(L, lua_upvalueindex(LAST), type->id) != LUA_TNIL) {
        return;
    }
    lua_pushstring(L, targets->name);
    int name = lua_gettop(L);
    for (int i = FIX; i < LAST; i++) {
        lua_pushvalue(L, lua_upvalueindex(i));
    }
    if (tl_member_push(L, type, false, name) == LUA_TFUNCTION) {
        lua_pushcclosure(L, call_own, LAST);
        tl_pinned_push(L, type->instance.members);
        lua_insert(L, name);
        lua_rawset(L, name);
        tl_engine_forget_members(L);
    }
    lua_pushboolean(L, true);
    lua_rawseti(L, lua_upvalueindex(LAST), type->id);
}

// A suspended coroutine is not running the function, so other calls meanwhile get the patch. If it is
// running, this leaves its thread on top.
static bool is_running(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(SELVES));) {
        lua_pop(L, 1);
        lua_State *thread = lua_tothread(L, -1);
        if (lua_status(thread) == LUA_YIELD) {
            continue;
        }
        if (lua_status(thread) == LUA_OK && is_inside_fix(L, thread)) {
            return true;
        }
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, lua_upvalueindex(SELVES));
    }
    return false;
}

// (first argument, original's function, original, record) -> the function to call
static int enter(lua_State *L) {
    lua_settop(L, 4);
    if (is_running(L)) {
        // A call that C# makes has arguments of its own, however alike they look.
        lua_rawget(L, lua_upvalueindex(RECORDS));
        const tl_Method *original = tl_method_get(L, (tl_MethodId)lua_tointeger(L, 3));
        bool is_passed_on = tl_given_is_waiting(L, 5, original) && tl_callee_is(L, original);
        lua_pushvalue(L, 2);
        if (is_passed_on) {
            tl_given_wrap(L, 5);
        }
        return 1;
    }
    const tl_Group *targets = lua_touserdata(L, lua_upvalueindex(TARGETS));
    const tl_Box *self = tl_box(tl_in(L, 1));
    lua_pushthread(L);
    lua_pushvalue(L, self ? 1 : lua_upvalueindex(TARGETS));
    lua_rawset(L, lua_upvalueindex(SELVES));
    lua_pushthread(L);
    lua_pushvalue(L, 4);
    lua_rawset(L, lua_upvalueindex(RECORDS));
    if (self && self->type != targets->type->id && targets->name[0] != '.' &&
        tl_type_is_assignable(L, self->type, targets->type->id)) {
        redirect(L, tl_box_type(L, self), targets);
    }
    lua_pushvalue(L, lua_upvalueindex(FIX));
    return 1;
}

void tl_hotfix_push_enter(lua_State *L, int fix, const tl_Group *targets) {
    lua_pushvalue(L, fix);
    lua_newtable(L);
    tl_make_weak(L, "kv");
    lua_newtable(L);
    tl_make_weak(L, "kv");
    lua_pushlightuserdata(L, (void *)targets);
    lua_newtable(L);
    lua_pushcclosure(L, enter, LAST);
}
