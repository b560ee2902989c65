// Calling Lua from the host. All that can raise runs under protection, on the coroutine that
// called the host, if one did.
#include "calls/entry.h"

#include "async/async.h"
#include "convert/runs.h"
#include "convert/to_host.h"
#include "convert/to_lua.h"
#include "env/chores.h"
#include "errors/trace.h"
#include "limits/interrupt.h"
#include "limits/time_limit.h"
#include "profiler/profiler.h"

typedef struct Entry {
    tl_Slot *frame;
    tl_Reference target;
    int32_t id; // The method, or the key's type, or how many arguments.
    tl_TypeId value_type;
    int32_t type_count;
    const tl_TypeId *types;
} Entry;

static void report(lua_State *L, void *context) {
    tl_trace_report(L, (tl_Failure *)((Entry *)context)->frame);
}

TL_INLINE int32_t enter_plainly(tl_Env *env, tl_Task task, Entry *entry) {
    lua_State *L = env->running;
    bool succeeded = tl_engine_protect(L, task, report, entry);
    env->running = L;
    return succeeded ? TL_OK : TL_FAILED;
}

__attribute__((noinline)) static int32_t enter_watched(tl_Env *env, tl_Task task, Entry *entry) {
    bool is_outermost = tl_time_limit_begin(env);
    tl_profiler_enter(env);
    int32_t status = enter_plainly(env, task, entry);
    if (tl_interrupt_is_pending(env->running)) {
        tl_profiler_sample(env->running);
    }
    if (is_outermost) {
        tl_time_limit_end(env);
    }
    return status;
}

TL_INLINE int32_t enter(tl_Env *env, tl_Task task, Entry *entry) {
    return TL_UNLIKELY(env->is_interruptible) ? enter_watched(env, task, entry)
                                              : enter_plainly(env, task, entry);
}

TL_INLINE void push_target(lua_State *L, const tl_Env *env, const Entry *entry) {
    tl_push(L, tl_make_copy(tl_reference_value(env, entry->target)));
}

// Once all of the host's frame has been read, finalizers may run again.
TL_INLINE void catch_up(lua_State *L, const tl_Env *env) {
    if (TL_UNLIKELY(env->shared->chores)) {
        tl_chores_run_on_entry(L);
    }
    tl_collect_if_due(L);
}

// Replaces the `params` array on top by its elements, and returns how many.
static int spread(lua_State *L) {
    int array = lua_gettop(L);
    lua_Integer count = lua_isnil(L, array) ? 0 : luaL_len(L, array);
    luaL_checkstack(L, count < INT32_MAX / 2 ? (int)count + LUA_MINSTACK : INT32_MAX / 2,
                    "too many arguments");
    const unsigned char *bytes =
        lua_type(L, array) == LUA_TSTRING ? (const void *)lua_tostring(L, array) : NULL;
    for (lua_Integer i = 0; i < count; i++) {
        if (bytes) {
            lua_pushinteger(L, bytes[i]);
        } else {
            lua_geti(L, array, i);
        }
    }
    lua_remove(L, array);
    return (int)count;
}

// Filling a collection may run a user's code, such as GetHashCode, and that may call Lua. So it is
// done now, while the elements are anchored, and not when the host reads the result.
static void build_collection(lua_State *L, const tl_Type *type, tl_Slot *slots) {
    tl_Value *value = (tl_Value *)slots;
    if ((type->kind != TL_CLASS && type->kind != TL_SPAN) || value->tag != TL_TAG_ELEMENTS ||
        ((type->flags & TL_TYPE_ARRAY) && type->info->element <= TL_STRING)) {
        return;
    }
    tl_Question question = {.values = {*value}};
    tl_host_ask(L, TL_ASK_BUILD, &question);
    tl_stack_reserve(L, LUA_MINSTACK);
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    *value = question.values[0];
}

__attribute__((noinline)) static void convert_results(lua_State *L, const Entry *entry,
                                                      const tl_Method *method) {
    int first = lua_gettop(L) - method->output_count + 1;
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_Site site = {.kind = TL_SITE_RESULT, .method = method, .function = entry->target};
    for (int i = 0; i < method->output_count; i++) {
        site.number = i + 1;
        const tl_Parameter *output = &method->outputs[i];
        tl_convert(&conversion, &site, first + i, output->type, entry->frame + output->offset);
    }
    tl_conversion_end(&conversion);
    for (int i = 0; i < method->output_count; i++) {
        build_collection(L, method->outputs[i].type, entry->frame + method->outputs[i].offset);
    }
}

// The function and `extra` arguments are on top, under those of the frame.
TL_INLINE void call_and_convert(lua_State *L, tl_Env *env, const Entry *entry, const tl_Method *method,
                                int extra) {
    int count = method->input_count + extra;
    if (TL_UNLIKELY(method->is_indirect)) {
        count += method->rest ? spread(L) - 1 : 0;
        // A builtin that gives a task, such as a cast, only passes it on.
        if (method->is_async && entry->target >= TL_BUILTIN_END) {
            count = tl_job_wrap_call(L, method, count);
        }
    }
    int results = method->output_count;
    tl_call_function(L, count, results);
    tl_Slot *slots = entry->frame;
    for (const tl_Parameter *output = method->outputs; results > 0; output++, results--) {
        slots = tl_convert_quick(L, env, tl_in(L, -results), output->type, output->kind, slots);
        if (TL_UNLIKELY(!slots)) {
            convert_results(L, entry, method);
            return;
        }
    }
}

TL_INLINE const tl_Method *begin_call(lua_State *L, const Entry *entry) {
    const tl_Method *method = tl_method_get(L, entry->id);
    if (TL_UNLIKELY(method->input_count + method->output_count > LUA_MINSTACK / 2)) {
        tl_stack_reserve(L, method->input_count + method->output_count + LUA_MINSTACK);
    }
    return method;
}

// Not by their offsets, which leave a slot for `this`.
TL_INLINE void push_arguments(lua_State *L, tl_Env *env, const Entry *entry, const tl_Method *method) {
    const tl_Slot *slots = entry->frame;
    const tl_Parameter *end = method->inputs + method->input_count;
    for (const tl_Parameter *input = method->inputs; input < end; input++) {
        if (TL_LIKELY(tl_kind_is_primitive(input->kind))) {
            tl_push(L, tl_make_primitive(input->kind, slots++));
        } else {
            tl_push(L, tl_make(L, env, input->type, input->kind, slots));
            slots += input->type->slots;
        }
    }
}

static void call_function(lua_State *L, void *context) {
    const Entry *entry = context;
    tl_Env *env = tl_env_of(L);
    const tl_Method *method = begin_call(L, entry);
    push_target(L, env, entry);
    push_arguments(L, env, entry, method);
    catch_up(L, env);
    call_and_convert(L, env, entry, method, 0);
}

int32_t tl_entry_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame) {
    return enter(env, call_function, &(Entry){.frame = frame, .target = function, .id = method});
}

int32_t tl_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame) {
    return tl_engine_call(env, function, method, frame);
}

static void call_member(lua_State *L, void *context) {
    const Entry *entry = context;
    tl_Env *env = tl_env_of(L);
    const tl_Method *method = begin_call(L, entry);
    tl_push(L, tl_make_nil());
    push_target(L, env, entry);
    push_arguments(L, env, entry, method);
    catch_up(L, env);
    tl_engine_note_name(L, method);
    int table = -method->input_count - 1;
    if (TL_UNLIKELY(lua_getfield(L, table, method->info->name) == LUA_TNIL)) {
        tl_trace_raise_missing_function(L, method);
    }
    lua_replace(L, table - 2);
    call_and_convert(L, env, entry, method, 1);
}

int32_t tl_entry_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame) {
    return enter(env, call_member, &(Entry){.frame = frame, .target = table, .id = method});
}

int32_t tl_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame) {
    return tl_engine_call_member(env, table, method, frame);
}

static void finish_call(lua_State *L, void *context) {
    const Entry *entry = context;
    convert_results(L, entry, tl_method_get(L, entry->id));
}

int32_t tl_entry_finish(tl_Env *env, tl_Reference target, tl_MethodId method, tl_Slot *frame) {
    return enter(env, finish_call, &(Entry){.frame = frame, .target = target, .id = method});
}

static tl_Type *result_type(lua_State *L, const Entry *entry, int index) {
    return tl_type_get(L, index < entry->type_count ? entry->types[index] : TL_OBJECT);
}

static void call_values(lua_State *L, void *context) {
    const Entry *entry = context;
    tl_Env *env = tl_env_of(L);
    int first = lua_gettop(L) + 1;
    tl_stack_reserve(L, entry->id + entry->type_count + LUA_MINSTACK);
    push_target(L, env, entry);
    for (int i = 0; i < entry->id; i++) {
        tl_push(L, tl_make_value(L, env, (const tl_Value *)entry->frame + i));
    }
    catch_up(L, env);
    tl_call_function(L, entry->id, LUA_MULTRET);
    tl_stack_reserve(L, entry->type_count + LUA_MINSTACK);
    int count = lua_gettop(L) - first + 1;
    count = count > entry->type_count ? count : entry->type_count;
    lua_settop(L, first + count - 1);

    // One small result fits in the frame, after the value that leads to it.
    tl_Slot *after = entry->frame + TL_VALUE_SLOTS;
    const tl_Type *only = count == 1 ? result_type(L, entry, 0) : NULL;
    if (count == 0 || (only && only->slots <= TL_FAILURE_SLOTS - TL_VALUE_SLOTS &&
                       tl_convert_quick(L, env, tl_in(L, first), only, only->kind, after))) {
        *(tl_Value *)entry->frame = (tl_Value){TL_TAG_ELEMENTS, count, TL_POINTER(after), 0};
        return;
    }

    size_t slot_count = 0;
    for (int i = 0; i < count; i++) {
        slot_count += (size_t)result_type(L, entry, i)->slots;
    }
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_Slot *slots = tl_conversion_slots(&conversion, slot_count);
    *(tl_Value *)entry->frame = (tl_Value){TL_TAG_ELEMENTS, count, TL_POINTER(slots), 0};
    tl_Site site = {.kind = TL_SITE_RESULT, .function = entry->target};
    for (int i = 0; i < count; i++) {
        site.number = i + 1;
        tl_Type *type = result_type(L, entry, i);
        tl_convert(&conversion, &site, first + i, type, slots);
        slots += type->slots;
    }
    tl_conversion_end(&conversion);
    slots = ((tl_Value *)entry->frame)->as.pointer;
    for (int i = 0; i < entry->type_count; slots += result_type(L, entry, i++)->slots) {
        build_collection(L, result_type(L, entry, i), slots);
    }
}

int32_t tl_call_values(tl_Env *env, tl_Reference function, int32_t count, const tl_TypeId *types,
                       int32_t type_count, tl_Slot *frame) {
    Entry entry = {.frame = frame, .target = function, .id = count, .type_count = type_count, .types = types};
    return enter(env, call_values, &entry);
}

// ---- Tables ------------------------------------------------------------------------------------

// Nil unless the key is already in Lua.
TL_INLINE tl_Made known_key(const tl_Env *env, tl_TypeId key_type, const tl_Slot *frame) {
    const tl_Value *text = (const tl_Value *)frame;
    if (key_type == TL_STRING && text->tag == TL_TAG_TEXT && text->count < 0) {
        return tl_make_copy(tl_text_received(env, text));
    }
    return tl_kind_is_integer(key_type) ? tl_make_integer(frame->integer) : tl_make_nil();
}

// The table's own entry for such a key. This needs no protection.
TL_INLINE tl_Entry find_known(tl_Env *env, tl_Reference table, tl_TypeId key_type, const tl_Slot *frame) {
    tl_Made key = known_key(env, key_type, frame);
    return env->shared->chores ? NULL : tl_table_find(tl_reference_value(env, table), tl_in_at(&key));
}

static tl_Type *push_table_and_key(lua_State *L, tl_Env *env, const Entry *entry) {
    tl_Type *key = tl_type_get(L, entry->id);
    push_target(L, env, entry);
    tl_push(L, tl_make(L, env, key, key->kind, entry->frame));
    return key;
}

static void get_entry(lua_State *L, void *context) {
    const Entry *entry = context;
    tl_Env *env = tl_env_of(L);
    push_table_and_key(L, env, entry);
    catch_up(L, env);
    tl_Site site = {.kind = TL_SITE_ENTRY, .key = lua_gettop(L)};
    lua_pushvalue(L, -1);
    lua_gettable(L, -3);
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_Type *type = tl_type_get(L, entry->value_type);
    tl_convert(&conversion, &site, site.key + 1, type, entry->frame);
    tl_conversion_end(&conversion);
    build_collection(L, type, entry->frame);
}

int32_t tl_table_get(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value, tl_Slot *frame) {
    tl_Made name = known_key(env, key, frame);
    tl_Entry found =
        tl_table_read(tl_reference_value(env, table), tl_in_at(&name), tl_kind_is_primitive(value));
    const tl_Type *type = tl_type_known(env, value);
    if (found && type && !env->shared->chores) {
        // A conversion that fails may have written over the key. The text of a known key has no
        // offset, so the second slot does not matter.
        tl_Slot first = frame[0];
        if (tl_convert_quick(env->running, env, tl_in_at(found), type, type->kind, frame)) {
            return TL_OK;
        }
        frame[0] = first;
    }
    return enter(env, get_entry, &(Entry){.frame = frame, .target = table, .id = key, .value_type = value});
}

static void set_entry(lua_State *L, void *context) {
    const Entry *entry = context;
    tl_Env *env = tl_env_of(L);
    const tl_Type *key = push_table_and_key(L, env, entry);
    tl_Type *value = tl_type_get(L, entry->value_type);
    tl_push(L, tl_make(L, env, value, value->kind, entry->frame + key->slots));
    catch_up(L, env);
    lua_settable(L, -3);
}

int32_t tl_table_set(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value, tl_Slot *frame) {
    tl_Entry found = tl_kind_is_primitive(value) ? find_known(env, table, key, frame) : NULL;
    if (found) {
        tl_store(found, tl_make_primitive(value, frame + env->types[key]->slots));
        return TL_OK;
    }
    return enter(env, set_entry, &(Entry){.frame = frame, .target = table, .id = key, .value_type = value});
}

int32_t tl_table_try(tl_Env *env, tl_Reference table, int32_t text, int32_t value, tl_Slot *slot) {
    tl_Value key = {.tag = TL_TAG_TEXT, .count = -1, .detail = text};
    tl_Entry found = find_known(env, table, TL_STRING, (const tl_Slot *)&key);
    if (found && value < 0) {
        tl_store(found, tl_make_primitive(-value, slot));
        return true;
    }
    bool is_primitive =
        found && (tl_lua_type(tl_in_at(found)) == LUA_TNUMBER || tl_is_boolean(tl_in_at(found)));
    return is_primitive &&
           tl_convert_quick(env->running, env, tl_in_at(found), env->types[value], value, slot);
}

int32_t tl_table_try_entries(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value, tl_Value *run) {
    tl_In found = tl_reference_value(env, table);
    const tl_Type *type = tl_type_known(env, value);
    // Any other type of key may take by a copy what is not one of its own.
    bool is_plain_key = tl_kind_is_primitive(key) || key == TL_STRING || key == TL_OBJECT;
    tl_Slot none = {0};
    return type && is_plain_key && tl_lua_type(found) == LUA_TTABLE &&
           tl_run_fill(env->running, found, env->types[key], type, &(tl_Room){&none, &none, true}, run);
}
