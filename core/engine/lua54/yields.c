// Yielding by returning, since after a longjmp a processor mispredicts each return that follows. protect.c
// and vm.c do their part. Includes Lua's lcorolib.c, unmodified, so that `coroutine.yield` does it too.
#define LUA_LIB
#include <lprefix.h>

#include "engine/lua54/protect.h"

int tl_yield_then(lua_State *L, int count, lua_KContext context, lua_KFunction continuation) {
    // With no C call since the resume, only the frames of ldo.c and lvm.c lie between.
    tl_Guard *resume = (tl_Guard *)L->errorJmp;
    if (!yieldable(L) || !resume || L->nCcalls != resume->catcher.calls) {
        return lua_yieldk(L, count, context, continuation);
    }
    L->ci->u.c.k = continuation;
    L->ci->u.c.ctx = context;
    L->ci->u2.nyield = count;
    L->status = LUA_YIELD;
    resume->status = LUA_YIELD;
    return TL_YIELDED;
}

#define lua_yieldk tl_yield_then
#include <lcorolib.c> // NOLINT(bugprone-suspicious-include)
