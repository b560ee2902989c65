// The `uint64` library: unsigned arithmetic on Lua's integers, which hold a ulong's bits.
#include <inttypes.h>
#include <stdio.h>

#include "convert/fit.h"
#include "errors/raise.h"
#include "library/library.h"

static uint64_t check_unsigned(lua_State *L, int index) {
    luaL_checkany(L, index);
    tl_Fit fit = tl_fit(L, index, tl_type_get(L, TL_ULONG));
    if (fit.route != TL_ROUTE_SLOTS) {
        luaL_argerror(L, index, lua_pushfstring(L, "ulong expected, got %s", tl_describe_value(L, index)));
    }
    return (uint64_t)fit.slots[0].integer;
}

static uint64_t check_divisor(lua_State *L) {
    uint64_t divisor = check_unsigned(L, 2);
    if (divisor == 0) {
        tl_raise(L, "attempt to divide by zero");
    }
    return divisor;
}

static int to_string(lua_State *L) {
    char text[24];
    (void)snprintf(text, sizeof text, "%" PRIu64, check_unsigned(L, 1));
    lua_pushstring(L, text);
    return 1;
}

static int parse(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_unsigned(L, 1));
    return 1;
}

static int compare(lua_State *L) {
    uint64_t a = check_unsigned(L, 1);
    uint64_t b = check_unsigned(L, 2);
    lua_pushinteger(L, (a > b) - (a < b));
    return 1;
}

static int divide(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)(check_unsigned(L, 1) / check_divisor(L)));
    return 1;
}

static int modulus(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)(check_unsigned(L, 1) % check_divisor(L)));
    return 1;
}

void tl_uint64_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"compare", compare},   {"divide", divide},      {"parse", parse},
                                         {"remainder", modulus}, {"tostring", to_string}, {NULL, NULL}};
    luaL_newlib(L, functions);
    tl_library_publish(L, "uint64");
}
