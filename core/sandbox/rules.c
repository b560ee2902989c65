// What the allow-list says, and the little that is allowed without it.
#include <string.h>

#include "errors/raise.h"
#include "sandbox/sandbox.h"
#include "types/relatives.h"

// The runtime never frees a generic type, and a name doubles with each Dictionary(T, T).
#define MOST_TYPE_ARGUMENT_BYTES 256

typedef struct Rule {
    const tl_Type *type;
    const char *member; // NULL for all that the type declares.
} Rule;

struct tl_Sandbox {
    int count;
    Rule rules[];
};

void tl_sandbox_open(lua_State *L, const tl_Rule *rules, int count) {
    tl_Sandbox *sandbox = tl_env_keep(L, sizeof *sandbox + (size_t)count * sizeof(Rule));
    for (int i = 0; i < count; i++) {
        size_t size = rules[i].member ? strlen(rules[i].member) + 1 : 0;
        sandbox->rules[i].type = tl_type_get(L, rules[i].type);
        sandbox->rules[i].member = size ? memcpy(tl_env_keep(L, size), rules[i].member, size) : NULL;
    }
    sandbox->count = count;
    tl_env_of(L)->sandbox = sandbox;
}

static bool is_named(const tl_Type *type, const char *full_name) {
    return strcmp(type->info->full_name, full_name) == 0;
}

// What follows the prefix, or NULL if the text does not start with it.
static const char *after(const char *prefix, const char *text) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_about(const Rule *rule, const tl_Type *type) {
    return rule->type == type ||
           ((rule->type->flags & TL_TYPE_GENERIC_DEFINITION) && is_named(type, rule->type->info->full_name));
}

bool tl_sandbox_lists(lua_State *L, const tl_Type *type) {
    const tl_Sandbox *sandbox = tl_env_of(L)->sandbox;
    for (int i = 0; i < sandbox->count; i++) {
        if (is_about(&sandbox->rules[i], type)) {
            return true;
        }
    }
    return false;
}

// ---- Members -----------------------------------------------------------------------------------

// Values that the language would be broken without, and that lead to nothing but themselves.
static bool is_always_allowed(const tl_Type *owner, const char *name) {
    if (owner->kind == TL_ENUM || owner->kind == TL_DECIMAL ||
        after("Tidelock.Cursor`", owner->info->full_name)) {
        return true;
    }
    if (owner->kind == TL_STRUCT || owner->kind == TL_BOXED) {
        return strcmp(name, "Equals") == 0;
    }
    if (is_named(owner, "System.Delegate")) {
        return strcmp(name, "Combine") == 0 || strcmp(name, "Remove") == 0;
    }
    return is_named(owner, "System.Array") ? strcmp(name, "get_Length") == 0
                                           : tl_type_is_array(owner) && strcmp(name, ".ctor") != 0;
}

// "hp" covers "get_hp" and "set_hp", whether it is a property, whose accessors are so named, or a field.
static bool covers(const char *member, const char *name, const char *role) {
    static const char *const prefixes[] = {"", "get_", "set_", "add_", "remove_"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        const char *rest = after(prefixes[i], name);
        if (rest && strcmp(rest, member) == 0) {
            return true;
        }
    }
    const char *field = after(role, member);
    return field && strcmp(field, name) == 0;
}

bool tl_sandbox_allows(lua_State *L, const tl_Method *method, const char *role) {
    const char *name = method->info->name;
    // A struct owns even the methods that it inherits.
    if (method->self && method->input_count == 0 && strcmp(name, "GetType") == 0) {
        return false;
    }
    // Handing over a delegate grants the call. BeginInvoke would run it on another thread.
    if (method->owner->flags & TL_TYPE_DELEGATE) {
        return strcmp(name, "Invoke") == 0;
    }
    const tl_Sandbox *sandbox = tl_env_of(L)->sandbox;
    for (const Rule *rule = sandbox->rules; rule < sandbox->rules + sandbox->count; rule++) {
        if (is_about(rule, method->owner) && (!rule->member || covers(rule->member, name, role))) {
            return true;
        }
    }
    return is_always_allowed(method->owner, name);
}

// ---- Types -------------------------------------------------------------------------------------

// The type if this is its name, -1 if its name starts from this one, and otherwise 0.
static tl_TypeId match_name(const tl_Type *type, const char *name) {
    const char *full = type->info->full_name;
    for (; *name && (*full == *name || (*full == '+' && *name == '.')); name++) {
        full++;
    }
    return *name ? 0 : !*full ? type->id : strchr(".+`", *full) ? -1 : 0;
}

tl_TypeId tl_sandbox_find_type(lua_State *L, const char *name) {
    const tl_Sandbox *sandbox = tl_env_of(L)->sandbox;
    tl_TypeId found = 0;
    for (int i = TL_BOOL - TL_FIRST_OPEN_KIND; i < sandbox->count; i++) {
        const tl_Type *type = i < 0 ? tl_type_get(L, i + TL_FIRST_OPEN_KIND) : sandbox->rules[i].type;
        tl_TypeId match = match_name(type, name);
        if (match > 0 && !strchr(name, '`')) {
            return match;
        }
        if (match > 0) {
            // List<int> is reached through the definition that has its name.
            return (tl_TypeId)TL_ASK(L, TL_ASK_TYPE_NAMED, TL_POINTER(type->info->full_name)).integer;
        }
        found = match ? match : found;
    }
    return found;
}

bool tl_sandbox_may_name(lua_State *L, const tl_Type *type) {
    if (!tl_is_sandboxed(L) || type->id < TL_FIRST_OPEN_KIND) {
        return true;
    }
    if (tl_type_is_array(type) || type->kind == TL_NULLABLE) {
        return tl_sandbox_may_name(L, type->inner ? type->inner : tl_type_get(L, type->info->element));
    }
    const tl_Sandbox *sandbox = tl_env_of(L)->sandbox;
    for (int i = 0; i < sandbox->count; i++) {
        if (sandbox->rules[i].type == type) {
            return true;
        }
    }
    if (!tl_sandbox_lists(L, type)) {
        return false;
    }
    // Listing List<> does not open List<Secret>, which a deserializer would fill.
    tl_Relatives arguments = tl_type_relatives(L, type, TL_RELATIVES_ARGUMENTS);
    for (int i = 0; i < arguments.count; i++) {
        if (!tl_sandbox_may_name(L, tl_type_get(L, arguments.ids[i]))) {
            return false;
        }
    }
    return true;
}

void tl_sandbox_check_type_arguments(lua_State *L, const tl_TypeId *types, int count) {
    size_t bytes = 0;
    for (int i = 0; tl_is_sandboxed(L) && i < count; i++) {
        const tl_Type *type = tl_type_get(L, types[i]);
        if ((bytes += strlen(type->name)) > MOST_TYPE_ARGUMENT_BYTES) {
            tl_raise(L, "type arguments may take at most %d bytes to spell in a sandbox",
                     MOST_TYPE_ARGUMENT_BYTES);
        }
        if (!tl_sandbox_may_name(L, type)) {
            tl_raise(L, "the sandbox does not allow the type '%s'", type->name);
        }
    }
}

bool tl_sandbox_may_build(lua_State *L, const tl_Type *type, bool is_collection) {
    if (!tl_is_sandboxed(L) || tl_sandbox_lists(L, type)) {
        return true;
    }
    if (!is_collection) {
        return is_named(type, "System.Collections.IEnumerator");
    }
    // The runtime's own collections run none of the game's code as they are filled.
    return tl_type_is_array(type) || type->kind == TL_SPAN ||
           after("System.Collections.", type->info->full_name);
}
