// Tables that become plain structs or collections, read straight from their array and hash parts.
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

int64_t tl_engine_count_entries(tl_In table, bool has_keys) {
    const Table *parts = hvalue(table);
    if (parts->metatable || !has_keys) {
        return parts->metatable ? -1 : tl_table_dense_length(table);
    }
    int64_t count = 0;
    for (unsigned i = luaH_realasize(parts); i-- > 0;) {
        count += !isempty(&parts->array[i]);
    }
    for (const Node *node = parts->node; node < parts->node + sizenode(parts); node++) {
        count += !isempty(gval(node));
    }
    return count;
}

TL_INLINE tl_Slot *copy_entry(lua_State *L, const TValue *key, const TValue *value, const tl_Type *key_type,
                              const tl_Type *type, tl_Slot *slots) {
    tl_Env *env = tl_env_of(L);
    if (key_type && !(slots = tl_convert_quick(L, env, key, key_type, key_type->kind, slots))) {
        return NULL;
    }
    return tl_convert_quick(L, env, value, type, type->kind, slots);
}

// How many nodes ahead to start fetching a key. In a large table each would be a wait for memory.
#define FETCH_AHEAD 8

tl_Slot *tl_engine_copy_entries(lua_State *L, tl_In table, const tl_Type *key_type, const tl_Type *type,
                                tl_Slot *slots) {
    const Table *parts = hvalue(table);
    unsigned length = luaH_realasize(parts);
    for (unsigned i = 0; slots && i < length; i++) {
        if (!isempty(&parts->array[i])) {
            TValue key = tl_make_integer((int64_t)i + 1);
            slots = copy_entry(L, &key, &parts->array[i], key_type, type, slots);
        }
    }
    const Node *end = parts->node + allocsizenode(parts);
    for (const Node *node = parts->node; slots && node < end; node++) {
        if (end - node > FETCH_AHEAD && keyiscollectable(node + FETCH_AHEAD)) {
            __builtin_prefetch(gckey(node + FETCH_AHEAD));
        }
        if (!isempty(gval(node))) {
            TValue key = tl_make_tagged(node->u.key_val, node->u.key_tt);
            slots = copy_entry(L, &key, gval(node), key_type, type, slots);
        }
    }
    return slots;
}
