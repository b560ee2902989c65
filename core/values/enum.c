#include "values/enum.h"

#include "dialects/dialect.h"

typedef struct Interning {
    tl_Type *type;
    int64_t value;
} Interning;

static void intern(lua_State *L, void *context) {
    Interning *interning = context;
    tl_Type *type = interning->type;
    if (!type->interned.table) {
        tl_elastic_open(L, &type->interned, 8, "v");
    }
    tl_elastic_note_added(&type->interned);
    tl_push(L, tl_scalar_make(L, type, TL_INTEGER(interning->value)));
    tl_pinned_push(L, type->interned.table);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, tl_enum_index(interning->value));
}

tl_Made tl_enum_intern(lua_State *L, tl_Type *type, int64_t value) {
    if (tl_dialect_has(L, TL_SWITCH_INTEGER_ENUMS)) {
        return tl_make_integer(value);
    }
    Interning interning = {.type = type, .value = value};
    tl_engine_run_quietly(L, intern, &interning);
    return tl_make_copy(tl_pinned_at(type->interned.table, tl_enum_index(value)));
}
