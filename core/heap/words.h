// Puts objects and the links between them into words. What comes from a script is cut short and
// escaped, so the text is always valid UTF-8 on one line.
#ifndef TL_WORDS_H
#define TL_WORDS_H

#include "heap/walk.h"

#define TL_ARROW " -> "

// Not terminated, unless by tl_words_end.
typedef TL_ARRAY(char) tl_Words;

void tl_words_add(tl_Arena *arena, tl_Words *words, const char *text);
void tl_words_format(tl_Arena *arena, tl_Words *words, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Adds a NUL, and returns where the next text will start.
int32_t tl_words_end(tl_Arena *arena, tl_Words *words);

// "table", "function hud.lua:12", "Door", "destroyed Door".                           [-0, +0, e]
void tl_words_add_value(tl_Arena *arena, tl_Words *words, int index);
void tl_words_add_node(const tl_Heap *heap, tl_Words *words, tl_NodeId node);

// ".name", "[3]", " -> function hud.lua:12 -> upvalue self". With `is_general`, a key that looks like
// data is written as "[*]", so that all the entries of a collection read alike.
void tl_words_add_step(const tl_Heap *heap, tl_Words *words, tl_NodeId from, const tl_Edge *edge,
                       bool is_general);

#endif
