#include "env/env.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "convert/runs.h"
#include "engine/weak_mode.h"
#include "env/references.h"
#include "library/library.h"
#include "limits/time_limit.h"
#include "profiler/profiler.h"
#include "sandbox/sandbox.h"
#include "types/type.h"

typedef struct Kept {
    _Alignas(8) struct Kept *next;
    size_t size;
} Kept;

static void *resize(lua_State *L, void *block, size_t old_size, size_t new_size) {
    char *resized = tl_engine_resize(L, block, old_size, new_size);
    if (!resized) {
        tl_engine_raise_out_of_memory(L);
    }
    memset(resized + old_size, 0, new_size - old_size);
    return resized;
}

void *tl_env_keep(lua_State *L, size_t size) {
    tl_Env *env = tl_env_of(L);
    Kept *kept = resize(L, NULL, 0, sizeof *kept + size);
    *kept = (Kept){env->kept, sizeof *kept + size};
    env->kept = kept;
    return kept + 1;
}

void *tl_env_grow(lua_State *L, void *items, int32_t *capacity, int32_t index, size_t item_size) {
    if (index < *capacity) {
        return items;
    }
    int32_t wanted = index + index / 2 + 64;
    items = resize(L, items, (size_t)*capacity * item_size, (size_t)wanted * item_size);
    *capacity = wanted;
    return items;
}

tl_Pinned tl_env_new_table(lua_State *L, int array_size, const char *mode) {
    lua_createtable(L, array_size, 0);
    if (mode) {
        tl_make_weak(L, mode);
    }
    return tl_pin(L);
}

static void populate(lua_State *L, void *context) {
    tl_Env *env = tl_env_of(L);
    env->texts = tl_env_new_table(L, 2 * TL_TEXT_CACHE_SIZE, NULL);
    env->type_tables = tl_env_new_table(L, 0, "k");
    env->instantiations = tl_env_new_table(L, 0, NULL);
    tl_references_open(L);
    for (tl_TypeId id = TL_VOID; id < TL_FIRST_OPEN_KIND; id++) {
        tl_type_get(L, id);
    }
    const tl_Options *options = context;
    if (options->rules) {
        tl_sandbox_open(L, options->rules, options->rule_count);
    }
    tl_library_open(L);
}

static void ignore_error(lua_State *L, void *context) {
    (void)L;
    (void)context;
}

int32_t tl_abi_version(void) {
    return TL_ABI_VERSION;
}

tl_Env *tl_env_open(const tl_Options *options) {
    tl_Env *env = calloc(1, sizeof *env);
    if (!env) {
        return NULL;
    }
    env->relay = (tl_Relay){options->dispatch, options->host};
    env->shared = options->shared;
    env->flags = options->flags;
    env->time_limit = options->time_limit;
    bool is_limited = options->memory_limit > 0 && (uint64_t)options->memory_limit < SIZE_MAX;
    env->allocator.limit = is_limited ? (size_t)options->memory_limit : SIZE_MAX;

    lua_State *L = env->running = lua_newstate(tl_allocator_resize, env);
    if (L) {
        *(tl_Env **)lua_getextraspace(L) = env;
        if (tl_engine_protect(L, populate, ignore_error, (void *)options)) {
            return env;
        }
    }
    tl_env_close(env);
    return NULL;
}

// A leak checker sees little under a managed runtime, so the core keeps its own accounts.
static void assert_nothing_lost(const tl_Env *env) {
#ifdef TL_CHECKED
    assert(env->allocator.used == 0);
    const tl_Shared *shared = env->shared;
    for (tl_Handle handle = 1; handle < shared->object_capacity && !shared->sweep; handle++) {
        assert(!shared->objects[handle].type || shared->objects[handle].next_released);
    }
#else
    (void)env;
#endif
}

void tl_env_close(tl_Env *env) {
    if (env->running) {
        tl_time_limit_begin(env);
        lua_close(env->running);
    }
    tl_profiler_close(env);
    while (env->kept) {
        Kept *kept = env->kept;
        env->kept = kept->next;
        tl_allocator_resize(env, kept, kept->size, 0);
    }
    tl_allocator_resize(env, env->types, (size_t)env->type_capacity * sizeof(void *), 0);
    tl_allocator_resize(env, env->methods, (size_t)env->method_capacity * sizeof(void *), 0);
    tl_allocator_resize(env, env->references.free, (size_t)env->references.capacity * sizeof(tl_Reference),
                        0);
    tl_runs_trim(env, 0);
    assert_nothing_lost(env);
    tl_allocator_close(&env->allocator);
    free(env);
}
