#include "errors/raise.h"

#include <stdarg.h>
#include <string.h>

#include "binding/namespaces.h"
#include "values/box.h"
#include "values/text.h"

#define MOST_LEVELS_SEARCHED 8
#define MOST_BYTES_SHOWN 48
#define MOST_ITEMS_SHOWN 24

void tl_message_locate(lua_State *L) {
    tl_stack_reserve(L, 2);
    lua_Debug frame;
    for (int level = 0; level < MOST_LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
        if (lua_getinfo(L, "Sl", &frame) && frame.currentline > 0) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            lua_insert(L, -2);
            lua_concat(L, 2);
            break;
        }
    }
}

void tl_raise_message(lua_State *L) {
    tl_message_locate(L);
    lua_error(L);
    __builtin_unreachable();
}

void tl_raise(lua_State *L, const char *format, ...) {
    tl_stack_reserve(L, 4);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    tl_raise_message(L);
}

static void push_quoted(lua_State *L, const char *chars, size_t length) {
    size_t shown = tl_text_valid_length(chars, length < MOST_BYTES_SHOWN ? length : MOST_BYTES_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        shown = (unsigned char)chars[i] < ' ' ? i : shown;
    }
    lua_pushliteral(L, "'");
    lua_pushlstring(L, chars, shown);
    lua_pushstring(L, shown < length ? "...'" : "'");
    lua_concat(L, 3);
}

static const char *push_kind(lua_State *L, int index) {
    const tl_Box *box = tl_box(tl_in(L, index));
    if (box) {
        return lua_pushstring(L, tl_box_type(L, box)->name);
    }
    if (tl_namespace_name(L, index)) {
        return tl_namespace_push_description(L, index);
    }
    const tl_Type *type = lua_istable(L, index) ? tl_type_named_by(L, index) : NULL;
    return type ? lua_pushfstring(L, "the table of type %s", type->name)
                : lua_pushstring(L, luaL_typename(L, index));
}

const char *tl_describe_key(lua_State *L, int index) {
    index = lua_absindex(L, index);
    tl_stack_reserve(L, LUA_MINSTACK);
    switch (lua_type(L, index)) {
    case LUA_TSTRING:
        push_quoted(L, tl_chars(tl_in(L, index)), tl_length(tl_in(L, index)));
        return lua_tostring(L, -1);
    case LUA_TNUMBER:
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    case LUA_TBOOLEAN:
        return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    default:
        return push_kind(L, index);
    }
}

const char *tl_describe_value(lua_State *L, int index) {
    int type = lua_type(L, index);
    const char *text = tl_describe_key(L, index);
    if (type == LUA_TSTRING || type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        text = lua_pushfstring(L, "%s %s", lua_typename(L, type), text);
        lua_remove(L, -2);
    }
    return text;
}

const char *tl_describe_arguments(lua_State *L, const tl_Group *group, int first, int count) {
    int skipped = !group->is_static;
    tl_stack_reserve(L, LUA_MINSTACK);
    lua_pushliteral(L, "");
    for (int i = skipped; i < count && i <= MOST_ITEMS_SHOWN; i++) {
        lua_pushstring(L, i == skipped ? "" : ", ");
        if (i == MOST_ITEMS_SHOWN) {
            lua_pushliteral(L, "...");
        } else if (lua_isboolean(L, first + i)) {
            lua_pushliteral(L, "boolean");
        } else {
            tl_describe_value(L, first + i);
        }
        lua_concat(L, 3);
    }
    return lua_tostring(L, -1);
}

const char *tl_describe_group(lua_State *L, const tl_Group *group) {
    tl_stack_reserve(L, 2 * group->count + LUA_MINSTACK);
    int first = lua_gettop(L) + 1;
    for (int i = 0; i < group->count; i++) {
        const char *problem = group->methods[i]->info->problem;
        const char *text = tl_method_push_signature(L, group->methods[i]);
        text = lua_pushfstring(L, "; %s%s%s", text, problem ? ", which cannot be used from Lua: " : "",
                               problem ? problem : "");
        lua_remove(L, -2);
        int place = first;
        while (place < lua_gettop(L) && strcmp(lua_tostring(L, place), text) < 0) {
            place++;
        }
        lua_insert(L, place);
    }
    if (group->count > MOST_ITEMS_SHOWN) {
        lua_settop(L, first + MOST_ITEMS_SHOWN - 1);
        lua_pushfstring(L, "; and %d more", group->count - MOST_ITEMS_SHOWN);
    }
    lua_concat(L, lua_gettop(L) - first + 1);
    lua_pushstring(L, lua_tostring(L, -1) + (group->count > 0));
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}
