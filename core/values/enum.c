#include "values/enum.h"

#include "dialects/dialect.h"

typedef struct Interning {
    tl_Type *type;
    int64_t value;
} Interning;

static void intern(lua_State *L, void *context) {
    Interning *interning = context;
    tl_Type *type = interning->type;
    if (!type->interned) {
        type->interned = tl_env_new_table(L, 8, "v");
    }
    tl_push(L, tl_scalar_make(L, type, TL_INTEGER(interning->value)));
    tl_pinned_push(L, type->interned);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, tl_enum_index(interning->value));
}

tl_Made tl_enum_intern(lua_State *L, tl_Type *type, int64_t value) {
    if (tl_dialect_has(L, TL_SWITCH_INTEGER_ENUMS)) {
        return tl_make_integer(value);
    }
    Interning interning = {.type = type, .value = value};
    tl_engine_run_quietly(L, intern, &interning);
    return tl_make_copy(tl_pinned_at(type->interned, (int64_t)((uint64_t)value + 1)));
}
