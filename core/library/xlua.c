// The `xlua` library, and the globals `typeof`, `cast` and `base`.
#include "binding/access.h"
#include "binding/namespaces.h"
#include "binding/statics.h"
#include "calls/invoke.h"
#include "dialects/records.h"
#include "env/references.h"
#include "errors/hints.h"
#include "errors/raise.h"
#include "hotfix/hotfix.h"
#include "library/library.h"
#include "library/xlua_structs.h"

// A missing type stays its empty namespace, so that a script may name a type that this build lacks, and
// the error comes where it is used. Scripts also test tables and objects with this, which gives nil.
static int type_of(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    if (tl_namespace_name(L, 1) ||
        (lua_istable(L, 1) && lua_getfield(L, 1, "UnderlyingSystemType") != LUA_TNIL)) {
        return 1;
    }
    bool is_probe = lua_istable(L, 1) || lua_isuserdata(L, 1) || lua_type(L, 1) == LUA_TSTRING;
    if (is_probe && !tl_type_named_by(L, 1)) {
        lua_pushnil(L);
    } else {
        tl_host_ask_value(L, TL_ASK_TYPE_OBJECT, TL_INTEGER(tl_type_check(L, 1)->id), TL_INTEGER(0));
    }
    return 1;
}

// As in C#, null can be cast to anything.
static int cast_object(lua_State *L) {
    tl_Type *view = tl_type_check(L, 2);
    if (!lua_isnil(L, 1)) {
        tl_metatable_cast(L, 1, view);
    }
    lua_settop(L, 1);
    return 1;
}

// Upvalue: the group of the base type's methods. The first argument holds the object.
static int call_base(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_rawgeti(L, 1, 1);
    lua_replace(L, 1);
    return tl_group_call(L, lua_touserdata(L, lua_upvalueindex(1)), 1, lua_gettop(L));
}

static int index_base(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *name = luaL_checkstring(L, 2);
    lua_rawgeti(L, 1, 1);
    tl_Type *actual = tl_box_type(L, tl_object_check(L, lua_gettop(L)));
    tl_Type *base = tl_type_get(L, tl_hotfix_base_caller(L, actual, name)->info->base);
    tl_member_push_with(L, base, name, TL_FIND_PRIVATE | TL_FIND_BODIES);
    const tl_Group *group = tl_group_of(L, -1);
    if (!group) {
        tl_raise(L, "the base type '%s' has no method '%s'", base->name, name);
    }
    lua_pushlightuserdata(L, (void *)group);
    lua_pushcclosure(L, call_base, 1);
    return 1;
}

// Upvalue: the metatable of what it returns.
static int base_of(lua_State *L) {
    tl_object_check(L, 1);
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, -2);
    return 1;
}

static tl_Type *find_type(lua_State *L, const char *name) {
    tl_TypeId found = tl_namespace_find_type(L, name);
    return found > 0 ? tl_type_get(L, found) : NULL;
}

tl_Type *tl_xlua_check_type(lua_State *L, int index) {
    tl_Type *type = lua_type(L, index) == LUA_TSTRING ? find_type(L, lua_tostring(L, index)) : NULL;
    return type ? type : tl_type_check(L, index);
}

static int import_type(lua_State *L) {
    tl_Type *type = find_type(L, luaL_checkstring(L, 1));
    if (type) {
        tl_static_push_table(L, type);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int import_generic_type(lua_State *L) {
    return tl_static_push_generic(L, luaL_checkstring(L, 1), 2);
}

static int load_assembly(lua_State *L) {
    TL_ASK(L, TL_ASK_LOAD_ASSEMBLY, TL_POINTER(luaL_checkstring(L, 1)));
    return 0;
}

static int private_accessible(lua_State *L) {
    tl_member_show_private(L, tl_xlua_check_type(L, 1));
    return 0;
}

static int access_member(lua_State *L) {
    luaL_checkany(L, 1);
    const char *name = luaL_checkstring(L, 2);
    bool is_write = lua_gettop(L) > 2;
    int object = tl_box(tl_in(L, 1)) && !tl_type_named_by(L, 1) ? 1 : 0;
    tl_Type *type = object ? tl_box_type(L, tl_object_check(L, 1)) : tl_xlua_check_type(L, 1);
    int flags = TL_FIND_PRIVATE | (object ? 0 : TL_FIND_STATIC);
    // Of an event, this reaches the delegate.
    if (tl_member_push_with(L, type, name, flags) == LUA_TFUNCTION &&
        tl_member_push_with(L, type, lua_pushfstring(L, "&%s", name), flags) == LUA_TNIL) {
        lua_pop(L, 2);
    }
    if (lua_isnil(L, -1) || is_write) {
        tl_member_write(L, type, name, object, 3);
        return 0;
    }
    tl_member_read(L, object);
    return 1;
}

static int get_metatable(lua_State *L) {
    tl_Type *type = tl_xlua_check_type(L, 1);
    if (type->record) {
        tl_pinned_push(L, type->record->shape.metatable);
        return 1;
    }
    if (!type->metatable) {
        tl_metatable_create(L, type);
    }
    tl_pinned_push(L, type->metatable);
    return 1;
}

static int set_metatable(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    get_metatable(L);
    tl_Type *type = tl_xlua_check_type(L, 1);
    luaL_argcheck(L, !type->record, 1, "its values are Lua tables");
    lua_settop(L, 2);
    type->metatable = tl_pin(L);
    return 0;
}

static int metatable_operation(lua_State *L) {
    return lua_isnone(L, 2) ? get_metatable(L) : set_metatable(L);
}

static int set_class(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    lua_getfield(L, 1, luaL_checkstring(L, 2));
    lua_pushliteral(L, "UnderlyingSystemType");
    tl_host_ask_value(L, TL_ASK_TYPE_OBJECT, TL_INTEGER(tl_type_check(L, 4)->id), TL_INTEGER(0));
    lua_rawset(L, 3);
    lua_pop(L, 1);
    lua_rawset(L, 1);
    return 0;
}

// Upvalue: the functions made so far, by method.
static int to_function(lua_State *L) {
    const tl_Box *box = tl_object_check(L, 1);
    luaL_argexpected(L, box->handle > 0, 1, "MethodBase");
    tl_Slot id = TL_ASK(L, TL_ASK_METHOD_OF, TL_INTEGER(box->handle));
    luaL_argexpected(L, id.integer, 1, "MethodBase");
    if (lua_rawgeti(L, lua_upvalueindex(1), id.integer) == LUA_TNIL) {
        const tl_Method *method = tl_method_get(L, (tl_MethodId)id.integer);
        tl_Group *group = tl_group_new(L, method->owner, !method->self, 1);
        tl_group_add(group, method);
        tl_group_push(L, group);
        lua_pushvalue(L, -1);
        lua_rawseti(L, lua_upvalueindex(1), id.integer);
    }
    return 1;
}

void tl_xlua_push_instantiation(lua_State *L, const tl_Group *definitions, int first) {
    tl_TypeId types[TL_MAX_PARAMETERS];
    int count = tl_static_check_types(L, first, types);
    const tl_Group *group = tl_group_instantiate(L, definitions, types, count);
    if (!group) {
        const char *name = tl_group_push_name(L, definitions);
        tl_raise(
            L, "no overload of '%s' takes these %d type arguments, by number or by constraint; candidates:%s",
            name, count, tl_describe_group(L, definitions));
    }
    tl_group_push(L, group);
}

// Upvalue: the group of generic definitions.
static int instantiate(lua_State *L) {
    tl_xlua_push_instantiation(L, lua_touserdata(L, lua_upvalueindex(1)), 1);
    return 1;
}

static int get_generic_method(lua_State *L) {
    tl_Type *type = tl_xlua_check_type(L, 1);
    luaL_checkstring(L, 2);
    for (int is_static = 0; is_static <= 1; is_static++) {
        tl_member_push(L, type, is_static, 2);
        const tl_Group *group = tl_group_of(L, -1);
        for (int i = 0; group && i < group->count; i++) {
            if (group->methods[i]->info->type_parameter_count) {
                lua_pushlightuserdata(L, (void *)group);
                lua_pushcclosure(L, instantiate, 1);
                return 1;
            }
        }
    }
    lua_pushnil(L);
    return 1;
}

static int release_object(lua_State *L) {
    tl_proxy_detach(tl_env_of(L), tl_object_check(L, 1));
    return 0;
}

// Prints where each Lua function that C# holds was written.
static int print_held_functions(lua_State *L) {
    tl_references_drain(L);
    lua_settop(L, 0);
    lua_newtable(L);
    lua_Integer count = 0;
    tl_pinned_push(L, tl_env_of(L)->references.values);
    for (lua_pushnil(L); lua_next(L, 2); lua_settop(L, 3)) {
        lua_Debug function;
        if (lua_isfunction(L, -1) && !lua_iscfunction(L, -1) && lua_getinfo(L, ">S", &function)) {
            lua_pushfstring(L, "%s:%d", function.short_src, function.linedefined);
            lua_rawseti(L, 1, ++count);
        }
    }
    // Printing runs C#, which may take and drop references.
    for (lua_Integer i = 1; i <= count; i++) {
        lua_getglobal(L, "print");
        lua_rawgeti(L, 1, i);
        lua_call(L, 1, 0);
    }
    return 0;
}

void tl_xlua_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"access", access_member},
        {"cast", cast_object},
        {"get_generic_method", get_generic_method},
        {"getmetatable", get_metatable},
        {"import_generic_type", import_generic_type},
        {"import_type", import_type},
        {"load_assembly", load_assembly},
        {"metatable_operation", metatable_operation},
        {"print_func_ref_by_csharp", print_held_functions},
        {"private_accessible", private_accessible},
        {"release", release_object},
        {"setclass", set_class},
        {"setmetatable", set_metatable},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_newtable(L);
    lua_pushcclosure(L, to_function, 1);
    lua_setfield(L, -2, "tofunction");
    tl_xlua_structs_register(L);
    tl_library_publish(L, "xlua");

    lua_register(L, "typeof", type_of);
    lua_register(L, "cast", cast_object);
    lua_newtable(L);
    lua_pushcfunction(L, index_base);
    lua_setfield(L, -2, "__index");
    lua_pushcclosure(L, base_of, 1);
    lua_setglobal(L, "base");
}
