#include "env/elastic.h"

#include "env/env.h"

#define ENTRY_BYTES 32
#define LEAST_TO_SHRINK 256
#define MOST_TO_COPY_BRIEFLY 4096

void tl_elastic_open(lua_State *L, tl_Elastic *elastic, int array_size, const char *mode) {
    tl_Env *env = tl_env_of(L);
    *elastic = (tl_Elastic){.table = tl_env_new_table(L, array_size, mode), .next = env->elastic};
    env->elastic = elastic;
}

static int renew(lua_State *L) {
    tl_Pinned *table = lua_touserdata(L, 1);
    lua_createtable(L, 0, 0);
    tl_pinned_push(L, *table);
    if (lua_getmetatable(L, 3)) {
        lua_setmetatable(L, 2);
    }
    for (lua_pushnil(L); lua_next(L, 3); lua_rawset(L, 2)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pop(L, 1);
    tl_repin(L, table);
    return 0;
}

bool tl_pinned_renew(lua_State *L, tl_Pinned *table) {
    lua_pushcfunction(L, renew);
    lua_pushlightuserdata(L, (void *)table);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

static int64_t count_up_to(lua_State *L, tl_Pinned table, int64_t most) {
    int top = lua_gettop(L);
    int64_t count = 0;
    tl_pinned_push(L, table);
    for (lua_pushnil(L); count < most && lua_next(L, top + 1); lua_pop(L, 1)) {
        count++;
    }
    lua_settop(L, top);
    return count;
}

int64_t tl_elastic_shrink_all(lua_State *L, bool is_brief) {
    int64_t garbage = 0;
    for (tl_Elastic *elastic = tl_env_of(L)->elastic; elastic; elastic = elastic->next) {
        if (elastic->peak < LEAST_TO_SHRINK) {
            continue;
        }
        int64_t quarter = elastic->peak / 4;
        int64_t most = is_brief && quarter > MOST_TO_COPY_BRIEFLY ? MOST_TO_COPY_BRIEFLY : quarter;
        int64_t count = count_up_to(L, elastic->table, most);
        if (count < most && tl_pinned_renew(L, &elastic->table)) {
            garbage += elastic->peak * ENTRY_BYTES;
            elastic->count = elastic->peak = count;
        }
    }
    return garbage;
}
