// What scripts and the host find in a new environment.
#ifndef TL_LIBRARY_H
#define TL_LIBRARY_H

#include "env/env.h"

void tl_library_open(lua_State *L);

// Its parts, in the order that they are opened.
void tl_standard_open(lua_State *L);
void tl_loading_open(lua_State *L);
void tl_xlua_open(lua_State *L);
void tl_tidelock_open(lua_State *L);
void tl_uint64_open(lua_State *L);
void tl_builtins_open(lua_State *L);

// Adds `snapshot` and `holder` to the table on top.                                   [-0, +0, m]
void tl_memory_register(lua_State *L);

// TL_DO_MEMORY.
int tl_memory_serve(lua_State *L);

// Compiles a script as people save them. Pushes the function, or else a message, and returns Lua's
// status.                                                                             [-0, +1, m]
int tl_loading_compile(lua_State *L, const char *bytes, size_t length, const char *name, const char *mode);

// Pushes the function of a module from core/lua. Pushes nothing if there is none. [-0, +(0|1), e]
bool tl_loading_push_embedded(lua_State *L, const char *name);

// Gives the function at `index` its own _ENV: the value on top.                       [-1, +0, m]
void tl_standard_set_env(lua_State *L, int index);

// The argument at `index`, which must be a type or its full name.
tl_Type *tl_xlua_check_type(lua_State *L, int index);

// Pushes generic methods with the types from `first` on as their arguments.          [-0, +1, e]
void tl_xlua_push_instantiation(lua_State *L, const tl_Group *definitions, int first);

// Makes the table on top both a global and a loaded module.                           [-1, +0, m]
void tl_library_publish(lua_State *L, const char *name);

#endif
