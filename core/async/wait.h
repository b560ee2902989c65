// A coroutine that waits to be woken, whether by an awaiter or by a timer.
#ifndef TL_WAIT_H
#define TL_WAIT_H

#include "async/async.h"

#define TL_TIMER "tidelock.timer"

typedef enum tl_Unit { TL_FRAMES, TL_SECONDS, TL_UNIT_COUNT } tl_Unit;

// A userdata, whose user value is the coroutine to wake or, for a timer, the function to call.
typedef struct tl_Wait {
    bool is_over;
    bool is_stepped; // Whoever steps the coroutine resumes it, and so gets what it yields next.

    // Of a timer.
    bool repeats;
    uint8_t unit;
    int32_t position; // In its queue, or 0.
    double due;
    double interval;
    int64_t serial; // Orders those that are due together.
    int64_t frame;  // When it was queued. It never runs in that frame, so a Tick always ends.
    int64_t rank;   // Its first serial, if a module's top level started it. Otherwise 0.
} tl_Wait;

struct tl_Scheduler {
    tl_Elastic waiting; // From a coroutine to its wait. Weak, since the waker holds the wait.
    tl_Pinned job_metatable;
    tl_Elastic queues[TL_UNIT_COUNT];
    int32_t queue_sizes[TL_UNIT_COUNT];
    int64_t serial;
    bool is_closing;
};

// Makes it when it is first needed. Raises if the environment is closing.             [-0, +0, e]
tl_Scheduler *tl_scheduler(lua_State *L);

// Replaces the coroutine or function on top by a wait for it.                         [-1, +1, m]
tl_Wait *tl_wait_new(lua_State *L);

// Raises unless the running coroutine can wait. `name` is the function that would.
void tl_wait_check_yieldable(lua_State *L, const char *name);

// Ends a C function by suspending its coroutine until the wait on top is over. Then `finish` runs,
// with the stack as it was under the wait, and its results are the function's.
int tl_wait_suspend(lua_State *L, lua_CFunction finish);

// Resumes the coroutine under `count` arguments, and leaves what it yields or returns. If it fails,
// closes it and raises its error, with its frames.                               [-(count + 1), +n, e]
void tl_coroutine_resume(lua_State *L, int count);

// The same for a new coroutine, from the function under the arguments.           [-(count + 1), +n, e]
void tl_coroutine_start(lua_State *L, int count);

int tl_await(lua_State *L);

// Takes a timer out of its queue, if it is there.
void tl_timer_stop(lua_State *L, tl_Wait *timer);

// Queues the timer on top, for the time that it has.                                  [-0, +0, m]
void tl_timer_resume(lua_State *L);

// Notes, for a reload, which module's top level has started the timer on top.         [-0, +0, m]
void tl_timer_note_origin(lua_State *L);

// Adds to the table on top.
void tl_timers_register(lua_State *L);

#endif
