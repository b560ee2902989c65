// The one walk of the Lua heap. It does not recurse, and takes time and memory linear in the heap.
//
// It gives a graph of every object that anything can still reach: from Lua's roots, from what the
// host holds, through weak tables, and from objects that wait for their finalizers.
#ifndef TL_WALK_H
#define TL_WALK_H

#include "engine/objects.h"
#include "heap/arena.h"

// An index into `nodes`. Node 0 is no object: its edges lead to the roots.
typedef int32_t tl_NodeId;

typedef struct tl_Node {
    const void *address;
    size_t size;
    int32_t first_edge; // Its edges end where the next node's begin.
    int32_t type;       // LUA_TTABLE and so on.
} tl_Node;

// A tl_Link, with its objects as nodes.
typedef struct tl_Edge {
    tl_Label label;
    tl_NodeId target;
    tl_NodeId other;
    uint8_t kind;
    uint8_t strength;
} tl_Edge;

typedef struct tl_Heap {
    lua_State *L;
    tl_Arena *arena;
    TL_ARRAY(tl_Node) nodes;
    TL_ARRAY(tl_Edge) edges;
    bool has_strings;
    tl_NodeId *index; // A hash table of nodes, by address.
    size_t index_size;
} tl_Heap;

// Nothing is collected while it runs, so it may allocate, and change objects; the graph stays as it
// was. Like a C function, it starts with an empty stack and returns how many results it leaves.
typedef int (*tl_HeapTask)(tl_Heap *heap, void *context);

// Walks the heap and gives the graph to `task`. Strings are nodes only if `with_strings`. Returns
// how many results there are.                                                         [-0, +n, e]
int tl_heap_walk(lua_State *L, bool with_strings, tl_HeapTask task, void *context);

// The node of the value at `index`, or 0 if it has none.
tl_NodeId tl_heap_node_at(const tl_Heap *heap, int index);

static inline void tl_heap_push(const tl_Heap *heap, tl_NodeId node) { // [-0, +1, -]
    const tl_Node *object = &heap->nodes.items[node];
    tl_engine_push_object(heap->L, (tl_Object){object->address, object->type});
}

static inline const tl_Edge *tl_heap_edges(const tl_Heap *heap, tl_NodeId node) {
    return heap->edges.items + heap->nodes.items[node].first_edge;
}

static inline const tl_Edge *tl_heap_edges_end(const tl_Heap *heap, tl_NodeId node) {
    return tl_heap_edges(heap, node + 1);
}

#endif
