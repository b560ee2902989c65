// A small host in C, with a collected heap of its own, so that the core can be tested with no CLR.
//
// It holds the core to tidelock.h and aborts at the first breach. It also uses the freedoms that the
// header gives a host: its arrays move whenever it runs, and it reuses handles at once.
#ifndef HOST_H
#define HOST_H

#include <stdbool.h>
#include <stddef.h>

#include "tidelock.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define REQUIRE(condition) ((condition) ? (void)0 : host_abort(#condition, __FILE__, __LINE__))
_Noreturn void host_abort(const char *condition, const char *file, int line);

#ifdef TL_CHECKED
// From core/env/allocator.h, which needs Lua's headers.
int64_t tl_test_fail_allocations(int64_t allowed, int64_t failures);
#endif

// The types after the built-in ones. Scripts find those with a plain name under CS.Fixtures.
enum {
    TYPE_TEAM = TL_FIRST_OPEN_KIND, // enum Team { Red, Blue }
    TYPE_VEC,                       // struct Vec { float x, y, z; }
    TYPE_RGB,                       // struct Rgb { byte r, g, b; }
    TYPE_LABEL,                     // struct Label { string text; }
    TYPE_UNIT,
    TYPE_HERO,  // : Unit, IMover
    TYPE_MOVER, // interface IMover { int Move(int); }
    TYPE_FUNC,  // delegate object Func(object)
    TYPE_SPLIT, // delegate int[][] Split(Vec, out Unit, params object[])
    TYPE_INTS,
    TYPE_STRINGS,
    TYPE_OBJECTS,
    TYPE_UNITS, // List<Unit>
    TYPE_GRID,  // int[][]
    TYPE_MAP,   // Dictionary<string, object>
    TYPE_MAYBE_INT,
    TYPE_MAYBE_LABEL,
    TYPE_INT_SPAN,
    TYPE_CURSOR,
    TYPE_ECHO,  // For each type, a static method of its name that returns its argument.
    TYPE_CALLS, // Overloads, odd parameters, callbacks and exceptions.
    TYPE_HEAP,
    TYPE_END,
};

typedef struct Object Object;

// Any value, as if boxed. `type` is its type at run time, or 0 for null.
typedef struct Value {
    tl_TypeId type;
    tl_Slot slots[2];
    Object *object;
} Value;

struct Object {
    Object *next;
    tl_TypeId type;
    int32_t serial;
    bool is_marked;
    tl_Handle handle;
    tl_Reference reference; // Of the Lua value that it owns.
    int32_t count;          // Of bytes or items.
    char *bytes;            // Followed by a NUL.
    Value *items;           // Fields, elements, or keys and values in turn.
};

// An array that grows, and is zero where it has not been written.
#define ARRAY(Item)                                                                                          \
    struct {                                                                                                 \
        Item *items;                                                                                         \
        int32_t count;                                                                                       \
    }
#define ARRAY_GROW(array, wanted)                                                                            \
    ((array).items = host_grow((array).items, &(array).count, wanted, sizeof((array).items[0])))
void *host_grow(void *items, int32_t *count, int32_t wanted, size_t item_size);

typedef struct CachedText {
    int64_t ticket;
    uint64_t hash;
} CachedText;

typedef struct Root {
    Object *object;
} Root;

typedef struct Host {
    tl_Env *env;
    tl_Shared shared;
    Object *heap;
    int32_t object_serial;
    ARRAY(Root) by_handle;
    ARRAY(Root) by_reference; // Weak.
    ARRAY(Root) locals;       // What calls in progress have seen.
    ARRAY(tl_Reference) dropped;
    int32_t local_count;
    int32_t dropped_count;
    int32_t handle_count;    // Of those that Lua has.
    int32_t reference_count; // Of those that the host has.
    tl_Handle lowest_free;
    Value type_objects[TYPE_END];
    CachedText sent[TL_TEXT_CACHE_SIZE];
    CachedText received[TL_TEXT_CACHE_SIZE];
    int64_t text_serial;
    tl_MemberInfo *member;

    // Set when a dictionary has refused a key. As after an exception, the rest of the frame goes unread.
    bool has_refused;

    // The last exception.
    Value error;
    Value error_value;
    bool began_in_lua;

    Value printed;                           // The last line.
    const char *(*loader)(const char *name); // Gives a module's source, or NULL.
} Host;

// NULL if the core has too little memory.
Host *host_open(int64_t memory_limit, int32_t flags);
void host_close(Host *host);

// ---- Calling Lua. Each is false after a failure, which host_error describes. -------------------

// Gives the first result, as `type`, unless `result` is NULL.
bool host_call(Host *host, tl_Reference function, int count, const Value *arguments, tl_TypeId type,
               Value *result);
bool host_run(Host *host, const char *source, tl_TypeId type, Value *result);
bool host_get(Host *host, tl_Reference table, Value key, tl_TypeId type, Value *result);
bool host_set(Host *host, tl_Reference table, Value key, tl_TypeId type, Value value);
// Calls a delegate or an interface that Lua implements.
bool host_call_bridge(Host *host, const Object *bridge, tl_MethodId method, const Value *inputs,
                      Value *outputs);
const char *host_error(const Host *host);

// Outside any call: forgets the values that the test has seen, and collects both heaps to the end.
void host_settle(Host *host);

// ---- The heap ----------------------------------------------------------------------------------

// An object with `count` null items. It lives until the running call ends, or until host_settle.
Value heap_new(Host *host, tl_TypeId type, int32_t count);
Value heap_new_bytes(Host *host, tl_TypeId type, const char *bytes, size_t length);
Value heap_new_text(Host *host, const char *text);
// Takes over a new reference.
Value heap_new_owner(Host *host, tl_TypeId type, tl_Reference reference);
Value heap_type_object(Host *host, tl_TypeId type);
void heap_append(Object *object, Value item);
Value heap_keep(Host *host, Object *object);
tl_Handle heap_handle_of(Host *host, Object *object);
Value heap_object_at(Host *host, int64_t handle);
void heap_release(Host *host, tl_Handle handle);
void heap_move_slots(Host *host, int32_t capacity);
void heap_collect(Host *host);
void heap_close(Host *host);

// ---- Values ------------------------------------------------------------------------------------

static inline Value value_integer(tl_TypeId type, int64_t integer) {
    return (Value){.type = type, .slots = {{.integer = integer}}};
}

int value_slots(tl_TypeId type);
Value value_default(tl_TypeId type);
Value value_read(Host *host, tl_TypeId type, const tl_Slot *slots);
// Ends the reading of a frame. False, with an exception, if a dictionary refused a key.
bool value_end_reading(Host *host);
void value_write(Host *host, tl_TypeId type, tl_Slot *slots, Value value);
// By content for text and what is plain, and otherwise by identity.
bool value_equals(Value first, Value second);

// ---- Answers -----------------------------------------------------------------------------------

const tl_TypeInfo *type_info(tl_TypeId type);
bool type_is_assignable(tl_TypeId from, tl_TypeId to);

// False after host_throw.
bool request_answer(Host *host, tl_Request request, tl_Slot *frame);
bool host_throw(Host *host, const char *message);

#endif
