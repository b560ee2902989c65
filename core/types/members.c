#include "types/members.h"

#include <string.h>

#include "binding/events.h"
#include "binding/statics.h"
#include "calls/invoke.h"
#include "dialects/dialect.h"
#include "sandbox/sandbox.h"
#include "types/selector.h"
#include "values/place.h"

// Pushes a table that is made when first needed.
static void push_table(lua_State *L, tl_Pinned *table) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!*table) {
        *table = tl_env_new_table(L, 0, NULL);
    }
    tl_pinned_push(L, *table);
}

static int find_flags(lua_State *L, const tl_Type *type, bool is_static) {
    while (!type->shows_private && type->info->base) {
        type = tl_type_get(L, type->info->base);
    }
    return (is_static ? TL_FIND_STATIC : 0) | (type->shows_private ? TL_FIND_PRIVATE : 0) |
           (tl_dialect_is_chosen(L) ? TL_FIND_MARKED : 0);
}

tl_MemberInfo tl_member_ask(lua_State *L, const tl_Type *type, const char *name, int flags) {
    const tl_MemberInfo *info =
        TL_ASK(L, TL_ASK_MEMBER, TL_INTEGER(type->id), TL_POINTER(name), TL_INTEGER(flags)).pointer;
    return info ? *info : (tl_MemberInfo){.kind = TL_MEMBER_NONE};
}

// Every member that a script can reach is found here. `room` must last as long as the answer.
static tl_MemberInfo ask_member(lua_State *L, tl_Type *type, const char *name, int flags, tl_MethodId *room) {
    return tl_is_sandboxed(L) && !(flags & TL_FIND_UNGUARDED)
               ? tl_sandbox_find_member(L, type, name, flags, room)
               : tl_member_ask(L, type, name, flags & ~TL_FIND_UNGUARDED);
}

static tl_Group *make_group(lua_State *L, tl_Type *type, const tl_MemberInfo *info, int flags) {
    tl_Group *group = tl_group_new(L, type, flags & TL_FIND_STATIC, info->method_count);
    group->may_extend = !(flags & (TL_FIND_STATIC | TL_FIND_EXTENSIONS));
    // The next request ends the life of `info->methods`, so park the ids where the methods will go.
    for (int i = 0; i < info->method_count; i++) {
        memcpy((void *)&group->methods[i], &info->methods[i], sizeof(tl_MethodId));
    }
    for (int i = 0; i < info->method_count; i++) {
        tl_MethodId id = 0;
        memcpy(&id, (const void *)&group->methods[i], sizeof id);
        tl_group_add(group, tl_method_get(L, id));
    }
    return group;
}

static tl_Property *make_property(lua_State *L, const tl_MemberInfo *info) {
    tl_Property *property = tl_env_keep(L, sizeof *property);
    property->getter = info->getter ? tl_method_get(L, info->getter) : NULL;
    property->setter = info->setter ? tl_method_get(L, info->setter) : NULL;
    property->type = tl_type_get(L, property->getter ? property->getter->info->result : TL_VOID);
    property->kind = property->type->kind;
    if (info->kind == TL_MEMBER_PROPERTY) {
        property->read = tl_place_of(L, property->getter, property->type);
        property->written = tl_place_of(L, property->setter, property->type);
    }
    return property;
}

static tl_Group *find_methods(lua_State *L, tl_Type *type, const char *name, int flags) {
    tl_MethodId room[TL_SANDBOX_MOST_OVERLOADS];
    tl_MemberInfo info = ask_member(L, type, name, flags, room);
    return info.kind == TL_MEMBER_METHODS && info.method_count ? make_group(L, type, &info, flags) : NULL;
}

static int push_found(lua_State *L, tl_Type *type, const char *name, int flags) {
    tl_MethodId room[TL_SANDBOX_MOST_OVERLOADS];
    tl_MemberInfo info = ask_member(L, type, name, flags, room);
    switch (info.kind) {
    case TL_MEMBER_METHODS:
        tl_group_push(L, make_group(L, type, &info, flags));
        break;
    case TL_MEMBER_PROPERTY:
        lua_pushlightuserdata(L, make_property(L, &info));
        break;
    case TL_MEMBER_EVENT:
        tl_event_push(L, type, name, make_property(L, &info));
        break;
    case TL_MEMBER_CONSTANT:
        tl_push(L, tl_enum_make(L, type, info.constant));
        break;
    case TL_MEMBER_TYPE:
        tl_static_push_table(L, tl_type_get(L, info.type));
        break;
    default:
        lua_pushnil(L);
    }
    return lua_type(L, -1);
}

const tl_Group *tl_member_extensions(lua_State *L, const tl_Group *group) {
    int32_t epoch = tl_env_of(L)->shared->assembly_epoch + 1;
    if (group->may_extend && !group->extensions && group->extensions_epoch != epoch) {
        tl_Group *cache = (tl_Group *)group;
        cache->extensions = find_methods(L, group->type, group->name, TL_FIND_EXTENSIONS);
        cache->extensions_epoch = epoch;
    }
    return group->extensions;
}

static void push_folded(lua_State *L, const char *name, size_t length) {
    luaL_Buffer text;
    char *folded = luaL_buffinitsize(L, &text, length + 1);
    folded[0] = ' ';
    for (size_t i = 0; i < length; i++) {
        folded[i + 1] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    }
    luaL_pushresultsize(&text, length + 1);
}

// Adds to the table on top.
static void add_names(lua_State *L, const tl_Type *type, int flags) {
    tl_host_ask_value(L, TL_ASK_NAMES, TL_INTEGER(type->id), TL_INTEGER(flags));
    for (const char *name = lua_tostring(L, -1); name && *name; name += strspn(name, "\n")) {
        size_t length = strcspn(name, "\n");
        push_folded(L, name, length);
        lua_pushlstring(L, name, length);
        lua_pushvalue(L, -1);
        lua_pushboolean(L, true);
        lua_rawset(L, -6);
        lua_rawset(L, -4);
        name += length;
    }
    lua_pop(L, 1);
}

static bool has_current_names(lua_State *L, const tl_Side *side) {
    return side->names_epoch == tl_env_of(L)->shared->assembly_epoch + 1;
}

void tl_member_push_names(lua_State *L, tl_Type *type, bool is_static) {
    tl_Side *side = tl_side_of(type, is_static);
    push_table(L, &side->names);
    if (!has_current_names(L, side)) {
        int32_t epoch = tl_env_of(L)->shared->assembly_epoch + 1;
        add_names(L, type, find_flags(L, type, is_static));
        if (!is_static) {
            add_names(L, type, TL_FIND_EXTENSIONS);
        }
        side->names_epoch = epoch;
    }
}

const char *tl_member_push_same_letters(lua_State *L, tl_Type *type, const char *name) {
    tl_member_push_names(L, type, false);
    push_folded(L, name, strlen(name));
    lua_rawget(L, -2);
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

// Accessors, operators and the fields of events are members too, but no list of names has them.
static bool is_unlisted(const char *name) {
    static const char *const prefixes[] = {".", "&", "get_", "set_", "add_", "remove_", "op_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (name[0] == prefixes[i][0] && strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_known_missing(lua_State *L, const tl_Side *side, int name) {
    if (!has_current_names(L, side) || is_unlisted(lua_tostring(L, name))) {
        return false;
    }
    tl_pinned_push(L, side->names);
    lua_pushvalue(L, name);
    bool is_missing = lua_rawget(L, -2) != LUA_TBOOLEAN;
    lua_pop(L, 2);
    return is_missing;
}

static void push_uncached(lua_State *L, tl_Type *type, bool is_static, int name) {
    size_t length = 0;
    const char *text = lua_tolstring(L, name, &length);
    if (length > 0 && (text[length - 1] == ')' || text[length - 1] == '>')) {
        if (tl_selector_push(L, type, is_static, text)) {
            return;
        }
    }
    if (is_known_missing(L, tl_side_of(type, is_static), name) || strlen(text) != length) {
        lua_pushnil(L);
        return;
    }
    if (push_found(L, type, text, find_flags(L, type, is_static)) != LUA_TNIL) {
        return;
    }
    if (!is_static && !tl_member_is_keyed_by_name(L, type)) {
        lua_pop(L, 1);
        if (push_found(L, type, text, TL_FIND_EXTENSIONS) != LUA_TNIL) {
            return;
        }
    }
    tl_member_push_names(L, type, is_static);
    lua_pop(L, 1);
}

bool tl_member_is_keyed_by_name(lua_State *L, tl_Type *type) {
    const tl_Group *group = tl_member_indexer(L, type);
    for (int i = 0; group && i < group->count; i++) {
        const tl_Method *getter = group->methods[i];
        if (getter->input_count > 0 &&
            (getter->inputs[0].kind == TL_STRING || getter->inputs[0].kind == TL_OBJECT)) {
            return true;
        }
    }
    return false;
}

const tl_Group *tl_member_indexer(lua_State *L, tl_Type *type) {
    const tl_Group *finder = tl_member_special(L, type, TL_SPECIAL_FIND);
    return finder ? finder : tl_member_special(L, type, TL_SPECIAL_GET);
}

int tl_member_push_with(lua_State *L, tl_Type *type, const char *name, int flags) {
    push_table(L, &type->members_by_flags);
    lua_pushfstring(L, "%d %s", flags, name);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) == LUA_TNIL) {
        lua_pop(L, 1);
        push_found(L, type, name, flags);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_type(L, -1);
}

int tl_member_push(lua_State *L, tl_Type *type, bool is_static, int name) {
    tl_Side *side = tl_side_of(type, is_static);
    name = lua_absindex(L, name);
    tl_Entry known = side->members ? tl_pinned_find(side->members, tl_in(L, name)) : NULL;
    if (known) {
        tl_stack_reserve(L, LUA_MINSTACK);
        tl_push(L, tl_make_copy(tl_in_at(known)));
        return tl_lua_type(tl_in_at(known));
    }
    push_table(L, &side->members);
    lua_pushvalue(L, name);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        push_uncached(L, type, is_static, name);
        if (tl_dialect_is_chosen(L)) {
            tl_dialect_adapt_member(L, type, is_static, lua_tostring(L, name));
        }
        if (!lua_isnil(L, -1)) {
            lua_pushvalue(L, name);
            lua_pushvalue(L, -2);
            lua_rawset(L, -4);
        }
    }
    lua_remove(L, -2);
    return lua_type(L, -1);
}

const tl_Group *tl_member_special(lua_State *L, tl_Type *type, tl_Special special) {
    static const char *const names[TL_SPECIAL_COUNT] = {
        [TL_SPECIAL_NEW] = ".ctor",
        [TL_SPECIAL_GET] = ".get",
        [TL_SPECIAL_SET] = ".set",
        [TL_SPECIAL_FIND] = ".find",
        [TL_SPECIAL_NEXT] = "Next",
        [TL_SPECIAL_DISPOSE] = "Dispose",
        [TL_SPECIAL_INVOKE] = "Invoke",
        [TL_SPECIAL_IMPLICIT] = "op_Implicit",
        [TL_SPECIAL_ADD] = "op_Addition",
        [TL_SPECIAL_SUBTRACT] = "op_Subtraction",
        [TL_SPECIAL_MULTIPLY] = "op_Multiply",
        [TL_SPECIAL_DIVIDE] = "op_Division",
        [TL_SPECIAL_MODULUS] = "op_Modulus",
        [TL_SPECIAL_NEGATE] = "op_UnaryNegation",
        [TL_SPECIAL_AND] = "op_BitwiseAnd",
        [TL_SPECIAL_OR] = "op_BitwiseOr",
        [TL_SPECIAL_XOR] = "op_ExclusiveOr",
        [TL_SPECIAL_NOT] = "op_OnesComplement",
        [TL_SPECIAL_SHIFT_LEFT] = "op_LeftShift",
        [TL_SPECIAL_SHIFT_RIGHT] = "op_RightShift",
        [TL_SPECIAL_LESS] = "op_LessThan",
        [TL_SPECIAL_LESS_OR_EQUAL] = "op_LessThanOrEqual",
        [TL_SPECIAL_EQUAL] = "op_Equality",
        [TL_SPECIAL_GET_AWAITER] = "GetAwaiter",
        [TL_SPECIAL_IS_COMPLETED] = "get_IsCompleted",
        [TL_SPECIAL_ON_COMPLETED] = "OnCompleted",
        [TL_SPECIAL_GET_RESULT] = "GetResult",
    };
    if (!(type->special_known & 1U << special)) {
        bool is_static = special < TL_SPECIAL_GET || special > TL_SPECIAL_INVOKE;
        // A dictionary is read through TryGetValue, so that an absent key gives nil.
        bool is_replaced = special == TL_SPECIAL_GET && tl_member_special(L, type, TL_SPECIAL_FIND);
        int flags = special >= TL_SPECIAL_GET_AWAITER ? TL_FIND_UNGUARDED : find_flags(L, type, is_static);
        tl_Group *group = is_replaced ? NULL : find_methods(L, type, names[special], flags);
        if (group) {
            group->may_extend = false;
        }
        if (group && (type->flags & TL_TYPE_ARRAY) &&
            (special == TL_SPECIAL_GET || special == TL_SPECIAL_SET)) {
            type->elements = tl_place_of(L, group->only, tl_type_get(L, type->info->element));
        }
        type->special[special] = group;
        type->special_known |= 1U << special;
    }
    return type->special[special];
}

// Removes the methods from a table of members: they may have private overloads.
static void forget_methods(lua_State *L, tl_Pinned table) {
    if (!table) {
        return;
    }
    tl_pinned_push(L, table);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_islightuserdata(L, -1) || tl_group_of(L, -1)) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    lua_pop(L, 1);
}

void tl_member_show_private(lua_State *L, tl_Type *type) {
    if (type->shows_private) {
        return;
    }
    type->shows_private = true;
    tl_engine_forget_members(L);
    const tl_Env *env = tl_env_of(L);
    for (tl_TypeId id = 0; id < env->type_capacity; id++) {
        tl_Type *other = env->types[id];
        if (other && (find_flags(L, other, false) & TL_FIND_PRIVATE)) {
            forget_methods(L, other->instance.members);
            forget_methods(L, other->statics.members);
            forget_methods(L, other->table);
            other->instance.names_epoch = other->statics.names_epoch = 0;
            other->special_known = 0;
            memset((void *)other->special, 0, sizeof other->special);
        }
    }
}
