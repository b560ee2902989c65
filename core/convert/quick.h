// From Lua to a frame, for values that already are what is wanted. Every other conversion tries
// this first, so these cases are decided nowhere else.
#ifndef TL_QUICK_H
#define TL_QUICK_H

#include <float.h>
#include <math.h>

#include "values/box.h"
#include "values/text.h"

typedef struct tl_Range {
    int64_t least;
    int64_t most;
} tl_Range;

// A Lua integer holds the bits of an unsigned 64-bit one, so for those every value fits.
TL_INLINE tl_Range tl_range_of(int kind) {
    static const tl_Range ranges[] = {
        [TL_SBYTE] = {INT8_MIN, INT8_MAX},
        [TL_BYTE] = {0, UINT8_MAX},
        [TL_SHORT] = {INT16_MIN, INT16_MAX},
        [TL_USHORT] = {0, UINT16_MAX},
        [TL_INT] = {INT32_MIN, INT32_MAX},
        [TL_UINT] = {0, UINT32_MAX},
        [TL_LONG] = {INT64_MIN, INT64_MAX},
        [TL_ULONG] = {INT64_MIN, INT64_MAX},
        [TL_NINT] = {INTPTR_MIN, INTPTR_MAX},
        [TL_NUINT] = {sizeof(void *) == 8 ? INT64_MIN : 0, sizeof(void *) == 8 ? INT64_MAX : UINT32_MAX},
        [TL_CHAR] = {0, UINT16_MAX},
    };
    return ranges[kind];
}

TL_INLINE bool tl_integer_fits(int64_t value, int kind) {
    if (TL_LIKELY(kind == TL_INT)) {
        return value == (int32_t)value;
    }
    return value >= tl_range_of(kind).least && value <= tl_range_of(kind).most;
}

// The least magnitude that rounds to an infinite float.
#define TL_FLOAT_OVERFLOW 0x1.ffffffp127

TL_INLINE bool tl_number_fits(double value, int kind) {
    return TL_LIKELY(!(fabs(value) >= TL_FLOAT_OVERFLOW)) || kind == TL_DOUBLE || isinf(value);
}

// Going through double would round twice.
TL_INLINE double tl_number_from_integer(int64_t value, int kind) {
    return kind == TL_FLOAT ? (double)(float)value : (double)value;
}

TL_INLINE void tl_value_set_object(tl_Slot *slots, tl_Handle handle) {
    tl_Value *value = (tl_Value *)slots;
    value->tag = TL_TAG_OBJECT;
    value->count = handle;
}

bool tl_convert_quick_rare(lua_State *L, tl_In value, const tl_Type *type, tl_Slot *slots);

// The slot after the value, or NULL if the value needs more thought, or is wrong. Neither allocates
// nor raises, and what it writes stays valid while the value is anchored. `kind` is the type's.
//
// Each case knows its own width, so the address of the next argument waits for no description to
// load. A processor holds back the host's reads of a frame until it knows where each write went.
TL_INLINE tl_Slot *tl_convert_quick(lua_State *L, tl_Env *env, tl_In value, const tl_Type *type, int kind,
                                    tl_Slot *slots) {
    if (tl_is_integer(value)) {
        if (TL_LIKELY(tl_kind_is_integer(kind))) {
            return TL_LIKELY(tl_integer_fits(slots->integer = tl_integer(value), kind)) ? slots + 1 : NULL;
        }
        if (tl_kind_is_real(kind)) {
            slots->number = tl_number_from_integer(tl_integer(value), kind);
            return slots + 1;
        }
    } else if (tl_is_float(value)) {
        if (TL_LIKELY(tl_kind_is_real(kind))) {
            return TL_LIKELY(tl_number_fits(slots->number = tl_float(value), kind)) ? slots + 1 : NULL;
        }
    } else if (tl_box(value)) {
        tl_Box *box = tl_box(value);
        if ((kind == TL_CLASS || kind == TL_BOXED) && box->handle > 0) {
            tl_value_set_object(slots, box->handle);
            return TL_LIKELY(tl_type_is_known_assignable(env, box->type, type->id)) ? slots + TL_VALUE_SLOTS
                                                                                    : NULL;
        }
        if (box->type == type->id && tl_kind_is_plain_struct(kind)) {
            return tl_struct_copy_to_frame(slots, tl_box_bytes(box), (size_t)type->size);
        }
        if (box->type == type->id && kind == TL_ENUM) {
            *slots = *tl_box_slot(box);
            return slots + 1;
        }
    } else if (kind == TL_STRING && tl_is_string(value)) {
        return TL_LIKELY(tl_text_send(L, env, value, (tl_Value *)slots)) ? slots + TL_VALUE_SLOTS : NULL;
    } else if (kind == TL_BOOL && tl_is_boolean(value)) {
        slots->integer = tl_truth(value);
        return slots + 1;
    }
    return tl_convert_quick_rare(L, tl_in_apart(value), type, slots) ? slots + type->slots : NULL;
}

// The value as an `object`. False for what needs a reference, bad text, and a released proxy.
bool tl_convert_natural(lua_State *L, tl_In value, tl_Value *result);

#endif
