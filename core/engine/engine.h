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

#include "engine/lua54/values.h"

#pragma GCC visibility push(hidden)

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

// How many calls are in progress.
int tl_engine_depth(lua_State *L);

// Whether the running index is the first half of `object:name()`.
bool tl_engine_is_method_lookup(lua_State *L);

#pragma GCC visibility pop

#endif
