#include "heap/walk.h"

#define LEAST_INDEX_SIZE 4096

typedef struct Walk {
    bool with_strings;
    tl_HeapTask task;
    void *context;
} Walk;

// Where the address is in the index, or where it would go.
static tl_NodeId *find(const tl_Heap *heap, const void *address) {
    size_t place = (size_t)((uint64_t)(uintptr_t)address * 0x9E3779B97F4A7C15U >> 32);
    for (;; place++) {
        tl_NodeId *entry = &heap->index[place & (heap->index_size - 1)];
        if (!*entry || heap->nodes.items[*entry].address == address) {
            return entry;
        }
    }
}

static void resize_index(tl_Heap *heap, size_t size) {
    tl_arena_free(heap->arena, heap->index);
    heap->index = tl_arena_new(heap->arena, size, sizeof *heap->index);
    heap->index_size = size;
    for (tl_NodeId node = 1; node < heap->nodes.count; node++) {
        *find(heap, heap->nodes.items[node].address) = node;
    }
}

static tl_NodeId add_node(tl_Heap *heap, tl_Object object) {
    if (!object.address || (object.type == LUA_TSTRING && !heap->has_strings)) {
        return 0;
    }
    if ((size_t)heap->nodes.count > heap->index_size / 2) {
        resize_index(heap, heap->index_size * 4);
    }
    tl_NodeId *entry = find(heap, object.address);
    if (!*entry) {
        *entry = TL_APPEND(heap->arena, heap->nodes, ((tl_Node){object.address, .type = object.type}));
    }
    return *entry;
}

static void add_edge(void *context, const tl_Link *link) {
    tl_Heap *heap = context;
    tl_NodeId target = add_node(heap, link->target);
    if (target) {
        tl_Edge edge = {link->label, target, add_node(heap, link->other), link->kind, link->strength};
        TL_APPEND(heap->arena, heap->edges, edge);
    }
}

// The nodes are their own queue.
static void build(tl_Heap *heap) {
    TL_APPEND(heap->arena, heap->nodes, (tl_Node){.type = LUA_TNONE});
    resize_index(heap, LEAST_INDEX_SIZE);
    tl_engine_visit_roots(heap->L, add_edge, heap);
    for (tl_NodeId node = 1; node < heap->nodes.count; node++) {
        tl_Node *next = &heap->nodes.items[node];
        next->first_edge = heap->edges.count;
        size_t size = tl_engine_visit_links(heap->L, (tl_Object){next->address, next->type}, add_edge, heap);
        heap->nodes.items[node].size = size;
    }
    TL_RESERVE(heap->arena, heap->nodes, 1);
    heap->nodes.items[heap->nodes.count].first_edge = heap->edges.count;
}

static int build_and_use(tl_Arena *arena, void *context) {
    const Walk *walk = context;
    tl_Heap heap = {.L = arena->L, .arena = arena, .has_strings = walk->with_strings};
    build(&heap);
    return walk->task(&heap, walk->context);
}

static int run(lua_State *L) {
    return tl_arena_run(L, build_and_use, lua_touserdata(L, 1));
}

int tl_heap_walk(lua_State *L, bool with_strings, tl_HeapTask task, void *context) {
    int top = lua_gettop(L);
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, &(Walk){with_strings, task, context});
    int frozen = tl_engine_freeze(L);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    tl_engine_thaw(L, frozen);
    return status == LUA_OK ? lua_gettop(L) - top : lua_error(L);
}

tl_NodeId tl_heap_node_at(const tl_Heap *heap, int index) {
    const void *address = tl_engine_object_at(heap->L, index).address;
    return address ? *find(heap, address) : 0;
}
