// Calling the host from Lua. The quick path fills a frame when every argument already is what is
// wanted; anything else, errors included, goes by the full path.
#ifndef TL_INVOKE_H
#define TL_INVOKE_H

#include "calls/overload.h"
#include "convert/quick.h"
#include "convert/to_lua.h"

// Fills the slot for `this`, where the method was found among the members of the box's own type.
// `box` is NULL for a static member.
TL_INLINE bool tl_self_fill_known(const tl_Method *method, tl_Box *box, tl_Slot *frame) {
    if (!box) {
        return true;
    }
    if (TL_LIKELY(method->self == TL_SELF_HANDLE)) {
        return (frame->integer = box->handle) > 0;
    }
    frame->pointer = tl_box_bytes(box);
    return true;
}

TL_INLINE bool tl_self_fill(const tl_Env *env, const tl_Method *method, tl_In self, tl_Slot *frame) {
    tl_Box *box = tl_box(self);
    return box && tl_type_is_known_assignable(env, box->type, method->owner_id) &&
           tl_self_fill_known(method, box, frame);
}

// Makes the value of the `params` parameter, for elements that will lie at `elements`.
static inline tl_Value *tl_params_begin(const tl_Method *method, int count, tl_Slot *elements,
                                        tl_Slot *frame) {
    const tl_Parameter *array = &method->inputs[method->input_count - 1];
    tl_Value *value = (tl_Value *)(frame + array->offset);
    *value = (tl_Value){TL_TAG_ELEMENTS, count > 0 ? count : 0, TL_POINTER(elements), array->type->id};
    return value;
}

// Goes on from an input that tl_convert_quick has declined.
bool tl_quick_fill_rest(lua_State *L, const tl_Method *method, const tl_Parameter *input, tl_In arguments,
                        int count, tl_Slot *frame);

// Fills the first `count` inputs, which start at `slots`.
TL_INLINE bool tl_quick_fill(lua_State *L, tl_Env *env, const tl_Method *method, tl_In arguments, int count,
                             tl_Slot *frame, tl_Slot *slots) {
    for (const tl_Parameter *input = method->inputs; count > 0; count--, input++) {
        if (TL_UNLIKELY(!(slots = tl_convert_quick(L, env, arguments, input->type, input->kind, slots)))) {
            return tl_quick_fill_rest(L, method, input, arguments, count, frame);
        }
        arguments = tl_in_after(arguments, 1);
    }
    return true;
}

// For a call that is not even. `this` is no longer among the arguments.
bool tl_quick_fill_uneven(lua_State *L, const tl_Method *method, tl_In arguments, int count, bool is_expanded,
                          tl_Slot *frame);

// Fills a TL_QUICK_FRAME, or gives false. Neither allocates nor raises, and nor may its caller until
// the host has the frame.
TL_INLINE bool tl_quick_fill_call(lua_State *L, tl_Env *env, const tl_Method *method, tl_In arguments,
                                  int count, bool is_expanded, tl_Slot *frame) {
    bool is_even = TL_LIKELY(method->even_count == count);
    if (!is_even && (!method->is_quick || (method->self && count == 0))) {
        return false;
    }
    tl_Slot *slots = frame;
    if (method->self) {
        if (TL_UNLIKELY(!tl_self_fill(env, method, arguments, slots++))) {
            return false;
        }
        arguments = tl_in_after(arguments, 1);
        count--;
    }
    return is_even ? tl_quick_fill(L, env, method, arguments, count, frame, slots)
                   : tl_quick_fill_uneven(L, method, arguments, count, is_expanded, frame);
}

// The same for a group. Gives the method to run, or NULL.
TL_INLINE const tl_Method *tl_quick_prepare(lua_State *L, tl_Env *env, const tl_Group *group, tl_In arguments,
                                            int count, tl_Slot *frame) {
    const tl_Method *method = group->only;
    bool is_expanded = false;
    if (TL_UNLIKELY(method && method->rest) && count > method->input_count + (method->self != TL_SELF_NONE)) {
        is_expanded = true;
    } else if (TL_UNLIKELY(!method || method->rest) &&
               !(count < TL_SOLE_COUNTS && (method = group->sole[count]))) {
        const tl_Choice *choice = tl_overload_cached(env, group, arguments, count);
        if (!choice) {
            return NULL;
        }
        method = choice->method;
        is_expanded = choice->is_expanded;
    }
    return TL_LIKELY(tl_quick_fill_call(L, env, method, arguments, count, is_expanded, frame)) ? method
                                                                                               : NULL;
}

// Runs a method that takes one value and gives none, if the quick path can. These are stack indices, and
// `object` is 0 for a static method.                                                  [-0, +0, e]
bool tl_method_try_set(lua_State *L, const tl_Method *method, int object, int value);

// Each of these leaves the arguments where they are, pushes the results and returns how many.
// The arguments end at the top of the stack.                                          [-0, +n, e]

int tl_method_call(lua_State *L, const tl_Method *method, const tl_Call *call);

int tl_group_call(lua_State *L, const tl_Group *group, int first, int count);

// The same, but -1 if no method takes the arguments, even where there is only one.
int tl_group_try(lua_State *L, const tl_Group *group, int first, int count);

// The C function of every method in Lua. Its upvalue is the group.
int tl_group_function(lua_State *L);

void tl_group_push(lua_State *L, const tl_Group *group); // [-0, +1, m]

// The group of such a function, or NULL for any other value.
const tl_Group *tl_group_of(lua_State *L, int index);

#endif
