#include "engine/records.h"

static bool is_table_on_stack(tl_In value) {
    return value.held == TL_HELD_ON_STACK && lua_istable(value.L, value.index);
}

tl_Made tl_engine_make_record(lua_State *L, const tl_Shape *shape, const double *numbers) {
    tl_stack_reserve(L, 1);
    TL_WITHOUT_STEP(L, lua_createtable(L, 0, shape->count));
    tl_pinned_push(L, shape->keys);
    for (int i = 0; i < shape->count; i++) {
        lua_rawgeti(L, -1, i + 1);
        lua_pushnumber(L, numbers[i]);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
    tl_pinned_push(L, shape->metatable);
    lua_setmetatable(L, -2);
    return (tl_Made){.held = TL_HELD_ON_TOP};
}

bool tl_engine_read_record(tl_In value, const tl_Shape *shape, double *numbers) {
    if (!is_table_on_stack(value)) {
        return false;
    }
    lua_State *L = value.L;
    bool is_whole = true;
    tl_pinned_push(L, shape->keys);
    for (int i = 0; is_whole && i < shape->count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        is_whole = lua_rawget(L, value.index) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(L, -1);
    }
    lua_pop(L, 1);
    return is_whole;
}

const void *tl_engine_class_of(tl_In value) {
    if (!is_table_on_stack(value) || !lua_getmetatable(value.L, value.index)) {
        return NULL;
    }
    const void *metatable = lua_topointer(value.L, -1);
    lua_pop(value.L, 1);
    return metatable;
}
