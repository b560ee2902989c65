// Calls from the host to a Lua function, where every argument is already in Lua and there is at
// most one result. Nothing can fail before the function runs, so only that needs protecting.
//
// A processor may hold back a read until it knows where each earlier write goes. So all that leads to
// an address is read before the first write, and a write that is seldom needed is skipped.
#include "calls/entry.h"
#include "engine/lua54/in_place.h"
#include "engine/lua54/protect.h"
#include "errors/trace.h"

// Writes the arguments from `target` on, above the top, and gives their end. NULL if one would need memory.
TL_INLINE StkId place_arguments(lua_State *L, tl_Env *env, const tl_Method *method, const tl_Slot *slots,
                                StkId target) {
    const tl_Parameter *end = method->inputs + method->input_count;
    for (const tl_Parameter *input = method->inputs; input < end; input++, target++) {
        if (TL_LIKELY(tl_kind_is_integer(input->kind)) || tl_kind_is_primitive(input->kind)) {
            tl_store(s2v(target), tl_make_primitive(input->kind, slots++));
            continue;
        }
        if (!tl_kind_is_tagged(input->kind) ||
            !tl_vm_store_known(L, env, (const tl_Value *)slots, s2v(target))) {
            return NULL;
        }
        slots += TL_VALUE_SLOTS;
    }
    return target;
}

static void report(lua_State *L, void *frame) {
    tl_trace_report(L, frame);
}

TL_COLD static int32_t finish(tl_Env *env, tl_Reference target, const tl_Method *method, tl_Slot *frame) {
    int32_t status = tl_entry_finish(env, target, method->id, frame);
    env->running->top.p--;
    return status;
}

TL_INLINE const tl_Method *simple_method(const tl_Env *env, tl_MethodId id) {
    return TL_LIKELY(getCcalls(env->running) + 1 < LUAI_MAXCCALLS) ? tl_entry_simple_method(env, id) : NULL;
}

// The function and its arguments lie from the top to `end`.
// Apart, since a function that calls setjmp keeps little in registers.
__attribute__((noinline)) static int32_t run(lua_State *L, CallInfo *ci, StkId end, const tl_Method *method,
                                             tl_Reference target, tl_Slot *frame) {
    tl_Guard guard;
    tl_guard_begin(L, &guard);
    L->ci = ci;
    L->top.p = end;
    L->nCcalls += nyci;
    if (TL_SET_JUMP(guard.catcher.jump) != 0) {
        tl_guard_recover(L, &guard, report, frame);
        tl_env_of(L)->running = L;
        return TL_FAILED;
    }
    luaV_execute(L, ci);
    L->nCcalls = guard.catcher.calls;
    tl_guard_end(L, &guard);
    tl_Env *env = tl_env_of(L);
    if (TL_UNLIKELY(env->running != L)) {
        env->running = L;
    }
    StkId result = restorestack(L, guard.top);
    if (method->output_count && TL_UNLIKELY(!tl_convert_quick(L, env, s2v(result), method->outputs->type,
                                                              method->result_kind, frame))) {
        return finish(env, target, method, frame);
    }
    L->top.p = result;
    return TL_OK;
}

// Sets a call up above the top, and gives the end of its arguments. NULL if it cannot.
TL_INLINE StkId prepare(lua_State *L, tl_Env *env, CallInfo *ci, const TValue *callee, const TValue *self,
                        const tl_Method *method, tl_Slot *frame) {
    StkId first = L->top.p;
    if (TL_UNLIKELY(!tl_vm_can_enter(L, callee, first, (self != NULL) + method->input_count))) {
        return NULL;
    }
    tl_vm_prepare(ci, clLvalue(callee)->p, first, method->output_count, CIST_FRESH);
    tl_store(s2v(first), tl_make_copy(callee));
    if (self) {
        tl_store(s2v(first + 1), tl_make_copy(self));
    }
    return place_arguments(L, env, method, frame, first + 1 + (self != NULL));
}

int32_t tl_engine_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame) {
    lua_State *L = env->running;
    const tl_Method *simple = simple_method(env, method);
    const TValue *callee = tl_reference_value(env, function);
    CallInfo *ci = L->ci->next;
    StkId end = TL_LIKELY(simple) ? prepare(L, env, ci, callee, NULL, simple, frame) : NULL;
    return TL_LIKELY(end) ? run(L, ci, end, simple, function, frame)
                          : tl_entry_call(env, function, method, frame);
}

// ---- Members of tables -------------------------------------------------------------------------

void tl_engine_note_name(lua_State *L, const tl_Method *method) {
    if (!method->interned_name) {
        lua_pushstring(L, method->info->name);
        const TString *name = tsvalue(tl_in(L, -1));
        lua_rawsetp(L, LUA_REGISTRYINDEX, method);
        ((tl_Method *)method)->interned_name = name;
    }
}

// The table's entry, or one that it inherits from plain tables. NULL if there is more to it.
TL_INLINE const TValue *find_inherited(lua_State *L, const TValue *table, const TString *name) {
    TValue key = tl_make_tagged((Value){.p = (void *)name}, ctb(name->tt));
    for (int depth = 0; depth < TL_MOST_INHERITANCE && table && ttistable(table); depth++) {
        const TValue *found = tl_pinned_find(hvalue(table), &key);
        if (found || !ttisshrstring(&key)) {
            return found;
        }
        table = fasttm(L, hvalue(table)->metatable, TM_INDEX);
    }
    return NULL;
}

int32_t tl_engine_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame) {
    lua_State *L = env->running;
    const tl_Method *simple = simple_method(env, method);
    if (TL_UNLIKELY(!simple || !simple->interned_name)) {
        return tl_entry_call_member(env, table, method, frame);
    }
    const TValue *self = tl_reference_value(env, table);
    const TValue *callee = find_inherited(L, self, simple->interned_name);
    CallInfo *ci = L->ci->next;
    StkId end = TL_LIKELY(callee) ? prepare(L, env, ci, callee, self, simple, frame) : NULL;
    return TL_LIKELY(end) ? run(L, ci, end, simple, table, frame)
                          : tl_entry_call_member(env, table, method, frame);
}
