// The functions of tidelock.h, as a host calls them.
#include "host/members.h"
#include "hosted.h"

static void entries_keep_values_of_every_type(void **state) {
    Host *host = *state;
    Value key = heap_new_text(host, "key");
    Value values[] = {
        value_integer(TL_BOOL, true),
        value_integer(TL_SBYTE, -128),
        value_integer(TL_UINT, UINT32_MAX),
        value_integer(TL_LONG, -((int64_t)1 << 52)),
        value_integer(TL_CHAR, 0xFFFF),
        {.type = TL_DOUBLE, .slots = {{.number = 0.1}}},
        value_integer(TYPE_TEAM, 1),
        value_integer(TYPE_RGB, 0x010203),
        value_integer(TYPE_VEC, 0x3F80000040000000),
        heap_new_text(host, ""),
        heap_new_text(host, "h\xC3\xA9llo"),
        heap_new_bytes(host, TL_BYTES, "\0\xFF", 2),
        heap_new(host, TYPE_HERO, 0),
        heap_type_object(host, TYPE_UNIT),
    };
    // The second time, the key is known and the entry exists.
    for (int i = 0; i < 2 * COUNT_OF(values); i++) {
        Value sent = values[i / 2];
        Value received = {0};
        assert_succeeds(host, host_set(host, TL_GLOBALS, key, sent.type, sent));
        assert_succeeds(host, host_get(host, TL_GLOBALS, key, sent.type, &received));
        assert_true(value_equals(sent, received));
    }
}

static void an_entry_of_the_wrong_type_is_named(void **state) {
    Host *host = *state;
    Value result;
    evaluate(host, "speed = 300", TL_OBJECT);
    for (int i = 0; i < 2; i++) {
        assert_fails(host, host_get(host, TL_GLOBALS, heap_new_text(host, "speed"), TL_BYTE, &result),
                     "bad value at key 'speed' (byte expected, got number 300");
    }
}

static void a_function_gets_and_gives_what_its_delegate_declares(void **state) {
    Host *host = *state;
    Value split =
        evaluate(host, "return function(_, a, b) return { { a }, { a, b } }, { hp = b } end", TYPE_SPLIT);
    Value inputs[] = {value_default(TYPE_VEC), heap_new(host, TYPE_OBJECTS, 2)};
    inputs[1].object->items[0] = value_integer(TL_INT, 3);
    inputs[1].object->items[1] = value_integer(TL_INT, 4);
    Value outputs[2];
    assert_succeeds(host, host_call_bridge(host, split.object, METHOD_SPLIT, inputs, outputs));
    assert_int_equal(outputs[0].object->count, 2);
    assert_int_equal(outputs[0].object->items[1].object->items[1].slots[0].integer, 4);
    assert_int_equal(outputs[1].type, TYPE_UNIT);
    assert_int_equal(outputs[1].object->items[0].slots[0].integer, 4);
}

static void a_table_must_have_the_method_that_is_called(void **state) {
    Host *host = *state;
    Value mover = evaluate(host, "return {}", TYPE_MOVER);
    Value steps = value_integer(TL_INT, 1);
    assert_fails(host, host_call_bridge(host, mover.object, METHOD_MOVE, &steps, &steps),
                 "the table has no function 'Move'");
}

static void a_failure_has_a_trace_and_the_value_that_was_raised(void **state) {
    Host *host = *state;
    assert_fails(host, host_run(host, "error('no')", TL_OBJECT, NULL), "test:1: no" TL_TRACE_HEADER);
    assert_int_equal(host->error_value.type, TL_VOID);
    assert_fails(host, host_run(host, "error({ message = 'none' })", TL_OBJECT, NULL), "none");
    assert_int_equal(host->error_value.type, TL_TABLE);
    assert_fails(host, host_run(host, "return +", TL_OBJECT, NULL), "unexpected symbol");
}

static void a_coroutine_is_resumed_to_its_end(void **state) {
    Host *host = *state;
    Value body = evaluate(host, "return function(a) return coroutine.yield(a + 1) * 2 end", TL_FUNCTION);
    Value arguments[] = {{0}, value_integer(TL_INT, 1)};
    assert_succeeds(host, host_call(host, TL_DO_NEW_THREAD, 1, &body, TL_THREAD, arguments));
    assert_succeeds(host, host_call(host, TL_DO_RESUME, 2, arguments, TL_INT, arguments + 1));
    assert_succeeds(host, host_call(host, TL_DO_RESUME, 2, arguments, TL_INT, arguments + 1));
    assert_int_equal(arguments[1].slots[0].integer, 4);
    assert_fails(host, host_call(host, TL_DO_RESUME, 1, arguments, TL_INT, NULL), "dead coroutine");
}

static void dropped_references_let_go_of_their_values(void **state) {
    Host *host = *state;
    evaluate(host, "held = setmetatable({}, { __mode = 'k' })", TL_OBJECT);
    for (int i = 0; i < 300; i++) {
        evaluate(host, "local t = {}; held[t] = true; return t", i % 2 ? TL_TABLE : TYPE_MOVER);
    }
    assert_true(evaluate(host, "collectgarbage(); return next(held) ~= nil", TL_BOOL).slots[0].integer);
    host_settle(host);
    assert_int_equal(host->reference_count, 0);
    assert_true(evaluate(host, "return next(held) == nil", TL_BOOL).slots[0].integer);
}

static void every_handle_comes_back(void **state) {
    Host *host = *state;
    evaluate(host, "units = {}; for i = 1, 600 do units[i] = CS.Fixtures.Unit(i) end", TL_OBJECT);
    host_settle(host);
    assert_int_equal(host->handle_count, 600);
    evaluate(host, "units = nil", TL_OBJECT);
    host_settle(host);
    assert_int_equal(host->handle_count, 0);
}

static void a_handle_that_never_arrived_comes_back_in_a_sweep(void **state) {
    Host *host = *state;
    heap_handle_of(host, heap_new(host, TYPE_UNIT, 0).object);
    host->shared.sweep = host->shared.chores = 1;
    evaluate(host, "", TL_OBJECT);
    assert_int_equal(host->handle_count, 0);
}

static void print_goes_to_the_host(void **state) {
    Host *host = *state;
    evaluate(host, "print(1, 'two', CS.Fixtures.Unit(0, 'three'))", TL_OBJECT);
    assert_string_equal(host->printed.object->bytes, "1\ttwo\tthree");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        hosted_test(entries_keep_values_of_every_type),
        hosted_test(an_entry_of_the_wrong_type_is_named),
        hosted_test(a_function_gets_and_gives_what_its_delegate_declares),
        hosted_test(a_table_must_have_the_method_that_is_called),
        hosted_test(a_failure_has_a_trace_and_the_value_that_was_raised),
        hosted_test(a_coroutine_is_resumed_to_its_end),
        hosted_test(dropped_references_let_go_of_their_values),
        hosted_test(every_handle_comes_back),
        hosted_test(a_handle_that_never_arrived_comes_back_in_a_sweep),
        hosted_test(print_goes_to_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
