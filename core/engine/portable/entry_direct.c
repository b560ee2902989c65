// Calls from the host to a Lua function, where every argument is already in Lua and there is at most
// one result. Nothing can fail before the function runs, so lua_pcall is given the function itself.
//
// Only an outermost call goes this way. The API cannot tell a message handler where a call began,
// unless that is a frame of protect.c or the bottom of the stack.
#include "calls/entry.h"
#include "convert/quick.h"
#include "convert/to_lua.h"
#include "engine/portable/protect.h"
#include "errors/trace.h"

// The handler, the table of references, the function and its table, and what finding them pushes.
#define OWN_SLOTS (4 + TL_SPARE_SLOTS)

// Where those lie, on a stack that was empty.
enum { HANDLER = 1, REFERENCES, CALLEE };

// False if it would need memory.
TL_INLINE bool push_known(lua_State *L, tl_Env *env, const tl_Value *value) {
    if (value->tag == TL_TAG_OBJECT) {
        tl_Box *proxy = env->shared->objects[value->count].proxy;
        return proxy && tl_box_push_enrolled(L, proxy);
    }
    if (value->tag == TL_TAG_TEXT && value->count < 0) {
        tl_push_entry(L, tl_text_received(env, value));
    } else if (value->tag == TL_TAG_REFERENCE) {
        lua_rawgeti(L, REFERENCES, value->count);
    } else if (value->tag == TL_TAG_NIL) {
        lua_pushnil(L);
    } else {
        return false;
    }
    return true;
}

TL_INLINE bool push_arguments(lua_State *L, tl_Env *env, const tl_Method *method, const tl_Slot *slots) {
    const tl_Parameter *end = method->inputs + method->input_count;
    for (const tl_Parameter *input = method->inputs; input < end; input++) {
        if (TL_LIKELY(tl_kind_is_primitive(input->kind))) {
            tl_Made value = tl_make_primitive(input->kind, slots++);
            if (TL_UNLIKELY(tl_push_may_allocate(value))) {
                return false;
            }
            tl_push(L, value);
        } else if (tl_kind_is_tagged(input->kind) && push_known(L, env, (const tl_Value *)slots)) {
            slots += TL_VALUE_SLOTS;
        } else {
            return false;
        }
    }
    return true;
}

// Pushes all up to CALLEE, which is the target, and gives its type. LUA_TNONE if it pushed nothing.
TL_INLINE int begin(lua_State *L, tl_Env *env, const tl_Method *method, tl_Reference target) {
    const tl_State *state = tl_state_of(L);
    lua_Debug caller;
    if (TL_UNLIKELY(!method || method->input_count > LUA_MINSTACK - OWN_SLOTS || state->job ||
                    state->is_step_due || lua_gettop(L) > 0 || lua_getstack(L, 0, &caller))) {
        return LUA_TNONE;
    }
    tl_state_push(L, state->error_handler);
    tl_pinned_push(L, env->references.values);
    return lua_rawgeti(L, REFERENCES, target);
}

static void report(lua_State *L, void *frame) {
    tl_trace_report(L, frame);
}

TL_INLINE int32_t run(lua_State *L, tl_Env *env, const tl_Method *method, int count, tl_Reference target,
                      tl_Slot *frame) {
    // It has no frame, but counts towards the limit on nesting.
    static const tl_Job outermost = {.has_started = true};
    tl_State *state = tl_state_of(L);
    state->job = (tl_Job *)&outermost;
    int error = lua_pcall(L, count, method->output_count, HANDLER);
    state->job = NULL;
    env->running = L;
    int32_t status = TL_OK;
    if (TL_UNLIKELY(error != LUA_OK)) {
        tl_job_report_error(L, error, report, frame);
        env->running = L;
        status = TL_FAILED;
    } else if (method->output_count &&
               TL_UNLIKELY(!tl_convert_quick(L, env, tl_in(L, CALLEE), method->outputs->type,
                                             method->result_kind, frame))) {
        state->takes_result = true;
        status = tl_entry_finish(env, target, method->id, frame);
    }
    lua_settop(L, 0);
    return status;
}

int32_t tl_engine_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame) {
    lua_State *L = env->running;
    const tl_Method *simple = tl_entry_simple_method(env, method);
    int type = begin(L, env, simple, function);
    if (TL_LIKELY(type == LUA_TFUNCTION && !lua_iscfunction(L, CALLEE) &&
                  push_arguments(L, env, simple, frame))) {
        return run(L, env, simple, simple->input_count, function, frame);
    }
    if (type != LUA_TNONE) {
        lua_settop(L, 0);
    }
    return tl_entry_call(env, function, method, frame);
}

// ---- Members of tables -------------------------------------------------------------------------

void tl_engine_note_name(lua_State *L, const tl_Method *method) {
    if (!method->interned_name) {
        int *reference = tl_env_keep(L, sizeof *reference);
        lua_pushstring(L, method->info->name);
        *reference = luaL_ref(L, LUA_REGISTRYINDEX);
        ((tl_Method *)method)->interned_name = reference;
    }
}

// Puts the table's Lua function, or one that it inherits from plain tables, under the table at CALLEE.
TL_INLINE bool insert_inherited(lua_State *L, const int *name) {
    lua_pushvalue(L, CALLEE);
    for (int depth = 0; depth < TL_MOST_INHERITANCE; depth++) {
        tl_state_push(L, *name);
        int type = lua_rawget(L, CALLEE);
        if (type != LUA_TNIL) {
            lua_replace(L, CALLEE);
            return type == LUA_TFUNCTION && !lua_iscfunction(L, CALLEE);
        }
        if (!lua_getmetatable(L, CALLEE)) {
            return false;
        }
        tl_state_push(L, tl_state_of(L)->index_name);
        if (lua_rawget(L, -2) != LUA_TTABLE) {
            return false;
        }
        lua_replace(L, CALLEE);
        lua_settop(L, CALLEE + 1);
    }
    return false;
}

int32_t tl_engine_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame) {
    lua_State *L = env->running;
    const tl_Method *simple = tl_entry_simple_method(env, method);
    int type = begin(L, env, simple, table);
    if (TL_LIKELY(type == LUA_TTABLE && simple->interned_name && insert_inherited(L, simple->interned_name) &&
                  push_arguments(L, env, simple, frame))) {
        return run(L, env, simple, simple->input_count + 1, table, frame);
    }
    if (type != LUA_TNONE) {
        lua_settop(L, 0);
    }
    return tl_entry_call_member(env, table, method, frame);
}
