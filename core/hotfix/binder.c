// From a script's function to the one that a woven method calls.
#include "binding/statics.h"
#include "calls/invoke.h"
#include "hotfix/hotfix.h"
#include "library/library.h"
#include "library/weak.h"

#define WRAPPERS "tidelock.wrappers"
#define TYPE_ARGUMENTS "tidelock.type_arguments" // From an original to a list of types.

// Upvalues. `bind` has the first three.
enum { FIX = 1, STYLE, ENTER, SIGNATURE, ORIGINAL, EXACT_COUNT, FUNCTION };

void tl_hotfix_wrap(lua_State *L, const char *name, int count) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, WRAPPERS) == LUA_TNIL) {
        lua_pop(L, 1);
        tl_loading_push_embedded(L, WRAPPERS);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, WRAPPERS);
    }
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    lua_insert(L, -count - 1);
    lua_call(L, count, 1);
}

// The type arguments are at the stack indices from `first` to `last`.
static void push_original(lua_State *L, const tl_Method *original, int first, int last) {
    tl_Group *group = tl_group_new(L, original->owner, !original->self, 1);
    tl_group_add(group, original);
    tl_group_push(L, group);
    tl_registry_push_weak(L, TYPE_ARGUMENTS);
    lua_pushvalue(L, -2);
    lua_newtable(L);
    for (int i = first; i <= last; i++) {
        tl_static_push_table(L, tl_type_check(L, i));
        lua_rawseti(L, -2, i - first + 1);
    }
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// Upvalue: a tl_Type.
static int is_instance(lua_State *L) {
    const tl_Type *type = lua_touserdata(L, lua_upvalueindex(1));
    lua_settop(L, 1);
    const tl_Box *box = tl_box(tl_in(L, 1));
    lua_pushboolean(L, box && tl_type_is_assignable(L, box->type, type->id));
    return 1;
}

// Wraps the function on top where the host wants other results than the method gives.
static void adapt_results(lua_State *L, const tl_Method *signature, const tl_Method *original) {
    tl_TypeId result = original->info->result;
    if (original->self && (signature->inputs[0].flags & TL_PARAMETER_REF)) {
        lua_pushboolean(L, result != TL_VOID);
        tl_hotfix_wrap(L, "returning_self", 2);
    } else if (result != TL_VOID && result != signature->info->result) {
        lua_pushlightuserdata(L, tl_type_get(L, result));
        lua_pushcclosure(L, is_instance, 1);
        tl_hotfix_wrap(L, "awaiting", 2);
    } else if (result != TL_VOID && signature->output_count > original->output_count) {
        tl_hotfix_wrap(L, "generating", 1);
    }
}

static const tl_Method *method_at(lua_State *L, int index) {
    return tl_method_get(L, (tl_MethodId)luaL_checkinteger(L, index));
}

// Replaces the original's function on top by the one that the host calls. `record` is 0 for none.
static void make_patch(lua_State *L, const tl_Method *signature, const tl_Method *original, int record) {
    if (lua_tointeger(L, lua_upvalueindex(STYLE)) == TL_PATCH_WRAP) {
        lua_pushvalue(L, lua_upvalueindex(FIX));
        lua_insert(L, -2);
        tl_hotfix_wrap(L, "given_original", 2);
    } else {
        lua_pushvalue(L, lua_upvalueindex(ENTER));
        lua_pushinteger(L, original->id);
        if (record) {
            lua_pushvalue(L, record);
        }
        tl_hotfix_wrap(L, "extending", record ? 4 : 3);
    }
    adapt_results(L, signature, original);
}

// (proxies..., arguments...) -> a function for that one call, and perhaps one for its results
static int bind_call(lua_State *L) {
    const tl_Method *signature = method_at(L, lua_upvalueindex(SIGNATURE));
    const tl_Method *original = method_at(L, lua_upvalueindex(ORIGINAL));
    tl_given_push(L, signature, original, (int)lua_tointeger(L, lua_upvalueindex(EXACT_COUNT)));
    int record = lua_gettop(L);
    lua_pushvalue(L, lua_upvalueindex(FUNCTION));
    tl_given_wrap(L, record);

    tl_registry_push_weak(L, TYPE_ARGUMENTS);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, lua_upvalueindex(FUNCTION));
    lua_rawget(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);

    make_patch(L, signature, original, record);
    if (lua_tointeger(L, lua_upvalueindex(STYLE)) != TL_PATCH_EXTEND) {
        return 1;
    }
    tl_callee_watch(L);
    return 2;
}

// (signature, original, exact count, type arguments...) -> function, and perhaps a second one, which
// takes that many proxies first (see given.c)
static int bind(lua_State *L) {
    const tl_Method *signature = method_at(L, 1);
    const tl_Method *original = method_at(L, 2);
    if (lua_tointeger(L, lua_upvalueindex(STYLE)) == TL_PATCH_REPLACE) {
        lua_pushvalue(L, lua_upvalueindex(FIX));
        adapt_results(L, signature, original);
        return 1;
    }
    push_original(L, original, 4, lua_gettop(L));
    lua_pushvalue(L, -1);
    make_patch(L, signature, original, 0);
    if (lua_tointeger(L, 3) == 0) {
        return 1;
    }
    for (int i = FIX; i <= ENTER; i++) {
        lua_pushvalue(L, lua_upvalueindex(i));
    }
    for (int i = 1; i <= 3; i++) {
        lua_pushvalue(L, i);
    }
    lua_pushvalue(L, -EXACT_COUNT - 2);
    lua_pushcclosure(L, bind_call, FUNCTION);
    lua_pushvalue(L, 3);
    tl_hotfix_wrap(L, "exact", 2);
    return 2;
}

void tl_hotfix_make_binder(lua_State *L, const tl_Group *targets, tl_PatchStyle style) {
    if (style == TL_PATCH_EXTEND) {
        tl_hotfix_wrap(L, "framed", 1);
    }
    tl_hotfix_claim(L, targets->type);
    lua_pushinteger(L, style);
    if (style == TL_PATCH_EXTEND) {
        tl_hotfix_push_enter(L, lua_gettop(L) - 1, targets);
    } else {
        lua_pushnil(L);
    }
    lua_pushcclosure(L, bind, ENTER);
}

int tl_hotfix_type_arguments(lua_State *L) {
    lua_settop(L, 1);
    tl_registry_push_weak(L, TYPE_ARGUMENTS);
    lua_pushvalue(L, 1);
    luaL_argexpected(L, lua_rawget(L, 2) == LUA_TTABLE, 1, "the original of a patch");
    int count = (int)lua_rawlen(L, 3);
    luaL_checkstack(L, count, NULL);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, 3, i);
    }
    return count;
}
