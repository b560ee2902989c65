// Await in both directions, and timers. The core suspends and resumes coroutines; the host only
// says when, on the right thread, and keeps the time.
#ifndef TL_ASYNC_H
#define TL_ASYNC_H

#include "types/method.h"

// Adds to the `tidelock` library.
void tl_async_open(lua_State *L);

// The functions behind TL_DO_WAKE, TL_DO_STEP, TL_DO_RUN_TIMER, TL_DO_HAS_TIMERS and TL_DO_RUN_JOB.
int tl_wait_wake(lua_State *L);
int tl_wait_step(lua_State *L);
int tl_timer_run_next(lua_State *L);
int tl_timer_any_queued(lua_State *L);
int tl_job_run_for_all(lua_State *L);

// For a reload. A timer that starts later has a higher serial than this.
int64_t tl_timers_serial(lua_State *L);

// Pushes a table from timers to their functions, having added those now queued.       [-0, +1, m]
void tl_timers_push_list(lua_State *L);

// Above 0 if the value is a timer that the module's top level started, and higher for a later one.
int64_t tl_timer_rank(lua_State *L, int index, const char *module);

// Drops that table, and the timers that the new source has started again. After a failure it drops all
// that it started, and brings back those that it cancelled.                           [-0, +0, m]
void tl_timers_end_reload(lua_State *L, int64_t serial, bool has_succeeded);

// Whether it is Task or ValueTask, with or without a result.
bool tl_type_is_task(const tl_Type *type);

// Turns the call on top, with `count` arguments, into one that runs the function in a coroutine and
// returns the task that `method` does. Returns the new count.                         [-0, +2, m]
int tl_job_wrap_call(lua_State *L, const tl_Method *method, int count);

// Pushes a new coroutine for the function at an absolute index.                       [-0, +1, e]
void tl_coroutine_push(lua_State *L, int function);

#endif
