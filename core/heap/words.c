#include "heap/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "values/proxy.h"
#include "values/text.h"

#define LONGEST_NAME 60
#define LONGEST_FILE_NAME 240
#define LONGEST_FORMATTED 64
// A table with more links than this is a collection, whatever its keys look like.
#define WIDEST_RECORD 512

static void add_bytes(tl_Arena *arena, tl_Words *words, const char *bytes, size_t length) {
    TL_RESERVE(arena, *words, length + 1);
    memcpy(words->items + words->count, bytes, length);
    words->count += (int32_t)length;
}

void tl_words_add(tl_Arena *arena, tl_Words *words, const char *text) {
    add_bytes(arena, words, text, strlen(text));
}

void tl_words_format(tl_Arena *arena, tl_Words *words, const char *format, ...) {
    char text[LONGEST_FORMATTED];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tl_words_add(arena, words, text);
}

int32_t tl_words_end(tl_Arena *arena, tl_Words *words) {
    return TL_APPEND(arena, *words, '\0') + 1;
}

static void add_escaped(tl_Arena *arena, tl_Words *words, const char *name, size_t longest) {
    size_t length = strnlen(name, longest + 1);
    bool is_cut = length > longest;
    while (length > longest || (is_cut && length > 0 && (name[length] & 0xC0) == 0x80)) {
        length--;
    }
    for (size_t i = 0, valid_end = 0; i < length; i++) {
        valid_end = i < valid_end ? valid_end : i + tl_text_valid_length(name + i, length - i);
        unsigned char byte = (unsigned char)name[i];
        if (i == valid_end || byte < ' ' || byte == '"' || byte == 0x7F) {
            tl_words_format(arena, words, "\\x%02X", byte);
        } else {
            add_bytes(arena, words, name + i, 1);
        }
    }
    tl_words_add(arena, words, is_cut ? "..." : "");
}

static void add_function(tl_Arena *arena, tl_Words *words, int index) {
    lua_Debug info;
    lua_pushvalue(arena->L, index);
    lua_getinfo(arena->L, ">S", &info);
    if (info.linedefined < 0) {
        tl_words_add(arena, words, "C function");
        return;
    }
    tl_words_add(arena, words, info.linedefined ? "function " : "main chunk of ");
    add_escaped(arena, words, *info.source == '@' ? info.source + 1 : info.short_src, LONGEST_FILE_NAME);
    if (info.linedefined) {
        tl_words_format(arena, words, ":%d", info.linedefined);
    }
}

void tl_words_add_value(tl_Arena *arena, tl_Words *words, int index) {
    lua_State *L = arena->L;
    const tl_Box *box = tl_box(tl_in(L, index));
    if (box) {
        tl_words_add(arena, words, tl_proxy_is_alive(L, box) ? "" : "destroyed ");
        tl_words_add(arena, words, tl_box_type(L, box)->name);
    } else if (lua_isfunction(L, index)) {
        add_function(arena, words, index);
    } else {
        tl_words_add(arena, words, lua_isthread(L, index) ? "coroutine" : luaL_typename(L, index));
    }
}

void tl_words_add_node(const tl_Heap *heap, tl_Words *words, tl_NodeId node) {
    tl_heap_push(heap, node);
    tl_words_add_value(heap->arena, words, -1);
    lua_pop(heap->L, 1);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_identifier(const char *name, bool allows_digits) {
    for (const char *next = name; *next; next++) {
        char lower = (char)(*next | ' ');
        bool is_letter = (lower >= 'a' && lower <= 'z') || *next == '_';
        if (next - name >= LONGEST_NAME ||
            !(is_letter || (allows_digits && next > name && is_digit(*next)))) {
            return false;
        }
    }
    return *name;
}

static void add_field(const tl_Heap *heap, tl_Words *words, tl_NodeId table, const char *name,
                      bool is_general) {
    bool is_wide = tl_heap_edges_end(heap, table) - tl_heap_edges(heap, table) > WIDEST_RECORD;
    if (is_general && (is_wide || !is_identifier(name, false))) {
        tl_words_add(heap->arena, words, "[*]");
        return;
    }
    bool is_bare = is_identifier(name, true);
    tl_words_add(heap->arena, words, is_bare ? "." : "[\"");
    add_escaped(heap->arena, words, name, LONGEST_NAME);
    tl_words_add(heap->arena, words, is_bare ? "" : "\"]");
}

static void add_variable(const tl_Heap *heap, tl_Words *words, tl_NodeId function, const char *sort,
                         const char *name) {
    if (function) {
        tl_words_add(heap->arena, words, TL_ARROW);
        tl_words_add_node(heap, words, function);
    }
    tl_words_format(heap->arena, words, TL_ARROW "%s%s", sort, name ? " " : "");
    add_escaped(heap->arena, words, name ? name : "", LONGEST_NAME);
}

void tl_words_add_step(const tl_Heap *heap, tl_Words *words, tl_NodeId from, const tl_Edge *edge,
                       bool is_general) {
    tl_Arena *arena = heap->arena;
    switch (edge->kind) {
    case TL_LINK_FIELD:
        add_field(heap, words, from, edge->label.name, is_general);
        break;
    case TL_LINK_ELEMENT:
    case TL_LINK_ENTRY:
        tl_words_add(arena, words, "[");
        if (!is_general && edge->kind == TL_LINK_ELEMENT) {
            tl_words_format(arena, words, "%lld", (long long)edge->label.index);
        } else if (!is_general && edge->other) {
            tl_words_add_node(heap, words, edge->other);
        } else {
            tl_words_add(arena, words, "*");
        }
        tl_words_add(arena, words, "]");
        break;
    case TL_LINK_UPVALUE:
        add_variable(heap, words, from, "upvalue", edge->label.name);
        break;
    case TL_LINK_LOCAL:
        add_variable(heap, words, edge->other, edge->label.name ? "local" : "temporary", edge->label.name);
        break;
    case TL_LINK_KEY:
        tl_words_add(arena, words, TL_ARROW "key");
        break;
    default:
        tl_words_add(arena, words,
                     edge->kind == TL_LINK_METATABLE ? TL_ARROW "metatable" : TL_ARROW "user value");
    }
}
