// Protected calls. Includes Lua's ldo.c, unmodified, to choose how it jumps.

// The compiler's own setjmp saves three words, where libc's saves and mangles eight.
#if defined(__x86_64__) && defined(__linux__) && !defined(TL_CHECKED)
typedef void *tl_JumpBuffer[5];
__attribute__((noinline, noreturn)) static void jump(void **buffer) {
    __builtin_longjmp(buffer, 1);
}
#define luai_jmpbuf tl_JumpBuffer
#define LUAI_THROW(L, c) jump((c)->b)
#define LUAI_TRY(L, c, a)                                                                                    \
    if (__builtin_setjmp((c)->b) == 0) {                                                                     \
        a                                                                                                    \
    }
#endif

#include <ldo.c> // NOLINT(bugprone-suspicious-include)

#include "engine/engine.h"
#include "errors/trace.h"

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
TL_COLD static void recover(lua_State *L, int status, CallInfo *entry, ptrdiff_t top, lu_byte allow_hooks,
                            Job *report) {
    if (status == LUA_ERRRUN) {
        L->allowhook = 0;
        int second = luaD_rawrunprotected(L, run_job, &(Job){describe_error, entry});
        status = second == LUA_OK ? status : second;
    }
    L->ci = entry;
    L->allowhook = allow_hooks;
    status = luaD_closeprotected(L, top, status);
    luaD_seterrorobj(L, status, restorestack(L, top));
    luaD_shrinkstack(L);
    // The report starts within the spare slots that every stack has, so it cannot fail before it
    // has said something.
    L->ci->top.p = L->top.p + 2;
    luaD_rawrunprotected(L, report->task, report->context);
    L->ci = entry;
}

bool tl_engine_protect(lua_State *L, tl_Task task, tl_Task report, void *context) {
    CallInfo *entry = L->ci;
    tl_Loan loan = tl_stack_mark(L);
    lu_byte allow_hooks = L->allowhook;
    ptrdiff_t handler = L->errfunc;
    l_uint32 calls = L->nCcalls;
    L->errfunc = 0;
    // luaD_rawrunprotected, written out since every call from the host comes this way.
    struct lua_longjmp catcher;
    catcher.status = LUA_OK;
    catcher.previous = L->errorJmp;
    L->errorJmp = &catcher;
    LUAI_TRY(L, &catcher, tl_stack_reserve(L, LUA_MINSTACK); task(L, context););
    L->errorJmp = catcher.previous;
    bool succeeded = catcher.status == LUA_OK;
    if (TL_UNLIKELY(!succeeded)) {
        L->nCcalls = calls;
        recover(L, catcher.status, entry, loan.top, allow_hooks, &(Job){report, context});
    }
    L->errfunc = handler;
    tl_stack_return(L, loan);
    return succeeded;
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
