#include "convert/tables.h"

#include "binding/access.h"
#include "binding/namespaces.h"
#include "calls/invoke.h"
#include "dialects/records.h"
#include "errors/raise.h"
#include "limits/interrupt.h"
#include "sandbox/sandbox.h"

#define MOST_PROTOTYPES 16

static const tl_Method *default_constructor(lua_State *L, const tl_Type *type) {
    const tl_Group *group = tl_member_special(L, (tl_Type *)type, TL_SPECIAL_NEW);
    for (int i = 0; group && i < group->count; i++) {
        if (group->methods[i]->info->parameter_count == 0 && !group->methods[i]->info->problem) {
            return group->methods[i];
        }
    }
    return NULL;
}

static bool has_own_enumerator(lua_State *L, int index) {
    bool has = lua_getfield(L, index, "GetEnumerator") == LUA_TFUNCTION;
    lua_pop(L, 1);
    return has;
}

// Among copies that lose nothing, the plainest type wins.
static int32_t shape_order(const tl_Type *type) {
    if (type->flags & TL_TYPE_MAP) {
        return type->flags & TL_TYPE_INTERFACE ? 14 : 12;
    }
    if (type->kind == TL_SPAN) {
        return type->flags & TL_TYPE_READ_ONLY ? 6 : 8;
    }
    return type->flags & TL_TYPE_ARRAY ? 0 : type->flags & TL_TYPE_INTERFACE ? 4 : 2;
}

tl_Fit tl_table_fit(lua_State *L, int index, const tl_Type *type) {
    bool is_interface = type->flags & TL_TYPE_INTERFACE;
    // These tables stand for something else, and a copy of one would be empty.
    if (tl_namespace_name(L, index) || tl_type_named_by(L, index)) {
        return tl_fit_refused(NULL);
    }
    if ((type->flags & (TL_TYPE_SEQUENCE | TL_TYPE_MAP)) && !(is_interface && has_own_enumerator(L, index))) {
        return tl_sandbox_may_build(L, type, true)
                   ? tl_fit_by(TL_ROUTE_ELEMENTS, TL_GRADE_COPY + shape_order(type))
                   : tl_fit_refused("the sandbox does not allow its constructor");
    }
    if (is_interface) {
        return tl_sandbox_may_build(L, type, false)
                   ? tl_fit_by(TL_ROUTE_BRIDGE, TL_GRADE_COPY + 16)
                   : tl_fit_refused("the sandbox does not allow a table to implement it");
    }
    if (type->kind != TL_STRUCT && type->kind != TL_BOXED && type->kind != TL_CLASS) {
        return tl_fit_refused(NULL);
    }
    if (!default_constructor(L, type)) {
        if (!(type->flags & TL_TYPE_DELEGATE) && tl_sandbox_hides(L, (tl_Type *)type, true, ".ctor")) {
            return tl_fit_refused("the sandbox does not allow its constructor");
        }
        return tl_fit_refused(type->flags & TL_TYPE_DELEGATE ? NULL : "it has no parameterless constructor");
    }
    return tl_fit_by(TL_ROUTE_MEMBERS, TL_GRADE_COPY + 10);
}

// ---- What a table holds ------------------------------------------------------------------------

typedef struct Census {
    lua_Integer length; // The highest position, so that a hole is a nil and not the end.
    lua_Integer positions;
    lua_Integer others;
    bool has_stray; // If so, a key that the elements would lose is on top.
} Census;

// Named fields may go along with elements, as `n` does in table.pack's result. Numbers may not.
static Census take_census(lua_State *L, int index) {
    Census census = {0};
    if (luaL_getmetafield(L, index, "__len") != LUA_TNIL) {
        lua_pop(L, 1);
        lua_Integer length = luaL_len(L, index);
        census.length = census.positions = length > 0 ? length : 0;
        return census;
    }
    lua_Integer dense = tl_table_dense_length(tl_in(L, index));
    if (dense >= 0) {
        return (Census){.length = dense, .positions = dense};
    }
    lua_pushnil(L); // A stray key, if any.
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        lua_Integer position = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (position > 0) {
            census.positions++;
            census.length = position > census.length ? position : census.length;
            continue;
        }
        census.others++;
        bool is_count = lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), "n") == 0;
        if (!is_count && lua_type(L, -3) != LUA_TNUMBER) {
            lua_copy(L, -2, -3);
        }
    }
    if (census.length > 2 * census.positions + 64) {
        lua_pushinteger(L, census.length);
        lua_replace(L, -2);
    }
    census.has_stray = lua_type(L, -1) == LUA_TNUMBER || (!lua_isnil(L, -1) && census.positions == 0);
    lua_pop(L, census.has_stray ? 0 : 1);
    return census;
}

static tl_Property *property_for_key(lua_State *L, tl_Type *type, int key) {
    if (!tl_is_string(tl_in(L, key))) {
        return NULL;
    }
    tl_member_push(L, type, false, key);
    tl_Property *property = lua_islightuserdata(L, -1) ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 1);
    return property;
}

// ---- Ranking -----------------------------------------------------------------------------------

typedef struct Score {
    lua_Integer matched;
    lua_Integer unmatched;
    int32_t worst;
    bool is_refused;
} Score;

static void score_value(lua_State *L, int index, tl_Type *type, int depth, Score *score) {
    tl_interrupt_poll(L);
    tl_Fit fit = tl_fit_deeply(L, lua_absindex(L, index), type, depth + 1);
    int32_t fine = fit.rank < 0 ? 0 : fit.rank & ~TL_GRADE_MASK;
    int32_t coarse = (fit.rank < 0 ? 0 : fit.rank >> 24 << 5) + (fine < 31 ? fine : 31);
    score->worst = coarse > score->worst ? coarse : score->worst;
    score->is_refused |= !fit.route;
    score->matched++;
}

static Score score_sequence(lua_State *L, int index, const tl_Type *type, int depth) {
    Census census = take_census(L, index);
    Score score = {.unmatched = census.others, .is_refused = census.has_stray};
    tl_Type *element = tl_type_get(L, type->info->element);
    for (lua_Integer i = 1; i <= census.length && !score.is_refused; i++, lua_pop(L, 1)) {
        lua_geti(L, index, i);
        score_value(L, -1, element, depth, &score);
    }
    return score;
}

static Score score_entries(lua_State *L, int index, tl_Type *type, tl_Route route, int depth) {
    Score score = {0};
    for (lua_pushnil(L); !score.is_refused && lua_next(L, index); lua_pop(L, 1)) {
        if (route == TL_ROUTE_ELEMENTS) {
            score_value(L, -2, tl_type_get(L, type->info->key), depth, &score);
            score_value(L, -1, tl_type_get(L, type->info->element), depth, &score);
            continue;
        }
        const tl_Property *property = property_for_key(L, type, -2);
        if (property && property->setter && route == TL_ROUTE_MEMBERS) {
            score_value(L, -1, property->setter->inputs[0].type, depth, &score);
        } else if (route == TL_ROUTE_BRIDGE && lua_type(L, -2) == LUA_TSTRING) {
            score.unmatched += tl_member_push(L, type, false, -2) == LUA_TNIL;
            lua_pop(L, 1);
        } else {
            score.unmatched++;
        }
    }
    score.is_refused |= route == TL_ROUTE_MEMBERS && score.unmatched && !score.matched;
    return score;
}

// How many of a struct's bytes the table leaves unsaid: {x, y} is more of a Vector2 than a Vector3.
static int32_t size_order(const tl_Type *type, tl_Route route) {
    return route == TL_ROUTE_MEMBERS && type->kind == TL_STRUCT ? (type->size < 60 ? type->size / 4 : 15) : 0;
}

void tl_table_rank(lua_State *L, int index, tl_Type *type, int depth, tl_Fit *fit) {
    if (depth >= TL_MAX_TABLE_DEPTH) {
        tl_raise(L, "tables are nested more than %d deep, or one holds itself", TL_MAX_TABLE_DEPTH);
    }
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool is_sequence = fit->route == TL_ROUTE_ELEMENTS && !(type->flags & TL_TYPE_MAP);
    Score score = is_sequence ? score_sequence(L, index, type, depth)
                              : score_entries(L, index, type, fit->route, depth);
    lua_settop(L, top);
    int32_t unmatched = score.unmatched < 127 ? (int32_t)score.unmatched : 127;
    int32_t shape = fit->rank - TL_GRADE_COPY;
    fit->rank =
        TL_GRADE_COPY + (unmatched << 17 | score.worst << 9 | shape << 4 | size_order(type, fit->route));
    fit->route = score.is_refused ? TL_ROUTE_NONE : fit->route;
}

// ---- Copying -----------------------------------------------------------------------------------

static tl_Site site_inside(lua_State *L, const tl_Site *site) {
    tl_interrupt_poll(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (site->depth >= TL_MAX_TABLE_DEPTH) {
        tl_site_raise(L, site,
                      lua_pushfstring(L, "tables are nested more than %d deep, or one holds itself",
                                      TL_MAX_TABLE_DEPTH));
    }
    return (tl_Site){.kind = TL_SITE_PART, .depth = site->depth + 1, .whole = site};
}

// Converts and pops the value on top. Code that runs meanwhile may take it out of its table.
static void convert_part(tl_Conversion *conversion, const tl_Site *site, tl_Type *type, tl_Slot *slots) {
    lua_State *L = conversion->L;
    tl_convert(conversion, site, lua_gettop(L), type, slots);
    bool is_copied = type->slots < TL_VALUE_SLOTS || type->kind == TL_STRUCT;
    if (is_copied || (lua_type(L, -1) != LUA_TSTRING && lua_type(L, -1) != LUA_TUSERDATA)) {
        lua_pop(L, 1);
    } else {
        tl_conversion_anchor(conversion);
    }
}

static tl_Slot *make_room(tl_Conversion *conversion, const tl_Site *site, lua_Integer count, int width,
                          const tl_Type *type, tl_Value *value) {
    if (count > INT32_MAX / 2) {
        tl_site_raise(conversion->L, site, "the table has more than a billion entries");
    }
    tl_Slot *slots = tl_conversion_slots(conversion, (size_t)count * (size_t)width);
    *value = (tl_Value){TL_TAG_ELEMENTS, (int32_t)count, TL_POINTER(slots), type->id};
    return slots;
}

static void copy_sequence(tl_Conversion *conversion, const tl_Site *site, int index, const tl_Type *type,
                          tl_Value *value) {
    lua_State *L = conversion->L;
    tl_Site part = site_inside(L, site);
    Census census = take_census(L, index);
    if (census.has_stray) {
        const char *key = tl_describe_key(L, -1);
        tl_site_refuse(L, site, index, type,
                       lua_pushfstring(L, "its key %s is not in a sequence from 1", key));
    }
    tl_Env *env = tl_env_of(L);
    tl_Type *element = tl_type_get(L, type->info->element);
    tl_Slot *slots = make_room(conversion, site, census.length, element->slots, type, value);
    bool is_copied = tl_kind_is_primitive(element->kind) || element->kind == TL_STRUCT;
    for (part.number = 1; part.number <= census.length; part.number++, slots += element->slots) {
        tl_Made position = tl_make_integer(part.number);
        tl_Entry found = is_copied ? tl_table_find(tl_in(L, index), tl_in_at(&position)) : NULL;
        if (!found || !tl_convert_quick(L, env, tl_in_at(found), element, element->kind, slots)) {
            lua_geti(L, index, part.number);
            convert_part(conversion, &part, element, slots);
        }
    }
}

static void copy_map(tl_Conversion *conversion, const tl_Site *site, int index, const tl_Type *type,
                     tl_Value *value) {
    lua_State *L = conversion->L;
    tl_Site part = site_inside(L, site);
    lua_Integer count = 0;
    size_t position = 0;
    for (lua_pushnil(L); tl_table_next(L, index, &position); lua_pop(L, 1)) {
        count++;
    }
    tl_Type *key = tl_type_get(L, type->info->key);
    tl_Type *element = tl_type_get(L, type->info->element);
    tl_Slot *slots = make_room(conversion, site, count, key->slots + element->slots, type, value);
    lua_pushnil(L);
    part.key = lua_gettop(L);
    for (value->count = 0; lua_next(L, index); value->count++, slots += key->slots + element->slots) {
        if (value->count == count) {
            tl_site_raise(L, site, "the table grew while it was being copied");
        }
        part.kind = TL_SITE_PART;
        convert_part(conversion, &part, element, slots + key->slots);
        part.kind = TL_SITE_KEY;
        lua_pushvalue(L, part.key);
        convert_part(conversion, &part, key, slots);
    }
}

void tl_table_to_elements(tl_Conversion *conversion, const tl_Site *site, int index, tl_Type *type,
                          tl_Value *value) {
    (type->flags & TL_TYPE_MAP ? copy_map : copy_sequence)(conversion, site, index, type, value);
}

static void refuse_near_miss(lua_State *L, const tl_Site *part, tl_Type *type) {
    if (lua_type(L, part->key) != LUA_TSTRING) {
        return;
    }
    if (tl_sandbox_hides(L, type, false, lua_tostring(L, part->key))) {
        tl_site_raise(L, part, "the sandbox does not allow this member");
    }
    const char *name = tl_member_push_same_letters(L, type, lua_tostring(L, part->key));
    const tl_Property *property = name ? property_for_key(L, type, -1) : NULL;
    if (property && property->setter) {
        tl_site_raise(L, part,
                      lua_pushfstring(L, "'%s' has no member '%s'; did you mean '%s'?", type->name,
                                      lua_tostring(L, part->key), name));
    }
    lua_pop(L, 1);
}

// Sets the members that the keys of `source`, the table or one of its prototypes, name.
static void copy_members(lua_State *L, tl_Site *part, int index, int source, int object, tl_Type *type,
                         Score *score) {
    size_t position = 0;
    lua_pushnil(L);
    for (part->key = lua_gettop(L); tl_table_next(L, source, &position); lua_settop(L, part->key)) {
        const tl_Property *property = property_for_key(L, type, part->key);
        if (source != index) {
            lua_pushvalue(L, part->key);
            lua_gettable(L, index);
            bool is_inherited = lua_rawequal(L, -1, -2) && !lua_isfunction(L, -1);
            property = is_inherited && property && property->setter ? property : NULL;
        } else if (!property) {
            refuse_near_miss(L, part, type);
            score->unmatched++;
        }
        if (property) {
            tl_property_set(L, property, object, lua_gettop(L), part);
            score->matched++;
        }
    }
}

// Pushes a sequence of the names of the type's writable fields.
static void push_field_names(lua_State *L, tl_Type *type) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &type->instance.names) == LUA_TTABLE) {
        return;
    }
    lua_pop(L, 1);
    lua_newtable(L);
    int fields = lua_gettop(L);
    lua_Integer count = 0;
    tl_member_push_names(L, type, false);
    for (lua_pushnil(L); lua_next(L, fields + 1); lua_settop(L, fields + 2)) {
        const tl_Property *property = lua_isboolean(L, -1) ? property_for_key(L, type, fields + 2) : NULL;
        // A property's setter has a name of its own.
        if (property && property->setter && strcmp(property->setter->info->name, lua_tostring(L, -2)) == 0) {
            lua_pushvalue(L, -2);
            lua_rawseti(L, fields, ++count);
        }
    }
    lua_copy(L, fields, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &type->instance.names);
}

// An __index function has no keys to walk, so it is asked for each field that the table lacks. Not for
// properties: a vector class computes those, such as `eulerAngles`, from the fields.
static void copy_computed(lua_State *L, tl_Site *part, int index, int object, tl_Type *type, Score *score) {
    push_field_names(L, type);
    int names = lua_gettop(L);
    part->key = names + 1;
    for (lua_Integer i = 1; lua_rawgeti(L, names, i) != LUA_TNIL; i++, lua_settop(L, names)) {
        lua_pushvalue(L, part->key);
        if (lua_rawget(L, index) != LUA_TNIL) {
            continue;
        }
        lua_pushvalue(L, part->key);
        const tl_Property *field = lua_gettable(L, index) > LUA_TNIL && !lua_isfunction(L, -1)
                                       ? property_for_key(L, type, part->key)
                                       : NULL;
        if (field) {
            tl_property_set(L, field, object, lua_gettop(L), part);
            score->matched++;
        }
    }
}

void tl_table_push_object(lua_State *L, const tl_Site *site, int index, tl_Type *type) {
    if (type->record) {
        tl_record_push_box(L, site, type->record, index);
        return;
    }
    tl_Site part = site_inside(L, site);
    if (type->kind == TL_STRUCT) {
        tl_push(L, tl_struct_make_default(L, type));
    } else {
        tl_method_call(L, default_constructor(L, type), &(tl_Call){.first = lua_gettop(L) + 1});
    }
    int object = lua_gettop(L);
    Score score = {0};
    int source = index;
    for (int i = 0; i < MOST_PROTOTYPES; i++) {
        copy_members(L, &part, index, source, object, type, &score);
        int fallback = luaL_getmetafield(L, source, "__index");
        if (fallback == LUA_TFUNCTION) {
            copy_computed(L, &part, index, object, type, &score);
        }
        if (fallback != LUA_TTABLE || lua_rawequal(L, -1, source)) {
            break;
        }
        source = lua_gettop(L);
        luaL_checkstack(L, LUA_MINSTACK, NULL);
    }
    if (score.unmatched && !score.matched) {
        tl_site_refuse(L, site, index, type, "it names no member");
    }
    lua_settop(L, object);
}
