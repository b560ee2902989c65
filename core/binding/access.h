// Reading and writing members and entries of host values.
#ifndef TL_ACCESS_H
#define TL_ACCESS_H

#include "convert/site.h"
#include "convert/to_lua.h"
#include "types/members.h"

// `object` is the stack index of the instance, or 0 for a static member.

// If the member on top is a property, replaces it by its value.                       [-1, +1, e]
void tl_member_read(lua_State *L, int object);

// `site` may be NULL.                                                                 [-0, +0, e]
void tl_property_set(lua_State *L, const tl_Property *property, int object, int value, const tl_Site *site);

// Assigns to the member on top, which is nil if `name` is missing.
void tl_member_write(lua_State *L, tl_Type *type, const char *name, int object, int value);

// The box at `index`, for a metamethod that a script may have called with anything.
tl_Box *tl_object_check(lua_State *L, int index);

// Metamethods.
int tl_object_index(lua_State *L);
int tl_object_newindex(lua_State *L);
int tl_object_call(lua_State *L);

// Calls a method by name on the object at `index`, with the `count` values on top as arguments.
// Returns how many results it left in their place, or -1 if there is no such method.
int tl_object_send(lua_State *L, int index, const char *name, int count);

#endif
