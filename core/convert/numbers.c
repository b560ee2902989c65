#include "convert/numbers.h"

#include <string.h>

#include "convert/quick.h"
#include "dialects/dialect.h"

static const char out_of_range[] = "it is out of range";
static const char has_fraction[] = "it has a fraction";
static const char not_a_number[] = "it is not a number";

static const char *whole_as_integer(bool is_negative, uint64_t magnitude, int kind, tl_Slot *slot) {
    slot->integer = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    bool is_wide_unsigned = kind == TL_ULONG || (kind == TL_NUINT && sizeof(void *) == 8);
    if (is_wide_unsigned) {
        return is_negative ? out_of_range : NULL;
    }
    bool kept_sign = (slot->integer < 0) == is_negative;
    return kept_sign && tl_integer_fits(slot->integer, kind) ? NULL : out_of_range;
}

static const char *from_integer(int64_t value, int kind, tl_Fit *fit) {
    if (kind == TL_DECIMAL) {
        fit->decimal = tl_decimal_from_integer(value);
    } else if (tl_kind_is_integer(kind)) {
        fit->slots[0].integer = value;
        return tl_integer_fits(value, kind) ? NULL : out_of_range;
    } else {
        fit->slots[0].number = tl_number_from_integer(value, kind);
    }
    return NULL;
}

static const char *decimal_reason(tl_DecimalResult result) {
    static const char *const reasons[] = {NULL, not_a_number, out_of_range, "it has too many digits"};
    return reasons[result];
}

static const char *from_float(double value, int kind, tl_Fit *fit) {
    if (kind == TL_FLOAT || kind == TL_DOUBLE) {
        fit->slots[0].number = value;
        return tl_number_fits(value, kind) ? NULL : out_of_range;
    }
    if (isnan(value)) {
        return not_a_number;
    }
    if (kind == TL_DECIMAL) {
        return decimal_reason(tl_decimal_from_float(value, &fit->decimal));
    }
    if (fabs(value) >= 0x1p64) {
        return out_of_range;
    }
    return value != floor(value) ? has_fraction
                                 : whole_as_integer(value < 0, (uint64_t)fabs(value), kind, fit->slots);
}

// Lua reads hexadecimal integers modulo 2^64, so it is asked only about those that cannot wrap.
static bool is_long_hexadecimal(const char *text) {
    const char *digits = strpbrk(text, "xX");
    if (!digits) {
        return false;
    }
    digits += 1 + strspn(digits + 1, "0");
    return strspn(digits, "0123456789abcdefABCDEF") > 16;
}

static const char *from_string(lua_State *L, const char *text, size_t length, int kind, tl_Fit *fit) {
    // Reading it as Lua does would round anything past 2^63, or with a point, to 53 bits.
    if (kind != TL_FLOAT && kind != TL_DOUBLE) {
        tl_DecimalResult result = tl_decimal_parse(text, length, &fit->decimal);
        if (result != TL_DECIMAL_MALFORMED && kind == TL_DECIMAL) {
            return decimal_reason(result);
        }
        bool is_negative = false;
        uint64_t magnitude = 0;
        if (result == TL_DECIMAL_EXACT) {
            result = tl_decimal_to_whole(fit->decimal, &is_negative, &magnitude);
        }
        if (result == TL_DECIMAL_EXACT) {
            return whole_as_integer(is_negative, magnitude, kind, fit->slots);
        }
        if (result != TL_DECIMAL_MALFORMED) {
            return result == TL_DECIMAL_TOO_LARGE ? out_of_range : has_fraction;
        }
    }
    if (strlen(text) != length || !lua_stringtonumber(L, text)) {
        return not_a_number;
    }
    tl_Made copy = tl_make_copy(tl_in(L, -1));
    tl_In number = tl_in_at(&copy);
    lua_pop(L, 1);
    if (!tl_is_integer(number)) {
        return isinf(tl_float(number)) ? out_of_range : from_float(tl_float(number), kind, fit);
    }
    return is_long_hexadecimal(text) ? out_of_range : from_integer(tl_integer(number), kind, fit);
}

static bool is_one_character(const char *text, size_t length, tl_Slot *slot) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t expected = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : 3;
    if (length != expected || tl_text_valid_length(text, length) != length) {
        return false;
    }
    slot->integer = length == 1 ? bytes[0] : bytes[0] & (0xFF >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        slot->integer = slot->integer << 6 | (bytes[i] & 0x3F);
    }
    return true;
}

static int32_t rank_of(tl_In value, int kind) {
    static const uint8_t order[] = {
        [TL_INT] = 0,     [TL_LONG] = 1,   [TL_UINT] = 2,     [TL_ULONG] = 3, [TL_SHORT] = 4,
        [TL_USHORT] = 5,  [TL_BYTE] = 6,   [TL_SBYTE] = 7,    [TL_NINT] = 8,  [TL_NUINT] = 9,
        [TL_DOUBLE] = 10, [TL_FLOAT] = 11, [TL_DECIMAL] = 12, [TL_CHAR] = 13,
    };
    // Even, so that the nullable form of a type can come right after it.
    int32_t rank = 2 * order[kind];
    if (tl_is_string(value)) {
        return TL_GRADE_COERCION + 32 + rank;
    }
    if (tl_is_float(value)) {
        return tl_kind_is_integer(kind) ? TL_GRADE_NARROWING + rank : rank;
    }
    bool is_by_bits = tl_integer(value) < 0 && (kind == TL_ULONG || kind == TL_NUINT);
    return is_by_bits ? TL_GRADE_COERCION + rank : rank;
}

tl_Fit tl_fit_number(lua_State *L, int index, int kind) {
    tl_In value = tl_in(L, index);
    tl_Fit fit = {.rank = rank_of(value, kind), .is_close = true};
    // ToLua has only the widest of a method's numeric overloads, so `Random.Range(0, 1)` is a float there.
    if (tl_dialect_has(L, TL_SWITCH_DOUBLE_OBJECTS) && tl_is_integer(value) &&
        tl_integer_fits(tl_integer(value), TL_INT)) {
        fit.rank = kind == TL_DOUBLE ? 0 : kind == TL_FLOAT ? 2 : fit.rank + 4;
    }
    if (tl_is_integer(value)) {
        fit.reason = from_integer(tl_integer(value), kind, &fit);
        fit.is_close = tl_integer_fits(tl_integer(value), TL_INT) || kind == TL_UINT;
    } else if (tl_is_float(value)) {
        fit.reason = from_float(tl_float(value), kind, &fit);
        fit.is_close = fit.reason != has_fraction;
    } else if (kind == TL_CHAR) {
        fit.rank = TL_GRADE_COERCION;
        if (!is_one_character(tl_chars(value), tl_length(value), fit.slots) &&
            from_string(L, tl_chars(value), tl_length(value), kind, &fit)) {
            fit.reason = "it is not one character";
        }
    } else {
        fit.reason = from_string(L, tl_chars(value), tl_length(value), kind, &fit);
    }
    if (fit.reason == has_fraction && tl_dialect_has(L, TL_SWITCH_TRUNCATION)) {
        // Last of all, so that an overload that keeps the fraction wins.
        fit.rank = TL_GRADE_COERCION + 192 + (fit.rank & ~TL_GRADE_MASK);
        fit.reason = from_float(trunc(lua_tonumber(L, index)), kind, &fit);
        fit.is_close = true;
    }
    fit.route = fit.reason ? TL_ROUTE_NONE : TL_ROUTE_SLOTS;
    // That a string is no number goes without saying.
    fit.reason = fit.reason == not_a_number && tl_is_string(value) ? NULL : fit.reason;
    return fit;
}
