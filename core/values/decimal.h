// System.Decimal, exactly: 96 bits, a sign, and a power of ten to divide by.
#ifndef TL_DECIMAL_H
#define TL_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// As every CLR lays it out.
typedef struct tl_Decimal {
    uint32_t flags;
    uint32_t high;
    uint32_t low;
    uint32_t middle;
} tl_Decimal;

typedef enum tl_DecimalResult {
    TL_DECIMAL_EXACT,
    TL_DECIMAL_MALFORMED,
    TL_DECIMAL_TOO_LARGE,
    TL_DECIMAL_TOO_PRECISE,
} tl_DecimalResult;

#define TL_DECIMAL_TEXT_SIZE 40

tl_Decimal tl_decimal_from_integer(int64_t value);

// The shortest decimal that reads back as `value`, rounded to 28 places.
tl_DecimalResult tl_decimal_from_float(double value, tl_Decimal *result);

// Reads a numeral in base ten, as Lua writes them.
tl_DecimalResult tl_decimal_parse(const char *text, size_t length, tl_Decimal *result);

// Gives TL_DECIMAL_TOO_PRECISE for a fraction.
tl_DecimalResult tl_decimal_to_whole(tl_Decimal value, bool *is_negative, uint64_t *magnitude);

// Returns the start of the text, somewhere in `buffer`.
const char *tl_decimal_format(tl_Decimal value, char buffer[TL_DECIMAL_TEXT_SIZE]);

#endif
