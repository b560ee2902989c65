// The table that stands for a type: static members, constructors and generic arguments.
#ifndef TL_STATICS_H
#define TL_STATICS_H

#include "types/type.h"

void tl_static_push_table(lua_State *L, tl_Type *type); // [-0, +1, e]

// Reads the types from `first` to the top of the stack, and returns how many.
int tl_static_check_types(lua_State *L, int first, tl_TypeId types[TL_MAX_PARAMETERS]);

// Pushes the generic type `name` with the types from `first` on as its arguments. Pushes nothing
// and is false if there is no such type, or they are not all types.               [-0, +(0|1), e]
bool tl_static_push_generic(lua_State *L, const char *name, int first);

// Metamethods. Their upvalue is the tl_Type.
int tl_static_index(lua_State *L);
int tl_static_newindex(lua_State *L);
int tl_static_construct(lua_State *L);

#endif
