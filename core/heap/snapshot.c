#include "heap/snapshot.h"

#include <stdlib.h>
#include <string.h>

// How many listeners or keys make a pile: in one snapshot, and as growth between two.
#define PILE 100
#define GROWING_PILE 10

static void add(tl_Tally *sum, tl_Tally part) {
    sum->count += part.count;
    sum->bytes += part.bytes;
}

static bool is_leak(const tl_Row *row, bool is_difference) {
    bool needs_many = row->suspicion == TL_LEAK_LISTENERS || row->suspicion == TL_LEAK_KEYS;
    return row->after.count - row->before.count >= (!needs_many ? 1 : is_difference ? GROWING_PILE : PILE);
}

static int by_text(const void *left, const void *right) {
    const tl_Row *a = left;
    const tl_Row *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->what, b->what);
}

static int by_interest(const void *left, const void *right) {
    const tl_Row *a = left;
    const tl_Row *b = right;
    if (!a->leak != !b->leak) {
        return a->leak ? -1 : 1;
    }
    int64_t lead = tl_tally_change(a->before, a->after).bytes - tl_tally_change(b->before, b->after).bytes;
    return lead > 0 ? -1 : lead < 0 ? 1 : by_text(a, b);
}

// Returns how many rows are left.
static int32_t merge(tl_Row *rows, int32_t count, bool is_difference) {
    qsort(rows, (size_t)count, sizeof *rows, by_text);
    int32_t kept = 0;
    for (int32_t i = 0; i < count;) {
        tl_Row row = rows[i];
        while (++i < count && by_text(&row, &rows[i]) == 0) {
            add(&row.before, rows[i].before);
            add(&row.after, rows[i].after);
        }
        row.leak = is_leak(&row, is_difference) ? row.suspicion : TL_LEAK_NONE;
        if (row.before.count != row.after.count || row.before.bytes != row.after.bytes) {
            rows[kept++] = row;
        }
    }
    qsort(rows, (size_t)kept, sizeof *rows, by_interest);
    return kept;
}

static const char *copy_text(char **space, const char *text) {
    size_t size = strlen(text) + 1;
    *space += size;
    return memcpy(*space - size, text, size);
}

void tl_snapshot_push(lua_State *L, tl_Row *rows, int32_t count, bool is_difference) {
    tl_Snapshot head = {.is_difference = is_difference};
    for (int32_t i = 0; i < count; i++) {
        add(&head.before, rows[i].before);
        add(&head.after, rows[i].after);
    }
    head.row_count = merge(rows, count, is_difference);
    size_t size = sizeof head;
    for (int32_t i = 0; i < head.row_count; i++) {
        size += sizeof *rows + strlen(rows[i].path) + strlen(rows[i].what) + 2;
    }
    tl_Snapshot *snapshot = lua_newuserdata(L, size);
    *snapshot = head;
    char *space = (char *)(snapshot->rows + head.row_count);
    for (int32_t i = 0; i < head.row_count; i++) {
        snapshot->rows[i] = rows[i];
        snapshot->rows[i].path = copy_text(&space, rows[i].path);
        snapshot->rows[i].what = copy_text(&space, rows[i].what);
    }
    luaL_setmetatable(L, TL_SNAPSHOT_TYPE);
}

static int subtract(tl_Arena *arena, void *context) {
    const tl_Snapshot *before = ((const tl_Snapshot **)context)[0];
    const tl_Snapshot *after = ((const tl_Snapshot **)context)[1];
    tl_Row *rows = tl_arena_new(arena, (size_t)before->row_count + (size_t)after->row_count, sizeof *rows);
    for (int32_t i = 0; i < before->row_count; i++) {
        rows[i] = before->rows[i];
        rows[i].before = rows[i].after;
        rows[i].after = (tl_Tally){0};
    }
    memcpy(rows + before->row_count, after->rows, (size_t)after->row_count * sizeof *rows);
    tl_snapshot_push(arena->L, rows, before->row_count + after->row_count, true);
    return 1;
}

void tl_snapshot_push_difference(lua_State *L, const tl_Snapshot *before, const tl_Snapshot *after) {
    tl_arena_run(L, subtract, (const tl_Snapshot *[]){before, after});
}
