#include "profiler/profiler.h"

#include <stdlib.h>
#include <string.h>

#include "env/host.h"
#include "errors/raise.h"
#include "limits/interrupt.h"

#define MOST_LEVELS 100
#define BYTES_PER_SAMPLE (128 * 1024)

// ---- Sampling ----------------------------------------------------------------------------------

static const char *file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

// The node of the frames from `level` outwards, and of the crossings among them.
static int32_t descend(tl_Profiler *profiler, lua_State *L, int level, const tl_Crossing *crossing,
                       bool is_innermost) {
    tl_Calls *calls = &profiler->calls;
    lua_Debug frame;
    if (level == MOST_LEVELS) {
        return tl_calls_descend(calls, -1, TL_FRAME_FUNCTION, 0, "(deeper calls)", NULL);
    }
    if (!lua_getstack(L, level, &frame)) {
        bool is_main = L == profiler->main;
        return is_main ? -1 : tl_calls_descend(calls, -1, TL_FRAME_FUNCTION, 0, "(coroutine)", NULL);
    }
    lua_getinfo(L, "Sln", &frame);
    bool crosses = crossing && crossing->L == L && crossing->caller == tl_engine_frame_identity(&frame);
    bool is_lua = frame.what[0] != 'C';
    int32_t node =
        descend(profiler, L, level + 1, crosses ? crossing->outer : crossing, is_innermost && !is_lua);
    if (is_lua) {
        const char *name = frame.linedefined ? frame.name : "main chunk";
        node = tl_calls_descend(calls, node, TL_FRAME_FUNCTION, frame.linedefined, file_of(&frame), name);
    } else if (!crosses) {
        node = tl_calls_descend(calls, node, TL_FRAME_FUNCTION, 0, frame.name ? frame.name : "(C function)",
                                NULL);
    }
    if (is_lua && is_innermost) {
        node = tl_calls_descend(calls, node, TL_FRAME_LINE, frame.currentline, file_of(&frame), NULL);
    }
    return crosses ? tl_calls_descend(calls, node, TL_FRAME_MEMBER, crossing->method, "", NULL) : node;
}

// At uneven intervals, so that no loop can fall into step with them.
static void plan_next_bytes(tl_Profiler *profiler) {
    profiler->draw = profiler->draw * 1664525U + 1013904223U;
    profiler->bytes = 0;
    profiler->bytes_due = 1 + (profiler->draw >> 8) % (2 * BYTES_PER_SAMPLE);
}

void tl_profiler_sample(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    if (!tl_profiler_is_running(env)) {
        return;
    }
    tl_Profiler *profiler = env->profiler;
    uint32_t now = env->shared->profile_clock;
    tl_Cost cost = {now - profiler->sampled_at, profiler->bytes >= profiler->bytes_due ? profiler->bytes : 0};
    if (!cost.microseconds && !cost.bytes) {
        return;
    }
    profiler->sampled_at = now;
    if (cost.bytes) {
        plan_next_bytes(profiler);
    }
    int32_t node = descend(profiler, L, 0, profiler->crossing, true);
    if (node < 0) {
        node = tl_calls_descend(&profiler->calls, -1, TL_FRAME_FUNCTION, 0, "(calls from C#)", NULL);
    }
    if (node >= 0) {
        tl_calls_node(&profiler->calls, node)->own.microseconds += cost.microseconds;
        tl_calls_node(&profiler->calls, node)->own.bytes += cost.bytes;
    }
}

void tl_profiler_enter(tl_Env *env) {
    if (tl_profiler_is_running(env) && tl_interrupt_is_pending(env->running)) {
        if (env->profiler->crossing) {
            tl_profiler_sample(env->running);
        } else {
            env->profiler->sampled_at = env->shared->profile_clock;
        }
    }
}

// ---- Standing in -------------------------------------------------------------------------------

TL_COLD static void count_first(tl_Profiler *profiler, tl_MethodId id) {
    int32_t capacity = profiler->env->method_capacity;
    int64_t *counts = id < capacity ? realloc(profiler->counts, (size_t)capacity * sizeof *counts) : NULL;
    if (counts) {
        int32_t known = profiler->count_capacity;
        memset(counts + known, 0, (size_t)(capacity - known) * sizeof *counts);
        counts[id] = 1;
        profiler->counts = counts;
        profiler->count_capacity = capacity;
    }
}

static int32_t dispatch(void *context, int32_t id, tl_Slot *frame) {
    tl_Profiler *profiler = context;
    if (TL_UNLIKELY(id < 0)) {
        return tl_relay_follow(&profiler->onward, id, frame);
    }
    if (TL_LIKELY(id < profiler->count_capacity)) {
        profiler->counts[id]++;
    } else {
        count_first(profiler, id);
    }
    lua_State *L = profiler->env->running;
    if (tl_interrupt_is_pending(L)) {
        tl_profiler_sample(L);
    }
    tl_Crossing crossing = {profiler->crossing, L, tl_engine_running_frame(L), id};
    profiler->crossing = &crossing;
    int32_t status = tl_relay_follow(&profiler->onward, id, frame);
    if (tl_interrupt_is_pending(L)) {
        tl_profiler_sample(L);
    }
    profiler->crossing = crossing.outer;
    return status;
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    tl_Env *env = context;
    size_t had = block ? old_size : 0;
    if (new_size > had && (env->profiler->bytes += (int64_t)(new_size - had)) >= env->profiler->bytes_due) {
        __atomic_store_n(&env->shared->interrupt, 1, __ATOMIC_RELAXED);
    }
    return tl_allocator_resize(env, block, old_size, new_size);
}

// ---- Starting and stopping ---------------------------------------------------------------------

void tl_profiler_close(tl_Env *env) {
    if (env->profiler) {
        tl_calls_free(&env->profiler->calls);
        free(env->profiler->counts);
        env->profiler->counts = NULL;
        env->profiler->count_capacity = 0;
    }
}

static int start(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    if (!(tl_functions()->features & TL_FEATURE_INTERRUPTS)) {
        tl_raise(L, "the engine %s cannot interrupt a script, so it has no profiler", TL_ENGINE_NAME);
    }
    if (tl_profiler_is_running(env)) {
        tl_raise(L, "the profiler is already running");
    }
    tl_Profiler *profiler = env->profiler = env->profiler ? env->profiler : tl_env_keep(L, sizeof *profiler);
    TL_ASK(L, TL_ASK_SAMPLING, TL_INTEGER(true));
    tl_profiler_close(env);
    profiler->env = env;
    profiler->main = tl_engine_poll_running_code(L);
    profiler->sampled_at = env->shared->profile_clock;
    profiler->is_running = true;
    plan_next_bytes(profiler);
    tl_relay_insert(env, dispatch, &profiler->onward);
    env->is_interruptible = true;
    lua_setallocf(L, allocate, env);
    return 0;
}

static int stop(lua_State *L) {
    tl_Env *env = tl_env_of(L);
    if (!tl_profiler_is_running(env)) {
        tl_raise(L, "the profiler is not running");
    }
    tl_Profiler *profiler = env->profiler;
    profiler->is_running = false;
    tl_relay_remove(env, &profiler->onward);
    env->is_interruptible = env->time_limit != 0;
    lua_setallocf(L, tl_allocator_resize, env);
    TL_ASK(L, TL_ASK_SAMPLING, TL_INTEGER(false));
    tl_profile_push_text(L, profiler);
    tl_profile_push_speedscope(L, profiler);
    tl_profiler_close(env);
    return 2;
}

int tl_profiler_serve(lua_State *L) {
    return lua_toboolean(L, 1) ? start(L) : stop(L);
}

void tl_profiler_register(lua_State *L) {
    static const luaL_Reg functions[] = {{"profile_start", start}, {"profile_stop", stop}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
