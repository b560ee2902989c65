// Crossing to the host. A failure there is raised here, after the managed frames have returned.
#ifndef TL_HOST_H
#define TL_HOST_H

#include "env/env.h"

#define TL_VALUE_SLOTS ((int)(sizeof(tl_Value) / sizeof(tl_Slot)))
#define TL_FAILURE_SLOTS ((int)(sizeof(tl_Failure) / sizeof(tl_Slot)))

TL_NORETURN void tl_host_raise(lua_State *L, int32_t id, int32_t status, const tl_Slot *frame);

TL_INLINE int32_t tl_relay_follow(const tl_Relay *relay, int32_t id, tl_Slot *frame) {
    return relay->dispatch(relay->host, id, frame);
}

// Sends calls to the host through `dispatch`, which gets `onward` as its context and must follow it.
void tl_relay_insert(tl_Env *env, tl_Dispatch dispatch, tl_Relay *onward);

// They may be taken out in any order, and under a call.
void tl_relay_remove(tl_Env *env, const tl_Relay *onward);

// The host may call back into Lua, so the stack may move.
TL_INLINE void tl_host_run(lua_State *L, tl_Env *env, int32_t id, tl_Slot *frame) {
    env->running = L;
    int32_t status = tl_relay_follow(&env->relay, id, frame);
    if (TL_UNLIKELY(status != TL_OK)) {
        tl_host_raise(L, id, status, frame);
    }
}

// The frame of a request: its arguments, and then the answer.
typedef union tl_Question {
    tl_Slot slots[TL_FAILURE_SLOTS];
    tl_Value values[2];
} tl_Question;

// Returns the first slot of the answer.
static inline tl_Slot tl_host_ask(lua_State *L, tl_Request request, tl_Question *question) {
    tl_host_run(L, tl_env_of(L), -(int32_t)request, question->slots);
    return question->slots[0];
}

#define TL_INTEGER(value) ((tl_Slot){.integer = (value)})
#define TL_POINTER(value) ((tl_Slot){.pointer = (void *)(value)})
#define TL_ASK(L, request, ...) tl_host_ask(L, request, &(tl_Question){.slots = {__VA_ARGS__}})

// Asks with two arguments for a tl_Value, and pushes that.                            [-0, +1, e]
void tl_host_ask_value(lua_State *L, tl_Request request, tl_Slot first, tl_Slot second);

#endif
