#include "engine/records.h"

#include <string.h>

tl_Made tl_engine_make_record(lua_State *L, const tl_Shape *shape, const double *numbers) {
    const Table *model = shape->model;
    Table *table = luaH_new(L);
    // Running short of memory starts a collection. Lua keeps spare slots above the top for this.
    sethvalue2s(L, L->top.p++, table);
    luaH_resize(L, table, 0, sizenode(model));
    L->top.p--;
    // Chains are relative, so a copy of the nodes is a table, with no hashing.
    memcpy(table->node, model->node, sizenode(model) * sizeof(Node));
    table->lastfree = table->node + (model->lastfree - model->node);
    table->metatable = shape->metatable;
    if (TL_UNLIKELY(isblack(table))) {
        luaC_barrierback_(L, obj2gco(table));
    }
    for (int i = 0; i < shape->count; i++) {
        tl_store(tl_pinned_find(table, tl_pinned_at(shape->keys, i + 1)), tl_make_float(numbers[i]));
    }
    if (TL_UNLIKELY(!(shape->metatable->flags & (1U << TM_GC)))) {
        luaC_checkfinalizer(L, obj2gco(table), shape->metatable);
    }
    return tl_make_tagged((Value){.gc = obj2gco(table)}, ctb(LUA_VTABLE));
}

bool tl_engine_read_record(tl_In value, const tl_Shape *shape, double *numbers) {
    for (int i = 0; i < shape->count; i++) {
        tl_In field = tl_table_find(value, tl_pinned_at(shape->keys, i + 1));
        if (!field || !ttisnumber(field)) {
            return false;
        }
        numbers[i] = nvalue(field);
    }
    return true;
}

const void *tl_engine_class_of(tl_In value) {
    return ttistable(value) ? hvalue(value)->metatable : NULL;
}
