// What the portable layer keeps beside each Lua, in place of what the default one reads from the VM.
#ifndef TL_ENGINE_PORTABLE_STATE_H
#define TL_ENGINE_PORTABLE_STATE_H

#pragma GCC visibility push(hidden)

// The fields of type int that name a value are its references in the registry.
typedef struct tl_State {
    tl_Env *env; // First, since this is also what lua_getextraspace gives.
    lua_Alloc resize;
    void *resize_context;
    char *last_block; // Only while tl_userdata_offset is measured.
    lua_State *main;
    // A thread that never runs: a stack for primitives that are given none.
    lua_State *side;

    int proxies;   // By handle, with weak values.
    int survivors; // The same proxies as weak keys, which outlast resurrection by a finalizer.
    unsigned enrolled;
    int job_runner;
    int error_handler;
    int out_of_memory;
    int stack_overflow;
    int index_name;
    int wide_integers; // LuaJIT: each integer that has a userdata.
    int wide_metatable;
    int describe_function; // LuaJIT: debug.getinfo, and what it is asked.
    int describe_option;
    int yield; // LuaJIT: for continuations.
    int xpcall;
    int compiler_status; // LuaJIT: jit.status.

    // The objects that a walk of the heap has met, in order and by address; false between walks.
    int met;
    int walk_depth;

    struct tl_Job *job; // The innermost protected call.
    bool takes_result;  // Whether the next one is to see the value on top, for tl_entry_finish.
    int quiet_depth;
    bool skips_step;
    bool is_step_due;
    bool is_in_cycle; // Of those that tl_engine_collect_some drives.
    int64_t size_after_cycle;
} tl_State;

// How far a userdata's bytes lie from the start of its allocation. The first state measures it.
extern size_t tl_userdata_offset;

// lua_newstate and lua_close, with a tl_State.
lua_State *tl_state_open(lua_Alloc resize, void *context);
void tl_state_close(lua_State *L);

// Makes a table whose __mode is `mode`, and returns its reference.                    [-0, +0, m]
int tl_state_keep_weak_table(lua_State *L, const char *mode);

void tl_jobs_open(lua_State *L);

#pragma GCC visibility pop

TL_INLINE tl_State *tl_state_of(lua_State *L) {
    void *state = NULL;
    lua_getallocf(L, &state);
    return state;
}

TL_INLINE void tl_state_push(lua_State *L, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}

// Runs one function of the API without the step of the collector that it may end with.
#define TL_WITHOUT_STEP(L, statement)                                                                        \
    do {                                                                                                     \
        tl_state_of(L)->skips_step = true;                                                                   \
        statement;                                                                                           \
        tl_state_of(L)->skips_step = false;                                                                  \
    } while (0)

// Our userdata start with a seal, which no script can copy, as it could a metatable. It depends on
// the address, and the allocator wipes it, so a foreign userdata never has one by chance.
typedef uint64_t tl_Seal;

#define TL_SEAL_BOX 0x9E6C63D0876A9A47U
#define TL_SEAL_INTEGER 0xD1B54A32D192ED03U

// What follows the seal, which is at least eight bytes, or NULL for any other value.
TL_INLINE void *tl_sealed_at(lua_State *L, int index, tl_Seal kind) {
    tl_Seal *seal = lua_touserdata(L, index);
    bool is_ours = seal && lua_rawlen(L, index) >= 2 * sizeof *seal && *seal == (kind ^ (uintptr_t)seal);
    return TL_LIKELY(is_ours) ? seal + 1 : NULL;
}

// Pushes a userdata with `size` bytes after its seal, and returns those.              [-0, +1, m]
TL_INLINE void *tl_sealed_push(lua_State *L, tl_Seal kind, size_t size) {
    tl_Seal *seal = NULL;
    TL_WITHOUT_STEP(L, seal = lua_newuserdatauv(L, sizeof *seal + size, 0));
    *seal = kind ^ (uintptr_t)seal;
    return seal + 1;
}

#undef lua_getextraspace
#define lua_getextraspace(L) ((void *)tl_state_of(L))
#define lua_newstate tl_state_open
#define lua_close tl_state_close

#endif
