// The state of one environment. Nothing in the core is global.
#ifndef TL_ENV_H
#define TL_ENV_H

#include "engine/engine.h"
#include "env/allocator.h"
#include "env/elastic.h"

typedef struct tl_Type tl_Type;
typedef struct tl_Method tl_Method;
typedef struct tl_Group tl_Group;
typedef struct tl_Record tl_Record;
typedef struct tl_Sandbox tl_Sandbox;
typedef struct tl_Profiler tl_Profiler;
typedef struct tl_Scheduler tl_Scheduler;

#define TL_ASSIGNABLE_CACHE_SIZE 1024
#define TL_CHOICE_CACHE_SIZE 512
#define TL_CHOICE_KEYS 11
#define TL_RECENT_MISSES 4

// An overload that was chosen for arguments of certain kinds.
typedef struct tl_Choice {
    const tl_Group *group;
    const tl_Method *method;
    int16_t count;
    bool is_expanded;
    uint32_t keys[TL_CHOICE_KEYS];
} tl_Choice;

typedef struct tl_SentText {
    const char *chars;
    int64_t ticket;
} tl_SentText;

// A member that a script read and that is not there.
typedef struct tl_Miss {
    tl_Type *type;
    bool is_static;
    char name[63];
} tl_Miss;

typedef struct tl_References {
    tl_Pinned values;     // By reference; false where free.
    tl_Pinned bridged;    // From a function or table to the reference that its bridges use.
    tl_Elastic delegates; // Weak, from a function to the proxy of the delegate last made from it.
    tl_Reference *free;
    int32_t free_count;
    int32_t capacity;
    int32_t count; // Numbers up to this are in use or in `free`. Those above are in use or nil.
    int32_t live;
    int32_t peak; // Of `live`, since the last chance to shrink.
    int32_t room; // The most that were live since `values` was made.
} tl_References;

// What chores and the GC budget remember.
typedef struct tl_Pacing {
    int32_t proxies_until_sample;
    int32_t sample_interval;
    int64_t last_heap_size;
    int64_t heap_growth;
    double nanoseconds_per_young_byte;
    int32_t ticks;
    tl_Handle next_to_test;
} tl_Pacing;

// All zero in the default dialect. See dialects/dialect.h.
typedef struct tl_Dialect {
    uint32_t switches;
    tl_Pinned shared;         // What the core and the front offer each other, by name.
    const tl_Record *records; // A chain.
} tl_Dialect;

// Where a call to the host goes next: to the host, or to something that stands before it.
typedef struct tl_Relay {
    tl_Dispatch dispatch;
    void *host;
} tl_Relay;

struct tl_Env {
    tl_Relay relay;
    tl_Shared *shared;
    // Where the host's calls run: the coroutine that called it, or else the main thread.
    lua_State *running;
    int64_t time_limit; // In milliseconds, or 0.
    bool has_timed_out;
    bool is_interruptible;

    // By id; NULL until described.
    tl_Type **types;
    tl_Method **methods;
    int32_t type_capacity;
    int32_t method_capacity;

    int32_t flags;
    tl_Handle released; // The first of a chain through next_released, or 0.
    tl_Pacing pacing;

    tl_Dialect dialect;
    tl_References references;
    tl_Pinned texts;              // Anchors the strings of both caches.
    tl_Pinned type_tables;        // From a type's table to its tl_Type.
    tl_Pinned instantiations;     // Groups of generic methods, by definition and type arguments.
    tl_Pinned metamethods;        // What every type's metatable starts with.
    tl_Pinned namespaces;         // The metatable of namespaces.
    tl_Elastic namespace_by_name; // Weak.
    tl_Elastic *elastic;          // A chain of all that are open.
    const tl_Sandbox *sandbox;    // Or NULL.
    tl_Scheduler *scheduler;      // NULL until a script first waits.
    tl_Profiler *profiler;        // NULL until it is first started.
    int64_t text_serial;
    tl_Slot *spare_slots; // See convert/runs.h.
    size_t spare_count;
    void *kept; // A chain of the blocks from tl_env_keep.

    tl_Allocator allocator;
    uint64_t assignable[TL_ASSIGNABLE_CACHE_SIZE];
    tl_SentText sent_texts[TL_TEXT_CACHE_SIZE];
    tl_Choice choices[TL_CHOICE_CACHE_SIZE];
    tl_Miss misses[TL_RECENT_MISSES];
    unsigned next_miss;
    tl_EngineState engine;
};

// Zeroed memory that lasts until the environment closes. Raises if there is none.
void *tl_env_keep(lua_State *L, size_t size);

// Resizes an array, zeroing what is new, so that it has an item at `index`. Raises if it cannot.
void *tl_env_grow(lua_State *L, void *items, int32_t *capacity, int32_t index, size_t item_size);

// A new pinned table. `mode` is its __mode, or NULL.                                  [-0, +0, m]
tl_Pinned tl_env_new_table(lua_State *L, int array_size, const char *mode);

#endif
