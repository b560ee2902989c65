// Runs the new source against the real world, under a hook that copies each old table, and the upvalues of
// each old function, just before they may change. That costs by what the source does, not by the heap.
#include "async/async.h"
#include "env/env.h"
#include "errors/trace.h"
#include "reload/reload.h"
#include "reload/work.h"

// The registry has the running tl_Work under one, and its TL_WORK_SAVED under the other.
static const char keys[2] = {0};

static tl_Work *running_work(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[0]);
    tl_Work *work = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return work;
}

int tl_reload_is_running(lua_State *L) {
    lua_pushboolean(L, running_work(L) != NULL);
    return 1;
}

// Saves the table or function on top, unless it is fresh or saved already. Returns its node if it is old.
static tl_Id save(lua_State *L, tl_Work *work) {
    // The hook may be running on a coroutine.
    tl_Heap heap = *work->heap;
    heap.L = L;
    int object = lua_gettop(L);
    tl_Id node = lua_istable(L, object) || tl_is_lua_function(L, object) ? tl_heap_node_at(&heap, object) : 0;
    if (!node || tl_work_is(work, node, TL_MARK_SAVED)) {
        return node;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[1]);
    lua_newtable(L);
    if (lua_istable(L, object)) {
        tl_work_copy_entries(L, object, object + 2);
        if (lua_getmetatable(L, object)) {
            lua_rawseti(L, object + 1, -node);
        }
    }
    for (int n = 1; lua_getupvalue(L, object, n); n++) {
        lua_rawseti(L, -2, n);
    }
    lua_rawseti(L, -2, node);
    lua_pop(L, 1);
    TL_APPEND(heap.arena, work->saved, node);
    work->old[node].marks |= TL_MARK_SAVED;
    return node;
}

// A C function such as table.insert writes on behalf of its caller.
static bool is_own_code_running(lua_State *L, const tl_Work *work) {
    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call) && lua_getinfo(L, "S", &call); level++) {
        if (*call.what != 'C') {
            return tl_work_is_own_source(work, call.source);
        }
    }
    return false;
}

// The module and other code may take turns to write to one table, and only the module's writes are merged.
// So TL_WORK_SAVED has, past the nodes, a copy from the start of a foreign turn and the keys that those
// changed.
enum { TURN_COPY = 1, FOREIGN_KEYS };

static lua_Integer slot_of(const tl_Work *work, tl_Id node, int part) {
    return (lua_Integer)work->heap->nodes.count * part + node;
}

// The table is on top.
static void begin_foreign_turn(lua_State *L, const tl_Work *work, tl_Id node) {
    int table = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[1]);
    if (lua_rawgeti(L, -1, slot_of(work, node, TURN_COPY)) == LUA_TNIL) {
        lua_newtable(L);
        tl_work_copy_entries(L, table, table + 3);
        lua_rawseti(L, table + 1, slot_of(work, node, TURN_COPY));
    }
    lua_settop(L, table);
}

static void add_differing_keys(lua_State *L, int table, int other, int set) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, other);
        if (!lua_rawequal(L, -1, -2)) {
            lua_pushvalue(L, -3);
            lua_pushboolean(L, true);
            lua_rawset(L, set);
        }
    }
}

// The table is under TL_WORK_SAVED, on top.
static void end_foreign_turn(lua_State *L, const tl_Work *work, tl_Id node) {
    int saved = lua_gettop(L);
    if (lua_rawgeti(L, saved, slot_of(work, node, TURN_COPY)) != LUA_TNIL) {
        if (lua_rawgeti(L, saved, slot_of(work, node, FOREIGN_KEYS)) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_newtable(L);
        }
        add_differing_keys(L, saved - 1, saved + 1, saved + 2);
        add_differing_keys(L, saved + 1, saved - 1, saved + 2);
        lua_rawseti(L, saved, slot_of(work, node, FOREIGN_KEYS));
        lua_pushnil(L);
        lua_rawseti(L, saved, slot_of(work, node, TURN_COPY));
    }
    lua_settop(L, saved);
}

bool tl_journal_push_foreign_keys(const tl_Work *work, tl_Id table) {
    tl_work_push(work, table);
    lua_pushvalue(work->L, TL_WORK_SAVED);
    end_foreign_turn(work->L, work, table);
    lua_pop(work->L, 2);
    return lua_rawgeti(work->L, TL_WORK_SAVED, slot_of(work, table, FOREIGN_KEYS)) != LUA_TNIL;
}

// The value on top may be assigned to, and so may the tables that its __newindex leads to.
static void save_assigned(lua_State *L) {
    enum { MAX_CHAIN = 100 };
    tl_Work *work = lua_istable(L, -1) ? running_work(L) : NULL;
    int top = lua_gettop(L);
    for (int i = 0; work && i < MAX_CHAIN; i++) {
        tl_Id node = save(L, work);
        if (node && is_own_code_running(L, work)) {
            work->old[node].marks |= TL_MARK_SELF_WRITTEN;
            lua_rawgetp(L, LUA_REGISTRYINDEX, &keys[1]);
            end_foreign_turn(L, work, node);
            lua_pop(L, 1);
        } else if (node) {
            begin_foreign_turn(L, work, node);
        }
        if (luaL_getmetafield(L, -1, "__newindex") != LUA_TTABLE) {
            break;
        }
        if (i > 0) {
            lua_remove(L, -2);
        }
    }
    lua_settop(L, top);
}

// On LuaJIT a hook gets a shorter lua_Debug than the core's, so only its first field is read.
static void on_event(lua_State *L, lua_Debug *event) {
    lua_Debug call;
    lua_getstack(L, 0, &call);
    if (event->event == LUA_HOOKCOUNT) {
        tl_engine_visit_assigned(L, &call, save_assigned);
        return;
    }
    tl_Work *work = running_work(L);
    if (!work) {
        // A coroutine that the module made has inherited the hook.
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    lua_getinfo(L, "f", &call);
    save(L, work);
    for (int n = 1; lua_iscfunction(L, -1) && lua_getlocal(L, &call, n); n++) {
        if (lua_istable(L, -1)) {
            save_assigned(L);
        } else {
            save(L, work);
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

bool tl_journal_push_copy(const tl_Work *work, tl_Id table) {
    if (table > 0 && work->heap->nodes.items[table].type == LUA_TTABLE) {
        return lua_rawgeti(work->L, TL_WORK_SAVED, table) == LUA_TTABLE;
    }
    lua_pushnil(work->L);
    return false;
}

// Functions share upvalues, so the earliest copy must be restored last.
static void undo(const tl_Work *work) {
    lua_State *L = work->L;
    int object = lua_gettop(L) + 1;
    int copy = object + 1;
    for (int32_t i = work->saved.count - 1; i >= 0; i--, lua_settop(L, object - 1)) {
        tl_Id node = work->saved.items[i];
        tl_work_push(work, node);
        lua_rawgeti(L, TL_WORK_SAVED, node);
        for (int n = 1; lua_getupvalue(L, object, n); n++) {
            lua_pop(L, 1);
            lua_rawgeti(L, copy, n);
            lua_setupvalue(L, object, n);
        }
        if (!lua_istable(L, object)) {
            continue;
        }
        for (lua_pushnil(L); lua_next(L, object); lua_pop(L, 1)) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -1);
            lua_rawget(L, copy);
            lua_rawset(L, object);
        }
        tl_work_copy_entries(L, copy, object);
        lua_rawgeti(L, TL_WORK_SAVED, -node);
        lua_setmetatable(L, object);
    }
}

static int add_trace(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        tl_trace_append(L, L, tl_engine_depth(L) - (int)lua_tointeger(L, lua_upvalueindex(1)));
    }
    return 1;
}

static void publish(lua_State *L, tl_Work *work) {
    lua_pushvalue(L, TL_WORK_SAVED);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[1]);
    lua_pushlightuserdata(L, work);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[0]);
}

// The chunk and its arguments are those of this call.
static int call_chunk(lua_State *L) {
    tl_Work *work = running_work(L);

    // `require` changes the first with no sign, and a script that sets a hook hides the second.
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    save(L, work);
    lua_pushglobaltable(L);
    save(L, work);
    tl_timers_push_list(L);
    save(L, work);
    lua_pop(L, 3);
    lua_sethook(L, (lua_Hook)on_event, LUA_MASKCALL | LUA_MASKCOUNT, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

const char *tl_journal_module_of(lua_State *L, lua_CFunction function) {
    const tl_Work *work = function == call_chunk ? running_work(L) : NULL;
    return work ? work->module : NULL;
}

int tl_journal_run(tl_Work *work, int argument_count) {
    lua_State *L = work->L;
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, call_chunk);
    lua_insert(L, handler);
    lua_pushinteger(L, tl_engine_depth(L));
    lua_pushcclosure(L, add_trace, 1);
    lua_insert(L, handler);

    lua_Hook hook = lua_gethook(L);
    int mask = lua_gethookmask(L);
    int count = lua_gethookcount(L);
    publish(L, work);
    tl_Allocator *allocator = &tl_env_of(L)->allocator;
    allocator->limit = work->memory_limit;
    int status = lua_pcall(L, argument_count + 1, 1, handler);
    allocator->limit = SIZE_MAX;
    if (lua_gethook(L) == (lua_Hook)on_event) {
        lua_sethook(L, hook, mask, count);
    }
    for (size_t i = 0; i < sizeof keys; i++) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &keys[i]);
    }
    lua_remove(L, handler);
    if (status != LUA_OK) {
        undo(work);
    }
    return status;
}
