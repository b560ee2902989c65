#include "env/host.h"

#include "calls/mistakes.h"
#include "convert/to_lua.h"
#include "errors/raise.h"

void tl_relay_insert(tl_Env *env, tl_Dispatch dispatch, tl_Relay *onward) {
    *onward = env->relay;
    env->relay = (tl_Relay){dispatch, onward};
}

void tl_relay_remove(tl_Env *env, const tl_Relay *onward) {
    tl_Relay *relay = &env->relay;
    while (relay->host != onward) {
        relay = relay->host;
    }
    *relay = *onward;
}

void tl_host_raise(lua_State *L, int32_t id, int32_t status, const tl_Slot *frame) {
    tl_Env *env = tl_env_of(L);
    const tl_Failure *failure = (const tl_Failure *)frame;
    if (id == -TL_ASK_TYPE || id == -TL_ASK_METHOD) {
        tl_proxy_request_sweep(env); // These are asked while another frame is half read.
    }
    tl_stack_borrow(L);
    tl_push(L, tl_make_value(L, env, &failure->message));
    tl_push(L, tl_make_value(L, env, &failure->value));
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        if (status == TL_FAILED_ON_DESTROYED) {
            const tl_Method *method = tl_method_get(L, id);
            tl_mistake_raise_destroyed(L, method, method->owner, lua_tostring(L, -1));
        }
        if (status != TL_FAILED_IN_LUA) {
            tl_raise_message(L);
        }
    }
    lua_error(L);
    __builtin_unreachable();
}

void tl_host_ask_value(lua_State *L, tl_Request request, tl_Slot first, tl_Slot second) {
    tl_Question question = {.slots = {first, second}};
    tl_host_ask(L, request, &question);
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
}
