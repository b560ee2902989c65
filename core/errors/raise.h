// Raising errors, and putting values into words for them.
#ifndef TL_RAISE_H
#define TL_RAISE_H

#include "types/method.h"

// Puts the position of the nearest Lua code before the string on top.                 [-1, +1, m]
void tl_message_locate(lua_State *L);

// Raises the string on top, after that position.
TL_NORETURN void tl_raise_message(lua_State *L);

// The same for a format of lua_pushfstring.
TL_NORETURN void tl_raise(lua_State *L, const char *format, ...);

// Each of these pushes its text, which is short, valid UTF-8 and on one line.          [-0, +1, e]

// "string 'abc'", "number 1.5", "Unit".
const char *tl_describe_value(lua_State *L, int index);

// "'abc'", "1.5", "Unit".
const char *tl_describe_key(lua_State *L, int index);

// "Unit, number", less `this`.
const char *tl_describe_arguments(lua_State *L, const tl_Group *group, int first, int count);

// " Hit(string); Hit(Unit)", sorted.
const char *tl_describe_group(lua_State *L, const tl_Group *group);

#endif
