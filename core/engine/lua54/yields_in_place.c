// `coroutine.yield` with no longjmp, after which a processor would mispredict each return that follows.
// Includes Lua's lcorolib.c, unmodified, to know the function.
#include <lcorolib.c> // NOLINT(bugprone-suspicious-include)

#include "engine/lua54/in_place.h"
#include "engine/lua54/protect.h"

const lua_CFunction tl_vm_yield_function = luaB_yield;

bool tl_vm_yield(lua_State *L, StkId function, int wanted) {
    // With no C call since the resume, no frame lies between but those of ldo.c.
    tl_Guard *resume = (tl_Guard *)L->errorJmp;
    CallInfo *ci = L->ci->next;
    if (!yieldable(L) || L->nCcalls != resume->catcher.calls || L->hookmask || !ci ||
        L->stack_last.p - L->top.p <= LUA_MINSTACK) {
        return false;
    }
    // As luaD_precall and then lua_yield would leave them.
    ci->func.p = function;
    ci->top.p = L->top.p + LUA_MINSTACK;
    ci->nresults = (short)wanted;
    ci->callstatus = CIST_C;
    ci->u.c.k = NULL;
    ci->u2.nyield = (int)(L->top.p - function) - 1;
    L->ci = ci;
    L->status = LUA_YIELD;
    resume->status = LUA_YIELD;
    return true;
}
