// What an engine tells of compiled code. One that cannot tell gives the cautious answer named here.
// Each `function` is the stack index of a Lua function.
#ifndef TL_ENGINE_CODE_H
#define TL_ENGINE_CODE_H

#include "engine/engine.h"

// Whether the answers are more than the cautious ones.
#ifdef TL_PORTABLE
#define TL_SEES_CODE false
#else
#define TL_SEES_CODE true
#endif

#pragma GCC visibility push(hidden)

// The same for all closures of one piece of code. Cautiously, the closure's own address.
const void *tl_engine_code_of(lua_State *L, int function);

// Equal for code that differs only in layout and comments. Cautiously, 0.
uint64_t tl_engine_code_hash(lua_State *L, int function);

// Pushes a closure of the function's nth inner function, from 0. It shares what it inherits through
// `function`; those upvalues that are locals of a call are nil. Cautiously, false.  [-0, +(0|1), m]
bool tl_engine_push_inner(lua_State *L, int function, int n);

// Whether the function, or one inside it, assigns to its nth upvalue. Cautiously, true.
bool tl_engine_assigns_upvalue(lua_State *L, int function, int n);

// Whether the function sets each local of that name once, and with no call. Cautiously, false.
bool tl_engine_is_plain_local(lua_State *L, int function, const char *name);

// From a count hook: visits, on top of the stack, the table that the next instruction assigns to.
// Cautiously, all that the running function has in hand.
void tl_engine_visit_assigned(lua_State *L, lua_Debug *event, void (*visit)(lua_State *L));

#pragma GCC visibility pop

#endif
