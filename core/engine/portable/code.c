// The API shows no compiled code, so these give the cautious answers.
#include "engine/code.h"

const void *tl_engine_code_of(lua_State *L, int function) {
    return lua_topointer(L, function);
}

uint64_t tl_engine_code_hash(lua_State *L, int function) {
    (void)L;
    (void)function;
    return 0;
}

bool tl_engine_push_inner(lua_State *L, int function, int n) {
    (void)L;
    (void)function;
    (void)n;
    return false;
}

bool tl_engine_assigns_upvalue(lua_State *L, int function, int n) {
    (void)L;
    (void)function;
    (void)n;
    return true;
}

bool tl_engine_is_plain_local(lua_State *L, int function, const char *name) {
    (void)L;
    (void)function;
    (void)name;
    return false;
}

void tl_engine_visit_assigned(lua_State *L, lua_Debug *event, void (*visit)(lua_State *L)) {
    tl_stack_reserve(L, LUA_MINSTACK);
    for (int n = 1; lua_getlocal(L, event, n); n++, lua_pop(L, 1)) {
        visit(L);
    }
    lua_getinfo(L, "f", event);
    for (int n = 1; lua_getupvalue(L, -1, n); n++, lua_pop(L, 1)) {
        visit(L);
    }
    lua_pop(L, 1);
}

void tl_engine_visit_names(lua_State *L, int chunk, tl_NameVisitor visit, void *context) {
    (void)L, (void)chunk, (void)visit, (void)context;
}
