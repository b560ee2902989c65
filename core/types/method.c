#include "types/method.h"

#include <string.h>

#include "async/async.h"
#include "dialects/dialect.h"
#include "sandbox/sandbox.h"

static void place(tl_Parameter *parameter, tl_Type *type, int flags, int position, int32_t *offset) {
    *parameter = (tl_Parameter){type, *offset, type->kind, (uint8_t)flags, (uint8_t)position};
    *offset += type->slots;
}

static void lay_out(lua_State *L, tl_Method *method) {
    const tl_MethodInfo *info = method->info;
    int32_t in = method->self == TL_SELF_NONE ? 0 : 1;
    int32_t out = 0;
    bool has_defaults = false;
    bool updates_struct = false;
    if (info->result != TL_VOID) {
        place(&method->outputs[method->output_count++], tl_type_get(L, info->result), 0, 0, &out);
    }
    for (int i = 0; i < info->parameter_count; i++) {
        tl_Type *type = tl_type_get(L, info->parameters[i].type);
        int flags = info->parameters[i].flags;
        if (!(flags & TL_PARAMETER_OUT)) {
            place(&method->inputs[method->input_count++], type, flags, i, &in);
        } else if (tl_dialect_has(L, TL_SWITCH_OUT_ARGUMENTS) && !(method->owner->flags & TL_TYPE_DELEGATE)) {
            tl_Parameter *placeholder = &method->inputs[method->input_count++];
            place(placeholder, tl_type_get(L, TL_VOID), flags | TL_PARAMETER_OPTIONAL, i, &in);
        }
        if (flags & (TL_PARAMETER_OUT | TL_PARAMETER_REF)) {
            place(&method->outputs[method->output_count++], type, flags, i, &out);
        }
        if (flags & TL_PARAMETER_PARAMS) {
            method->rest = tl_type_get(L, type->info->element);
        }
        has_defaults |= (flags & TL_PARAMETER_OPTIONAL) != 0;
        updates_struct |= (flags & TL_PARAMETER_REF) && (type->kind == TL_STRUCT || type->kind == TL_BOXED);
        updates_struct |= (flags & TL_PARAMETER_REF) && tl_dialect_has(L, TL_SWITCH_WRITE_BACK);
    }
    for (int i = 0; i < method->output_count; i++) {
        method->allocates |= tl_kind_allocates(method->outputs[i].kind);
    }
    method->result_kind = method->output_count ? method->outputs[0].kind : TL_VOID;
    method->is_async = method->output_count == 1 && tl_type_is_task(tl_type_get(L, info->result));
    method->is_indirect = method->is_async || method->rest;
    method->defaults_slot = has_defaults ? in++ : 0;
    int32_t needed = in > out ? in : out;
    method->frame_slots = needed > TL_FAILURE_SLOTS ? needed : TL_FAILURE_SLOTS;
    method->is_quick = !info->problem && !info->type_parameter_count && !updates_struct &&
                       method->frame_slots <= TL_QUICK_FRAME;
    bool is_even = method->is_quick && !has_defaults && !method->rest;
    method->even_count = is_even ? method->input_count + (method->self != TL_SELF_NONE) : -1;
}

tl_Method *tl_method_describe(lua_State *L, tl_MethodId id) {
    tl_Env *env = tl_env_of(L);
    const tl_MethodInfo *info = TL_ASK(L, TL_ASK_METHOD, TL_INTEGER(id)).pointer;
    env->methods = tl_env_grow(L, env->methods, &env->method_capacity, id, sizeof(void *));
    size_t count = (size_t)info->parameter_count;
    tl_Method *method = tl_env_keep(L, sizeof *method + (2 * count + 1) * sizeof(tl_Parameter));
    method->id = id;
    method->info = info;
    method->owner_id = info->owner;
    method->owner = tl_type_get(L, info->owner);
    method->outputs = method->inputs + count;
    if (!(info->flags & TL_METHOD_STATIC)) {
        int kind = method->owner->kind;
        method->self = tl_kind_is_plain_struct(kind) || kind == TL_ENUM ? TL_SELF_BYTES : TL_SELF_HANDLE;
    }
    lay_out(L, method);
    return env->methods[id] = method;
}

// Scripts know a property or an event by its own name, and an indexer by its accessors.
static const char *without_accessor_prefix(const char *name) {
    static const char *const prefixes[] = {"get_", "set_", "add_", "remove_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(name, prefixes[i], length) == 0 && strcmp(name + length, "Item") != 0) {
            return name + length;
        }
    }
    return name;
}

static const char *push_member_name(lua_State *L, const tl_Type *type, const char *name) {
    if (strcmp(name, ".ctor") == 0) {
        return lua_pushstring(L, type->name);
    }
    return lua_pushfstring(L, "%s.%s", type->name, without_accessor_prefix(name));
}

const char *tl_method_push_name(lua_State *L, const tl_Method *method) {
    return push_member_name(L, method->owner, method->info->name);
}

const char *tl_group_push_name(lua_State *L, const tl_Group *group) {
    return push_member_name(L, group->type, group->name);
}

const char *tl_method_push_signature(lua_State *L, const tl_Method *method) {
    const tl_MethodInfo *info = method->info;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addstring(&text, strcmp(info->name, ".ctor") == 0 ? method->owner->name : info->name);
    luaL_addstring(&text, info->type_parameter_count ? "<>(" : "(");
    for (int i = 0; i < info->parameter_count; i++) {
        int flags = info->parameters[i].flags;
        luaL_addstring(&text, i > 0 ? ", " : "");
        luaL_addstring(&text, flags & TL_PARAMETER_OUT ? "out " : "");
        luaL_addstring(&text, flags & TL_PARAMETER_REF ? "ref " : "");
        luaL_addstring(&text, flags & TL_PARAMETER_PARAMS ? "params " : "");
        luaL_addstring(&text, tl_type_get(L, info->parameters[i].type)->name);
        luaL_addstring(&text, flags & TL_PARAMETER_OPTIONAL ? " = default" : "");
    }
    luaL_addchar(&text, ')');
    luaL_pushresult(&text);
    return lua_tostring(L, -1);
}

tl_Group *tl_group_new(lua_State *L, tl_Type *type, bool is_static, int capacity) {
    tl_Group *group = tl_env_keep(L, sizeof *group + (size_t)capacity * sizeof(void *));
    group->type = type;
    group->is_static = is_static;
    return group;
}

bool tl_method_takes_count(const tl_Method *method, bool is_expanded, int count) {
    int fixed = method->input_count - is_expanded;
    int supplied = count - (method->self != TL_SELF_NONE);
    for (int i = supplied; i >= 0 && i < fixed; i++) {
        if (!(method->inputs[i].flags & TL_PARAMETER_OPTIONAL)) {
            return false;
        }
    }
    return supplied >= 0 && (is_expanded || supplied <= fixed);
}

void tl_group_add(tl_Group *group, const tl_Method *method) {
    for (int count = 0; count < TL_SOLE_COUNTS; count++) {
        // What a generic definition takes is known only once it has type arguments.
        if (method->info->type_parameter_count || tl_method_takes_count(method, method->rest, count)) {
            bool is_sole = !(group->taken_counts & 1U << count) && method->even_count == count;
            group->sole[count] = is_sole ? method : NULL;
            group->taken_counts |= 1U << count;
        }
    }
    group->methods[group->count++] = method;
    group->name = method->info->name;
    group->only = group->count == 1 && !method->info->type_parameter_count ? method : NULL;
}

static tl_Group *instantiate(lua_State *L, const tl_Group *group, const tl_TypeId *arguments, int count) {
    tl_sandbox_check_type_arguments(L, arguments, count);
    tl_Group *result = NULL;
    for (int i = 0; i < group->count; i++) {
        const tl_Method *definition = group->methods[i];
        if (definition->info->type_parameter_count != count) {
            continue;
        }
        tl_Slot made = TL_ASK(L, TL_ASK_GENERIC_METHOD, TL_INTEGER(definition->id), TL_POINTER(arguments),
                              TL_INTEGER(count));
        if (made.integer) {
            result = result ? result : tl_group_new(L, group->type, group->is_static, group->count);
            tl_group_add(result, tl_method_get(L, (tl_MethodId)made.integer));
        }
    }
    return result;
}

const tl_Group *tl_group_instantiate(lua_State *L, const tl_Group *group, const tl_TypeId *arguments,
                                     int count) {
    // Groups last as long as the environment, so each is made only once.
    tl_pinned_push(L, tl_env_of(L)->instantiations);
    lua_pushlstring(L, (const char *)&group, sizeof(void *));
    lua_pushlstring(L, (const char *)arguments, (size_t)count * sizeof *arguments);
    lua_concat(L, 2);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    tl_Group *result = lua_touserdata(L, -1);
    if (!result) {
        result = instantiate(L, group, arguments, count);
    }
    lua_pop(L, 1);
    lua_pushlightuserdata(L, result);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return result;
}
