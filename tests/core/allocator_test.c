// The allocator with its pools on, which the checked library has off.
#include <stdlib.h>
#include <string.h>

#include "env/env.h"
#include "testing.h"

#define BLOCK_COUNT 40000

typedef struct Block {
    unsigned char *bytes;
    size_t size;
} Block;

static tl_Shared shared;
static tl_Env env;
static Block blocks[BLOCK_COUNT];

// Each block is full of a byte of its own, so an overlap shows.
static bool resize(size_t index, size_t size) {
    Block *block = &blocks[index];
    unsigned char *bytes = tl_allocator_resize(&env, block->bytes, block->size, size);
    if (!bytes && size > 0) {
        return false;
    }
    assert_int_equal((uintptr_t)bytes % 8, 0);
    for (size_t i = 0; i < size; i++) {
        if (i < block->size && bytes[i] != (unsigned char)index) {
            fail_msg("block %d was overwritten", (int)index);
        }
        bytes[i] = (unsigned char)index;
    }
    *block = (Block){bytes, size};
    return true;
}

static int setup(void **state) {
    (void)state;
    memset(&env, 0, sizeof env);
    env.shared = &shared;
    env.allocator.limit = SIZE_MAX;
    return 0;
}

static int teardown(void **state) {
    (void)state;
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        resize(i, 0);
    }
    tl_allocator_close(&env.allocator);
    return env.allocator.used == 0 ? 0 : -1;
}

static void blocks_keep_their_bytes_and_are_counted(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t used = 0;
    for (int turn = 0; turn < 100000; turn++) {
        size_t index = random_below(&seed, 4000);
        bool is_emptying = turn / 25000 % 2 && turn % 50;
        size_t size = is_emptying ? 0 : random_below(&seed, TL_POOL_LIMIT + 4 * TL_POOL_STEP);
        used += size - blocks[index].size;
        assert_true(resize(index, size));
        assert_int_equal(env.allocator.used, used);
    }
}

static void freed_pages_serve_other_sizes(void **state) {
    (void)state;
    size_t first_peak = 0;
    for (size_t size = 64; size > 0; size -= 16) {
        for (size_t i = 0; i < BLOCK_COUNT; i++) {
            assert_true(resize(i, size));
        }
        first_peak = first_peak ? first_peak : env.allocator.page_count;
        assert_true(env.allocator.page_count > 0 && env.allocator.page_count <= first_peak + first_peak / 4);
    }
}

static void a_peak_is_given_back(void **state) {
    (void)state;
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        assert_true(resize(i, TL_POOL_LIMIT));
    }
    size_t peak = env.allocator.page_count;
    for (size_t i = 1; i < BLOCK_COUNT; i++) {
        resize(i, 0);
    }
    assert_true(env.allocator.page_count < peak / 4);
    assert_true(resize(0, 1));
}

static void the_limit_is_exact_and_a_refusal_changes_nothing(void **state) {
    (void)state;
    env.allocator.limit = 1000;
    assert_true(resize(0, 100));
    assert_true(resize(1, 900));
    assert_false(resize(2, 1));
    assert_false(resize(0, 101));
    assert_false(resize(0, SIZE_MAX));
    assert_int_equal(env.allocator.used, 1000);
    assert_true(resize(1, 10));
    assert_true(resize(0, 990));
    env.allocator.limit = 500;
    assert_false(resize(2, 10));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(blocks_keep_their_bytes_and_are_counted, setup, teardown),
        cmocka_unit_test_setup_teardown(freed_pages_serve_other_sizes, setup, teardown),
        cmocka_unit_test_setup_teardown(a_peak_is_given_back, setup, teardown),
        cmocka_unit_test_setup_teardown(the_limit_is_exact_and_a_refusal_changes_nothing, setup, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
