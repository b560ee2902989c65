// A second copy of ltablib.c, included unmodified, with a poll at each element that it reads. A
// range or a __len can keep these functions busy without end.
#include <lprefix.h>

#include <lualib.h>

#include "limits/interrupt.h"

#define lua_geti(L, ...) (tl_interrupt_poll(L), lua_geti(L, __VA_ARGS__))

#undef LUAMOD_API
#define LUAMOD_API static
#define luaopen_table open_table
#include <ltablib.c> // NOLINT(bugprone-suspicious-include)

void tl_engine_push_polling_tables(lua_State *L) {
    open_table(L);
}
