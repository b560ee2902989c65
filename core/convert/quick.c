#include "convert/quick.h"

#include "dialects/dialect.h"

static bool box_as_object(const tl_Type *type, tl_Box *box, tl_Value *result) {
    if (box->handle > 0) {
        tl_value_set_object((tl_Slot *)result, box->handle);
        return true;
    }
    if (tl_kind_is_plain_struct(type->kind)) {
        *result = (tl_Value){TL_TAG_STRUCT, type->size, {.pointer = tl_box_bytes(box)}, type->id};
        return true;
    }
    if (tl_box_is_detached(type, box)) {
        result->tag = TL_TAG_NIL;
        return type->is_destructible;
    }
    *result = (tl_Value){TL_TAG_SCALAR, 0, *tl_box_slot(box), type->id};
    return true;
}

bool tl_convert_natural(lua_State *L, tl_In value, tl_Value *result) {
    switch (tl_lua_type(value)) {
    case LUA_TNIL:
        result->tag = TL_TAG_NIL;
        return true;
    case LUA_TBOOLEAN:
        *result = (tl_Value){.tag = TL_TAG_BOOLEAN, .as.integer = tl_truth(value)};
        return true;
    case LUA_TNUMBER:
        if (tl_dialect_is_chosen(L) && tl_is_integer(value)) {
            *result = tl_dialect_box_integer(L, tl_integer(value));
            return true;
        }
        *result = tl_is_integer(value) ? (tl_Value){.tag = TL_TAG_INTEGER, .as.integer = tl_integer(value)}
                                       : (tl_Value){.tag = TL_TAG_NUMBER, .as.number = tl_float(value)};
        return true;
    case LUA_TSTRING:
        return tl_text_send(L, tl_env_of(L), value, result);
    default: {
        tl_Box *box = tl_box(value);
        return box && box_as_object(tl_box_type(L, box), box, result);
    }
    }
}

bool tl_convert_quick_rare(lua_State *L, tl_In value, const tl_Type *type, tl_Slot *slots) {
    tl_Env *env = tl_env_of(L);
    tl_Value *result = (tl_Value *)slots;
    if (type->kind == TL_NULLABLE) {
        slots->integer = !tl_is_nil(value);
        return tl_is_nil(value) || tl_convert_quick(L, env, value, type->inner, type->inner->kind, slots + 1);
    }
    if (!tl_kind_is_nullable(type->kind)) {
        if (tl_dialect_is_chosen(L) && tl_dialect_convert_quick(L, value, type, slots)) {
            return true;
        }
        return type->kind == TL_STRUCT && !type->record && tl_lua_type(value) == LUA_TTABLE &&
               tl_engine_copy_fields(L, value, type, slots);
    }
    if (tl_is_nil(value) || type->kind == TL_OBJECT) {
        return tl_convert_natural(L, value, result);
    }
    if (type->kind == TL_BYTES && tl_is_string(value) && tl_length(value) <= INT32_MAX) {
        *result =
            (tl_Value){TL_TAG_BYTES, (int32_t)tl_length(value), {.pointer = (void *)tl_chars(value)}, 0};
        return true;
    }
    const tl_Box *box = tl_box(value);
    return box && tl_type_is_known_assignable(env, box->type, type->id) &&
           tl_convert_natural(L, value, result);
}
