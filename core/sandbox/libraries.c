// What is left of Lua in a sandbox. The lists name what stays, so that a function or a module that
// is added elsewhere is denied until it is added here.
#include <lualib.h>
#include <string.h>

#include "errors/raise.h"
#include "sandbox/sandbox.h"

#define LIBRARIES "_G CS bit bit32 coroutine debug math os string table tidelock uint64 utf8 xlua"

static const char globals[] = LIBRARIES
    " _VERSION assert cast collectgarbage error getmetatable ipairs load next pairs pcall print "
    "rawequal rawget rawlen rawset require select setmetatable tonumber tostring type typeof unpack warn "
    "xpcall";

// The other libraries stay whole.
static const struct {
    const char *library;
    const char *functions;
} trimmed[] = {
    {"debug", "traceback"},
    {"os", "clock date difftime time"},
    {"string",
     "byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper"},
    {"tidelock", "after after_frames alive await box every every_frames step wait wait_frames"},
    {"xlua", "cast get_generic_method"},
};

static bool has_word(const char *words, const char *word) {
    for (const char *next = words; *next; next += strspn(next, " ")) {
        size_t length = strcspn(next, " ");
        if (length == strlen(word) && memcmp(next, word, length) == 0) {
            return true;
        }
        next += length;
    }
    return false;
}

// Removes all other keys from the table on top.                                       [-1, +0, -]
static void keep_only(lua_State *L, const char *names) {
    lua_pushnil(L);
    lua_setmetatable(L, -2);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || !has_word(names, lua_tostring(L, -2))) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    lua_pop(L, 1);
}

static int call_original(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

// The collector's settings are the host's: with it stopped, nothing would release C# objects.
static int collect_garbage(lua_State *L) {
    const char *option = luaL_optstring(L, 1, "collect");
    if (!has_word("collect count isrunning step", option)) {
        tl_raise(L, "the sandbox does not allow collectgarbage(%s)", tl_describe_key(L, 1));
    }
    return call_original(L);
}

// Loaders turn a name into a path, which must not lead out of their folder.
static int require_module(lua_State *L) {
    size_t length = 0;
    const char *name = luaL_checklstring(L, 1, &length);
    bool is_after_word = false;
    bool is_plain = true;
    for (size_t i = 0; is_plain && i < length; i++) {
        bool is_separator = name[i] == '.' || name[i] == '/';
        is_plain = is_separator ? is_after_word : (unsigned char)name[i] >= ' ' && !strchr("\\:", name[i]);
        is_after_word = !is_separator;
    }
    if (!is_plain || !is_after_word) {
        tl_raise(L, "the sandbox does not allow the module name %s; join its parts with single dots",
                 tl_describe_key(L, 1));
    }
    return call_original(L);
}

static void wrap_global(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getglobal(L, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setglobal(L, name);
}

void tl_sandbox_trim_libraries(lua_State *L) {
    for (size_t i = 0; i < sizeof trimmed / sizeof *trimmed; i++) {
        lua_getglobal(L, trimmed[i].library);
        keep_only(L, trimmed[i].functions);
    }
    lua_pushglobaltable(L);
    keep_only(L, globals);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    keep_only(L, LIBRARIES);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    keep_only(L, "");
    wrap_global(L, "collectgarbage", collect_garbage);
    wrap_global(L, "require", require_module);

    // Every C# value's metatable is made from this one.
    tl_pinned_push(L, tl_env_of(L)->metamethods);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}
