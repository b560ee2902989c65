#include "values/proxy.h"

#include "types/method.h"

#define RELEASE_BATCH 512
#define LEAST_TO_SHRINK 1024

tl_Box *tl_proxy_new(lua_State *L, tl_Env *env, tl_Handle handle) {
    tl_Type *type = tl_type_get(L, env->shared->objects[handle].type);
    bool is_struct = type->kind == TL_BOXED;
    tl_Box *proxy = tl_box_create(L, type, is_struct ? sizeof(tl_Birth) : 0);
    proxy->handle = handle;
    if (is_struct) {
        *tl_box_birth(type, proxy) = tl_birth_now(L);
    }
    env->shared->objects[handle].proxy = proxy;
    tl_box_enrol(L, proxy);
    if (TL_UNLIKELY(--env->pacing.proxies_until_sample <= 0)) {
        env->shared->chores = 1;
    }
    return proxy;
}

static void sweep(tl_Env *env) {
    tl_Shared *shared = env->shared;
    shared->sweep = 0;
    shared->scratch_used = 0;
    for (tl_Handle handle = 1; handle < shared->object_capacity; handle++) {
        if (shared->objects[handle].type && !shared->objects[handle].proxy) {
            tl_proxy_forget(env, handle);
        }
    }
}

void tl_proxy_release_dead(lua_State *L, tl_Env *env) {
    if (env->shared->sweep) {
        sweep(env);
    }
    while (env->released) {
        tl_Handle batch[RELEASE_BATCH];
        int count = 0;
        while (env->released && count < RELEASE_BATCH) {
            tl_ObjectSlot *slot = &env->shared->objects[env->released];
            if (!slot->proxy) {
                batch[count++] = env->released;
            }
            env->released = slot->next_released > 0 ? slot->next_released : 0;
            slot->next_released = 0;
        }
        TL_ASK(L, TL_ASK_RELEASE, TL_POINTER(batch), TL_INTEGER(count));
    }
}

void tl_proxy_detach(tl_Env *env, tl_Box *proxy) {
    if (proxy->handle > 0) {
        tl_proxy_forget(env, proxy->handle);
        proxy->handle = 0;
    }
}

static tl_Handle find_destroyed(lua_State *L, tl_Handle first, tl_Handle end) {
    if (!tl_env_of(L)->shared->has_liveness_test) {
        return 0;
    }
    return (tl_Handle)TL_ASK(L, TL_ASK_DESTROYED, TL_INTEGER(first), TL_INTEGER(end)).integer;
}

bool tl_proxy_is_alive(lua_State *L, const tl_Box *box) {
    return box->handle > 0 ? !find_destroyed(L, box->handle, box->handle + 1)
                           : !tl_box_is_detached(tl_box_type(L, box), box);
}

void tl_proxy_detach_destroyed(lua_State *L, int32_t count) {
    tl_Env *env = tl_env_of(L);
    int32_t capacity = env->shared->object_capacity;
    tl_Handle handle = count < capacity && env->pacing.next_to_test < capacity ? env->pacing.next_to_test : 0;
    tl_Handle end = env->pacing.next_to_test = count < capacity - handle ? handle + count : capacity;
    for (; (handle = find_destroyed(L, handle, end)); handle++) {
        tl_Box *proxy = env->shared->objects[handle].proxy;
        if (proxy) {
            tl_box_type(L, proxy)->is_destructible = true;
            tl_proxy_detach(env, proxy);
        }
    }
}

bool tl_proxy_answer_detached(lua_State *L, const tl_Group *group, int first, int count) {
    const tl_Box *box = count == 2 && !group->is_static ? tl_box(tl_in(L, first)) : NULL;
    if (!box || !tl_box_is_detached(tl_box_type(L, box), box) || strcmp(group->name, "Equals") != 0) {
        return false;
    }
    lua_pushboolean(L, lua_isnil(L, first + 1) || lua_rawequal(L, first, first + 1));
    return true;
}

void tl_proxy_shrink_table(lua_State *L, bool forgets_peak) {
    tl_Env *env = tl_env_of(L);
    const tl_Shared *shared = env->shared;
    if (shared->object_capacity <= LEAST_TO_SHRINK) {
        return;
    }
    tl_proxy_release_dead(L, env);
    if (TL_ASK(L, TL_ASK_SHRINK_OBJECTS, TL_INTEGER(forgets_peak)).integer) {
        for (tl_Handle handle = 1; handle < shared->object_capacity; handle++) {
            tl_Box *proxy = shared->objects[handle].proxy;
            if (proxy) {
                proxy->handle = handle;
            }
        }
        tl_boxes_note_new_handles(L);
    }
}

void tl_proxy_swap(tl_Env *env, tl_Box *first, tl_Box *second) {
    tl_Handle handle = first->handle;
    first->handle = second->handle;
    second->handle = handle;
    env->shared->objects[first->handle].proxy = first;
    env->shared->objects[second->handle].proxy = second;
}
