// Compiled into cjson's lua_cjson.c, after its own headers. That release is older than Lua's integers:
// it reads 1 as 1.0, rounds every number to 14 digits, and counts bytes in an int that can overflow.
// The macros at the end replace single calls in it, and use the names that are in scope there.
#ifndef TL_MODULES_CJSON_H
#define TL_MODULES_CJSON_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// On LuaJIT, this also makes a large long a number.
#include "engine/engine.h"

enum { TL_JSON_FULL_PRECISION = 14, TL_JSON_LIMIT = 512 << 20 };

// At cjson's highest precision, which is its default, a float gets the digits that it needs.
static int tl_json_write_number(lua_State *L, int index, char *text, double number, int precision) {
    if (lua_isinteger(L, index)) {
        return snprintf(text, FPCONV_G_FMT_BUFSIZE, "%lld", (long long)lua_tointeger(L, index));
    }
    if (precision < TL_JSON_FULL_PRECISION || !isfinite(number)) {
        return fpconv_g_fmt(text, number, precision);
    }
    int length = 0;
    do {
        length = snprintf(text, FPCONV_G_FMT_BUFSIZE, "%.*g", ++precision, number);
    } while (precision < 17 && strtod(text, NULL) != number);
    // The locale's decimal point.
    char *point = text + strspn(text, "+-0123456789e");
    if (*point) {
        *point = '.';
    }
    return length;
}

// `number` is what cjson has made of the text from `start` to `end`.
static void tl_json_push_number(lua_State *L, const char *start, const char *end, double number) {
    char *stop = NULL;
    errno = 0;
    long long integer = strtoll(start, &stop, 10);
    bool is_negative_zero = integer == 0 && *start == '-';
    if (stop == end && errno == 0 && !is_negative_zero) {
        lua_pushinteger(L, integer);
    } else {
        lua_pushnumber(L, number);
    }
}

static size_t tl_json_check_size(lua_State *L, uint64_t size) {
    if (size > TL_JSON_LIMIT) {
        luaL_error(L, "JSON may take at most %d MiB", TL_JSON_LIMIT >> 20);
    }
    return (size_t)size;
}

static strbuf_t *tl_json_check_room(lua_State *L, strbuf_t *buffer, uint64_t more) {
    uint64_t size = (uint64_t)buffer->length + more;
    if (size > TL_JSON_LIMIT) {
        strbuf_free(buffer);
        strbuf_init(buffer, 0);
        tl_json_check_size(L, size);
    }
    return buffer;
}

#define fpconv_g_fmt(text, number, precision) tl_json_write_number(l, lindex, text, number, precision)
#define lua_pushnumber(L, number) tl_json_push_number(L, json->data + token->index, json->ptr, number)
#define strbuf_new(size) strbuf_new((int)tl_json_check_size(l, size))
#define strbuf_ensure_empty_length(buffer, more)                                                             \
    strbuf_ensure_empty_length(tl_json_check_room(l, buffer, more), (int)(more))
#define strbuf_append_char(buffer, character) strbuf_append_char(tl_json_check_room(l, buffer, 1), character)
// A key that no int holds makes its table an object.
#define floor(key) ((key) <= INT_MAX ? floor(key) : 0)

// cjson brings its own for Lua 5.1, and LuaJIT has one already.
#if LUA_VERSION_NUM == 501
#define luaL_setfuncs tl_json_setfuncs
#endif

#endif
