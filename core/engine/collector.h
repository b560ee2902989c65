// Pacing Lua's collector more finely than lua_gc can.
#ifndef TL_ENGINE_COLLECTOR_H
#define TL_ENGINE_COLLECTOR_H

#include "engine/engine.h"

typedef enum tl_CollectorPhase {
    TL_COLLECTOR_RESTING, // Between incremental cycles.
    TL_COLLECTOR_WORKING, // In the middle of one.
    TL_COLLECTOR_YOUNG,   // Generational: a step is a whole collection, usually a minor one.
    TL_COLLECTOR_FULL,    // Generational, while the heap grows: a step is a major collection.
    TL_COLLECTOR_BUSY,    // In a finalizer, where it cannot be run.
} tl_CollectorPhase;

typedef struct tl_Collector {
    tl_CollectorPhase phase;
    int64_t growth; // Bytes allocated since the last collection ended.
    int64_t credit; // Bytes that may yet be allocated before the collector steps by itself.
} tl_Collector;

#pragma GCC visibility push(hidden)

tl_Collector tl_engine_collector(lua_State *L);

// Takes the smallest step that the mode allows, even if the collector has been stopped. Unless
// that ends a collection, it leaves the credit as it was.                             [-0, +0, -]
void tl_engine_collect_some(lua_State *L);

// Lua halves its table of strings once in each collection. This goes all the way, if the engine can.
void tl_engine_fit_strings(lua_State *L);

#pragma GCC visibility pop

#endif
