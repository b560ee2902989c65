// Hot primitives that read Lua 5.4's own structures. Include engine/engine.h instead of this.
#ifndef TL_ENGINE_LUA54_VALUES_H
#define TL_ENGINE_LUA54_VALUES_H

// luaconf.h gives these only to Lua's own files.
#ifndef l_likely
#define l_likely(condition) luai_likely(condition)
#define l_unlikely(condition) luai_unlikely(condition)
#endif

#include <ldo.h>
#include <lgc.h>
#include <lobject.h>
#include <lopcodes.h>
#include <lstate.h>
#include <lstring.h>
#include <ltable.h>

#include "engine/lua54/shortcut.h"

// The steps that allocation brings on are ours: collector.c says why. Those asked for stay Lua's.
LUAI_FUNC void tl_engine_step_gently(lua_State *L);
#undef luaC_checkGC
#define luaC_checkGC(L)                                                                                      \
    {                                                                                                        \
        if (G(L)->GCdebt > 0) {                                                                              \
            tl_engine_step_gently(L);                                                                        \
        }                                                                                                    \
        condchangemem(L, (void)0, (void)0);                                                                  \
    }

// The collector keeps this bit and only Lua's test suite uses it. Unlike a metatable, no script
// can put it on a foreign userdata or take it off ours. Pinned tables carry it too.
#define TL_BOX_MARK bitmask(TESTBIT)

TL_INLINE tl_Env *tl_env_of(lua_State *L) {
    return *(tl_Env **)lua_getextraspace(L);
}

// ---- Reading -----------------------------------------------------------------------------------

// A value in place. It is valid until the stack may move.
typedef const TValue *tl_In;

// `index` is a valid stack index, or one past the top for a run of no values.
TL_INLINE tl_In tl_in(lua_State *L, int index) {
    return s2v((index > 0 ? L->ci->func.p : L->top.p) + index);
}

TL_INLINE tl_In tl_in_after(tl_In first, int distance) {
    return s2v((const StackValue *)first + distance);
}

TL_INLINE bool tl_is_nil(tl_In value) {
    return ttisnil(value);
}

TL_INLINE bool tl_is_boolean(tl_In value) {
    return ttisboolean(value);
}

TL_INLINE bool tl_is_integer(tl_In value) {
    return ttisinteger(value);
}

TL_INLINE bool tl_is_float(tl_In value) {
    return ttisfloat(value);
}

TL_INLINE bool tl_is_string(tl_In value) {
    return ttisstring(value);
}

TL_INLINE int tl_lua_type(tl_In value) {
    return ttype(value);
}

TL_INLINE bool tl_truth(tl_In value) {
    return !l_isfalse(value);
}

TL_INLINE int64_t tl_integer(tl_In value) {
    return ivalue(value);
}

TL_INLINE double tl_float(tl_In value) {
    return fltvalue(value);
}

TL_INLINE const char *tl_chars(tl_In value) {
    return getstr(tsvalue(value));
}

TL_INLINE size_t tl_length(tl_In value) {
    return tsslen(tsvalue(value));
}

// How many parameters a function declares, or -1 if it takes any number.
TL_INLINE int tl_arity(tl_In function) {
    if (!ttisLclosure(function)) {
        return -1;
    }
    const Proto *proto = clLvalue(function)->p;
    return proto->is_vararg ? -1 : proto->numparams;
}

TL_INLINE tl_Box *tl_box_in_block(void *block) {
    return (tl_Box *)((char *)block + udatamemoffset(0));
}

TL_INLINE void *tl_block_of_box(tl_Box *box) {
    return (char *)box - udatamemoffset(0);
}

// The size of the allocation that holds a box with no bytes after it.
#define TL_BOX_BLOCK_SIZE sizeudata(0, sizeof(tl_Box))

// NULL unless the value stands for a host value.
TL_INLINE tl_Box *tl_box(tl_In value) {
    if (!ttisfulluserdata(value) || !(uvalue(value)->marked & TL_BOX_MARK)) {
        return NULL;
    }
    return tl_box_in_block(uvalue(value));
}

// ---- Making ------------------------------------------------------------------------------------

// A value that nothing anchors yet: store it before anything else allocates.
typedef TValue tl_Made;

// A table that stays alive until the environment closes. NULL until it is made.
typedef Table *tl_Pinned;

TL_INLINE tl_Made tl_make_tagged(Value value, int tag) {
    return (tl_Made){value, (lu_byte)tag};
}

TL_INLINE tl_Made tl_make_nil(void) {
    return tl_make_tagged((Value){.i = 0}, LUA_VNIL);
}

TL_INLINE tl_Made tl_make_boolean(bool value) {
    return tl_make_tagged((Value){.i = 0}, value ? LUA_VTRUE : LUA_VFALSE);
}

TL_INLINE tl_Made tl_make_integer(int64_t value) {
    return tl_make_tagged((Value){.i = value}, LUA_VNUMINT);
}

TL_INLINE tl_Made tl_make_float(double value) {
    return tl_make_tagged((Value){.n = value}, LUA_VNUMFLT);
}

TL_INLINE tl_Made tl_make_pointer(const void *pointer) {
    return tl_make_tagged((Value){.p = (void *)pointer}, LUA_VLIGHTUSERDATA);
}

TL_INLINE tl_Made tl_make_copy(tl_In value) {
    return tl_make_tagged(value->value_, value->tt_);
}

TL_INLINE tl_Made tl_make_string(lua_State *L, const char *chars, size_t length) {
    TString *string = luaS_newlstr(L, length ? chars : "", length);
    return tl_make_tagged((Value){.gc = obj2gco(string)}, ctb(string->tt));
}

TL_INLINE tl_Made tl_make_from_box(tl_Box *box) {
    return tl_make_tagged((Value){.gc = tl_block_of_box(box)}, ctb(LUA_VUSERDATA));
}

// luaC_newobj, for a userdata with our mark.
__attribute__((visibility("hidden"))) GCObject *tl_engine_new_box_object(lua_State *L, size_t size);

// An unanchored userdata with `size` bytes after its box.
TL_INLINE tl_Box *tl_box_new(lua_State *L, tl_Pinned metatable, size_t size) {
    GCObject *object = tl_engine_new_box_object(L, sizeudata(0, sizeof(tl_Box) + size));
    Udata0 *userdata = (Udata0 *)object;
    userdata->nuvalue = 0;
    userdata->len = sizeof(tl_Box) + size;
    userdata->metatable = metatable;
    // A script may have given the metatable a __gc. Usually its cached absence answers.
    if (TL_UNLIKELY(!(metatable->flags & (1U << TM_GC)))) {
        luaC_checkfinalizer(L, object, metatable);
    }
    return tl_box_in_block(userdata);
}

// True between the collector giving up on a box and freeing it.
TL_INLINE bool tl_box_is_condemned(lua_State *L, tl_Box *box) {
    return isdead(G(L), (GCObject *)tl_block_of_box(box));
}

// The Lua function that is running, or that called the running C function. NULL if neither.
TL_INLINE CallInfo *tl_lua_caller(lua_State *L) {
    CallInfo *ci = L->ci;
    if (!isLua(ci)) {
        ci = ci->previous;
    }
    return ci && isLua(ci) ? ci : NULL;
}

TL_INLINE tl_Birth tl_birth_now(lua_State *L) {
    const CallInfo *ci = tl_lua_caller(L);
    const Instruction *maker = ci ? ci->u.l.savedpc - 1 : NULL;
    // A return may run hooks and __close, and no instruction need follow it.
    bool is_last = !maker || (GET_OPCODE(*maker) >= OP_RETURN && GET_OPCODE(*maker) <= OP_RETURN1);
    return is_last ? 0 : tl_birth_by(maker);
}

// ---- The stack ---------------------------------------------------------------------------------

TL_INLINE void tl_stack_reserve(lua_State *L, int count) {
    luaD_checkstack(L, count);
    if (L->ci->top.p < L->top.p + count) {
        L->ci->top.p = L->top.p + count;
    }
}

// Lets the public API be used above a frame that did not ask for it, even a Lua function's.
typedef struct tl_Loan {
    ptrdiff_t top;
    ptrdiff_t limit;
} tl_Loan;

TL_INLINE tl_Loan tl_stack_mark(lua_State *L) {
    return (tl_Loan){savestack(L, L->top.p), savestack(L, L->ci->top.p)};
}

TL_INLINE tl_Loan tl_stack_borrow(lua_State *L) {
    tl_Loan loan = tl_stack_mark(L);
    tl_stack_reserve(L, LUA_MINSTACK);
    return loan;
}

TL_INLINE void tl_stack_return(lua_State *L, tl_Loan loan) {
    L->top.p = restorestack(L, loan.top);
    L->ci->top.p = restorestack(L, loan.limit);
}

TL_INLINE void tl_store(TValue *target, tl_Made value) {
    target->value_ = value.value_;
    target->tt_ = value.tt_;
}

TL_INLINE void tl_push(lua_State *L, tl_Made value) {
    lua_assert(L->top.p < L->ci->top.p);
    tl_store(s2v(L->top.p++), value);
}

TL_INLINE void tl_collect_if_due(lua_State *L) {
    luaC_checkGC(L);
}

// lua_call, less what only continuations and LUA_MULTRET need.
TL_INLINE void tl_call_function(lua_State *L, int argument_count, int result_count) {
    luaD_callnoyield(L, L->top.p - argument_count - 1, result_count);
}

// ---- Tables ------------------------------------------------------------------------------------

// Pins the table on top.                                                              [-1, +0, m]
static inline tl_Pinned tl_pin(lua_State *L) {
    Table *table = hvalue(s2v(L->top.p - 1));
    lua_rawsetp(L, LUA_REGISTRYINDEX, table);
    table->marked |= TL_BOX_MARK;
    return table;
}

TL_INLINE bool tl_table_is_pinned(const Table *table) {
    return TL_UNLIKELY(table->marked & TL_BOX_MARK);
}

// Pins the table on top in the place of another.                                     [-1, +0, m]
static inline void tl_repin(lua_State *L, tl_Pinned *table) {
    tl_Pinned old = *table;
    *table = tl_pin(L);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, old);
}

TL_INLINE void tl_pinned_push(lua_State *L, tl_Pinned table) {
    tl_push(L, tl_make_tagged((Value){.gc = obj2gco(table)}, ctb(LUA_VTABLE)));
}

// The entry at `index`, which is nil if there is none.
TL_INLINE tl_In tl_pinned_at(tl_Pinned table, int64_t index) {
    return (uint64_t)index - 1U < table->alimit ? &table->array[index - 1] : luaH_getint(table, index);
}

// Replaces an entry that is there, or one in the array part that the table was created with.
TL_INLINE void tl_pinned_replace(lua_State *L, tl_Pinned table, int index, tl_In value) {
    setobj2t(L, (TValue *)tl_pinned_at(table, index), value);
    luaC_barrierback(L, obj2gco(table), value);
}

// An entry of a table, which can be read, or overwritten with a value that the collector ignores.
typedef TValue *tl_Entry;

// The table's own entry for a short string. NULL if there is none, and for any other key.
TL_INLINE tl_Entry tl_pinned_find(tl_Pinned table, tl_In name) {
    if (!ttisshrstring(name)) {
        return NULL;
    }
    const TString *key = tsvalue(name);
    for (Node *node = gnode(table, lmod(key->hash, sizenode(table)));; node += gnext(node)) {
        if (TL_LIKELY(keyisshrstr(node) && keystrval(node) == key)) {
            return isempty(gval(node)) ? NULL : gval(node);
        }
        if (gnext(node) == 0) {
            return NULL;
        }
    }
}

// The same for any table, and for integer keys too. NULL if `table` is no table.
TL_INLINE tl_Entry tl_table_find(tl_In table, tl_In key) {
    if (!ttistable(table)) {
        return NULL;
    }
    if (!ttisinteger(key)) {
        return tl_pinned_find(hvalue(table), key);
    }
    tl_In entry = tl_pinned_at(hvalue(table), ivalue(key));
    return isempty(entry) ? NULL : (TValue *)entry;
}

// lua_next, which need not look for the key on top: `*position` remembers it, and starts at 0.
TL_INLINE bool tl_table_next(lua_State *L, int index, size_t *position) {
    const Table *table = hvalue(tl_in(L, index));
    size_t length = luaH_realasize(table);
    for (; *position < length; ++*position) {
        if (!isempty(&table->array[*position])) {
            tl_store(s2v(L->top.p - 1), tl_make_integer((int64_t)*position + 1));
            tl_push(L, tl_make_copy(&table->array[(*position)++]));
            return true;
        }
    }
    while (*position - length < (size_t)sizenode(table)) {
        const Node *node = gnode(table, (*position)++ - length);
        if (!isempty(gval(node))) {
            tl_store(s2v(L->top.p - 1), tl_make_tagged(node->u.key_val, node->u.key_tt));
            tl_push(L, tl_make_copy(gval(node)));
            return true;
        }
    }
    L->top.p--;
    return false;
}

// The box that the table holds under a function, or NULL.
TL_INLINE tl_Box *tl_pinned_find_box(tl_Pinned table, tl_In function) {
    return tl_box(luaH_get(table, function));
}

// n if the table's keys are just 1 to n and that is cheap to tell; otherwise -1.
static inline int64_t tl_table_dense_length(tl_In value) {
    const Table *table = hvalue(value);
    if (!isdummy(table)) {
        return -1;
    }
    unsigned size = luaH_realasize(table);
    unsigned length = 0;
    while (length < size && !isempty(&table->array[length])) {
        length++;
    }
    for (unsigned i = length; i < size; i++) {
        if (!isempty(&table->array[i])) {
            return -1;
        }
    }
    return length;
}

#endif
