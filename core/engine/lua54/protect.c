// Protected calls. Includes Lua's ldo.c, unmodified, to choose how it jumps.
#define LUA_CORE
#include <lprefix.h>

#include "engine/lua54/protect.h"
#include "errors/trace.h"

// The compiler's longjmp may not share a function with its setjmp.
__attribute__((noinline, noreturn)) static void jump(tl_JumpBuffer buffer) {
    TL_LONG_JUMP(buffer);
}

#define luai_jmpbuf tl_Catcher
#define LUAI_THROW(L, c) jump((c)->b.jump)
#define LUAI_TRY(L, c, a)                                                                                    \
    (c)->b.calls = (L)->nCcalls;                                                                             \
    if (TL_SET_JUMP((c)->b.jump) == 0) {                                                                     \
        a                                                                                                    \
    }

// After TL_YIELDED, each of its callers has only to return.
#include <lvm.h>
#define luaV_execute(L, ci)                                                                                  \
    do {                                                                                                     \
        TL_UNLIKELY(tl_env_of(L)->is_interruptible) ? tl_engine_execute_polling(L, ci)                       \
                                                    : luaV_execute(L, ci);                                   \
        if ((L)->status == LUA_YIELD && yieldable(L)) {                                                      \
            return;                                                                                          \
        }                                                                                                    \
    } while (0)

// ldo.c both defines and calls it. The first word of the first argument tells which is which.
// clang-format off
#define luaD_poscall(first, ...) POSCALL_##first, __VA_ARGS__)
#define POSCALL_lua_State luaD_poscall(lua_State
#define POSCALL_L end_call(L
// clang-format on

TL_INLINE void end_call(lua_State *L, CallInfo *ci, int count) {
    if (TL_LIKELY(count != TL_YIELDED)) {
        (luaD_poscall)(L, ci, count);
    }
}

#include <ldo.c> // NOLINT(bugprone-suspicious-include)

_Static_assert(offsetof(tl_Guard, catcher) == offsetof(struct lua_longjmp, b) &&
                   offsetof(tl_Guard, status) == offsetof(struct lua_longjmp, status),
               "a guard starts as Lua's own record does");

typedef struct Job {
    tl_Task task;
    void *context;
} Job;

static void run_job(lua_State *L, void *context) {
    const Job *job = context;
    tl_stack_reserve(L, LUA_MINSTACK);
    job->task(L, job->context);
}

static int depth_above(lua_State *L, const CallInfo *entry) {
    int depth = 0;
    for (const CallInfo *ci = L->ci; ci != entry; ci = ci->previous) {
        depth++;
    }
    return depth;
}

int tl_engine_depth(lua_State *L) {
    return depth_above(L, &L->base_ci);
}

static void describe_error(lua_State *L, void *entry) {
    tl_trace_describe(L, depth_above(L, entry));
}

// A throw unwinds only the C stack, so the Lua frames are still there to describe. That spares
// every call that succeeds the cost of a message handler.
void tl_guard_recover(lua_State *L, const tl_Guard *guard, tl_Task report, void *context) {
    int status = guard->status;
    tl_Loan loan = {guard->top, savestack(L, guard->entry->top.p)};
    L->errorJmp = guard->previous;
    L->nCcalls = guard->catcher.calls;
    if (status == LUA_ERRRUN) {
        L->allowhook = 0;
        int second = luaD_rawrunprotected(L, run_job, &(Job){describe_error, guard->entry});
        status = second == LUA_OK ? status : second;
    }
    L->ci = guard->entry;
    L->allowhook = guard->allow_hooks;
    status = luaD_closeprotected(L, guard->top, status);
    luaD_seterrorobj(L, status, restorestack(L, guard->top));
    luaD_shrinkstack(L);
    // The report starts within the spare slots that every stack has, so it cannot fail before it
    // has said something.
    L->ci->top.p = L->top.p + 2;
    luaD_rawrunprotected(L, report, context);
    L->ci = guard->entry;
    tl_guard_end(L, guard);
    tl_stack_return(L, loan);
}

bool tl_engine_protect(lua_State *L, tl_Task task, tl_Task report, void *context) {
    tl_Loan loan = tl_stack_mark(L);
    tl_Guard guard;
    tl_guard_begin(L, &guard);
    if (TL_SET_JUMP(guard.catcher.jump) != 0) {
        tl_guard_recover(L, &guard, report, context);
        tl_stack_return(L, loan);
        return false;
    }
    tl_stack_reserve(L, LUA_MINSTACK);
    task(L, context);
    tl_guard_end(L, &guard);
    tl_stack_return(L, loan);
    return true;
}

void tl_engine_run_quietly(lua_State *L, tl_Task task, void *context) {
    global_State *global = G(L);
    tl_Loan loan = tl_stack_mark(L);
    lu_byte stopped = global->gcstp;
    global->gcstp |= GCSTPGC;
    int status = luaD_rawrunprotected(L, run_job, &(Job){task, context});
    global->gcstp = stopped;
    if (status != LUA_OK) {
        luaD_throw(L, status);
    }
    tl_stack_return(L, loan);
}

void tl_engine_raise_out_of_memory(lua_State *L) {
    luaM_error(L);
}
