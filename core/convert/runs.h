// Runs of elements, filled straight from a table whose values need no thought. Nothing anchors such
// a run, so the host must read it before Lua runs or allocates again.
#ifndef TL_RUNS_H
#define TL_RUNS_H

#include "types/type.h"

// Where runs may go. If one does not fit, the environment's spare slots serve, once for each frame.
typedef struct tl_Room {
    tl_Slot *next;
    const tl_Slot *end;
    bool has_spare;
} tl_Room;

// Makes `value` the table's elements, or its pairs if `key` is not NULL. False if it cannot, and always
// for a table with a metatable. Neither raises nor lets the collector run.
bool tl_run_fill(lua_State *L, tl_In table, const tl_Type *key, const tl_Type *element, tl_Room *room,
                 tl_Value *value);

// Frees the spare slots if there are more than `kept`.
void tl_runs_trim(tl_Env *env, size_t kept);

#define TL_KEPT_SPARE_SLOTS 4096

#endif
