// The engine layer: the only code that knows which Lua this is.
//
// Cold code everywhere uses Lua's public API. Hot code uses the inline primitives of values.h,
// which hold no rule. None of them steps the collector, so no finalizer runs while a frame from the
// host is half read; callers end with tl_collect_if_due.
#ifndef TL_ENGINE_H
#define TL_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tidelock.h"

#include <lauxlib.h>
#include <lua.h>

#define TL_INLINE static inline __attribute__((always_inline))
#define TL_COLD __attribute__((cold, noinline))
#define TL_NORETURN __attribute__((noreturn, cold))
#define TL_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// The start of every userdata that stands for a host value. A struct's or enum's bytes follow.
typedef struct tl_Box {
    tl_TypeId type;
    // Above 0 while it holds a host object. A plain struct keeps its birth here instead.
    tl_Handle handle;
} tl_Box;

// Names the instruction that made a copy of a struct. Negative, or 0 for none.
typedef int32_t tl_Birth;

// The code counts too, since a copy may outlive its function, and another may take that one's address.
TL_INLINE tl_Birth tl_birth_by(const uint32_t *maker) {
    uint32_t place = (uint32_t)((uintptr_t)maker / sizeof *maker);
    return (tl_Birth)((place + maker[0] * 0x9E3779B1U + maker[1] * 0x85EBCA6BU) | 0x80000000U);
}

// lua54/values.h documents the primitives. Code that uses them must also suit the portable ones:
//  - a tl_In is no pointer: tl_in_at gives the one for a tl_Entry or for the address of a tl_Made;
//  - a tl_Made waits on top of the stack, so it goes to tl_push once, before anything else is pushed;
//  - tl_make_copy keeps only a number once the original has gone;
//  - tl_pinned_find, tl_table_find and tl_table_dense_length may always decline.
#ifdef TL_PORTABLE
#include "engine/portable/values.h"
#else
#include "engine/lua54/values.h"
#define TL_ENGINE_NAME "lua54"
#define TL_ENGINE_FEATURES TL_FEATURE_INTERRUPTS
#define tl_in_at(pointer) ((tl_In)(pointer))
// For passing a tl_In from a hot path to a function that is out of line.
#define tl_in_apart(value) (value)
// As tl_table_find, for an entry that is only read, and at once. More engines can give that.
#define tl_table_read(table, key, wants_primitive) tl_table_find(table, key)
// How many levels of the stack belong to whatever calls tl_trace_describe.
#define TL_HANDLER_LEVELS 0
// Lets tl_box_is_condemned find the proxy just made, which has its handle. Here its address is enough.
#define tl_box_enrol(L, proxy) ((void)0)
#define tl_boxes_note_new_handles(L) ((void)0)
// May put quicker metamethods in a type's new metatable, on top. Here the VM has the shortcuts.
#define tl_metatable_specialize(L, type, is_static) ((void)0)
#endif

// LuaJIT has these two in another form.
#if LUA_VERSION_NUM > 501
// Lets the C function on top, known to scripts as `name`, end with lua_yieldk or tl_pcall_then.
#define tl_make_yieldable(L, name) ((void)0)

// Ends a C function with a protected call that may yield, and then `continuation`.
TL_INLINE int tl_pcall_then(lua_State *L, int count, int handler, lua_KFunction continuation) {
    return continuation(L, lua_pcallk(L, count, LUA_MULTRET, handler, 0, continuation), 0);
}
#endif

#pragma GCC visibility push(hidden)

// lua_yieldk, for a C function that is not running as a continuation. It must return the result at once.
#ifdef TL_PORTABLE
#define tl_yield_then lua_yieldk
#else
int tl_yield_then(lua_State *L, int count, lua_KContext context, lua_KFunction continuation);
#endif

typedef void (*tl_Task)(lua_State *L, void *context);

// Runs `task` with LUA_MINSTACK free slots, catches any error, and restores the stack. After an
// error tl_trace_describe sees the stack as it was, and `report` gets the final error on top.
bool tl_engine_protect(lua_State *L, tl_Task task, tl_Task report, void *context);

// tl_call and tl_call_member, by a shorter way than calls/entry.h if the engine has one.
int32_t tl_engine_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame);
int32_t tl_engine_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame);

// Lets tl_engine_call_member find the method's name with no allocation.               [-0, +0, m]
struct tl_Method;
void tl_engine_note_name(lua_State *L, const struct tl_Method *method);

// Runs `task` with LUA_MINSTACK free slots, and with no finalizer running meanwhile.  [-0, +0, e]
void tl_engine_run_quietly(lua_State *L, tl_Task task, void *context);

// The environment's allocator, but where that refuses it collects, with no finalizer running, and tries
// again. The collector does not count the block.
void *tl_engine_resize(lua_State *L, void *block, size_t old_size, size_t new_size);

TL_NORETURN void tl_engine_raise_out_of_memory(lua_State *L);

// Whether the running assignment indexes a value that came straight from `birth` and has no name.
// Forgets a birth that can never matter again.
bool tl_engine_assigns_to_temporary(lua_State *L, tl_Birth *birth);

// To be called when a table of members loses an entry, since the engine may have noted it.
void tl_engine_forget_members(lua_State *L);

// Fills the slots of a TL_STRUCT from a table that names only its fields, if the engine can do so as
// tl_convert_quick would. On false the slots are as they were.
struct tl_Type;
bool tl_engine_copy_fields(lua_State *L, tl_In table, const struct tl_Type *type, tl_Slot *slots);

// How many entries a table has. -1 if it has a metatable, if the engine cannot tell cheaply, or if
// there are to be no keys and they are not just 1 to n.
int64_t tl_engine_count_entries(tl_In table, bool has_keys);

// Converts each entry of such a table with tl_convert_quick, after its key unless `key_type` is NULL.
// Gives the slot after them, or NULL.
tl_Slot *tl_engine_copy_entries(lua_State *L, tl_In table, const struct tl_Type *key_type,
                                const struct tl_Type *type, tl_Slot *slots);

// How many calls are in progress.
int tl_engine_depth(lua_State *L);

// Whether the running index is the first half of `object:name()`.
bool tl_engine_is_method_lookup(lua_State *L);

#pragma GCC visibility pop

#endif
