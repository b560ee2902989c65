// Interning short strings, which every new string from the host goes through. Includes Lua's
// lstring.c, unmodified, with a hash that takes a word at a time where Lua's takes a byte.
#define LUA_CORE
#include <lprefix.h>

#include <string.h>

#include "engine/collector.h"

#define KEPT_BUCKETS 8192

TL_INLINE uint64_t load(const char *chars, size_t size) {
    uint64_t word = 0;
    memcpy(&word, chars, size);
    return word;
}

TL_INLINE uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

// The last word may overlap the one before it.
TL_INLINE uint64_t last_word(const char *chars, size_t length) {
    if (length >= 8) {
        return load(chars + length - 8, 8);
    }
    if (length >= 4) {
        return load(chars, 4) << 32 | load(chars + length - 4, 4);
    }
    return length ? load(chars, 1) << 16 | load(chars + length / 2, 1) << 8 | load(chars + length - 1, 1) : 0;
}

TL_INLINE unsigned hash_short(const char *chars, size_t length, unsigned seed) {
    uint64_t hash = mix(seed, (uint64_t)length << 32);
    for (size_t i = 0; i + 8 < length; i += 8) {
        hash = mix(hash, load(chars + i, 8));
    }
    return (unsigned)mix(mix(hash, last_word(chars, length)), 0);
}

TL_INLINE int differs(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i + 8 < length; i += 8) {
        if (load(a + i, 8) != load(b + i, 8)) {
            return 1;
        }
    }
    return last_word(a, length) != last_word(b, length);
}

// The first word of the first argument tells each use apart.
// clang-format off
#define luaS_hash(first, ...) HASH_##first, __VA_ARGS__)
#define HASH_const luaS_hash(const
#define HASH_getlngstr(string) luaS_hash(getlngstr(string)
#define HASH_str hash_short(str
#undef memcmp
#define memcmp(first, ...) COMPARE_##first, __VA_ARGS__)
#define COMPARE_getlngstr(string) memcmp(getlngstr(string)
// Comparing the hashes first spares a look at the characters of each other string in the chain.
#define COMPARE_str (ts->hash != h) == 0 && differs(str
// clang-format on

#include <lstring.c> // NOLINT(bugprone-suspicious-include)

// Should the allocation fail, a collection would find the table half rehashed.
static void shrink(lua_State *L, int size) {
    lu_byte was_stopped = G(L)->gcstopem;
    G(L)->gcstopem = 1;
    luaS_resize(L, size);
    G(L)->gcstopem = was_stopped;
}

// What the collector calls in place of luaS_resize. Where most strings are short-lived, Lua would
// halve the table in each cycle and double it again before the next.
LUAI_FUNC void tl_engine_shrink_strings(lua_State *L, int size);
void tl_engine_shrink_strings(lua_State *L, int size) {
    if (size > 8 * G(L)->strt.nuse || size > KEPT_BUCKETS) {
        shrink(L, size);
    }
}

void tl_engine_fit_strings(lua_State *L) {
    int size = G(L)->strt.size;
    while (size / 4 > G(L)->strt.nuse && size > MINSTRTABSIZE) {
        size /= 2;
    }
    if (size < G(L)->strt.size) {
        shrink(L, size);
    }
}
