// Where a value is going, so that an error can say.
#ifndef TL_SITE_H
#define TL_SITE_H

#include "types/method.h"

typedef enum tl_SiteKind {
    TL_SITE_ARGUMENT, // `number` of `method`.
    TL_SITE_ASSIGNED, // To the member that `method` sets.
    TL_SITE_RESULT,   // `number` of the Lua function that `function` refers to, called as `method`.
    TL_SITE_ENTRY,    // Read from a table, under the key at stack index `key`.
    TL_SITE_PART,     // Of the table going to `whole`, under the key at `key`, or else at `number`.
    TL_SITE_KEY,      // The key itself, likewise.
} tl_SiteKind;

typedef struct tl_Site {
    tl_SiteKind kind;
    int number;
    int key;
    int depth;
    tl_Reference function;
    const tl_Method *method;
    const struct tl_Site *whole;
} tl_Site;

// Raises: "bad argument #2 to 'Unit.Add' (<problem>)".
TL_NORETURN void tl_site_raise(lua_State *L, const tl_Site *site, const char *problem);

// The same, where the problem is "int expected, got string 'abc'[: <reason>]".
TL_NORETURN void tl_site_refuse(lua_State *L, const tl_Site *site, int index, const tl_Type *type,
                                const char *reason);

#endif
