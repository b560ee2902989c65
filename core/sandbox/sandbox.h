// The sandbox: C# is denied but for an allow-list, and Lua keeps only what cannot reach outside.
//
// A script can hold any object that it is handed. What it may do with one is settled when a member
// is first bound, so calls check nothing. The rule is about the type that declares a member: a bound
// method can be called on any object of that type, whichever object it was read from.
#ifndef TL_SANDBOX_H
#define TL_SANDBOX_H

#include "types/method.h"

TL_INLINE bool tl_is_sandboxed(lua_State *L) {
    return tl_env_of(L)->sandbox != NULL;
}

// ---- rules.c -----------------------------------------------------------------------------------

// Copies the host's rules, which starts the sandbox.
void tl_sandbox_open(lua_State *L, const tl_Rule *rules, int count);

// Whether some rule is about the type, or about its generic definition.
bool tl_sandbox_lists(lua_State *L, const tl_Type *type);

// `role` is "get_" or "set_" for the accessor of a field or a property, and otherwise "".
bool tl_sandbox_allows(lua_State *L, const tl_Method *method, const char *role);

// As TL_ASK_TYPE_NAMED, for only the types that a script may name.
tl_TypeId tl_sandbox_find_type(lua_State *L, const char *name);

// These hold in any environment with no sandbox.

// Whether a script may use the type as a value: in a cast, or as a type argument.
bool tl_sandbox_may_name(lua_State *L, const tl_Type *type);

// Raises unless a script may make a generic type or method from these.
void tl_sandbox_check_type_arguments(lua_State *L, const tl_TypeId *types, int count);

// Whether a table may become a collection of this type, or implement this interface.
bool tl_sandbox_may_build(lua_State *L, const tl_Type *type, bool is_collection);

// ---- members.c ---------------------------------------------------------------------------------

#define TL_SANDBOX_MOST_OVERLOADS 512

// As TL_ASK_MEMBER, for what is allowed. The answer's `methods` are put in `room`.
tl_MemberInfo tl_sandbox_find_member(lua_State *L, tl_Type *type, const char *name, int flags,
                                     tl_MethodId room[TL_SANDBOX_MOST_OVERLOADS]);

// Whether the type has a public member of this name that the sandbox keeps from scripts.
bool tl_sandbox_hides(lua_State *L, tl_Type *type, bool is_static, const char *name);

// Whether `pairs` may enumerate objects of this type. It holds where there is no sandbox.
bool tl_sandbox_may_enumerate(lua_State *L, tl_Type *type);

// ---- libraries.c -------------------------------------------------------------------------------

// Removes every global, library function and module that is not known to be safe.
void tl_sandbox_trim_libraries(lua_State *L);

#endif
