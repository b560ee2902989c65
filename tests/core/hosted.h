// For tests that are given an open environment.
#ifndef HOSTED_H
#define HOSTED_H

#include <string.h>

#include "host/host.h"
#include "testing.h"

#define hosted_test(test) cmocka_unit_test_setup_teardown(test, hosted_setup, hosted_teardown)

#define assert_succeeds(host, call)                                                                          \
    do {                                                                                                     \
        if (!(call)) {                                                                                       \
            fail_msg("%s", host_error(host));                                                                \
        }                                                                                                    \
    } while (0)

#define assert_fails(host, call, part)                                                                       \
    do {                                                                                                     \
        assert_false(call);                                                                                  \
        if (!strstr(host_error(host), part)) {                                                               \
            fail_msg("expected '%s' in: %s", part, host_error(host));                                        \
        }                                                                                                    \
    } while (0)

static inline int hosted_setup(void **state) {
    *state = host_open(0, 0);
    return *state ? 0 : -1;
}

static inline int hosted_teardown(void **state) {
    host_close(*state);
    return 0;
}

static inline Value evaluate(Host *host, const char *source, tl_TypeId type) {
    Value result = {0};
    assert_succeeds(host, host_run(host, source, type, &result));
    return result;
}

#endif
