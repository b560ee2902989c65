// Room for LuaJIT's machine code, which must lie within a jump of the library. LuaJIT asks for random
// addresses there. Where a runtime has reserved them all, it would throw its code away and try again
// without end, a hundred times slower than with no compiler. So the library brings room of its own.
// Includes LuaJIT's lj_mcode.c, unmodified.
#ifdef __linux__
#include <stdbool.h>
#include <stdint.h>
#include <sys/mman.h>

#define BLOCK ((size_t)1 << 16)
#define GROUP_BLOCKS ((size_t)64)
#define GROUPS ((size_t)2)

// The process has one library, so all of its environments share these. No page costs memory until it is used.
static char room[(GROUPS * GROUP_BLOCKS + 1) * BLOCK];
static uint64_t taken[GROUPS];

static char *block_at(size_t index) {
    return room + (-(uintptr_t)room & (BLOCK - 1)) + index * BLOCK;
}

static size_t blocks_in(size_t size) {
    return (size + BLOCK - 1) / BLOCK;
}

static uint64_t bits_of(size_t index, size_t size) {
    return (((uint64_t)1 << blocks_in(size)) - 1) << index % GROUP_BLOCKS;
}

static bool try_take(size_t index, size_t size) {
    uint64_t *group = &taken[index / GROUP_BLOCKS];
    uint64_t seen = __atomic_load_n(group, __ATOMIC_RELAXED);
    return index % GROUP_BLOCKS + blocks_in(size) <= GROUP_BLOCKS && !(seen & bits_of(index, size)) &&
           __atomic_compare_exchange_n(group, &seen, seen | bits_of(index, size), false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

static inline void *map_near(void *hint, size_t size, int protection, int flags) {
    void *mapped = mmap(hint, size, protection, flags, -1, 0);
    if (mapped == hint || mapped == MAP_FAILED || blocks_in(size) >= GROUP_BLOCKS) {
        return mapped;
    }
    for (size_t index = 0; index < GROUPS * GROUP_BLOCKS; index++) {
        if (try_take(index, size)) {
            munmap(mapped, size);
            return mmap(block_at(index), size, protection, flags | MAP_FIXED, -1, 0);
        }
    }
    return mapped;
}

static inline int unmap_near(void *address, size_t size) {
    size_t index = ((uintptr_t)address - (uintptr_t)block_at(0)) / BLOCK;
    if (index >= GROUPS * GROUP_BLOCKS) {
        return munmap(address, size);
    }
    // Frees the pages, and keeps the addresses from anyone else. A conservative collector may read them.
    void *kept = mmap(address, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    __atomic_fetch_and(&taken[index / GROUP_BLOCKS], ~bits_of(index, size), __ATOMIC_RELEASE);
    return kept == MAP_FAILED ? -1 : 0;
}

#undef mmap
#define mmap(hint, size, protection, flags, file, offset) map_near(hint, size, protection, flags)
#define munmap unmap_near
#endif

#include <lj_mcode.c> // NOLINT(bugprone-suspicious-include)
