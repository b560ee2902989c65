// In a patch, `base(self)` means what it would in the patched method: the base of the type that
// declares that, and not of the object's own type, which would lead back to the patch.
#include <string.h>

#include "hotfix/hotfix.h"
#include "library/weak.h"

#define OWNERS "tidelock.patch_owners" // From the function of a patch to its tl_Type.

// Of the function on top.                                                             [-1, +0, m]
static tl_Type *pop_owner(lua_State *L) {
    tl_registry_push_weak(L, OWNERS);
    lua_insert(L, -2);
    lua_rawget(L, -2);
    tl_Type *owner = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return owner;
}

void tl_hotfix_claim(lua_State *L, tl_Type *type) {
    lua_pushvalue(L, -1);
    const tl_Type *owner = pop_owner(L);
    if (owner && owner != type) {
        tl_hotfix_wrap(L, "framed", 1);
    }
    tl_registry_push_weak(L, OWNERS);
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, type);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// Of the nearest patch on the stack. A function that patches two types has a wrapper for the second,
// which then is its caller.
static const tl_Type *running_owner(lua_State *L) {
    const tl_Type *found = NULL;
    lua_Debug call;
    for (int level = 1; lua_getstack(L, level, &call); level++) {
        lua_getinfo(L, "f", &call);
        const tl_Type *owner = pop_owner(L);
        if (found && !owner) {
            break;
        }
        found = owner;
    }
    return found;
}

static tl_Type *base_of(lua_State *L, const tl_Type *type) {
    return type->info->base ? tl_type_get(L, type->info->base) : NULL;
}

static bool is_or_instantiates(const tl_Type *type, const tl_Type *owner) {
    return type == owner || ((owner->flags & TL_TYPE_GENERIC_DEFINITION) &&
                             strcmp(type->info->full_name, owner->info->full_name) == 0);
}

tl_Type *tl_hotfix_base_caller(lua_State *L, tl_Type *actual, const char *name) {
    const tl_Type *owner = running_owner(L);
    for (tl_Type *level = actual; owner && level; level = base_of(L, level)) {
        if (is_or_instantiates(level, owner)) {
            return level;
        }
    }
    // A generator, a callback or a tail call has left the patch's frame behind.
    for (tl_Type *level = actual; level; level = base_of(L, level)) {
        if (tl_hotfix_is_patched(L, level, name)) {
            return level;
        }
    }
    return actual;
}
