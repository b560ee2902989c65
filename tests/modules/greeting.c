// An ordinary shared module: it is linked to no Lua. These calls are the same on every engine, so one
// build serves them all.
typedef struct lua_State lua_State;

void lua_createtable(lua_State *L, int array_size, int field_count);
const char *lua_pushstring(lua_State *L, const char *text);
void lua_setfield(lua_State *L, int index, const char *key);

int luaopen_greeting(lua_State *L) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, "hello from C");
    lua_setfield(L, -2, "text");
    return 1;
}
