// Reading a missing member gives nil, since scripts probe for members. If that nil then causes an
// error, the message is told what was missing and what was probably meant.
#ifndef TL_HINTS_H
#define TL_HINTS_H

#include <string.h>

#include "types/type.h"

void tl_hint_note_miss(lua_State *L, tl_Type *type, bool is_static, const char *name);

static inline bool tl_hint_may_apply(const char *message) {
    return strstr(message, "a nil value (") != NULL;
}

// Adds to the VM's own message on top, if it is about a recent miss.                  [-1, +1, e]
void tl_hint_append(lua_State *L);

// Pushes "'Unit' has no member 'hpp'; did you mean 'hp'?".                            [-0, +1, e]
const char *tl_hint_push_missing(lua_State *L, tl_Type *type, bool is_static, const char *name);

// The search for the name nearest to `wanted`. Start with only that set.
typedef struct tl_Nearest {
    const char *wanted;
    int distance;
    char name[64];
} tl_Nearest;

void tl_nearest_consider(tl_Nearest *nearest, const char *name, size_t length);

// Pushes "; did you mean 'hp'?", or "" if nothing came near.                          [-0, +1, m]
const char *tl_nearest_push(lua_State *L, const tl_Nearest *nearest);
// The same for the name of a type or member, which a build with no JIT may have lost.
const char *tl_nearest_push_or_stripped(lua_State *L, const tl_Nearest *nearest);

#endif
