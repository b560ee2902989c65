// Memory that Lua does not count. Includes lauxlib.c, unmodified, whose string buffers would give up
// at the memory limit even where most of the heap is garbage.
#define lua_getallocf tl_engine_buffer_allocator
#include <lauxlib.c> // NOLINT(bugprone-suspicious-include)
#undef lua_getallocf

#include "engine/engine.h"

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
