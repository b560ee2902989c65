#include <string.h>

#include "errors/raise.h"
#include "reload/work.h"

// A module of data may differ in every value.
#define MAX_KEPT 100

// Appends the line on top, unless the list has it. The list is its own set.
static void add_line(lua_State *L, int list) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, list) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, list);
        lua_pushvalue(L, -2);
        lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
    }
    lua_pop(L, 2);
}

void tl_report_function(tl_Work *work, tl_Id function, const char *problem) {
    if (work->is_quiet || tl_work_is(work, function, TL_MARK_REPORTED)) {
        return;
    }
    tl_work_traits(work, function)->marks |= TL_MARK_REPORTED;
    lua_Debug code;
    tl_work_push(work, function);
    lua_getinfo(work->L, ">S", &code);
    lua_pushfstring(work->L, "%s:%d: this function %s", code.short_src, code.linedefined, problem);
    add_line(work->L, TL_WORK_OUTDATED);
}

void tl_report_call(const tl_Work *work, const lua_Debug *call, bool is_suspended) {
    lua_pushfstring(work->L, "%s:%d: %s here, and finishes the function in old code", call->short_src,
                    call->currentline, is_suspended ? "a coroutine is suspended" : "a call is in progress");
    add_line(work->L, TL_WORK_OUTDATED);
}

void tl_report_kept(const tl_Work *work, const char *holder, int key, int old, int fresh) {
    lua_State *L = work->L;
    int top = lua_gettop(L);
    if (lua_rawlen(L, TL_WORK_KEPT) < MAX_KEPT) {
        const char *name =
            !key                              ? lua_pushfstring(L, "local %s", holder)
            : lua_type(L, key) != LUA_TSTRING ? lua_pushfstring(L, "%s[%s]", holder, tl_describe_key(L, key))
            : !strcmp(lua_tostring(L, key), "#")
                ? lua_pushfstring(L, "#%s", holder)
                : lua_pushfstring(L, "%s%s%s", holder, *holder ? "." : "", lua_tostring(L, key));
        const char *had = tl_describe_key(L, old);
        lua_pushfstring(L, "%s stays %s; the new source gives %s", name, had, tl_describe_key(L, fresh));
        add_line(L, TL_WORK_KEPT);
    }
    lua_settop(L, top);
}

static void set_list(lua_State *L, int list, const char *name) {
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
    lua_setfield(L, -2, name);
}

static lua_Integer count_updated(const tl_Work *work) {
    lua_Integer updated = 0;
    for (int32_t i = 0; i < work->own.count; i++) {
        updated += work->old[work->own.items[i]].partner != 0;
    }
    return updated;
}

void tl_report_push(const tl_Work *work) {
    lua_State *L = work->L;
    lua_newtable(L);
    lua_pushinteger(L, count_updated(work));
    lua_setfield(L, -2, "updated");
    set_list(L, TL_WORK_OUTDATED, "outdated");
    set_list(L, TL_WORK_KEPT, "kept");
}

static void add_list(lua_State *L, luaL_Buffer *text, int list, char initial) {
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, list); i++) {
        luaL_addlstring(text, (char[]){'\0', initial}, 2);
        lua_rawgeti(L, list, i);
        luaL_addvalue(text);
    }
}

void tl_report_push_packed(const tl_Work *work) {
    lua_State *L = work->L;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    lua_pushinteger(L, count_updated(work));
    luaL_addvalue(&text);
    add_list(L, &text, TL_WORK_OUTDATED, 'o');
    add_list(L, &text, TL_WORK_KEPT, 'k');
    luaL_pushresult(&text);
}
