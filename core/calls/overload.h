// Choosing among the methods of a group. The choice depends only on the arguments, never on the
// order of declaration or of earlier calls.
#ifndef TL_OVERLOAD_H
#define TL_OVERLOAD_H

#include <math.h>

#include "dialects/records.h"
#include "types/method.h"

// The arguments of a call, `this` included, and how the method is to take them.
typedef struct tl_Call {
    int first; // A stack index.
    int count;
    bool is_expanded;           // Whether the last ones are the elements of `params`.
    const struct tl_Site *site; // If set, where every argument is going, for errors.
} tl_Call;

// Values with one key rank alike against every type. Whether they fit may still differ, so a cached
// choice is used only if the arguments fit it. 0 for a table: its rank depends on what it holds.
TL_INLINE uint32_t tl_overload_key(tl_In value) {
    const tl_Box *box = tl_box(value);
    if (box) {
        return 512 + (uint32_t)box->type;
    }
    if (tl_is_integer(value)) {
        int64_t integer = tl_integer(value);
        return 16 + (integer < 0) + 2 * (integer != (int32_t)integer);
    }
    if (tl_is_float(value)) {
        double number = tl_float(value);
        return 20 + (fabs(number) < 0x1p62 && number != (double)(int64_t)number);
    }
    int type = tl_lua_type(value);
    return type == LUA_TFUNCTION ? (uint32_t)(33 + tl_arity(value))
           : type == LUA_TTABLE  ? 0
                                 : (uint32_t)type + 1;
}

// The first of the two entries where the choice may be, or NULL if it cannot be cached.
TL_INLINE tl_Choice *tl_overload_entries(tl_Env *env, const tl_Group *group, tl_In arguments, int count,
                                         uint32_t *keys) {
    if (count > TL_CHOICE_KEYS) {
        return NULL;
    }
    uint32_t hash = (uint32_t)((uintptr_t)group >> 3);
    for (int i = 0; i < count; i++) {
        if (TL_UNLIKELY(!(keys[i] = tl_overload_key(tl_in_after(arguments, i))))) {
            const tl_Record *record = tl_record_of(env, tl_in_after(arguments, i));
            if (!record) {
                return NULL;
            }
            keys[i] = 512 + (uint32_t)record->type->id;
        }
        hash = hash * 33 + keys[i];
    }
    return &env->choices[(hash * 0x9E3779B1U >> 16) & (TL_CHOICE_CACHE_SIZE - 2)];
}

TL_INLINE const tl_Choice *tl_overload_cached(tl_Env *env, const tl_Group *group, tl_In arguments,
                                              int count) {
    uint32_t keys[TL_CHOICE_KEYS];
    const tl_Choice *choice = tl_overload_entries(env, group, arguments, count, keys);
    for (int way = 0; choice && way < 2; way++, choice++) {
        if (choice->group == group && choice->count == count) {
            int same = 0;
            while (same < count && choice->keys[same] == keys[same]) {
                same++;
            }
            if (same == count) {
                return choice;
            }
        }
    }
    return NULL;
}

// Sets `call->is_expanded`. NULL if no method takes the arguments; raises for a tie.  [-0, +0, e]
const tl_Method *tl_overload_choose(lua_State *L, const tl_Group *group, tl_Call *call);

// If only one method takes that many arguments, pushes which one it refuses; else "".  [-0, +1, e]
const char *tl_overload_push_objection(lua_State *L, const tl_Group *group, const tl_Call *call);

// Whether a method that has no rival takes the call's last argument as its whole `params` array.
bool tl_overload_takes_array(lua_State *L, const tl_Method *method, const tl_Call *call);

// Whether nil stands for the parameter's default, since it is not one of its values.
TL_INLINE bool tl_parameter_defaults_on_nil(const tl_Parameter *parameter) {
    return (parameter->flags & TL_PARAMETER_OPTIONAL) && !tl_kind_is_nullable(parameter->kind) &&
           parameter->kind != TL_VOID;
}

#endif
