// What the two ways into Lua share: that of protect.c, and the shorter one of entry_direct.c.
#ifndef TL_ENGINE_PORTABLE_PROTECT_H
#define TL_ENGINE_PORTABLE_PROTECT_H

#include "engine/engine.h"

typedef struct tl_Job {
    tl_Task task;
    void *context;
    lua_State *L; // Where its task has a frame.
    struct tl_Job *outer;
    int nesting;
    int count; // Of the values that it is given, and gives back.
    bool has_started;
    // A hook on calls, which is put aside until the task starts: it would run a script too soon.
    int hook_mask;
    int hook_count;
    lua_Hook hook;
} tl_Job;

#pragma GCC visibility push(hidden)

// Gives `report` the error on top, with which lua_pcall has just failed.
void tl_job_report_error(lua_State *L, int status, tl_Task report, void *context);

#pragma GCC visibility pop

#endif
