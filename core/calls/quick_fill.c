// The rarer cases of filling a frame quickly.
#include "calls/invoke.h"
#include "sandbox/sandbox.h"

// A table with no metatable whose elements need no thought. They go in `room`, which ends at `end`.
static tl_Slot *fill_elements(lua_State *L, tl_In table, const tl_Type *type, tl_Value *value, tl_Slot *room,
                              const tl_Slot *end) {
    tl_Env *env = tl_env_of(L);
    tl_TypeId id = type->info->element;
    const tl_Type *element = id < env->type_capacity ? env->types[id] : NULL;
    int64_t length = element && !tl_is_sandboxed(L) ? tl_table_short_length(table, end - room) : -1;
    if (length < 0 || length * element->slots > end - room) {
        return NULL;
    }
    *value = (tl_Value){TL_TAG_ELEMENTS, (int32_t)length, TL_POINTER(room), type->id};
    for (int64_t i = 1; room && i <= length; i++) {
        tl_Made position = tl_make_integer(i);
        tl_Entry found = tl_table_find(table, tl_in_at(&position));
        room = found ? tl_convert_quick(L, env, tl_in_at(found), element, element->kind, room) : NULL;
    }
    return room;
}

// The host's delegate for a function that it has been given more than once.
static bool fill_delegate(lua_State *L, tl_In function, const tl_Type *type, tl_Slot *slots) {
    const tl_Box *proxy = tl_pinned_find_box(tl_env_of(L)->references.delegates, function);
    if (!proxy || proxy->type != type->id || proxy->handle <= 0) {
        return false;
    }
    tl_value_set_object(slots, proxy->handle);
    return true;
}

// Nothing anchors these values once Lua has run or allocated, so only the quick path may use them.
bool tl_quick_fill_rest(lua_State *L, const tl_Method *method, const tl_Parameter *input, tl_In arguments,
                        int count, tl_Slot *frame) {
    tl_Slot *room = frame + method->frame_slots;
    // The elements of `params` have that room.
    const tl_Slot *end = method->rest ? room : frame + TL_QUICK_FRAME;
    for (; count > 0; count--, input++, arguments = tl_in_after(arguments, 1)) {
        const tl_Type *type = input->type;
        tl_Slot *slots = frame + input->offset;
        int given = tl_lua_type(arguments);
        bool is_filled = false;
        if (given == LUA_TFUNCTION && (type->flags & TL_TYPE_DELEGATE)) {
            is_filled = fill_delegate(L, arguments, type, slots);
        } else if (given == LUA_TTABLE && type->kind == TL_CLASS &&
                   (type->flags & (TL_TYPE_SEQUENCE | TL_TYPE_MAP)) == TL_TYPE_SEQUENCE) {
            is_filled = (room = fill_elements(L, arguments, type, (tl_Value *)slots, room, end)) != NULL;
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
