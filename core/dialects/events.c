// Events as values: `object.Event = object.Event + handler`.
//
// `+` and `-` only note a change. Assigning it to the event makes it, after any that it was added to.
#include "dialects/dialect.h"
#include "errors/raise.h"

// A script can tie the changes into a ring.
#define MOST_CHANGES 1000000

// The entries of an event's metatable.
enum { EVENT_FUNCTION = 1, EVENT_NAME, EVENT_CHANGE_METATABLE };

// The entries of a change. Its source is the left operand: the event, or an earlier change.
enum { CHANGE_SOURCE = 1, CHANGE_SIGN, CHANGE_HANDLER };

// The upvalues are the metatable of changes, and the sign.
static int note_change(lua_State *L) {
    lua_settop(L, 2);
    lua_createtable(L, CHANGE_HANDLER, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, 3, CHANGE_SOURCE);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_rawseti(L, 3, CHANGE_SIGN);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 3, CHANGE_HANDLER);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, 3);
    return 1;
}

static void set_operator(lua_State *L, int metatable, int changes, const char *name, const char *sign) {
    lua_pushvalue(L, changes);
    lua_pushstring(L, sign);
    lua_pushcclosure(L, note_change, 2);
    lua_setfield(L, metatable, name);
}

static void set_operators(lua_State *L, int metatable, int changes) {
    set_operator(L, metatable, changes, "__add", "+");
    set_operator(L, metatable, changes, "__sub", "-");
}

// A userdata, since a type's table would keep a table or a function, and take assignments itself.
void tl_dialect_push_event(lua_State *L, int change, const tl_Type *type, const char *name) {
    lua_newuserdatauv(L, 0, 0);
    lua_createtable(L, EVENT_CHANGE_METATABLE, 3);
    int metatable = lua_gettop(L);
    lua_pushvalue(L, change);
    lua_rawseti(L, metatable, EVENT_FUNCTION);
    lua_pushfstring(L, "event %s", lua_pushfstring(L, "%s.%s", type->name, name));
    lua_setfield(L, metatable, "__name");
    lua_rawseti(L, metatable, EVENT_NAME);
    lua_createtable(L, 0, 2);
    set_operators(L, metatable + 1, metatable + 1);
    set_operators(L, metatable, metatable + 1);
    lua_rawseti(L, metatable, EVENT_CHANGE_METATABLE);
    lua_setmetatable(L, -2);
}

// Where tl_dialect_assign_event keeps things, above the event.
enum { METATABLE = 1, FUNCTION, CHANGE_METATABLE };

TL_INLINE void require_change(lua_State *L, int event, int index) {
    if (TL_UNLIKELY(!lua_istable(L, index) || !lua_getmetatable(L, index) ||
                    !lua_rawequal(L, -1, event + CHANGE_METATABLE))) {
        lua_rawgeti(L, event + METATABLE, EVENT_NAME);
        tl_raise(L, "'%s' is an event; assign it itself + handler, or itself - handler", lua_tostring(L, -1));
    }
    lua_pop(L, 1);
}

TL_INLINE void apply(lua_State *L, int event, int object, int change) {
    lua_pushvalue(L, event + FUNCTION);
    if (object) {
        lua_pushvalue(L, object);
    }
    lua_rawgeti(L, change, CHANGE_SIGN);
    lua_rawgeti(L, change, CHANGE_HANDLER);
    lua_call(L, object ? 3 : 2, 0);
}

// Makes the change on top, after those before it, once it is sure that they lead back to the event.
static void apply_earlier(lua_State *L, int event, int object) {
    int change = lua_gettop(L);
    int list = change + 1;
    int count = 0;
    lua_newtable(L);
    while (!lua_rawequal(L, change, event)) {
        require_change(L, event, change);
        if (++count > MOST_CHANGES) {
            tl_raise(L, "too many changes to an event in one assignment");
        }
        lua_pushvalue(L, change);
        lua_rawseti(L, list, count);
        lua_rawgeti(L, change, CHANGE_SOURCE);
        lua_replace(L, change);
    }
    for (; count > 0; count--, lua_pop(L, 1)) {
        lua_rawgeti(L, list, count);
        apply(L, event, object, list + 1);
    }
}

bool tl_dialect_assign_event(lua_State *L, int object, int value) {
    int event = lua_gettop(L);
    if (!tl_dialect_has(L, TL_SWITCH_EVENT_VALUES) || lua_type(L, event) != LUA_TUSERDATA) {
        return false;
    }
    tl_stack_reserve(L, LUA_MINSTACK / 2);
    bool is_event = lua_getmetatable(L, event) && lua_rawgeti(L, -1, EVENT_FUNCTION) == LUA_TFUNCTION;
    if (is_event) {
        lua_rawgeti(L, event + METATABLE, EVENT_CHANGE_METATABLE);
        require_change(L, event, value);
        lua_rawgeti(L, value, CHANGE_SOURCE);
        if (TL_UNLIKELY(!lua_rawequal(L, -1, event))) {
            apply_earlier(L, event, object);
        }
        apply(L, event, object, value);
    }
    lua_settop(L, event);
    return is_event;
}
