// Timers and timed waits. Each unit has a queue, a binary heap, so a Tick costs only what is due.
#include <math.h>

#include "async/wait.h"

// ---- Queues ------------------------------------------------------------------------------------

static tl_Wait *timer_at(lua_State *L, int queue, int32_t position) {
    lua_rawgeti(L, queue, position);
    tl_Wait *timer = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return timer;
}

static bool comes_first(lua_State *L, int queue, int32_t first, int32_t second) {
    const tl_Wait *a = timer_at(L, queue, first);
    const tl_Wait *b = timer_at(L, queue, second);
    return a->due != b->due ? a->due < b->due : a->serial < b->serial;
}

static void swap(lua_State *L, int queue, int32_t first, int32_t second) {
    timer_at(L, queue, first)->position = second;
    timer_at(L, queue, second)->position = first;
    lua_rawgeti(L, queue, first);
    lua_rawgeti(L, queue, second);
    lua_rawseti(L, queue, first);
    lua_rawseti(L, queue, second);
}

// Moves an entry of the queue on top up or down to where it belongs.                  [-1, +0, -]
static void settle(lua_State *L, int32_t size, int32_t position) {
    int queue = lua_gettop(L);
    for (; position > 1 && comes_first(L, queue, position, position / 2); position /= 2) {
        swap(L, queue, position, position / 2);
    }
    while (position <= size / 2) {
        int32_t child = 2 * position;
        child += child < size && comes_first(L, queue, child + 1, child);
        if (!comes_first(L, queue, child, position)) {
            break;
        }
        swap(L, queue, position, child);
        position = child;
    }
    lua_pop(L, 1);
}

static void set_due(lua_State *L, tl_Wait *timer, double due, int64_t frame) {
    tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    timer->due = due;
    timer->frame = frame;
    timer->serial = ++scheduler->serial;
    tl_pinned_push(L, scheduler->queues[timer->unit].table);
    settle(L, scheduler->queue_sizes[timer->unit], timer->position);
}

void tl_timer_stop(lua_State *L, tl_Wait *timer) {
    tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    int32_t position = timer->position;
    if (!position) {
        return;
    }
    int32_t last = scheduler->queue_sizes[timer->unit]--;
    tl_pinned_push(L, scheduler->queues[timer->unit].table);
    swap(L, lua_gettop(L), position, last);
    timer->position = 0;
    tl_elastic_note_removed(&scheduler->queues[timer->unit]);
    lua_pushnil(L);
    lua_rawseti(L, -2, last);
    settle(L, last - 1, position < last ? position : 1);
}

void tl_timer_resume(lua_State *L) {
    tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    tl_Wait *timer = lua_touserdata(L, -1);
    tl_pinned_push(L, scheduler->queues[timer->unit].table);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, scheduler->queue_sizes[timer->unit] + 1);
    tl_elastic_note_added(&scheduler->queues[timer->unit]);
    timer->position = ++scheduler->queue_sizes[timer->unit];
    settle(L, timer->position, timer->position);
}

// Replaces the coroutine or function on top by a queued timer for it.                 [-1, +1, e]
static tl_Wait *enqueue(lua_State *L, tl_Unit unit, double interval) {
    tl_Scheduler *scheduler = tl_scheduler(L);
    tl_Wait *timer = tl_wait_new(L);
    tl_Question clock = {0};
    int64_t frame = tl_host_ask(L, TL_ASK_CLOCK, &clock).integer;
    timer->unit = unit;
    timer->interval = interval;
    timer->due = (unit == TL_FRAMES ? (double)frame : clock.slots[1].number) + interval;
    timer->frame = frame;
    timer->serial = ++scheduler->serial;
    tl_timer_resume(L);
    return timer;
}

// ---- What scripts call -------------------------------------------------------------------------

// The upvalue of each.
typedef struct Function {
    const char *name;
    lua_CFunction body;
    tl_Unit unit;
    bool repeats;
} Function;

// What is left of a time is often a little below zero, which means the next Tick, as zero does.
static double check_interval(lua_State *L, tl_Unit unit) {
    double interval = unit == TL_FRAMES ? (double)luaL_optinteger(L, 1, 1) : luaL_checknumber(L, 1);
    luaL_argcheck(L, !isnan(interval), 1, "seconds expected, got NaN");
    double least = unit == TL_FRAMES ? 1 : 0;
    return interval > least ? interval : least;
}

static int return_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static int wait_for(lua_State *L) {
    const Function *function = lua_touserdata(L, lua_upvalueindex(1));
    double interval = check_interval(L, function->unit);
    tl_wait_check_yieldable(L, function->name);
    lua_pushthread(L);
    enqueue(L, function->unit, interval);
    return tl_wait_suspend(L, return_nothing);
}

static int cancel(lua_State *L) {
    tl_Wait *timer = luaL_checkudata(L, 1, TL_TIMER);
    lua_pushboolean(L, timer->position != 0);
    tl_timer_stop(L, timer);
    return 1;
}

static int start_timer(lua_State *L) {
    const Function *function = lua_touserdata(L, lua_upvalueindex(1));
    double interval = check_interval(L, function->unit);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    luaL_newmetatable(L, TL_TIMER);
    if (lua_getfield(L, 3, "__index") == LUA_TNIL) {
        lua_createtable(L, 0, 1);
        lua_pushcfunction(L, cancel);
        lua_setfield(L, -2, "cancel");
        lua_setfield(L, 3, "__index");
    }
    lua_pushvalue(L, 2);
    enqueue(L, function->unit, interval)->repeats = function->repeats;
    lua_pushvalue(L, 3);
    lua_setmetatable(L, -2);
    tl_timer_note_origin(L);
    return 1;
}

void tl_timers_register(lua_State *L) {
    static const Function functions[] = {
        {"wait", wait_for, TL_SECONDS, false},     {"wait_frames", wait_for, TL_FRAMES, false},
        {"after", start_timer, TL_SECONDS, false}, {"after_frames", start_timer, TL_FRAMES, false},
        {"every", start_timer, TL_SECONDS, true},  {"every_frames", start_timer, TL_FRAMES, true},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        lua_pushlightuserdata(L, (void *)&functions[i]);
        lua_pushcclosure(L, functions[i].body, 1);
        if (functions[i].body == wait_for) {
            tl_make_yieldable(L, functions[i].name);
        }
        lua_setfield(L, -2, functions[i].name);
    }
}

// ---- Running -----------------------------------------------------------------------------------

// The timer is all that is on the stack.
static void run(lua_State *L, tl_Wait *timer, int64_t frame, double now) {
    if (timer->repeats) {
        // It keeps its rhythm, but does not make up for beats that a long frame has missed.
        double next = timer->due + timer->interval;
        set_due(L, timer, next > now ? next : now + timer->interval, frame);
    } else {
        tl_timer_stop(L, timer);
    }
    if (lua_getiuservalue(L, 1, 1) == LUA_TTHREAD) {
        tl_wait_wake(L);
    } else {
        lua_pushvalue(L, 1);
        tl_coroutine_start(L, 1);
    }
}

int tl_timer_run_next(lua_State *L) {
    int64_t frame = lua_tointeger(L, 1);
    const double now[TL_UNIT_COUNT] = {[TL_FRAMES] = (double)frame, [TL_SECONDS] = lua_tonumber(L, 2)};
    const tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    bool has_run = false;
    for (int unit = 0; scheduler && !has_run && unit < TL_UNIT_COUNT; unit++) {
        lua_settop(L, 0);
        tl_pinned_push(L, scheduler->queues[unit].table);
        lua_rawgeti(L, 1, 1);
        lua_replace(L, 1);
        tl_Wait *timer = lua_touserdata(L, 1);
        has_run = timer && timer->due <= now[unit] && timer->frame < frame;
        if (has_run) {
            run(L, timer, frame, now[unit]);
        }
    }
    lua_settop(L, 0);
    lua_pushboolean(L, has_run);
    return 1;
}

int tl_timer_any_queued(lua_State *L) {
    const tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    lua_pushboolean(L,
                    scheduler && (scheduler->queue_sizes[TL_FRAMES] || scheduler->queue_sizes[TL_SECONDS]));
    return 1;
}
