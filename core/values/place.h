// Values with no references that lie at a known place in memory, so that the host is not needed.
#ifndef TL_PLACE_H
#define TL_PLACE_H

#include "convert/to_lua.h"

// Where an accessor's value lies. Its kind is TL_PLACE_NONE if the accessor, which may be NULL, must run.
tl_Place tl_place_of(lua_State *L, const tl_Method *accessor, const tl_Type *type);

// NULL if there is no such place, or the box has lost its object. `box` is NULL for a static member.
TL_INLINE char *tl_place_bytes(const tl_Env *env, const tl_Place *place, tl_Box *box) {
    if (place->kind == TL_PLACE_STRUCT && box) {
        return (char *)tl_box_bytes(box) + place->offset;
    }
    if (place->kind >= TL_PLACE_OBJECT && box && TL_LIKELY(box->handle > 0)) {
        const tl_Shared *shared = env->shared;
        return *(char *const *)(shared->addresses + box->handle * shared->address_stride) + place->offset;
    }
    return place->kind == TL_PLACE_STATIC ? (char *)place->offset : NULL;
}

// NULL also for an index that is out of range.
TL_INLINE char *tl_place_element(const tl_Env *env, const tl_Place *place, tl_Box *array, int64_t index) {
    char *first = tl_place_bytes(env, place, array);
    bool is_there = first && (uint64_t)index < *(const uint32_t *)(first - sizeof(void *));
    return TL_LIKELY(is_there) ? first + index * place->width : NULL;
}

tl_Made tl_place_load_any(lua_State *L, const tl_Place *place, const char *bytes);

TL_INLINE tl_Made tl_place_load(lua_State *L, const tl_Place *place, const char *bytes) {
    if (place->value_kind == TL_FLOAT) {
        float value = 0;
        memcpy(&value, bytes, sizeof value);
        return tl_make_float(value);
    }
    if (place->value_kind == TL_INT) {
        int32_t value = 0;
        memcpy(&value, bytes, sizeof value);
        return tl_make_integer(value);
    }
    return tl_place_load_any(L, place, bytes);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a narrow integer is the start of its slot");

TL_INLINE void tl_place_store(const tl_Place *place, char *bytes, const tl_Slot *slots) {
    if (place->value_kind == TL_FLOAT) {
        float value = (float)slots->number;
        memcpy(bytes, &value, sizeof value);
    } else if (tl_kind_is_plain_struct(place->value_kind)) {
        tl_struct_copy(bytes, slots, (size_t)place->width);
    } else if (place->width == 4) {
        // Each in one store, as C# would, since another thread may be reading.
        memcpy(bytes, slots, 4);
    } else if (place->width == 8) {
        memcpy(bytes, slots, 8);
    } else if (place->width == 2) {
        memcpy(bytes, slots, 2);
    } else {
        memcpy(bytes, slots, 1);
    }
}

#endif
