#include "heap/holders.h"

#include "env/chores.h"
#include "types/type.h"
#include "values/text.h"

// A longer path loses its middle.
#define LONGEST_PATH 40

typedef struct Query {
    tl_Object wanted;
    tl_HoldersTask task;
    void *context;
} Query;

static int32_t add_origin(tl_Holders *holders, const char *text) {
    int32_t origin = holders->words.count;
    tl_words_add(holders->reach.heap->arena, &holders->words, text);
    tl_words_end(holders->reach.heap->arena, &holders->words);
    return origin;
}

static void add_root(tl_Holders *holders, tl_NodeId node, const char *name) {
    if (tl_reach_add(&holders->reach, node, 0, NULL)) {
        holders->origins[node] = add_origin(holders, name);
    }
}

static int32_t add_host_origin(tl_Holders *holders, const tl_Value *text) {
    tl_Heap *heap = holders->reach.heap;
    int32_t origin = holders->words.count;
    const char *bytes = tl_text_scratch(tl_env_of(heap->L), text);
    for (int32_t i = 0; i < text->count; i++) {
        TL_APPEND(heap->arena, holders->words, bytes[i]);
    }
    tl_words_end(heap->arena, &holders->words);
    return origin;
}

// Adds what the host finds under `parent`. Returns whether that includes `root`.
static bool search_host(tl_Holders *holders, tl_Search search, int32_t id, tl_NodeId parent, tl_NodeId root) {
    tl_Heap *heap = holders->reach.heap;
    bool is_cycle = false;
    for (;; search = TL_SEARCH_ON) {
        tl_Question question = {.slots = {TL_INTEGER(search), TL_INTEGER(id)}};
        tl_host_ask(heap->L, TL_ASK_HOLDING, &question);
        if (question.values[0].tag == TL_TAG_NIL) {
            return is_cycle;
        }
        tl_Reference reference = (tl_Reference)question.values[0].as.integer;
        int32_t origin = add_host_origin(holders, &question.values[1]);
        tl_NodeId node = tl_heap_node_of_reference(heap, reference);
        if (!reference) {
            holders->wanted_parent = parent;
            holders->wanted_origin = origin;
        } else if (tl_reach_add(&holders->reach, node, parent, NULL)) {
            holders->origins[node] = origin;
        }
        is_cycle |= root && node == root;
    }
}

// Goes back and forth between the heaps until nothing more is reached.
static void spread(tl_Holders *holders, tl_NodeId root) {
    tl_Reach *reach = &holders->reach;
    for (tl_reach_spread(reach); holders->asked_count < reach->order.count; tl_reach_spread(reach)) {
        tl_NodeId node = reach->order.items[holders->asked_count++];
        tl_Handle handle = tl_heap_handle(reach->heap, node);
        if (handle > 0 && search_host(holders, TL_SEARCH_OBJECT, handle, node, root)) {
            holders->origins[root] = holders->cycle_origin;
        }
    }
}

tl_TypeId tl_holders_next_type(const tl_Env *env, tl_TypeId id) {
    while (++id < env->type_capacity) {
        if (env->types[id] && (env->types[id]->table || env->types[id]->metatable)) {
            return id;
        }
    }
    return 0;
}

static void add_named_roots(tl_Holders *holders) {
    tl_Heap *heap = holders->reach.heap;
    lua_State *L = heap->L;
    const tl_Env *env = tl_env_of(L);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    add_root(holders, holders->globals = tl_heap_node_of_reference(heap, TL_GLOBALS), "_G");
    add_root(holders, holders->modules = tl_heap_node_at(heap, -1), "package.loaded");
    lua_pop(L, 1);
    tl_reach_spread(&holders->reach);
    for (tl_TypeId id = 0; (id = tl_holders_next_type(env, id));) {
        search_host(holders, TL_SEARCH_STATICS, id, 0, 0);
    }
    spread(holders, 0);
}

static void add_engine_roots(tl_Holders *holders, tl_LinkKind kind) {
    const tl_Heap *heap = holders->reach.heap;
    lua_pushvalue(heap->L, LUA_REGISTRYINDEX);
    tl_NodeId registry = tl_heap_node_at(heap, -1);
    lua_pop(heap->L, 1);
    for (const tl_Edge *root = tl_heap_edges(heap, 0); root < tl_heap_edges_end(heap, 0); root++) {
        if (root->kind == kind) {
            bool is_thread = heap->nodes.items[root->target].type == LUA_TTHREAD;
            add_root(holders, root->target,
                     kind == TL_LINK_FINALIZED  ? "finalizer"
                     : root->target == registry ? "registry"
                     : is_thread                ? "stack"
                                                : "metatable of a basic type");
        }
    }
    spread(holders, 0);
}

static void add_held_roots(tl_Holders *holders) {
    const tl_Heap *heap = holders->reach.heap;
    tl_NodeId held = tl_heap_node_of_pinned(heap, tl_env_of(heap->L)->references.values);
    for (const tl_Edge *edge = tl_heap_edges(heap, held); edge < tl_heap_edges_end(heap, held); edge++) {
        if (!holders->reach.arrivals[edge->target].is_reached) {
            search_host(holders, TL_SEARCH_HELD, (int32_t)edge->label.index, 0, 0);
            spread(holders, edge->target);
        }
    }
}

// The call that asks holds its argument too, which explains nothing.
static void ignore_asker(tl_Holders *holders) {
    tl_Heap *heap = holders->reach.heap;
    for (tl_Edge *edge = heap->edges.items; edge < heap->edges.items + heap->edges.count; edge++) {
        if (edge->target == holders->wanted && edge->kind == TL_LINK_LOCAL && !edge->label.name) {
            edge->strength = TL_WEAK;
        }
    }
}

static int find_and_use(tl_Heap *heap, void *context) {
    const Query *query = context;
    tl_Holders holders = {.reach = tl_reach_begin(heap)};
    holders.origins = tl_arena_new(heap->arena, (size_t)heap->nodes.count, sizeof(int32_t));
    holders.cycle_origin = add_origin(&holders, "C#, in a cycle");
    // The cache of strings is bounded, and would only be noise.
    holders.reach.arrivals[tl_heap_node_of_pinned(heap, tl_env_of(heap->L)->texts)].is_reached = true;
    if (query->wanted.address) {
        tl_engine_push_object(heap->L, query->wanted);
        holders.wanted = tl_heap_node_at(heap, -1);
        lua_pop(heap->L, 1);
        ignore_asker(&holders);
    }
    tl_Handle wanted = tl_heap_handle(heap, holders.wanted);
    search_host(&holders, TL_SEARCH_BEGIN, wanted > 0 ? wanted : 0, 0, 0);
    add_named_roots(&holders);
    add_engine_roots(&holders, TL_LINK_ROOT);
    add_held_roots(&holders);
    add_engine_roots(&holders, TL_LINK_FINALIZED);
    return query->task(&holders, query->context);
}

static int walk(lua_State *L) {
    return tl_heap_walk(L, true, find_and_use, lua_touserdata(L, 1));
}

int tl_holders_find(lua_State *L, int wanted, tl_HoldersTask task, void *context) {
    Query query = {wanted ? tl_engine_object_at(L, wanted) : (tl_Object){0}, task, context};
    int top = lua_gettop(L);
    tl_chores_collect(L);
    lua_pushcfunction(L, walk);
    lua_pushlightuserdata(L, &query);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    TL_ASK(L, TL_ASK_HOLDING, TL_INTEGER(TL_SEARCH_END));
    return status == LUA_OK ? lua_gettop(L) - top : lua_error(L);
}

static void add_from_origin(const tl_Holders *holders, tl_Words *words, tl_NodeId parent, int32_t origin) {
    tl_words_add(holders->reach.heap->arena, words, parent ? TL_ARROW : "");
    tl_words_add(holders->reach.heap->arena, words, holders->words.items + origin);
}

void tl_holders_add_step(const tl_Holders *holders, tl_Words *words, tl_NodeId node, bool is_general) {
    const tl_Arrival *arrival = &holders->reach.arrivals[node];
    if (!arrival->edge) {
        add_from_origin(holders, words, arrival->parent, holders->origins[node]);
        return;
    }
    bool is_a_name = arrival->edge->kind == TL_LINK_FIELD &&
                     (arrival->parent == holders->globals || arrival->parent == holders->modules);
    tl_words_add_step(holders->reach.heap, words, arrival->parent, arrival->edge, is_general && !is_a_name);
}

static int push_path(const tl_Holders *holders, void *context) {
    (void)context;
    const tl_Heap *heap = holders->reach.heap;
    const tl_Arrival *arrivals = holders->reach.arrivals;
    bool is_held_by_lua = holders->wanted && arrivals[holders->wanted].is_reached;
    if (!is_held_by_lua && !holders->wanted_origin) {
        lua_pushnil(heap->L);
        return 1;
    }
    tl_Integers path = {0};
    for (tl_NodeId node = is_held_by_lua ? holders->wanted : holders->wanted_parent; node;
         node = arrivals[node].parent) {
        TL_APPEND(heap->arena, path, node);
    }
    tl_Words words = {0};
    for (int32_t i = path.count - 1; i >= 0; i--) {
        if (i == path.count - 1 - LONGEST_PATH / 2 && i >= LONGEST_PATH / 2) {
            tl_words_format(heap->arena, &words, TL_ARROW "(%d more)", i + 1 - LONGEST_PATH / 2);
            i = LONGEST_PATH / 2 - 1;
        }
        tl_holders_add_step(holders, &words, path.items[i], false);
    }
    if (!is_held_by_lua) {
        add_from_origin(holders, &words, holders->wanted_parent, holders->wanted_origin);
    }
    tl_words_add(heap->arena, &words, TL_ARROW);
    tl_words_add_node(heap, &words, holders->wanted);
    lua_pushlstring(heap->L, words.items, (size_t)words.count);
    return 1;
}

void tl_holders_push_path(lua_State *L, int index) {
    tl_holders_find(L, index, push_path, NULL);
}
