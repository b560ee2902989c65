// The conversions that dialects add.
#include "convert/numbers.h"
#include "convert/quick.h"
#include "dialects/dialect.h"
#include "dialects/records.h"

// From here on a LuaJIT script holds an integer as a userdata, as ToLua does every long.
#define LEAST_LONG 100000000000000

bool tl_dialect_is_cell(lua_State *L, int index) {
    if (!tl_dialect_has(L, TL_SWITCH_WRITE_BACK) || !lua_istable(L, index) || !lua_getmetatable(L, index)) {
        return false;
    }
    tl_dialect_push(L, "Cell");
    bool is_cell = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_cell;
}

static tl_Fit fit_cell(lua_State *L, int index, tl_Type *type) {
    lua_rawgeti(L, index, 1);
    tl_Fit fit = tl_dialect_is_cell(L, -1) ? tl_fit_refused(NULL) : tl_fit_deeply(L, lua_gettop(L), type, 0);
    lua_pop(L, 1);
    // That grade would have the cell itself ranked as a table.
    int32_t rank = (fit.rank & TL_GRADE_MASK) == TL_GRADE_COPY ? TL_GRADE_NARROWING : fit.rank;
    return fit.route ? tl_fit_by(TL_ROUTE_DIALECT, rank) : tl_fit_refused(fit.reason);
}

static bool share_first_key(lua_State *L, const tl_Record *a, const tl_Record *b) {
    tl_push(L, tl_make_copy(tl_pinned_at(a->shape.keys, 1)));
    tl_push(L, tl_make_copy(tl_pinned_at(b->shape.keys, 1)));
    bool is_same = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_same;
}

// The rank of a record depends on its class alone, so a choice of overload for it can be cached.
static bool fit_record(lua_State *L, const tl_Record *record, const tl_Type *type, tl_Fit *fit) {
    if (type == record->type || type->kind == TL_OBJECT) {
        *fit = tl_fit_by(TL_ROUTE_DIALECT, type == record->type ? -2 : TL_GRADE_OBJECT + 2);
    } else if (type->record && share_first_key(L, record, type->record)) {
        int spare = type->record->shape.count - record->shape.count;
        *fit = tl_fit_by(TL_ROUTE_DIALECT, TL_GRADE_IMPLICIT + 2 * (spare < 0 ? 64 - spare : spare));
    } else if (type->record) {
        *fit = tl_fit_refused("it is of another class");
    } else {
        return false;
    }
    return true;
}

static bool fit_table(lua_State *L, int index, tl_Type *type, tl_Fit *fit) {
    const tl_Record *record = tl_record_of(tl_env_of(L), tl_in(L, index));
    if (record) {
        return fit_record(L, record, type, fit);
    }
    if (tl_dialect_is_cell(L, index)) {
        *fit = fit_cell(L, index, type);
        return true;
    }
    return false;
}

static bool fit_loosely(lua_State *L, int index, const tl_Type *type, tl_Fit *fit) {
    if (lua_islightuserdata(L, index) && !lua_touserdata(L, index) && tl_kind_is_tagged(type->kind)) {
        *fit = (tl_Fit){.route = TL_ROUTE_SLOTS, .rank = type->kind == TL_OBJECT ? 4 : 2};
        fit->value.tag = TL_TAG_NIL;
        return true;
    }
    if (lua_type(L, index) != LUA_TSTRING || lua_rawlen(L, index) > INT32_MAX) {
        return false;
    }
    if (type->kind == TL_BOXED && strcmp(type->info->full_name, "Tidelock.ToLua.LuaByteBuffer") == 0) {
        *fit = tl_fit_by(TL_ROUTE_SLOTS, TL_GRADE_OBJECT + 8);
        fit->value = (tl_Value){TL_TAG_BYTE_BUFFER, (int32_t)lua_rawlen(L, index),
                                TL_POINTER(lua_tostring(L, index)), 0};
        return true;
    }
    if ((type->flags & TL_TYPE_ARRAY) && type->info->element == TL_CHAR) {
        *fit = tl_fit_by(TL_ROUTE_DIALECT, TL_GRADE_COERCION + 2);
        return true;
    }
    return false;
}

static bool is_for_subclass(lua_State *L, int index, const tl_Type *type) {
    tl_TypeId base = type->info->base;
    return tl_dialect_has(L, TL_SWITCH_VALUE_SUBCLASSES) && base >= TL_TABLE && base <= TL_THREAD &&
           base == tl_natural_type(tl_in(L, index));
}

bool tl_dialect_fit(lua_State *L, int index, tl_Type *type, tl_Fit *fit) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (type->kind == TL_VOID) {
        // The place of an `out` parameter. Anything may hold it, but a value is more likely an input.
        bool is_placeholder = lua_isnil(L, index) || tl_dialect_is_cell(L, index);
        *fit = tl_fit_by(TL_ROUTE_SLOTS, is_placeholder ? 0 : TL_GRADE_COERCION + 512);
    } else if (is_for_subclass(L, index, type)) {
        *fit = tl_fit_by(TL_ROUTE_NATURAL, 0);
    } else if (type->kind == TL_ENUM && tl_dialect_has(L, TL_SWITCH_INTEGER_ENUMS) &&
               lua_isinteger(L, index)) {
        *fit = tl_fit_number(L, index, type->inner->kind);
        fit->rank = 30; // After every numeric type, and before `object`.
    } else if (lua_istable(L, index)) {
        return type->kind != TL_NULLABLE && fit_table(L, index, type, fit);
    } else {
        return tl_dialect_has(L, TL_SWITCH_LOOSE_ARGUMENTS) && fit_loosely(L, index, type, fit);
    }
    return true;
}

void tl_dialect_push_substitute(lua_State *L, const struct tl_Site *site, int index, tl_Type *type) {
    const tl_Record *record = tl_record_of(tl_env_of(L), tl_in(L, index));
    if (record) {
        tl_record_push_box(L, site, type->record ? type->record : record, index);
    } else if (lua_istable(L, index)) {
        lua_rawgeti(L, index, 1);
    } else {
        tl_dialect_push(L, "to_chars");
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
    }
}

bool tl_dialect_convert_quick(lua_State *L, tl_In value, const tl_Type *type, tl_Slot *slots) {
    if (type->record) {
        return tl_record_read(type->record, value, slots);
    }
    if (type->kind == TL_ENUM && tl_is_integer(value)) {
        return tl_dialect_has(L, TL_SWITCH_INTEGER_ENUMS) &&
               tl_integer_fits(slots->integer = tl_integer(value), type->inner->kind);
    }
    return type->kind == TL_VOID && !tl_dialect_has(L, TL_SWITCH_WRITE_BACK);
}

tl_Value tl_dialect_box_integer(lua_State *L, int64_t integer) {
    if (tl_dialect_has(L, TL_SWITCH_DOUBLE_OBJECTS) && integer > -LEAST_LONG && integer < LEAST_LONG) {
        return (tl_Value){.tag = TL_TAG_NUMBER, .as.number = (double)integer};
    }
    bool is_int = tl_dialect_has(L, TL_SWITCH_INT_OBJECTS) && tl_integer_fits(integer, TL_INT);
    return (tl_Value){
        .tag = is_int ? TL_TAG_SCALAR : TL_TAG_INTEGER, .as.integer = integer, .detail = TL_INT};
}
