#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "testing.h"
#include "values/decimal.h"

#define LARGEST "79228162514264337593543950335"

static tl_DecimalResult parse(const char *text, tl_Decimal *result) {
    return tl_decimal_parse(text, strlen(text), result);
}

static void assert_formats_as(tl_Decimal value, const char *expected) {
    char buffer[TL_DECIMAL_TEXT_SIZE];
    assert_string_equal(tl_decimal_format(value, buffer), expected);
}

static void numerals_are_read_exactly(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"-0", "0"},        {" +1.50\n", "1.50"},
        {".5", "0.5"},      {"5.", "5"},
        {"12e2", "1200"},   {"-12E-3", "-0.012"},
        {"0e99999", "0"},   {"100e-30", "0.0000000000000000000000000001"},
        {LARGEST, LARGEST}, {"-" LARGEST ".000", "-" LARGEST},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tl_Decimal value;
        assert_int_equal(parse(cases[i][0], &value), TL_DECIMAL_EXACT);
        assert_formats_as(value, cases[i][1]);
    }
}

static void what_cannot_be_held_is_refused(void **state) {
    (void)state;
    static const char *const malformed[] = {"", " ", "-", ".", "1e", "1e+", "1e 2", "1..2", "0x10", "1 2"};
    tl_Decimal value;
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
        assert_int_equal(parse(malformed[i], &value), TL_DECIMAL_MALFORMED);
    }
    assert_int_equal(tl_decimal_parse("1\0", 2, &value), TL_DECIMAL_MALFORMED);
    assert_int_equal(parse("79228162514264337593543950336", &value), TL_DECIMAL_TOO_LARGE);
    assert_int_equal(parse("1e99999999999999999999", &value), TL_DECIMAL_TOO_LARGE);
    assert_int_equal(parse("1e-29", &value), TL_DECIMAL_TOO_PRECISE);
    assert_int_equal(parse(LARGEST ".5", &value), TL_DECIMAL_TOO_PRECISE);
    assert_int_equal(tl_decimal_from_float(NAN, &value), TL_DECIMAL_TOO_LARGE);
    assert_int_equal(tl_decimal_from_float(1e29, &value), TL_DECIMAL_TOO_LARGE);
    assert_int_equal(tl_decimal_from_float(1e-40, &value), TL_DECIMAL_TOO_PRECISE);
}

static void any_decimal_reads_back_from_its_text(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int turn = 0; turn < 10000; turn++) {
        uint32_t flags = (uint32_t)random_below(&seed, 29) << 16 | (uint32_t)(turn % 2) << 31;
        tl_Decimal value = {flags, (uint32_t)random_next(&seed) >> turn % 32,
                            (uint32_t)random_next(&seed) | 1, (uint32_t)random_next(&seed)};
        char buffer[TL_DECIMAL_TEXT_SIZE];
        tl_Decimal read;
        assert_int_equal(parse(tl_decimal_format(value, buffer), &read), TL_DECIMAL_EXACT);
        assert_memory_equal(&read, &value, sizeof value);
    }
}

static void floats_become_the_shortest_decimal_that_reads_back(void **state) {
    (void)state;
    tl_Decimal value;
    assert_int_equal(tl_decimal_from_float(0.1, &value), TL_DECIMAL_EXACT);
    assert_formats_as(value, "0.1");
    uint64_t seed = 2;
    for (int turn = 0; turn < 5000; turn++) {
        double number = ldexp((double)(random_next(&seed) >> 11 | (uint64_t)1 << 52), turn % 120 - 80);
        char buffer[TL_DECIMAL_TEXT_SIZE];
        assert_int_equal(tl_decimal_from_float(number, &value), TL_DECIMAL_EXACT);
        assert_true(strtod(tl_decimal_format(value, buffer), NULL) == number);
    }
}

static void only_whole_decimals_are_integers(void **state) {
    (void)state;
    bool is_negative = false;
    uint64_t magnitude = 0;
    tl_Decimal value = tl_decimal_from_integer(INT64_MIN);
    assert_int_equal(tl_decimal_to_whole(value, &is_negative, &magnitude), TL_DECIMAL_EXACT);
    assert_true(is_negative && magnitude == (uint64_t)1 << 63);
    parse("7.000", &value);
    assert_int_equal(tl_decimal_to_whole(value, &is_negative, &magnitude), TL_DECIMAL_EXACT);
    assert_true(!is_negative && magnitude == 7);
    parse("7.001", &value);
    assert_int_equal(tl_decimal_to_whole(value, &is_negative, &magnitude), TL_DECIMAL_TOO_PRECISE);
    parse("18446744073709551616", &value);
    assert_int_equal(tl_decimal_to_whole(value, &is_negative, &magnitude), TL_DECIMAL_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numerals_are_read_exactly),
        cmocka_unit_test(what_cannot_be_held_is_refused),
        cmocka_unit_test(any_decimal_reads_back_from_its_text),
        cmocka_unit_test(floats_become_the_shortest_decimal_that_reads_back),
        cmocka_unit_test(only_whole_decimals_are_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
