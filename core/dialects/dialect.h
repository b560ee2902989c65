// A dialect is a set of switches in the core, and a front in core/lua that supplies its names.
//
// Each switch is read while a member is bound, or on a path that the default dialect takes only when
// it is about to convert slowly or fail. What is too rare to deserve C is a hook: a function of the front.
#ifndef TL_DIALECT_H
#define TL_DIALECT_H

#include "convert/fit.h"

struct tl_Call;
struct tl_Site;

enum {
    TL_SWITCH_STRICT_MEMBERS = 1 << 0,    // Reading a missing member is an error.
    TL_SWITCH_SHARED_METHODS = 1 << 1,    // A type shows instance methods, and an instance static ones.
    TL_SWITCH_EVENT_VALUES = 1 << 2,      // `object.Event = object.Event + handler`.
    TL_SWITCH_OUT_ARGUMENTS = 1 << 3,     // An `out` parameter has a place among the arguments.
    TL_SWITCH_WRITE_BACK = 1 << 4,        // A value by reference goes back into its argument.
    TL_SWITCH_TRUNCATION = 1 << 5,        // An integer type takes a fraction.
    TL_SWITCH_DOUBLE_OBJECTS = 1 << 6,    // An integer prefers double, and is one in an `object`.
    TL_SWITCH_INT_OBJECTS = 1 << 7,       // An integer in an `object` is an int, if it fits.
    TL_SWITCH_INTEGER_ENUMS = 1 << 8,     // An enum's value is an integer.
    TL_SWITCH_LOOSE_ARGUMENTS = 1 << 9,   // `null` is null; a string is a char[] or a LuaByteBuffer.
    TL_SWITCH_VALUE_SUBCLASSES = 1 << 10, // The host's front derives from LuaTable and its kin.
    TL_SWITCH_PLAIN_TEXT = 1 << 11,       // `tostring` gives just what ToString does.
};

// Any of the switches.
TL_INLINE bool tl_dialect_has(lua_State *L, uint32_t switches) {
    return TL_UNLIKELY(tl_env_of(L)->dialect.switches & switches);
}

TL_INLINE bool tl_dialect_is_chosen(lua_State *L) {
    return tl_dialect_has(L, UINT32_MAX);
}

// Sets the switches that the options ask for, and runs the front.
void tl_dialect_open(lua_State *L);

// Pushes a hook, or any other value that the front has left for the core.             [-0, +1, m]
int tl_dialect_push(lua_State *L, const char *name);

// ---- Members -----------------------------------------------------------------------------------

// Replaces the member on top, which may be nil, by what the dialect has under `name`. [-1, +1, e]
void tl_dialect_adapt_member(lua_State *L, tl_Type *type, bool is_static, const char *name);

// Pushes the value of the event whose function is at `change`.                        [-0, +1, m]
void tl_dialect_push_event(lua_State *L, int change, const tl_Type *type, const char *name);

// Assigns to the member on top if it is an event's value, and says whether it was.    [-0, +0, e]
bool tl_dialect_assign_event(lua_State *L, int object, int value);

// Pushes the function that a delegate of `type` calls in place of the one at `index`. [-0, +1, e]
void tl_dialect_push_callback(lua_State *L, int index, const tl_Type *type);

// Takes the `count` results on top, and returns how many are left for the script.
int tl_dialect_finish_call(lua_State *L, const tl_Method *method, const struct tl_Call *call, int count);

// ---- Values ------------------------------------------------------------------------------------

// Whether the dialect has a rule of its own for this value and type. If so it sets `fit`.
bool tl_dialect_fit(lua_State *L, int index, tl_Type *type, tl_Fit *fit);

// For TL_ROUTE_DIALECT, pushes what is converted in the value's place.                [-0, +1, e]
void tl_dialect_push_substitute(lua_State *L, const struct tl_Site *site, int index, tl_Type *type);

// As tl_convert_quick_rare, for a type that has no null.
bool tl_dialect_convert_quick(lua_State *L, tl_In value, const tl_Type *type, tl_Slot *slots);

// An integer as an `object`.
tl_Value tl_dialect_box_integer(lua_State *L, int64_t integer);

// Whether the value is a cell: a table whose first entry is passed in its place, and written back.
bool tl_dialect_is_cell(lua_State *L, int index);

#endif
