// Integers as text, as in `"score " .. n`. Includes Lua's lobject.c, unmodified, less its snprintf,
// which would be most of the time of such a line.
#define LUA_CORE
#include <lprefix.h>

#include <lua.h>

static int write_integer(char *text, lua_Integer value) {
    lua_Unsigned magnitude = value < 0 ? 0U - (lua_Unsigned)value : (lua_Unsigned)value;
    int length = 1 + (value < 0);
    for (lua_Unsigned rest = magnitude; rest >= 10; rest /= 10) {
        length++;
    }
    text[0] = '-';
    for (int i = length; i > (value < 0); magnitude /= 10) {
        text[--i] = (char)('0' + magnitude % 10);
    }
    return length;
}

#undef lua_integer2str
#define lua_integer2str(text, size, value) write_integer(text, value)

#include <lobject.c> // NOLINT(bugprone-suspicious-include)
