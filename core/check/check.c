#include "check/check.h"

#include "engine/code.h"
#include "errors/hints.h"
#include "library/library.h"

typedef struct Listing {
    lua_State *L;
    luaL_Buffer text;
    int32_t count;
} Listing;

static int32_t add_name(void *context, const tl_Name *name) {
    Listing *listing = context;
    if (strchr(name->text, '\n')) {
        return 0;
    }
    lua_pushfstring(listing->L, "%d %d %d %d %s\n", (int)name->use, (int)name->holder, (int)name->value,
                    name->line, name->text);
    luaL_addvalue(&listing->text);
    return ++listing->count;
}

int tl_check_names(lua_State *L) {
    size_t length = 0;
    const char *source = luaL_checklstring(L, 1, &length);
    // The caller puts the path in front of an error, where Lua would shorten it.
    if (tl_loading_compile(L, source, length, "=", "t") != LUA_OK) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    int chunk = lua_gettop(L);
    Listing listing = {.L = L};
    luaL_buffinit(L, &listing.text);
    tl_engine_visit_names(L, chunk, add_name, &listing);
    luaL_pushresult(&listing.text);
    return 1;
}

int tl_check_spelling(lua_State *L) {
    tl_Nearest nearest = {.wanted = luaL_checkstring(L, 1)};
    for (const char *line = luaL_checkstring(L, 2); *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        tl_nearest_consider(&nearest, line, length);
        line += length;
    }
    tl_nearest_push(L, &nearest);
    return 1;
}
