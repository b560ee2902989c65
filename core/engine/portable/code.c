// The public API does not show compiled code, so each answer is the cautious one.
#include "engine/code.h"

const void *tl_engine_code_of(lua_State *L, int function) {
    return lua_topointer(L, function);
}

uint64_t tl_engine_code_hash(lua_State *L, int function) {
    (void)L, (void)function;
    return 0;
}

bool tl_engine_push_inner(lua_State *L, int function, int n) {
    (void)L, (void)function, (void)n;
    return false;
}

bool tl_engine_assigns_upvalue(lua_State *L, int function, int n) {
    (void)L, (void)function, (void)n;
    return true;
}

bool tl_engine_is_plain_local(lua_State *L, int function, const char *name) {
    (void)L, (void)function, (void)name;
    return false;
}

void tl_engine_visit_assigned(lua_State *L, lua_Debug *event, void (*visit)(lua_State *L)) {
    for (int n = 1; lua_getlocal(L, event, n); n++) {
        visit(L);
        lua_pop(L, 1);
    }
    lua_getinfo(L, "f", event);
    for (int n = 1; lua_getupvalue(L, -1, n); n++) {
        visit(L);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

void tl_engine_visit_names(lua_State *L, int chunk, tl_NameVisitor visit, void *context) {
    (void)L, (void)chunk, (void)visit, (void)context;
}
