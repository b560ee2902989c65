// Errors on their way to the host: one trace, with the frames of both languages in order.
#ifndef TL_TRACE_H
#define TL_TRACE_H

#include "types/method.h"

// Adds the innermost `depth` frames of `thread` to the message on top.                [-1, +1, m]
void tl_trace_append(lua_State *L, lua_State *thread, int depth);

// Replaces the error on top by one that tl_trace_report understands, with `depth` frames.
void tl_trace_describe(lua_State *L, int depth);

// Writes the error on top into the host's frame. It does so even if it then runs out of memory.
void tl_trace_report(lua_State *L, tl_Failure *failure);

TL_NORETURN void tl_trace_raise_missing_function(lua_State *L, const tl_Method *method);

#endif
