#include "env/references.h"

#include "convert/to_lua.h"
#include "dialects/dialect.h"
#include "env/host.h"

#define DRAIN_BATCH 256
#define LEAST_TO_SHRINK 256

void tl_references_open(lua_State *L) {
    tl_References *references = &tl_env_of(L)->references;
    references->values = tl_env_new_table(L, 2 * TL_BUILTIN_END, NULL);
    references->bridged = tl_env_new_table(L, 0, NULL);
    tl_elastic_open(L, &references->delegates, 0, "kv");
    references->count = TL_BUILTIN_END - 1;
}

void tl_references_reserve(lua_State *L, int count) {
    tl_References *references = &tl_env_of(L)->references;
    while (references->free_count < count) {
        references->free =
            tl_env_grow(L, references->free, &references->capacity, references->count, sizeof(tl_Reference));
        tl_Reference next = references->count + 1;
        if (tl_is_nil(tl_reference_value(tl_env_of(L), next))) {
            tl_pinned_push(L, references->values);
            lua_pushboolean(L, false);
            lua_rawseti(L, -2, next);
            lua_pop(L, 1);
            references->free[references->free_count++] = next;
        }
        references->count = next;
    }
}

tl_Reference tl_reference_new(lua_State *L) {
    tl_References *references = &tl_env_of(L)->references;
    tl_references_reserve(L, 1);
    tl_Reference reference = references->free[--references->free_count];
    tl_pinned_replace(L, references->values, reference, tl_in(L, -1));
    lua_pop(L, 1);
    if (++references->live > references->peak) {
        references->peak = references->live;
    }
    return reference;
}

// Allocates nothing.
void tl_reference_clear(lua_State *L, tl_Reference reference) {
    const tl_References *references = &tl_env_of(L)->references;
    tl_In value = tl_pinned_at(references->values, reference);
    tl_pinned_push(L, references->bridged);
    tl_push(L, tl_make_copy(value));
    if (lua_rawget(L, -2) == LUA_TNUMBER && lua_tointeger(L, -1) == reference) {
        tl_push(L, tl_make_copy(value));
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    tl_push(L, tl_make_boolean(false));
    tl_pinned_replace(L, references->values, reference, tl_in(L, -1));
    lua_pop(L, 3);
}

static void remove_slot(lua_State *L, const tl_References *references, tl_Reference reference) {
    tl_pinned_push(L, references->values);
    lua_pushnil(L);
    lua_rawseti(L, -2, reference);
    lua_pop(L, 1);
}

static void release(lua_State *L, tl_References *references, tl_Reference reference) {
    tl_reference_clear(L, reference);
    references->live--;
    if (reference <= references->count) {
        references->free[references->free_count++] = reference;
    } else {
        remove_slot(L, references, reference);
    }
}

void tl_references_drain(lua_State *L) {
    tl_Reference dropped[DRAIN_BATCH] = {0};
    for (int64_t count = DRAIN_BATCH; count == DRAIN_BATCH;) {
        count = TL_ASK(L, TL_ASK_DROPPED, TL_POINTER(dropped), TL_INTEGER(DRAIN_BATCH)).integer;
        for (int64_t i = 0; i < count; i++) {
            if (dropped[i] >= TL_BUILTIN_END) {
                release(L, &tl_env_of(L)->references, dropped[i]);
            }
        }
    }
}

bool tl_references_shrink(lua_State *L, bool forgets_peak) {
    tl_Env *env = tl_env_of(L);
    tl_References *references = &env->references;
    int32_t needed = forgets_peak ? references->live : references->peak;
    references->room = references->peak > references->room ? references->peak : references->room;
    references->peak = references->live;
    if (references->room < LEAST_TO_SHRINK || needed > references->room / 4) {
        return false;
    }
    // The host knows the numbers that are live, so they stay, with gaps between them.
    while (references->free_count) {
        remove_slot(L, references, references->free[--references->free_count]);
    }
    tl_allocator_resize(env, references->free, (size_t)references->capacity * sizeof(tl_Reference), 0);
    references->free = NULL;
    references->capacity = references->room = 0;
    references->count = TL_BUILTIN_END - 1;

    tl_pinned_renew(L, &references->values);
    tl_pinned_renew(L, &references->bridged);
    TL_ASK(L, TL_ASK_SHRINK_REFERENCES, {0});
    return true;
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
    release(L, &tl_env_of(L)->references, reference);
}

static void push_bridge(lua_State *L, int index, const tl_Type *type) {
    tl_References *references = &tl_env_of(L)->references;
    tl_pinned_push(L, references->bridged);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    lua_Integer known = lua_tointeger(L, -1);
    lua_pop(L, 2);
    if (known && push_bridge_for(L, type, known, false)) {
        // Only a function that comes again is worth noting.
        if (lua_isfunction(L, index)) {
            tl_elastic_note_added(&references->delegates);
            tl_pinned_push(L, references->delegates.table);
            lua_pushvalue(L, index);
            lua_pushvalue(L, -3);
            lua_rawset(L, -3);
            lua_pop(L, 1);
        }
    } else {
        // Note the reference before taking it, so that running out of memory loses nothing.
        tl_references_reserve(L, 1);
        tl_pinned_push(L, references->bridged);
        lua_pushvalue(L, index);
        lua_pushinteger(L, references->free[references->free_count - 1]);
        lua_rawset(L, -3);
        lua_pop(L, 1);
        lua_pushvalue(L, index);
        if (!push_bridge_for(L, type, tl_reference_new(L), true)) {
            lua_pushnil(L);
        }
    }
}

void tl_reference_push_bridge(lua_State *L, int index, const tl_Type *type) {
    if (tl_dialect_is_chosen(L) && (type->flags & TL_TYPE_DELEGATE)) {
        tl_dialect_push_callback(L, index, type);
        push_bridge(L, lua_gettop(L), type);
        lua_remove(L, -2);
    } else {
        push_bridge(L, index, type);
    }
}
