// The primitives of lua54/values.h, on the public API. Include engine/engine.h instead of this.
//
// The API shows no value in place, so a tl_In is a note of where the value is, which the compiler
// mostly reduces to an index.
#ifndef TL_ENGINE_PORTABLE_VALUES_H
#define TL_ENGINE_PORTABLE_VALUES_H

#include "engine/portable/api.h"
#include "engine/portable/state.h"

// A message handler is a call, which a trace must leave out.
#define TL_HANDLER_LEVELS 1
#define TL_ENGINE_FEATURES 0

// The tl_State is apart from the environment, since Lua must find it before there is one.
typedef char tl_EngineState;

TL_INLINE tl_Env *tl_env_of(lua_State *L) {
    return tl_state_of(L)->env;
}

typedef enum tl_Held {
    TL_HELD_AS_NIL,
    TL_HELD_AS_BOOLEAN,
    TL_HELD_AS_INTEGER,
    TL_HELD_AS_FLOAT,
    TL_HELD_ON_STACK, // At the absolute `index` of `L`.
    TL_HELD_IN_TABLE, // Under the key `integer` in the table that the registry has at `index`.
    TL_HELD_ON_TOP,   // Just made, and on top until tl_push makes that official.
} tl_Held;

typedef struct tl_Made {
    tl_Held held;
    int index;
    lua_State *L; // For an entry, the side thread.
    // Or a float's bits. With a union here the compiler would keep the whole note in memory.
    int64_t integer;
} tl_Made;

typedef union tl_Bits {
    int64_t integer;
    double number;
} tl_Bits;

typedef tl_Made tl_In;

typedef struct tl_Pin {
    int reference;
    lua_State *side;
} * tl_Pinned;

// All that the primitives can say of a value.
typedef struct tl_Readout {
    int type;
    bool truth;
    bool is_integer;
    int64_t integer;
    double number;
    const char *chars;
    size_t length;
    tl_Box *box;
} tl_Readout;

struct tl_Type;

#pragma GCC visibility push(hidden)

// For the rare value that is read while it is not on the stack.
tl_Readout tl_readout_of(tl_Made value);

int tl_arity(tl_In function);
tl_Birth tl_birth_now(lua_State *L);
tl_Pinned tl_pin(lua_State *L);
void tl_repin(lua_State *L, const tl_Pinned *table);
void tl_pinned_replace(lua_State *L, tl_Pinned table, int index, tl_In value);
void tl_box_enrol(lua_State *L, tl_Box *proxy);
void tl_boxes_note_new_handles(lua_State *L);
TL_NORETURN void tl_stack_raise_overflow(lua_State *L);
void tl_metatable_specialize(lua_State *L, struct tl_Type *type, bool is_static);

// Pushes a proxy that the table by handle lacks, if a finalizer has kept it alive.    [-0, +(0|1), m]
bool tl_box_push_survivor(lua_State *L, tl_Box *proxy);

#pragma GCC visibility pop

// ---- Reading -----------------------------------------------------------------------------------

TL_INLINE tl_In tl_in(lua_State *L, int index) {
    return (tl_Made){
        .held = TL_HELD_ON_STACK, .L = L, .index = index > 0 ? index : lua_gettop(L) + index + 1};
}

TL_INLINE tl_In tl_in_after(tl_In first, int distance) {
    return (tl_Made){.held = TL_HELD_ON_STACK, .L = first.L, .index = first.index + distance};
}

TL_INLINE tl_In tl_in_at(const tl_Made *value) {
    return *value;
}

// A copy by fields. Passed whole, the original would be kept in memory on every path, and a processor
// stalls when it reads in one piece what it has just written in several.
TL_INLINE tl_In tl_in_apart(tl_In value) {
    return (tl_Made){value.held, value.index, value.L, value.integer};
}

// Tells the compiler which sort of index it is, so that the API need not ask.
TL_INLINE int tl_absolute(int index) {
    if (index <= 0) {
        __builtin_unreachable();
    }
    return index;
}

#define TL_READ(value, function, field)                                                                      \
    (TL_LIKELY((value).held == TL_HELD_ON_STACK) ? function((value).L, tl_absolute((value).index))           \
                                                 : tl_readout_of(tl_in_apart(value)).field)

TL_INLINE tl_Box *tl_box_at(lua_State *L, int index) {
    return tl_sealed_at(L, index, TL_SEAL_BOX);
}

TL_INLINE void tl_push_entry(lua_State *L, tl_In entry) {
    tl_state_push(L, entry.index);
    lua_rawgeti(L, -1, entry.integer);
    lua_copy(L, -1, -2);
    lua_pop(L, 1);
}

TL_INLINE int tl_lua_type(tl_In value) {
    if (value.held == TL_HELD_IN_TABLE) {
        tl_state_push(value.L, value.index);
        int type = lua_rawgeti(value.L, -1, value.integer);
        lua_pop(value.L, 2);
        return type;
    }
    return TL_READ(value, lua_type, type);
}

TL_INLINE bool tl_is_nil(tl_In value) {
    return tl_lua_type(value) == LUA_TNIL;
}

TL_INLINE bool tl_is_boolean(tl_In value) {
    return tl_lua_type(value) == LUA_TBOOLEAN;
}

TL_INLINE bool tl_is_integer(tl_In value) {
    return TL_READ(value, lua_isinteger, is_integer);
}

TL_INLINE bool tl_is_float(tl_In value) {
    return tl_lua_type(value) == LUA_TNUMBER && !tl_is_integer(value);
}

TL_INLINE bool tl_is_string(tl_In value) {
    return tl_lua_type(value) == LUA_TSTRING;
}

TL_INLINE bool tl_truth(tl_In value) {
    return TL_READ(value, lua_toboolean, truth);
}

TL_INLINE int64_t tl_integer(tl_In value) {
    return TL_READ(value, lua_tointeger, integer);
}

TL_INLINE double tl_float(tl_In value) {
    return TL_READ(value, lua_tonumber, number);
}

TL_INLINE const char *tl_chars(tl_In value) {
    return TL_READ(value, lua_tostring, chars);
}

TL_INLINE size_t tl_length(tl_In value) {
    return TL_READ(value, (size_t)lua_rawlen, length);
}

TL_INLINE tl_Box *tl_box(tl_In value) {
    return TL_READ(value, tl_box_at, box);
}

TL_INLINE tl_Box *tl_box_in_block(void *block) {
    return (tl_Box *)((char *)block + tl_userdata_offset + sizeof(tl_Seal));
}

#define TL_BOX_BLOCK_SIZE (tl_userdata_offset + sizeof(tl_Seal) + sizeof(tl_Box))

// ---- Making ------------------------------------------------------------------------------------

TL_INLINE tl_Made tl_make_nil(void) {
    return (tl_Made){.held = TL_HELD_AS_NIL};
}

TL_INLINE tl_Made tl_make_boolean(bool value) {
    return (tl_Made){.held = TL_HELD_AS_BOOLEAN, .integer = value};
}

TL_INLINE tl_Made tl_make_integer(int64_t value) {
    return (tl_Made){.held = TL_HELD_AS_INTEGER, .integer = value};
}

TL_INLINE tl_Made tl_make_float(double value) {
    return (tl_Made){.held = TL_HELD_AS_FLOAT, .integer = (tl_Bits){.number = value}.integer};
}

// Only the copy of a number outlasts the original.
TL_INLINE tl_Made tl_make_copy(tl_In value) {
    if (value.held == TL_HELD_ON_STACK && tl_lua_type(value) == LUA_TNUMBER) {
        return tl_is_integer(value) ? tl_make_integer(tl_integer(value)) : tl_make_float(tl_float(value));
    }
    return value;
}

TL_INLINE tl_Made tl_make_string(lua_State *L, const char *chars, size_t length) {
    TL_WITHOUT_STEP(L, lua_pushlstring(L, length ? chars : "", length));
    return (tl_Made){.held = TL_HELD_ON_TOP};
}

// tl_box_new or tl_box_is_condemned has pushed it.
TL_INLINE tl_Made tl_make_from_box(const tl_Box *box) {
    (void)box;
    return (tl_Made){.held = TL_HELD_ON_TOP};
}

TL_INLINE void tl_pinned_push(lua_State *L, tl_Pinned table) {
    tl_state_push(L, table->reference);
}

TL_INLINE tl_Box *tl_box_new(lua_State *L, tl_Pinned metatable, size_t size) {
    tl_Box *box = tl_sealed_push(L, TL_SEAL_BOX, sizeof *box + size);
    tl_pinned_push(L, metatable);
    lua_setmetatable(L, -2);
    return box;
}

// Pushes the proxy if the table by handle has it.                                     [-0, +(0|1), -]
TL_INLINE bool tl_box_push_enrolled(lua_State *L, tl_Box *proxy) {
    tl_state_push(L, tl_state_of(L)->proxies);
    lua_rawgeti(L, -1, proxy->handle);
    if (TL_LIKELY(lua_touserdata(L, -1) == (tl_Seal *)proxy - 1)) {
        lua_copy(L, -1, -2);
        lua_pop(L, 1);
        return true;
    }
    lua_pop(L, 2);
    return false;
}

TL_INLINE bool tl_box_is_condemned(lua_State *L, tl_Box *proxy) {
    return !tl_box_push_enrolled(L, proxy) && !tl_box_push_survivor(L, proxy);
}

// ---- The stack ---------------------------------------------------------------------------------

// What the primitives themselves push for a moment.
#define TL_SPARE_SLOTS 4

TL_INLINE void tl_stack_reserve(lua_State *L, int count) {
    if (TL_UNLIKELY(!lua_checkstack(L, count + TL_SPARE_SLOTS))) {
        tl_stack_raise_overflow(L);
    }
}

typedef struct tl_Loan {
    int top;
} tl_Loan;

TL_INLINE tl_Loan tl_stack_mark(lua_State *L) {
    return (tl_Loan){lua_gettop(L)};
}

TL_INLINE tl_Loan tl_stack_borrow(lua_State *L) {
    tl_stack_reserve(L, LUA_MINSTACK);
    return tl_stack_mark(L);
}

TL_INLINE void tl_stack_return(lua_State *L, tl_Loan loan) {
    lua_settop(L, loan.top);
}

// LuaJIT keeps a wide integer in a userdata.
TL_INLINE bool tl_push_may_allocate(tl_Made value) {
#if LUA_VERSION_NUM == 501
    return value.held == TL_HELD_AS_INTEGER && tl_integer_is_wide(value.integer);
#else
    (void)value;
    return false;
#endif
}

TL_INLINE void tl_push(lua_State *L, tl_Made value) {
    if (value.held == TL_HELD_AS_INTEGER) {
        lua_pushinteger(L, value.integer);
    } else if (value.held == TL_HELD_AS_FLOAT) {
        lua_pushnumber(L, (tl_Bits){value.integer}.number);
    } else if (value.held == TL_HELD_AS_BOOLEAN) {
        lua_pushboolean(L, (int)value.integer);
    } else if (value.held == TL_HELD_IN_TABLE) {
        tl_push_entry(L, value);
    } else if (value.held == TL_HELD_ON_STACK) {
        lua_pushvalue(L, value.index);
    } else if (value.held == TL_HELD_AS_NIL) {
        lua_pushnil(L);
    }
}

TL_INLINE void tl_collect_if_due(lua_State *L) {
    tl_State *state = tl_state_of(L);
    if (TL_UNLIKELY(state->is_step_due)) {
        state->is_step_due = false;
        // Pushing a string ends with the step.
        lua_pushlstring(L, "", 0);
        lua_pop(L, 1);
    }
}

TL_INLINE void tl_call_function(lua_State *L, int argument_count, int result_count) {
    lua_call(L, argument_count, result_count);
}

// ---- Tables ------------------------------------------------------------------------------------

TL_INLINE tl_In tl_pinned_at(tl_Pinned table, int64_t index) {
    return (tl_In){.held = TL_HELD_IN_TABLE, .index = table->reference, .L = table->side, .integer = index};
}

// The API has no way to a table's entries but the ordinary one, so callers always take that.
typedef tl_Made *tl_Entry;

TL_INLINE tl_Entry tl_table_find(tl_In table, tl_In key) {
    (void)table;
    (void)key;
    return NULL;
}

// Gives a copy of a number or a boolean, which needs no anchor. The table must be a pinned one's entry.
#define tl_table_read(table, key, wants_primitive)                                                           \
    ((wants_primitive) ? tl_table_copy_entry(table, key, &(tl_Made){0}) : NULL)

TL_INLINE tl_Entry tl_table_copy_entry(tl_In table, tl_In key, tl_Made *copy) {
    lua_State *side = table.L;
    if (key.held == TL_HELD_AS_NIL || tl_push_may_allocate(key)) {
        return NULL;
    }
    int top = lua_gettop(side);
    int type = LUA_TNIL;
    tl_state_push(side, table.index);
    if (lua_rawgeti(side, -1, table.integer) == LUA_TTABLE) {
        tl_push(side, key);
        type = lua_rawget(side, -2);
    }
    if (type == LUA_TNUMBER) {
        *copy = tl_make_copy(tl_in(side, -1));
    } else if (type == LUA_TBOOLEAN) {
        *copy = tl_make_boolean(lua_toboolean(side, -1));
    }
    lua_settop(side, top);
    return type == LUA_TNUMBER || type == LUA_TBOOLEAN ? copy : NULL;
}

#define tl_pinned_find(table, name) ((tl_Entry)NULL)

#define tl_table_next(L, index, position) ((void)(position), lua_next(L, index))

TL_INLINE void tl_store(tl_Entry target, tl_Made value) {
    *target = value;
}

TL_INLINE int64_t tl_table_dense_length(tl_In value) {
    (void)value;
    return -1;
}

TL_INLINE tl_Box *tl_pinned_find_box(tl_Pinned table, tl_In function) {
    lua_State *L = function.L;
    tl_pinned_push(L, table);
    tl_push(L, function);
    lua_rawget(L, -2);
    tl_Box *box = tl_box_at(L, -1);
    lua_pop(L, 2);
    return box;
}

#endif
