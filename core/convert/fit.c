#include "convert/fit.h"

#include "convert/numbers.h"
#include "convert/quick.h"
#include "convert/tables.h"
#include "dialects/dialect.h"
#include "types/members.h"

static tl_Fit fit_slot(tl_Slot value, int32_t rank) {
    return (tl_Fit){.route = TL_ROUTE_SLOTS, .rank = rank, .slots = {value}};
}

tl_TypeId tl_natural_type(tl_In value) {
    switch (tl_lua_type(value)) {
    case LUA_TBOOLEAN:
        return TL_BOOL;
    case LUA_TNUMBER:
        return tl_is_integer(value) ? TL_LONG : TL_DOUBLE;
    case LUA_TSTRING:
        return TL_STRING;
    case LUA_TTABLE:
        return TL_TABLE;
    case LUA_TFUNCTION:
        return TL_FUNCTION;
    case LUA_TTHREAD:
        return TL_THREAD;
    default:
        return tl_box(value) ? tl_box(value)->type : TL_VOID;
    }
}

static tl_Fit fit_enum_name(lua_State *L, int index, tl_Type *type) {
    tl_member_push(L, type, true, index);
    tl_Box *box = tl_box(tl_in(L, -1));
    bool is_constant = box ? box->type == type->id : lua_isinteger(L, -1);
    tl_Slot value = box && is_constant ? *tl_box_slot(box) : TL_INTEGER(lua_tointeger(L, -1));
    lua_pop(L, 1);
    if (is_constant) {
        return fit_slot(value, TL_GRADE_COERCION + 2);
    }
    return (tl_Fit){.is_close = true, .rank = TL_GRADE_COERCION + 2, .reason = "it names no member"};
}

static tl_Fit fit_string(lua_State *L, int index, tl_Type *type) {
    bool is_view = type->kind == TL_SPAN && (type->flags & TL_TYPE_READ_ONLY);
    if (type->kind == TL_STRING || (is_view && type->info->element == TL_CHAR)) {
        return tl_fit_by(TL_ROUTE_TEXT, is_view ? 2 : 0);
    }
    if (type->kind == TL_BYTES || (is_view && type->info->element == TL_BYTE)) {
        // After `object`: most strings are text.
        return tl_fit_by(TL_ROUTE_BYTES, TL_GRADE_OBJECT + (is_view ? 4 : 6));
    }
    return type->kind == TL_ENUM ? fit_enum_name(L, index, type) : tl_fit_refused(NULL);
}

static tl_Fit fit_number(lua_State *L, int index, const tl_Type *type) {
    if (type->kind == TL_STRING) {
        return tl_fit_by(TL_ROUTE_TEXT, TL_GRADE_COERCION + 128);
    }
    if (type->kind != TL_ENUM) {
        return tl_fit_refused(NULL);
    }
    tl_Fit fit = tl_fit_number(L, index, type->inner->kind);
    fit.rank = TL_GRADE_COERCION + 64;
    return fit;
}

static tl_Fit fit_box(lua_State *L, tl_Box *box, const tl_Type *type) {
    const tl_Type *actual = tl_box_type(L, box);
    if (actual == type && tl_kind_is_plain_struct(type->kind)) {
        return tl_fit_by(TL_ROUTE_STRUCT, 0);
    }
    if (actual == type && (type->kind == TL_ENUM || tl_kind_is_primitive(type->kind))) {
        return fit_slot(*tl_box_slot(box), 0);
    }
    if (type->kind == TL_NINT && tl_type_is_pointer(actual)) {
        intptr_t address = 0;
        memcpy(&address, tl_box_bytes(box), sizeof address);
        return fit_slot(TL_INTEGER(address), TL_GRADE_IMPLICIT);
    }
    if (type->kind == TL_SPAN) {
        // An array of a derived type can be read as a span, but not written.
        bool is_view = type->flags & TL_TYPE_READ_ONLY;
        if (actual == type->inner || (is_view && !tl_kind_is_primitive((int)type->info->element) &&
                                      tl_type_is_assignable(L, actual->id, type->inner->id))) {
            return tl_fit_by(TL_ROUTE_NATURAL, is_view ? 4 : 6);
        }
    }
    return tl_fit_refused(NULL);
}

static tl_Fit fit_function(lua_State *L, int index, const tl_Type *type) {
    if (!(type->flags & TL_TYPE_DELEGATE)) {
        return tl_fit_refused(NULL);
    }
    const tl_Method *invoke = tl_method_get(L, type->info->invoke);
    if (invoke->info->problem) {
        return tl_fit_refused(invoke->info->problem);
    }
    // Best if it declares just the delegate's parameters, and if nothing it returns can be lost.
    int arity = tl_arity(tl_in(L, index));
    int unused = invoke->input_count - (arity < 0 ? 0 : arity);
    int distance = unused < 0 ? TL_MAX_PARAMETERS - unused : unused;
    int loss = invoke->info->result == TL_OBJECT ? 0 : invoke->info->result == TL_VOID ? 1 : 2;
    return tl_fit_by(TL_ROUTE_BRIDGE, 4 + 4 * distance + loss);
}

static tl_Fit fit_table(lua_State *L, int index, const tl_Type *type) {
    if (type->kind == TL_TYPE) {
        const tl_Type *named = tl_type_named_by(L, index);
        tl_Fit fit = tl_fit_by(named ? TL_ROUTE_SLOTS : TL_ROUTE_NONE, -2);
        fit.value = (tl_Value){.tag = TL_TAG_TYPE, .detail = named ? named->id : 0};
        return fit;
    }
    return tl_table_fit(L, index, type);
}

// What the value is anyway: its own type, or one that it derives from.
static tl_Fit fit_natural(lua_State *L, int index, const tl_Type *type) {
    if (type->kind == TL_OBJECT) {
        return tl_fit_by(TL_ROUTE_NATURAL, TL_GRADE_OBJECT + 2);
    }
    tl_In value = tl_in(L, index);
    tl_TypeId natural = tl_natural_type(value);
    bool is_plain_value = natural != type->id && !tl_box(value);
    bool may_hold = tl_kind_is_nullable(type->kind) || type->kind == TL_BOXED;
    // A table stands for the interfaces that it implements, not for those of LuaTable.
    bool is_bridged = natural == TL_TABLE && (type->flags & TL_TYPE_INTERFACE);
    if (!natural || !may_hold || is_bridged || !tl_type_is_assignable(L, natural, type->id)) {
        return tl_fit_refused(NULL);
    }
    return tl_fit_by(TL_ROUTE_NATURAL, is_plain_value ? TL_GRADE_OBJECT : natural == type->id ? 0 : 2);
}

static tl_Fit fit_directly(lua_State *L, int index, tl_Type *type) {
    int lua_kind = lua_type(L, index);
    bool is_numeric = (type->kind > TL_BOOL && type->kind <= TL_DECIMAL);
    if (is_numeric && (lua_kind == LUA_TNUMBER || lua_kind == LUA_TSTRING)) {
        return tl_fit_number(L, index, type->kind);
    }
    tl_Fit fit = tl_fit_refused(NULL);
    tl_Box *box = tl_box(tl_in(L, index));
    if (box) {
        fit = fit_box(L, box, type);
    } else if (lua_kind == LUA_TSTRING) {
        fit = fit_string(L, index, type);
    } else if (lua_kind == LUA_TNUMBER) {
        fit = fit_number(L, index, type);
    } else if (lua_kind == LUA_TBOOLEAN && type->kind == TL_BOOL) {
        fit = fit_slot(TL_INTEGER(lua_toboolean(L, index)), 0);
    }
    if (fit.route || fit.is_close || fit.reason) {
        return fit;
    }
    fit = fit_natural(L, index, type);
    if (fit.route) {
        return fit;
    }
    return lua_kind == LUA_TFUNCTION ? fit_function(L, index, type)
           : lua_kind == LUA_TTABLE  ? fit_table(L, index, type)
                                     : fit;
}

// An operator takes only what needs no coercion, and no other operator.
static void try_operators(lua_State *L, int index, tl_Type *owner, const tl_Type *type, tl_Fit *best) {
    const tl_Group *group = tl_member_special(L, owner, TL_SPECIAL_IMPLICIT);
    for (int i = 0; group && i < group->count; i++) {
        const tl_Method *method = group->methods[i];
        if (method->info->problem || method->input_count != 1 || method->output_count != 1) {
            continue;
        }
        tl_TypeId result = method->info->result;
        bool is_widened = result == TL_FLOAT && type->kind == TL_DOUBLE;
        if (result != type->id && !is_widened) {
            continue;
        }
        tl_Type *from = method->inputs[0].type;
        tl_Fit fit = fit_directly(L, index, from->kind == TL_NULLABLE ? from->inner : from);
        int32_t rank = TL_GRADE_IMPLICIT + 2 * (fit.rank + (from->kind == TL_NULLABLE) + is_widened);
        if ((fit.rank & TL_GRADE_MASK) != TL_GRADE_NATURAL) {
            continue;
        }
        if (fit.route && (!best->route || rank < best->rank)) {
            *best = (tl_Fit){.route = TL_ROUTE_IMPLICIT, .rank = rank, .implicit = method};
        } else if (fit.is_close && !best->route) {
            *best = (tl_Fit){.is_close = true, .rank = TL_GRADE_IMPLICIT, .reason = fit.reason};
        }
    }
}

static tl_Fit fit_nil(const tl_Type *type) {
    if (tl_kind_is_nullable(type->kind) || type->kind == TL_SPAN) {
        int32_t rank = type->kind == TL_SPAN ? TL_GRADE_COERCION : type->kind == TL_OBJECT ? 4 : 2;
        return tl_fit_by(TL_ROUTE_NATURAL, rank);
    }
    return type->kind == TL_BOOL ? fit_slot(TL_INTEGER(false), TL_GRADE_COERCION + 2) : tl_fit_refused(NULL);
}

tl_Fit tl_fit(lua_State *L, int index, tl_Type *type) {
    tl_Fit dialects_own;
    if (tl_dialect_is_chosen(L) && tl_dialect_fit(L, index, type, &dialects_own)) {
        return dialects_own;
    }
    if (lua_isnil(L, index)) {
        return fit_nil(type);
    }
    if (type->kind == TL_NULLABLE) {
        tl_Fit fit = tl_fit(L, index, type->inner);
        fit.rank++;
        return fit;
    }
    tl_Box *box = tl_box(tl_in(L, index));
    if (box && tl_box_is_detached(tl_box_type(L, box), box) &&
        (type->kind == TL_BOOL || !tl_box_type(L, box)->is_destructible)) {
        return type->kind == TL_BOOL ? fit_nil(type) : tl_fit_refused("it has been destroyed or released");
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    tl_Fit fit = fit_directly(L, index, type);
    if (fit.route || fit.is_close) {
        return fit;
    }
    if (type->kind == TL_STRUCT || type->kind == TL_BOXED || type->kind == TL_CLASS) {
        try_operators(L, index, type, type, &fit);
    }
    if (box) {
        try_operators(L, index, tl_box_type(L, box), type, &fit);
    }
    if (!fit.route && type->kind == TL_BOOL) {
        if (lua_type(L, index) == LUA_TNUMBER) {
            return tl_fit_refused("in Lua even 0 is true");
        }
        return lua_isfunction(L, index) ? fit : fit_slot(TL_INTEGER(true), TL_GRADE_COERCION + 256);
    }
    return fit;
}

tl_Fit tl_fit_deeply(lua_State *L, int index, tl_Type *type, int depth) {
    tl_Fit fit = tl_fit(L, index, type);
    if (lua_istable(L, index) && (fit.rank & TL_GRADE_MASK) == TL_GRADE_COPY) {
        tl_table_rank(L, index, type->kind == TL_NULLABLE ? type->inner : type, depth, &fit);
    }
    return fit;
}
