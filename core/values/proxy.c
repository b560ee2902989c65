#include "values/proxy.h"

#define RELEASE_BATCH 512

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
    if (TL_UNLIKELY(--env->proxies_until_sample <= 0)) {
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

void tl_proxy_swap(tl_Env *env, tl_Box *first, tl_Box *second) {
    tl_Handle handle = first->handle;
    first->handle = second->handle;
    second->handle = handle;
    env->shared->objects[first->handle].proxy = first;
    env->shared->objects[second->handle].proxy = second;
}
