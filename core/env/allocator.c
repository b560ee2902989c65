#include "env/allocator.h"

#include <stdlib.h>
#include <string.h>

#include "values/proxy.h"

// Sanitizers must see each block.
#ifdef TL_CHECKED
#define POOLED(size) ((void)(size), false)
#else
#define POOLED(size) ((size)-1 < TL_POOL_LIMIT)
#endif

#define PAGE_BYTES ((size_t)16384)
#define CHUNK_PAGES ((size_t)16)

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

// Pages are aligned to their size, so a block's address leads to its page.
struct tl_Page {
    FreeBlock *free;
    uint32_t used;
    bool is_listed;
    tl_Page *next;
    tl_Page **link; // What points at this page in its list.
    tl_Chunk *chunk;
};

struct tl_Chunk {
    tl_Chunk *next;
    tl_Chunk **link;
    size_t spare_count;
};

static void chunk_unlink(tl_Chunk *chunk) {
    *chunk->link = chunk->next;
    if (chunk->next) {
        chunk->next->link = chunk->link;
    }
}

static void chunk_link(tl_Chunk **link, tl_Chunk *chunk) {
    chunk->next = *link;
    chunk->link = link;
    if (chunk->next) {
        chunk->next->link = &chunk->next;
    }
    *link = chunk;
}

static void list_insert(tl_Page **link, tl_Page *page) {
    page->next = *link;
    page->link = link;
    page->is_listed = true;
    if (page->next) {
        page->next->link = &page->next;
    }
    *link = page;
}

static void list_remove(tl_Page *page) {
    *page->link = page->next;
    page->is_listed = false;
    if (page->next) {
        page->next->link = page->link;
    }
}

static tl_Page *page_of(void *block) {
    return (tl_Page *)((char *)block - ((uintptr_t)block & (PAGE_BYTES - 1)));
}

static tl_Page *chunk_page(tl_Chunk *chunk, size_t index) {
    return page_of((char *)(chunk + 1) + (index + 1) * PAGE_BYTES - 1);
}

static void page_retire(tl_Allocator *allocator, tl_Page *page) {
    list_insert(&allocator->spare, page);
    allocator->spare_count++;
    if (++page->chunk->spare_count == CHUNK_PAGES) {
        chunk_unlink(page->chunk);
        chunk_link(&allocator->idle_chunks, page->chunk);
    }
}

// Gives back to the system what a peak has left unused. The heap doubles between collections, so as
// many spare pages as busy ones will be wanted soon.
static void trim(tl_Allocator *allocator) {
    while (allocator->idle_chunks && 2 * allocator->spare_count > allocator->page_count + 8 * CHUNK_PAGES) {
        tl_Chunk *chunk = allocator->idle_chunks;
        for (size_t i = 0; i < CHUNK_PAGES; i++) {
            list_remove(chunk_page(chunk, i));
        }
        allocator->spare_count -= CHUNK_PAGES;
        allocator->page_count -= CHUNK_PAGES;
        chunk_unlink(chunk);
        free(chunk);
    }
}

static bool chunk_add(tl_Allocator *allocator) {
    tl_Chunk *chunk = malloc(sizeof *chunk + (CHUNK_PAGES + 1) * PAGE_BYTES);
    if (!chunk) {
        return false;
    }
    chunk->spare_count = 0;
    chunk_link(&allocator->chunks, chunk);
    allocator->page_count += CHUNK_PAGES;
    for (size_t i = CHUNK_PAGES; i-- > 0;) {
        chunk_page(chunk, i)->chunk = chunk;
        page_retire(allocator, chunk_page(chunk, i));
    }
    return true;
}

// Makes the first page of a list one with a free block.
__attribute__((noinline)) static tl_Page *page_find(tl_Allocator *allocator, size_t size_class) {
    tl_Page **first = &allocator->pages[size_class];
    if (*first) {
        list_remove(*first);
    }
    if (*first) {
        return *first;
    }
    if (!allocator->spare && !chunk_add(allocator)) {
        return NULL;
    }
    tl_Page *page = allocator->spare;
    list_remove(page);
    allocator->spare_count--;
    if (page->chunk->spare_count-- == CHUNK_PAGES) {
        chunk_unlink(page->chunk);
        chunk_link(&allocator->chunks, page->chunk);
    }

    size_t size = (size_class + 1) * TL_POOL_STEP;
    char *block = (char *)page + 64;
    page->free = (FreeBlock *)block;
    page->used = 0;
    for (; block + 2 * size <= (char *)page + PAGE_BYTES; block += size) {
        ((FreeBlock *)block)->next = (FreeBlock *)(block + size);
    }
    ((FreeBlock *)block)->next = NULL;
    list_insert(first, page);
    return page;
}

__attribute__((noinline)) static void *page_refile(tl_Allocator *allocator, tl_Page *page, size_t size) {
    tl_Page **first = &allocator->pages[(size - 1) / TL_POOL_STEP];
    if (!page->is_listed) {
        list_insert(*first ? &(*first)->next : first, page);
    } else if (page != *first) {
        list_remove(page);
        page_retire(allocator, page);
        trim(allocator);
    }
    return NULL;
}

TL_INLINE void *page_take(tl_Page *page) {
    FreeBlock *block = page->free;
    page->free = block->next;
    page->used++;
    return block;
}

TL_INLINE void *block_take(tl_Allocator *allocator, size_t size) {
    if (!POOLED(size)) {
        return malloc(size);
    }
    size_t size_class = (size - 1) / TL_POOL_STEP;
    tl_Page *page = allocator->pages[size_class];
    if (TL_UNLIKELY(!page || !page->free) && !(page = page_find(allocator, size_class))) {
        return NULL;
    }
    return page_take(page);
}

__attribute__((noinline)) static void *system_give(void *block) {
    free(block);
    return NULL;
}

// Returns NULL, as Lua wants of a free, so that every call here is a tail call and saves no register.
TL_INLINE void *block_give(tl_Allocator *allocator, void *block, size_t size) {
    if (!POOLED(size)) {
        return system_give(block);
    }
    tl_Page *page = page_of(block);
    ((FreeBlock *)block)->next = page->free;
    page->free = block;
    return TL_UNLIKELY(--page->used == 0 || !page->is_listed) ? page_refile(allocator, page, size) : NULL;
}

static void *block_move(tl_Allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (!POOLED(old_size) && !POOLED(new_size)) {
        return realloc(block, new_size);
    }
    void *moved = block_take(allocator, new_size);
    if (moved) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        block_give(allocator, block, old_size);
    }
    return moved;
}

#ifdef TL_CHECKED
static _Thread_local int64_t allowed_left;
static _Thread_local int64_t failures_left;

int64_t tl_test_fail_allocations(int64_t allowed, int64_t failures) {
    int64_t unused = failures_left;
    allowed_left = allowed;
    failures_left = failures;
    return unused;
}

static bool is_failing(void) {
    return failures_left > 0 && allowed_left-- <= 0 && failures_left-- > 0;
}
#else
#define is_failing() false
#endif

// The limit may have been lifted for a while, so the others may be over it already.
TL_INLINE bool has_room(const tl_Allocator *allocator, size_t others, size_t size) {
    return size <= allocator->limit && others <= allocator->limit - size;
}

__attribute__((noinline)) static void *resize_any(tl_Env *env, void *block, size_t old_size,
                                                  size_t new_size) {
    tl_Allocator *allocator = &env->allocator;
    // For a new block, Lua passes the kind of object as the old size.
    size_t others = allocator->used - (block ? old_size : 0);
    void *result = NULL;
    bool is_shrinking = block && new_size <= old_size;
    if (TL_LIKELY((is_shrinking || has_room(allocator, others, new_size)) && !is_failing())) {
        result = block ? block_move(allocator, block, old_size, new_size) : block_take(allocator, new_size);
    }
    if (TL_UNLIKELY(!result)) {
        tl_proxy_request_sweep(env);
        return NULL;
    }
    allocator->used = others + new_size;
    return result;
}

void *tl_allocator_try_pool(tl_Allocator *allocator, size_t size) {
    tl_Page *page = POOLED(size) ? allocator->pages[(size - 1) / TL_POOL_STEP] : NULL;
    if (TL_UNLIKELY(!page || !page->free || !has_room(allocator, allocator->used, size))) {
        return NULL;
    }
    allocator->used += size;
    return page_take(page);
}

void *tl_allocator_resize(void *context, void *block, size_t old_size, size_t new_size) {
    tl_Env *env = context;
    tl_Allocator *allocator = &env->allocator;
    if (new_size == 0) {
        if (!block) {
            return NULL;
        }
        tl_proxy_notice_free(env, block, old_size);
        allocator->used -= old_size;
        return block_give(allocator, block, old_size);
    }
    void *pooled = block ? NULL : tl_allocator_try_pool(allocator, new_size);
    return TL_LIKELY(pooled) ? pooled : resize_any(env, block, old_size, new_size);
}

static void free_chunks(tl_Chunk *next) {
    while (next) {
        tl_Chunk *chunk = next;
        next = chunk->next;
        free(chunk);
    }
}

void tl_allocator_close(tl_Allocator *allocator) {
    free_chunks(allocator->chunks);
    free_chunks(allocator->idle_chunks);
}
