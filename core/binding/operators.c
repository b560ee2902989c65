#include "binding/operators.h"

#include "binding/access.h"
#include "calls/invoke.h"
#include "convert/fit.h"
#include "errors/raise.h"

static tl_Type *type_at(lua_State *L, int index) {
    const tl_Box *box = tl_box(tl_in(L, index));
    return box ? tl_box_type(L, box) : NULL;
}

static bool read_enum(lua_State *L, int index, tl_Type *type, int64_t *value) {
    tl_Fit fit = lua_type(L, index) == LUA_TSTRING ? tl_fit_refused(NULL) : tl_fit(L, index, type);
    *value = fit.slots[0].integer;
    return fit.route == TL_ROUTE_SLOTS;
}

static bool apply_to_enums(lua_State *L, const tl_Operator *op, tl_Type *type) {
    int64_t a = 0;
    int64_t b = 0;
    if (!read_enum(L, 1, type, &a) || !read_enum(L, op->arity, type, &b)) {
        return false;
    }
    int kind = type->inner->kind;
    bool is_less = kind == TL_ULONG ? (uint64_t)a < (uint64_t)b : a < b;
    switch (op->special) {
    case TL_SPECIAL_AND:
        tl_push(L, tl_enum_make(L, type, a & b));
        return true;
    case TL_SPECIAL_OR:
        tl_push(L, tl_enum_make(L, type, a | b));
        return true;
    case TL_SPECIAL_XOR:
        tl_push(L, tl_enum_make(L, type, a ^ b));
        return true;
    case TL_SPECIAL_NOT:
        tl_push(L, tl_enum_make(L, type, tl_range_of(kind).least < 0 ? ~a : ~a & tl_range_of(kind).most));
        return true;
    case TL_SPECIAL_LESS:
    case TL_SPECIAL_LESS_OR_EQUAL:
    case TL_SPECIAL_EQUAL:
        lua_pushboolean(L,
                        a == b ? op->special != TL_SPECIAL_LESS : op->special != TL_SPECIAL_EQUAL && is_less);
        return true;
    default:
        return false;
    }
}

static bool apply_to_delegates(lua_State *L, const tl_Operator *op, tl_Type *type) {
    if (op->special != TL_SPECIAL_ADD && op->special != TL_SPECIAL_SUBTRACT) {
        return false;
    }
    for (int i = 1; i <= 2; i++) {
        if (!tl_fit(L, i, type).route) {
            return false;
        }
        if (lua_isfunction(L, i)) {
            tl_reference_push_bridge(L, i, type);
            lua_replace(L, i);
        }
    }
    lua_pushstring(L, op->special == TL_SPECIAL_ADD ? "Combine" : "Remove");
    tl_member_push(L, type, true, -1);
    const tl_Group *group = tl_group_of(L, -1);
    lua_settop(L, 2);
    return group && tl_group_try(L, group, 1, 2) > 0;
}

static bool apply_declared(lua_State *L, const tl_Operator *op, tl_Type *type) {
    const tl_Group *group = type ? tl_member_special(L, type, op->special) : NULL;
    return group && tl_group_try(L, group, 1, op->arity) > 0;
}

// With no operator, objects are equal only to themselves, and structs as Equals says.
static int compare_plainly(lua_State *L, const tl_Type *left, const tl_Type *right) {
    if (left && left == right && tl_kind_is_primitive(left->kind)) {
        lua_pushboolean(L, tl_box_slot(tl_box(tl_in(L, 1)))->integer ==
                               tl_box_slot(tl_box(tl_in(L, 2)))->integer);
        return 1;
    }
    if (left && left == right && tl_type_is_pointer(left)) {
        const void *first = tl_box_bytes(tl_box(tl_in(L, 1)));
        lua_pushboolean(L, memcmp(first, tl_box_bytes(tl_box(tl_in(L, 2))), (size_t)left->size) == 0);
        return 1;
    }
    bool are_structs = left && left == right && (left->kind == TL_STRUCT || left->kind == TL_BOXED);
    lua_pushvalue(L, 2);
    if (!are_structs || tl_object_send(L, 1, "Equals", 1) <= 0) {
        lua_pushboolean(L, false);
    }
    return 1;
}

// Lua's own comparison is the right one for a class with no operator, and for interned values. Should
// the other operand have an operator, Lua finds that by itself.
static void leave_equality_to_lua(lua_State *L, tl_Type *type) {
    if (!type ||
        (type->kind != TL_ENUM && (type->kind != TL_CLASS || tl_member_special(L, type, TL_SPECIAL_EQUAL)))) {
        return;
    }
    tl_pinned_push(L, type->metatable);
    lua_pushliteral(L, "__eq");
    if (lua_rawget(L, -2) == LUA_TFUNCTION && lua_tocfunction(L, -1) == tl_operator_apply) {
        lua_pushliteral(L, "__eq");
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
}

int tl_operator_apply(lua_State *L) {
    const tl_Operator *op = lua_touserdata(L, lua_upvalueindex(1));
    lua_settop(L, op->arity);
    tl_Type *left = type_at(L, 1);
    tl_Type *right = type_at(L, op->arity);
    tl_Type *type = left ? left : right;
    if (op->special == TL_SPECIAL_EQUAL) {
        leave_equality_to_lua(L, left);
    }
    if ((type && type->kind == TL_ENUM && apply_to_enums(L, op, type)) ||
        (type && (type->flags & TL_TYPE_DELEGATE) && apply_to_delegates(L, op, type)) ||
        apply_declared(L, op, left) || (right != left && apply_declared(L, op, right))) {
        tl_collect_if_due(L);
        return 1;
    }
    if (op->special == TL_SPECIAL_EQUAL) {
        return compare_plainly(L, left, right);
    }
    const tl_Group *group = type ? tl_member_special(L, type, op->special) : NULL;
    const char *candidates = group ? lua_pushfstring(L, "; candidates:%s", tl_describe_group(L, group)) : "";
    const char *first = tl_describe_value(L, 1);
    if (op->arity == 1) {
        tl_raise(L, "no operator '%s' takes (%s)%s", op->symbol, first, candidates);
    }
    tl_raise(L, "no operator '%s' takes (%s, %s)%s", op->symbol, first, tl_describe_value(L, 2), candidates);
}

void tl_operators_register(lua_State *L) {
    static const tl_Operator operators[] = {
        {"__add", "+", TL_SPECIAL_ADD, 2},         {"__sub", "-", TL_SPECIAL_SUBTRACT, 2},
        {"__mul", "*", TL_SPECIAL_MULTIPLY, 2},    {"__div", "/", TL_SPECIAL_DIVIDE, 2},
        {"__mod", "%", TL_SPECIAL_MODULUS, 2},     {"__unm", "-", TL_SPECIAL_NEGATE, 1},
        {"__band", "&", TL_SPECIAL_AND, 2},        {"__bor", "|", TL_SPECIAL_OR, 2},
        {"__bxor", "~", TL_SPECIAL_XOR, 2},        {"__bnot", "~", TL_SPECIAL_NOT, 1},
        {"__shl", "<<", TL_SPECIAL_SHIFT_LEFT, 2}, {"__shr", ">>", TL_SPECIAL_SHIFT_RIGHT, 2},
        {"__lt", "<", TL_SPECIAL_LESS, 2},         {"__le", "<=", TL_SPECIAL_LESS_OR_EQUAL, 2},
        {"__eq", "==", TL_SPECIAL_EQUAL, 2},
    };
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        lua_pushlightuserdata(L, (void *)&operators[i]);
        lua_pushcclosure(L, tl_operator_apply, 1);
        lua_setfield(L, -2, operators[i].event);
    }
}
