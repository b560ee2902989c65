#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "engine/weak_mode.h"

#undef lua_newstate
#undef lua_close

// Until it is measured, no block is large enough to be taken for a userdata.
size_t tl_userdata_offset = SIZE_MAX / 2;

static void *resize_block(void *context, void *block, size_t old_size, size_t new_size) {
    const tl_State *state = context;
    if (new_size == 0 && block && old_size >= tl_userdata_offset + sizeof(tl_Seal)) {
        *(volatile tl_Seal *)((char *)block + tl_userdata_offset) = 0;
    }
    return state->resize(state->resize_context, block, old_size, new_size);
}

static void *resize_and_note(void *context, void *block, size_t old_size, size_t new_size) {
    return ((tl_State *)context)->last_block = resize_block(context, block, old_size, new_size);
}

int tl_state_keep_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    tl_make_weak(L, mode);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static int keep_text(lua_State *L, const char *text) {
    lua_pushstring(L, text);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void measure_userdata(lua_State *L, tl_State *state) {
    lua_setallocf(L, resize_and_note, state);
    const char *bytes = (const char *)tl_sealed_push(L, 0, 0) - sizeof(tl_Seal);
    lua_setallocf(L, resize_block, state);
    __atomic_store_n(&tl_userdata_offset, (size_t)(bytes - state->last_block), __ATOMIC_RELAXED);
}

static int populate(lua_State *L) {
    tl_State *state = tl_state_of(L);
    measure_userdata(L, state);
    state->main = L;
    state->side = lua_newthread(L);
    luaL_ref(L, LUA_REGISTRYINDEX);
    state->proxies = tl_state_keep_weak_table(L, "v");
    state->survivors = tl_state_keep_weak_table(L, "k");
    state->out_of_memory = keep_text(L, "not enough memory");
    state->stack_overflow = keep_text(L, "stack overflow");
    state->index_name = keep_text(L, "__index");
    lua_pushboolean(L, false);
    state->met = luaL_ref(L, LUA_REGISTRYINDEX);
    tl_jobs_open(L);
#if LUA_VERSION_NUM == 501
    tl_wide_open(L);
#endif
    return 0;
}

static bool try_call(lua_State *L, lua_CFunction function) {
#if LUA_VERSION_NUM == 501
    return lua_cpcall(L, function, NULL) == LUA_OK;
#else
    lua_pushcfunction(L, function);
    return lua_pcall(L, 0, 0, 0) == LUA_OK;
#endif
}

lua_State *tl_state_open(lua_Alloc resize, void *context) {
    tl_State *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->resize = resize;
    state->resize_context = context;
#if LUA_VERSION_NUM == 505
    lua_State *L = lua_newstate(resize_block, state, luaL_makeseed(NULL));
#else
    lua_State *L = lua_newstate(resize_block, state);
#endif
    if (L && try_call(L, populate)) {
        return L;
    }
    if (L) {
        lua_close(L);
    }
    free(state);
    return NULL;
}

void tl_state_close(lua_State *L) {
    tl_State *state = tl_state_of(L);
    lua_close(L);
    free(state);
}

// The one thing that the public API cannot do is put off a step of the collector: stopping and
// restarting it loses its pace. So the build renames the step in the file that holds the API to the
// function below, and names the real one TL_COLLECTOR_STEP. A skipped step is still owed.
#if LUA_VERSION_NUM == 501 && defined(__i386__)
#define STEP_FUNCTION __attribute__((fastcall, visibility("hidden"))) int
#elif LUA_VERSION_NUM == 501
#define STEP_FUNCTION __attribute__((visibility("hidden"))) int
#else
#define STEP_FUNCTION __attribute__((visibility("hidden"))) void
#endif

STEP_FUNCTION TL_COLLECTOR_STEP(lua_State *L);
STEP_FUNCTION tl_state_step(lua_State *L);

STEP_FUNCTION tl_state_step(lua_State *L) {
    tl_State *state = tl_state_of(L);
    state->is_step_due = state->skips_step || state->quiet_depth > 0;
    // An error may have left it set, and must not stop the collector for good.
    state->skips_step = false;
    if (!state->is_step_due) {
        TL_COLLECTOR_STEP(L);
    }
#if LUA_VERSION_NUM == 501
    return 0;
#endif
}
