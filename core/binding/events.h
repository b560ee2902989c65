// Events: `object:Name('+', handler)`, and `Type.Name('-', handler)` for static ones.
#ifndef TL_EVENTS_H
#define TL_EVENTS_H

#include "types/members.h"

// The getter of `accessors` adds, and its setter removes.                             [-0, +1, m]
void tl_event_push(lua_State *L, tl_Type *type, const char *name, tl_Property *accessors);

#endif
