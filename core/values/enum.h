// Enum values. Each is one interned userdata, so it can be compared and used as a key.
#ifndef TL_ENUM_H
#define TL_ENUM_H

#include "values/box.h"

tl_Made tl_enum_intern(lua_State *L, tl_Type *type, int64_t value);

// Shifted by one so that the usual values, from 0, lie in the table's array.
TL_INLINE int64_t tl_enum_index(int64_t value) {
    uint64_t next = (uint64_t)value + 1;
    return (int64_t)next;
}

TL_INLINE tl_Made tl_enum_make(lua_State *L, tl_Type *type, int64_t value) {
    if (TL_LIKELY(type->interned.table)) {
        tl_In known = tl_pinned_at(type->interned.table, tl_enum_index(value));
        if (TL_LIKELY(!tl_is_nil(known))) {
            return tl_make_copy(known);
        }
    }
    return tl_enum_intern(L, type, value);
}

#endif
