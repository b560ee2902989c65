// A sampling profiler. The host's timer asks for a sample by an interrupt. While it runs it stands between
// the core and the host's dispatcher, and before Lua's allocator, so an environment without one pays nothing.
#ifndef TL_PROFILER_H
#define TL_PROFILER_H

#include "env/env.h"
#include "profiler/calls.h"

// A call to the host that has yet to return.
typedef struct tl_Crossing {
    const struct tl_Crossing *outer;
    lua_State *L;
    const void *caller; // Which of its frames made the call.
    tl_MethodId method;
} tl_Crossing;

// Lasts as long as the environment, since it may be stopped under a crossing.
struct tl_Profiler {
    tl_Relay onward; // First, so that it leads to the rest.
    tl_Env *env;
    lua_State *main;
    const tl_Crossing *crossing;
    bool is_running;
    uint32_t sampled_at;
    int64_t bytes;     // Allocated since they were last charged.
    int64_t bytes_due; // When they next will be.
    uint32_t draw;
    int64_t *counts; // Of crossings, by method.
    int32_t count_capacity;
    tl_Calls calls;
};

TL_INLINE bool tl_profiler_is_running(const tl_Env *env) {
    return env->profiler && env->profiler->is_running;
}

// Charges what is due to the stack of `L`. Neither allocates in Lua nor raises.
void tl_profiler_sample(lua_State *L);

// For the start of a call from the host: the time between calls is not the scripts'.
void tl_profiler_enter(tl_Env *env);

void tl_profiler_close(tl_Env *env);

// Adds profile_start and profile_stop to the table on top.                            [-0, +0, m]
void tl_profiler_register(lua_State *L);

// TL_DO_PROFILE.
int tl_profiler_serve(lua_State *L);

// Each pushes a report of a profiler that has stopped.                                [-0, +1, m]
void tl_profile_push_text(lua_State *L, const tl_Profiler *profiler);
void tl_profile_push_speedscope(lua_State *L, const tl_Profiler *profiler);

#endif
