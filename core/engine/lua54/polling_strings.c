// The string functions that a script can keep busy without end, from a second copy of lstrlib.c,
// which is included unmodified with a poll in each step of a search.
#include <lprefix.h>

#include <lualib.h>
#include <string.h>

#include "limits/interrupt.h"

struct MatchState;
static struct MatchState *poll_match(struct MatchState *state);

// Pasting the first argument's first word tells a function's definition from a call to it.
#define POLLING_MatchState MatchState
#define POLLING_ms poll_match(ms)
#define classend(first, ...) classend(POLLING_##first, __VA_ARGS__)
#define singlematch(first, ...) singlematch(POLLING_##first, __VA_ARGS__)
#define matchbalance(first, ...) matchbalance(POLLING_##first, __VA_ARGS__)
#define match_capture(first, ...) match_capture(POLLING_##first, __VA_ARGS__)

// The plain search is given the state that its memchr needs.
#define WITH_STATE_const lua_State *L, const
#define WITH_STATE_s L, s
#define lmemfind(first, ...) lmemfind(WITH_STATE_##first, __VA_ARGS__)
#undef memchr
#define memchr(...) (tl_interrupt_poll(L), memchr(__VA_ARGS__))

#undef LUAMOD_API
#define LUAMOD_API static __attribute__((unused))
#define luaopen_string open_unused
#include <lstrlib.c> // NOLINT(bugprone-suspicious-include)

static MatchState *poll_match(MatchState *state) {
    tl_interrupt_poll(state->L);
    return state;
}

// Any other count is bounded by memory.
static int repeat(lua_State *L) {
    size_t length = 0;
    size_t separator_length = 0;
    luaL_checklstring(L, 1, &length);
    luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_length);
    if (length > 0 || separator_length > 0) {
        return str_rep(L);
    }
    lua_pushliteral(L, "");
    return 1;
}

void tl_engine_push_polling_strings(lua_State *L) {
    static const luaL_Reg functions[] = {{"find", str_find}, {"match", str_match}, {"gmatch", gmatch},
                                         {"gsub", str_gsub}, {"rep", repeat},      {NULL, NULL}};
    luaL_newlib(L, functions);
}
