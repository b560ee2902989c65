#include "calls/mistakes.h"

#include "errors/raise.h"
#include "values/box.h"

static bool is_called_as(lua_State *L, const char *style) {
    lua_Debug call;
    return lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && strcmp(call.namewhat, style) == 0;
}

TL_NORETURN static void raise_missing_self(lua_State *L, const char *name, const tl_Type *owner,
                                           const tl_Call *call) {
    const char *actual = call->count ? tl_describe_value(L, call->first) : "nothing";
    tl_raise(L, "'%s' needs an instance (%s expected, got %s); use ':' to call it, not '.'", name,
             owner->name, actual);
}

static bool has_self(lua_State *L, const tl_Type *owner, const tl_Call *call) {
    const tl_Box *box = call->count ? tl_box(tl_in(L, call->first)) : NULL;
    return box && tl_type_is_assignable(L, box->type, owner->id);
}

void tl_mistake_raise_destroyed(lua_State *L, const tl_Method *method, const tl_Type *type,
                                const char *cause) {
    tl_raise(L, "cannot use '%s': the %s has been destroyed or released%s%s", tl_method_push_name(L, method),
             type->name, cause ? "\n" : "", cause ? cause : "");
}

void tl_mistake_check_self(lua_State *L, const tl_Method *method, const tl_Call *call) {
    if (!has_self(L, method->owner, call)) {
        raise_missing_self(L, tl_method_push_name(L, method), method->owner, call);
    }
    const tl_Box *box = tl_box(tl_in(L, call->first));
    if (method->self == TL_SELF_HANDLE && box->handle <= 0) {
        const tl_Type *type = tl_box_type(L, box);
        if (tl_box_is_detached(type, box)) {
            tl_mistake_raise_destroyed(L, method, type, NULL);
        }
        const char *name = tl_method_push_name(L, method);
        tl_raise(L, "cannot use '%s' on a %s; take the member from the value itself", name, type->name);
    }
}

static int required_count(const tl_Method *method) {
    int count = method->input_count;
    while (count > 0 && (method->inputs[count - 1].flags & (TL_PARAMETER_OPTIONAL | TL_PARAMETER_PARAMS))) {
        count--;
    }
    return count + (method->self != TL_SELF_NONE);
}

static void check_instance_call(lua_State *L, const tl_Group *group, const tl_Call *call) {
    bool has_instance = false;
    bool has_enough = false;
    for (int i = 0; i < group->count; i++) {
        const tl_Method *method = group->methods[i];
        has_instance |= method->self ? has_self(L, method->owner, call) : call->count > 0;
        has_enough |= call->count >= required_count(method);
    }
    if (!has_instance) {
        raise_missing_self(L, tl_group_push_name(L, group), group->type, call);
    }
    // `a.Targets(b)` would otherwise run as `b:Targets(nil)`.
    if (!has_enough && is_called_as(L, "field")) {
        tl_raise(L, "too few arguments to '%s'; use ':' to call it, not '.'", tl_group_push_name(L, group));
    }
}

static void check_static_call(lua_State *L, const tl_Group *group, tl_Call *call) {
    if (call->count == 0 || !lua_istable(L, call->first) || tl_type_named_by(L, call->first) != group->type) {
        return;
    }
    bool takes_nothing = false;
    for (int i = 0; i < group->count; i++) {
        const tl_Method *method = group->methods[i];
        if (method->input_count > 0 &&
            (method->inputs[0].kind == TL_TYPE || method->rest == tl_type_get(L, TL_TYPE))) {
            return;
        }
        takes_nothing |= method->input_count == 0;
    }
    if (!takes_nothing || (call->count > 1 && !group->only)) {
        tl_raise(L, "'%s' is static; use '.' to call it, not ':'", tl_group_push_name(L, group));
    }
    call->count = 0;
}

void tl_mistake_check_colon(lua_State *L, const tl_Group *group, tl_Call *call) {
    if (group->name[0] != '.') {
        if (group->is_static) {
            check_static_call(L, group, call);
        } else {
            check_instance_call(L, group, call);
        }
    }
}

void tl_mistake_raise_no_overload(lua_State *L, const tl_Group *group, const tl_Call *call) {
    bool is_any_usable = false;
    bool is_any_generic = false;
    for (int i = 0; i < group->count; i++) {
        is_any_usable |= !group->methods[i]->info->problem;
        is_any_generic |= group->methods[i]->info->type_parameter_count > 0;
    }
    if (!is_any_usable) {
        tl_mistake_raise_unusable(L, group->methods[0]);
    }
    const char *name = tl_group_push_name(L, group);
    const char *arguments = tl_describe_arguments(L, group, call->first, call->count);
    const char *advice = tl_overload_push_objection(L, group, call);
    if (is_any_generic) {
        advice = lua_pushfstring(L, "; name type arguments that cannot be inferred, as in ['%s<int>']",
                                 group->name);
    }
    tl_raise(L, "invalid arguments: no overload of '%s' takes (%s)%s; candidates:%s", name, arguments, advice,
             tl_describe_group(L, group));
}

void tl_mistake_raise_unusable(lua_State *L, const tl_Method *method) {
    tl_raise(L, "'%s' cannot be used from Lua: %s", tl_method_push_name(L, method), method->info->problem);
}
