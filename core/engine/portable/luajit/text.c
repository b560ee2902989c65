// The functions of api.h that deal in strings.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "engine/engine.h"

#define SPACES " \t\n\v\f\r"

// ---- Buffers -------------------------------------------------------------------------------------

void tl_api_buffinit(lua_State *L, tl_Buffer *buffer) {
    lua_pushnil(L);
    buffer->b = buffer->first;
    buffer->size = sizeof buffer->first;
    buffer->n = 0;
    buffer->L = L;
    buffer->slot = lua_gettop(L);
}

char *tl_api_prepbuffsize(tl_Buffer *buffer, size_t size) {
    if (size > buffer->size - buffer->n) {
        if (size > SIZE_MAX / 2 - buffer->n) {
            tl_engine_raise_out_of_memory(buffer->L);
        }
        buffer->size = 2 * (buffer->n + size);
        buffer->b = memcpy(lua_newuserdata(buffer->L, buffer->size), buffer->b, buffer->n);
        lua_replace(buffer->L, buffer->slot);
    }
    return buffer->b + buffer->n;
}

void tl_api_addlstring(tl_Buffer *buffer, const char *chars, size_t length) {
    memcpy(tl_api_prepbuffsize(buffer, length), chars, length);
    buffer->n += length;
}

void tl_api_addvalue(tl_Buffer *buffer) {
    size_t length = 0;
    const char *chars = lua_tolstring(buffer->L, -1, &length);
    tl_api_addlstring(buffer, chars, length);
    lua_pop(buffer->L, 1);
}

void tl_api_pushresult(tl_Buffer *buffer) {
    lua_pushlstring(buffer->L, buffer->b, buffer->n);
    lua_remove(buffer->L, buffer->slot);
}

// ---- Writing -------------------------------------------------------------------------------------

static void add_formatted(tl_Buffer *buffer, char specifier, va_list *arguments) {
    char text[32] = {specifier};
    if (specifier == 's') {
        const char *string = va_arg(*arguments, const char *);
        luaL_addstring(buffer, string ? string : "(null)");
        return;
    }
    if (specifier == 'd') {
        (void)snprintf(text, sizeof text, "%d", va_arg(*arguments, int));
    } else if (specifier == 'I') {
        (void)snprintf(text, sizeof text, "%" PRId64, va_arg(*arguments, int64_t));
    } else if (specifier == 'f') {
        (void)snprintf(text, sizeof text, LUA_NUMBER_FMT, va_arg(*arguments, double));
    } else if (specifier == 'p') {
        (void)snprintf(text, sizeof text, "%p", va_arg(*arguments, void *));
    } else if (specifier == 'c') {
        text[0] = (char)va_arg(*arguments, int);
    }
    luaL_addstring(buffer, text);
}

// LuaJIT's own has no %I.
const char *tl_api_pushvfstring(lua_State *L, const char *format, va_list arguments) {
    va_list rest;
    va_copy(rest, arguments);
    tl_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (const char *mark = NULL; (mark = strchr(format, '%')); format = mark + 2) {
        luaL_addlstring(&buffer, format, (size_t)(mark - format));
        add_formatted(&buffer, mark[1], &rest);
    }
    va_end(rest);
    luaL_addstring(&buffer, format);
    luaL_pushresult(&buffer);
    return lua_tostring(L, -1);
}

const char *tl_api_pushfstring(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tl_api_pushvfstring(L, format, arguments);
    va_end(arguments);
    return text;
}

#undef lua_tolstring

const char *tl_api_convert_to_string(lua_State *L, int index, size_t *length) {
    if (lua_isinteger(L, index)) {
        index = lua_absindex(L, index);
        lua_pushfstring(L, "%I", lua_tointeger(L, index));
        lua_replace(L, index);
    }
    return lua_tolstring(L, index, length);
}

const char *tl_api_push_string_of(lua_State *L, int index, size_t *length) {
    index = lua_absindex(L, index);
    if (luaL_callmeta(L, index, "__tostring")) {
        if (!lua_isstring(L, -1)) {
            luaL_error(L, "'__tostring' must return a string");
        }
    } else if (lua_isstring(L, index)) {
        lua_pushvalue(L, index);
    } else if (lua_isnil(L, index) || lua_isboolean(L, index)) {
        lua_pushstring(L, lua_isnil(L, index) ? "nil" : lua_toboolean(L, index) ? "true" : "false");
    } else {
        lua_pushfstring(L, "%s: %p", luaL_typename(L, index), lua_topointer(L, index));
    }
    return lua_tolstring(L, -1, length);
}

// ---- Reading -------------------------------------------------------------------------------------

// As in Lua 5.3, a hexadecimal integer wraps around, and a decimal one that does not fit is a float.
static bool read_integer(const char *text, int64_t *value) {
    text += strspn(text, SPACES);
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    uint64_t base = text[0] == '0' && tolower(text[1]) == 'x' ? 16 : 10;
    text += base == 16 ? 2 : 0;
    size_t count = strspn(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    uint64_t magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t digit = (uint64_t)(text[i] <= '9' ? text[i] - '0' : (text[i] | 32) - 'a' + 10);
        if (base == 10 && magnitude > ((uint64_t)INT64_MAX + is_negative - digit) / 10) {
            return false;
        }
        magnitude = magnitude * base + digit;
    }
    *value = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return count > 0 && text[count + strspn(text + count, SPACES)] == '\0';
}

size_t tl_api_stringtonumber(lua_State *L, const char *text) {
    int64_t integer = 0;
    if (read_integer(text, &integer)) {
        lua_pushinteger(L, integer);
        return strlen(text) + 1;
    }
    lua_pushstring(L, text);
    int is_number = 0;
    double number = lua_tonumberx(L, -1, &is_number);
    lua_pop(L, 1);
    // LuaJIT would also read "inf" and "nan".
    if (!is_number || strpbrk(text, "nN")) {
        return 0;
    }
    lua_pushnumber(L, number);
    return strlen(text) + 1;
}
