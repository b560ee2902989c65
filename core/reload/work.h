// One reload in progress. The heap is walked first and stays frozen, so an object is old exactly if it is
// a node of the walk, and no object or string goes away meanwhile. Then, each in a file of its name:
//
//   journal   the new source runs, while what it changes in old objects is noted, or undone if it fails
//   match     fresh functions and tables are paired with the old ones that they stand for
//   closures  so are callbacks that have no name, by what they have captured
//   repeats   callbacks that it registered a second time are taken out again
//   merge     old tables get the new fields
//   upvalues  new functions get the old locals
//   inner     closures that old functions made get successors too
//   replace   each reference moves from an old function to the new, and from a fresh table to the old
//   report    what still runs old code, or kept its old value
#ifndef TL_RELOAD_WORK_H
#define TL_RELOAD_WORK_H

#include "engine/code.h"
#include "heap/walk.h"

// An old object's node, or from -1 down a fresh object. 0 for any other value.
typedef int32_t tl_Id;

enum {
    TL_MARK_OWN = 1 << 0,          // A function of this module.
    TL_MARK_INNER = 1 << 1,        // One that another of them makes.
    TL_MARK_SAVED = 1 << 2,        // In the journal.
    TL_MARK_SELF_WRITTEN = 1 << 3, // A table that the module's own code assigned to.
    TL_MARK_MODULE = 1 << 4,       // The value of another module.
    TL_MARK_GLOBAL = 1 << 5,       // The value of a global.
    TL_MARK_HOLDER = 1 << 6,       // It may refer to something that is replaced.
    TL_MARK_REPORTED = 1 << 7,
};

typedef struct tl_Traits {
    tl_Id partner; // An old function's successor, or a fresh object's original.
    uint8_t marks;
    uint8_t candidates;
} tl_Traits;

typedef struct tl_Pair {
    tl_Id old;
    tl_Id fresh;
    int32_t cost;
    int32_t order;
    const char *name; // Of the field or local where the two met.
} tl_Pair;

// Every step finds these at the bottom of its stack.
enum {
    TL_WORK_CHUNK = 1,
    TL_WORK_LOADED,
    // The tables from here on start empty.
    TL_WORK_SAVED,    // By node, a copy of its entries or upvalues; by the negative, its metatable.
    TL_WORK_FRESH,    // From a fresh object to its id, and back.
    TL_WORK_LOCALS,   // From a local's name to its place in old functions, or false if it has several.
    TL_WORK_ASSIGNED, // The set of upvalues that functions assign to.
    TL_WORK_OUTDATED,
    TL_WORK_KEPT,
    TL_WORK_END,
};

typedef struct tl_Work {
    lua_State *L;
    tl_Heap *heap;
    const char *module;
    const char *old_source; // As lua_getinfo names them.
    const char *new_source;
    tl_Traits *old;
    TL_ARRAY(tl_Traits) fresh;
    tl_Integers own;   // The old functions of this module.
    tl_Integers saved; // The journal, in order.
    TL_ARRAY(tl_Pair) pairs;
    size_t memory_limit;
    bool is_quiet; // Old functions go unreported.
} tl_Work;

// ---- Objects -----------------------------------------------------------------------------------

tl_Id tl_work_id(tl_Work *work, int index);
// A new id for a fresh object, which tl_work_id does not learn of.
tl_Id tl_work_add(tl_Work *work, int index, tl_Traits traits);
void tl_work_push(const tl_Work *work, tl_Id id); // [-0, +1, -]

// Valid until another fresh object is met. Those of id 0 are all zero.
static inline tl_Traits *tl_work_traits(const tl_Work *work, tl_Id id) {
    return id >= 0 ? &work->old[id] : &work->fresh.items[-id - 1];
}

static inline bool tl_work_is(const tl_Work *work, tl_Id id, int marks) {
    return tl_work_traits(work, id)->marks & marks;
}

static inline bool tl_is_lua_function(lua_State *L, int index) {
    return lua_isfunction(L, index) && !lua_iscfunction(L, index);
}

// Whether code is this module's, old or new.
bool tl_work_is_own_source(const tl_Work *work, const char *source);
bool tl_work_owns(const tl_Work *work, int index);

// The line where a function starts.
int tl_work_line(const tl_Work *work, tl_Id function);

// The number of the function's upvalue of that name, or 0.
int tl_work_find_upvalue(lua_State *L, int function, const char *name);

void tl_work_copy_entries(lua_State *L, int from, int to);

// Marks the module's old functions, and what the new source has made or named.
void tl_work_survey(tl_Work *work);

// Pairs pieces of code: those with equal hashes, and then the rest in order if as many are left on each
// side. Returns, for each old piece, the number of a new one from 1, or 0.
typedef TL_ARRAY(uint64_t) tl_Hashes;
int32_t *tl_work_align(const tl_Work *work, tl_Hashes old, tl_Hashes fresh);

// ---- The steps ---------------------------------------------------------------------------------

// As lua_pcall with one result. After an error, old tables and upvalues are as they were.
int tl_journal_run(tl_Work *work, int argument_count);
// Pushes the copy of a table from before the run, or nil if it is not in the journal.  [-0, +1, -]
bool tl_journal_push_copy(const tl_Work *work, tl_Id table);

// The module, if that function is the one that calls a reloaded top level. Otherwise NULL.
const char *tl_journal_module_of(lua_State *L, lua_CFunction function);
void tl_origin_open(lua_State *L);

// Pushes the set of a table's keys that other modules' code changed, or nil.           [-0, +1, m]
bool tl_journal_push_foreign_keys(const tl_Work *work, tl_Id table);

void tl_match(tl_Work *work);
// Whether the values at these indices are paired.
bool tl_match_is_pair(tl_Work *work, int old, int fresh);

void tl_closures_pair(tl_Work *work);

// The Lua function in the entry on top: its key, its value, or the first in a record that is its value.
tl_Id tl_repeats_callback(tl_Work *work);
// Callbacks in a journaled table: `propose` gets each old one with the new one in its place.
void tl_repeats_propose(tl_Work *work, tl_Id table, void (*propose)(void *, tl_Id, tl_Id), void *context);
void tl_repeats_remove(tl_Work *work, tl_Id table);

void tl_merge(tl_Work *work);

// Fills TL_WORK_LOCALS and TL_WORK_ASSIGNED.
void tl_upvalues_survey(tl_Work *work);
// Pushes an old function that has the fresh function's nth upvalue, and returns its number there; or
// pushes nothing and returns 0. `old` is tried first, unless it is 0.               [-0, +(0|1), m]
int tl_upvalues_push_original(tl_Work *work, tl_Id old, int fresh, int n);
void tl_upvalues_join(tl_Work *work);

// Pushes a table from the old code inside paired functions to how the new is made.    [-0, +1, m]
void tl_inner_push_recipes(const tl_Work *work);
// The code that succeeds that of the old function on top, or NULL.
const void *tl_inner_new_code(lua_State *L, int recipes);
void tl_inner_renew(tl_Work *work);
void tl_replace(tl_Work *work);

void tl_report_function(tl_Work *work, tl_Id function, const char *problem);
// The call's lua_Debug has its "Sl" fields.
void tl_report_call(const tl_Work *work, const lua_Debug *call, bool is_suspended);
// That `holder.key`, or the local `holder` if `key` is 0, stays `old` against the new source.
void tl_report_kept(const tl_Work *work, const char *holder, int key, int old, int fresh);
void tl_report_push(const tl_Work *work); // [-0, +1, m]
// The same as TL_DO_RELOAD gives it. Reading a string takes no memory, of which a reload may have left none.
void tl_report_push_packed(const tl_Work *work); // [-0, +1, m]

#endif
