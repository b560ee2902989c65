#include "binding/access.h"

#include "calls/invoke.h"
#include "convert/to_host.h"
#include "dialects/dialect.h"
#include "env/chores.h"
#include "errors/hints.h"
#include "errors/raise.h"
#include "values/place.h"

// ---- Members -----------------------------------------------------------------------------------

void tl_member_read(lua_State *L, int object) {
    if (!lua_islightuserdata(L, -1)) {
        return;
    }
    const tl_Property *property = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!property->getter) {
        tl_raise(L, "'%s' is write-only", tl_method_push_name(L, property->setter));
    }
    tl_Box *box = object ? tl_box(tl_in(L, object)) : NULL;
    const char *bytes = tl_place_bytes(tl_env_of(L), &property->read, box);
    if (bytes) {
        tl_push(L, tl_place_load(L, &property->read, bytes));
        tl_collect_if_due(L);
    } else {
        tl_method_call(L, property->getter, &(tl_Call){.first = object, .count = object != 0});
    }
}

void tl_property_set(lua_State *L, const tl_Property *property, int object, int value, const tl_Site *site) {
    const tl_Method *setter = property->setter;
    if (!setter) {
        const char *problem =
            lua_pushfstring(L, "'%s' is read-only", tl_method_push_name(L, property->getter));
        if (site) {
            tl_site_raise(L, site, problem);
        }
        tl_raise_message(L);
    }
    tl_Env *env = tl_env_of(L);
    tl_Box *box = object ? tl_box(tl_in(L, object)) : NULL;
    tl_Slot slots[TL_QUICK_FRAME];
    char *bytes = tl_place_bytes(env, &property->written, box);
    const tl_Place *place = &property->written;
    if (bytes && tl_convert_quick(L, env, tl_in(L, value), place->type, place->value_kind, slots)) {
        tl_place_store(place, bytes, slots);
        return;
    }
    if (!bytes && tl_method_try_set(L, setter, object, value)) {
        return;
    }
    int top = lua_gettop(L);
    tl_Site assigned = {.kind = TL_SITE_ASSIGNED, .method = setter};
    site = site ? site : &assigned;
    if (bytes) {
        tl_Conversion conversion = tl_conversion_begin(L);
        tl_convert(&conversion, site, value, property->type, slots);
        // Converting may have run scripts, which may have released the object.
        bytes = tl_place_bytes(env, &property->written, box);
    }
    if (bytes) {
        tl_place_store(&property->written, bytes, slots);
    } else {
        if (object) {
            lua_pushvalue(L, object);
        }
        lua_pushvalue(L, value);
        tl_method_call(L, setter, &(tl_Call){.first = top + 1, .count = lua_gettop(L) - top, .site = site});
    }
    lua_settop(L, top);
}

void tl_member_write(lua_State *L, tl_Type *type, const char *name, int object, int value) {
    if (lua_isnil(L, -1)) {
        tl_hint_push_missing(L, type, !object, name);
        tl_raise_message(L);
    }
    if (lua_islightuserdata(L, -1)) {
        tl_property_set(L, lua_touserdata(L, -1), object, value, NULL);
    } else if (lua_isfunction(L, -1) && !tl_group_of(L, -1)) {
        tl_raise(L, "'%s.%s' is an event; add to it with %s('+', handler)", type->name, name, name);
    } else if (!tl_dialect_assign_event(L, object, value)) {
        tl_raise(L, "'%s.%s' is read-only", type->name, name);
    }
}

// ---- Metamethods -------------------------------------------------------------------------------

tl_Box *tl_object_check(lua_State *L, int index) {
    tl_Box *box = index <= lua_gettop(L) ? tl_box(tl_in(L, index)) : NULL;
    if (!box) {
        luaL_typeerror(L, index, "C# value");
        __builtin_unreachable();
    }
    return box;
}

// The object and the key are at 1 and 2.
static int read_entry(lua_State *L, tl_Type *type, bool is_name) {
    const tl_Group *indexer = tl_member_indexer(L, type);
    if (!indexer) {
        lua_pushnil(L);
        return 1;
    }
    int count = is_name ? tl_group_try(L, indexer, 1, 2) : tl_group_call(L, indexer, 1, 2);
    if (count < 0 || (indexer == type->special[TL_SPECIAL_FIND] && !lua_toboolean(L, -2))) {
        lua_pushnil(L);
    }
    return 1;
}

// Whether a name that is no member goes to the indexer. It does if that takes text or enums, but a
// misspelt member of a list is not a malformed number.
static bool takes_names(lua_State *L, tl_Type *type) {
    const tl_Group *indexer = tl_member_indexer(L, type);
    for (int i = 0; indexer && i < indexer->count; i++) {
        const tl_Method *getter = indexer->methods[i];
        if (getter->input_count > 0 &&
            (getter->inputs[0].kind > TL_DECIMAL || getter->inputs[0].kind == TL_CHAR)) {
            return true;
        }
    }
    return false;
}

// Whether the member on top is a property whose value cannot be called.
static bool is_plain_value(lua_State *L) {
    const tl_Property *property = lua_islightuserdata(L, -1) ? lua_touserdata(L, -1) : NULL;
    return property && property->kind != TL_FUNCTION && !(property->type->flags & TL_TYPE_DELEGATE);
}

// As in C#, `list:Count(test)` means the extension method, though there is a property of that name.
static bool push_called_extension(lua_State *L, tl_Type *type) {
    if (!tl_engine_is_method_lookup(L)) {
        return false;
    }
    if (tl_member_push_with(L, type, lua_tostring(L, 2), TL_FIND_EXTENSIONS) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

int tl_object_index(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    lua_settop(L, 2);
    tl_chores_run_if_due(L, tl_env_of(L));
    if (lua_type(L, 2) != LUA_TSTRING) {
        return read_entry(L, type, false);
    }
    if (tl_member_push(L, type, false, 2) != LUA_TNIL) {
        if (!is_plain_value(L) || !push_called_extension(L, type)) {
            tl_member_read(L, 1);
        }
        return 1;
    }
    lua_pop(L, 1);
    if (takes_names(L, type)) {
        if (!push_called_extension(L, type)) {
            read_entry(L, type, true);
        }
        if (!lua_isnil(L, -1)) {
            return 1;
        }
    }
    tl_hint_note_miss(L, type, false, lua_tostring(L, 2));
    lua_pushnil(L);
    return 1;
}

int tl_object_newindex(lua_State *L) {
    tl_Box *box = tl_object_check(L, 1);
    tl_Type *type = tl_box_type(L, box);
    lua_settop(L, 3);
    tl_chores_run_if_due(L, tl_env_of(L));
    if (tl_box_is_temporary(L, type, box)) {
        tl_raise(L,
                 "cannot assign to %s of a temporary copy of '%s', where the change would be lost; "
                 "put the struct in a local, change it, and assign it back",
                 tl_describe_key(L, 2), type->name);
    }
    const tl_Group *indexer = tl_member_special(L, type, TL_SPECIAL_SET);
    if (lua_type(L, 2) == LUA_TSTRING) {
        if (tl_member_push(L, type, false, 2) != LUA_TNIL || !indexer || !takes_names(L, type)) {
            tl_member_write(L, type, lua_tostring(L, 2), 1, 3);
            return 0;
        }
        lua_pop(L, 1);
    }
    if (!indexer) {
        tl_raise(L, tl_member_indexer(L, type) ? "the indexer of '%s' is read-only" : "'%s' has no indexer",
                 type->name);
    }
    tl_group_call(L, indexer, 1, 3);
    return 0;
}

int tl_object_call(lua_State *L) {
    tl_Type *type = tl_box_type(L, tl_object_check(L, 1));
    const tl_Group *invoke = tl_member_special(L, type, TL_SPECIAL_INVOKE);
    if (!invoke) {
        tl_raise(L, "attempt to call a %s", type->name);
    }
    return tl_group_call(L, invoke, 1, lua_gettop(L));
}

int tl_object_send(lua_State *L, int index, const char *name, int count) {
    int first = lua_gettop(L) - count + 1;
    lua_pushstring(L, name);
    tl_member_push(L, tl_box_type(L, tl_box(tl_in(L, index))), false, -1);
    const tl_Group *group = tl_group_of(L, -1);
    lua_pop(L, 2);
    lua_pushvalue(L, index);
    lua_insert(L, first);
    int results = group ? tl_group_try(L, group, first, count + 1) : -1;
    lua_rotate(L, first, -(count + 1));
    lua_pop(L, count + 1);
    return results;
}
