// Wide integers: those that a LuaJIT number would not hold or print exactly.
//
// Each is one interned userdata, so it can be compared and used as a key. It has the arithmetic of
// Lua 5.3's integers, and a result that is no longer wide is a plain number again.
#ifndef TL_ENGINE_LUAJIT_WIDE_H
#define TL_ENGINE_LUAJIT_WIDE_H

// LuaJIT writes a number with 14 digits.
#define TL_LEAST_WIDE 100000000000000

TL_INLINE bool tl_integer_is_wide(int64_t value) {
    return value <= -TL_LEAST_WIDE || value >= TL_LEAST_WIDE;
}

void tl_wide_open(lua_State *L);

// NULL for any other value.
__attribute__((pure)) const int64_t *tl_wide_at(lua_State *L, int index);

// Does not step the collector.                                                        [-0, +1, m]
void tl_wide_push(lua_State *L, int64_t value);

// Pushes any integer, or nil for a wide one that has no userdata.                     [-0, +1, -]
void tl_wide_push_known(lua_State *L, int64_t value);

#endif
