// Lua's VM. Includes lvm.c, unmodified, with some of its calls renamed to those of in_place.h.

// GCC would merge the jumps that end each instruction into a few, which predict worse.
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-gcse")
#endif

#define LUA_CORE
#include <lprefix.h>

#include "engine/lua54/in_place.h"
#include "engine/lua54/protect.h"

// luaH_getshortstr, which a compiler would leave as a call.
TL_INLINE const TValue *find_field(Table *table, const TString *name) {
    for (Node *node = gnode(table, lmod(name->hash, sizenode(table)));; node += gnext(node)) {
        if (keyisshrstr(node) && keystrval(node) == name) {
            return gval(node);
        }
        if (gnext(node) == 0) {
            return &tl_vm_absent;
        }
    }
}

TL_INLINE const TValue *find_method(lua_State *L, const TValue *object, TString *name) {
    const tl_Shortcut *shortcut = tl_shortcut_of_box(L, object, TL_METHOD_LOOKUP, name);
    return TL_LIKELY(shortcut) ? &shortcut->value : tl_vm_learn_method(L, object, name);
}

// `slot` is NULL for what is not a table, except in `object:name()`, which has had its turn.
TL_INLINE void finish_get(lua_State *L, const TValue *object, TValue *key, StkId result, const TValue *slot) {
    if (!slot) {
        tl_vm_get(L, object, key, result);
    } else if (ttistable(object) && tl_table_is_pinned(hvalue(object))) {
        tl_vm_get_static(L, object, key, result);
    } else {
        luaV_finishget(L, object, key, result, ttistable(object) ? slot : NULL);
    }
}

TL_INLINE void finish_set(lua_State *L, const TValue *object, TValue *key, TValue *value,
                          const TValue *slot) {
    if (!slot) {
        tl_vm_set(L, object, key, value);
    } else if (tl_table_is_pinned(hvalue(object))) {
        tl_vm_set_static(L, object, key, value);
    } else {
        luaV_finishset(L, object, key, value, slot);
    }
}

// luaD_precall. False if a C function has given TL_YIELDED.
TL_INLINE bool call(lua_State *L, CallInfo *ci, StkId function, int wanted, CallInfo **entered) {
    const TValue *callee = s2v(function);
    if (tl_is_closure(callee, tl_group_function)) {
        *entered = tl_vm_call_group(L, function, wanted, tl_upvalue_of(callee), function + 1);
        return true;
    }
    if (tl_vm_can_enter(L, callee, function, (int)(L->top.p - function) - 1)) {
        *entered = tl_vm_prepare(L->ci = L->ci->next, clLvalue(callee)->p, function, wanted, 0);
        return true;
    }
    bool is_ours = ttistable(callee) ? tl_table_is_pinned(hvalue(callee)) : tl_box(callee) != NULL;
    *entered = is_ours ? tl_vm_call_object(L, function, wanted) : luaD_precall(L, function, wanted);
    return *entered || TL_LIKELY(L->ci == ci);
}

// luaD_pretailcall. For a C function, that gives how many results it has left on top.
TL_INLINE int tail_call(lua_State *L, CallInfo *ci, StkId function, int count, int delta) {
    if (!tl_is_closure(s2v(function), tl_group_function)) {
        return (luaD_pretailcall)(L, ci, function, count, delta);
    }
    ptrdiff_t first = savestack(L, function);
    tl_vm_call_group(L, function, LUA_MULTRET, tl_upvalue_of(s2v(function)), function + 1);
    return (int)(L->top.p - restorestack(L, first));
}

// Only OP_SELF looks a key up with luaH_getstr.
#undef luaV_fastget
#define luaV_fastget(L, t, k, slot, f)                                                                       \
    (ttistable(t) ? ((slot) = f(hvalue(t), k), !isempty(slot)) : ELSE_##f(L, t, k, slot))
#define ELSE_luaH_getstr(L, t, k, slot) ((slot) = find_method(L, t, k), !isempty(slot))
#define ELSE_luaH_getshortstr(L, t, k, slot) ((slot) = NULL, 0)
#define ELSE_luaH_get(L, t, k, slot) ((slot) = NULL, 0)
#define luaH_getshortstr(table, name) find_field(table, name)
#define luaH_get(table, key) (ttisshrstring(key) ? find_field(table, tsvalue(key)) : (luaH_get)(table, key))
#define luaH_getstr(table, name)                                                                             \
    (TL_LIKELY((name)->tt == LUA_VSHRSTR) ? find_field(table, name) : (luaH_getstr)(table, name))

// lvm.c both defines and calls these two. The first word of the first argument tells which is which.
// clang-format off
#define luaV_finishget(first, ...) GET_##first, __VA_ARGS__)
#define GET_lua_State luaV_finishget(lua_State
#define GET_L finish_get(L
#define luaV_finishset(first, ...) SET_##first, __VA_ARGS__)
#define SET_lua_State luaV_finishset(lua_State
#define SET_L finish_set(L
// clang-format on

// polling_vm.c has more to do there.
#ifndef TL_AFTER_CALL
#define TL_AFTER_CALL(L, entered) (entered)
#define TL_TAIL_CALL tail_call

// A profiler that has just started sets the trap, and that copy takes over from this instruction.
#include <ldebug.h>
#define luaG_traceexec(L, pc)                                                                                \
    __extension__({                                                                                          \
        if (tl_env_of(L)->is_interruptible) {                                                                \
            ci->u.l.savedpc = (pc);                                                                          \
            tl_engine_execute_polling(L, ci);                                                                \
            return;                                                                                          \
        }                                                                                                    \
        luaG_traceexec(L, pc);                                                                               \
    })
#endif
#define luaD_precall(L, function, wanted)                                                                    \
    __extension__({                                                                                          \
        CallInfo *entered = NULL;                                                                            \
        if (!call(L, ci, function, wanted, &entered)) {                                                      \
            return;                                                                                          \
        }                                                                                                    \
        TL_AFTER_CALL(L, entered);                                                                           \
    })
#define luaD_pretailcall(L, caller, function, count, delta)                                                  \
    __extension__({                                                                                          \
        int results = TL_TAIL_CALL(L, caller, function, count, delta);                                       \
        if (TL_UNLIKELY((L)->ci != (caller))) {                                                              \
            return;                                                                                          \
        }                                                                                                    \
        results;                                                                                             \
    })
#define luaC_step tl_engine_step_gently
#define luaD_call tl_vm_step_loop
#define luaT_trybinTM tl_vm_operate
#define luaT_trybinassocTM(L, value, constant, flip, result, event)                                          \
    tl_vm_operate(L, (flip) ? (constant) : (value), (flip) ? (value) : (constant), result, event)

#include <lvm.c> // NOLINT(bugprone-suspicious-include)
