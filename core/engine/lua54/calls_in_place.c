// Calls of methods, constructors, delegates and operators, served in place.
#include "binding/access.h"
#include "binding/operators.h"
#include "binding/statics.h"
#include "engine/lua54/in_place.h"

__attribute__((noinline)) static void deliver_new(lua_State *L, const tl_Method *method, const tl_Slot *frame,
                                                  ptrdiff_t target) {
    tl_Type *type = method->outputs[0].type;
    tl_Made value = TL_LIKELY(method->result_kind == TL_STRUCT)
                        ? tl_struct_make(L, type, frame)
                        : tl_make(L, tl_env_of(L), type, method->result_kind, frame);
    tl_store(s2v(restorestack(L, target)), value);
    luaC_checkGC(L);
}

void tl_vm_deliver_any(lua_State *L, const tl_Method *method, const tl_Slot *frame, ptrdiff_t target) {
    if (TL_LIKELY(tl_kind_is_tagged(method->result_kind)) &&
        tl_vm_store_known(L, tl_env_of(L), (const tl_Value *)frame, s2v(restorestack(L, target)))) {
        return;
    }
    deliver_new(L, method, frame, target);
}

bool tl_vm_call_with(lua_State *L, const tl_Group *group, const StackValue *values, int count, StkId result) {
    tl_Env *env = tl_env_of(L);
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method =
        tl_vm_may_cross(L, env) ? tl_quick_prepare(L, env, group, s2v(values), count, frame) : NULL;
    if (TL_UNLIKELY(!method || method->output_count != (result ? 1 : 0))) {
        return false;
    }
    ptrdiff_t target = result ? savestack(L, result) : 0;
    tl_host_run(L, env, method->id, frame);
    if (target) {
        tl_vm_deliver(L, method, frame, target);
    }
    return true;
}

// ---- Operators ---------------------------------------------------------------------------------

__attribute__((noinline)) static const tl_Shortcut *learn_operator(lua_State *L, const TValue *operand,
                                                                   TMS event) {
    const tl_Box *box = tl_box(operand);
    const TValue *handler = luaT_gettmbyobj(L, operand, event);
    if (!box || !tl_is_closure(handler, tl_operator_apply)) {
        return NULL;
    }
    const tl_Operator *op = tl_upvalue_of(handler);
    const tl_Group *group = tl_box_type(L, box)->special[op->special];
    return group ? tl_shortcut_add(L, operand, handler, event, NULL, NULL, tl_make_pointer(group)) : NULL;
}

void tl_vm_operate(lua_State *L, const TValue *left, const TValue *right, StkId result, TMS event) {
    const TValue *operand = ttisnumber(left) ? right : left;
    const tl_Shortcut *shortcut = tl_shortcut_of_box(L, operand, event, NULL);
    if (TL_LIKELY(shortcut) || (shortcut = learn_operator(L, operand, event))) {
        StackValue values[] = {{.val = tl_make_copy(left)}, {.val = tl_make_copy(right)}};
        int count = event == TM_UNM || event == TM_BNOT ? 1 : 2;
        if (TL_LIKELY(tl_vm_call_with(L, pvalue(&shortcut->value), values, count, result))) {
            return;
        }
    }
    luaT_trybinTM(L, left, right, result, event);
}

// ---- Calls -------------------------------------------------------------------------------------

// Ends a call as luaD_poscall would, for any number of results.
__attribute__((noinline)) static void deliver_all(lua_State *L, const tl_Method *method, const tl_Slot *frame,
                                                  ptrdiff_t function, int wanted) {
    int count = method->output_count;
    luaD_checkstack(L, count);
    for (int i = 0; i < count && !method->allocates; i++) {
        tl_store(s2v(restorestack(L, function) + i), tl_make_primitive(method->outputs[i].kind, frame + i));
    }
    for (int i = 0; i < count && method->allocates; i++) {
        const tl_Parameter *output = &method->outputs[i];
        tl_Made value = tl_make(L, tl_env_of(L), output->type, output->kind, frame + output->offset);
        StkId target = restorestack(L, function) + i;
        tl_store(s2v(target), value);
        L->top.p = target + 1;
    }
    StkId first = restorestack(L, function);
    for (int i = count; i < wanted; i++) {
        setnilvalue(s2v(first + i));
    }
    L->top.p = first + (wanted == LUA_MULTRET ? count : wanted);
    if (method->allocates) {
        luaC_checkGC(L);
    }
}

CallInfo *tl_vm_call_group(lua_State *L, StkId function, int wanted, const tl_Group *group, StkId first) {
    tl_Env *env = tl_env_of(L);
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method = NULL;
    if (tl_vm_may_cross(L, env)) {
        method = tl_quick_prepare(L, env, group, s2v(first), (int)(L->top.p - first), frame);
    }
    if (TL_UNLIKELY(!method)) {
        return luaD_precall(L, function, wanted);
    }
    ptrdiff_t target = savestack(L, function);
    tl_host_run(L, tl_env_of(L), method->id, frame);
    if (TL_LIKELY(wanted == 1 && method->output_count == 1)) {
        L->top.p = restorestack(L, target) + 1;
        tl_vm_deliver(L, method, frame, target);
    } else if (wanted == 0 && !method->allocates) {
        L->top.p = restorestack(L, target);
    } else {
        deliver_all(L, method, frame, target, wanted);
    }
    return NULL;
}

__attribute__((noinline)) static const tl_Shortcut *learn_call(lua_State *L, const TValue *callee) {
    const TValue *handler = luaT_gettmbyobj(L, callee, TM_CALL);
    const tl_Group *group = NULL;
    if (ttistable(callee) && tl_is_closure(handler, tl_static_construct)) {
        const tl_Type *type = tl_upvalue_of(handler);
        group = type->table == hvalue(callee) ? type->special[TL_SPECIAL_NEW] : NULL;
    } else if (tl_box(callee) && tl_is_light_function(handler, tl_object_call)) {
        group = tl_box_type(L, tl_box(callee))->special[TL_SPECIAL_INVOKE];
    }
    return group ? tl_shortcut_add(L, callee, handler, TM_CALL, NULL, NULL, tl_make_pointer(group)) : NULL;
}

CallInfo *tl_vm_call_object(lua_State *L, StkId function, int wanted) {
    const TValue *callee = s2v(function);
    const tl_Shortcut *shortcut = ttistable(callee) ? tl_shortcut_of_table(L, callee, TM_CALL, NULL)
                                                    : tl_shortcut_of_box(L, callee, TM_CALL, NULL);
    if (TL_UNLIKELY(!shortcut) && !(shortcut = learn_call(L, callee))) {
        return luaD_precall(L, function, wanted);
    }
    // A delegate is the `this` of its Invoke.
    return tl_vm_call_group(L, function, wanted, pvalue(&shortcut->value), function + ttistable(callee));
}
