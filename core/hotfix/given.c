// What the caller gave. Lua has only a copy of a byte[], and no type for an int behind `object`. For
// each such argument the host also sends a proxy of the thing itself, which the original gets if
// the patch passes that argument on unchanged.
#include <string.h>

#include "hotfix/hotfix.h"
#include "values/box.h"

// A record is a table with these keys, and then a run of entries for each argument.
enum { COUNT = 1, REST, METHOD, THREAD, HEADER = THREAD };
enum { VALUE = 1, EXACT, BYTES, RUN = BYTES };

enum { RECORD = 1, ORIGINAL }; // Upvalues of `give`.

static int push_entry(lua_State *L, int record, int argument, int entry) {
    return lua_rawgeti(L, record, HEADER + (RUN * (argument - 1)) + entry);
}

static void set_entry(lua_State *L, int record, int argument, int entry) {
    lua_rawseti(L, record, HEADER + (RUN * (argument - 1)) + entry);
}

static int get_integer(lua_State *L, int record, int key) {
    lua_rawgeti(L, record, key);
    int value = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void set_integer(lua_State *L, int record, int key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, record, key);
}

void tl_given_push(lua_State *L, const tl_Method *signature, const tl_Method *original, int exact_count) {
    int count = lua_gettop(L) - exact_count;
    lua_createtable(L, HEADER + (RUN * (count + 1)), 0);
    int record = lua_gettop(L);
    set_integer(L, record, COUNT, count);
    set_integer(L, record, REST, signature->rest ? signature->input_count : 0);
    set_integer(L, record, METHOD, original->id);
    for (int i = 1; i <= exact_count; i++) {
        lua_pushvalue(L, i);
        set_entry(L, record, i, EXACT);
    }
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, exact_count + i);
        set_entry(L, record, i, VALUE);
        tl_Box *box = tl_box(tl_in(L, exact_count + i));
        if (box && tl_kind_is_plain_struct(tl_box_type(L, box)->kind)) {
            lua_pushlstring(L, tl_box_bytes(box), (size_t)tl_box_type(L, box)->size);
            set_entry(L, record, i, BYTES);
        }
    }
}

// A patch can change its copy of a struct in place. Of one with references there is no telling, so
// the host lends the caller's own box; but the elements of `params` are copies.
static bool is_unchanged(lua_State *L, int record, int argument, bool is_element) {
    int top = lua_gettop(L);
    push_entry(L, record, argument, VALUE);
    tl_Box *now = tl_box(tl_in(L, argument));
    const tl_Box *before = tl_box(tl_in(L, -1));
    bool is_same = false;
    if (push_entry(L, record, argument, BYTES) == LUA_TSTRING) {
        is_same = now && now->type == before->type &&
                  memcmp(tl_box_bytes(now), lua_tostring(L, -1), (size_t)tl_box_type(L, now)->size) == 0;
    } else if (lua_rawequal(L, argument, -2)) {
        is_same = lua_isinteger(L, argument) == lua_isinteger(L, -2) &&
                  !(is_element && now && tl_box_type(L, now)->kind == TL_BOXED);
    } else {
        // Two NaNs.
        is_same = lua_type(L, argument) == LUA_TNUMBER && lua_type(L, -2) == LUA_TNUMBER &&
                  !lua_rawequal(L, argument, argument) && !lua_rawequal(L, -2, -2);
    }
    lua_settop(L, top);
    return is_same;
}

// The arguments are all that is on the stack.
static void restore(lua_State *L, int record) {
    int count = get_integer(L, record, COUNT);
    int rest = get_integer(L, record, REST);
    int top = lua_gettop(L);
    for (int i = 1; i <= (rest ? rest - 1 : count) && i <= top; i++, lua_settop(L, top)) {
        if (push_entry(L, record, i, EXACT) != LUA_TNIL && is_unchanged(L, record, i, false)) {
            lua_replace(L, i);
        }
    }
    bool is_same = rest && top == count && push_entry(L, record, rest, EXACT) != LUA_TNIL;
    for (int i = rest; is_same && i <= count; i++) {
        is_same = is_unchanged(L, record, i, true);
    }
    if (is_same) {
        lua_copy(L, -1, rest);
    }
    lua_settop(L, is_same ? rest : top);
}

static int give(lua_State *L) {
    restore(L, lua_upvalueindex(RECORD));
    lua_pushthread(L);
    lua_rawseti(L, lua_upvalueindex(RECORD), THREAD);
    lua_pushvalue(L, lua_upvalueindex(ORIGINAL));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

void tl_given_wrap(lua_State *L, int record) {
    lua_pushvalue(L, record);
    lua_insert(L, -2);
    lua_pushcclosure(L, give, ORIGINAL);
}

bool tl_given_is_waiting(lua_State *L, int record, const tl_Method *original) {
    int top = lua_gettop(L);
    if (!lua_istable(L, record) || !original || get_integer(L, record, METHOD) != original->id) {
        return false;
    }
    lua_rawgeti(L, record, THREAD);
    lua_State *thread = lua_tothread(L, -1);
    bool is_running = false;
    lua_Debug call;
    for (int level = 0; thread && !is_running && lua_status(thread) == LUA_OK && lua_checkstack(thread, 1) &&
                        lua_getstack(thread, level, &call);
         level++, lua_settop(L, top + 1)) {
        lua_getinfo(thread, "f", &call);
        lua_xmove(thread, L, 1);
        is_running =
            lua_tocfunction(L, -1) == give && lua_getupvalue(L, -1, RECORD) && lua_rawequal(L, -1, record);
    }
    lua_settop(L, top);
    return !is_running;
}
