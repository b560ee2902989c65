// Tables copied into collections, structs and classes. Indices are absolute.
#ifndef TL_TABLES_H
#define TL_TABLES_H

#include "convert/fit.h"
#include "convert/to_host.h"

// How deep tables may nest while they are copied. A table that holds itself runs into this.
#define TL_MAX_TABLE_DEPTH 128

// What tl_fit gives for a table that is not taken as it is.
tl_Fit tl_table_fit(lua_State *L, int index, const tl_Type *type);

// Refines that fit by what the table holds.
void tl_table_rank(lua_State *L, int index, tl_Type *type, int depth, tl_Fit *fit);

void tl_table_to_elements(tl_Conversion *conversion, const tl_Site *site, int index, tl_Type *type,
                          tl_Value *value);

// Pushes a new `type` with the members that the table names.                          [-0, +1, e]
void tl_table_push_object(lua_State *L, const tl_Site *site, int index, tl_Type *type);

#endif
