// A job is a Lua function that the host sees as a task. It ends its task from inside its own
// coroutine, so it does not matter who resumes that last: an awaiter, a timer or a script.
#include <string.h>

#include "async/wait.h"
#include "convert/to_host.h"
#include "convert/to_lua.h"
#include "errors/trace.h"
#include "types/relatives.h"

// A userdata, whose user value is the host's side of the job.
typedef struct Job {
    const tl_Method *method; // What the function was called as, or NULL to give all of its results.
    tl_Type *result;
    bool has_ended;
} Job;

// The stack of a job's coroutine.
enum { JOB_INDEX = 1, HANDLER_INDEX };

bool tl_type_is_task(const tl_Type *type) {
    static const char space[] = "System.Threading.Tasks.";
    const char *name = type->info->full_name;
    if (strncmp(name, space, strlen(space)) != 0) {
        return false;
    }
    name += strlen(space);
    name += strncmp(name, "Value", strlen("Value")) == 0 ? strlen("Value") : 0;
    return strcmp(name, "Task") == 0 || strcmp(name, "Task`1") == 0;
}

// ---- Ending ------------------------------------------------------------------------------------

static void end_job(lua_State *L, tl_JobEnd how, tl_Slot detail) {
    Job *job = lua_touserdata(L, JOB_INDEX);
    lua_getiuservalue(L, JOB_INDEX, 1);
    tl_Handle handle = tl_box(tl_in(L, -1))->handle;
    lua_pop(L, 1);
    job->has_ended =
        handle <= 0 || TL_ASK(L, TL_ASK_END_JOB, TL_INTEGER(handle), TL_INTEGER(how), detail).integer;
}

static bool has_ended(lua_State *L) {
    return ((const Job *)lua_touserdata(L, JOB_INDEX))->has_ended;
}

// Its coroutine was closed or collected, or the environment is closing.
static int abandon(lua_State *L) {
    bool is_job = lua_type(L, JOB_INDEX) == LUA_TUSERDATA && lua_getmetatable(L, JOB_INDEX) &&
                  lua_rawequal(L, -1, lua_upvalueindex(1));
    luaL_argexpected(L, is_job, JOB_INDEX, "job");
    if (!has_ended(L)) {
        end_job(L, TL_JOB_ABANDONED, TL_INTEGER(0));
    }
    return 0;
}

static void convert_all(tl_Conversion *conversion, int first, int count, const tl_Type *array,
                        tl_Value *value) {
    tl_Value *elements = (tl_Value *)tl_conversion_slots(conversion, (size_t)count * TL_VALUE_SLOTS);
    *value = (tl_Value){TL_TAG_ELEMENTS, count, TL_POINTER(elements), array->id};
    tl_Type *object = tl_type_get(conversion->L, TL_OBJECT);
    for (int i = 0; i < count; i++) {
        tl_Site site = {.kind = TL_SITE_RESULT, .number = i + 1};
        tl_convert(conversion, &site, first + i, object, (tl_Slot *)&elements[i]);
    }
}

// Takes the job and the function's results.
static int deliver(lua_State *L) {
    const Job *job = lua_touserdata(L, JOB_INDEX);
    int first = JOB_INDEX + 1;
    int count = lua_gettop(L) - JOB_INDEX;
    lua_pushnil(L);
    // A function that returns a task of its own has the outcome of that.
    const tl_Box *box = job->method ? tl_box(tl_in(L, first)) : NULL;
    if (box && box->handle > 0) {
        end_job(L, TL_JOB_FORWARDED, TL_INTEGER(box->handle));
    }
    if (job->has_ended) {
        return 0;
    }
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_Slot room[TL_VALUE_SLOTS];
    size_t width = (size_t)job->result->slots;
    tl_Slot *slots = width <= TL_VALUE_SLOTS ? room : tl_conversion_slots(&conversion, width);
    if (!job->method) {
        convert_all(&conversion, first, count, job->result, (tl_Value *)slots);
    } else if (job->result->kind != TL_VOID) {
        tl_Site site = {.kind = TL_SITE_RESULT, .number = 1, .method = job->method};
        tl_convert(&conversion, &site, first, job->result, slots);
    }
    tl_conversion_end(&conversion);
    end_job(L, TL_JOB_RETURNED, TL_POINTER(slots));
    return 0;
}

static int finish(lua_State *L, int status, lua_KContext context) {
    (void)context;
    if (status == LUA_OK || status == LUA_YIELD) {
        luaL_checkstack(L, LUA_MINSTACK, "too many results");
        lua_pushcfunction(L, deliver);
        lua_pushvalue(L, JOB_INDEX);
        lua_rotate(L, HANDLER_INDEX + 1, 2);
        status = lua_pcall(L, lua_gettop(L) - HANDLER_INDEX - 1, 0, HANDLER_INDEX);
    }
    if (status != LUA_OK) {
        tl_Failure failure;
        tl_trace_report(L, &failure);
        end_job(L, TL_JOB_FAILED, TL_POINTER(&failure));
    }
    return 0;
}

// ---- Starting ----------------------------------------------------------------------------------

static int describe_error(lua_State *L) {
    tl_trace_describe(L, tl_engine_depth(L));
    return 1;
}

// The coroutine's body. Takes the job, the function and its arguments.
static int run(lua_State *L) {
    lua_pushcfunction(L, describe_error);
    lua_insert(L, HANDLER_INDEX);
    lua_toclose(L, JOB_INDEX);
    int count = lua_gettop(L) - HANDLER_INDEX - 1;
    return tl_pcall_then(L, count, HANDLER_INDEX, finish);
}

static void push_metatable(lua_State *L) {
    static const luaL_Reg functions[] = {{"__gc", abandon}, {"__close", abandon}, {NULL, NULL}};
    tl_Scheduler *scheduler = tl_env_of(L)->scheduler;
    if (!scheduler->job_metatable) {
        lua_createtable(L, 0, 2);
        lua_pushvalue(L, -1);
        luaL_setfuncs(L, functions, 1);
        scheduler->job_metatable = tl_pin(L);
    }
    tl_pinned_push(L, scheduler->job_metatable);
}

// The function and its arguments follow one more argument, which the task replaces.
static int start(lua_State *L, const tl_Method *method, tl_Type *task) {
    tl_scheduler(L);
    if (!task->task_result) {
        tl_Relatives arguments = tl_type_relatives(L, task, TL_RELATIVES_ARGUMENTS);
        task->task_result = tl_type_get(L, arguments.count ? arguments.ids[0] : TL_VOID);
    }
    lua_pushcfunction(L, run);
    tl_make_yieldable(L, "job");
    Job *job = lua_newuserdatauv(L, sizeof *job, 1);
    *job = (Job){.method = method, .result = task->task_result};
    push_metatable(L);

    tl_Question question = {.slots = {TL_INTEGER(task->id)}};
    tl_host_ask(L, TL_ASK_NEW_JOB, &question);
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[0]));
    tl_push(L, tl_make_value(L, tl_env_of(L), &question.values[1]));
    lua_replace(L, 1);
    lua_setiuservalue(L, -3, 1);
    lua_setmetatable(L, -2);

    lua_rotate(L, 2, 2);
    tl_coroutine_start(L, lua_gettop(L) - 2);
    lua_settop(L, 1);
    return 1;
}

static int start_as_method(lua_State *L) {
    const tl_Method *method = lua_touserdata(L, 1);
    return start(L, method, method->outputs[0].type);
}

int tl_job_wrap_call(lua_State *L, const tl_Method *method, int count) {
    luaL_checkstack(L, 2, NULL);
    lua_pushcfunction(L, start_as_method);
    lua_pushlightuserdata(L, (void *)method);
    lua_rotate(L, -count - 3, 2);
    return count + 2;
}

int tl_job_run_for_all(lua_State *L) {
    return start(L, NULL, tl_type_get(L, (tl_TypeId)luaL_checkinteger(L, 1)));
}
