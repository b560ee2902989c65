// Host types, described on first sight.
#ifndef TL_TYPE_H
#define TL_TYPE_H

#include "env/host.h"

// Members that the language reaches by syntax rather than by name.
typedef enum tl_Special {
    TL_SPECIAL_NEW,
    TL_SPECIAL_GET,
    TL_SPECIAL_SET,
    TL_SPECIAL_FIND,
    TL_SPECIAL_NEXT, // Of a cursor.
    TL_SPECIAL_DISPOSE,
    TL_SPECIAL_INVOKE,
    TL_SPECIAL_IMPLICIT,
    TL_SPECIAL_ADD,
    TL_SPECIAL_SUBTRACT,
    TL_SPECIAL_MULTIPLY,
    TL_SPECIAL_DIVIDE,
    TL_SPECIAL_MODULUS,
    TL_SPECIAL_NEGATE,
    TL_SPECIAL_AND,
    TL_SPECIAL_OR,
    TL_SPECIAL_XOR,
    TL_SPECIAL_NOT,
    TL_SPECIAL_SHIFT_LEFT,
    TL_SPECIAL_SHIFT_RIGHT,
    TL_SPECIAL_LESS,
    TL_SPECIAL_LESS_OR_EQUAL,
    TL_SPECIAL_EQUAL,
    // The awaiter pattern. Handing a sandbox an awaitable grants these, so they are found unguarded.
    TL_SPECIAL_GET_AWAITER,
    TL_SPECIAL_IS_COMPLETED,
    TL_SPECIAL_ON_COMPLETED,
    TL_SPECIAL_GET_RESULT,
    TL_SPECIAL_COUNT,
} tl_Special;

// The instance members of a type, or its static ones.
typedef struct tl_Side {
    // By name: a light userdata for a tl_Property, and otherwise the very value that a read gives.
    tl_Pinned members;
    // Made at the first miss, so that later ones need not ask the host. Each name maps to true, and
    // its lower-case form, behind a space, to the name.
    tl_Pinned names;
    int32_t names_epoch;
} tl_Side;

// Where a value lies in memory. See values/place.h.
typedef struct tl_Place {
    intptr_t offset;
    tl_Type *type;
    int32_t width;
    uint8_t kind;
    uint8_t value_kind; // The type's, at hand.
} tl_Place;

struct tl_Type {
    tl_TypeId id;
    uint8_t kind;
    bool shows_private;
    // One of its objects has failed the liveness test. To an engine such an object is null, so a
    // detached proxy goes to the host as a null of this type, where any other is refused.
    bool is_destructible;
    int32_t slots;
    int32_t size;
    int32_t flags;
    tl_Pinned metatable; // Of its instances. Whatever has a box has this and instance.members.
    tl_Side instance;
    tl_Side statics;
    tl_Pinned members_by_flags;
    tl_Pinned table;         // What CS.Name gives.
    tl_Elastic interned;     // An enum's values.
    const tl_Record *record; // Set if its values are Lua tables. It then has no `metatable`.
    tl_Type *inner;
    tl_Type *awaited_as;  // NULL until one is awaited.
    tl_Type *task_result; // Of a task, once a Lua function has stood behind one.
    const tl_TypeInfo *info;
    const char *name;
    tl_Place elements; // Of an array, once its TL_SPECIAL_GET or TL_SPECIAL_SET is known.
    uint32_t special_known;
    const tl_Group *special[TL_SPECIAL_COUNT];
};

tl_Type *tl_type_describe(lua_State *L, tl_TypeId id);

// NULL if it has yet to be described.
TL_INLINE tl_Type *tl_type_known(const tl_Env *env, tl_TypeId id) {
    return TL_LIKELY(id < env->type_capacity) ? env->types[id] : NULL;
}

TL_INLINE tl_Type *tl_type_get(lua_State *L, tl_TypeId id) {
    tl_Type *type = tl_type_known(tl_env_of(L), id);
    return TL_LIKELY(type) ? type : tl_type_describe(L, id);
}

TL_INLINE bool tl_kind_is_integer(int kind) {
    return kind >= TL_SBYTE && kind <= TL_CHAR;
}

TL_INLINE bool tl_kind_is_real(int kind) {
    return kind == TL_FLOAT || kind == TL_DOUBLE;
}

TL_INLINE bool tl_kind_is_primitive(int kind) {
    return kind >= TL_BOOL && kind <= TL_DOUBLE;
}

// Whether its bytes lie in the frame, and in its box.
TL_INLINE bool tl_kind_is_plain_struct(int kind) {
    return kind == TL_STRUCT || kind == TL_DECIMAL;
}

// Whether it is a reference type, and so a tl_Value in a frame.
TL_INLINE bool tl_kind_is_tagged(int kind) {
    return kind == TL_CLASS || (kind >= TL_STRING && kind <= TL_THREAD);
}

TL_INLINE bool tl_type_is_pointer(const tl_Type *type) {
    return type->kind == TL_STRUCT && type->inner;
}

// Whether nil is one of its values.
TL_INLINE bool tl_kind_is_nullable(int kind) {
    return tl_kind_is_tagged(kind) || kind == TL_NULLABLE;
}

// Whether bringing one into Lua may allocate.
TL_INLINE bool tl_kind_allocates(int kind) {
    return kind > TL_DOUBLE;
}

// An entry of the cache is its pair of types, with the answer in the lowest bit.
TL_INLINE uint64_t tl_assignable_key(tl_TypeId from, tl_TypeId to) {
    return (uint64_t)from << 32 | (uint64_t)to << 1;
}

TL_INLINE size_t tl_assignable_entry(tl_TypeId from, tl_TypeId to) {
    return ((uint32_t)from * 0x9E3779B1U + (uint32_t)to * 0x85EBCA77U) >> 22;
}

// False also where the host has yet to be asked.
TL_INLINE bool tl_type_is_known_assignable(const tl_Env *env, tl_TypeId from, tl_TypeId to) {
    return TL_LIKELY(from == to) ||
           env->assignable[tl_assignable_entry(from, to)] == (tl_assignable_key(from, to) | 1);
}

bool tl_type_is_assignable(lua_State *L, tl_TypeId from, tl_TypeId to);

// The type that the value names, if it is a type's table or a System.Type; else NULL.
tl_Type *tl_type_named_by(lua_State *L, int index);

// The same, for an argument that must name one.
tl_Type *tl_type_check(lua_State *L, int index);

#endif
