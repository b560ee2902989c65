#include "binding/events.h"

#include "calls/invoke.h"
#include "convert/site.h"
#include "env/chores.h"
#include "errors/raise.h"

static int change_handlers(lua_State *L) {
    const tl_Property *accessors = lua_touserdata(L, lua_upvalueindex(1));
    bool is_static = !accessors->getter->self;
    int sign = is_static ? 1 : 2;
    bool has_text = lua_gettop(L) >= sign && tl_is_string(tl_in(L, sign));
    const char *text = has_text ? tl_chars(tl_in(L, sign)) : "";
    if ((text[0] != '+' && text[0] != '-') || text[1] != '\0') {
        const char *name = lua_tostring(L, lua_upvalueindex(2));
        if (lua_type(L, 3 - sign) == LUA_TSTRING) {
            tl_raise(L,
                     is_static ? "'%s' is static; use '.' to call it, not ':'"
                               : "'%s' needs an instance; use ':' to call it, not '.'",
                     name);
        }
        lua_settop(L, sign);
        tl_raise(L, "bad argument #1 to '%s' ('+' or '-' expected, got %s)", name,
                 tl_describe_value(L, sign));
    }
    const tl_Method *accessor = text[0] == '+' ? accessors->getter : accessors->setter;
    if (lua_gettop(L) > sign && !tl_is_nil(tl_in(L, sign + 1)) && !tl_env_of(L)->shared->chores &&
        tl_method_try_set(L, accessor, !is_static, sign + 1)) {
        return 0;
    }
    lua_settop(L, sign + 1);
    lua_replace(L, sign);
    tl_Site site = {.kind = TL_SITE_ARGUMENT, .number = 2, .method = accessor};
    // Adding a handler that turned out to be nil would do nothing, and say nothing.
    if (lua_isnil(L, sign) && accessor == accessors->getter && accessor->input_count > 0) {
        tl_site_refuse(L, &site, sign, accessor->inputs[0].type, NULL);
    }
    tl_chores_run_if_due(L, tl_env_of(L));
    return tl_method_call(L, accessor, &(tl_Call){.first = 1, .count = sign, .site = &site});
}

void tl_event_push(lua_State *L, tl_Type *type, const char *name, tl_Property *accessors) {
    if (!accessors->getter || !accessors->setter) {
        lua_pushnil(L);
        return;
    }
    lua_pushlightuserdata(L, accessors);
    lua_pushfstring(L, "%s.%s", type->name, name);
    lua_pushcclosure(L, change_handlers, 2);
}
