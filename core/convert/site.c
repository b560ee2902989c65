#include "convert/site.h"

#include <string.h>

#include "env/references.h"
#include "errors/raise.h"

#define MOST_KEYS_SHOWN 8

// Pushes the keys from the outermost table down to the site, as "[2]['name']".
static const tl_Site *push_path(lua_State *L, const tl_Site *site) {
    lua_pushliteral(L, "");
    for (int shown = 0; site->whole; site = site->whole, shown++) {
        if (shown < MOST_KEYS_SHOWN) {
            if (site->key) {
                lua_pushfstring(L, "[%s]", tl_describe_key(L, site->key));
                lua_remove(L, -2);
            } else {
                lua_pushfstring(L, "[%d]", site->number);
            }
        } else {
            lua_pushstring(L, shown == MOST_KEYS_SHOWN ? "..." : "");
        }
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return site;
}

static const char *push_origin(lua_State *L, const tl_Site *site) {
    lua_Debug function;
    if (site->function) {
        tl_push(L, tl_make_copy(tl_reference_value(tl_env_of(L), site->function)));
        if (lua_isfunction(L, -1) && lua_getinfo(L, ">S", &function) && function.linedefined > 0) {
            return lua_pushfstring(L, "the function at %s:%d", function.short_src, function.linedefined);
        }
    }
    return "Lua";
}

static bool is_called_with_colon(lua_State *L) {
    lua_Debug call;
    return lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && strcmp(call.namewhat, "method") == 0;
}

static const char *push_heading(lua_State *L, const tl_Site *site) {
    const tl_Method *method = site->method;
    switch (site->kind) {
    case TL_SITE_ARGUMENT: {
        bool hides_first = (method->info->flags & TL_METHOD_EXTENSION) && is_called_with_colon(L);
        return lua_pushfstring(L, "bad argument #%d to '%s'", site->number - hides_first,
                               tl_method_push_name(L, method));
    }
    case TL_SITE_ASSIGNED:
        return lua_pushfstring(L, "bad value for '%s'", tl_method_push_name(L, method));
    case TL_SITE_RESULT: {
        const char *origin = push_origin(L, site);
        if (!method || !method->owner_id) {
            return lua_pushfstring(L, "bad result #%d from %s", site->number, origin);
        }
        return lua_pushfstring(L, "bad result #%d from %s for '%s'", site->number, origin,
                               tl_method_push_name(L, method));
    }
    default:
        return lua_pushfstring(L, "bad value at key %s", tl_describe_key(L, site->key));
    }
}

void tl_site_raise(lua_State *L, const tl_Site *site, const char *problem) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const tl_Site *root = push_path(L, site);
    const char *path = lua_tostring(L, -1);
    const char *heading = push_heading(L, root);
    if (root == site) {
        tl_raise(L, "%s (%s)", heading, problem);
    }
    tl_raise(L, "%s (%s %s: %s)", heading, site->kind == TL_SITE_KEY ? "the key" : "at key", path, problem);
}

void tl_site_refuse(lua_State *L, const tl_Site *site, int index, const tl_Type *type, const char *reason) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const char *actual = tl_describe_value(L, index);
    tl_site_raise(L, site,
                  lua_pushfstring(L, "%s expected, got %s%s%s", type->name, actual, reason ? ": " : "",
                                  reason ? reason : ""));
}
