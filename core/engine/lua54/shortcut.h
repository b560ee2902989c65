// What the VM did last for one name on one type, so that it can do it again with one look-up.
#ifndef TL_ENGINE_LUA54_SHORTCUT_H
#define TL_ENGINE_LUA54_SHORTCUT_H

#define TL_SHORTCUT_BITS 11

typedef struct tl_Shortcut tl_Shortcut;

// The last operand is the register to read into, or the value to write.
typedef void (*tl_Serve)(lua_State *L, const TValue *object, TValue *key, void *operand,
                         const tl_Shortcut *shortcut);

struct tl_Shortcut {
    const TString *name; // Anchored by a table of members. NULL for an operator or an indexer.
    uintptr_t owner;     // A type's table, or the type of a box.
    tl_Serve serve;
    // Scripts can change metatables, so a shortcut holds only while its metamethod is in its place.
    const void *handler;
    const void *handler_key;
    union {
        TValue value; // What a read gives, or a pointer for `serve`.
        struct {
            TValuefields;
            lu_byte event;
            lu_byte handler_tag;
            lu_byte lsizenode;
            uint32_t handler_offset;
        };
    };
    void *padding; // To 64 bytes where pointers have 8, so that finding one takes a shift.
};

typedef struct tl_EngineState {
    tl_Shortcut shortcuts[1 << TL_SHORTCUT_BITS];
} tl_EngineState;

#endif
