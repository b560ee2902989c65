#include "convert/to_lua.h"

static tl_Made make_enum_or_scalar(lua_State *L, tl_Env *env, const tl_Value *value) {
    tl_Type *type = tl_type_get(L, (tl_TypeId)value->detail);
    return tl_make(L, env, type, type->kind, &value->as);
}

tl_Made tl_make_rare_value(lua_State *L, tl_Env *env, const tl_Value *value) {
    switch (value->tag) {
    case TL_TAG_BOOLEAN:
        return tl_make_boolean(value->as.integer != 0);
    case TL_TAG_INTEGER:
        return tl_make_integer(value->as.integer);
    case TL_TAG_NUMBER:
        return tl_make_float(value->as.number);
    case TL_TAG_TEXT:
    case TL_TAG_BYTES:
        return tl_text_receive_new(L, env, value);
    case TL_TAG_SCALAR:
        return make_enum_or_scalar(L, env, value);
    case TL_TAG_STRUCT: {
        tl_Type *type = tl_type_get(L, (tl_TypeId)value->detail);
        return tl_struct_make(L, type, tl_text_scratch(env, value));
    }
    case TL_TAG_REFERENCE:
        return tl_make_copy(tl_reference_value(env, value->count));
    default:
        return tl_make_nil();
    }
}

tl_Made tl_make_compound(lua_State *L, tl_Type *type, const tl_Slot *slots) {
    if (TL_LIKELY(tl_kind_is_plain_struct(type->kind))) {
        return tl_struct_make(L, type, slots);
    }
    tl_Env *env = tl_env_of(L);
    if (type->kind == TL_NULLABLE) {
        return slots->integer ? tl_make(L, env, type->inner, type->inner->kind, slots + 1) : tl_make_nil();
    }
    return type->slots ? tl_make_value(L, env, (const tl_Value *)slots) : tl_make_nil();
}
