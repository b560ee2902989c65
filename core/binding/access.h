// Reading and writing members and entries of host values.
#ifndef TL_ACCESS_H
#define TL_ACCESS_H

#include "convert/site.h"
#include "convert/to_lua.h"
#include "types/members.h"

// Whether the property is a field whose bytes lie in the box, so that the host is not needed.
TL_INLINE bool tl_property_is_inline(const tl_Property *property, const tl_Box *box) {
    return box && property->offset >= 0;
}

tl_Made tl_property_load_any(lua_State *L, const tl_Property *property, const char *bytes);
void tl_property_store_any(const tl_Property *property, char *bytes, const tl_Slot *slots);

TL_INLINE tl_Made tl_property_load(lua_State *L, const tl_Property *property, tl_Box *box) {
    const char *bytes = (const char *)tl_box_bytes(box) + property->offset;
    if (TL_LIKELY(property->kind == TL_FLOAT)) {
        float value = 0;
        memcpy(&value, bytes, sizeof value);
        return tl_make_float(value);
    }
    return tl_property_load_any(L, property, bytes);
}

TL_INLINE void tl_property_store(const tl_Property *property, tl_Box *box, const tl_Slot *slots) {
    char *bytes = (char *)tl_box_bytes(box) + property->offset;
    if (TL_LIKELY(property->kind == TL_FLOAT)) {
        float value = (float)slots->number;
        memcpy(bytes, &value, sizeof value);
    } else {
        tl_property_store_any(property, bytes, slots);
    }
}

// `object` is the stack index of the instance, or 0 for a static member.

// If the member on top is a property, replaces it by its value.                       [-1, +1, e]
void tl_member_read(lua_State *L, int object);

// `site` may be NULL.                                                                 [-0, +0, e]
void tl_property_set(lua_State *L, const tl_Property *property, int object, int value, const tl_Site *site);

// Assigns to the member on top, which is nil if `name` is missing.
void tl_member_write(lua_State *L, tl_Type *type, const char *name, int object, int value);

// The box at `index`, for a metamethod that a script may have called with anything.
tl_Box *tl_object_check(lua_State *L, int index);

// Metamethods.
int tl_object_index(lua_State *L);
int tl_object_newindex(lua_State *L);
int tl_object_call(lua_State *L);

// Calls a method by name on the object at `index`, with the `count` values on top as arguments.
// Returns how many results it left in their place, or -1 if there is no such method.
int tl_object_send(lua_State *L, int index, const char *name, int count);

#endif
