// Whether a Lua value can become a host type, by what route, and how good a match that is.
// This is the table of conversions. The converter follows the route, and overloads compare ranks.
#ifndef TL_FIT_H
#define TL_FIT_H

#include "types/method.h"
#include "values/decimal.h"

typedef enum tl_Route {
    TL_ROUTE_NONE,
    TL_ROUTE_SLOTS,    // The fit holds the converted value.
    TL_ROUTE_STRUCT,   // The bytes in its box.
    TL_ROUTE_NATURAL,  // As an `object` would be.
    TL_ROUTE_TEXT,     // A string, or a number written out.
    TL_ROUTE_BYTES,    // A string, byte for byte.
    TL_ROUTE_BRIDGE,   // A function as a delegate, or a table as an interface.
    TL_ROUTE_ELEMENTS, // A table copied into a collection.
    TL_ROUTE_MEMBERS,  // A table copied into a struct or class.
    TL_ROUTE_IMPLICIT, // Through the operator in the fit.
    TL_ROUTE_DIALECT,  // As the value that the dialect puts in its place.
} tl_Route;

// A rank is a grade plus a finer order within it. Lower is better.
enum {
    TL_GRADE_NATURAL = 0 << 24,
    TL_GRADE_COPY = 1 << 24,
    TL_GRADE_NARROWING = 2 << 24, // A float that happens to be whole, as an integer.
    TL_GRADE_IMPLICIT = 3 << 24,
    TL_GRADE_OBJECT = 4 << 24,
    TL_GRADE_COERCION = 5 << 24,
    TL_GRADE_MASK = 0xF << 24,
};

typedef struct tl_Fit {
    tl_Route route;
    // Set with TL_ROUTE_NONE if a value with the same tl_overload_key might fit, at this rank.
    bool is_close;
    int32_t rank;
    const char *reason; // Why not, where the types alone do not say.
    union {
        tl_Slot slots[TL_VALUE_SLOTS];
        tl_Value value;
        tl_Decimal decimal;
        const tl_Method *implicit;
    };
} tl_Fit;

// Does not look inside a table. For a nullable type, the route is that of its inner type.
// `index` is absolute.                                                                [-0, +0, e]
tl_Fit tl_fit(lua_State *L, int index, tl_Type *type);

// The same, but a table fits only if what it holds does, and is ranked by that.
tl_Fit tl_fit_deeply(lua_State *L, int index, tl_Type *type, int depth);

// The type that a value has as an `object`; 0 if it has none.
tl_TypeId tl_natural_type(tl_In value);

static inline tl_Fit tl_fit_by(tl_Route route, int32_t rank) {
    return (tl_Fit){.route = route, .rank = rank};
}

static inline tl_Fit tl_fit_refused(const char *reason) {
    return (tl_Fit){.reason = reason};
}

#endif
