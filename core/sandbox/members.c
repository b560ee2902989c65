// Finding the members that a sandbox allows. An object's own type is often not on the list, and its
// overrides hide what is: so each listed type that it derives from or implements is searched too.
#include <string.h>

#include "errors/raise.h"
#include "sandbox/sandbox.h"
#include "types/members.h"
#include "types/relatives.h"

typedef struct Search {
    const char *name;
    int flags;
    tl_MethodId *room;
    tl_MemberInfo found;
} Search;

static tl_MethodId if_allowed(lua_State *L, tl_MethodId id, const char *role) {
    return id && tl_sandbox_allows(L, tl_method_get(L, id), role) ? id : 0;
}

static bool have_same_signature(const tl_MethodInfo *a, const tl_MethodInfo *b) {
    if (a->parameter_count != b->parameter_count || a->type_parameter_count != b->type_parameter_count) {
        return false;
    }
    // Each generic definition has type parameters of its own, so those cannot be compared.
    for (int i = 0; !a->type_parameter_count && i < a->parameter_count; i++) {
        if (a->parameters[i].type != b->parameters[i].type ||
            (a->parameters[i].flags ^ b->parameters[i].flags) & (TL_PARAMETER_OUT | TL_PARAMETER_REF)) {
            return false;
        }
    }
    return true;
}

static void add_methods(lua_State *L, Search *search, const tl_MemberInfo *info) {
    int earlier = search->found.method_count;
    if (earlier + info->method_count > TL_SANDBOX_MOST_OVERLOADS) {
        tl_raise(L, "'%s' has more than %d overloads", search->name, TL_SANDBOX_MOST_OVERLOADS);
    }
    // The next request ends the life of `info->methods`.
    memcpy(search->room + earlier, info->methods, (size_t)info->method_count * sizeof(tl_MethodId));
    for (int i = earlier; i < earlier + info->method_count; i++) {
        tl_MethodId id = if_allowed(L, search->room[i], "");
        for (int j = 0; id && j < earlier; j++) {
            id = have_same_signature(tl_method_get(L, id)->info, tl_method_get(L, search->room[j])->info)
                     ? 0
                     : id;
        }
        if (id) {
            search->room[search->found.method_count++] = id;
        }
    }
}

// Adds what is allowed of the member as `view` has it. The first view that allows any decides its kind.
static void add_view(lua_State *L, Search *search, const tl_Type *view) {
    tl_MemberInfo info = tl_member_ask(L, view, search->name, search->flags);
    tl_MemberInfo *found = &search->found;
    if (found->kind != TL_MEMBER_NONE && found->kind != info.kind) {
        return;
    }
    bool is_property = info.kind == TL_MEMBER_PROPERTY;
    if (info.kind == TL_MEMBER_METHODS) {
        add_methods(L, search, &info);
    } else if (is_property || info.kind == TL_MEMBER_EVENT) {
        found->getter = found->getter ? found->getter : if_allowed(L, info.getter, is_property ? "get_" : "");
        found->setter = found->setter ? found->setter : if_allowed(L, info.setter, is_property ? "set_" : "");
    } else if (info.kind == TL_MEMBER_CONSTANT ||
               (info.kind == TL_MEMBER_TYPE && tl_sandbox_lists(L, tl_type_get(L, info.type)))) {
        *found = info;
    }
    if (found->method_count || found->getter || found->setter) {
        found->kind = info.kind;
    }
}

static void add_if_listed(lua_State *L, Search *search, tl_TypeId id) {
    const tl_Type *view = tl_type_get(L, id);
    if (tl_sandbox_lists(L, view)) {
        add_view(L, search, view);
    }
}

tl_MemberInfo tl_sandbox_find_member(lua_State *L, tl_Type *type, const char *name, int flags,
                                     tl_MethodId room[TL_SANDBOX_MOST_OVERLOADS]) {
    Search search = {name, flags & (TL_FIND_STATIC | TL_FIND_EXTENSIONS), room, {.methods = room}};
    add_view(L, &search, type);
    // Only an object's instance members are overridden. A struct has no handle to call an interface on.
    if (search.flags || type->kind != TL_CLASS) {
        return search.found;
    }
    for (tl_TypeId base = type->info->base; base; base = tl_type_get(L, base)->info->base) {
        add_if_listed(L, &search, base);
    }
    // As anywhere, an interface has a say only in names that the class lacks.
    if (search.found.kind == TL_MEMBER_NONE) {
        tl_Relatives interfaces = tl_type_relatives(L, type, TL_RELATIVES_INTERFACES);
        for (int i = 0; i < interfaces.count; i++) {
            add_if_listed(L, &search, interfaces.ids[i]);
        }
    }
    return search.found;
}

static bool has_allowed(lua_State *L, tl_Type *type, const char *name, int flags) {
    tl_MethodId room[TL_SANDBOX_MOST_OVERLOADS];
    return tl_sandbox_find_member(L, type, name, flags, room).kind != TL_MEMBER_NONE;
}

bool tl_sandbox_hides(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    int flags = is_static ? TL_FIND_STATIC : 0;
    return tl_is_sandboxed(L) && tl_member_ask(L, type, name, flags).kind != TL_MEMBER_NONE &&
           !has_allowed(L, type, name, flags);
}

bool tl_sandbox_may_enumerate(lua_State *L, tl_Type *type) {
    if (!tl_is_sandboxed(L) || tl_type_is_array(type)) {
        return true;
    }
    lua_pushliteral(L, "GetEnumerator");
    bool is_allowed = tl_member_push(L, type, false, -1) != LUA_TNIL;
    lua_pop(L, 2);
    return is_allowed;
}
