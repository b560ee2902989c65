// Proxies: the userdata that stand for host objects, one for each.
//
// A proxy has no __gc and lies in no weak table. Its object's slot points at it, and the allocator
// notices when it is freed and chains the handle for release. The host may send the handle again
// before that release, so only a handle that still has no proxy is given back.
#ifndef TL_PROXY_H
#define TL_PROXY_H

#include "values/box.h"

tl_Box *tl_proxy_new(lua_State *L, tl_Env *env, tl_Handle handle);

// NULL if the object has none that may still be used.
TL_INLINE tl_Box *tl_proxy_find(lua_State *L, const tl_Env *env, tl_Handle handle) {
    tl_Box *proxy = env->shared->objects[handle].proxy;
    return proxy && TL_LIKELY(!tl_box_is_condemned(L, proxy)) ? proxy : NULL;
}

TL_INLINE tl_Made tl_proxy_make(lua_State *L, tl_Env *env, tl_Handle handle) {
    tl_Box *proxy = tl_proxy_find(L, env, handle);
    return tl_make_from_box(proxy ? proxy : tl_proxy_new(L, env, handle));
}

TL_INLINE void tl_proxy_forget(tl_Env *env, tl_Handle handle) {
    tl_ObjectSlot *slot = &env->shared->objects[handle];
    slot->proxy = NULL;
    if (!slot->next_released) {
        slot->next_released = env->released ? env->released : -1;
        env->released = handle;
        env->shared->chores = 1;
    }
}

// For the allocator, which knows only sizes. Any block may look like a proxy, but only the true
// one has a slot pointing at it.
TL_INLINE void tl_proxy_notice_free(tl_Env *env, void *block, size_t size) {
    if (size - TL_BOX_BLOCK_SIZE <= sizeof(tl_Birth)) {
        tl_Box *box = tl_box_in_block(block);
        const tl_Shared *shared = env->shared;
        if ((uint32_t)box->handle < (uint32_t)shared->object_capacity &&
            shared->objects[box->handle].proxy == box) {
            tl_proxy_forget(env, box->handle);
        }
    }
}

// After a failure that may have left handles with no proxy.
static inline void tl_proxy_request_sweep(tl_Env *env) {
    env->shared->sweep = 1;
    env->shared->chores = 1;
}

// Gives the host back the handles that have no proxy.
void tl_proxy_release_dead(lua_State *L, tl_Env *env);

// Lets go of the object now. Using the proxy is an error from then on.
void tl_proxy_detach(tl_Env *env, tl_Box *proxy);

// False once it has been detached, or its object fails the host's liveness test.      [-0, +0, e]
bool tl_proxy_is_alive(lua_State *L, const tl_Box *box);

// Tests the next `count` handles in turn, and detaches the proxies of those that fail.
void tl_proxy_detach_destroyed(lua_State *L, int32_t count);

// Scripts ask whether an engine object is gone with `object:Equals(nil)`, so a detached proxy still
// answers that. False for any other call.                                         [-0, +(0|1), -]
bool tl_proxy_answer_detached(lua_State *L, const tl_Group *group, int first, int count);

// Lets the host's table shrink after a peak, which gives proxies new handles.
void tl_proxy_shrink_table(lua_State *L, bool forgets_peak);

// Makes each of two proxies of one type stand for the other's object.
void tl_proxy_swap(tl_Env *env, tl_Box *first, tl_Box *second);

#endif
