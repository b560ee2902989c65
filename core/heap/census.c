// Sorts every live object into a group, by its parent's group, the step from there, and what it is.
#include <string.h>

#include "heap/holders.h"
#include "heap/snapshot.h"
#include "values/proxy.h"

// Lists and trees fold back into their first levels, once a step has repeated this often.
#define MOST_REPEATS 3
#define DEEPEST 32

// Group 0 is the parent of the roots.
typedef struct Group {
    int32_t parent;
    int32_t depth;
    int32_t step; // In `words`, where what the objects are comes next.
    int32_t length;
    int32_t counted_in; // Itself, unless it has been folded.
    tl_Leak suspicion;
    tl_Tally tally;
} Group;

typedef struct Census {
    const tl_Holders *holders;
    tl_Heap *heap;
    TL_ARRAY(Group) groups;
    tl_Words words;
    int32_t *index; // A hash table of groups, with room for one per node.
    size_t index_size;
} Census;

static bool reads_alike(const Census *census, const Group *a, const Group *b) {
    const char *words = census->words.items;
    return a->length == b->length && memcmp(words + a->step, words + b->step, (size_t)a->length) == 0;
}

static uint32_t hash_of(const Census *census, const Group *group) {
    uint32_t hash = (uint32_t)group->parent * 0x9E3779B1U;
    for (int32_t i = 0; i < group->length; i++) {
        hash = (hash ^ (unsigned char)census->words.items[group->step + i]) * 0x01000193U;
    }
    return hash;
}

static int32_t *find(const Census *census, const Group *wanted) {
    for (size_t place = hash_of(census, wanted);; place++) {
        int32_t *entry = &census->index[place % census->index_size];
        const Group *group = &census->groups.items[*entry];
        if (!*entry || (group->parent == wanted->parent && reads_alike(census, group, wanted))) {
            return entry;
        }
    }
}

static int32_t fold(const Census *census, const Group *group) {
    int32_t nearest = 0;
    int repeats = 0;
    for (int32_t i = group->parent; i; i = census->groups.items[i].parent) {
        if (reads_alike(census, group, &census->groups.items[i]) && ++repeats == 1) {
            nearest = i;
        }
    }
    return repeats >= MOST_REPEATS ? nearest : census->groups.count;
}

static tl_Leak suspicion_of(const Census *census, tl_NodeId node, const char *step) {
    const tl_Holders *holders = census->holders;
    const tl_Edge *edge = holders->reach.arrivals[node].edge;
    const tl_Box *box = tl_heap_box(census->heap, node);
    int type = census->heap->nodes.items[node].type;
    bool is_key = edge && edge->kind == TL_LINK_KEY;
    if (box && !tl_proxy_is_alive(census->heap->L, box)) {
        return TL_LEAK_DESTROYED;
    }
    if (!edge && holders->origins[node] == holders->cycle_origin) {
        return TL_LEAK_CYCLE;
    }
    if (type == LUA_TFUNCTION && (!edge || is_key || strcmp(step, "[*]") == 0)) {
        return TL_LEAK_LISTENERS;
    }
    return is_key && type != LUA_TSTRING ? TL_LEAK_KEYS : TL_LEAK_NONE;
}

static int32_t group_of(Census *census, tl_NodeId node, int32_t parent) {
    tl_Arena *arena = census->heap->arena;
    const Group *above = &census->groups.items[parent];
    bool is_too_deep = above->depth >= DEEPEST - 1;
    Group group = {.parent = above->depth == DEEPEST ? above->parent : parent, .step = census->words.count};
    group.depth = is_too_deep ? DEEPEST : above->depth + 1;
    if (is_too_deep) {
        tl_words_add(arena, &census->words, TL_ARROW "...");
    } else {
        tl_holders_add_step(census->holders, &census->words, node, true);
    }
    tl_words_end(arena, &census->words);
    tl_words_add_node(census->heap, &census->words, node);
    group.length = tl_words_end(arena, &census->words) - group.step;

    int32_t *entry = find(census, &group);
    if (*entry) {
        census->words.count = group.step;
    } else {
        group.counted_in = fold(census, &group);
        group.suspicion = suspicion_of(census, node, census->words.items + group.step);
        *entry = TL_APPEND(arena, census->groups, group);
    }
    return census->groups.items[*entry].counted_in;
}

// Snapshots are no part of the game, and one must not show up in the next.
static bool is_snapshot(const tl_Heap *heap, tl_NodeId node) {
    if (heap->nodes.items[node].type != LUA_TUSERDATA || tl_heap_box(heap, node)) {
        return false;
    }
    tl_heap_push(heap, node);
    bool result = luaL_testudata(heap->L, -1, TL_SNAPSHOT_TYPE);
    lua_pop(heap->L, 1);
    return result;
}

static void add_path(const Census *census, tl_Words *paths, int32_t last) {
    int32_t steps[DEEPEST];
    int count = 0;
    for (const Group *group = &census->groups.items[last]; group->depth;
         group = &census->groups.items[group->parent]) {
        steps[count++] = group->step;
    }
    while (count) {
        tl_words_add(census->heap->arena, paths, census->words.items + steps[--count]);
    }
    tl_words_end(census->heap->arena, paths);
}

static void push_snapshot(const Census *census) {
    tl_Words paths = {0};
    for (int32_t i = 0; i < census->groups.count; i++) {
        add_path(census, &paths, i);
    }
    tl_Row *rows = tl_arena_new(census->heap->arena, (size_t)census->groups.count, sizeof *rows);
    const char *path = paths.items;
    for (int32_t i = 1; i < census->groups.count; i++) {
        const Group *group = &census->groups.items[i];
        const char *step = census->words.items + group->step;
        path += strlen(path) + 1;
        rows[i - 1] =
            (tl_Row){path, step + strlen(step) + 1, .after = group->tally, .suspicion = group->suspicion};
    }
    tl_snapshot_push(census->heap->L, rows, census->groups.count - 1, false);
}

static int count_groups(const tl_Holders *holders, void *context) {
    (void)context;
    const tl_Reach *reach = &holders->reach;
    tl_Heap *heap = reach->heap;
    Census census = {holders, heap, .index_size = 2 * (size_t)heap->nodes.count + 1};
    census.index = tl_arena_new(heap->arena, census.index_size, sizeof *census.index);
    int32_t *groups = tl_arena_new(heap->arena, (size_t)heap->nodes.count, sizeof *groups);
    TL_APPEND(heap->arena, census.groups, (Group){0});
    for (int32_t i = 0; i < reach->order.count; i++) {
        tl_NodeId node = reach->order.items[i];
        if (!is_snapshot(heap, node)) {
            groups[node] = group_of(&census, node, groups[reach->arrivals[node].parent]);
            tl_Tally *tally = &census.groups.items[groups[node]].tally;
            tally->count++;
            tally->bytes += (int64_t)heap->nodes.items[node].size;
        }
    }
    push_snapshot(&census);
    return 1;
}

void tl_census_take(lua_State *L) {
    tl_holders_find(L, 0, count_groups, NULL);
}
