#include "env/references.h"

#include "convert/to_lua.h"
#include "env/host.h"

#define DRAIN_BATCH 256

void tl_references_open(lua_State *L) {
    tl_References *references = &tl_env_of(L)->references;
    references->values = tl_env_new_table(L, 2 * TL_BUILTIN_END, NULL);
    references->bridged = tl_env_new_table(L, 0, NULL);
    references->count = TL_BUILTIN_END - 1;
}

void tl_references_reserve(lua_State *L, int count) {
    tl_References *references = &tl_env_of(L)->references;
    while (references->free_count < count) {
        references->free =
            tl_env_grow(L, references->free, &references->capacity, references->count, sizeof(tl_Reference));
        tl_pinned_push(L, references->values);
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, references->count + 1);
        lua_pop(L, 1);
        references->free[references->free_count++] = ++references->count;
    }
}

tl_Reference tl_reference_new(lua_State *L) {
    tl_References *references = &tl_env_of(L)->references;
    tl_references_reserve(L, 1);
    tl_Reference reference = references->free[--references->free_count];
    tl_pinned_push(L, references->values);
    lua_insert(L, -2);
    lua_rawseti(L, -2, reference);
    lua_pop(L, 1);
    return reference;
}

// Expects the tables of values and of bridged values on top. Allocates nothing.
static void release(lua_State *L, tl_References *references, tl_Reference reference) {
    lua_rawgeti(L, -2, reference);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    bool is_bridged = lua_tointeger(L, -1) == reference;
    lua_pop(L, is_bridged ? 1 : 2);
    if (is_bridged) {
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, -3, reference);
    references->free[references->free_count++] = reference;
}

void tl_references_drain(lua_State *L) {
    tl_References *references = &tl_env_of(L)->references;
    tl_pinned_push(L, references->values);
    tl_pinned_push(L, references->bridged);
    tl_Reference dropped[DRAIN_BATCH] = {0};
    for (int64_t count = DRAIN_BATCH; count == DRAIN_BATCH;) {
        count = TL_ASK(L, TL_ASK_DROPPED, TL_POINTER(dropped), TL_INTEGER(DRAIN_BATCH)).integer;
        for (int64_t i = 0; i < count; i++) {
            if (dropped[i] >= TL_BUILTIN_END) {
                release(L, references, dropped[i]);
            }
        }
    }
    lua_pop(L, 2);
}

static bool push_bridge_for(lua_State *L, const tl_Type *type, lua_Integer reference, bool is_new) {
    tl_Question question = {.slots = {TL_INTEGER(type->id), TL_INTEGER(reference), TL_INTEGER(is_new)}};
    tl_host_ask(L, TL_ASK_BRIDGE, &question);
    if (question.values[0].tag == TL_TAG_NIL) {
        return false;
    }
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    return true;
}

void tl_reference_release(lua_State *L, tl_Reference reference) {
    tl_References *references = &tl_env_of(L)->references;
    tl_pinned_push(L, references->values);
    tl_pinned_push(L, references->bridged);
    release(L, references, reference);
    lua_pop(L, 2);
}

void tl_reference_push_bridge(lua_State *L, int index, const tl_Type *type) {
    tl_References *references = &tl_env_of(L)->references;
    tl_pinned_push(L, references->bridged);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_Integer known = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!known || !push_bridge_for(L, type, known, false)) {
        // Note the reference before taking it, so that running out of memory loses nothing.
        tl_references_reserve(L, 1);
        lua_pushvalue(L, index);
        lua_pushinteger(L, references->free[references->free_count - 1]);
        lua_rawset(L, -3);
        lua_pushvalue(L, index);
        if (!push_bridge_for(L, type, tl_reference_new(L), true)) {
            lua_pushnil(L);
        }
    }
    lua_remove(L, -2);
}
