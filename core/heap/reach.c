#include "heap/reach.h"

#include "env/references.h"

static tl_NodeId pop_node(const tl_Heap *heap) {
    tl_NodeId node = tl_heap_node_at(heap, -1);
    lua_pop(heap->L, 1);
    return node;
}

tl_NodeId tl_heap_node_of_reference(const tl_Heap *heap, tl_Reference reference) {
    tl_pinned_push(heap->L, tl_env_of(heap->L)->references.values);
    lua_rawgeti(heap->L, -1, reference);
    lua_remove(heap->L, -2);
    return pop_node(heap);
}

tl_NodeId tl_heap_node_of_pinned(const tl_Heap *heap, tl_Pinned table) {
    tl_pinned_push(heap->L, table);
    return pop_node(heap);
}

tl_Box *tl_heap_box(const tl_Heap *heap, tl_NodeId node) {
    if (heap->nodes.items[node].type != LUA_TUSERDATA) {
        return NULL;
    }
    tl_heap_push(heap, node);
    tl_Box *box = tl_box(tl_in(heap->L, -1));
    lua_pop(heap->L, 1);
    return box;
}

tl_Handle tl_heap_handle(const tl_Heap *heap, tl_NodeId node) {
    const tl_Box *box = tl_heap_box(heap, node);
    return box ? box->handle : 0;
}

tl_Reach tl_reach_begin(tl_Heap *heap) {
    const tl_References *references = &tl_env_of(heap->L)->references;
    tl_Reach reach = {.heap = heap};
    reach.arrivals = tl_arena_new(heap->arena, (size_t)heap->nodes.count, sizeof(tl_Arrival));
    reach.arrivals[0].is_reached = true;
    reach.arrivals[tl_heap_node_of_pinned(heap, references->values)].is_reached = true;
    reach.arrivals[tl_heap_node_of_pinned(heap, references->bridged)].is_reached = true;
    TL_APPEND(heap->arena, reach.waits, (tl_Wait){0});
    return reach;
}

bool tl_reach_add(tl_Reach *reach, tl_NodeId node, tl_NodeId parent, const tl_Edge *edge) {
    tl_Arrival *arrival = &reach->arrivals[node];
    if (arrival->is_reached) {
        return false;
    }
    *arrival = (tl_Arrival){true, parent, edge, arrival->first_wait};
    TL_APPEND(reach->heap->arena, reach->order, node);
    return true;
}

static void follow(tl_Reach *reach, tl_NodeId node, const tl_Edge *edge) {
    tl_Arrival *key = &reach->arrivals[edge->other];
    if (edge->strength == TL_EPHEMERAL && !key->is_reached) {
        key->first_wait =
            TL_APPEND(reach->heap->arena, reach->waits, ((tl_Wait){edge, node, key->first_wait}));
    } else if (edge->strength != TL_WEAK) {
        tl_reach_add(reach, edge->target, node, edge);
    }
}

void tl_reach_spread(tl_Reach *reach) {
    while (reach->spread_count < reach->order.count) {
        tl_NodeId node = reach->order.items[reach->spread_count++];
        const tl_Edge *end = tl_heap_edges_end(reach->heap, node);
        for (const tl_Edge *edge = tl_heap_edges(reach->heap, node); edge < end; edge++) {
            follow(reach, node, edge);
        }
        for (int32_t i = reach->arrivals[node].first_wait; i; i = reach->waits.items[i].next) {
            const tl_Wait *wait = &reach->waits.items[i];
            tl_reach_add(reach, wait->edge->target, wait->table, wait->edge);
        }
    }
}
