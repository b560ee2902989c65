// The `tidelock` library: what goes beyond xLua.
#include "convert/fit.h"
#include "convert/to_lua.h"
#include "errors/raise.h"
#include "library/library.h"
#include "profiler/profiler.h"
#include "reload/reload.h"

// A number or an enum that keeps its type on the way to an `object` parameter. It is also the one way
// to make a pointer of a number, so that no slip of an argument becomes an address.
static int box_value(lua_State *L) {
    tl_Type *type = tl_type_check(L, 1);
    lua_settop(L, 2);
    tl_Type *scalar = tl_type_is_pointer(type) ? type->inner : type;
    if (!tl_kind_is_primitive(scalar->kind) && type->kind != TL_ENUM && type->kind != TL_DECIMAL) {
        tl_raise(
            L,
            "bad argument #1 to 'tidelock.box' (a primitive type, enum, decimal or pointer expected, got %s)",
            type->name);
    }
    tl_Fit fit = tl_fit(L, 2, scalar);
    if (fit.route == TL_ROUTE_STRUCT) {
        return 1;
    }
    if (fit.route != TL_ROUTE_SLOTS) {
        tl_raise(L, "bad argument #2 to 'tidelock.box' (%s expected, got %s%s%s)", type->name,
                 tl_describe_value(L, 2), fit.reason ? ": " : "", fit.reason ? fit.reason : "");
    }
    tl_push(L, tl_kind_is_primitive(type->kind) ? tl_scalar_make(L, type, fit.slots[0])
                                                : tl_make(L, tl_env_of(L), type, type->kind, fit.slots));
    tl_collect_if_due(L);
    return 1;
}

static int is_alive(lua_State *L) {
    lua_settop(L, 1);
    const tl_Box *box = tl_box(tl_in(L, 1));
    lua_pushboolean(L, box ? tl_proxy_is_alive(L, box) : !lua_isnil(L, 1));
    return 1;
}

void tl_tidelock_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"alive", is_alive}, {"box", box_value}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, TL_ENGINE_NAME);
    lua_setfield(L, -2, "engine");
    tl_memory_register(L);
    tl_reload_register(L);
    tl_profiler_register(L);
    tl_library_publish(L, "tidelock");
}
