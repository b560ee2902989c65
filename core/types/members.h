// Finding members by name. The host is asked once for each; after that a table answers.
#ifndef TL_MEMBERS_H
#define TL_MEMBERS_H

#include "types/method.h"

// A field or a property.
typedef struct tl_Property {
    const tl_Method *getter;
    const tl_Method *setter;
    tl_Type *type;
    uint8_t kind;
    tl_Place read;
    tl_Place written;
} tl_Property;

static inline tl_Side *tl_side_of(tl_Type *type, bool is_static) {
    return is_static ? &type->statics : &type->instance;
}

// With the TL_FIND_ flags: finds what a sandbox would deny. What it finds must not reach a script.
enum { TL_FIND_UNGUARDED = 1 << 30 };

// What the host says, whatever a sandbox allows.
tl_MemberInfo tl_member_ask(lua_State *L, const tl_Type *type, const char *name, int flags);

// Pushes the member named by the string at `name`, as tl_Side.members holds it, or nil. Returns the
// Lua type of what it pushed.                                                         [-0, +1, e]
int tl_member_push(lua_State *L, tl_Type *type, bool is_static, int name);

// The same, for a search with other TL_FIND_ flags than the type's own.               [-0, +1, e]
int tl_member_push_with(lua_State *L, tl_Type *type, const char *name, int flags);

// The extension methods that share a group's name, or NULL.
const tl_Group *tl_member_extensions(lua_State *L, const tl_Group *group);

const tl_Group *tl_member_special(lua_State *L, tl_Type *type, tl_Special special);

// What `object[key]` reads through, or NULL.
const tl_Group *tl_member_indexer(lua_State *L, tl_Type *type);

// Whether `object.name` may mean an entry. Extension methods are then not among the type's members,
// since any library could hide an entry by adding one.
bool tl_member_is_keyed_by_name(lua_State *L, tl_Type *type);

// Pushes tl_Side.names.                                                               [-0, +1, e]
void tl_member_push_names(lua_State *L, tl_Type *type, bool is_static);

// Pushes the member name that differs from `name` at most in case, or nil.            [-0, +1, e]
const char *tl_member_push_same_letters(lua_State *L, tl_Type *type, const char *name);

// Opens the members that are not public, of the type and those derived from it.
void tl_member_show_private(lua_State *L, tl_Type *type);

#endif
