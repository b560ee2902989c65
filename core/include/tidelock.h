// The whole ABI between the Tidelock core and its host.
//
// The core owns everything that Lua can observe: members, conversions, overload choice, errors.
// The host describes types when asked, holds objects, runs members and catches their exceptions.
// They meet in two places. The host calls the functions at the end of this file, and the core
// calls one host function, tl_Dispatch. Both pass a frame: a flat run of 8-byte slots.
//
// Three promises keep the boundary simple:
//  1. No Lua error leaves a function of this file, and no exception leaves tl_Dispatch.
//  2. One thread at a time uses an environment. The host sees to that.
//  3. Between one side writing a frame and the other reading it, neither runs a script or a user's
//     code. So handles, references and text in a frame need no counts and no copies.
#ifndef TIDELOCK_H
#define TIDELOCK_H

#include <stdint.h>

#if defined(_WIN32)
#define TL_API __declspec(dllexport)
#else
#define TL_API __attribute__((visibility("default")))
#endif

// Native libraries outlive a reload of the host, so the host checks this against tl_abi_version().
#define TL_ABI_VERSION 1

typedef struct tl_Env tl_Env;

// The host numbers types and methods densely and never reuses a number. 0 means none (or void).
typedef int32_t tl_TypeId;
typedef int32_t tl_MethodId;
// A host object that Lua can reach. Numbered by the host, from 1.
typedef int32_t tl_Handle;
// A Lua value that the host holds. Numbered by the core, from 1.
typedef int32_t tl_Reference;

// ---- Types -------------------------------------------------------------------------------------

// A type's kind fixes how its values lie in a frame. Each kind below TL_FIRST_OPEN_KIND has exactly
// one type, whose id is the kind.
typedef enum tl_Kind {
    TL_VOID,
    // One slot, `integer`, widened by its own sign. A ulong keeps its bits.
    TL_BOOL,
    TL_SBYTE,
    TL_BYTE,
    TL_SHORT,
    TL_USHORT,
    TL_INT,
    TL_UINT,
    TL_LONG,
    TL_ULONG,
    TL_NINT,
    TL_NUINT,
    TL_CHAR,
    // One slot, `number`.
    TL_FLOAT,
    TL_DOUBLE,
    // Two slots, its own bytes.
    TL_DECIMAL,
    // A tl_Value: string, byte[], object, System.Type, LuaTable, LuaFunction, LuaThread.
    TL_STRING,
    TL_BYTES,
    TL_OBJECT,
    TL_TYPE,
    TL_TABLE,
    TL_FUNCTION,
    TL_THREAD,

    TL_FIRST_OPEN_KIND,
    TL_ENUM = TL_FIRST_OPEN_KIND, // As its `inner` type.
    TL_STRUCT,                    // A struct with no references: its bytes, rounded up to slots.
                                  // A pointer too, whose `inner` type is nint.
    TL_BOXED,                     // Any other struct: a tl_Value with the handle of a private copy.
    TL_CLASS,                     // A tl_Value. Interfaces, arrays and delegates too.
    TL_NULLABLE,                  // One slot, 0 for null, then as its `inner` type.
    TL_SPAN,                      // A tl_Value, as for its `inner` type, which is the array type.
    TL_UNSUPPORTED,               // Never in a frame: function pointers, other ref structs, open generics.
} tl_Kind;

enum {
    TL_TYPE_INTERFACE = 1 << 0,
    TL_TYPE_DELEGATE = 1 << 1, // A concrete delegate type; `invoke` is its Invoke.
    TL_TYPE_ARRAY = 1 << 2,    // Of one dimension.
    TL_TYPE_SEQUENCE = 1 << 3, // The host can build one from a run of `element`.
    TL_TYPE_MAP = 1 << 4,      // The host can build one from a run of `key`, `element` pairs.
    TL_TYPE_ENUMERABLE = 1 << 5,
    TL_TYPE_GENERIC_DEFINITION = 1 << 6,
    TL_TYPE_READ_ONLY = 1 << 7, // ReadOnlySpan, as against Span.
    TL_TYPE_INERT = 1 << 8,     // Building one from a run of elements runs no user's code.
};

// Descriptions of types and methods, and their UTF-8 text, stay valid for as long as the host lives.
typedef struct tl_TypeInfo {
    const char *name;      // As C# writes it, with no namespace: "List<int>", "Outer.Inner".
    const char *full_name; // As reflection writes it, less type arguments: "Ns.Outer+List`1".
    int32_t kind;
    int32_t flags;
    int32_t size; // In bytes, of TL_STRUCT and TL_DECIMAL.
    tl_TypeId base;
    tl_TypeId inner;
    tl_TypeId key;
    tl_TypeId element;
    tl_MethodId invoke;
} tl_TypeInfo;

// ---- Frames ------------------------------------------------------------------------------------

typedef union tl_Slot {
    int64_t integer;
    double number;
    void *pointer;
} tl_Slot;

typedef enum tl_Tag {
    TL_TAG_NIL,
    TL_TAG_OBJECT,  // `count` is the handle.
    TL_TAG_BOOLEAN, // `as.integer`.
    TL_TAG_INTEGER, // `as.integer`. To the host it is a long.
    TL_TAG_NUMBER,  // `as.number`. To the host it is a double.
    // `count` bytes of UTF-8, and in `detail` a ticket or 0 (see "Repeated strings").
    // To the host they are at `as.pointer`; to the core at `scratch + as.integer`.
    TL_TAG_TEXT,
    TL_TAG_BYTES, // As text, but any bytes, and no ticket. To the host it is a byte[].
    // A boxed value of the one-slot type `detail`, in `as`. The host sends only enums this way.
    TL_TAG_SCALAR,
    // A boxed TL_STRUCT or decimal of type `detail`. Its `count` bytes are placed as text is.
    TL_TAG_STRUCT,
    // `count` is a tl_Reference. To the host it is new, the receiver owns it, and `detail` is
    // TL_TABLE, TL_FUNCTION or TL_THREAD; or TL_OBJECT for a userdata that is not a host value.
    // Unless `as.pointer` is NULL, the host stores 0 in the tl_Reference there as it takes it.
    TL_TAG_REFERENCE,
    // To the host only: build a `detail` from `count` elements, or pairs, laid out at `as.pointer`.
    TL_TAG_ELEMENTS,
    // To the host only: the System.Type of type `detail`.
    TL_TAG_TYPE,
    // To the host only: as TL_TAG_BYTES, for ToLua's LuaByteBuffer.
    TL_TAG_BYTE_BUFFER,
} tl_Tag;

// Three slots. Fields that the tag does not name hold anything.
typedef struct tl_Value {
    int32_t tag;
    int32_t count;
    tl_Slot as;
    int64_t detail;
} tl_Value;

// Every function that takes a frame returns a status. On failure the frame holds a tl_Failure,
// so no frame is smaller than one.
typedef enum tl_Status {
    TL_OK,
    TL_FAILED,
    // From tl_Dispatch only: the exception began as a Lua error, so its message has a position.
    TL_FAILED_IN_LUA,
    // From tl_Dispatch only: the method threw, and its `this` fails the host's liveness test.
    TL_FAILED_ON_DESTROYED,
} tl_Status;

// A message may go on with TL_TRACE_HEADER and then a "\n\t" line per frame, innermost first. Each
// side appends its own frames as the failure passes, which keeps one trace in order.
#define TL_TRACE_HEADER "\nstack traceback:"

typedef struct tl_Failure {
    tl_Value message; // TL_TAG_BYTES: a script's message need not be valid UTF-8.
    tl_Value value;   // What was passed to `error`, unless that was a string; else nil.
} tl_Failure;

// ---- Methods -----------------------------------------------------------------------------------

// All that the host can run is a method: accessors of fields and arrays, constructors, operators.
//
// Its frame holds, going in:
//   - unless it is static, one slot for `this`: a pointer to the bytes of a TL_STRUCT, an enum
//     or a decimal, which the method changes in place, and otherwise a handle;
//   - each parameter that is not `out`;
//   - if any parameter is optional, one slot with bit i set where parameter i takes its default.
// Coming back, from slot 0 again: the result unless void, then each `ref` and `out` parameter.
//
// When the host calls Lua the layout is the same, less `this` and the slot of defaults.
enum {
    TL_METHOD_STATIC = 1 << 0, // Constructors and extension methods too.
    TL_METHOD_EXTENSION = 1 << 1,
    TL_METHOD_GENERIC = 1 << 2, // Made from a generic definition.
};

enum {
    TL_PARAMETER_OUT = 1 << 0,
    TL_PARAMETER_REF = 1 << 1, // Not `in` or `ref readonly`, which pass as values.
    TL_PARAMETER_OPTIONAL = 1 << 2,
    TL_PARAMETER_PARAMS = 1 << 3, // Its type is a TL_TYPE_SEQUENCE.
};

#define TL_MAX_PARAMETERS 64

typedef struct tl_ParameterInfo {
    tl_TypeId type; // Never by-reference: the flags say that.
    int32_t flags;
} tl_ParameterInfo;

typedef struct tl_MethodInfo {
    const char *name;    // The member's: "Add", "hp" for a field's accessors, ".ctor".
    const char *problem; // Why it cannot be called, or NULL.
    const tl_ParameterInfo *parameters;
    int32_t parameter_count;
    int32_t flags;
    int32_t type_parameter_count; // Above 0 for a generic definition, which cannot be called.
    tl_TypeId owner;              // The declaring type; for a struct or enum, always that type.
    tl_TypeId result;
} tl_MethodInfo;

typedef enum tl_MemberKind {
    TL_MEMBER_NONE,
    TL_MEMBER_METHODS,  // `methods`, less those hidden or overridden in a derived type.
    TL_MEMBER_PROPERTY, // Or a field: `getter` and `setter`, either of which may be 0.
    TL_MEMBER_EVENT,    // `getter` adds and `setter` removes.
    TL_MEMBER_CONSTANT, // Of an enum: `constant`.
    TL_MEMBER_TYPE,     // A nested `type`.
} tl_MemberKind;

// Valid until the next request.
typedef struct tl_MemberInfo {
    int64_t constant;
    const tl_MethodId *methods;
    int32_t method_count;
    int32_t kind;
    tl_MethodId getter;
    tl_MethodId setter;
    tl_TypeId type;
} tl_MemberInfo;

// ---- What the core asks of the host ------------------------------------------------------------

// Runs the method `id`, or answers the request `-id`.
typedef int32_t (*tl_Dispatch)(void *host, int32_t id, tl_Slot *frame);

// Where to look for a member. Besides real names (those of accessors and operators too) there are:
//   ".ctor"    static: constructors; a struct always has one with no parameters
//   ".get"     getters of the indexers; for an array of one dimension, of an element
//   ".set"     the setters, likewise
//   ".find"    for a dictionary, its TryGetValue
//   ".length"  a property: the Length of an array or the Count of a collection
enum {
    TL_FIND_STATIC = 1 << 0,     // Static members and nested types, instead of instance members.
    TL_FIND_PRIVATE = 1 << 1,    // Those that are not public as well.
    TL_FIND_EXTENSIONS = 1 << 2, // Only extension methods that may apply to the type.
    TL_FIND_BODIES = 1 << 3,     // Methods that run this type's own bodies, never an override.
    TL_FIND_MARKED = 1 << 8,     // Hidden and renamed as the attributes of the dialects say.
    TL_FIND_WOVEN = 1 << 4,      // The originals of its own woven methods, of any access, static or not.
};

// Each reads its arguments from the frame's slots in order and answers from slot 0. A name is one
// slot that points at NUL-terminated UTF-8; ids[n] is two, a pointer to int32_t and then n.
typedef enum tl_Request {
    TL_ASK_TYPE = 1,       // (type) -> const tl_TypeInfo *
    TL_ASK_METHOD,         // (method) -> const tl_MethodInfo *
    TL_ASK_MEMBER,         // (type, name, TL_FIND_ flags) -> const tl_MemberInfo *
    TL_ASK_NAMES,          // (type, TL_FIND_ flags) -> tl_Value: text, a real member name per line
    TL_ASK_TYPE_NAMED,     // (full name) -> a public or internal type, 0, or -1 for a name that others
                           // start from: a namespace, or a generic type less its arity
    TL_ASK_TYPE_SPELLED,   // (a type as C# spells it, with or without namespaces) -> type or 0
    TL_ASK_NAMESPACE,      // (name) -> tl_Value: text, a type or namespace directly in it per line
    TL_ASK_ASSIGNABLE,     // (from type, to type) -> whether by identity, reference or boxing
    TL_ASK_GENERIC_TYPE,   // (definition, types[n]) -> type; fails if a constraint does
    TL_ASK_GENERIC_METHOD, // (definition, types[n]) -> method, or 0 if a constraint fails
    // (definition, types[n]) -> method or 0. Infers type arguments from the type of each argument
    // (`out` parameters have none; the last ones may be the elements of `params`). A type of 0
    // tells nothing. TL_TABLE and TL_FUNCTION tell nothing unless the parameter is a bare type
    // parameter, but make `object` of those they mention that nothing else settles. Of int, long
    // and double the widest wins, and all three yield to a type that comes from an object.
    TL_ASK_INFERENCE,
    TL_ASK_TYPE_OBJECT, // (type) -> tl_Value: its System.Type
    TL_ASK_TYPE_OF,     // (handle of a System.Type) -> type
    TL_ASK_METHOD_OF,   // (handle of a MethodBase) -> method
    // (delegate or interface type, reference, is new) -> tl_Value: an object that calls into the
    // reference, with TL_TAG_OBJECT. The host owns a new reference at once, even on failure.
    // For an old one it gives an object equal to those it gave before, or nil if they have died.
    TL_ASK_BRIDGE,
    // (tl_Value: an enumerable) -> tl_Value: an object with the methods `void Dispose()` and
    // `bool Next(out T item)`, or for a dictionary `bool Next(out K key, out V value)`.
    // Next disposes it as it gives false.
    TL_ASK_CURSOR,
    TL_ASK_BUILD,     // (tl_Value with TL_TAG_ELEMENTS) -> tl_Value: the collection, as an object
    TL_ASK_RELEASE,   // (handles[n]): Lua can no longer reach them
    TL_ASK_DROPPED,   // (references[n] to fill) -> how many the host has finished with
    TL_ASK_HEAP_SIZE, // () -> bytes in use in the managed heap
    TL_ASK_DESTROYED, // (handle, end) -> the first before `end` that fails the liveness test, or 0
    // (whether to forget the recent peak) -> whether the host has packed `objects`, so that proxies
    // need new handles. It does so only in its outermost call. No handle may be waiting for release.
    TL_ASK_SHRINK_OBJECTS,
    TL_ASK_SHRINK_REFERENCES, // (): few references are left of many
    // (handles[n], groups[n], holders[n]). A part is 0 for nothing, i for the i-th handle, or -i for
    // the i-th group, which is a count and then as many earlier parts. A holder is a reference and
    // the part that it keeps alive. The host holds the handles' objects only that way, collects, and
    // overwrites with 0 each handle and each reference that has survived.
    TL_ASK_CYCLES,
    // (tl_Search, id) -> two tl_Values: as an integer, the next reference that the search finds, 0 for
    // the wanted object, or nil at the end; and as text, the fields that lead to it.
    TL_ASK_HOLDING,
    TL_ASK_MODULE,        // (name) -> two tl_Values: a loader's bytes or nil, and the path it gave
    TL_ASK_LOAD_ASSEMBLY, // (name)
    TL_ASK_PRINT,         // (pointer, length): one line of output, in any bytes
    TL_ASK_RELATIVES,     // (type, tl_Relation, types[n] to fill) -> how many it filled
    // (accessor of a value with no references) -> tl_PlaceKind, offset: the memory that it does
    // nothing but read or write, if that stays where it is.
    TL_ASK_PLACE,
    TL_ASK_WEAVING, // (type) -> tl_Weaving
    // (original, reference) -> false if another environment has patched its method. Fills the slot of
    // a woven method with a binder (see hotfix/hotfix.h), which the host then owns; 0 empties it.
    TL_ASK_PATCH,
    TL_ASK_CLOCK, // () -> how many ticks there have been, and the time in seconds as a `number`
    // (new reference to a wait) -> tl_Value: an Action, after which the host calls TL_DO_WAKE from
    // outside any call, or else from a tick.
    TL_ASK_CONTINUATION,
    TL_ASK_NEW_JOB,  // (type of a task) -> two tl_Values: an object for TL_ASK_END_JOB, and its task
    TL_ASK_END_JOB,  // (handle of that object, tl_JobEnd, as that says) -> whether the job has ended
    TL_ASK_SAMPLING, // (whether): starts or stops setting `profile_clock`, and interrupting each time
} tl_Request;

// The steps of a search through the managed heap. It visits no object twice until it ends.
typedef enum tl_Search {
    TL_SEARCH_BEGIN,   // Collects the managed heap. `id` is the handle of a wanted object, or 0.
    TL_SEARCH_STATICS, // From the static fields of the type `id`.
    TL_SEARCH_OBJECT,  // From the handle `id`.
    TL_SEARCH_HELD,    // Finds the reference `id` itself, unless its owner is garbage.
    TL_SEARCH_ON,
    TL_SEARCH_END,
} tl_Search;

typedef enum tl_PlaceKind {
    TL_PLACE_NONE,
    TL_PLACE_STRUCT,   // In the bytes of a TL_STRUCT.
    TL_PLACE_STATIC,   // The offset is its address.
    TL_PLACE_OBJECT,   // From the object's address in tl_Shared.
    TL_PLACE_ELEMENTS, // Likewise, for an array's. Its 32-bit length starts one pointer earlier.
} tl_PlaceKind;

typedef enum tl_JobEnd {
    TL_JOB_RETURNED,  // A pointer to the result's slots.
    TL_JOB_FORWARDED, // The handle of the result, to take the outcome from if it is a task that fits.
    TL_JOB_FAILED,    // A pointer to a tl_Failure.
    TL_JOB_ABANDONED,
} tl_JobEnd;

typedef enum tl_Relation { TL_RELATIVES_INTERFACES, TL_RELATIVES_ARGUMENTS } tl_Relation;

// In place of a reference: change nothing.
#define TL_PATCH_ONLY_ASK (-1)

typedef enum tl_Weaving {
    TL_WEAVING_UNMARKED,
    TL_WEAVING_MISSED, // Marked for hotfix, but the weaver did not run.
    TL_WEAVING_DONE,
} tl_Weaving;

// ---- Memory that both sides use ----------------------------------------------------------------

// One per handle. The host sets `type` to the object's run-time type when it gives a handle out,
// and to 0 when it takes it back. The other fields are the core's, and start as zero.
typedef struct tl_ObjectSlot {
    void *proxy;
    tl_TypeId type;
    tl_Handle next_released;
} tl_ObjectSlot;

// Repeated strings. Each direction has a cache of TL_TEXT_CACHE_SIZE strings, and the sender
// chooses the entry. A ticket is never 0 and never repeats, and its low bits are the entry.
//  - The core always sends the bytes. The host may skip them if it has seen the ticket.
//  - The core notes in `text_tickets` what it holds. If that is the ticket, the host may send
//    a `count` of -1 and no bytes.
#define TL_TEXT_CACHE_SIZE 1024
#define TL_MAX_CACHED_TEXT 256
// In place of a ticket, to the host: the text is all ASCII.
#define TL_TEXT_IS_ASCII (-1)
// In place of a ticket, to the core: the bytes are at `as.pointer` until the next TL_ASK_DROPPED.
#define TL_BYTES_ARE_LENT (-2)

typedef struct tl_Shared {
    // Either side, on any thread, stores 1 to make the core look for work at its next call:
    // dropped references, dead proxies, a sweep.
    volatile int32_t chores;
    // Set with `chores` when a frame was written but never read, so its handles may have no proxy.
    int32_t sweep;
    // Set with `chores`, on any thread, after the managed collector has run.
    volatile int32_t host_collected;
    // Whether TL_ASK_DESTROYED can find anything.
    int32_t has_liveness_test;
    // The host's array, which it may move or resize whenever it runs.
    tl_ObjectSlot *objects;
    int32_t object_capacity;
    // Changes when an assembly is loaded, since names that were missing may now be there.
    int32_t assembly_epoch;
    // Where the collector never moves objects, the address of handle h's lies at addresses + h * stride.
    const char *addresses;
    int64_t address_stride;
    // The host's buffer for bytes on their way in. It appends at `scratch_used`, and may move the
    // buffer. The core sets `scratch_used` to 0 when it reads from it.
    char *scratch;
    int64_t scratch_used;
    int64_t text_tickets[TL_TEXT_CACHE_SIZE];
    // Any thread stores 1 to interrupt the running script, if the environment has a time limit.
    volatile int32_t interrupt;
    // The core counts the start and the end of each outermost call, so this is odd during one.
    volatile uint32_t timed_call;
    // To stop that call, the host copies its number here, and interrupts.
    volatile uint32_t overdue_call;
    // While a profile is being taken: microseconds, which wrap.
    volatile uint32_t profile_clock;
} tl_Shared;

// ---- What the host asks of the core ------------------------------------------------------------

enum {
    // Pass invalid UTF-8 to the host, which substitutes U+FFFD, instead of refusing it.
    TL_OPTION_SUBSTITUTE_TEXT = 1 << 0,
    // The host was compiled ahead of time, so a name that is missing may have been stripped.
    TL_OPTION_STRIPPED = 1 << 8,
    // At most one dialect, and none with a sandbox. With neither it is xLua's.
    TL_OPTION_TOLUA = 1 << 16,
    TL_OPTION_ZLUA = 1 << 17,
};

// An entry of a sandbox's allow-list.
typedef struct tl_Rule {
    const char *member; // NULL for every public member that the type declares.
    tl_TypeId type;     // A generic definition stands for all types made from it.
} tl_Rule;

typedef struct tl_Options {
    tl_Dispatch dispatch;
    void *host;
    tl_Shared *shared;    // The host's, zeroed, and valid until tl_env_close returns.
    int64_t memory_limit; // In bytes; 0 for none.
    int64_t time_limit;   // In milliseconds; 0 for none. The host keeps the time: see `timed_call`.
    const tl_Rule *rules; // NULL for no sandbox. The core copies them.
    int32_t rule_count;
    int32_t flags;
} tl_Options;

// References that every environment starts with. They are never released. Apart from the first,
// each is a function, called like any other, for what is too rare to need an entry of its own.
typedef enum tl_Builtin {
    TL_GLOBALS = 1,
    TL_DO_LOAD,           // (source, chunk name, environment or nil) -> function
    TL_DO_RUN,            // the same -> what the chunk returns
    TL_DO_IDENTITY,       // (value) -> value, for a cast
    TL_DO_TO_STRING,      // (value) -> string
    TL_DO_ADDRESS,        // (value) -> integer, equal for the same table, function or thread
    TL_DO_NEW_TABLE,      // () -> table
    TL_DO_LENGTH,         // (table) -> integer
    TL_DO_CONTAINS,       // (table, key) -> boolean
    TL_DO_ENTRIES,        // (table, key type id) -> its keys of that type, and their values, as two lists
    TL_DO_GET_PATH,       // (table, "a.b.c", type id) -> a value that fits the type
    TL_DO_SET_PATH,       // (table, "a.b.c", value)
    TL_DO_SET_METATABLE,  // (table, metatable)
    TL_DO_SET_ENV,        // (function, table)
    TL_DO_NEW_THREAD,     // (function) -> thread
    TL_DO_RESUME,         // (thread, ...) -> what it yields or returns
    TL_DO_THREAD_STATUS,  // (thread) -> 0 suspended, 1 running, 2 normal, 3 dead
    TL_DO_PRELOAD,        // (module name, callable that takes nothing and returns the module)
    TL_DO_PRELOAD_NATIVE, // (module name, address of its luaopen_ function)
    // (module name) -> bytes: how many functions it updated, and then for each remark a NUL, `o` if it is
    // about outdated code or `k` if about kept data, and its text.
    TL_DO_RELOAD,     // () -> {module name = path}
    TL_DO_NAMES,      // (source) -> the names that it uses, as check/check.h says
    TL_DO_SPELLING,   // (name, a candidate per line) -> advice
    TL_DO_GC,         // (tl_GcCommand, integer) -> integer
    TL_DO_MEMORY,     // (the name of a function in library/memory.c, its arguments)
    TL_DO_PROFILE,    // (true) starts; (false) stops -> text, speedscope JSON
    TL_DO_TICK,       // ()
    TL_DO_WAKE,       // (wait)
    TL_DO_STEP,       // (thread) -> what it yields next; nil while it waits, and once it is dead
    TL_DO_RUN_TIMER,  // (tick, seconds) -> whether one was due
    TL_DO_HAS_TIMERS, // () -> whether any timer or timed wait is queued
    TL_DO_RUN_JOB,    // (the type id of Task<object[]>, function) -> a task for all of its results
    TL_BUILTIN_END,
} tl_Builtin;

typedef enum tl_GcCommand {
    TL_GC_COLLECT,
    TL_GC_STOP,
    TL_GC_RESTART,
    TL_GC_STEP,     // Of that many kilobytes -> whether it ended a cycle.
    TL_GC_BYTES,    // -> the size of Lua's heap.
    TL_GC_PAUSE,    // Sets it, unless negative -> the old value.
    TL_GC_STEP_MUL, // Likewise.
} tl_GcCommand;

TL_API int32_t tl_abi_version(void);

// NULL if there is too little memory.
TL_API tl_Env *tl_env_open(const tl_Options *options);
// Runs Lua's finalizers, which may call the host. Not from inside a call.
TL_API void tl_env_close(tl_Env *env);

// What these leave in the frame is valid until the next call into the environment.

// Calls a function as if it were `method`, of which only the name, parameters and result count.
TL_API int32_t tl_call(tl_Env *env, tl_Reference function, tl_MethodId method, tl_Slot *frame);
// Calls `table:name(...)`, where `name` is the method's.
TL_API int32_t tl_call_member(tl_Env *env, tl_Reference table, tl_MethodId method, tl_Slot *frame);
// Calls a function with the `count` tl_Values in the frame. Leaves a tl_Value whose `count` results
// lie at `as.pointer`: at least `type_count`, of those types, and the rest as objects.
TL_API int32_t tl_call_values(tl_Env *env, tl_Reference function, int32_t count, const tl_TypeId *types,
                              int32_t type_count, tl_Slot *frame);
// The frame holds the key going in and the value coming back. Metamethods apply.
TL_API int32_t tl_table_get(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value, tl_Slot *frame);
// The frame holds the key and then the value.
TL_API int32_t tl_table_set(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value, tl_Slot *frame);
// Reads a table's own entry of the primitive kind `value`, or overwrites one with the kind `-value`.
// The key is the string that the core holds in entry `text` of its cache.
// Says whether it could. It is brief, and never calls the host.
TL_API int32_t tl_table_try(tl_Env *env, tl_Reference table, int32_t text, int32_t value, tl_Slot *slot);
// Gives a table's pairs as TL_TAG_ELEMENTS, if each is already of those types. Says whether it could.
// It never calls the host.
TL_API int32_t tl_table_try_entries(tl_Env *env, tl_Reference table, tl_TypeId key, tl_TypeId value,
                                    tl_Value *run);

enum {
    TL_FEATURE_INTERRUPTS = 1 << 0, // Without it, an environment with a time limit does not open.
};

// The same functions as data. Each engine's library has them under the same names, so this is how a
// host uses several in one process. An environment goes only to the library that opened it.
typedef struct tl_Functions {
    int32_t abi_version;
    int32_t features;
    const char *engine; // "lua54", "lua53" or "luajit".
    __typeof__(tl_env_open) *env_open;
    __typeof__(tl_env_close) *env_close;
    __typeof__(tl_call) *call;
    __typeof__(tl_call_member) *call_member;
    __typeof__(tl_call_values) *call_values;
    __typeof__(tl_table_get) *table_get;
    __typeof__(tl_table_set) *table_set;
} tl_Functions;

TL_API const tl_Functions *tl_functions(void);

#endif
