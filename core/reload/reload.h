// Gives a loaded module new code and keeps its state. docs/reload.md has the rules.
#ifndef TL_RELOAD_H
#define TL_RELOAD_H

#include "engine/engine.h"

// () -> whether a reload is running a module's new source.
int tl_reload_is_running(lua_State *L);

// Adds that to the table on top as `reloading`, and `reload`, after whose error nothing has changed:
// (module) -> {updated = count, outdated = {text...}, kept = {text...}}.
void tl_reload_register(lua_State *L);

// TL_DO_RELOAD.
int tl_reload_serve(lua_State *L);

// Pushes the table from each module that Tidelock's searchers found to its path.      [-0, +1, m]
void tl_reload_push_paths(lua_State *L);

typedef enum tl_Origin { TL_ORIGIN_NONE, TL_ORIGIN_REQUIRE, TL_ORIGIN_RELOAD } tl_Origin;

// If a module's top level is running, pushes the name of the innermost.               [-0, +(0|1), m]
tl_Origin tl_origin_push(lua_State *L);

#endif
