// Finds, for every live object, one path that keeps it alive, across both heaps.
//
// Roots are tried in the order that explains most: globals and modules, then static fields, then
// running code, and last what C# holds in some way that cannot be seen.
#ifndef TL_HOLDERS_H
#define TL_HOLDERS_H

#include "heap/reach.h"
#include "heap/words.h"

typedef struct tl_Holders {
    tl_Reach reach;
    // By node, for one that no edge leads to: where `words` names its root, or the C# fields that
    // lead to it from its parent.
    int32_t *origins;
    tl_Words words;
    int32_t cycle_origin; // That of a reference which holds its own holder.
    tl_NodeId wanted;
    tl_NodeId globals;
    tl_NodeId modules;
    int32_t asked_count;
    // The first way through C# fields to the object of `wanted`, if the origin is not 0.
    tl_NodeId wanted_parent;
    int32_t wanted_origin;
} tl_Holders;

typedef int (*tl_HoldersTask)(const tl_Holders *holders, void *context);

// Collects both heaps, and runs `task` as tl_heap_walk does. `wanted` is the stack index of a value
// of special interest, or 0.                                                          [-0, +n, e]
int tl_holders_find(lua_State *L, int wanted, tl_HoldersTask task, void *context);

// The next type whose static fields are searched, or 0. Reading one may run a static constructor,
// so they are only the types that scripts have used.
tl_TypeId tl_holders_next_type(const tl_Env *env, tl_TypeId id);

// The last step of the path to a node that was reached. See tl_words_add_step.
void tl_holders_add_step(const tl_Holders *holders, tl_Words *words, tl_NodeId node, bool is_general);

// Pushes the path that keeps the value at `index` alive, or nil if only this call does. [-0, +1, e]
void tl_holders_push_path(lua_State *L, int index);

#endif
