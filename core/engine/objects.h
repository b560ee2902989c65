// What an engine tells of its heap: the roots, and the links out of one object. heap/walk.c does the
// rest, so this is all that another Lua has to supply.
#ifndef TL_ENGINE_OBJECTS_H
#define TL_ENGINE_OBJECTS_H

#include "engine/engine.h"

// A string, table, closure, full userdata or thread. For a table or closure, `address` is what
// lua_topointer gives. It is NULL for no object.
typedef struct tl_Object {
    const void *address;
    int type;
} tl_Object;

typedef enum tl_LinkKind {
    TL_LINK_FIELD,   // The value for the string `name`.
    TL_LINK_ELEMENT, // The value for the integer `index`.
    TL_LINK_ENTRY,   // The value for any other key, which is `other` if it is an object.
    TL_LINK_KEY,
    TL_LINK_METATABLE,
    TL_LINK_UPVALUE, // `name` may be NULL.
    TL_LINK_LOCAL,   // Of a call to `other`. `name` is NULL for a temporary.
    TL_LINK_USER_VALUE,
    TL_LINK_ROOT,      // The registry, a thread that is running, or the metatable of a basic type.
    TL_LINK_FINALIZED, // A root too: an object whose __gc has yet to run.
} tl_LinkKind;

typedef enum tl_Strength {
    TL_STRONG,
    TL_WEAK,
    TL_EPHEMERAL, // Holds only while `other` is alive too.
} tl_Strength;

typedef union tl_Label {
    const char *name;
    int64_t index;
} tl_Label;

typedef struct tl_Link {
    tl_LinkKind kind;
    tl_Strength strength;
    tl_Label label;
    tl_Object target;
    tl_Object other;
} tl_Link;

// It may raise, and must not change the heap.
typedef void (*tl_LinkVisitor)(void *context, const tl_Link *link);

#pragma GCC visibility push(hidden)

// Until the thaw, no object is freed and no finalizer runs, even if memory runs out. Objects and
// names are valid only that long. Returns what the thaw needs.
int tl_engine_freeze(lua_State *L);
void tl_engine_thaw(lua_State *L, int frozen);

void tl_engine_visit_roots(lua_State *L, tl_LinkVisitor visit, void *context);

// Returns the object's own size in bytes.
size_t tl_engine_visit_links(lua_State *L, tl_Object object, tl_LinkVisitor visit, void *context);

void tl_engine_push_object(lua_State *L, tl_Object object); // [-0, +1, -]

tl_Object tl_engine_object_at(lua_State *L, int index);

#pragma GCC visibility pop

#endif
