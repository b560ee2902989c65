// Running out of memory and of stack.
#include "hosted.h"
#include "scripts.h"

#define MEGABYTE ((int64_t)1 << 20)

static void a_limit_too_low_to_start_leaks_nothing(void **state) {
    (void)state;
    int64_t limit = 1;
    Host *host = NULL;
    while (!(host = host_open(limit, 0))) {
        limit += 1000;
    }
    assert_in_range(limit, 2, MEGABYTE);
    host_close(host);
}

static void the_limit_holds_and_the_environment_recovers(void **state) {
    (void)state;
    Host *host = host_open(MEGABYTE, 0);
    assert_fails(
        host,
        host_run(host, "local all; while true do all = { all, CS.Fixtures.Unit() } end", TL_OBJECT, NULL),
        "not enough memory");
    host_settle(host);
    assert_int_equal(host->handle_count, 0);
    assert_int_equal(evaluate(host, "return CS.Fixtures.Unit(7).hp", TL_INT).slots[0].integer, 7);
    host_close(host);
}

static void a_stack_overflow_loses_no_handle(void **state) {
    Host *host = *state;
    evaluate(host,
             "local F = CS.Fixtures\n"
             "local apply, callback, label = F.Calls.Apply, F.Func(type), F.Label()\n"
             "local deepest, first_to_call = 0, math.huge\n"
             "local function call() local a, b, c, d, e, f, g, h; apply(callback, label) end\n"
             "local function descend(depth)\n"
             "  deepest = depth\n"
             "  if depth >= first_to_call then pcall(call) end\n"
             "  descend(depth + 1)\n"
             "end\n"
             "assert(not pcall(descend, 0))\n"
             "first_to_call = deepest - 100\n"
             "assert(not pcall(descend, 0))",
             TL_OBJECT);
    host_settle(host);
    assert_int_equal(host->handle_count, 0);
}

#ifdef TL_CHECKED
// Whether the allocation was reached. Lua collects and tries again before it gives up on one.
static bool run_failing(const char *file, int test, int64_t allowed) {
    Host *host = host_open(0, 0);
    assert_succeeds(host, scripts_load(host, file) >= test);
    tl_test_fail_allocations(allowed, 2);
    scripts_run(host, test);
    bool was_reached = tl_test_fail_allocations(0, 0) < 2;
    assert_succeeds(host, scripts_run(host, test));
    host_close(host);
    return was_reached;
}

static void scripts_survive_failed_allocations(void **state) {
    Host *host = *state;
    uint64_t seed = 1;
    for (int file = 0; scripts_name(file); file++) {
        assert_succeeds(host, host_run(host, "package.loaded.harness = nil", TL_OBJECT, NULL));
        int count = scripts_load(host, scripts_name(file));
        assert_succeeds(host, count > 0);
        for (int test = 1; test <= count; test++) {
            int64_t allowed = 0;
            while (run_failing(scripts_name(file), test, allowed)) {
                allowed += 1 + (int64_t)random_below(&seed, 16 + (size_t)allowed / 2);
            }
            assert_true(allowed > 0);
        }
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_too_low_to_start_leaks_nothing),
        cmocka_unit_test(the_limit_holds_and_the_environment_recovers),
        hosted_test(a_stack_overflow_loses_no_handle),
#ifdef TL_CHECKED
        hosted_test(scripts_survive_failed_allocations),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
