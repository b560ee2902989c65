// Types that belong with a type, and that few need to know of.
#ifndef TL_RELATIVES_H
#define TL_RELATIVES_H

#include <string.h>

#include "types/type.h"

#define TL_MOST_RELATIVES 128

typedef struct tl_Relatives {
    int count;
    tl_TypeId ids[TL_MOST_RELATIVES];
} tl_Relatives;

static inline tl_Relatives tl_type_relatives(lua_State *L, const tl_Type *type, tl_Relation relation) {
    tl_Relatives relatives = {0};
    relatives.count = (int)TL_ASK(L, TL_ASK_RELATIVES, TL_INTEGER(type->id), TL_INTEGER(relation),
                                  TL_POINTER(relatives.ids), TL_INTEGER(TL_MOST_RELATIVES))
                          .integer;
    return relatives;
}

// Of any rank.
static inline bool tl_type_is_array(const tl_Type *type) {
    const char *name = type->info->full_name;
    return type->info->element && name[strlen(name) - 1] == ']';
}

#endif
