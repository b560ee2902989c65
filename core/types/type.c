#include "types/type.h"

#include "errors/raise.h"
#include "sandbox/sandbox.h"

_Static_assert(TL_ASSIGNABLE_CACHE_SIZE == 1 << (32 - 22), "tl_assignable_entry gives ten bits");

static int32_t slot_count(const tl_TypeInfo *info, const tl_Type *inner) {
    if (tl_kind_is_plain_struct(info->kind)) {
        return (info->size + 7) / 8;
    }
    if (info->kind == TL_NULLABLE) {
        return 1 + (inner ? inner->slots : 0);
    }
    if (info->kind == TL_VOID || info->kind == TL_UNSUPPORTED) {
        return 0;
    }
    return tl_kind_is_primitive(info->kind) || info->kind == TL_ENUM ? 1 : TL_VALUE_SLOTS;
}

tl_Type *tl_type_describe(lua_State *L, tl_TypeId id) {
    tl_Env *env = tl_env_of(L);
    const tl_TypeInfo *info = TL_ASK(L, TL_ASK_TYPE, TL_INTEGER(id)).pointer;
    tl_Type *inner = info->inner ? tl_type_get(L, info->inner) : NULL;
    env->types = tl_env_grow(L, env->types, &env->type_capacity, id, sizeof(void *));
    tl_Type *type = tl_env_keep(L, sizeof *type);
    type->id = id;
    type->kind = (uint8_t)info->kind;
    type->slots = slot_count(info, inner);
    type->size = info->size;
    type->flags = info->flags;
    type->inner = inner;
    type->info = info;
    type->name = info->name;
    return env->types[id] = type;
}

bool tl_type_is_assignable(lua_State *L, tl_TypeId from, tl_TypeId to) {
    if (from == to) {
        return true;
    }
    uint64_t *entry = &tl_env_of(L)->assignable[tl_assignable_entry(from, to)];
    uint64_t key = tl_assignable_key(from, to);
    if ((*entry | 1) != (key | 1)) {
        *entry = key | (TL_ASK(L, TL_ASK_ASSIGNABLE, TL_INTEGER(from), TL_INTEGER(to)).integer != 0);
    }
    return *entry & 1;
}

static tl_Type *type_of_object(lua_State *L, int index) {
    const tl_Box *box = tl_box(tl_in(L, index));
    if (!box || box->handle <= 0 || !tl_type_is_assignable(L, box->type, TL_TYPE)) {
        return NULL;
    }
    tl_Type *type = tl_type_get(L, (tl_TypeId)TL_ASK(L, TL_ASK_TYPE_OF, TL_INTEGER(box->handle)).integer);
    tl_sandbox_check_type_arguments(L, &type->id, 1);
    return type;
}

tl_Type *tl_type_named_by(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        return lua_isnone(L, index) ? NULL : type_of_object(L, index);
    }
    index = lua_absindex(L, index);
    tl_pinned_push(L, tl_env_of(L)->type_tables);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    tl_Type *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    if (!type) {
        // How a script's own table stands in for a type, as after xlua.setclass.
        lua_pushliteral(L, "UnderlyingSystemType");
        lua_rawget(L, index);
        type = type_of_object(L, -1);
        lua_pop(L, 1);
    }
    return type;
}

tl_Type *tl_type_check(lua_State *L, int index) {
    luaL_checkany(L, index);
    tl_Type *type = tl_type_named_by(L, index);
    if (!type) {
        luaL_argerror(L, index, lua_pushfstring(L, "type expected, got %s", tl_describe_value(L, index)));
    }
    return type;
}
