// A snapshot counts live objects in groups: those of one sort that are held by one sort of path. So
// it is small, holds nothing alive, and can be compared with another, though addresses are reused.
#ifndef TL_SNAPSHOT_H
#define TL_SNAPSHOT_H

#include "heap/arena.h"

#define TL_SNAPSHOT_TYPE "tidelock.snapshot"

// The classic leaks.
typedef enum tl_Leak {
    TL_LEAK_NONE,
    TL_LEAK_DESTROYED,
    TL_LEAK_CYCLE,
    TL_LEAK_LISTENERS,
    TL_LEAK_KEYS,
} tl_Leak;

typedef struct tl_Tally {
    int64_t count;
    int64_t bytes;
} tl_Tally;

typedef struct tl_Row {
    const char *path;
    const char *what;
    tl_Tally before; // Zero, unless the snapshot is a difference.
    tl_Tally after;
    tl_Leak suspicion; // What it is if there are many.
    tl_Leak leak;
} tl_Row;

// A userdata. The rows' text follows them. Leaks come first, and then what has grown most.
typedef struct tl_Snapshot {
    tl_Tally before;
    tl_Tally after;
    bool is_difference;
    int32_t row_count;
    tl_Row rows[];
} tl_Snapshot;

// Pushes a snapshot with copies of the rows, which it reorders. Rows that read alike become one,
// and a difference drops those that are unchanged.                                    [-0, +1, m]
void tl_snapshot_push(lua_State *L, tl_Row *rows, int32_t count, bool is_difference);

void tl_snapshot_push_difference(lua_State *L, const tl_Snapshot *before, const tl_Snapshot *after);

// Takes a snapshot, and pushes it.                                                    [-0, +1, e]
void tl_census_take(lua_State *L);

// Each pushes the report as a string.                                                 [-0, +1, m]
void tl_report_push_text(lua_State *L, const tl_Snapshot *snapshot);
void tl_report_push_page(lua_State *L, const tl_Snapshot *snapshot);

// "listeners piling up", or NULL for none.
const char *tl_leak_name(tl_Leak leak);

static inline tl_Tally tl_tally_change(tl_Tally before, tl_Tally after) {
    return (tl_Tally){after.count - before.count, after.bytes - before.bytes};
}

#endif
