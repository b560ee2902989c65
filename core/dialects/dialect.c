#include "dialects/dialect.h"

#include "binding/access.h"
#include "binding/namespaces.h"
#include "binding/statics.h"
#include "calls/invoke.h"
#include "dialects/records.h"
#include "errors/raise.h"
#include "library/library.h"

static const struct {
    int32_t option;
    const char *front;
    uint32_t switches;
} dialects[] = {
    {TL_OPTION_TOLUA, "tolua.front",
     TL_SWITCH_STRICT_MEMBERS | TL_SWITCH_SHARED_METHODS | TL_SWITCH_EVENT_VALUES | TL_SWITCH_OUT_ARGUMENTS |
         TL_SWITCH_TRUNCATION | TL_SWITCH_DOUBLE_OBJECTS | TL_SWITCH_LOOSE_ARGUMENTS |
         TL_SWITCH_VALUE_SUBCLASSES | TL_SWITCH_PLAIN_TEXT},
    {TL_OPTION_ZLUA, "zlua.front",
     TL_SWITCH_STRICT_MEMBERS | TL_SWITCH_OUT_ARGUMENTS | TL_SWITCH_WRITE_BACK | TL_SWITCH_INT_OBJECTS |
         TL_SWITCH_INTEGER_ENUMS | TL_SWITCH_PLAIN_TEXT},
};

int tl_dialect_push(lua_State *L, const char *name) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    tl_pinned_push(L, tl_env_of(L)->dialect.shared);
    int type = lua_getfield(L, -1, name);
    lua_remove(L, -2);
    return type;
}

// ---- What a front may ask of the core. core/lua/types/dialect.d.lua describes each. ---------

static int count_assembly_loads(lua_State *L) {
    lua_pushinteger(L, tl_env_of(L)->shared->assembly_epoch);
    return 1;
}

static int list_namespace(lua_State *L) {
    tl_host_ask_value(L, TL_ASK_NAMESPACE, TL_POINTER(luaL_checkstring(L, 1)), TL_INTEGER(0));
    return 1;
}

static int is_stem(lua_State *L) {
    lua_pushboolean(L, tl_namespace_find_type(L, luaL_checkstring(L, 1)) < 0);
    return 1;
}

// Pushes the light userdata NULL, which is also what cjson has for null.
static int make_null(lua_State *L) {
    lua_pushlightuserdata(L, NULL);
    return 1;
}

static int is_host_value(lua_State *L) {
    lua_pushboolean(L, lua_gettop(L) > 0 && tl_box(tl_in(L, 1)));
    return 1;
}

static int has_member(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    lua_pushboolean(L, lua_type(L, 2) == LUA_TSTRING && tl_member_push(L, type, false, 2) != LUA_TNIL);
    return 1;
}

static int table_of_type(lua_State *L) {
    tl_static_push_table(L, tl_type_check(L, 1));
    return 1;
}

static int add_method(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    const tl_Group *group = tl_group_of(L, 2);
    luaL_argexpected(L, group, 2, "C# method");
    if (tl_member_push(L, group->type, group->is_static, 1) != LUA_TNIL) {
        tl_raise(L, "'%s' already has a member '%s'", group->type->name, name);
    }
    tl_pinned_push(L, tl_side_of(group->type, group->is_static)->members);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, name);
    return 0;
}

static int instantiate_method(lua_State *L) {
    const tl_Group *group = tl_group_of(L, 1);
    luaL_argexpected(L, group, 1, "C# method");
    tl_xlua_push_instantiation(L, group, 2);
    return 1;
}

// The host answers this request with an object, whatever the value was.
static int make_string_object(lua_State *L) {
    luaL_checkstring(L, 1);
    tl_Question question = {0};
    luaL_argcheck(L, tl_convert_natural(L, tl_in(L, 1), &question.values[0]), 1, "it is not valid UTF-8");
    tl_host_ask(L, TL_ASK_BUILD, &question);
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    return 1;
}

static int enum_to_integer(lua_State *L) {
    tl_Box *box = tl_object_check(L, 1);
    luaL_argexpected(L, tl_box_type(L, box)->kind == TL_ENUM, 1, "enum");
    lua_pushinteger(L, tl_box_slot(box)->integer);
    return 1;
}

static int box_scalar(lua_State *L) {
    tl_Type *type = tl_type_check(L, 1);
    lua_settop(L, 2);
    tl_Fit fit = tl_fit(L, 2, type);
    if (fit.route == TL_ROUTE_SLOTS && (type->kind == TL_ENUM || tl_kind_is_primitive(type->kind))) {
        tl_push(L, tl_scalar_make(L, type, fit.slots[0]));
    } else if (!fit.route) {
        tl_raise(L, "%s expected, got %s", type->name, tl_describe_value(L, 2));
    } else {
        lua_settop(L, 2);
    }
    tl_collect_if_due(L);
    return 1;
}

static int unbox_scalar(lua_State *L) {
    lua_settop(L, 1);
    tl_Box *box = tl_box(tl_in(L, 1));
    tl_Type *type = box ? tl_box_type(L, box) : NULL;
    if (type && (type->kind == TL_ENUM || tl_kind_is_primitive(type->kind))) {
        tl_push(L, tl_make(L, tl_env_of(L), type, type->kind, tl_box_slot(box)));
    }
    return 1;
}

static int load_module(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (!tl_loading_push_embedded(L, name)) {
        tl_raise(L, "no embedded module '%s'", name);
    }
    tl_pinned_push(L, tl_env_of(L)->dialect.shared);
    lua_call(L, 1, 1);
    return 1;
}

// A front uses C#, which a build may have stripped. Opening can report only a lack of memory, so any other
// failure is left for the host to find.
static void run_front(lua_State *L, const char *name) {
    lua_getglobal(L, "tidelock");
    lua_pushcfunction(L, load_module);
    lua_pushstring(L, name);
    int status = lua_pcall(L, 1, 0, 0);
    if (status == LUA_ERRMEM) {
        tl_engine_raise_out_of_memory(L);
    }
    if (status != LUA_OK) {
        lua_setfield(L, -2, "dialect_failure");
    }
    lua_pop(L, 1);
}

void tl_dialect_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_method", add_method},
        {"box", box_scalar},
        {"enum_to_integer", enum_to_integer},
        {"epoch", count_assembly_loads},
        {"has_member", has_member},
        {"instantiate", instantiate_method},
        {"is_object", is_host_value},
        {"is_stem", is_stem},
        {"load", load_module},
        {"names_in", list_namespace},
        {"null", make_null},
        {"record", tl_record_declare},
        {"string_object", make_string_object},
        {"table_of", table_of_type},
        {"unbox", unbox_scalar},
        {NULL, NULL},
    };
    tl_Env *env = tl_env_of(L);
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++) {
        if (env->flags & dialects[i].option) {
            luaL_newlib(L, functions);
            env->dialect.shared = tl_pin(L);
            env->dialect.switches = dialects[i].switches;
            run_front(L, dialects[i].front);
        }
    }
}
