// tidelock.await. It binds the awaiter pattern through ordinary members, as the C# compiler does, so
// any awaitable works on any source of thunks. It gets one awaiter and asks for its result once.
#include <string.h>

#include "async/wait.h"
#include "calls/invoke.h"
#include "env/references.h"
#include "errors/raise.h"
#include "types/members.h"

enum { AWAITABLE = 1, AWAITER };

// An `async Task` method returns a subclass of Task<VoidTaskResult>, which has no result to give, and
// an `async Task<T>` one a subclass of its own, for which no build has code.
static tl_Type *awaitable_type(lua_State *L, tl_Type *type) {
    if (type->awaited_as) {
        return type->awaited_as;
    }
    for (tl_Type *each = type; each->info->base; each = tl_type_get(L, each->info->base)) {
        if (tl_type_is_task(each) && strcmp(each->name, "Task<VoidTaskResult>") != 0) {
            return type->awaited_as = each;
        }
    }
    return type->awaited_as = type;
}

// Calls a method of the `count` values on top, the first being `this`. -1 if there is none to call.
static int try_group(lua_State *L, const tl_Group *group, int count) {
    int top = lua_gettop(L);
    int results = group ? tl_group_try(L, group, top - count + 1, count) : -1;
    if (results < 0 && group && group->only && group->only->info->problem) {
        return tl_group_call(L, group, top - count + 1, count); // Raises, with the reason.
    }
    return results;
}

static tl_Type *awaiter_type(lua_State *L) {
    return tl_box_type(L, tl_box(tl_in(L, AWAITER)));
}

static int try_awaiter(lua_State *L, tl_Special method, int count) {
    return try_group(L, tl_member_special(L, awaiter_type(L), method), count);
}

static int try_extension(lua_State *L, tl_Type *type) {
    tl_member_push_with(L, type, "GetAwaiter", TL_FIND_EXTENSIONS);
    const tl_Group *group = tl_group_of(L, -1);
    lua_pop(L, 1);
    return try_group(L, group, 1);
}

TL_NORETURN static void raise_lacking(lua_State *L, const char *member) {
    tl_raise(L, "cannot await a %s: its awaiter, a %s, has no '%s'", tl_describe_value(L, AWAITABLE),
             awaiter_type(L)->name, member);
}

// Handing a sandbox an awaitable grants the await, but an extension must be allowed like any other.
static void push_awaiter(lua_State *L) {
    const tl_Box *box = tl_box(tl_in(L, AWAITABLE));
    tl_Type *type = box ? awaitable_type(L, tl_box_type(L, box)) : NULL;
    if (!type || (try_group(L, tl_member_special(L, type, TL_SPECIAL_GET_AWAITER), 1) != 1 &&
                  try_extension(L, tl_box_type(L, box)) != 1)) {
        tl_raise(L, "bad argument #1 to 'tidelock.await' (a value with GetAwaiter expected, got %s)",
                 tl_describe_value(L, AWAITABLE));
    }
    if (!tl_box(tl_in(L, AWAITER))) {
        tl_raise(L, "cannot await a %s: its GetAwaiter gave no awaiter", type->name);
    }
}

static bool is_completed(lua_State *L) {
    if (try_awaiter(L, TL_SPECIAL_IS_COMPLETED, 1) != 1) {
        raise_lacking(L, "IsCompleted");
    }
    bool answer = lua_toboolean(L, -1);
    lua_settop(L, AWAITER);
    return answer;
}

// It runs in the coroutine, so a fault is raised where the script awaited.
static int get_result(lua_State *L) {
    int count = try_awaiter(L, TL_SPECIAL_GET_RESULT, 1);
    if (count < 0) {
        raise_lacking(L, "GetResult");
    }
    return count;
}

int tl_await(lua_State *L) {
    lua_settop(L, AWAITABLE);
    // Even for what is complete, so that a script does not work only by the luck of timing.
    tl_wait_check_yieldable(L, "await");
    push_awaiter(L);
    if (is_completed(L)) {
        return get_result(L);
    }
    lua_pushthread(L);
    tl_wait_new(L);
    int wait = lua_gettop(L);
    lua_pushvalue(L, AWAITER);
    lua_pushvalue(L, wait);
    tl_host_ask_value(L, TL_ASK_CONTINUATION, TL_INTEGER(tl_reference_new(L)), TL_INTEGER(0));
    if (try_awaiter(L, TL_SPECIAL_ON_COMPLETED, 2) < 0) {
        raise_lacking(L, "OnCompleted");
    }
    lua_settop(L, wait);
    return tl_wait_suspend(L, get_result);
}
