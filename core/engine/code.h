// What an engine tells of compiled code. One that cannot tell gives the cautious answer named here.
// Each `function` is the stack index of a Lua function.
#ifndef TL_ENGINE_CODE_H
#define TL_ENGINE_CODE_H

#include "engine/engine.h"

typedef enum tl_NameUse { TL_NAME_READ, TL_NAME_WRITE, TL_NAME_CALL } tl_NameUse;

#define TL_NAME_GLOBALS (-1)

// A use of the constant field `text` of `holder`, or a call of `holder`. That, and the `value` of a write, is
// the number of an earlier read, or TL_NAME_GLOBALS; a value of 0 is anything else.
typedef struct tl_Name {
    tl_NameUse use;
    int32_t holder;
    int32_t value;
    int line;
    const char *text;
} tl_Name;

// Returns the name's number, from 1, or 0 to follow it no further.
typedef int32_t (*tl_NameVisitor)(void *context, const tl_Name *name);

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

// Visits each chain of constant fields from the globals in a main chunk, through locals that never change.
// Cautiously, none.
void tl_engine_visit_names(lua_State *L, int chunk, tl_NameVisitor visit, void *context);

#pragma GCC visibility pop

#endif
