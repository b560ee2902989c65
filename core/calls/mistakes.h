// Calls that are wrong as a whole, and what to say about them.
#ifndef TL_MISTAKES_H
#define TL_MISTAKES_H

#include "calls/overload.h"

// Raises if the call mixes up `.` and `:`. Where a stray `:` is harmless, drops the type instead.
void tl_mistake_check_colon(lua_State *L, const tl_Group *group, tl_Call *call);

// Raises unless the call's first argument can be the method's `this`.
void tl_mistake_check_self(lua_State *L, const tl_Method *method, const tl_Call *call);

TL_NORETURN void tl_mistake_raise_no_overload(lua_State *L, const tl_Group *group, const tl_Call *call);

TL_NORETURN void tl_mistake_raise_unusable(lua_State *L, const tl_Method *method);

// `cause` is what the host threw, or NULL.
TL_NORETURN void tl_mistake_raise_destroyed(lua_State *L, const tl_Method *method, const tl_Type *type,
                                            const char *cause);

#endif
