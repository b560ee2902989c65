// Putting patches on and taking them off. Each method has a list of them, and the last one runs.
#include "env/references.h"
#include "errors/raise.h"
#include "hotfix/hotfix.h"
#include "library/library.h"
#include "types/members.h"

#define PATCHES "tidelock.patches" // From the id of an original to its list of binders.

static void push_list(lua_State *L, const tl_Method *method) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, PATCHES);
    if (lua_rawgeti(L, -1, method->id) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, method->id);
    }
    lua_remove(L, -2);
}

static int count_patches(lua_State *L, const tl_Method *method) {
    push_list(L, method);
    int count = (int)lua_rawlen(L, -1);
    lua_pop(L, 1);
    return count;
}

bool tl_hotfix_is_patched(lua_State *L, tl_Type *type, const char *name) {
    bool has_any = lua_getfield(L, LUA_REGISTRYINDEX, PATCHES) != LUA_TNIL;
    lua_pop(L, 1);
    const tl_Group *group = has_any ? tl_hotfix_originals(L, type, name) : NULL;
    for (int i = 0; group && i < group->count; i++) {
        if (count_patches(L, group->methods[i])) {
            return true;
        }
    }
    return false;
}

static void ask_patch(lua_State *L, const tl_Method *method, tl_Reference binder) {
    if (!TL_ASK(L, TL_ASK_PATCH, TL_INTEGER(method->id), TL_INTEGER(binder)).integer) {
        tl_raise(L, "cannot patch '%s': another LuaEnv has patched it, and has not been disposed",
                 tl_method_push_name(L, method));
    }
}

// Tells the host the last patch of the list on top.                                   [-1, +0, e]
static void publish(lua_State *L, const tl_Method *method) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    if (count) {
        lua_rawgeti(L, -1, count);
    }
    ask_patch(L, method, count ? tl_reference_new(L) : 0);
    lua_pop(L, 1);
}

// Takes out of the list on top the binder at that stack index, or for 0 all. False if it had none.
static bool take_out(lua_State *L, int binder) {
    int count = (int)lua_rawlen(L, -1);
    int kept = 0;
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_pushnil(L);
        lua_rawseti(L, -3, i);
        if (binder && !lua_rawequal(L, -1, binder)) {
            lua_rawseti(L, -2, ++kept);
        } else {
            lua_pop(L, 1);
        }
    }
    return kept < count;
}

// Puts the binder under the list on top into it: last, or where its module had its earlier patches.
static void put_in(lua_State *L) {
    int list = lua_gettop(L);
    int count = (int)lua_rawlen(L, list);
    int place = count;
    for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, i);
        place = tl_succession_kinship(L, list - 1, list + 1) ? i : place;
    }
    for (int i = count; i > place; i--) {
        lua_rawgeti(L, list, i);
        lua_rawseti(L, list, i + 1);
    }
    lua_pushvalue(L, list - 1);
    lua_rawseti(L, list, place + 1);
    for (int i = place; i > 0; i--, lua_settop(L, list)) {
        lua_rawgeti(L, list, i);
        if (tl_succession_kinship(L, list - 1, list + 1) == TL_KIN_NEW_HEIR) {
            lua_pushvalue(L, list);
            take_out(L, list + 1);
        }
    }
}

void tl_hotfix_push_state(lua_State *L) {
    tl_succession_begin_reload(L);
    lua_newtable(L);
    int state = lua_gettop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, PATCHES);
    for (lua_pushnil(L); lua_next(L, state + 1); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_newtable(L);
        for (int i = (int)lua_rawlen(L, -3); i > 0; i--) {
            lua_rawgeti(L, -3, i);
            lua_rawseti(L, -2, i);
        }
        lua_rawset(L, state);
    }
    lua_pop(L, 1);
}

// Whether the two lists on top end in the same patch, or are both empty.
static bool run_the_same(lua_State *L) {
    lua_rawgeti(L, -2, (lua_Integer)lua_rawlen(L, -2));
    lua_rawgeti(L, -2, (lua_Integer)lua_rawlen(L, -2));
    bool is_same = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_same;
}

void tl_hotfix_restore_state(lua_State *L, int state) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, PATCHES);
    int patches = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, patches); lua_settop(L, patches + 1)) {
        tl_MethodId id = (tl_MethodId)lua_tointeger(L, -2);
        if (lua_rawgeti(L, state, id) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
        }
        lua_pushvalue(L, -1);
        lua_rawseti(L, patches, id);
        if (!run_the_same(L)) {
            publish(L, tl_method_get(L, id));
        }
    }
    lua_pop(L, 1);
}

// The value at `fix` is a function, or nil or false to take the patches off.
static const tl_Group *check_patch(lua_State *L, tl_Type *type, int key, int fix) {
    if (lua_type(L, key) != LUA_TSTRING) {
        tl_raise(L, "cannot patch '%s': a method's name expected, got %s", type->name,
                 tl_describe_value(L, key));
    }
    const tl_Group *targets = tl_hotfix_targets(L, type, lua_tostring(L, key));
    if (lua_toboolean(L, fix) && !lua_isfunction(L, fix)) {
        tl_raise(L, "cannot patch '%s' of '%s': function expected, got %s", lua_tostring(L, key), type->name,
                 tl_describe_value(L, fix));
    }
    for (int i = 0; lua_isfunction(L, fix) && i < targets->count; i++) {
        ask_patch(L, targets->methods[i], TL_PATCH_ONLY_ASK);
    }
    return targets;
}

// Replaces the value on top, which check_patch has seen, by its binder.               [-1, +1, e]
static void apply(lua_State *L, const tl_Group *targets, tl_PatchStyle style) {
    bool is_removal = !lua_isfunction(L, -1);
    if (!is_removal) {
        tl_hotfix_make_binder(L, targets, style);
    }
    if (style == TL_PATCH_WRAP) {
        tl_succession_note(L);
    }
    tl_member_show_private(L, targets->type);
    for (int i = 0; i < targets->count; i++) {
        push_list(L, targets->methods[i]);
        bool had_any = style != TL_PATCH_WRAP && take_out(L, 0);
        if (!is_removal) {
            put_in(L);
        }
        if (had_any || !is_removal) {
            publish(L, targets->methods[i]);
        } else {
            lua_pop(L, 1);
        }
    }
}

// (type, name, function or nil), or (type, {name = function or false, ...})
static int replace(lua_State *L) {
    tl_Type *type = tl_xlua_check_type(L, 1);
    lua_settop(L, 3);
    if (!lua_istable(L, 2)) {
        apply(L, check_patch(L, type, 2, 3), TL_PATCH_REPLACE);
        return 0;
    }
    // A mistake in one entry must not leave a type half patched. A selector goes on after a plain
    // name, whatever the order of the table.
    lua_newtable(L);
    lua_Integer plain = 0;
    lua_Integer selected = 0;
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        const tl_Group *targets = check_patch(L, type, 5, 6);
        lua_Integer place =
            targets == tl_hotfix_originals(L, type, lua_tostring(L, 5)) ? --plain : selected++;
        lua_pushlightuserdata(L, (void *)targets);
        lua_rawseti(L, 4, 2 * place);
        lua_pushvalue(L, 6);
        lua_rawseti(L, 4, 2 * place + 1);
    }
    for (lua_Integer place = plain; place < selected; place++, lua_settop(L, 4)) {
        lua_rawgeti(L, 4, 2 * place);
        lua_rawgeti(L, 4, 2 * place + 1);
        apply(L, lua_touserdata(L, 5), TL_PATCH_REPLACE);
    }
    return 0;
}

// Leaves the binder on top.
static const tl_Group *patch_one(lua_State *L, tl_PatchStyle style) {
    tl_Type *type = tl_xlua_check_type(L, 1);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);
    const tl_Group *targets = check_patch(L, type, 2, 3);
    apply(L, targets, style);
    return targets;
}

static int extend(lua_State *L) {
    patch_one(L, TL_PATCH_EXTEND);
    return 0;
}

// Takes the binder on top off every method.
static void take_off(lua_State *L) {
    int binder = lua_gettop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, PATCHES);
    for (lua_pushnil(L); lua_next(L, binder + 1); lua_settop(L, binder + 2)) {
        if (take_out(L, binder)) {
            publish(L, tl_method_get(L, (tl_MethodId)lua_tointeger(L, -2)));
        }
    }
    lua_settop(L, binder);
}

// Upvalues: the binder and its targets. It takes off what reloads have put in the binder's place too.
static int undo(lua_State *L) {
    const tl_Group *targets = lua_touserdata(L, lua_upvalueindex(2));
    for (int i = 0; i < targets->count; i++) {
        lua_settop(L, 0);
        push_list(L, targets->methods[i]);
        for (int n = (int)lua_rawlen(L, 1); n > 0; n--, lua_settop(L, 1)) {
            lua_rawgeti(L, 1, n);
            if (tl_succession_kinship(L, 2, lua_upvalueindex(1)) == TL_KIN_HEIR) {
                take_off(L);
            }
        }
        if (take_out(L, lua_upvalueindex(1))) {
            publish(L, targets->methods[i]);
        }
    }
    return 0;
}

static int wrap(lua_State *L) {
    lua_pushlightuserdata(L, (void *)patch_one(L, TL_PATCH_WRAP));
    lua_pushcclosure(L, undo, 2);
    return 1;
}

void tl_hotfix_open(lua_State *L) {
    static const luaL_Reg xlua[] = {{"hotfix", replace}, {"hotfix_ex", extend}, {NULL, NULL}};
    static const luaL_Reg tidelock[] = {
        {"hotfix", wrap}, {"type_arguments", tl_hotfix_type_arguments}, {NULL, NULL}};
    lua_getglobal(L, "xlua");
    luaL_setfuncs(L, xlua, 0);
    lua_getglobal(L, "tidelock");
    luaL_setfuncs(L, tidelock, 0);
    lua_pop(L, 2);
}
