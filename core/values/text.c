#include "values/text.h"

#include <string.h>

// How long the character at `bytes` is, or 0 if it is overlong, a surrogate, too high or cut short.
static size_t character_length(const unsigned char *bytes, size_t available) {
    unsigned lead = bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (lead < 0xC2 || lead > 0xF4 || length > available || bytes[1] < low || bytes[1] > high) {
        return 0;
    }
    for (size_t i = 2; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return length;
}

TL_INLINE bool is_ascii(const char *chars, size_t words) {
    uint64_t all = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t word = 0;
        memcpy(&word, chars + i * sizeof word, sizeof word);
        all |= word;
    }
    return !(all & 0x8080808080808080U);
}

TL_INLINE size_t ascii_length(const char *chars, size_t length) {
    size_t offset = 0;
    while (length - offset >= 64 && is_ascii(chars + offset, 8)) {
        offset += 64;
    }
    while (length - offset >= 8 && is_ascii(chars + offset, 1)) {
        offset += 8;
    }
    while (offset < length && !(chars[offset] & 0x80)) {
        offset++;
    }
    return offset;
}

size_t tl_text_valid_length(const char *chars, size_t length) {
    size_t offset = 0;
    for (size_t step = 1; step && offset < length; offset += step) {
        const unsigned char *bytes = (const unsigned char *)chars + offset;
        // Most of Chinese, Japanese and Korean. With a constant step, the next read waits for nothing.
        while (length - offset > 3 && bytes[0] - 0xE1U <= 0xEC - 0xE1 && (bytes[1] & 0xC0) == 0x80 &&
               (bytes[2] & 0xC0) == 0x80) {
            bytes += 3;
            offset += 3;
        }
        step = bytes[0] & 0x80 ? character_length(bytes, length - offset)
                               : ascii_length(chars + offset, length - offset);
    }
    return offset;
}

// The entry for a string that is not in the cache, or -1. Most such strings never come again, so only
// one in sixteen may push another out, with no pattern that a loop could fall into step with.
static int admit(tl_Env *env, const char *chars) {
    int set = (int)tl_text_set_of(chars);
    uint64_t draw = (uint64_t)++env->text_serial * 0x9E3779B97F4A7C15U;
    draw = (draw ^ draw >> 32) * 0x9E3779B97F4A7C15U >> 59;
    return !env->sent_texts[set].chars       ? set
           : !env->sent_texts[set + 1].chars ? set + 1
           : draw < 2                        ? set + (int)draw
                                             : -1;
}

bool tl_text_send_new(lua_State *L, tl_Env *env, tl_In string, tl_Value *value) {
    const char *chars = tl_chars(string);
    size_t length = tl_length(string);
    if (length > INT32_MAX) {
        return false;
    }
    size_t plain = ascii_length(chars, length);
    if (plain < length && !(env->flags & TL_OPTION_SUBSTITUTE_TEXT) &&
        plain + tl_text_valid_length(chars + plain, length - plain) != length) {
        return false;
    }
    int64_t detail = plain == length ? TL_TEXT_IS_ASCII : 0;
    int entry = length <= TL_MAX_CACHED_TEXT ? admit(env, chars) : -1;
    if (entry >= 0) {
        detail = env->text_serial * TL_TEXT_CACHE_SIZE + entry;
        env->sent_texts[entry] = (tl_SentText){chars, detail};
        tl_pinned_replace(L, env->texts, entry + 1, string);
    }
    *value = (tl_Value){TL_TAG_TEXT, (int32_t)length, {.pointer = (void *)chars}, detail};
    return true;
}

tl_Made tl_text_receive_new(lua_State *L, tl_Env *env, const tl_Value *value) {
    const char *chars = value->detail == TL_BYTES_ARE_LENT ? value->as.pointer : tl_text_scratch(env, value);
    tl_Made string = tl_make_string(L, chars, (size_t)value->count);
    if (value->tag == TL_TAG_TEXT && value->detail) {
        int entry = (int)(value->detail & (TL_TEXT_CACHE_SIZE - 1));
        tl_pinned_replace(L, env->texts, TL_TEXT_CACHE_SIZE + 1 + entry, tl_in_at(&string));
        env->shared->text_tickets[entry] = value->detail;
    }
    return string;
}
