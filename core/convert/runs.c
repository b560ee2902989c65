#include "convert/runs.h"

#include "convert/quick.h"

void tl_runs_trim(tl_Env *env, size_t kept) {
    if (env->spare_count > kept) {
        tl_allocator_resize(env, env->spare_slots, env->spare_count * sizeof(tl_Slot), 0);
        env->spare_slots = NULL;
        env->spare_count = 0;
    }
}

static bool make_room(tl_Env *env, int64_t count, tl_Room *room) {
    if (count <= room->end - room->next) {
        return true;
    }
    // The collector cannot free these when a script nears its limit.
    int64_t most =
        env->allocator.limit < SIZE_MAX ? TL_KEPT_SPARE_SLOTS : INT32_MAX / (int64_t)sizeof(tl_Slot);
    if (!room->has_spare || count > most) {
        return false;
    }
    if ((size_t)count > env->spare_count) {
        tl_runs_trim(env, 0);
        env->spare_slots = tl_allocator_resize(env, NULL, 0, (size_t)count * sizeof(tl_Slot));
        env->spare_count = env->spare_slots ? (size_t)count : 0;
    }
    if (!env->spare_slots) {
        return false;
    }
    if (env->spare_count > TL_KEPT_SPARE_SLOTS) {
        env->shared->chores = 1;
    }
    *room = (tl_Room){env->spare_slots, env->spare_slots + env->spare_count, false};
    return true;
}

bool tl_run_fill(lua_State *L, tl_In table, const tl_Type *key, const tl_Type *element, tl_Room *room,
                 tl_Value *value) {
    int64_t count = tl_engine_count_entries(table, key != NULL);
    if (count < 0 || !make_room(tl_env_of(L), count * (element->slots + (key ? key->slots : 0)), room)) {
        return false;
    }
    *value = (tl_Value){TL_TAG_ELEMENTS, (int32_t)count, TL_POINTER(room->next), 0};
    room->next = tl_engine_copy_entries(L, table, key, element, room->next);
    return room->next != NULL;
}
