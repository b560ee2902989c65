// Serves our own metamethods and methods in place, so that they build no call frame.
//
// Lua's lvm.c is included unmodified, with its calls to the functions below renamed to ours. Ours
// take the common case through the same quick paths as the ordinary C functions do, and pass on
// all else. So nothing here decides anything, and removing this file changes only the speed.
#define luaT_callTMres tl_vm_get
#define luaT_callTM tl_vm_set
#define luaT_trybinTM tl_vm_operate
#define luaT_trybinassocTM tl_vm_operate_with_constant
#define luaD_precall tl_vm_call
#include <lvm.c> // NOLINT(bugprone-suspicious-include)
#undef luaT_callTMres
#undef luaT_callTM
#undef luaT_trybinTM
#undef luaT_trybinassocTM
#undef luaD_precall
LUAI_FUNC void luaT_callTMres(lua_State *L, const TValue *f, const TValue *p1, const TValue *p2, StkId res);
LUAI_FUNC void luaT_callTM(lua_State *L, const TValue *f, const TValue *p1, const TValue *p2,
                           const TValue *p3);
LUAI_FUNC void luaT_trybinTM(lua_State *L, const TValue *p1, const TValue *p2, StkId res, TMS event);
LUAI_FUNC CallInfo *luaD_precall(lua_State *L, StkId func, int nresults);

#include "binding/access.h"
#include "binding/operators.h"
#include "binding/statics.h"
#include "calls/invoke.h"

// Only a Lua function's registers are safe across a crossing: lua_geti keeps its result above the
// top. Hooks expect to see calls, and chores are done by the ordinary functions.
TL_INLINE bool may_serve(lua_State *L, const tl_Env *env) {
    return TL_LIKELY(isLuacode(L->ci) && !(L->hookmask | env->shared->chores));
}

TL_INLINE bool is_light_function(const TValue *value, lua_CFunction function) {
    return ttislcf(value) && fvalue(value) == function;
}

TL_INLINE bool is_closure(const TValue *value, lua_CFunction function) {
    return ttisCclosure(value) && clCvalue(value)->f == function;
}

TL_INLINE void *upvalue_of(const TValue *closure) {
    return pvalue(&clCvalue(closure)->upvalue[0]);
}

// Runs a method that has one result. The host may re-enter Lua and move the stack.
TL_INLINE void run_into(lua_State *L, tl_Env *env, const tl_Method *method, tl_Slot *frame, StkId result) {
    ptrdiff_t offset = savestack(L, result);
    tl_host_run(L, env, method->id, frame);
    tl_Made value = tl_make(L, env, method->outputs[0].type, method->outputs[0].kind, frame);
    tl_store(s2v(restorestack(L, offset)), value);
    if (method->allocates) {
        luaC_checkGC(L);
    }
}

// `values` are copies of operands that the VM holds elsewhere.
__attribute__((noinline)) static bool serve_group(lua_State *L, tl_Env *env, const tl_Group *group,
                                                  const StackValue *values, int count, StkId result) {
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method = group ? tl_quick_prepare(L, env, group, s2v(values), count, frame) : NULL;
    if (!method || method->output_count != (result ? 1 : 0)) {
        return false;
    }
    if (result) {
        run_into(L, env, method, frame, result);
    } else {
        tl_host_run(L, env, method->id, frame);
    }
    return true;
}

TL_INLINE bool serve_read(lua_State *L, tl_Env *env, const TValue *member, tl_Box *box, StkId result) {
    if (!member) {
        return false;
    }
    if (!ttislightuserdata(member)) {
        setobj2s(L, result, member);
        return true;
    }
    if (TL_UNLIKELY(GET_OPCODE(L->ci->u.l.savedpc[-1]) == OP_SELF)) {
        return false;
    }
    const tl_Property *property = pvalue(member);
    if (tl_property_is_inline(property, box)) {
        ptrdiff_t offset = savestack(L, result);
        tl_Made value = tl_property_load(L, property, box);
        tl_store(s2v(restorestack(L, offset)), value);
        if (tl_kind_allocates(property->kind)) {
            luaC_checkGC(L);
        }
        return true;
    }
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *getter = property->getter;
    if (!getter || !getter->is_quick || !tl_self_fill_known(getter, box, frame)) {
        return false;
    }
    run_into(L, env, getter, frame, result);
    return true;
}

void tl_vm_get(lua_State *L, const TValue *f, const TValue *object, const TValue *key, StkId result) {
    tl_Env *env = tl_env_of(L);
    tl_Box *box = is_light_function(f, tl_object_index) ? tl_box(object) : NULL;
    if (box && may_serve(L, env)) {
        const tl_Type *type = env->types[box->type];
        if (TL_LIKELY(ttisstring(key))) {
            if (serve_read(L, env, tl_pinned_find(type->instance.members, key), box, result)) {
                return;
            }
        } else {
            StackValue values[] = {{.val = tl_make_copy(object)}, {.val = tl_make_copy(key)}};
            if (serve_group(L, env, type->special[TL_SPECIAL_GET], values, 2, result)) {
                return;
            }
        }
    } else if (is_closure(f, tl_static_index) && may_serve(L, env)) {
        const tl_Type *type = upvalue_of(f);
        const TValue *member = tl_pinned_find(type->statics.members, key);
        if (member && !ttisfunction(member) && serve_read(L, env, member, NULL, result)) {
            return;
        }
    }
    luaT_callTMres(L, f, object, key, result);
}

TL_INLINE bool serve_write(lua_State *L, tl_Env *env, const TValue *member, tl_Box *box,
                           const TValue *value) {
    if (!member || !ttislightuserdata(member)) {
        return false;
    }
    const tl_Property *property = pvalue(member);
    const tl_Method *setter = property->setter;
    tl_Slot frame[TL_QUICK_FRAME];
    if (!setter || !setter->is_quick || !tl_self_fill_known(setter, box, frame)) {
        return false;
    }
    const tl_Parameter *parameter = &setter->inputs[0];
    if (!tl_convert_quick(L, env, value, parameter->type, parameter->kind, frame + parameter->offset)) {
        return false;
    }
    if (tl_property_is_inline(property, box)) {
        tl_property_store(property, box, frame + parameter->offset);
    } else {
        tl_host_run(L, env, setter->id, frame);
    }
    return true;
}

void tl_vm_set(lua_State *L, const TValue *f, const TValue *object, const TValue *key, const TValue *value) {
    tl_Env *env = tl_env_of(L);
    tl_Box *box = is_light_function(f, tl_object_newindex) ? tl_box(object) : NULL;
    if (box && may_serve(L, env)) {
        const tl_Type *type = env->types[box->type];
        if (TL_LIKELY(!tl_box_is_temporary(L, type, box))) {
            if (TL_LIKELY(ttisstring(key))) {
                if (serve_write(L, env, tl_pinned_find(type->instance.members, key), box, value)) {
                    return;
                }
            } else {
                StackValue values[] = {
                    {.val = tl_make_copy(object)}, {.val = tl_make_copy(key)}, {.val = tl_make_copy(value)}};
                if (serve_group(L, env, type->special[TL_SPECIAL_SET], values, 3, NULL)) {
                    return;
                }
            }
        }
    } else if (is_closure(f, tl_static_newindex) && may_serve(L, env)) {
        const tl_Type *type = upvalue_of(f);
        if (serve_write(L, env, tl_pinned_find(type->statics.members, key), NULL, value)) {
            return;
        }
    }
    luaT_callTM(L, f, object, key, value);
}

void tl_vm_operate(lua_State *L, const TValue *left, const TValue *right, StkId result, TMS event) {
    const TValue *operand = ttisnumber(left) ? right : left;
    const tl_Box *box = tl_box(operand);
    tl_Env *env = tl_env_of(L);
    if (box && may_serve(L, env)) {
        const TValue *f = luaT_gettmbyobj(L, operand, event);
        if (is_closure(f, tl_operator_apply)) {
            const tl_Operator *op = upvalue_of(f);
            StackValue values[] = {{.val = tl_make_copy(left)}, {.val = tl_make_copy(right)}};
            if (serve_group(L, env, env->types[box->type]->special[op->special], values, op->arity, result)) {
                return;
            }
        }
    }
    luaT_trybinTM(L, left, right, result, event);
}

void tl_vm_operate_with_constant(lua_State *L, const TValue *value, const TValue *constant, int flip,
                                 StkId result, TMS event) {
    tl_vm_operate(L, flip ? constant : value, flip ? value : constant, result, event);
}

// Ends a call as luaD_poscall would, for any number of results.
__attribute__((noinline)) static void deliver_all(lua_State *L, tl_Env *env, const tl_Method *method,
                                                  const tl_Slot *frame, ptrdiff_t function, int wanted) {
    luaD_checkstack(L, method->output_count);
    for (int i = 0; i < method->output_count; i++) {
        const tl_Parameter *output = &method->outputs[i];
        tl_Made value = tl_make(L, env, output->type, output->kind, frame + output->offset);
        StkId target = restorestack(L, function) + i;
        tl_store(s2v(target), value);
        L->top.p = target + 1;
    }
    StkId first = restorestack(L, function);
    for (int i = method->output_count; i < wanted; i++) {
        setnilvalue(s2v(first + i));
    }
    L->top.p = first + (wanted == LUA_MULTRET ? method->output_count : wanted);
}

__attribute__((noinline)) static CallInfo *serve_call(lua_State *L, StkId function, int wanted,
                                                      const tl_Group *group, StkId first) {
    tl_Env *env = tl_env_of(L);
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method = NULL;
    if (group && may_serve(L, env)) {
        method = tl_quick_prepare(L, env, group, s2v(first), (int)(L->top.p - first), frame);
    }
    if (TL_UNLIKELY(!method)) {
        return luaD_precall(L, function, wanted);
    }
    ptrdiff_t offset = savestack(L, function);
    tl_host_run(L, env, method->id, frame);
    if (wanted == 1 && method->output_count == 1) {
        tl_Made value = tl_make(L, env, method->outputs[0].type, method->outputs[0].kind, frame);
        function = restorestack(L, offset);
        tl_store(s2v(function), value);
        L->top.p = function + 1;
    } else if (wanted == 0 && !method->allocates) {
        L->top.p = restorestack(L, offset);
    } else {
        deliver_all(L, env, method, frame, offset, wanted);
    }
    if (method->allocates) {
        luaC_checkGC(L);
    }
    return NULL;
}

__attribute__((noinline)) static CallInfo *serve_callable(lua_State *L, StkId function, int wanted) {
    const TValue *f = luaT_gettmbyobj(L, s2v(function), TM_CALL);
    if (is_closure(f, tl_static_construct)) {
        const tl_Type *type = upvalue_of(f);
        return serve_call(L, function, wanted, type->special[TL_SPECIAL_NEW], function + 1);
    }
    const tl_Box *box = is_light_function(f, tl_object_call) ? tl_box(s2v(function)) : NULL;
    const tl_Group *invoke = box ? tl_env_of(L)->types[box->type]->special[TL_SPECIAL_INVOKE] : NULL;
    return serve_call(L, function, wanted, invoke, function);
}

inline __attribute__((always_inline)) CallInfo *tl_vm_call(lua_State *L, StkId function, int wanted) {
    const TValue *callee = s2v(function);
    if (is_closure(callee, tl_group_function)) {
        return serve_call(L, function, wanted, upvalue_of(callee), function + 1);
    }
    return TL_LIKELY(ttisfunction(callee)) ? luaD_precall(L, function, wanted)
                                           : serve_callable(L, function, wanted);
}
