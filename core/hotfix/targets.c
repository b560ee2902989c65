// Finding the methods that a patch names.
#include <string.h>

#include "calls/invoke.h"
#include "errors/hints.h"
#include "errors/raise.h"
#include "hotfix/hotfix.h"
#include "types/members.h"
#include "types/selector.h"

const tl_Group *tl_hotfix_originals(lua_State *L, tl_Type *type, const char *name) {
    tl_member_push_with(L, type, name, TL_FIND_WOVEN);
    const tl_Group *group = tl_group_of(L, -1);
    lua_pop(L, 1);
    return group;
}

static const char *push_accessor(lua_State *L, tl_Type *type, const char *name) {
    static const char *const prefixes[] = {"get_", "set_", "add_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        const char *accessor = lua_pushfstring(L, "%s%s", prefixes[i], name);
        if (tl_hotfix_originals(L, type, accessor)) {
            return accessor;
        }
        lua_pop(L, 1);
    }
    return NULL;
}

static const char *push_reason(lua_State *L, tl_Type *type, const char *name) {
    for (tl_Type *level = type; level->info->base && name[0] != '.';) {
        level = tl_type_get(L, level->info->base);
        if (tl_hotfix_originals(L, level, name)) {
            return lua_pushfstring(L, "it has no such woven method, but its base '%s' has", level->name);
        }
    }
    tl_Weaving weaving = (tl_Weaving)TL_ASK(L, TL_ASK_WEAVING, TL_INTEGER(type->id)).integer;
    if (weaving == TL_WEAVING_UNMARKED) {
        return "it was built without the mark [Hotfix]";
    }
    if (weaving == TL_WEAVING_MISSED) {
        return "it is marked [Hotfix], but its build did not run the weaver";
    }
    const char *accessor = push_accessor(L, type, name);
    if (accessor) {
        return lua_pushfstring(L, "name one of its accessors, such as '%s'", accessor);
    }
    if (strcmp(name, ".cctor") == 0) {
        return "a static constructor is never woven";
    }
    if (tl_member_push_with(L, type, name, TL_FIND_PRIVATE) != LUA_TNIL ||
        tl_member_push_with(L, type, name, TL_FIND_PRIVATE | TL_FIND_STATIC) != LUA_TNIL) {
        return "that member is not woven: it is inherited, has no body, or its marks leave it out";
    }
    return tl_hint_push_missing(L, type, false, name);
}

// NULL if there is none.
static const tl_Group *only_generic(lua_State *L, const tl_Group *group, bool is_generic) {
    tl_Group *result = tl_group_new(L, group->type, group->is_static, group->count);
    for (int i = 0; i < group->count; i++) {
        if ((group->methods[i]->info->type_parameter_count > 0) == is_generic) {
            tl_group_add(result, group->methods[i]);
        }
    }
    return result->count ? result : NULL;
}

// 'Take(int)' means Take<T>(int) only if there is no plain one; 'Take<>(int)' always does.
static const tl_Group *narrow(lua_State *L, const tl_Group *all, const char *key, const char *rest) {
    if (strncmp(rest, "<>", 2) == 0) {
        const tl_Group *generic = only_generic(L, all, true);
        return generic ? tl_selector_narrow(L, generic, key, rest + 2) : NULL;
    }
    const tl_Group *group = tl_selector_narrow(L, all, key, rest);
    const tl_Group *plain = group && group->count > 1 ? only_generic(L, group, false) : NULL;
    return plain ? plain : group;
}

const tl_Group *tl_hotfix_targets(lua_State *L, tl_Type *type, const char *key) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    // The name of an explicit implementation may have brackets of its own.
    const tl_Group *all = tl_hotfix_originals(L, type, key);
    if (all) {
        return all;
    }
    size_t length = strcspn(key, "<(");
    const char *name = lua_pushlstring(L, key, length);
    all = tl_hotfix_originals(L, type, name);
    if (!all) {
        tl_raise(L, "cannot patch '%s' of '%s': %s", name, type->name, push_reason(L, type, name));
    }
    const tl_Group *group = narrow(L, all, key, key + length);
    if (!group) {
        tl_raise(L, "'%s' has no woven method '%s'; candidates:%s", type->name, key,
                 tl_describe_group(L, all));
    }
    lua_pop(L, 1);
    return group;
}
