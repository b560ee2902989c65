#include "heap/cycles.h"

#include "engine/collector.h"
#include "env/chores.h"
#include "env/references.h"
#include "errors/raise.h"
#include "heap/reach.h"
#include "values/proxy.h"

#define FINISHED INT32_MAX

// Where a search of one node's successors stands.
typedef struct Cursor {
    tl_NodeId node;
    int32_t wait;
    const tl_Edge *edge;
} Cursor;

typedef struct Mark {
    int32_t number; // In order of discovery, from 1; FINISHED once its component is.
    int32_t lowest; // The least number that it is known to reach.
    int32_t part;   // What stands for all the proxies that it reaches; 0 if there is none.
} Mark;

// The three arrays at the end are those of TL_ASK_CYCLES.
typedef struct Mirror {
    tl_Heap *heap;
    tl_Reach rooted;
    Mark *marks;
    int32_t discovered;
    int32_t group_count;
    TL_ARRAY(Cursor) path;
    tl_Integers open; // Nodes whose component has yet to finish.
    tl_Integers handles;
    tl_Integers groups;
    tl_Integers holders;
} Mirror;

static Cursor cursor_at(const Mirror *mirror, tl_NodeId node) {
    return (Cursor){node, mirror->rooted.arrivals[node].first_wait, tl_heap_edges(mirror->heap, node)};
}

// The next node that this one keeps alive and Lua's roots do not, or 0. A weak key keeps its values
// in rooted tables; any other table keeps its own, which errs on the safe side.
static tl_NodeId next_successor(const Mirror *mirror, Cursor *cursor) {
    const tl_Edge *end = tl_heap_edges_end(mirror->heap, cursor->node);
    while (cursor->edge < end || cursor->wait) {
        const tl_Wait *wait = &mirror->rooted.waits.items[cursor->wait];
        const tl_Edge *edge = cursor->wait ? wait->edge : cursor->edge++;
        cursor->wait = wait->next;
        if (edge->strength != TL_WEAK && !mirror->rooted.arrivals[edge->target].is_reached) {
            return edge->target;
        }
    }
    return 0;
}

static void add_to_group(Mirror *mirror, int32_t part) {
    TL_APPEND(mirror->heap->arena, mirror->groups, part);
}

// Gives the open nodes from `first` on, which all reach each other, one part between them.
static void finish_component(Mirror *mirror, int32_t first) {
    tl_Integers *groups = &mirror->groups;
    int32_t start = groups->count;
    add_to_group(mirror, 0);
    for (int32_t i = first; i < mirror->open.count; i++) {
        Cursor cursor = cursor_at(mirror, mirror->open.items[i]);
        tl_Handle handle = tl_heap_handle(mirror->heap, cursor.node);
        if (handle > 0) {
            add_to_group(mirror, 1 + TL_APPEND(mirror->heap->arena, mirror->handles, handle));
        }
        for (tl_NodeId next = 0; (next = next_successor(mirror, &cursor));) {
            int32_t part = mirror->marks[next].part;
            if (part && part != groups->items[groups->count - 1]) {
                add_to_group(mirror, part);
            }
        }
    }
    int32_t size = groups->items[start] = groups->count - start - 1;
    int32_t part = size > 1 ? -++mirror->group_count : groups->items[groups->count - 1];
    if (size <= 1) {
        groups->count = start;
    }
    while (mirror->open.count > first) {
        mirror->marks[mirror->open.items[--mirror->open.count]] = (Mark){FINISHED, FINISHED, part};
    }
}

static void discover(Mirror *mirror, tl_NodeId node) {
    mirror->discovered++;
    mirror->marks[node] = (Mark){mirror->discovered, mirror->discovered, 0};
    TL_APPEND(mirror->heap->arena, mirror->open, node);
    TL_APPEND(mirror->heap->arena, mirror->path, cursor_at(mirror, node));
}

static void lower(Mark *mark, const Mark *successor) {
    mark->lowest = successor->lowest < mark->lowest ? successor->lowest : mark->lowest;
}

// Tarjan's strongly connected components, with a stack of its own.
static int32_t condense(Mirror *mirror, tl_NodeId start) {
    Mark *marks = mirror->marks;
    if (!marks[start].number && !mirror->rooted.arrivals[start].is_reached) {
        discover(mirror, start);
    }
    while (mirror->path.count) {
        Cursor *cursor = &mirror->path.items[mirror->path.count - 1];
        tl_NodeId node = cursor->node;
        tl_NodeId next = next_successor(mirror, cursor);
        if (next && !marks[next].number) {
            discover(mirror, next);
        } else if (next) {
            lower(&marks[node], &marks[next]);
        } else if (mirror->path.count--, marks[node].lowest < marks[node].number) {
            lower(&marks[cursor[-1].node], &marks[node]);
        } else {
            int32_t first = mirror->open.count - 1;
            while (mirror->open.items[first] != node) {
                first--;
            }
            finish_component(mirror, first);
        }
    }
    return marks[start].part;
}

static void plan(Mirror *mirror) {
    tl_Heap *heap = mirror->heap;
    for (const tl_Edge *root = tl_heap_edges(heap, 0); root < tl_heap_edges_end(heap, 0); root++) {
        tl_reach_add(&mirror->rooted, root->target, 0, root);
    }
    for (tl_Reference builtin = TL_GLOBALS; builtin < TL_BUILTIN_END; builtin++) {
        tl_reach_add(&mirror->rooted, tl_heap_node_of_reference(heap, builtin), 0, NULL);
    }
    tl_reach_spread(&mirror->rooted);

    tl_NodeId held = tl_heap_node_of_pinned(heap, tl_env_of(heap->L)->references.values);
    for (const tl_Edge *edge = tl_heap_edges(heap, held); edge < tl_heap_edges_end(heap, held); edge++) {
        if (!mirror->rooted.arrivals[edge->target].is_reached) {
            int32_t part = condense(mirror, edge->target);
            TL_APPEND(heap->arena, mirror->holders, (int32_t)edge->label.index);
            TL_APPEND(heap->arena, mirror->holders, part);
        }
    }
}

static int collect(tl_Heap *heap, void *context) {
    lua_State *L = heap->L;
    tl_Env *env = tl_env_of(L);
    Mirror mirror = {.heap = heap, .rooted = tl_reach_begin(heap)};
    mirror.marks = tl_arena_new(heap->arena, (size_t)heap->nodes.count, sizeof(Mark));
    plan(&mirror);
    if (!mirror.holders.count) {
        return 0;
    }
    TL_ASK(L, TL_ASK_CYCLES, TL_POINTER(mirror.handles.items), TL_INTEGER(mirror.handles.count),
           TL_POINTER(mirror.groups.items), TL_INTEGER(mirror.groups.count), TL_POINTER(mirror.holders.items),
           TL_INTEGER(mirror.holders.count));

    // Nothing below can fail, so no proxy is left with a handle that means nothing.
    for (int32_t i = 0; i < mirror.handles.count; i++) {
        if (mirror.handles.items[i]) {
            tl_proxy_detach(env, env->shared->objects[mirror.handles.items[i]].proxy);
            ++*(int32_t *)context;
        }
    }
    for (int32_t i = 0; i < mirror.holders.count; i += 2) {
        if (mirror.holders.items[i]) {
            tl_reference_clear(L, mirror.holders.items[i]);
        }
    }
    return 0;
}

int32_t tl_cycles_collect(lua_State *L) {
    if (tl_engine_collector(L).phase == TL_COLLECTOR_BUSY) {
        tl_raise(L, "cannot collect cycles from inside a finalizer");
    }
    // With no finalizer pending, no script runs until the last collection has cleared weak tables.
    tl_chores_collect(L);
    int32_t count = 0;
    tl_heap_walk(L, false, collect, &count);
    tl_chores_collect_and_shrink(L);
    return count;
}
