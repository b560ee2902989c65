// How Lua 5.4 catches errors here, spelt out so that calls in place can do it inline.
#ifndef TL_ENGINE_LUA54_PROTECT_H
#define TL_ENGINE_LUA54_PROTECT_H

#include <setjmp.h>

#include "engine/engine.h"

// The compiler's own setjmp saves three words, where libc's saves and mangles eight.
#if defined(__x86_64__) && defined(__linux__) && !defined(TL_CHECKED)
typedef void *tl_JumpBuffer[5];
#define TL_SET_JUMP(buffer) __builtin_setjmp(buffer)
#define TL_LONG_JUMP(buffer) __builtin_longjmp(buffer, 1)
#elif defined(LUA_USE_POSIX)
typedef jmp_buf tl_JumpBuffer;
#define TL_SET_JUMP(buffer) _setjmp(buffer)
#define TL_LONG_JUMP(buffer) _longjmp(buffer, 1)
#else
typedef jmp_buf tl_JumpBuffer;
#define TL_SET_JUMP(buffer) setjmp(buffer)
#define TL_LONG_JUMP(buffer) longjmp(buffer, 1)
#endif

typedef struct tl_Catcher {
    tl_JumpBuffer jump;
    l_uint32 calls; // Lua's count of nested C calls, as it was there.
} tl_Catcher;

typedef struct tl_Guard {
    // These three are ldo.c's struct lua_longjmp.
    struct lua_longjmp *previous;
    tl_Catcher catcher;
    volatile int status;

    lu_byte allow_hooks;
    CallInfo *entry;
    ptrdiff_t handler;
    ptrdiff_t top;
} tl_Guard;

TL_INLINE void tl_guard_begin(lua_State *L, tl_Guard *guard) {
    guard->previous = L->errorJmp;
    guard->allow_hooks = L->allowhook;
    guard->catcher.calls = L->nCcalls;
    guard->entry = L->ci;
    guard->handler = L->errfunc;
    guard->top = savestack(L, L->top.p);
    L->errorJmp = (struct lua_longjmp *)guard;
    L->errfunc = 0;
}

TL_INLINE void tl_guard_end(lua_State *L, const tl_Guard *guard) {
    L->errorJmp = guard->previous;
    L->errfunc = guard->handler;
}

// In the place of a C function's count of results. Its call stays the running one. See yields.c.
#define TL_YIELDED (-1)

// The copy of luaV_execute in polling_vm.c, for environments that can be interrupted.
LUAI_FUNC void tl_engine_execute_polling(lua_State *L, CallInfo *ci);

// Ends the guard after a jump, and leaves the stack as it was at the start.
__attribute__((visibility("hidden"))) TL_COLD void tl_guard_recover(lua_State *L, const tl_Guard *guard,
                                                                    tl_Task report, void *context);

#endif
