// Working memory that is freed all at once, even after an error. It lies outside Lua's heap and
// its limit, so that a full environment can still be examined.
#ifndef TL_ARENA_H
#define TL_ARENA_H

#include "engine/engine.h"

typedef struct tl_Arena {
    lua_State *L;
    struct tl_ArenaBlock *blocks;
} tl_Arena;

// An array that grows. It starts as zeroes.
#define TL_ARRAY(Item)                                                                                       \
    struct {                                                                                                 \
        Item *items;                                                                                         \
        int32_t count;                                                                                       \
        int32_t capacity;                                                                                    \
    }

typedef TL_ARRAY(int32_t) tl_Integers;

// Evaluate `item` first if it may add to the same array.
#define TL_APPEND(arena, array, item)                                                                        \
    (TL_RESERVE(arena, array, 1), (void)((array).items[(array).count] = (item)), (array).count++)

#define TL_RESERVE(arena, array, more)                                                                       \
    (void)((size_t)((array).capacity - (array).count) >= (size_t)(more) ||                                   \
           ((array).items = tl_arena_grow(arena, (array).items, &(array).capacity,                           \
                                          (size_t)(array).count + (more), sizeof *(array).items)))

// Runs `task` with an empty stack frame, then frees the arena and passes on any error. Returns how
// many values the task returned, which are left on top.                               [-0, +n, e]
int tl_arena_run(lua_State *L, int (*task)(tl_Arena *arena, void *context), void *context);

// These raise if there is no memory. Only the first zeroes it.
void *tl_arena_new(tl_Arena *arena, size_t count, size_t item_size);
void *tl_arena_grow(tl_Arena *arena, void *items, int32_t *capacity, size_t wanted, size_t item_size);

// Frees one block early. It may be NULL.
void tl_arena_free(tl_Arena *arena, void *items);

#endif
