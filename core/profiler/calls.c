#include "profiler/calls.h"

#include <stdlib.h>
#include <string.h>

#include "values/text.h"

// About 30 MB of nodes.
#define MOST_ITEMS (1 << 20)

typedef struct Shape {
    size_t key;
    size_t item;
} Shape;

// Holds an item's number plus one, or 0 where the key would go.
static int32_t *bucket_for(const tl_Index *index, Shape shape, const void *key) {
    uint32_t hash = 0;
    for (size_t i = 0; i < shape.key; i += sizeof hash) {
        uint32_t word = 0;
        memcpy(&word, (const char *)key + i, sizeof word);
        hash = (hash ^ word ^ hash >> 15) * 0x9E3779B1U;
    }
    for (hash ^= hash >> 15;; hash++) {
        int32_t *bucket = &index->buckets[hash & (2 * (uint32_t)index->capacity - 1)];
        if (!*bucket || memcmp(index->items + (size_t)(*bucket - 1) * shape.item, key, shape.key) == 0) {
            return bucket;
        }
    }
}

static bool grow(tl_Index *index, Shape shape) {
    int32_t capacity = index->capacity ? 2 * index->capacity : 256;
    char *items = capacity <= MOST_ITEMS ? realloc(index->items, (size_t)capacity * shape.item) : NULL;
    int32_t *buckets = items ? calloc(2 * (size_t)capacity, sizeof *buckets) : NULL;
    index->items = items ? items : index->items;
    if (!buckets) {
        return false;
    }
    free(index->buckets);
    index->buckets = buckets;
    index->capacity = capacity;
    for (int32_t i = 0; i < index->count; i++) {
        *bucket_for(index, shape, items + (size_t)i * shape.item) = i + 1;
    }
    return true;
}

// The number of the item with this one's key, which is added if it is new. -1 if there is no room.
static int32_t intern(tl_Index *index, Shape shape, const void *item) {
    int32_t known = index->capacity ? *bucket_for(index, shape, item) : 0;
    if (known || (index->count == index->capacity && !grow(index, shape))) {
        return known - 1;
    }
    *bucket_for(index, shape, item) = index->count + 1;
    memcpy(index->items + (size_t)index->count * shape.item, item, shape.item);
    return index->count++;
}

// Keeps the end of what is too long, and makes it valid UTF-8 on one line.
static void copy_text(char *target, size_t size, const char *text) {
    size_t whole = strlen(text);
    size_t length = whole < size ? whole : size - 1;
    memcpy(target, text + whole - length, length);
    for (size_t i = 0; (i += tl_text_valid_length(target + i, length - i)) < length;) {
        target[i] = '?';
    }
    for (size_t i = 0; i < length; i++) {
        target[i] = (char)((unsigned char)target[i] < ' ' ? ' ' : target[i]);
    }
}

int32_t tl_calls_descend(tl_Calls *calls, int32_t parent, tl_FrameKind kind, int32_t number, const char *text,
                         const char *name) {
    tl_ProfileFrame wanted = {.key = {kind, number, {0}}};
    copy_text(wanted.key.text, sizeof wanted.key.text, text);
    int32_t frame = intern(&calls->frames, (Shape){sizeof wanted.key, sizeof wanted}, &wanted);
    if (frame < 0) {
        return parent;
    }
    if (name && !tl_calls_frame(calls, frame)->name[0]) {
        copy_text(tl_calls_frame(calls, frame)->name, sizeof wanted.name, name);
    }
    tl_CallNode child = {.parent = parent, .frame = frame};
    int32_t node = intern(&calls->nodes, (Shape){offsetof(tl_CallNode, own), sizeof child}, &child);
    return node < 0 ? parent : node;
}

void tl_calls_free(tl_Calls *calls) {
    free(calls->frames.items);
    free(calls->frames.buckets);
    free(calls->nodes.items);
    free(calls->nodes.buckets);
    *calls = (tl_Calls){0};
}
