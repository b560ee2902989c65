// Host methods with their frames laid out, and the groups of them that share a name.
#ifndef TL_METHOD_H
#define TL_METHOD_H

#include "types/type.h"

// The slots of a frame on the C stack. Larger frames take the slow path.
#define TL_QUICK_FRAME 64

typedef struct tl_Parameter {
    tl_Type *type;
    int32_t offset; // In slots.
    uint8_t kind;   // The type's, at hand.
    uint8_t flags;
    uint8_t position; // Among the declared parameters.
} tl_Parameter;

typedef enum tl_Self { TL_SELF_NONE, TL_SELF_HANDLE, TL_SELF_BYTES } tl_Self;

struct tl_Method {
    tl_MethodId id;
    tl_TypeId owner_id;
    uint8_t self;
    bool is_quick;       // Whether the quick path may call it.
    bool allocates;      // Whether bringing its outputs into Lua may allocate.
    uint8_t result_kind; // Of its first output, at hand.
    // The arguments, `this` included, of a quick call that has one for each parameter. -1 if even
    // such a call needs more: a slot of defaults, a choice about `params`, or the full path.
    int32_t even_count;
    bool is_async;    // Whether Lua, called as this, runs in a coroutine behind a task.
    bool is_indirect; // Whether it is that, or has `params`: one test for an ordinary call to Lua.
    // Its first call compiles it, and may so run a static constructor before the frame has been read.
    bool has_run;
    int32_t input_count;
    int32_t output_count;
    int32_t defaults_slot; // 0 if no parameter is optional.
    int32_t frame_slots;
    tl_Parameter *outputs; // The result, then the ref and out parameters.
    tl_Type *rest;         // The element type of a last `params` parameter, or NULL.
    tl_Type *owner;
    const tl_MethodInfo *info;
    const void *interned_name; // The engine's to keep.
    tl_Parameter inputs[];     // The parameters that take an argument.
};

#define TL_SOLE_COUNTS 8

struct tl_Group {
    const tl_Method *only; // Set if there is nothing to choose.
    // By the number of arguments, the one method that takes so many. NULL for none, and for several.
    const tl_Method *sole[TL_SOLE_COUNTS];
    uint32_t taken_counts; // A bit for each that any method takes.
    tl_Type *type;         // Where it was found.
    const char *name;
    bool is_static;
    bool may_extend; // Whether extension methods of the same name get a turn.
    int32_t extensions_epoch;
    const tl_Group *extensions;
    int32_t count;
    const tl_Method *methods[];
};

// Whether it takes that many arguments, `this` included, with its `params` expanded or not.
bool tl_method_takes_count(const tl_Method *method, bool is_expanded, int count);

tl_Method *tl_method_describe(lua_State *L, tl_MethodId id);

// NULL if it has yet to be described.
TL_INLINE const tl_Method *tl_method_known(const tl_Env *env, tl_MethodId id) {
    return id < env->method_capacity ? env->methods[id] : NULL;
}

TL_INLINE const tl_Method *tl_method_get(lua_State *L, tl_MethodId id) {
    const tl_Method *method = tl_method_known(tl_env_of(L), id);
    return TL_LIKELY(method) ? method : tl_method_describe(L, id);
}

// Pushes "Unit.Add".                                                                  [-0, +1, m]
const char *tl_method_push_name(lua_State *L, const tl_Method *method);

// Pushes "Add(int, out int)".                                                         [-0, +1, m]
const char *tl_method_push_signature(lua_State *L, const tl_Method *method);

// Pushes "Unit.Add", or "Unit" for constructors.                                      [-0, +1, m]
const char *tl_group_push_name(lua_State *L, const tl_Group *group);

// An empty group with room for `capacity` methods.
tl_Group *tl_group_new(lua_State *L, tl_Type *type, bool is_static, int capacity);

void tl_group_add(tl_Group *group, const tl_Method *method);

// The generic methods of `group` that take these type arguments, given them. NULL if there is none.
const tl_Group *tl_group_instantiate(lua_State *L, const tl_Group *group, const tl_TypeId *arguments,
                                     int count);

#endif
