// Lua's operators on host values: C#'s own, and those that enums and delegates have built in.
#ifndef TL_OPERATORS_H
#define TL_OPERATORS_H

#include "types/type.h"

typedef struct tl_Operator {
    const char *event;
    const char *symbol;
    tl_Special special;
    int arity;
} tl_Operator;

// The metamethod for them all. Its upvalue is the tl_Operator.
int tl_operator_apply(lua_State *L);

// Adds the metamethods to the table on top.
void tl_operators_register(lua_State *L);

#endif
