// From a frame to Lua. Nothing here can refuse a value; it can only run out of memory.
#ifndef TL_TO_LUA_H
#define TL_TO_LUA_H

#include "env/references.h"
#include "types/method.h"
#include "values/enum.h"
#include "values/proxy.h"
#include "values/text.h"

tl_Made tl_make_rare_value(lua_State *L, tl_Env *env, const tl_Value *value);
tl_Made tl_make_compound(lua_State *L, tl_Type *type, const tl_Slot *slots);

TL_INLINE tl_Made tl_make_value(lua_State *L, tl_Env *env, const tl_Value *value) {
    if (TL_LIKELY(value->tag == TL_TAG_OBJECT)) {
        return tl_proxy_make(L, env, value->count);
    }
    if (value->tag == TL_TAG_TEXT && value->count < 0) {
        return tl_make_copy(tl_text_received(env, value));
    }
    return tl_make_rare_value(L, env, value);
}

TL_INLINE tl_Made tl_make_primitive(int kind, const tl_Slot *slot) {
    if (TL_LIKELY(tl_kind_is_integer(kind))) {
        return tl_make_integer(slot->integer);
    }
    return kind == TL_BOOL ? tl_make_boolean(slot->integer != 0) : tl_make_float(slot->number);
}

// `kind` is the type's, which callers have at hand. The stack may move.
TL_INLINE tl_Made tl_make(lua_State *L, tl_Env *env, tl_Type *type, int kind, const tl_Slot *slots) {
    if (TL_LIKELY(tl_kind_is_integer(kind)) || tl_kind_is_primitive(kind)) {
        return tl_make_primitive(kind, slots);
    }
    if (tl_kind_is_tagged(kind)) {
        return tl_make_value(L, env, (const tl_Value *)slots);
    }
    if (kind == TL_ENUM) {
        return tl_enum_make(L, type, slots->integer);
    }
    return tl_make_compound(L, type, slots);
}

// Pushes the parameters of a frame, for which there must be room.
TL_INLINE void tl_push_parameters(lua_State *L, tl_Env *env, const tl_Parameter *parameters, int count,
                                  const tl_Slot *frame) {
    for (int i = 0; i < count; i++) {
        tl_push(L, tl_make(L, env, parameters[i].type, parameters[i].kind, frame + parameters[i].offset));
    }
}

#endif
