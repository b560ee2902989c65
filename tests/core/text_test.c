// Strings in both directions: which are text, and the caches of repeated ones.
#include <stdio.h>

#include "hosted.h"

// By decoding, where the core goes by ranges of bytes.
static size_t valid_length(const unsigned char *bytes, size_t length) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    size_t at = 0;
    while (at < length) {
        size_t extra = bytes[at] >= 0xF0 ? 3 : bytes[at] >= 0xE0 ? 2 : bytes[at] >= 0xC0 ? 1 : 0;
        uint32_t code = extra ? bytes[at] & (0x7FU >> extra) : bytes[at];
        bool is_valid = at + extra < length && (extra || code < 0x80);
        for (size_t i = 1; is_valid && i <= extra; i++) {
            is_valid = bytes[at + i] >> 6 == 2;
            code = code << 6 | (bytes[at + i] & 0x3F);
        }
        if (!is_valid || code < least[extra] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
            break;
        }
        at += extra + 1;
    }
    return at;
}

static void only_valid_utf8_is_text(void **state) {
    static const char *const pieces[] = {"a",
                                         "sixteen letters.",
                                         "\xC2",
                                         "\xC1",
                                         "\xDF",
                                         "\xE0",
                                         "\xED",
                                         "\xEF",
                                         "\xF0",
                                         "\xF4",
                                         "\xF5",
                                         "\x80",
                                         "\x8F",
                                         "\x90",
                                         "\x9F",
                                         "\xA0",
                                         "\xBF",
                                         "\x80\x80",
                                         "\xBF\xBF",
                                         "\xE4\xB8\xAD",
                                         "\xF0\x9F\x98\x80"};
    Host *host = *state;
    uint64_t seed = 1;
    for (int turn = 0; turn < 5000; turn++) {
        char bytes[80];
        size_t length = 0;
        for (size_t count = 1 + random_below(&seed, 4); count > 0; count--) {
            const char *piece = pieces[random_below(&seed, COUNT_OF(pieces))];
            length += (size_t)snprintf(bytes + length, sizeof bytes - length, "%s", piece);
        }
        Value sent = heap_new_bytes(host, TL_BYTES, bytes, length);
        Value received = {0};
        size_t valid = valid_length((const unsigned char *)bytes, length);
        if (valid == length) {
            assert_succeeds(host, host_call(host, TL_DO_IDENTITY, 1, &sent, TL_STRING, &received));
            assert_string_equal(received.object->bytes, bytes);
        } else {
            char reason[64];
            (void)snprintf(reason, sizeof reason, "not valid UTF-8: byte %d is", (int)valid + 1);
            assert_fails(host, host_call(host, TL_DO_IDENTITY, 1, &sent, TL_STRING, NULL), reason);
        }
    }
}

static void invalid_text_passes_if_the_host_substitutes(void **state) {
    (void)state;
    Host *host = host_open(0, TL_OPTION_SUBSTITUTE_TEXT);
    assert_string_equal(evaluate(host, "return 'a\\255'", TL_STRING).object->bytes, "a\xFF");
    host_close(host);
}

// Freed strings leave their addresses to others, and both caches lose entries all the time.
static void caches_never_give_another_string(void **state) {
    Host *host = *state;
    uint64_t seed = 2;
    for (int turn = 0; turn < 10000; turn++) {
        char text[2 * TL_MAX_CACHED_TEXT];
        int width = turn % 7 ? 1 : TL_MAX_CACHED_TEXT - 1 + (int)random_below(&seed, 3);
        (void)snprintf(text, sizeof text, "%*d", width, (int)random_below(&seed, turn % 2 ? 8 : 3000));
        Value sent = heap_new_text(host, text);
        Value received = {0};
        assert_succeeds(host, host_call(host, TL_DO_IDENTITY, 1, &sent, TL_STRING, &received));
        assert_true(value_equals(sent, received));
        if (turn % 1000 == 0) {
            host_settle(host);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        hosted_test(only_valid_utf8_is_text),
        cmocka_unit_test(invalid_text_passes_if_the_host_substitutes),
        hosted_test(caches_never_give_another_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
