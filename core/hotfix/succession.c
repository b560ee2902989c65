// A reload runs a module's `tidelock.hotfix` again. The new patch then succeeds the one that the same top
// level put on before: it takes its place, and answers to its `undo`.
#include "hotfix/hotfix.h"
#include "library/weak.h"
#include "reload/reload.h"

#define ORIGINS "tidelock.patch_origins" // From a binder to its Origin, whose user value is the module.
#define RELOADS "tidelock.patch_reloads"

typedef struct Origin {
    lua_Integer reloads; // How many had begun.
    bool is_reload;
} Origin;

static lua_Integer count_reloads(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, RELOADS);
    lua_Integer count = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return count;
}

void tl_succession_begin_reload(lua_State *L) {
    lua_pushinteger(L, count_reloads(L) + 1);
    lua_setfield(L, LUA_REGISTRYINDEX, RELOADS);
}

void tl_succession_note(lua_State *L) {
    int binder = lua_gettop(L);
    tl_Origin origin = tl_origin_push(L);
    if (origin) {
        tl_registry_push_weak(L, ORIGINS);
        lua_pushvalue(L, binder);
        *(Origin *)lua_newuserdatauv(L, sizeof(Origin), 1) =
            (Origin){count_reloads(L), origin == TL_ORIGIN_RELOAD};
        lua_pushvalue(L, binder + 1);
        lua_setiuservalue(L, -2, 1);
        lua_rawset(L, -3);
    }
    lua_settop(L, binder);
}

// Pushes the module, or nil. The table of origins is at `origins`.
static const Origin *push_module(lua_State *L, int origins, int binder) {
    lua_pushvalue(L, binder);
    lua_rawget(L, origins);
    const Origin *origin = lua_touserdata(L, -1);
    if (origin) {
        lua_getiuservalue(L, -1, 1);
        lua_remove(L, -2);
    }
    return origin;
}

tl_Kinship tl_succession_kinship(lua_State *L, int later, int earlier) {
    int top = lua_gettop(L);
    tl_registry_push_weak(L, ORIGINS);
    const Origin *heir = push_module(L, top + 1, later);
    const Origin *other = push_module(L, top + 1, earlier);
    bool is_kin = heir && other && heir->is_reload && lua_rawequal(L, -1, -2);
    lua_settop(L, top);
    if (!is_kin || heir->reloads < other->reloads) {
        return TL_KIN_NONE;
    }
    if (heir->reloads == other->reloads) {
        return TL_KIN_SIBLING;
    }
    tl_reload_is_running(L);
    bool is_pending = lua_toboolean(L, -1) && heir->reloads == count_reloads(L);
    lua_pop(L, 1);
    return is_pending ? TL_KIN_NEW_HEIR : TL_KIN_HEIR;
}
