// Numbers and numeric strings as the host's numeric types: the exact value, or a reason.
#ifndef TL_NUMBERS_H
#define TL_NUMBERS_H

#include "convert/fit.h"

// `kind` is an integer kind, float, double or decimal, and the value is a number or a string.
tl_Fit tl_fit_number(lua_State *L, int index, int kind);

#endif
