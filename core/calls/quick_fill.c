// The rarer cases of filling a frame quickly.
#include "calls/invoke.h"
#include "convert/runs.h"
#include "sandbox/sandbox.h"

static bool fill_collection(lua_State *L, tl_In table, const tl_Type *type, tl_Room *room, tl_Value *value) {
    const tl_Type *element = tl_type_known(tl_env_of(L), type->info->element);
    const tl_Type *key = type->info->key ? tl_type_known(tl_env_of(L), type->info->key) : NULL;
    if (!element || (type->info->key && !key) || tl_is_sandboxed(L) ||
        !tl_run_fill(L, table, key, element, room, value)) {
        return false;
    }
    value->detail = type->id;
    return true;
}

// The host's delegate for a function that it has been given more than once.
static bool fill_delegate(lua_State *L, tl_In function, const tl_Type *type, tl_Slot *slots) {
    const tl_Box *proxy = tl_pinned_find_box(tl_env_of(L)->references.delegates.table, function);
    if (!proxy || proxy->type != type->id || proxy->handle <= 0) {
        return false;
    }
    tl_value_set_object(slots, proxy->handle);
    return true;
}

// Nothing anchors these values once Lua has run or allocated, so only the quick path may use them.
bool tl_quick_fill_rest(lua_State *L, const tl_Method *method, const tl_Parameter *input, tl_In arguments,
                        int count, tl_Slot *frame) {
    tl_Slot *unused = frame + method->frame_slots;
    // The elements of `params` have the rest of the frame.
    tl_Room room = {unused, method->rest ? unused : frame + TL_QUICK_FRAME, true};
    for (; count > 0; count--, input++, arguments = tl_in_after(arguments, 1)) {
        const tl_Type *type = input->type;
        tl_Slot *slots = frame + input->offset;
        int given = tl_lua_type(arguments);
        bool is_filled = false;
        if (given == LUA_TFUNCTION && (type->flags & TL_TYPE_DELEGATE)) {
            is_filled = method->has_run && fill_delegate(L, arguments, type, slots);
        } else if (given == LUA_TTABLE && type->kind == TL_CLASS && (type->flags & TL_TYPE_INERT)) {
            is_filled = method->has_run && fill_collection(L, arguments, type, &room, (tl_Value *)slots);
        } else {
            is_filled = tl_convert_quick(L, tl_env_of(L), arguments, type, input->kind, slots) != NULL;
        }
        if (!is_filled) {
            return false;
        }
    }
    return true;
}

bool tl_quick_fill_uneven(lua_State *L, const tl_Method *method, tl_In arguments, int count, bool is_expanded,
                          tl_Slot *frame) {
    tl_Env *env = tl_env_of(L);
    int fixed = method->input_count - is_expanded;
    tl_Slot *slots = frame + (method->self != TL_SELF_NONE);
    if (!tl_quick_fill(L, env, method, arguments, count < fixed ? count : fixed, frame, slots)) {
        return false;
    }
    uint64_t defaults = 0;
    for (int i = count; i < fixed; i++) {
        if (!(method->inputs[i].flags & TL_PARAMETER_OPTIONAL)) {
            return false;
        }
        defaults |= (uint64_t)1 << method->inputs[i].position;
    }
    if (method->defaults_slot) {
        frame[method->defaults_slot].integer = (int64_t)defaults;
    }
    if (!is_expanded) {
        return count <= fixed;
    }
    const tl_Type *element = method->rest;
    if ((int64_t)(count - fixed) * element->slots > TL_QUICK_FRAME - method->frame_slots) {
        return false;
    }
    slots = frame + method->frame_slots;
    tl_params_begin(method, count - fixed, slots, frame);
    for (int i = fixed; slots && i < count; i++) {
        slots = tl_convert_quick(L, env, tl_in_after(arguments, i), element, element->kind, slots);
    }
    return slots != NULL;
}
