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

size_t tl_text_valid_length(const char *chars, size_t length) {
    size_t offset = 0;
    while (offset < length) {
        uint64_t words[2];
        if (length - offset >= sizeof words && !(chars[offset] & 0x80)) {
            memcpy(words, chars + offset, sizeof words);
            if (!((words[0] | words[1]) & 0x8080808080808080U)) {
                offset += sizeof words;
                continue;
            }
        }
        size_t step = character_length((const unsigned char *)chars + offset, length - offset);
        if (step == 0) {
            break;
        }
        offset += step;
    }
    return offset;
}

bool tl_text_send_new(lua_State *L, tl_Env *env, tl_In string, tl_Value *value) {
    const char *chars = tl_chars(string);
    size_t length = tl_length(string);
    if (length > INT32_MAX ||
        (!(env->flags & TL_OPTION_SUBSTITUTE_TEXT) && tl_text_valid_length(chars, length) != length)) {
        return false;
    }
    int64_t ticket = 0;
    if (length <= TL_MAX_CACHED_TEXT) {
        int64_t serial = ++env->text_serial;
        // Either way of the set, with no pattern that a loop could fall into step with.
        size_t entry = tl_text_set_of(chars) + ((uint32_t)serial * 0x9E3779B1U >> 31);
        ticket = serial * TL_TEXT_CACHE_SIZE + (int64_t)entry;
        env->sent_texts[entry] = (tl_SentText){chars, ticket};
        tl_pinned_replace(L, env->texts, (int)entry + 1, string);
    }
    *value = (tl_Value){TL_TAG_TEXT, (int32_t)length, {.pointer = (void *)chars}, ticket};
    return true;
}

tl_Made tl_text_receive_new(lua_State *L, tl_Env *env, const tl_Value *value) {
    tl_Made string = tl_make_string(L, tl_text_scratch(env, value), (size_t)value->count);
    if (value->tag == TL_TAG_TEXT && value->detail) {
        int entry = (int)(value->detail & (TL_TEXT_CACHE_SIZE - 1));
        tl_pinned_replace(L, env->texts, TL_TEXT_CACHE_SIZE + 1 + entry, tl_in_at(&string));
        env->shared->text_tickets[entry] = value->detail;
    }
    return string;
}
