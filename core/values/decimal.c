#include "values/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGN_BIT 0x80000000U
#define MAX_SCALE 28
#define SPACES " \t\n\v\f\r"

static int scale_of(tl_Decimal value) {
    return (int)(value.flags >> 16 & 0xFF);
}

static bool is_zero(tl_Decimal value) {
    return !(value.low | value.middle | value.high);
}

// Leaves the value alone if the result would not fit.
static bool append_digit(tl_Decimal *value, unsigned digit) {
    uint64_t low = (uint64_t)value->low * 10 + digit;
    uint64_t middle = (uint64_t)value->middle * 10 + (low >> 32);
    uint64_t high = (uint64_t)value->high * 10 + (middle >> 32);
    if (high >> 32) {
        return false;
    }
    *value = (tl_Decimal){value->flags, (uint32_t)high, (uint32_t)low, (uint32_t)middle};
    return true;
}

static unsigned remove_digit(tl_Decimal *value) {
    uint64_t rest = 0;
    uint32_t *words[] = {&value->high, &value->middle, &value->low};
    for (int i = 0; i < 3; i++) {
        rest = rest << 32 | *words[i];
        *words[i] = (uint32_t)(rest / 10);
        rest %= 10;
    }
    return (unsigned)rest;
}

tl_Decimal tl_decimal_from_integer(int64_t value) {
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    return (tl_Decimal){value < 0 ? SIGN_BIT : 0, 0, (uint32_t)magnitude, (uint32_t)(magnitude >> 32)};
}

// Makes `value` its digits divided by ten to the power of `scale`.
static tl_DecimalResult apply_scale(tl_Decimal *value, int64_t scale) {
    if (is_zero(*value)) {
        scale = scale < 0 ? 0 : scale > MAX_SCALE ? MAX_SCALE : scale;
    }
    for (; scale < 0; scale++) {
        if (!append_digit(value, 0)) {
            return TL_DECIMAL_TOO_LARGE;
        }
    }
    for (; scale > MAX_SCALE; scale--) {
        if (remove_digit(value) != 0) {
            return TL_DECIMAL_TOO_PRECISE;
        }
    }
    value->flags |= (uint32_t)scale << 16;
    return TL_DECIMAL_EXACT;
}

tl_DecimalResult tl_decimal_parse(const char *text, size_t length, tl_Decimal *result) {
    const char *cursor = text + strspn(text, SPACES);
    *result = (tl_Decimal){.flags = *cursor == '-' ? SIGN_BIT : 0};
    cursor += *cursor == '-' || *cursor == '+';
    int64_t scale = 0;
    bool has_point = false;
    bool has_digit = false;
    tl_DecimalResult loss = TL_DECIMAL_EXACT;
    for (; (*cursor >= '0' && *cursor <= '9') || (*cursor == '.' && !has_point); cursor++) {
        if (*cursor == '.') {
            has_point = true;
            continue;
        }
        has_digit = true;
        scale += has_point;
        if (!append_digit(result, (unsigned)(*cursor - '0'))) {
            scale--;
            if (*cursor != '0' && loss == TL_DECIMAL_EXACT) {
                loss = has_point ? TL_DECIMAL_TOO_PRECISE : TL_DECIMAL_TOO_LARGE;
            }
        }
    }
    if ((*cursor == 'e' || *cursor == 'E') && cursor[1] > ' ') {
        char *end = NULL;
        long exponent = strtol(cursor + 1, &end, 10);
        scale -= exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent;
        cursor = end == cursor + 1 ? cursor : end;
    }
    if (!has_digit || cursor + strspn(cursor, SPACES) != text + length) {
        return TL_DECIMAL_MALFORMED;
    }
    return loss == TL_DECIMAL_EXACT ? apply_scale(result, scale) : loss;
}

static tl_DecimalResult parse_printed(char *text, tl_Decimal *result) {
    // printf writes the locale's decimal point.
    char *point = text + strspn(text, "-0123456789");
    if (*point && *point != 'e') {
        *point = '.';
    }
    return tl_decimal_parse(text, strlen(text), result);
}

tl_DecimalResult tl_decimal_from_float(double value, tl_Decimal *result) {
    if (!isfinite(value)) {
        return TL_DECIMAL_TOO_LARGE;
    }
    char text[64];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    tl_DecimalResult outcome = parse_printed(text, result);
    if (outcome == TL_DECIMAL_TOO_PRECISE) {
        (void)snprintf(text, sizeof text, "%.*f", MAX_SCALE, value);
        outcome = parse_printed(text, result);
    }
    return outcome == TL_DECIMAL_EXACT && value != 0 && is_zero(*result) ? TL_DECIMAL_TOO_PRECISE : outcome;
}

tl_DecimalResult tl_decimal_to_whole(tl_Decimal value, bool *is_negative, uint64_t *magnitude) {
    for (int scale = scale_of(value); scale > 0; scale--) {
        if (remove_digit(&value) != 0) {
            return TL_DECIMAL_TOO_PRECISE;
        }
    }
    *is_negative = (value.flags & SIGN_BIT) && !is_zero(value);
    *magnitude = (uint64_t)value.middle << 32 | value.low;
    return value.high ? TL_DECIMAL_TOO_LARGE : TL_DECIMAL_EXACT;
}

const char *tl_decimal_format(tl_Decimal value, char buffer[TL_DECIMAL_TEXT_SIZE]) {
    bool is_negative = (value.flags & SIGN_BIT) && !is_zero(value);
    int scale = scale_of(value) > MAX_SCALE ? MAX_SCALE : scale_of(value);
    char *cursor = buffer + TL_DECIMAL_TEXT_SIZE;
    *--cursor = '\0';
    for (int place = 0; place <= scale || !is_zero(value); place++) {
        if (place == scale && scale > 0) {
            *--cursor = '.';
        }
        *--cursor = (char)('0' + remove_digit(&value));
    }
    if (is_negative) {
        *--cursor = '-';
    }
    return cursor;
}
