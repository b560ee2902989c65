#include "calls/invoke.h"

#include "calls/mistakes.h"
#include "convert/to_host.h"
#include "dialects/dialect.h"
#include "env/chores.h"
#include "types/members.h"

static void convert_argument(tl_Conversion *conversion, const tl_Method *method, const tl_Call *call,
                             int input, tl_Type *type, tl_Slot *slots) {
    tl_Site site = {.kind = TL_SITE_ARGUMENT, .number = input + 1, .method = method};
    int argument = input + (method->self != TL_SELF_NONE);
    lua_State *L = conversion->L;
    if (argument < call->count) {
        lua_pushvalue(L, call->first + argument);
    } else {
        lua_pushnil(L);
    }
    tl_convert(conversion, call->site ? call->site : &site, lua_gettop(L), type, slots);
    lua_pop(L, 1);
}

static void fill(tl_Conversion *conversion, const tl_Method *method, const tl_Call *call, tl_Slot *frame) {
    lua_State *L = conversion->L;
    int first = call->first + (method->self != TL_SELF_NONE);
    int count = call->first + call->count - first;
    int fixed = method->input_count - call->is_expanded;
    uint64_t defaults = 0;
    for (int i = 0; i < fixed; i++) {
        const tl_Parameter *input = &method->inputs[i];
        if (i < count ? lua_isnil(L, first + i) && tl_parameter_defaults_on_nil(input)
                      : input->flags & TL_PARAMETER_OPTIONAL) {
            defaults |= (uint64_t)1 << input->position;
        } else {
            convert_argument(conversion, method, call, i, input->type, frame + input->offset);
        }
    }
    if (method->defaults_slot) {
        frame[method->defaults_slot].integer = (int64_t)defaults;
    }
    if (call->is_expanded) {
        tl_Value *rest = tl_params_begin(method, count - fixed, NULL, frame);
        conversion->needs_receipts |= !(method->inputs[fixed].type->flags & TL_TYPE_ARRAY);
        size_t width = (size_t)method->rest->slots;
        tl_Slot *slots = rest->as.pointer = tl_conversion_slots(conversion, (size_t)rest->count * width);
        for (int i = fixed; i < count; i++, slots += width) {
            convert_argument(conversion, method, call, i, method->rest, slots);
        }
    }
}

// A struct passed by `ref` changes in the caller's hands too, as it would in C#.
static void update_structs(lua_State *L, const tl_Method *method, const tl_Call *call, int first_output) {
    int self = method->self != TL_SELF_NONE;
    for (int in = 0, out = 0; in < method->input_count && in + self < call->count; in++) {
        const tl_Parameter *input = &method->inputs[in];
        tl_Box *given = tl_box(tl_in(L, call->first + self + in));
        if (!(input->flags & TL_PARAMETER_REF) || !given || given->type != input->type->id) {
            continue;
        }
        while (!method->outputs[out].flags || method->outputs[out].position != input->position) {
            out++;
        }
        tl_Box *changed = tl_box(tl_in(L, first_output + out));
        if (input->kind == TL_STRUCT) {
            memcpy(tl_box_bytes(given), tl_box_bytes(changed), (size_t)input->type->size);
        } else if (input->kind == TL_BOXED && given->handle > 0) {
            tl_proxy_swap(tl_env_of(L), given, changed);
            lua_copy(L, call->first + self + in, first_output + out);
        }
    }
}

static int run(lua_State *L, tl_Env *env, const tl_Method *method, tl_Slot *frame) {
    tl_host_run(L, env, method->id, frame);
    tl_push_parameters(L, env, method->outputs, method->output_count, frame);
    return method->output_count;
}

// Makes room only afterwards, since nothing may allocate between a quick fill and the host.
static int run_quickly(lua_State *L, tl_Env *env, const tl_Method *method, tl_Slot *frame) {
    tl_host_run(L, env, method->id, frame);
    tl_stack_reserve(L, method->output_count);
    tl_push_parameters(L, env, method->outputs, method->output_count, frame);
    tl_collect_if_due(L);
    return method->output_count;
}

__attribute__((noinline)) static int call_fully(lua_State *L, const tl_Method *method, const tl_Call *call) {
    tl_Env *env = tl_env_of(L);
    if (method->info->problem) {
        tl_mistake_raise_unusable(L, method);
    }
    int top = lua_gettop(L);
    tl_stack_reserve(L, method->output_count + 2 * LUA_MINSTACK);
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_Slot room[TL_QUICK_FRAME];
    bool is_large = method->frame_slots > TL_QUICK_FRAME;
    tl_Slot *frame = is_large ? tl_conversion_slots(&conversion, (size_t)method->frame_slots) : room;
    if (method->self) {
        tl_mistake_check_self(L, method, call);
    }
    fill(&conversion, method, call, frame);
    // Converting may have run scripts, which may have released the object.
    if (method->self && !tl_self_fill_known(method, tl_box(tl_in(L, call->first)), frame)) {
        tl_mistake_check_self(L, method, call);
    }
    tl_conversion_end(&conversion);
    int count = run(L, env, method, frame);
    ((tl_Method *)method)->has_run = true;
    if (!method->is_quick) {
        update_structs(L, method, call, lua_gettop(L) - count + 1);
    }
    if (tl_dialect_is_chosen(L)) {
        count = tl_dialect_finish_call(L, method, call, count);
    }
    for (int i = 1; i <= count; i++) {
        lua_copy(L, i - count - 1, top + i);
    }
    lua_settop(L, top + count);
    tl_collect_if_due(L);
    return count;
}

int tl_method_call(lua_State *L, const tl_Method *method, const tl_Call *call) {
    if (method->even_count == call->count) {
        tl_Env *env = tl_env_of(L);
        tl_Slot frame[TL_QUICK_FRAME];
        tl_In arguments = tl_in(L, call->count ? call->first : lua_gettop(L) + 1);
        if (tl_quick_fill_call(L, env, method, arguments, call->count, false, frame)) {
            return run_quickly(L, env, method, frame);
        }
    }
    return call_fully(L, method, call);
}

static int call_quickly(lua_State *L, const tl_Group *group, int first, int count) {
    tl_Env *env = tl_env_of(L);
    tl_chores_run_if_due(L, env);
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method = tl_quick_prepare(L, env, group, tl_in(L, first), count, frame);
    return method ? run_quickly(L, env, method, frame) : -1;
}

static int call_best(lua_State *L, const tl_Group *group, int first, int count) {
    tl_Call call = {.first = first, .count = count};
    const tl_Method *method = tl_overload_choose(L, group, &call);
    return method ? tl_method_call(L, method, &call) : -1;
}

int tl_group_try(lua_State *L, const tl_Group *group, int first, int count) {
    int results = call_quickly(L, group, first, count);
    return results >= 0 ? results : call_best(L, group, first, count);
}

int tl_group_call(lua_State *L, const tl_Group *group, int first, int count) {
    int results = call_quickly(L, group, first, count);
    if (results >= 0) {
        return results;
    }
    tl_stack_reserve(L, LUA_MINSTACK);
    if (tl_proxy_answer_detached(L, group, first, count)) {
        return 1;
    }
    tl_Call call = {.first = first, .count = count};
    tl_mistake_check_colon(L, group, &call);
    const tl_Method *only = group->only;
    // A method with no rival drops surplus arguments, as Lua does, unless an extension wants them.
    bool has_surplus = only && call.count > only->input_count + (only->self != TL_SELF_NONE);
    if (!only || only->rest) {
        results = call_best(L, group, first, call.count);
    }
    if (results < 0 && (!only || has_surplus) && tl_member_extensions(L, group)) {
        results = tl_group_try(L, group->extensions, first, call.count);
    }
    if (results >= 0) {
        return results;
    }
    if (!only) {
        tl_mistake_raise_no_overload(L, group, &call);
    }
    call.is_expanded = only->rest && !tl_overload_takes_array(L, only, &call);
    return call_fully(L, only, &call);
}

int tl_group_function(lua_State *L) {
    return tl_group_call(L, lua_touserdata(L, lua_upvalueindex(1)), 1, lua_gettop(L));
}

void tl_group_push(lua_State *L, const tl_Group *group) {
    lua_pushlightuserdata(L, (void *)group);
    lua_pushcclosure(L, tl_group_function, 1);
}

const tl_Group *tl_group_of(lua_State *L, int index) {
    if (lua_tocfunction(L, index) != tl_group_function) {
        return NULL;
    }
    lua_getupvalue(L, index, 1);
    const tl_Group *group = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return group;
}
