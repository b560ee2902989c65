#include "engine/engine.h"

const int64_t *tl_wide_at(lua_State *L, int index) {
    return tl_sealed_at(L, index, TL_SEAL_INTEGER);
}

// They are interned by halves, in a table of tables, since looking up a number allocates nothing.
// Each holds its inner table as its environment, and the last one to die takes that along.
static double high_half(int64_t value) {
    return (double)((uint64_t)value >> 32);
}

static double low_half(int64_t value) {
    return (double)(uint32_t)value;
}

void tl_wide_push_known(lua_State *L, int64_t value) {
    if (value > -TL_LEAST_WIDE && value < TL_LEAST_WIDE) {
        lua_pushnumber(L, (double)value);
        return;
    }
    tl_state_push(L, tl_state_of(L)->wide_integers);
    lua_pushnumber(L, high_half(value));
    if (lua_rawget(L, -2) == LUA_TTABLE) {
        lua_pushnumber(L, low_half(value));
        lua_rawget(L, -2);
        lua_remove(L, -2);
    }
    lua_remove(L, -2);
}

void tl_wide_push(lua_State *L, int64_t value) {
    tl_wide_push_known(L, value);
    if (!lua_isnil(L, -1)) {
        return;
    }
    lua_pop(L, 1);
    const tl_State *state = tl_state_of(L);
    *(int64_t *)tl_sealed_push(L, TL_SEAL_INTEGER, sizeof value) = value;
    int wide = lua_gettop(L);
    tl_state_push(L, state->wide_metatable);
    lua_setmetatable(L, wide);
    tl_state_push(L, state->wide_integers);
    lua_pushnumber(L, high_half(value));
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        TL_WITHOUT_STEP(L, lua_createtable(L, 0, 1));
        lua_getmetatable(L, -2);
        lua_setmetatable(L, -2);
        lua_pushnumber(L, high_half(value));
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_pushnumber(L, low_half(value));
    lua_pushvalue(L, wide);
    lua_rawset(L, -3);
    lua_setfenv(L, wide);
    lua_settop(L, wide);
}

// ---- Metamethods ---------------------------------------------------------------------------------

typedef enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    MODULO,
    NEGATE,
    LESS,
    LESS_OR_EQUAL,
    DIVIDE,
    POWER
} Operation;

static const char *const events[] = {"__add", "__sub", "__mul", "__mod", "__unm",
                                     "__lt",  "__le",  "__div", "__pow"};

static void apply_to_integers(lua_State *L, Operation operation, int64_t a, int64_t b) {
    if (operation == LESS || operation == LESS_OR_EQUAL) {
        lua_pushboolean(L, operation == LESS ? a < b : a <= b);
    } else if (operation == MODULO) {
        int64_t rest = b == -1 ? 0 : a % b;
        lua_pushinteger(L, rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
    } else {
        uint64_t x = (uint64_t)a;
        uint64_t y = (uint64_t)b;
        uint64_t results[] = {[ADD] = x + y, [SUBTRACT] = x - y, [MULTIPLY] = x * y, [NEGATE] = 0 - x};
        lua_pushinteger(L, (int64_t)results[operation]);
    }
}

static void apply_to_floats(lua_State *L, Operation operation, double a, double b) {
    if (operation == LESS || operation == LESS_OR_EQUAL) {
        lua_pushboolean(L, operation == LESS ? a < b : a <= b);
        return;
    }
    double results[] = {
        [ADD] = a + b, [SUBTRACT] = a - b, [MULTIPLY] = a * b, [MODULO] = a - floor(a / b) * b,
        [NEGATE] = -a, [DIVIDE] = a / b,   [POWER] = pow(a, b)};
    lua_pushnumber(L, results[operation]);
}

// An operand that is no number may have an operator for this, as it would for a plain number.
static int defer_to_other(lua_State *L, const char *event, const char *verb) {
    int other = tl_wide_at(L, 1) ? 2 : 1;
    if (other == 1 || luaL_getmetafield(L, other, event) == LUA_TNIL) {
        return luaL_error(L, "attempt to %s a %s value", verb, luaL_typename(L, other));
    }
    lua_insert(L, 1);
    lua_call(L, 2, 1);
    return 1;
}

static int apply(lua_State *L) {
    Operation operation = (Operation)lua_tointeger(L, lua_upvalueindex(1));
    bool is_comparison = operation == LESS || operation == LESS_OR_EQUAL;
    lua_settop(L, 2);
    for (int i = 1; i <= 2; i++) {
        if (!is_comparison && lua_type(L, i) == LUA_TSTRING && lua_stringtonumber(L, lua_tostring(L, i))) {
            lua_replace(L, i);
        }
        if (lua_type(L, i) != LUA_TNUMBER) {
            return defer_to_other(L, events[operation],
                                  is_comparison ? "compare a number with" : "perform arithmetic on");
        }
    }
    if (lua_isinteger(L, 1) && lua_isinteger(L, 2) && operation < DIVIDE &&
        (operation != MODULO || lua_tointeger(L, 2) != 0)) {
        apply_to_integers(L, operation, lua_tointeger(L, 1), lua_tointeger(L, 2));
    } else {
        apply_to_floats(L, operation, lua_tonumber(L, 1), lua_tonumber(L, 2));
    }
    tl_collect_if_due(L);
    return 1;
}

static int concatenate(lua_State *L) {
    lua_settop(L, 2);
    for (int i = 1; i <= 2; i++) {
        if (lua_type(L, i) != LUA_TSTRING && lua_type(L, i) != LUA_TNUMBER) {
            return defer_to_other(L, "__concat", "concatenate");
        }
    }
    lua_tostring(L, 1);
    lua_tostring(L, 2);
    lua_concat(L, 2);
    return 1;
}

static int to_string(lua_State *L) {
    lua_pushfstring(L, "%I", luaL_checkinteger(L, 1));
    return 1;
}

void tl_wide_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"__concat", concatenate}, {"__tostring", to_string}, {NULL, NULL}};
    tl_State *state = tl_state_of(L);
    state->wide_integers = tl_state_keep_weak_table(L, "v");
    luaL_newlib(L, functions);
    for (int operation = ADD; operation <= POWER; operation++) {
        lua_pushinteger(L, operation);
        lua_pushcclosure(L, apply, 1);
        lua_setfield(L, -2, events[operation]);
    }
    state->wide_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
}
