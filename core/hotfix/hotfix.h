// Patches of C# methods. The weaver gives each marked method a slot, and an original: a method with
// the same signature that runs its own body. Here a woven method is known by its original.
//
// A patch is a binder: a function that the host calls once for each overload and instantiation that
// runs, and that gives the function to call from then on.
#ifndef TL_HOTFIX_H
#define TL_HOTFIX_H

#include "types/method.h"

typedef enum tl_PatchStyle {
    TL_PATCH_REPLACE, // xlua.hotfix
    TL_PATCH_EXTEND,  // util.hotfix_ex: while it runs, a call of the method runs the original.
    TL_PATCH_WRAP,    // tidelock.hotfix: it takes the original first.
} tl_PatchStyle;

// Adds to the libraries `xlua` and `tidelock`.
void tl_hotfix_open(lua_State *L);

// Whether the type itself declares a method of that name that has a patch.
bool tl_hotfix_is_patched(lua_State *L, tl_Type *type, const char *name);

// Pushes a copy of which patches are on, for a reload.                                [-0, +1, m]
void tl_hotfix_push_state(lua_State *L);

// Goes back to the copy at that absolute index.                                       [-0, +0, e]
void tl_hotfix_restore_state(lua_State *L, int state);

// ---- targets.c ----

// The originals that the type declares under a plain name, or NULL.
const tl_Group *tl_hotfix_originals(lua_State *L, tl_Type *type, const char *name);

// Those that a name or a selector picks. Raises, and says why, if there is none.
const tl_Group *tl_hotfix_targets(lua_State *L, tl_Type *type, const char *key);

// ---- binder.c ----

// Replaces the function on top by a patch of `targets`.                               [-1, +1, e]
void tl_hotfix_make_binder(lua_State *L, const tl_Group *targets, tl_PatchStyle style);

// tidelock.type_arguments.
int tl_hotfix_type_arguments(lua_State *L);

// Calls the function `name` of tidelock.wrappers with the `count` values on top.  [-count, +1, e]
void tl_hotfix_wrap(lua_State *L, const char *name, int count);

// ---- extending.c ----

// Pushes `enter` for wrappers.extending. `fix` is a framed function.                  [-0, +1, m]
void tl_hotfix_push_enter(lua_State *L, int fix, const tl_Group *targets);

// ---- given.c ----

// Pushes the record of one call. The stack holds only, for each of the first `exact_count` inputs, a
// proxy of what the caller gave or nil; and then the arguments.                       [-0, +1, m]
void tl_given_push(lua_State *L, const tl_Method *signature, const tl_Method *original, int exact_count);

// Wraps the original on top, to give it what the caller gave. `record` is absolute.   [-1, +1, m]
void tl_given_wrap(lua_State *L, int record);

// Whether the value is a record of a call of `original`, whose body is not running for it now.
bool tl_given_is_waiting(lua_State *L, int record, const tl_Method *original);

// ---- succession.c ----

typedef enum tl_Kinship {
    TL_KIN_NONE,
    TL_KIN_SIBLING,  // One reload has put on both.
    TL_KIN_NEW_HEIR, // The reload that is running has put it on, and an earlier run of that module the other.
    TL_KIN_HEIR,     // The same for a reload that is over.
} tl_Kinship;

void tl_succession_begin_reload(lua_State *L);

// Notes which module's top level has made the binder on top.                          [-0, +0, m]
void tl_succession_note(lua_State *L);

// What the binder at the absolute index `later` is to the one at `earlier`.
tl_Kinship tl_succession_kinship(lua_State *L, int later, int earlier);

// ---- callee.c ----

// Pushes a ticket, which makes tl_callee_is work until it is called or collected. A call of it
// returns its arguments.                                                              [-0, +1, m]
void tl_callee_watch(lua_State *L);

// Whether the host is running that method because Lua called it, and not through other C#.
bool tl_callee_is(lua_State *L, const tl_Method *original);

// ---- base.c ----

// Notes that the function on top patches `type`. It may replace it by a wrapper.      [-1, +1, e]
void tl_hotfix_claim(lua_State *L, tl_Type *type);

// The type whose code is asking for `base(object).name`, where `actual` is the object's.
tl_Type *tl_hotfix_base_caller(lua_State *L, tl_Type *actual, const char *name);

#endif
