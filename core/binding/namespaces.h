// `CS` and the namespaces under it. A name that is no type gives an empty namespace, since scripts
// probe for types; using that as a type is the error.
#ifndef TL_NAMESPACES_H
#define TL_NAMESPACES_H

#include "types/type.h"

// Pushes `CS`.                                                                        [-0, +1, m]
void tl_namespaces_open(lua_State *L);

// As TL_ASK_TYPE_NAMED, for a name from a script, which a sandbox may deny.
tl_TypeId tl_namespace_find_type(lua_State *L, const char *name);

// The full name of a namespace, or NULL for any other value.
const char *tl_namespace_name(lua_State *L, int index);

// Pushes "CS.Game.Unti, which is not a type; did you mean 'Unit'?".                   [-0, +1, e]
const char *tl_namespace_push_description(lua_State *L, int index);

#endif
