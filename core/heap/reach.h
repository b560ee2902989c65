// What is alive, given some roots, by the collector's own rules: weak links hold nothing, and a
// value under a weak key needs both its table and its key. Breadth first, so paths are shortest.
#ifndef TL_REACH_H
#define TL_REACH_H

#include "heap/walk.h"

typedef struct tl_Arrival {
    bool is_reached;
    tl_NodeId parent;
    const tl_Edge *edge; // NULL where the caller added the node.
    int32_t first_wait;
} tl_Arrival;

// A value in a table that has been reached, whose weak key has not. Wait 0 ends a list.
typedef struct tl_Wait {
    const tl_Edge *edge;
    tl_NodeId table;
    int32_t next;
} tl_Wait;

typedef struct tl_Reach {
    tl_Heap *heap;
    tl_Arrival *arrivals; // By node.
    tl_Integers order;    // Parents come before their children.
    int32_t spread_count;
    TL_ARRAY(tl_Wait) waits;
} tl_Reach;

// Nothing is reached yet, and the tables that anchor what the host holds never will be.
tl_Reach tl_reach_begin(tl_Heap *heap);

// False for node 0, and if it had been reached before.
bool tl_reach_add(tl_Reach *reach, tl_NodeId node, tl_NodeId parent, const tl_Edge *edge);

// Adds all that the nodes added so far keep alive.
void tl_reach_spread(tl_Reach *reach);

// The node of a value that the host holds, or 0.
tl_NodeId tl_heap_node_of_reference(const tl_Heap *heap, tl_Reference reference);

// The node of a pinned table.
tl_NodeId tl_heap_node_of_pinned(const tl_Heap *heap, tl_Pinned table);

// NULL unless the node stands for a host value.
tl_Box *tl_heap_box(const tl_Heap *heap, tl_NodeId node);

// Above 0 if the node is a proxy.
tl_Handle tl_heap_handle(const tl_Heap *heap, tl_NodeId node);

#endif
