// A second copy of Lua's interpreter, for environments that can be interrupted. It is vm.c
// again, with a poll wherever it jumps, enters a function or comes back from one. A poll only
// sets Lua's own trap, so the interrupt is served between two instructions, as a hook would be.
#define LUA_CORE
#include <lprefix.h>

#include <ldebug.h>
#include <ldo.h>
#include <lopcodes.h>
#include <ltm.h>

// All that lvm.h declares is private to this copy.
#pragma push_macro("LUAI_FUNC")
#undef LUAI_FUNC
#define LUAI_FUNC static __attribute__((unused))
#include <lvm.h>
#pragma pop_macro("LUAI_FUNC")

#include "engine/lua54/in_place.h"
#include "engine/lua54/protect.h"
#include "limits/interrupt.h"
#include "profiler/profiler.h"

TL_INLINE void trap_if_interrupted(lua_State *L, CallInfo *ci) {
    if (tl_interrupt_is_pending(L)) {
        ci->u.l.trap = 1;
    }
}

// With all of the running function's registers below the top.
TL_COLD static void serve_above_registers(lua_State *L) {
    ptrdiff_t top = savestack(L, L->top.p);
    L->top.p = L->top.p < L->ci->top.p ? L->ci->top.p : L->top.p;
    tl_interrupt_serve(L);
    L->top.p = restorestack(L, top);
}

__attribute__((noinline)) static int trace_instruction(lua_State *L, const Instruction *pc) {
    if (tl_interrupt_is_pending(L)) {
        L->ci->u.l.savedpc = pc + 1;
        serve_above_registers(L);
    }
    return luaG_traceexec(L, pc);
}

TL_INLINE CallInfo *poll_after_call(lua_State *L, CallInfo *entered) {
    if (!entered && tl_interrupt_is_pending(L)) {
        // While this is still the line that is running.
        tl_profiler_sample(L);
        L->ci->u.l.trap = 1;
    }
    return entered;
}

// No instruction follows `return pcall(f)`, so this cannot wait for the trap.
TL_INLINE int tail_call_and_poll(lua_State *L, CallInfo *ci, StkId function, int count, int delta) {
    int results = luaD_pretailcall(L, ci, function, count, delta);
    if (results >= 0 && tl_interrupt_is_pending(L)) {
        tl_interrupt_serve(L);
    }
    return results;
}

TL_INLINE int operand_sJ(Instruction instruction) {
    return GETARG_sJ(instruction);
}

TL_INLINE int operand_Bx(Instruction instruction) {
    return GETARG_Bx(instruction);
}

TL_INLINE LClosure *function_of(const CallInfo *ci) {
    return ci_func(ci);
}

#undef GETARG_sJ
#undef GETARG_Bx
#undef ci_func
#define GETARG_sJ(instruction) (trap_if_interrupted(L, ci), operand_sJ(instruction))
#define GETARG_Bx(instruction) (trap_if_interrupted(L, ci), operand_Bx(instruction))
#define ci_func(ci) (trap |= tl_interrupt_is_pending(L), function_of(ci))
#define luaG_traceexec trace_instruction
// Which follows each instruction that makes a table, a closure or a string.
#undef luai_threadyield
#define luai_threadyield(L) (tl_interrupt_is_pending(L) ? (savepc(L), tl_profiler_sample(L)) : (void)0)
#define TL_AFTER_CALL poll_after_call
#define TL_TAIL_CALL tail_call_and_poll

#include "engine/lua54/vm.c" // NOLINT(bugprone-suspicious-include)

void tl_engine_execute_polling(lua_State *L, CallInfo *ci) {
    luaV_execute(L, ci);
}

// vm.c then changes over at the next instruction.
static void trap_all(lua_State *L) {
    for (CallInfo *ci = L->ci; ci; ci = ci->previous) {
        if (isLua(ci)) {
            ci->u.l.trap = 1;
        }
    }
}

lua_State *tl_engine_poll_running_code(lua_State *L) {
    trap_all(L);
    trap_all(G(L)->mainthread);
    return G(L)->mainthread;
}

const void *tl_engine_running_frame(lua_State *L) {
    return L->ci;
}

const void *tl_engine_frame_identity(const lua_Debug *frame) {
    return frame->i_ci;
}
