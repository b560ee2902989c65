// Tables that become plain structs, read straight from their hash part.
#include "convert/quick.h"
#include "sandbox/sandbox.h"
#include "types/members.h"
#include "values/place.h"

#define MOST_BYTES 128

static const tl_Place *field_for(const tl_Type *type, const Node *node) {
    TValue key = tl_make_tagged(node->u.key_val, node->u.key_tt);
    const TValue *member = tl_pinned_find(type->instance.members, &key);
    const tl_Property *property = member && ttislightuserdata(member) ? pvalue(member) : NULL;
    return property && property->written.kind == TL_PLACE_STRUCT ? &property->written : NULL;
}

bool tl_engine_copy_fields(lua_State *L, tl_In value, const tl_Type *type, tl_Slot *slots) {
    const Table *table = hvalue(value);
    if (type->size > MOST_BYTES || !type->instance.members || type->inner || table->alimit ||
        (type->flags & (TL_TYPE_SEQUENCE | TL_TYPE_MAP)) || tl_is_sandboxed(L)) {
        return false;
    }
    tl_Slot bytes[MOST_BYTES / sizeof(tl_Slot)];
    memset(bytes, 0, 4 * sizeof *bytes);
    if (type->slots > 4) {
        memset(bytes, 0, sizeof bytes);
    }
    int32_t covered = 0;
    for (const Node *node = table->node; node < table->node + sizenode(table); node++) {
        if (isempty(gval(node))) {
            continue;
        }
        const tl_Place *field = field_for(type, node);
        tl_Slot converted[MOST_BYTES / sizeof(tl_Slot)];
        if (!field ||
            !tl_convert_quick(L, tl_env_of(L), gval(node), field->type, field->value_kind, converted)) {
            return false;
        }
        tl_place_store(field, (char *)bytes + field->offset, converted);
        covered += field->width;
    }
    // An __index may supply the fields that are missing, and one that is a table may supply more.
    const TValue *fallback = fasttm(L, table->metatable, TM_INDEX);
    if (fallback && (covered != type->size || !ttisfunction(fallback))) {
        return false;
    }
    tl_struct_copy(slots, bytes, (size_t)type->size);
    return true;
}
