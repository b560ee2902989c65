// Metamethods that have their type and its members at hand.
//
// They take the common case through the same quick paths as the ordinary ones do, and pass on all
// else. So nothing here decides anything, and without it only the speed would change.
#include "binding/access.h"
#include "binding/statics.h"
#include "calls/invoke.h"
#include "values/place.h"

// The first is also the upvalue of the ordinary metamethods of a type's table.
#define OWN_TYPE lua_upvalueindex(1)
#define MEMBERS lua_upvalueindex(2)

// What the functions below return where the ordinary metamethod must do the work.
#define DECLINED (-1)

// The box at 1, if it is of the type whose metamethod this is.
TL_INLINE tl_Box *own_box(lua_State *L, const tl_Type *type) {
    tl_Box *box = tl_box_at(L, 1);
    return TL_LIKELY(box && box->type == type->id) ? box : NULL;
}

// Pushes the known member for the key at 2, and returns its Lua type.
TL_INLINE int push_member(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, MEMBERS);
}

TL_INLINE int deliver(lua_State *L, tl_Env *env, const tl_Method *method, tl_Slot *frame) {
    tl_host_run(L, env, method->id, frame);
    if (TL_LIKELY(tl_kind_is_primitive(method->result_kind))) {
        tl_push(L, tl_make_primitive(method->result_kind, frame));
    } else {
        tl_push(L, tl_make(L, env, method->outputs[0].type, method->result_kind, frame));
        tl_collect_if_due(L);
    }
    return 1;
}

TL_INLINE int load(lua_State *L, const tl_Place *place, const char *bytes) {
    tl_push(L, tl_place_load(L, place, bytes));
    tl_collect_if_due(L);
    return 1;
}

// The value is at 3.
TL_INLINE int store(lua_State *L, tl_Env *env, const tl_Place *place, char *bytes) {
    tl_Slot slots[TL_QUICK_FRAME];
    if (TL_UNLIKELY(!tl_convert_quick(L, env, tl_in(L, 3), place->type, place->value_kind, slots))) {
        return DECLINED;
    }
    tl_place_store(place, bytes, slots);
    return 0;
}

// The property is on top.
TL_INLINE int read_property(lua_State *L, tl_Box *box) {
    const tl_Property *property = lua_touserdata(L, -1);
    tl_Env *env = tl_env_of(L);
    const char *bytes = tl_place_bytes(env, &property->read, box);
    if (bytes) {
        return load(L, &property->read, bytes);
    }
    const tl_Method *getter = property->getter;
    tl_Slot frame[TL_QUICK_FRAME];
    if (TL_UNLIKELY(env->shared->chores || !getter || !getter->is_quick ||
                    !tl_self_fill_known(getter, box, frame))) {
        return DECLINED;
    }
    return deliver(L, env, getter, frame);
}

// The property is on top, and the value at 3.
TL_INLINE int write_property(lua_State *L, tl_Box *box) {
    const tl_Property *property = lua_touserdata(L, -1);
    const tl_Method *setter = property->setter;
    tl_Env *env = tl_env_of(L);
    if (TL_UNLIKELY(!setter || !setter->is_quick)) {
        return DECLINED;
    }
    char *bytes = tl_place_bytes(env, &property->written, box);
    if (bytes) {
        return store(L, env, &property->written, bytes);
    }
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Parameter *input = setter->inputs;
    if (TL_UNLIKELY(
            env->shared->chores || !tl_self_fill_known(setter, box, frame) ||
            !tl_convert_quick(L, env, tl_in(L, 3), input->type, input->kind, frame + (box != NULL)))) {
        return DECLINED;
    }
    tl_host_run(L, env, setter->id, frame);
    return 0;
}

// The element of an array for the key at 2, if it lies at a known place.
TL_INLINE char *find_element(lua_State *L, const tl_Type *type, tl_Box *array, tl_Special accessor) {
    bool is_placed = type->elements.kind && type->special[accessor] && lua_isinteger(L, 2);
    return is_placed ? tl_place_element(tl_env_of(L), &type->elements, array, lua_tointeger(L, 2)) : NULL;
}

// Calls with the `count` values from `first`, if that gives `results` results.
static int call_group(lua_State *L, const tl_Group *group, int first, int count, int results) {
    tl_Env *env = tl_env_of(L);
    tl_Slot frame[TL_QUICK_FRAME];
    const tl_Method *method =
        group && !env->shared->chores ? tl_quick_prepare(L, env, group, tl_in(L, first), count, frame) : NULL;
    if (TL_UNLIKELY(!method || method->output_count != results)) {
        return DECLINED;
    }
    if (results) {
        return deliver(L, env, method, frame);
    }
    tl_host_run(L, env, method->id, frame);
    return 0;
}

// A script may call a metamethod with any number of arguments, which the ordinary one checks.
TL_INLINE int finish(lua_State *L, int results, int count, lua_CFunction ordinary) {
    if (TL_LIKELY(results != DECLINED)) {
        return results;
    }
    lua_settop(L, count);
    return ordinary(L);
}

static int index_object(lua_State *L) {
    const tl_Type *type = lua_touserdata(L, OWN_TYPE);
    tl_Box *box = own_box(L, type);
    if (TL_UNLIKELY(!box || lua_gettop(L) != 2)) {
        return tl_object_index(L);
    }
    int member = push_member(L);
    if (member == LUA_TFUNCTION) {
        return 1;
    }
    int results = DECLINED;
    if (TL_LIKELY(member == LUA_TLIGHTUSERDATA)) {
        results = read_property(L, box);
    } else if (lua_type(L, 2) != LUA_TSTRING) {
        const char *bytes = find_element(L, type, box, TL_SPECIAL_GET);
        results =
            bytes ? load(L, &type->elements, bytes) : call_group(L, type->special[TL_SPECIAL_GET], 1, 2, 1);
    }
    return finish(L, results, 2, tl_object_index);
}

static int assign_in_object(lua_State *L) {
    const tl_Type *type = lua_touserdata(L, OWN_TYPE);
    tl_Box *box = own_box(L, type);
    if (TL_UNLIKELY(!box || lua_gettop(L) != 3 || tl_box_is_temporary(L, type, box))) {
        return tl_object_newindex(L);
    }
    int results = DECLINED;
    if (TL_LIKELY(push_member(L) == LUA_TLIGHTUSERDATA)) {
        results = write_property(L, box);
    } else if (lua_type(L, 2) != LUA_TSTRING) {
        char *bytes = find_element(L, type, box, TL_SPECIAL_SET);
        results = bytes ? store(L, tl_env_of(L), &type->elements, bytes)
                        : call_group(L, type->special[TL_SPECIAL_SET], 1, 3, 0);
    }
    return finish(L, results, 3, tl_object_newindex);
}

static int index_type(lua_State *L) {
    if (TL_UNLIKELY(lua_gettop(L) != 2)) {
        return tl_static_index(L);
    }
    int member = push_member(L);
    if (member == LUA_TUSERDATA) {
        return 1;
    }
    return finish(L, member == LUA_TLIGHTUSERDATA ? read_property(L, NULL) : DECLINED, 2, tl_static_index);
}

static int assign_in_type(lua_State *L) {
    if (TL_UNLIKELY(lua_gettop(L) != 3 || !lua_istable(L, 1))) {
        return tl_static_newindex(L);
    }
    int results = push_member(L) == LUA_TLIGHTUSERDATA ? write_property(L, NULL) : DECLINED;
    return finish(L, results, 3, tl_static_newindex);
}

void tl_metatable_specialize(lua_State *L, tl_Type *type, bool is_static) {
    const luaL_Reg functions[] = {{"__index", is_static ? index_type : index_object},
                                  {"__newindex", is_static ? assign_in_type : assign_in_object},
                                  {NULL, NULL}};
    lua_pushlightuserdata(L, type);
    tl_pinned_push(L, tl_side_of(type, is_static)->members);
    luaL_setfuncs(L, functions, 2);
}
