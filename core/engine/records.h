// Tables of a few numbers under fixed names, such as {x, y, z}, made and read in one step.
#ifndef TL_ENGINE_RECORDS_H
#define TL_ENGINE_RECORDS_H

#include "engine/engine.h"

#define TL_MOST_RECORD_FIELDS 16

typedef struct tl_Shape {
    tl_Pinned metatable;
    tl_Pinned keys;  // A sequence of `count` short strings.
    tl_Pinned model; // A table with those keys and no others, which never changes.
    int count;
} tl_Shape;

#pragma GCC visibility push(hidden)

// As with any tl_Made, the collector takes no step.
tl_Made tl_engine_make_record(lua_State *L, const tl_Shape *shape, const double *numbers);

// False unless the value is a table with a number of its own under each key. Neither allocates nor raises.
bool tl_engine_read_record(tl_In value, const tl_Shape *shape, double *numbers);

// What lua_topointer gives for the metatable of a table; else NULL.
const void *tl_engine_class_of(tl_In value);

#pragma GCC visibility pop

#endif
