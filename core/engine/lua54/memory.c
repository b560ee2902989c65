// Memory that Lua does not allocate itself. Includes lauxlib.c, unmodified, whose string buffers would give
// up at the memory limit even where most of the heap is garbage.
#define lua_getallocf tl_engine_buffer_allocator
#include <lauxlib.c> // NOLINT(bugprone-suspicious-include)
#undef lua_getallocf

#include "env/env.h"

GCObject *tl_engine_new_box_object(lua_State *L, size_t size) {
    global_State *global = G(L);
    // A C module may have wrapped the allocator.
    bool is_ours = global->frealloc == tl_allocator_resize;
    GCObject *object = is_ours ? tl_allocator_try_pool(&tl_env_of(L)->allocator, size) : NULL;
    if (TL_UNLIKELY(!object)) {
        object = luaC_newobj(L, LUA_VUSERDATA, size);
        object->marked |= TL_BOX_MARK;
        return object;
    }
    global->GCdebt += (l_mem)size;
    object->next = global->allgc;
    object->tt = LUA_VUSERDATA;
    object->marked = luaC_white(global) | TL_BOX_MARK;
    return global->allgc = object;
}

void *tl_engine_resize(lua_State *L, void *block, size_t old_size, size_t new_size) {
    void *resized = luaM_realloc_(L, block, old_size, new_size);
    if (resized || new_size == 0) {
        G(L)->GCdebt -= (l_mem)new_size - (l_mem)old_size;
    }
    return resized;
}

static void *resize_buffer(void *L, void *block, size_t old_size, size_t new_size) {
    return tl_engine_resize(L, block, old_size, new_size);
}

lua_Alloc tl_engine_buffer_allocator(lua_State *L, void **context) {
    *context = L;
    return resize_buffer;
}
