#include "reload/work.h"

#include <string.h>

#include "env/env.h"

typedef struct Links {
    tl_Arena *arena;
    TL_ARRAY(tl_Object) targets;
} Links;

tl_Id tl_work_id(tl_Work *work, int index) {
    lua_State *L = work->L;
    index = lua_absindex(L, index);
    if (lua_type(L, index) == LUA_TSTRING || !tl_engine_object_at(L, index).address) {
        return 0;
    }
    tl_Id id = tl_heap_node_at(work->heap, index);
    if (id) {
        return id;
    }
    lua_pushvalue(L, index);
    lua_rawget(L, TL_WORK_FRESH);
    id = (tl_Id)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!id) {
        id = tl_work_add(work, index, (tl_Traits){.marks = tl_work_owns(work, index) ? TL_MARK_OWN : 0});
        lua_pushvalue(L, index);
        lua_pushinteger(L, id);
        lua_rawset(L, TL_WORK_FRESH);
    }
    return id;
}

tl_Id tl_work_add(tl_Work *work, int index, tl_Traits traits) {
    tl_Id id = -TL_APPEND(work->heap->arena, work->fresh, traits) - 1;
    lua_pushvalue(work->L, index);
    lua_rawseti(work->L, TL_WORK_FRESH, -id);
    return id;
}

void tl_work_push(const tl_Work *work, tl_Id id) {
    if (id > 0) {
        tl_heap_push(work->heap, id);
    } else {
        lua_rawgeti(work->L, TL_WORK_FRESH, -id);
    }
}

bool tl_work_is_own_source(const tl_Work *work, const char *source) {
    return strcmp(source, work->old_source) == 0 || strcmp(source, work->new_source) == 0;
}

bool tl_work_owns(const tl_Work *work, int index) {
    if (!tl_is_lua_function(work->L, index)) {
        return false;
    }
    lua_Debug code;
    lua_pushvalue(work->L, index);
    lua_getinfo(work->L, ">S", &code);
    return tl_work_is_own_source(work, code.source);
}

int tl_work_line(const tl_Work *work, tl_Id function) {
    lua_Debug code;
    tl_work_push(work, function);
    lua_getinfo(work->L, ">S", &code);
    return code.linedefined;
}

int tl_work_find_upvalue(lua_State *L, int function, const char *name) {
    const char *each = NULL;
    for (int n = 1; (each = lua_getupvalue(L, function, n)); n++) {
        lua_pop(L, 1);
        if (strcmp(each, name) == 0) {
            return n;
        }
    }
    return 0;
}

void tl_work_copy_entries(lua_State *L, int from, int to) {
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
}

static void find_own_functions(tl_Work *work) {
    lua_State *L = work->L;
    const void *last_code = NULL;
    bool is_own = false;
    for (tl_Id node = 1; node < work->heap->nodes.count; node++) {
        if (work->heap->nodes.items[node].type != LUA_TFUNCTION) {
            continue;
        }
        tl_work_push(work, node);
        const void *code = tl_is_lua_function(L, -1) ? tl_engine_code_of(L, -1) : NULL;
        is_own = code == last_code ? is_own : tl_work_owns(work, -1);
        last_code = code;
        if (is_own) {
            work->old[node].marks |= TL_MARK_OWN;
            TL_APPEND(work->heap->arena, work->own, node);
        }
        lua_pop(L, 1);
    }
}

static void add_target(void *context, const tl_Link *link) {
    Links *links = context;
    TL_APPEND(links->arena, links->targets, link->target);
}

static void meet_targets(tl_Work *work, Links *links, tl_Id holder) {
    lua_State *L = work->L;
    links->targets.count = 0;
    tl_work_push(work, holder);
    tl_engine_visit_links(L, tl_engine_object_at(L, -1), add_target, links);
    for (int32_t i = 0; i < links->targets.count; i++) {
        tl_engine_push_object(L, links->targets.items[i]);
        tl_work_id(work, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    tl_work_traits(work, holder)->marks |= TL_MARK_HOLDER;
}

// A fresh object can only be reached through an old one that changed, or through the host.
static void find_fresh_objects(tl_Work *work) {
    Links links = {.arena = work->heap->arena};
    tl_pinned_push(work->L, tl_env_of(work->L)->references.values);
    meet_targets(work, &links, tl_work_id(work, -1));
    tl_pinned_push(work->L, tl_env_of(work->L)->references.bridged);
    meet_targets(work, &links, tl_work_id(work, -1));
    lua_pop(work->L, 2);
    for (int32_t i = 0; i < work->saved.count; i++) {
        meet_targets(work, &links, work->saved.items[i]);
    }
    for (tl_Id id = -1; id >= -work->fresh.count; id--) {
        meet_targets(work, &links, id);
    }
}

// Marks the values of the table on top, but for that of `except`, and pops it.
static void mark_values(tl_Work *work, int mark, const char *except) {
    lua_State *L = work->L;
    lua_pushstring(L, except);
    lua_rawget(L, -2);
    for (lua_pushnil(L); lua_next(L, -3); lua_pop(L, 1)) {
        if (lua_istable(L, -1) && !lua_rawequal(L, -1, -3)) {
            tl_Id id = tl_work_id(work, -1);
            tl_work_traits(work, id)->marks |= (uint8_t)mark;
        }
    }
    lua_pop(L, 2);
}

// Notes, in the table at `codes`, true for all code inside the function on top and false for its own.
// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the nesting.
static void note_inner_code(lua_State *L, int codes, bool is_inner) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const void *code = tl_engine_code_of(L, -1);
    bool is_known = lua_rawgetp(L, codes, code) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_inner || !is_known) {
        lua_pushboolean(L, is_inner);
        lua_rawsetp(L, codes, code);
    }
    for (int n = 0; !is_known && tl_engine_push_inner(L, -1, n); n++) {
        note_inner_code(L, codes, true);
        lua_pop(L, 1);
    }
}

static void mark_inner_functions(tl_Work *work) {
    lua_State *L = work->L;
    lua_newtable(L);
    int codes = lua_gettop(L);
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = -work->fresh.count; i < work->own.count; i++, lua_settop(L, codes)) {
            tl_Id id = i < 0 ? i : work->own.items[i];
            if (!tl_work_is(work, id, TL_MARK_OWN)) {
                continue;
            }
            tl_work_push(work, id);
            bool is_known = lua_rawgetp(L, codes, tl_engine_code_of(L, -1)) != LUA_TNIL;
            tl_work_traits(work, id)->marks |= lua_toboolean(L, -1) ? TL_MARK_INNER : 0;
            lua_pop(L, 1);
            // A script may keep a main chunk, but what that makes is the module's top level.
            if (!is_known && tl_work_line(work, id) > 0) {
                note_inner_code(L, codes, false);
            }
        }
    }
    lua_pop(L, 1);
}

void tl_work_survey(tl_Work *work) {
    lua_State *L = work->L;
    find_own_functions(work);
    find_fresh_objects(work);
    mark_inner_functions(work);
    lua_pushglobaltable(L);
    mark_values(work, TL_MARK_GLOBAL, "");
    lua_pushvalue(L, TL_WORK_LOADED);
    mark_values(work, TL_MARK_MODULE, work->module);
}

int32_t *tl_work_align(const tl_Work *work, tl_Hashes old, tl_Hashes fresh) {
    int32_t *partners = tl_arena_new(work->heap->arena, (size_t)old.count + 1, sizeof *partners);
    bool *is_taken = tl_arena_new(work->heap->arena, (size_t)fresh.count + 1, sizeof *is_taken);
    for (int pass = 0; pass < (old.count == fresh.count ? 2 : 1); pass++) {
        for (int32_t i = 0, first = 0; i < old.count; i++) {
            for (int32_t j = first; j < fresh.count && !partners[i]; j++) {
                if (!is_taken[j] && (pass == 1 || (old.items[i] && old.items[i] == fresh.items[j]))) {
                    partners[i] = j + 1;
                    is_taken[j] = true;
                }
                first += j == first && is_taken[j];
            }
        }
    }
    return partners;
}
