#include "values/place.h"

static int stored_kind(const tl_Type *type) {
    return type->kind == TL_ENUM ? type->inner->kind : type->kind;
}

// 0 for a type that has references.
static int32_t width_of(const tl_Type *type) {
    static const uint8_t widths[] = {
        [TL_BOOL] = 1,
        [TL_SBYTE] = 1,
        [TL_BYTE] = 1,
        [TL_SHORT] = 2,
        [TL_USHORT] = 2,
        [TL_INT] = 4,
        [TL_UINT] = 4,
        [TL_LONG] = 8,
        [TL_ULONG] = 8,
        [TL_NINT] = sizeof(void *),
        [TL_NUINT] = sizeof(void *),
        [TL_CHAR] = 2,
        [TL_FLOAT] = 4,
        [TL_DOUBLE] = 8,
    };
    int kind = stored_kind(type);
    return tl_kind_is_plain_struct(kind) ? type->size : tl_kind_is_primitive(kind) ? widths[kind] : 0;
}

tl_Place tl_place_of(lua_State *L, const tl_Method *accessor, const tl_Type *type) {
    if (!accessor || !accessor->is_quick || !width_of(type)) {
        return (tl_Place){.kind = TL_PLACE_NONE};
    }
    tl_Question question = {.slots = {TL_INTEGER(accessor->id)}};
    tl_host_ask(L, TL_ASK_PLACE, &question);
    return (tl_Place){.offset = (intptr_t)question.slots[1].integer,
                      .type = (tl_Type *)type,
                      .width = width_of(type),
                      .kind = (uint8_t)question.slots[0].integer,
                      .value_kind = type->kind};
}

static uint64_t read_bits(const char *bytes, int32_t width) {
    uint64_t bits = 0;
    if (width == 4) {
        memcpy(&bits, bytes, 4);
    } else if (width == 8) {
        memcpy(&bits, bytes, 8);
    } else if (width == 2) {
        memcpy(&bits, bytes, 2);
    } else {
        memcpy(&bits, bytes, 1);
    }
    return bits;
}

tl_Made tl_place_load_any(lua_State *L, const tl_Place *place, const char *bytes) {
    if (tl_kind_is_plain_struct(place->value_kind)) {
        return tl_struct_make(L, place->type, bytes);
    }
    int kind = stored_kind(place->type);
    bool is_signed = kind == TL_SBYTE || kind == TL_SHORT || kind == TL_INT || kind == TL_NINT;
    uint64_t sign = is_signed ? (uint64_t)1 << (8 * place->width - 1) : 0;
    tl_Slot slot = {.integer = (int64_t)((read_bits(bytes, place->width) ^ sign) - sign)};
    return place->value_kind == TL_ENUM ? tl_enum_make(L, place->type, slot.integer)
                                        : tl_make_primitive(kind, &slot);
}
