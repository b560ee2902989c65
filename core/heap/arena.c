#include "heap/arena.h"

#include <stdlib.h>
#include <string.h>

typedef struct tl_ArenaBlock {
    _Alignas(8) struct tl_ArenaBlock *next;
} Block;

typedef struct Job {
    tl_Arena arena;
    int (*task)(tl_Arena *arena, void *context);
    void *context;
} Job;

// An arena has a handful of large blocks, so a search is cheap.
static Block **link_to(tl_Arena *arena, void *items) {
    Block **link = &arena->blocks;
    while (*link && *link + 1 != items) {
        link = &(*link)->next;
    }
    return link;
}

static void *resize(tl_Arena *arena, void *items, size_t count, size_t item_size) {
    Block **link = link_to(arena, items);
    Block *next = *link ? (*link)->next : NULL;
    bool is_possible = count <= INT32_MAX && count <= (SIZE_MAX - sizeof(Block)) / item_size;
    Block *block = is_possible ? realloc(*link, sizeof(Block) + count * item_size) : NULL;
    if (!block) {
        tl_engine_raise_out_of_memory(arena->L);
    }
    block->next = next;
    *link = block;
    return block + 1;
}

void *tl_arena_new(tl_Arena *arena, size_t count, size_t item_size) {
    return memset(resize(arena, NULL, count, item_size), 0, count * item_size);
}

void *tl_arena_grow(tl_Arena *arena, void *items, int32_t *capacity, size_t wanted, size_t item_size) {
    size_t count = wanted + wanted / 2 + 64;
    items = resize(arena, items, count, item_size);
    *capacity = (int32_t)count;
    return items;
}

void tl_arena_free(tl_Arena *arena, void *items) {
    Block **link = link_to(arena, items);
    Block *block = *link;
    if (block) {
        *link = block->next;
        free(block);
    }
}

static int run_job(lua_State *L) {
    Job *job = lua_touserdata(L, 1);
    lua_pop(L, 1);
    return job->task(&job->arena, job->context);
}

int tl_arena_run(lua_State *L, int (*task)(tl_Arena *arena, void *context), void *context) {
    Job job = {{L, NULL}, task, context};
    int top = lua_gettop(L);
    lua_pushcfunction(L, run_job);
    lua_pushlightuserdata(L, &job);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    while (job.arena.blocks) {
        tl_arena_free(&job.arena, job.arena.blocks + 1);
    }
    return status == LUA_OK ? lua_gettop(L) - top : lua_error(L);
}
