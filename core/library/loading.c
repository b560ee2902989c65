// Every route by which a script arrives, so that all of them take the same files.
#include <errno.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

#include "convert/to_lua.h"
#include "errors/raise.h"
#include "library/library.h"
#include "limits/interrupt.h"
#include "modules/linked.h"
#include "reload/reload.h"
#include "sandbox/sandbox.h"

static const char *foreign_encoding(const unsigned char *bytes, size_t length) {
    if (length >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == 0xFE && bytes[1] == 0xFF))) {
        return length >= 4 && bytes[2] == 0 && bytes[3] == 0 ? "UTF-32" : "UTF-16";
    }
    if (length >= 4 && bytes[0] == 0 && bytes[1] == 0 && bytes[2] == 0xFE && bytes[3] == 0xFF) {
        return "UTF-32";
    }
    // With no mark, the zero half of the first character gives it away. No script starts so.
    return length >= 2 && (bytes[0] == 0) != (bytes[1] == 0) ? "UTF-16" : NULL;
}

int tl_loading_compile(lua_State *L, const char *bytes, size_t length, const char *name, const char *mode) {
    const char *encoding = foreign_encoding((const unsigned char *)bytes, length);
    if (encoding) {
        lua_pushfstring(L, "%s: the script is saved as %s; save it as UTF-8", name + strspn(name, "@="),
                        encoding);
        return LUA_ERRSYNTAX;
    }
    size_t start = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (start < length && bytes[start] == '#') {
        // The line's end stays, so that the others keep their numbers, unless bytecode follows.
        while (start < length && bytes[start] != '\n' && bytes[start] != '\r') {
            start++;
        }
        start += start + 1 < length && bytes[start + 1] == LUA_SIGNATURE[0];
    }
    // Lua does not verify bytecode, so crafted bytecode can write to any memory.
    if (tl_is_sandboxed(L) && start < length && bytes[start] == LUA_SIGNATURE[0]) {
        lua_pushliteral(L, "the sandbox does not allow bytecode; load the script's source");
        return LUA_ERRSYNTAX;
    }
    return luaL_loadbufferx(L, bytes + start, length - start, name, mode);
}

// ---- Files -------------------------------------------------------------------------------------

static int read_all(lua_State *L) {
    FILE *file = lua_touserdata(L, 1);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (size_t count = 1; count > 0; luaL_addsize(&bytes, count)) {
        count = fread(luaL_prepbuffsize(&bytes, BUFSIZ), 1, BUFSIZ, file);
    }
    luaL_pushresult(&bytes);
    return 1;
}

// As tl_loading_compile. With no path it reads standard input.
static int compile_file(lua_State *L, const char *path, const char *mode) {
    const char *name = path ? lua_pushfstring(L, "@%s", path) : lua_pushliteral(L, "=stdin");
    FILE *file = path ? fopen(path, "rb") : stdin;
    if (!file) {
        lua_pushfstring(L, "cannot open %s: %s", name + 1, strerror(errno));
        return LUA_ERRFILE;
    }
    lua_pushcfunction(L, read_all);
    lua_pushlightuserdata(L, file);
    int status = lua_pcall(L, 1, 1, 0);
    int error = ferror(file) ? errno : 0;
    if (path) {
        (void)fclose(file);
    }
    if (error) {
        lua_pushfstring(L, "cannot read %s: %s", name + 1, strerror(error));
        return LUA_ERRFILE;
    }
    return status == LUA_OK ? tl_loading_compile(L, lua_tostring(L, -1), lua_rawlen(L, -1), name, mode)
                            : status;
}

// Ends `load` or `loadfile`.
static int finish_loading(lua_State *L, int status, int env) {
    if (status != LUA_OK) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    if (env) {
        lua_pushvalue(L, env);
        if (!lua_setupvalue(L, -2, 1)) {
            lua_pop(L, 1);
        }
    }
    return 1;
}

static int load_file(lua_State *L) {
    int env = lua_isnone(L, 3) ? 0 : 3;
    return finish_loading(L, compile_file(L, luaL_optstring(L, 1, NULL), luaL_optstring(L, 2, NULL)), env);
}

// Upvalue: a reader for `load`. One that is a C# method may never end, and runs no Lua that would poll.
static int read_polling(lua_State *L) {
    tl_interrupt_poll(L);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_call(L, 0, 1);
    return 1;
}

static int load_chunk(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING) {
        if (tl_env_of(L)->is_interruptible && lua_iscfunction(L, 1)) {
            lua_pushvalue(L, 1);
            lua_pushcclosure(L, read_polling, 1);
            lua_replace(L, 1);
        }
        if (tl_is_sandboxed(L)) {
            lua_settop(L, lua_gettop(L) < 3 ? 3 : lua_gettop(L));
            lua_pushliteral(L, "t");
            lua_replace(L, 3);
        }
        return lua_tocfunction(L, lua_upvalueindex(1))(L);
    }
    int env = lua_isnone(L, 4) ? 0 : 4;
    const char *source = lua_tostring(L, 1);
    const char *name = luaL_optstring(L, 2, source);
    return finish_loading(
        L, tl_loading_compile(L, source, lua_rawlen(L, 1), name, luaL_optstring(L, 3, "bt")), env);
}

static int count_results(lua_State *L, int status, lua_KContext base) {
    (void)status;
    return lua_gettop(L) - (int)base;
}

static int do_file(lua_State *L) {
    if (compile_file(L, luaL_optstring(L, 1, NULL), NULL) != LUA_OK) {
        return lua_error(L);
    }
    int base = lua_gettop(L) - 1;
    lua_callk(L, 0, LUA_MULTRET, base, count_results);
    return count_results(L, LUA_OK, base);
}

// ---- Searchers ---------------------------------------------------------------------------------

static int finish_search(lua_State *L, int status, const char *path) {
    if (status != LUA_OK) {
        tl_raise(L, "error loading module '%s' from '%s':\n\t%s", lua_tostring(L, 1), path,
                 lua_tostring(L, -1));
    }
    tl_reload_push_paths(L);
    lua_pushstring(L, path);
    lua_setfield(L, -2, lua_tostring(L, 1));
    lua_pop(L, 1);
    lua_pushstring(L, path);
    return 2;
}

static int search_loaders(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    tl_Question question = {.slots = {TL_POINTER(name)}};
    tl_host_ask(L, TL_ASK_MODULE, &question);
    if (question.values[0].tag == TL_TAG_NIL) {
        lua_pushfstring(L, "%sno loader has '%s'", LUA_VERSION_NUM < 504 ? "\n\t" : "", name);
        return 1;
    }
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[1]));
    int source = lua_gettop(L) - 1;
    const char *path = lua_isstring(L, -1) ? lua_tostring(L, -1) : name;
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    return finish_search(
        L, tl_loading_compile(L, lua_tostring(L, source), lua_rawlen(L, source), chunk_name, NULL), path);
}

// Upvalues: `package`, and Lua's own package.searchpath. Unity ships a script as NAME.lua.txt, so
// wherever NAME.lua is looked for, that is next.
static int search_path(lua_State *L) {
    luaL_checkstring(L, 1);
    if (lua_getfield(L, lua_upvalueindex(1), "path") != LUA_TSTRING) {
        tl_raise(L, "'package.path' must be a string");
    }
    int path = lua_gettop(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, 1);
    luaL_Buffer wider;
    luaL_buffinit(L, &wider);
    for (const char *entry = lua_tostring(L, path); *entry; entry += strspn(entry, ";")) {
        size_t length = strcspn(entry, ";");
        luaL_addstring(&wider, luaL_bufflen(&wider) ? ";" : "");
        luaL_addlstring(&wider, entry, length);
        if (length >= 4 && memcmp(entry + length - 4, ".lua", 4) == 0) {
            luaL_addchar(&wider, ';');
            luaL_addlstring(&wider, entry, length);
            luaL_addstring(&wider, ".txt");
        }
        entry += length;
    }
    luaL_pushresult(&wider);
    lua_call(L, 2, 2);
    const char *found = lua_tostring(L, -2);
    return found ? finish_search(L, compile_file(L, found, NULL), found) : 1;
}

static bool push_script(lua_State *L, const tl_Script *scripts, const char *name) {
    for (const tl_Script *script = scripts; script->name; script++) {
        if (strcmp(name, script->name) == 0) {
            const char *chunk_name = lua_pushfstring(L, "=%s", name);
            if (tl_loading_compile(L, script->bytes, script->length, chunk_name, NULL) != LUA_OK) {
                lua_error(L);
            }
            lua_remove(L, -2);
            return true;
        }
    }
    return false;
}

bool tl_loading_push_embedded(lua_State *L, const char *name) {
    static const tl_Script scripts[] = {
#include "embedded.inc"
        {NULL, NULL, 0},
    };
    return push_script(L, scripts, name);
}

static bool push_linked(lua_State *L, const char *name) {
    for (const luaL_Reg *opener = tl_linked_openers; opener->name; opener++) {
        if (strcmp(name, opener->name) == 0) {
            lua_pushcfunction(L, opener->func);
            return true;
        }
    }
    return push_script(L, tl_linked_scripts, name);
}

// A C module keeps to no limit of a sandbox's.
static int search_embedded(lua_State *L) {
    const char *name = luaL_gsub(L, luaL_checkstring(L, 1), "/", ".");
    return tl_loading_push_embedded(L, name) || (!tl_is_sandboxed(L) && push_linked(L, name));
}

void tl_loading_open(lua_State *L) {
    lua_register(L, "loadfile", load_file);
    lua_register(L, "dofile", do_file);
    lua_getglobal(L, "load");
    lua_pushcclosure(L, load_chunk, 1);
    if (LUA_VERSION_NUM < 504) {
        lua_pushvalue(L, -1);
        lua_setglobal(L, "loadstring");
    }
    lua_setglobal(L, "load");

    // The order: preloaded, loaders, package.path, C libraries, and last our own modules, so that a
    // project's copy of one of those is the one it gets.
    lua_getglobal(L, LUA_LOADLIBNAME);
    lua_getfield(L, -1, "searchers");
    // A sandbox searches no files.
    for (lua_Integer i = luaL_len(L, -1); tl_is_sandboxed(L) && i > 1; i--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, i);
    }
    lua_Integer count = luaL_len(L, -1);
    for (lua_Integer i = count; i > 2; i--) {
        lua_rawgeti(L, -1, i);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushcfunction(L, search_loaders);
    lua_rawseti(L, -2, 2);
    if (!tl_is_sandboxed(L)) {
        lua_pushvalue(L, -2);
        lua_getfield(L, -1, "searchpath");
        lua_pushcclosure(L, search_path, 2);
        lua_rawseti(L, -2, 3);
    }
    lua_pushcfunction(L, search_embedded);
    lua_rawseti(L, -2, count + 2);
    lua_pop(L, 2);
}
