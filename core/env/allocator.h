// One environment's memory: small blocks from pools, the rest from malloc, all under one limit.
#ifndef TL_ALLOCATOR_H
#define TL_ALLOCATOR_H

#include "engine/engine.h"

#define TL_POOL_STEP 8
#define TL_POOL_LIMIT 256

typedef struct tl_Page tl_Page;
typedef struct tl_Chunk tl_Chunk;

typedef struct tl_Allocator {
    size_t used;
    size_t limit;
    // Per size, the pages that may have a free block. Only the first can be full or empty.
    tl_Page *pages[TL_POOL_LIMIT / TL_POOL_STEP];
    tl_Page *spare;
    tl_Chunk *chunks;
    tl_Chunk *idle_chunks; // Those whose pages are all spare.
    size_t spare_count;
    size_t page_count;
} tl_Allocator;

// Lua's allocation function. `context` is the tl_Env.
void *tl_allocator_resize(void *context, void *block, size_t old_size, size_t new_size);

// A new block if a pool has one ready, or else NULL.
void *tl_allocator_try_pool(tl_Allocator *allocator, size_t size);

void tl_allocator_close(tl_Allocator *allocator);

#ifdef TL_CHECKED
// For tests, on this thread: lets `allowed` more allocations through, then fails `failures` in a row.
// Returns how many of the failures last asked for never happened.
TL_API int64_t tl_test_fail_allocations(int64_t allowed, int64_t failures);
#endif

#endif
