// Serving our own metamethods and methods from inside the VM, so that they build no call frame.
//
// All of this takes the common case through the same quick paths as the ordinary C functions do, and
// passes on the rest. So nothing here decides anything, and without it only the speed would change.
// The running function is always a Lua one, whose registers are safe across a crossing.
#ifndef TL_ENGINE_LUA54_IN_PLACE_H
#define TL_ENGINE_LUA54_IN_PLACE_H

#include "calls/invoke.h"

#include <lvm.h>

// The event of the first half of `object:name()`, whose metamethod is __index.
#define TL_METHOD_LOOKUP TM_N
// Added to an event on a type's table.
#define TL_STATIC_EVENT 0x40

// Hooks expect to see calls, and chores are done by the ordinary functions.
TL_INLINE bool tl_vm_may_cross(lua_State *L, const tl_Env *env) {
    return TL_LIKELY(!(L->hookmask | env->shared->chores));
}

TL_INLINE bool tl_is_light_function(const TValue *value, lua_CFunction function) {
    return ttislcf(value) && fvalue(value) == function;
}

TL_INLINE bool tl_is_closure(const TValue *value, lua_CFunction function) {
    return ttisCclosure(value) && clCvalue(value)->f == function;
}

TL_INLINE void *tl_upvalue_of(const TValue *closure) {
    return pvalue(&clCvalue(closure)->upvalue[0]);
}

// Whether luaD_precall would have nothing to add or grow, for a call with that many arguments.
TL_INLINE bool tl_vm_can_enter(lua_State *L, const TValue *callee, StkId function, int count) {
#ifdef HARDSTACKTESTS
    callee = &G(L)->nilvalue;
#endif
    return TL_LIKELY(ttisLclosure(callee) && L->ci->next && count >= clLvalue(callee)->p->numparams &&
                     L->stack_last.p - function > count + 1 + clLvalue(callee)->p->maxstacksize);
}

// The rest of luaD_precall, for the spare record `ci`, which is then to become the running one.
TL_INLINE CallInfo *tl_vm_prepare(CallInfo *ci, const Proto *proto, StkId function, int wanted, int status) {
    ci->func.p = function;
    ci->top.p = function + 1 + proto->maxstacksize;
    ci->nresults = (short)wanted;
    ci->callstatus = (unsigned short)status;
    ci->u.l.savedpc = proto->code;
    return ci;
}

// ---- Shortcuts ---------------------------------------------------------------------------------

TL_INLINE uintptr_t tl_shortcut_owner(const tl_Box *box) {
    return (uint32_t)box->type;
}

TL_INLINE tl_Shortcut *tl_shortcut_slot(lua_State *L, uintptr_t owner, int event, const TString *name) {
    // The owner is the last to be loaded, so it is only added.
    uint32_t hash = ((uint32_t)(uintptr_t)name + (uint32_t)event) * 0x9E3779B1U >> (32 - TL_SHORTCUT_BITS);
    tl_Shortcut *slot = &tl_env_of(L)->engine.shortcuts[(hash + owner) & ((1U << TL_SHORTCUT_BITS) - 1)];
    __asm__("" : "+r"(slot)); // Or the compiler works the address out again for each field.
    return slot;
}

TL_INLINE const tl_Shortcut *tl_shortcut_find(lua_State *L, uintptr_t owner, const Table *metatable,
                                              int event, const TString *name) {
    const tl_Shortcut *found = tl_shortcut_slot(L, owner, event, name);
    if (TL_UNLIKELY(found->name != name || found->owner != owner || found->event != event || !metatable ||
                    metatable->lsizenode != found->lsizenode)) {
        return NULL;
    }
    // A script that wraps a metamethod may keep the usual one under another key, in that very node.
    const Node *node = (const Node *)((const char *)metatable->node + found->handler_offset);
    bool is_in_place = gval(node)->tt_ == found->handler_tag && gval(node)->value_.p == found->handler &&
                       keyval(node).p == found->handler_key;
    return TL_LIKELY(is_in_place) ? found : NULL;
}

TL_INLINE const tl_Shortcut *tl_shortcut_of_box(lua_State *L, const TValue *object, int event,
                                                const TString *name) {
    const tl_Box *box = tl_box(object);
    return box ? tl_shortcut_find(L, tl_shortcut_owner(box), uvalue(object)->metatable, event, name) : NULL;
}

TL_INLINE const tl_Shortcut *tl_shortcut_of_table(lua_State *L, const TValue *object, int event,
                                                  const TString *name) {
    const Table *table = hvalue(object);
    return tl_shortcut_find(L, (uintptr_t)table, table->metatable, event | TL_STATIC_EVENT, name);
}

#pragma GCC visibility push(hidden)

// Notes what to do for a box or a type's table. `handler` is the entry in its metatable.
const tl_Shortcut *tl_shortcut_add(lua_State *L, const TValue *object, const TValue *handler, int event,
                                   const TString *name, tl_Serve serve, tl_Made value);

// ---- Results -----------------------------------------------------------------------------------

// Stores a value that Lua already has, and so needs no memory. False for any other.
TL_INLINE bool tl_vm_store_known(lua_State *L, tl_Env *env, const tl_Value *value, TValue *target) {
    tl_Box *proxy = value->tag == TL_TAG_OBJECT ? tl_proxy_find(L, env, value->count) : NULL;
    if (proxy) {
        tl_store(target, tl_make_from_box(proxy));
    } else if (value->tag == TL_TAG_TEXT && value->count < 0) {
        tl_store(target, tl_make_copy(tl_text_received(env, value)));
    } else if (value->tag == TL_TAG_REFERENCE) {
        tl_store(target, tl_make_copy(tl_reference_value(env, value->count)));
    } else if (value->tag == TL_TAG_NIL) {
        setnilvalue(target);
    } else {
        return false;
    }
    return true;
}

void tl_vm_deliver_any(lua_State *L, const tl_Method *method, const tl_Slot *frame, ptrdiff_t target);

// Stores a method's first output in the register at `target`, which must be below the top. That is
// an offset, since the host may have entered Lua and moved the stack.
TL_INLINE void tl_vm_deliver(lua_State *L, const tl_Method *method, const tl_Slot *frame, ptrdiff_t target) {
    if (TL_LIKELY(tl_kind_is_integer(method->result_kind)) || tl_kind_is_primitive(method->result_kind)) {
        tl_store(s2v(restorestack(L, target)), tl_make_primitive(method->result_kind, frame));
    } else {
        tl_vm_deliver_any(L, method, frame, target);
    }
}

// ---- In place of Lua's own functions -----------------------------------------------------------

// luaV_finishget and luaV_finishset, for what is not a table and for a pinned table.
void tl_vm_get(lua_State *L, const TValue *object, TValue *key, StkId result);
void tl_vm_get_static(lua_State *L, const TValue *table, TValue *key, StkId result);
void tl_vm_set(lua_State *L, const TValue *object, TValue *key, TValue *value);
void tl_vm_set_static(lua_State *L, const TValue *table, TValue *key, TValue *value);

// The method that `object:name()` calls, if one is known; else tl_vm_absent.
const TValue *tl_vm_learn_method(lua_State *L, const TValue *object, TString *name);
extern const TValue tl_vm_absent;

// luaD_precall, for a method, and for a box or a pinned table.
CallInfo *tl_vm_call_group(lua_State *L, StkId function, int wanted, const tl_Group *group, StkId first);
CallInfo *tl_vm_call_object(lua_State *L, StkId function, int wanted);

// luaD_call, for the iterator of a generic `for`.
void tl_vm_step_loop(lua_State *L, StkId first, int wanted);

// luaT_trybinTM.
void tl_vm_operate(lua_State *L, const TValue *left, const TValue *right, StkId result, TMS event);

// Calls with operands that the VM holds in several places. `result` may be NULL. False if the quick
// path cannot.
bool tl_vm_call_with(lua_State *L, const tl_Group *group, const StackValue *values, int count, StkId result);

#pragma GCC visibility pop

#endif
