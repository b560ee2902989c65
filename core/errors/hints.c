#include "errors/hints.h"

#include "dialects/dialect.h"
#include "errors/raise.h"
#include "sandbox/sandbox.h"
#include "types/members.h"

// `Type.out` is the nil that holds an `out` parameter's place, and a dictionary may lack any key.
static bool is_error(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    return tl_dialect_has(L, TL_SWITCH_STRICT_MEMBERS) &&
           (is_static ? strcmp(name, "out") != 0 : !tl_member_is_keyed_by_name(L, type));
}

void tl_hint_note_miss(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    if (is_error(L, type, is_static, name)) {
        tl_hint_push_missing(L, type, is_static, name);
        tl_raise_message(L);
    }
    tl_Env *env = tl_env_of(L);
    tl_Miss *miss = &env->misses[env->next_miss % TL_RECENT_MISSES];
    size_t length = strlen(name);
    if (length < sizeof miss->name) {
        env->next_miss++;
        miss->type = type;
        miss->is_static = is_static;
        memcpy(miss->name, name, length + 1);
    }
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Edits cost 2, and a change of case only 1. Two letters swapped are one edit.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][sizeof((tl_Nearest *)NULL)->name + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = 2 * (i + j);
                continue;
            }
            int change = a[i - 1] == b[j - 1] ? 0 : (a[i - 1] | 32) == (b[j - 1] | 32) ? 1 : 2;
            row[j] = least(above[j - 1] + change, least(above[j], row[j - 1]) + 2);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 2);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void tl_nearest_consider(tl_Nearest *nearest, const char *name, size_t length) {
    size_t wanted_length = strlen(nearest->wanted);
    if (length >= sizeof nearest->name || wanted_length >= sizeof nearest->name) {
        return;
    }
    int distance = edit_distance(nearest->wanted, (int)wanted_length, name, (int)length);
    bool is_better = !nearest->name[0] || distance < nearest->distance ||
                     (distance == nearest->distance && strncmp(name, nearest->name, length) < 0);
    if (distance > 0 && distance <= 2 + 2 * ((int)wanted_length / 5) && is_better) {
        nearest->distance = distance;
        memcpy(nearest->name, name, length);
        nearest->name[length] = '\0';
    }
}

const char *tl_nearest_push(lua_State *L, const tl_Nearest *nearest) {
    return nearest->name[0] ? lua_pushfstring(L, "; did you mean '%s'?", nearest->name)
                            : lua_pushliteral(L, "");
}

const char *tl_nearest_push_or_stripped(lua_State *L, const tl_Nearest *nearest) {
    return !nearest->name[0] && (tl_env_of(L)->flags & TL_OPTION_STRIPPED)
               ? lua_pushliteral(L, "; the build may have stripped it (see [LuaCallCSharp])")
               : tl_nearest_push(L, nearest);
}

static const char *push_advice(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    // A sandbox gives away no names.
    if (tl_is_sandboxed(L)) {
        return lua_pushliteral(L, " that the sandbox allows");
    }
    int flags = is_static ? TL_FIND_STATIC : 0;
    tl_member_push_names(L, type, !is_static);
    bool is_on_other_side = lua_getfield(L, -1, name) == LUA_TBOOLEAN;
    if (is_on_other_side) {
        return is_static ? "; it needs an instance: use ':' on one" : "; it is static: use '.' on the type";
    }
    const tl_MemberInfo *hidden =
        TL_ASK(L, TL_ASK_MEMBER, TL_INTEGER(type->id), TL_POINTER(name), TL_INTEGER(flags | TL_FIND_PRIVATE))
            .pointer;
    if (hidden && hidden->kind != TL_MEMBER_NONE) {
        return tl_dialect_is_chosen(L) ? "; it is not public, or an attribute hides or renames it"
                                       : "; it is not public (see xlua.private_accessible)";
    }
    tl_Nearest nearest = {.wanted = name};
    tl_member_push_names(L, type, is_static);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_isboolean(L, -1)) {
            tl_nearest_consider(&nearest, lua_tostring(L, -2), lua_rawlen(L, -2));
        }
    }
    return tl_nearest_push_or_stripped(L, &nearest);
}

const char *tl_hint_push_missing(lua_State *L, tl_Type *type, bool is_static, const char *name) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const char *advice = push_advice(L, type, is_static, name);
    lua_pushfstring(L, "'%s' has no member '%s'%s", type->name, name, advice);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
    return lua_tostring(L, -1);
}

void tl_hint_append(lua_State *L) {
    const char *subject = strstr(lua_tostring(L, -1), "a nil value (") + strlen("a nil value (");
    if (strncmp(subject, "field '", strlen("field '")) != 0 &&
        strncmp(subject, "method '", strlen("method '")) != 0) {
        return;
    }
    const char *name = strchr(subject, '\'') + 1;
    const tl_Env *env = tl_env_of(L);
    for (unsigned age = 1; age <= TL_RECENT_MISSES; age++) {
        tl_Miss miss = env->misses[(env->next_miss - age) % TL_RECENT_MISSES];
        size_t length = strlen(miss.name);
        if (miss.type && strncmp(name, miss.name, length) == 0 && name[length] == '\'') {
            lua_pushliteral(L, ": ");
            tl_hint_push_missing(L, miss.type, miss.is_static, miss.name);
            lua_concat(L, 3);
            return;
        }
    }
}
