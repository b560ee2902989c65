// Protected calls, through lua_pcall and a message handler.
#include "engine/portable/protect.h"

#include "errors/hints.h"
#include "errors/trace.h"
#include "values/proxy.h"

// LuaJIT does not count C calls, so Lua and C# calling each other would overrun the thread's stack.
#define MOST_NESTING 200
// Finding a frame takes time in proportion to its level, so the search for the entry is bounded.
#define MOST_FRAMES_SEARCHED 256

static void restore_hook(lua_State *L, tl_Job *job) {
    if (TL_UNLIKELY(job->hook)) {
        lua_sethook(L, job->hook, job->hook_mask, job->hook_count);
        job->hook = NULL;
    }
}

static void put_hook_aside(lua_State *L, tl_Job *job) {
    int mask = lua_gethookmask(L);
    if (TL_UNLIKELY(mask & (LUA_MASKCALL | LUA_MASKRET))) {
        job->hook_mask = mask;
        job->hook_count = lua_gethookcount(L);
        job->hook = lua_gethook(L);
        lua_sethook(L, NULL, 0, 0);
    }
}

static int run_job(lua_State *L) {
    tl_Job *job = tl_state_of(L)->job;
    // The debug library can hand this function to a script.
    if (TL_UNLIKELY(!job || job->has_started)) {
        return 0;
    }
    job->has_started = true;
    restore_hook(L, job);
    tl_stack_reserve(L, LUA_MINSTACK);
    job->task(L, job->context);
    put_hook_aside(L, job);
    lua_settop(L, job->count);
    return job->count;
}

// Calls what is on top, which is run_job and `count` arguments.
TL_INLINE int call_job(lua_State *L, tl_Task task, void *context, int count, int handler) {
    tl_State *state = tl_state_of(L);
    tl_Job job = {.task = task, .context = context, .L = L, .outer = state->job, .count = count};
    job.nesting = job.outer ? job.outer->nesting + 1 : 0;
    put_hook_aside(L, &job);
    state->job = &job;
    int status = lua_pcall(L, count, count, handler);
    state->job = job.outer;
    restore_hook(L, &job);
    if (TL_UNLIKELY(!job.has_started)) {
        tl_proxy_request_sweep(state->env); // Nothing has read the host's frame.
    }
    return status;
}

// Growing the stack for a call may step the collector, so the room is made beforehand.
#define JOB_SLOTS (2 * LUA_MINSTACK)

int tl_engine_depth(lua_State *L) {
    lua_Debug frame;
    int present = 0;
    int absent = 1;
    for (; lua_getstack(L, absent - 1, &frame); absent *= 2) {
        present = absent;
    }
    while (absent - present > 1) {
        int middle = present + (absent - present) / 2;
        *(lua_getstack(L, middle - 1, &frame) ? &present : &absent) = middle;
    }
    return present;
}

static bool is_job_at(lua_State *L, int level) {
    lua_Debug frame;
    lua_getstack(L, level, &frame);
    lua_getinfo(L, "f", &frame);
    bool is_job = lua_tocfunction(L, -1) == run_job;
    lua_pop(L, 1);
    return is_job;
}

// How many levels lie above the innermost job. It is near one end, unless the stack is huge.
static int depth_above_job(lua_State *L) {
    int unseen = 0;
    for (const tl_Job *job = tl_state_of(L)->job; job; job = job->outer) {
        unseen += job->L == L && job->has_started;
    }
    int depth = tl_engine_depth(L);
    for (int i = 0; unseen > 0 && i < depth && i < MOST_FRAMES_SEARCHED; i++) {
        if (is_job_at(L, i)) {
            return i;
        }
        if (is_job_at(L, depth - 1 - i) && --unseen == 0) {
            return depth - 1 - i;
        }
    }
    return depth;
}

// Pushes the VM's complaint about a nil, in the words of Lua 5.4, or returns false.
static bool push_complaint(lua_State *L, const char *message) {
    const char *end = message + strlen(message);
    const char *verb = strstr(message, "attempt to ");
#if LUA_VERSION_NUM == 501
    const char *tail = verb ? strstr(verb, " (a nil value)") : NULL;
    const char *subject = tail ? strstr(verb, " field '") : NULL;
    subject = tail && !subject ? strstr(verb, " method '") : subject;
    if (!subject || subject > tail || tail + strlen(" (a nil value)") != end) {
        return false;
    }
    lua_pushliteral(L, "a nil value (");
    lua_pushlstring(L, subject + 1, (size_t)(tail - subject - 1));
    lua_concat(L, 2);
#else
    if (!verb || !tl_hint_may_apply(verb) || strchr(verb, ')') != end - 1) {
        return false;
    }
    lua_pushstring(L, verb);
#endif
    return true;
}

static void add_hint(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING && push_complaint(L, lua_tostring(L, 1))) {
        size_t length = lua_rawlen(L, 2);
        tl_hint_append(L);
        lua_pushstring(L, lua_tostring(L, 2) + length);
        lua_remove(L, 2);
        lua_concat(L, 2);
    }
}

static int describe_error(lua_State *L) {
    lua_settop(L, 1);
    tl_stack_reserve(L, LUA_MINSTACK);
    add_hint(L);
    tl_trace_describe(L, depth_above_job(L));
    return 1;
}

void tl_jobs_open(lua_State *L) {
    tl_State *state = tl_state_of(L);
    lua_pushcfunction(L, run_job);
    state->job_runner = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushcfunction(L, describe_error);
    state->error_handler = luaL_ref(L, LUA_REGISTRYINDEX);
}

// Reporting a string needs neither memory nor protection, and the side thread has room for it.
TL_COLD static void report_text(tl_State *state, int text, tl_Task report, void *context) {
    int top = lua_gettop(state->side);
    tl_state_push(state->side, text);
    report(state->side, context);
    lua_settop(state->side, top);
}

static void collect(lua_State *L, void *context) {
    (void)context;
    lua_gc(L, LUA_GCCOLLECT);
}

TL_COLD void tl_job_report_error(lua_State *L, int status, tl_Task report, void *context) {
    tl_State *state = tl_state_of(L);
    // LuaJIT does not collect when memory runs out, so what the failed call made would fail the next.
    if (LUA_VERSION_NUM == 501 && status == LUA_ERRMEM) {
        int top = lua_gettop(L);
        tl_state_push(L, state->job_runner);
        call_job(L, collect, NULL, 0, 0);
        lua_settop(L, top);
    }
    if (lua_type(L, -1) == LUA_TSTRING) {
        report(L, context);
        return;
    }
    // In case the report cannot start. The error stays below, since the report points into it.
    report_text(state, state->out_of_memory, report, context);
    tl_state_push(L, state->job_runner);
    lua_pushvalue(L, -2);
    call_job(L, report, context, 1, 0);
}

bool tl_engine_protect(lua_State *L, tl_Task task, tl_Task report, void *context) {
    tl_State *state = tl_state_of(L);
    int top = lua_gettop(L);
    int count = state->takes_result;
    state->takes_result = false;
    if (TL_UNLIKELY((state->job && state->job->nesting >= MOST_NESTING) || !lua_checkstack(L, JOB_SLOTS))) {
        tl_proxy_request_sweep(state->env);
        report_text(state, state->stack_overflow, report, context);
        return false;
    }
    tl_state_push(L, state->error_handler);
    tl_state_push(L, state->job_runner);
    if (TL_UNLIKELY(count)) {
        lua_pushvalue(L, top);
    }
    int status = call_job(L, task, context, count, top + 1);
    if (TL_UNLIKELY(status != LUA_OK)) {
        tl_job_report_error(L, status, report, context);
    }
    lua_settop(L, top);
    return status == LUA_OK;
}

void tl_engine_run_quietly(lua_State *L, tl_Task task, void *context) {
    tl_State *state = tl_state_of(L);
    // The task may use the caller's stack, so it gets a copy, which then replaces that.
    int top = lua_gettop(L);
    tl_stack_reserve(L, top + JOB_SLOTS);
    tl_state_push(L, state->job_runner);
    for (int i = 1; i <= top; i++) {
        lua_pushvalue(L, i);
    }
    state->quiet_depth++;
    int status = call_job(L, task, context, top, 0);
    state->quiet_depth--;
    if (status != LUA_OK) {
        lua_error(L);
    }
    for (int i = top; i > 0; i--) {
        lua_replace(L, i);
    }
}

void tl_engine_raise_out_of_memory(lua_State *L) {
    tl_state_push(L, tl_state_of(L)->out_of_memory);
    lua_error(L);
    __builtin_unreachable();
}
