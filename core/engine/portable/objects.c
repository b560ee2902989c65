// The heap as the debug API shows it. The API cannot turn an address back into an object, so a walk
// keeps every object that it meets in a table, which also stops any from being freed.
#include "engine/objects.h"

#include <string.h>

#if LUA_VERSION_NUM == 501
#include <luajit.h>
#endif

// The API gives no sizes. These are near what Lua 5.3 takes on a 64-bit machine.
enum { HEADER_SIZE = 40, TABLE_SIZE = 56, ELEMENT_SIZE = 16, ENTRY_SIZE = 40, THREAD_SIZE = 900 };

typedef struct Visit {
    lua_State *L;
    tl_LinkVisitor visitor; // NULL while the objects are only being met.
    void *context;
    int met; // The stack index of the table of objects.
} Visit;

static bool has_upvalues(lua_State *L, int index) {
    bool has = lua_getupvalue(L, index, 1) != NULL;
    lua_pop(L, has ? 1 : 0);
    return has;
}

tl_Object tl_engine_object_at(lua_State *L, int index) {
    int type = lua_type(L, index);
    bool is_light = LUA_VERSION_NUM > 501 && lua_iscfunction(L, index) && !has_upvalues(L, index);
    if (type == LUA_TSTRING) {
        return (tl_Object){lua_tostring(L, index), type};
    }
    return (tl_Object){type >= LUA_TTABLE && !is_light ? lua_topointer(L, index) : NULL, type};
}

// Outside a walk, an object can only be one that a call in progress holds.
static void push_from_stack(lua_State *L, tl_Object object) {
    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call); level++) {
        for (int i = 1; lua_getlocal(L, &call, i); i++, lua_pop(L, 1)) {
            if (tl_engine_object_at(L, -1).address == object.address) {
                return;
            }
        }
    }
    lua_pushnil(L);
}

void tl_engine_push_object(lua_State *L, tl_Object object) {
    tl_state_push(L, tl_state_of(L)->met);
    if (!lua_istable(L, -1)) {
        lua_pop(L, 1);
        push_from_stack(L, object);
        return;
    }
    lua_rawgetp(L, -1, object.address);
    lua_remove(L, -2);
}

// The object at `index`, which is from then on in the table. That table itself is no object.
static tl_Object meet(const Visit *visit, int index) {
    lua_State *L = visit->L;
    index = lua_absindex(L, index);
    tl_Object object = tl_engine_object_at(L, index);
    if (!object.address || lua_rawequal(L, index, visit->met)) {
        return (tl_Object){NULL, object.type};
    }
    if (lua_rawgetp(L, visit->met, object.address) == LUA_TNIL) {
        lua_pushvalue(L, index);
        lua_rawsetp(L, visit->met, object.address);
        lua_rawgeti(L, visit->met, 0);
        lua_Integer count = lua_tointeger(L, -1) + 1;
        lua_pop(L, 1);
        lua_pushvalue(L, index);
        lua_rawseti(L, visit->met, count);
        lua_pushinteger(L, count);
        lua_rawseti(L, visit->met, 0);
    }
    lua_pop(L, 1);
    return object;
}

// Reports a link to the value on top, and pops that.
static void report(const Visit *visit, tl_Link link) {
    link.target = meet(visit, -1);
    lua_pop(visit->L, 1);
    // To the collector a string is a value, and never weak.
    if (link.strength == TL_WEAK && link.target.type == LUA_TSTRING) {
        link.strength = TL_STRONG;
    }
    if (link.target.address && visit->visitor) {
        visit->visitor(visit->context, &link);
    }
}

static void report_metatable(const Visit *visit, int index, tl_LinkKind kind) {
    if (lua_getmetatable(visit->L, index)) {
        report(visit, (tl_Link){.kind = kind});
    }
}

static size_t visit_table(const Visit *visit, int table) {
    lua_State *L = visit->L;
    const char *mode = luaL_getmetafield(L, table, "__mode") == LUA_TSTRING ? lua_tostring(L, -1) : "";
    bool has_weak_keys = strchr(mode, 'k');
    bool has_weak_values = strchr(mode, 'v');
    size_t size = TABLE_SIZE;
    for (lua_pushnil(L); lua_next(L, table);) {
        tl_Link link = {.kind = TL_LINK_ENTRY};
        if (lua_type(L, -2) == LUA_TSTRING) {
            link = (tl_Link){TL_LINK_FIELD, .label.name = lua_tostring(L, -2)};
        } else if (lua_isinteger(L, -2)) {
            link = (tl_Link){TL_LINK_ELEMENT, .label.index = lua_tointeger(L, -2)};
        } else {
            link.other = meet(visit, -2);
        }
        // LuaJIT has no ephemerons: it holds the value of a weak key regardless.
        bool is_ephemeral = LUA_VERSION_NUM > 501 && has_weak_keys && link.other.address;
        link.strength = has_weak_values ? TL_WEAK : is_ephemeral ? TL_EPHEMERAL : TL_STRONG;
        size += link.kind == TL_LINK_ELEMENT ? ELEMENT_SIZE : ENTRY_SIZE;
        report(visit, link);
        lua_pushvalue(L, -1);
        report(visit, (tl_Link){.kind = TL_LINK_KEY, .strength = has_weak_keys ? TL_WEAK : TL_STRONG});
    }
    report_metatable(visit, table, TL_LINK_METATABLE);
    return size;
}

static size_t visit_function(const Visit *visit, int function) {
    int count = 0;
    for (const char *name = NULL; (name = lua_getupvalue(visit->L, function, count + 1)); count++) {
        report(visit, (tl_Link){TL_LINK_UPVALUE, .label.name = *name && *name != '(' ? name : NULL});
    }
    return HEADER_SIZE + (size_t)count * sizeof(void *);
}

static void report_user_values(const Visit *visit, int index) {
    lua_State *L = visit->L;
#if LUA_VERSION_NUM == 501
    lua_getfenv(L, index);
    report(visit, (tl_Link){.kind = TL_LINK_USER_VALUE});
#elif LUA_VERSION_NUM == 503
    if (lua_isuserdata(L, index)) {
        lua_getuservalue(L, index);
        report(visit, (tl_Link){.kind = TL_LINK_USER_VALUE});
    }
#else
    for (int i = 1; lua_isuserdata(L, index) && lua_getiuservalue(L, index, i) != LUA_TNONE; i++) {
        report(visit, (tl_Link){.kind = TL_LINK_USER_VALUE});
    }
#endif
}

static void visit_call(const Visit *visit, lua_State *thread, lua_Debug *call) {
    lua_getinfo(thread, "f", call);
    lua_xmove(thread, visit->L, 1);
    tl_Object function = lua_iscfunction(visit->L, -1) ? (tl_Object){0} : meet(visit, -1);
    report(visit, (tl_Link){.kind = TL_LINK_LOCAL});
    // Locals and temporaries count up, and variable arguments down.
    for (int step = 1; step >= -1; step -= 2) {
        const char *name = NULL;
        for (int i = step; (name = lua_getlocal(thread, call, i)); i += step) {
            lua_xmove(thread, visit->L, 1);
            report(visit,
                   (tl_Link){TL_LINK_LOCAL, .label.name = *name == '(' ? NULL : name, .other = function});
        }
    }
}

static void visit_thread(const Visit *visit, lua_State *thread) {
    if (!lua_checkstack(thread, 2)) {
        tl_engine_raise_out_of_memory(visit->L);
    }
    // The innermost call of the walking thread is the walk.
    lua_Debug call;
    for (int level = thread == visit->L; lua_getstack(thread, level, &call); level++) {
        visit_call(visit, thread, &call);
    }
    // A coroutine that has yet to start has its function here.
    for (int i = thread == visit->L ? 0 : lua_gettop(thread); i > 0; i--) {
        lua_pushvalue(thread, i);
        lua_xmove(thread, visit->L, 1);
        report(visit, (tl_Link){.kind = TL_LINK_LOCAL});
    }
}

// Of the object on top, which it pops.
static size_t visit_links(const Visit *visit) {
    lua_State *L = visit->L;
    int object = lua_gettop(L);
    size_t size = HEADER_SIZE;
    switch (lua_type(L, object)) {
    case LUA_TTABLE:
        size = visit_table(visit, object);
        break;
    case LUA_TFUNCTION:
        size = visit_function(visit, object);
        break;
    case LUA_TUSERDATA:
        size += lua_rawlen(L, object);
        report_metatable(visit, object, TL_LINK_METATABLE);
        report_user_values(visit, object);
        break;
    case LUA_TTHREAD:
        size = THREAD_SIZE;
        visit_thread(visit, lua_tothread(L, object));
        report_user_values(visit, object);
        break;
    default:
        size += lua_rawlen(L, object);
    }
    lua_settop(L, object - 1);
    return size;
}

static Visit begin(lua_State *L, tl_LinkVisitor visitor, void *context) {
    tl_stack_reserve(L, LUA_MINSTACK);
    tl_state_push(L, tl_state_of(L)->met);
    return (Visit){L, visitor, context, lua_gettop(L)};
}

size_t tl_engine_visit_links(lua_State *L, tl_Object object, tl_LinkVisitor visitor, void *context) {
    Visit visit = begin(L, visitor, context);
    // One that is newer than the walk may only be on the stack.
    if (lua_rawgetp(L, visit.met, object.address) == LUA_TNIL) {
        lua_pop(L, 1);
        push_from_stack(L, object);
    }
    size_t size = visit_links(&visit);
    lua_pop(L, 1);
    return size;
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static void report_thread(const Visit *visit, lua_State *thread) {
    if (!lua_checkstack(thread, 1)) {
        tl_engine_raise_out_of_memory(visit->L);
    }
    lua_pushthread(thread);
    lua_xmove(thread, visit->L, 1);
    report(visit, (tl_Link){.kind = TL_LINK_ROOT});
}

// The API lists no objects with finalizers, so they are sought among all that can be reached.
static void report_finalized(const Visit *visit) {
    lua_State *L = visit->L;
    for (lua_Integer i = 1; lua_rawgeti(L, visit->met, i) != LUA_TNIL; i++) {
        bool may_have = lua_isuserdata(L, -1) || (LUA_VERSION_NUM > 501 && lua_istable(L, -1));
        if (may_have && luaL_getmetafield(L, -1, "__gc") != LUA_TNIL) {
            lua_copy(L, -2, -1);
            report(visit, (tl_Link){.kind = TL_LINK_FINALIZED});
        }
        visit_links(&(Visit){.L = L, .met = visit->met});
    }
}

void tl_engine_visit_roots(lua_State *L, tl_LinkVisitor visitor, void *context) {
    if (tl_state_of(L)->walk_depth == 1) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, tl_state_of(L)->met);
    }
    Visit visit = begin(L, visitor, context);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    report(&visit, (tl_Link){.kind = TL_LINK_ROOT});
    report_thread(&visit, tl_state_of(L)->main);
    report_thread(&visit, L);
    // One value of each type whose values share a metatable.
    lua_pushnil(L);
    lua_pushboolean(L, false);
    lua_pushlightuserdata(L, NULL);
    lua_pushinteger(L, 0);
    lua_pushliteral(L, "");
    lua_pushcfunction(L, do_nothing);
    lua_pushthread(L);
    for (; lua_gettop(L) > visit.met; lua_pop(L, 1)) {
        report_metatable(&visit, -1, TL_LINK_ROOT);
    }
    report_finalized(&visit);
    lua_settop(L, visit.met - 1);
}

enum { WAS_COLLECTING = 1, WAS_COMPILING = 2 };

#if LUA_VERSION_NUM == 501
// Compiled traces hold objects that no walk can see, have copies of upvalues that a walk's task may
// change, and call no hook.
static int stop_compiler(lua_State *L) {
    tl_state_push(L, tl_state_of(L)->compiler_status);
    lua_call(L, 0, 1);
    bool was_compiling = lua_toboolean(L, -1);
    lua_pop(L, 1);
    luaJIT_setmode(L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_FLUSH);
    luaJIT_setmode(L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    return was_compiling ? WAS_COMPILING : 0;
}
#define start_compiler(L) luaJIT_setmode(L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_ON)
#else
#define stop_compiler(L) 0
#define start_compiler(L) ((void)0)
#endif

int tl_engine_freeze(lua_State *L) {
    int frozen = stop_compiler(L);
    frozen |= lua_gc(L, LUA_GCISRUNNING) == 1 ? WAS_COLLECTING : 0;
    lua_gc(L, LUA_GCSTOP);
    tl_state_of(L)->walk_depth++;
    return frozen;
}

void tl_engine_thaw(lua_State *L, int frozen) {
    tl_State *state = tl_state_of(L);
    // A reloaded module may start a walk of its own, which shares the table.
    if (--state->walk_depth == 0) {
        lua_pushboolean(state->side, false);
        lua_rawseti(state->side, LUA_REGISTRYINDEX, state->met);
    }
    if (frozen & WAS_COLLECTING) {
        lua_gc(L, LUA_GCRESTART);
    }
    if (frozen & WAS_COMPILING) {
        start_compiler(L);
    }
}
