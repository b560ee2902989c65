#include "errors/trace.h"

#include <string.h>

#include "convert/to_host.h"
#include "errors/raise.h"

// A longer trace keeps this many frames at each end.
#define KEPT_FRAMES 16

static void add_frame(lua_State *L, lua_State *thread, luaL_Buffer *text, int level) {
    lua_Debug frame;
    if (!lua_getstack(thread, level, &frame) || !lua_getinfo(thread, "Slnt", &frame)) {
        return;
    }
    if (*frame.what == 'C') {
        // Our own metamethods and nameless helpers would only be noise.
        if (!frame.name || strcmp(frame.namewhat, "metamethod") == 0) {
            return;
        }
        lua_pushfstring(L, "\n\t[C]: in %s '%s'", *frame.namewhat == 'm' ? "method" : "function", frame.name);
    } else if (frame.name) {
        const char *role = strcmp(frame.namewhat, "global") == 0 ? "function" : frame.namewhat;
        lua_pushfstring(L, "\n\t%s:%d: in %s '%s'", frame.short_src, frame.currentline, role, frame.name);
    } else if (*frame.what == 'm') {
        lua_pushfstring(L, "\n\t%s:%d: in main chunk", frame.short_src, frame.currentline);
    } else {
        lua_pushfstring(L, "\n\t%s:%d: in function <%s:%d>", frame.short_src, frame.currentline,
                        frame.short_src, frame.linedefined);
    }
    luaL_addvalue(text);
    luaL_addstring(text, frame.istailcall ? "\n\t(...tail calls...)" : "");
}

// Lua and C# calling each other without end add a few frames at each of many crossings.
static void shorten(lua_State *L) {
    size_t length = 0;
    const char *message = lua_tolstring(L, -1, &length);
    const char *frames = strstr(message, TL_TRACE_HEADER);
    int count = 0;
    for (const char *line = frames; line && (line = strstr(line + 1, "\n\t"));) {
        count++;
    }
    if (count <= 2 * KEPT_FRAMES + 2) {
        return;
    }
    const char *cut = frames;
    const char *resume = frames;
    for (int i = 0; i <= count - KEPT_FRAMES; i++) {
        resume = strstr(resume + 1, "\n\t");
        cut = i == KEPT_FRAMES ? resume : cut;
    }
    lua_pushlstring(L, message, (size_t)(cut - message));
    lua_pushliteral(L, "\n\t...");
    lua_pushlstring(L, resume, length - (size_t)(resume - message));
    lua_concat(L, 3);
    lua_remove(L, -2);
}

void tl_trace_append(lua_State *L, lua_State *thread, int depth) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int level = (thread == L) * TL_HANDLER_LEVELS; level < depth; level++) {
        if (level == KEPT_FRAMES && depth > 2 * KEPT_FRAMES) {
            luaL_addstring(&text, "\n\t...");
            level = depth - KEPT_FRAMES;
        }
        add_frame(L, thread, &text, level);
    }
    luaL_pushresult(&text);
    bool needs_header = lua_rawlen(L, -1) > 0 && !strstr(lua_tostring(L, -2), TL_TRACE_HEADER);
    lua_pushstring(L, needs_header ? TL_TRACE_HEADER : "");
    lua_insert(L, -2);
    lua_concat(L, 3);
    shorten(L);
}

static int call_tostring(lua_State *L) {
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static void push_message_for(lua_State *L, int value) {
    if (lua_type(L, value) == LUA_TNUMBER || luaL_getmetafield(L, value, "__tostring") != LUA_TNIL) {
        lua_pushcfunction(L, call_tostring);
        lua_pushvalue(L, value);
        if (lua_pcall(L, 1, 1, 0) == LUA_OK) {
            return;
        }
    }
    lua_pushliteral(L, "message");
    if (!lua_istable(L, value) || lua_rawget(L, value) != LUA_TSTRING) {
        lua_pushfstring(L, "(error object is a %s value)", luaL_typename(L, value));
    }
}

// An error that is no string travels with its message, in a table under a key no script can make.
static const char travels_with_message = 0;

void tl_trace_describe(lua_State *L, int depth) {
    int error = lua_gettop(L);
    if (lua_type(L, error) == LUA_TSTRING) {
        tl_trace_append(L, L, depth);
        return;
    }
    push_message_for(L, error);
    tl_trace_append(L, L, depth);
    lua_createtable(L, 1, 1);
    lua_insert(L, -2);
    lua_rawsetp(L, -2, &travels_with_message);
    lua_pushvalue(L, error);
    lua_rawseti(L, -2, 1);
}

static void set_message(tl_Failure *failure, const char *text, size_t length) {
    failure->message =
        (tl_Value){TL_TAG_BYTES, length < INT32_MAX ? (int32_t)length : INT32_MAX, TL_POINTER(text), 0};
}

void tl_trace_report(lua_State *L, tl_Failure *failure) {
    static const char fallback[] = "(error object is not a string)";
    int error = lua_gettop(L);
    if (lua_istable(L, error) && lua_rawgetp(L, error, &travels_with_message) == LUA_TSTRING) {
        lua_rawgeti(L, error, 1);
        lua_replace(L, error);
    } else {
        lua_pushvalue(L, error);
    }
    failure->value.tag = TL_TAG_NIL;
    if (lua_type(L, -1) == LUA_TSTRING) {
        set_message(failure, lua_tostring(L, -1), lua_rawlen(L, -1));
    } else {
        set_message(failure, fallback, sizeof fallback - 1);
    }
    if (lua_type(L, error) == LUA_TSTRING) {
        return;
    }
    tl_Value value = {0};
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_convert(&conversion, &(tl_Site){.kind = TL_SITE_RESULT}, error, tl_type_get(L, TL_OBJECT),
               (tl_Slot *)&value);
    tl_conversion_end(&conversion);
    failure->value = value;
}

void tl_trace_raise_missing_function(lua_State *L, const tl_Method *method) {
    tl_raise(L, "the table has no function '%s' for '%s'", method->info->name,
             tl_method_push_name(L, method));
}
