// Strings in both directions, and the caches that make a repeated one free (see tidelock.h).
#ifndef TL_TEXT_H
#define TL_TEXT_H

#include "env/env.h"

// The offset of the first byte that is not valid UTF-8, or `length`.
size_t tl_text_valid_length(const char *chars, size_t length);

bool tl_text_send_new(lua_State *L, tl_Env *env, tl_In string, tl_Value *value);

// The first of the two entries where a string may be.
TL_INLINE size_t tl_text_set_of(const char *chars) {
    return ((uint32_t)((uintptr_t)chars >> 3) * 0x9E3779B1U >> 16) & (TL_TEXT_CACHE_SIZE - 2);
}

// False if it is not valid text, or too long. Neither allocates nor raises.
TL_INLINE bool tl_text_send(lua_State *L, tl_Env *env, tl_In string, tl_Value *value) {
    const char *chars = tl_chars(string);
    const tl_SentText *entry = &env->sent_texts[tl_text_set_of(chars)];
    if (entry->chars != chars && (++entry)->chars != chars) {
        return tl_text_send_new(L, env, tl_in_apart(string), value);
    }
    *value = (tl_Value){TL_TAG_TEXT, (int32_t)tl_length(string), {.pointer = (void *)chars}, entry->ticket};
    return true;
}

// The bytes of a value from the host.
TL_INLINE const char *tl_text_scratch(tl_Env *env, const tl_Value *value) {
    env->shared->scratch_used = 0;
    return value->count > 0 ? env->shared->scratch + value->as.integer : "";
}

// The string of a text value that came with no bytes.
TL_INLINE tl_In tl_text_received(const tl_Env *env, const tl_Value *value) {
    return tl_pinned_at(env->texts, TL_TEXT_CACHE_SIZE + 1 + (value->detail & (TL_TEXT_CACHE_SIZE - 1)));
}

tl_Made tl_text_receive_new(lua_State *L, tl_Env *env, const tl_Value *value);

#endif
