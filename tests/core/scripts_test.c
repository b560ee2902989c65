// Runs each file of scripts/ in an environment of its own.
#include "hosted.h"
#include "scripts.h"

static void run_file(void **state) {
    Host *host = host_open(0, 0);
    assert_non_null(host);
    int count = scripts_load(host, *state);
    assert_succeeds(host, count > 0);
    for (int test = 1; test <= count; test++) {
        assert_succeeds(host, scripts_run(host, test));
    }
    host_close(host);
}

int main(void) {
    int failures = 0;
    for (int i = 0; scripts_name(i); i++) {
        const struct CMUnitTest tests[] = {
            {.name = scripts_name(i), .test_func = run_file, .initial_state = (void *)scripts_name(i)}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
