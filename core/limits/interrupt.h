// Lets any thread make whichever coroutine is running call into the core: it stores 1 in
// tl_Shared.interrupt, and touches nothing of Lua's.
//
// lua_sethook cannot do this. It is safe from a signal, but from another thread it writes to call
// frames that are being reused and freed. It would also take a debugger's place, and Lua turns
// hooks off in finalizers.
#ifndef TL_INTERRUPT_H
#define TL_INTERRUPT_H

#include "env/env.h"

// Makes Lua code that starts from now on, and the library functions that can run for long, look
// for interrupts. Other environments never look, and pay nothing.                     [-0, +0, m]
void tl_interrupt_enable(lua_State *L);

TL_INLINE bool tl_interrupt_is_pending(lua_State *L) {
    return TL_UNLIKELY(__atomic_load_n(&tl_env_of(L)->shared->interrupt, __ATOMIC_RELAXED));
}

// Gives each user of interrupts its turn, on the stack that was interrupted.          [-0, +0, e]
TL_COLD void tl_interrupt_serve(lua_State *L);

// For a loop in C whose length a script chooses.                                      [-0, +0, e]
TL_INLINE void tl_interrupt_poll(lua_State *L) {
    if (tl_interrupt_is_pending(L)) {
        tl_interrupt_serve(L);
    }
}

// Makes the next poll come here again.
TL_INLINE void tl_interrupt_repeat(lua_State *L) {
    __atomic_store_n(&tl_env_of(L)->shared->interrupt, 1, __ATOMIC_RELAXED);
}

// ---- What an engine supplies -------------------------------------------------------------------

// Each pushes a table of library functions that poll, to replace those of the same names. [-0, +1, m]
void tl_engine_push_polling_strings(lua_State *L);
void tl_engine_push_polling_tables(lua_State *L);

// Makes the calls in progress on this coroutine and the main one look for interrupts too. Gives the main one.
lua_State *tl_engine_poll_running_code(lua_State *L);

// These are equal for the same call in progress.
const void *tl_engine_running_frame(lua_State *L);
const void *tl_engine_frame_identity(const lua_Debug *frame);

#endif
