#include "limits/interrupt.h"

#include <lualib.h>

#include "limits/time_limit.h"
#include "profiler/profiler.h"

// Copies the table on top over a library.                                             [-1, +0, m]
static void replace_functions(lua_State *L, const char *library) {
    int functions = lua_gettop(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(L, -1, library);
    for (lua_pushnil(L); lua_next(L, functions);) {
        lua_setfield(L, functions + 2, lua_tostring(L, -2));
    }
    lua_settop(L, functions - 1);
}

void tl_interrupt_enable(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    if (!env->is_interruptible) {
        tl_engine_push_polling_strings(L);
        replace_functions(L, LUA_STRLIBNAME);
        tl_engine_push_polling_tables(L);
        replace_functions(L, LUA_TABLIBNAME);
        env->is_interruptible = true;
    }
}

void tl_interrupt_serve(lua_State *L) {
    // An exchange, so that a request made meanwhile is either seen below or flags again.
    __atomic_exchange_n(&tl_env_of(L)->shared->interrupt, 0, __ATOMIC_SEQ_CST);
    tl_profiler_sample(L);
    tl_Loan loan = tl_stack_borrow(L);
    tl_time_limit_check(L);
    tl_stack_return(L, loan);
}
