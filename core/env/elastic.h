// Tables of the core that fill and empty with what scripts do. Lua resizes a table only when it next
// overflows, so each would keep the size of its peak.
#ifndef TL_ELASTIC_H
#define TL_ELASTIC_H

#include "engine/engine.h"

// It must stay where it is until the environment closes. `table` changes, so keep no copy of that.
typedef struct tl_Elastic {
    tl_Pinned table;
    int64_t count; // At least its entries: those that the collector removes go unnoticed.
    int64_t peak;
    struct tl_Elastic *next;
} tl_Elastic;

// Gives it a table, as tl_env_new_table would.                                        [-0, +0, m]
void tl_elastic_open(lua_State *L, tl_Elastic *elastic, int array_size, const char *mode);

TL_INLINE void tl_elastic_note_added(tl_Elastic *elastic) {
    elastic->peak = ++elastic->count > elastic->peak ? elastic->count : elastic->peak;
}

TL_INLINE void tl_elastic_note_removed(tl_Elastic *elastic) {
    elastic->count--;
}

// Renews each that has mostly emptied, or with `is_brief` those that take no time. Returns about how
// many bytes of garbage that leaves.                                                  [-0, +0, e]
int64_t tl_elastic_shrink_all(lua_State *L, bool is_brief);

// Replaces a table by a copy of the right size. False if there is no memory for that, and then
// the old one still serves.                                                           [-0, +0, e]
bool tl_pinned_renew(lua_State *L, tl_Pinned *table);

#endif
