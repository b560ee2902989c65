#include "types/selector.h"

#include <string.h>

#include "calls/invoke.h"
#include "errors/raise.h"
#include "types/members.h"

// Pushes the next item of a comma-separated list and moves past it. Pushes nothing and gives NULL
// at the bracket that ends the list.
static const char *push_item(lua_State *L, const char **cursor) {
    const char *start = *cursor + strspn(*cursor, " ");
    const char *end = start;
    for (int depth = 0; *end && (depth > 0 || !strchr(",>)", *end)); end++) {
        depth += (strchr("<[(", *end) != NULL) - (strchr(">])", *end) != NULL);
    }
    *cursor = *end == ',' ? end + 1 : end;
    while (end > start && end[-1] == ' ') {
        end--;
    }
    return end == start ? NULL : lua_pushlstring(L, start, (size_t)(end - start));
}

static tl_TypeId type_spelled(lua_State *L, const char *spelling) {
    return (tl_TypeId)TL_ASK(L, TL_ASK_TYPE_SPELLED, TL_POINTER(spelling)).integer;
}

static bool skip_word(const char **text, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*text, word, length) != 0 || (*text)[length] != ' ') {
        return false;
    }
    *text += length + strspn(*text + length, " ");
    return true;
}

static bool parameter_matches(lua_State *L, const tl_ParameterInfo *parameter, const char *spelling) {
    int flags = skip_word(&spelling, "out") ? TL_PARAMETER_OUT : 0;
    flags |= skip_word(&spelling, "ref") ? TL_PARAMETER_REF : 0;
    (void)(skip_word(&spelling, "in") || skip_word(&spelling, "params"));
    if (flags != (parameter->flags & (TL_PARAMETER_OUT | TL_PARAMETER_REF))) {
        return false;
    }
    return strcmp(spelling, tl_type_get(L, parameter->type)->name) == 0 ||
           type_spelled(L, spelling) == parameter->type;
}

static bool signature_matches(lua_State *L, const tl_MethodInfo *method, const char *list) {
    int top = lua_gettop(L);
    int count = 0;
    bool matches = true;
    for (const char *item = NULL; matches && (item = push_item(L, &list)); lua_settop(L, top)) {
        matches = count < method->parameter_count && parameter_matches(L, &method->parameters[count++], item);
    }
    return matches && count == method->parameter_count;
}

static const tl_Group *with_signature(lua_State *L, const tl_Group *group, const char *list) {
    tl_Group *result = NULL;
    for (int i = 0; i < group->count; i++) {
        if (signature_matches(L, group->methods[i]->info, list)) {
            result = result ? result : tl_group_new(L, group->type, group->is_static, group->count);
            tl_group_add(result, group->methods[i]);
        }
    }
    return result;
}

const tl_Group *tl_selector_narrow(lua_State *L, const tl_Group *group, const char *key, const char *rest) {
    if (*rest == '<') {
        tl_TypeId arguments[TL_MAX_PARAMETERS];
        int count = 0;
        rest++;
        for (const char *item = NULL; count < TL_MAX_PARAMETERS && (item = push_item(L, &rest));) {
            if (!(arguments[count++] = type_spelled(L, item))) {
                tl_raise(L, "no single type is named '%s', in '%s'; give its full name", item, key);
            }
            lua_pop(L, 1);
        }
        group = tl_group_instantiate(L, group, arguments, count);
        rest += strspn(rest, "> ");
    }
    return group && *rest == '(' ? with_signature(L, group, rest + 1) : group;
}

bool tl_selector_push(lua_State *L, tl_Type *type, bool is_static, const char *key) {
    size_t name_length = strcspn(key, "<(");
    if (!key[name_length] || name_length == 0 || key[0] == '<') {
        return false;
    }
    lua_pushlstring(L, key, name_length);
    tl_member_push(L, type, is_static, -1);
    const tl_Group *all = tl_group_of(L, -1);
    lua_pop(L, 2);
    if (!all) {
        return false;
    }
    const tl_Group *group = tl_selector_narrow(L, all, key, key + name_length);
    if (!group && tl_member_extensions(L, all)) {
        group = tl_selector_narrow(L, all->extensions, key, key + name_length);
    }
    if (!group) {
        tl_raise(L, "'%s' has no method '%s'; candidates:%s", type->name, key, tl_describe_group(L, all));
    }
    tl_group_push(L, group);
    return true;
}
