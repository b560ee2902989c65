// Structs of floats that scripts see as tables of a Lua class, as ToLua's do a Vector3.
//
// Such a type never gets a metatable for boxes, so the test for that also finds these.
#ifndef TL_RECORDS_H
#define TL_RECORDS_H

#include "engine/records.h"
#include "types/type.h"

struct tl_Record {
    tl_Shape shape;
    tl_Type *type;
    const void *class_address;
    const tl_Record *next;
    int32_t offsets[TL_MOST_RECORD_FIELDS];
};

// A Lua function: (type, class, keys, names of the fields).
int tl_record_declare(lua_State *L);

tl_Made tl_record_make(lua_State *L, const tl_Record *record, const void *bytes);

// False unless the table itself has every field. Neither allocates nor raises.
bool tl_record_read(const tl_Record *record, tl_In value, void *bytes);

// The record whose class the value has, or NULL.
const tl_Record *tl_record_of(const tl_Env *env, tl_In value);

// Pushes a box with the table's fields, and zero for those it lacks. It must not reach a script.
struct tl_Site;
void tl_record_push_box(lua_State *L, const struct tl_Site *site, const tl_Record *record, int index);

#endif
