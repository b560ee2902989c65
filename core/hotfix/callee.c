// Under util.hotfix_ex, the patch's own call of the method looks just like one that C# makes meanwhile.
// What tells them apart is the method that Lua called. Ordinary calls keep no note of that, so while such a
// patch needs it, this stands between the core and the host.
#include <string.h>

#include "env/host.h"
#include "hotfix/hotfix.h"

#define WATCH "tidelock.callee"
#define TICKET "tidelock.callee_ticket"

// Lasts as long as the environment, since it may be taken out under a call.
typedef struct Watch {
    tl_Relay onward; // First, so that it leads to the rest.
    int32_t callee;  // Of the innermost call to the host.
    int32_t tickets;
} Watch;

typedef struct Ticket {
    Watch *watch; // NULL once it has been handed in.
} Ticket;

static int32_t dispatch(void *context, int32_t id, tl_Slot *frame) {
    Watch *watch = context;
    int32_t outer = watch->callee;
    watch->callee = id;
    int32_t status = tl_relay_follow(&watch->onward, id, frame);
    watch->callee = outer;
    return status;
}

static Watch *find_watch(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, WATCH);
    Watch *watch = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return watch;
}

// (ticket, ...) -> ...
static int hand_in(lua_State *L) {
    Ticket *ticket = luaL_checkudata(L, 1, TICKET);
    if (ticket->watch && --ticket->watch->tickets == 0) {
        tl_relay_remove(tl_env_of(L), &ticket->watch->onward);
    }
    ticket->watch = NULL;
    return lua_gettop(L) - 1;
}

void tl_callee_watch(lua_State *L) {
    static const luaL_Reg functions[] = {{"__call", hand_in}, {"__gc", hand_in}, {NULL, NULL}};
    Watch *watch = find_watch(L);
    if (!watch) {
        luaL_newmetatable(L, TICKET);
        luaL_setfuncs(L, functions, 0);
        lua_pop(L, 1);
        watch = tl_env_keep(L, sizeof *watch);
        lua_pushlightuserdata(L, watch);
        lua_setfield(L, LUA_REGISTRYINDEX, WATCH);
    }
    Ticket *ticket = lua_newuserdatauv(L, sizeof *ticket, 0);
    ticket->watch = NULL;
    luaL_setmetatable(L, TICKET);
    ticket->watch = watch;
    if (watch->tickets++ == 0) {
        tl_relay_insert(tl_env_of(L), dispatch, &watch->onward);
    }
}

// An explicit implementation has its interface before its name.
static const char *plain_name(const tl_Method *method) {
    const char *dot = strrchr(method->info->name, '.');
    return dot ? dot + 1 : method->info->name;
}

bool tl_callee_is(lua_State *L, const tl_Method *original) {
    const Watch *watch = find_watch(L);
    const tl_Method *callee = watch && watch->callee > 0 ? tl_method_get(L, watch->callee) : NULL;
    // The original's own body calls the method only to recurse.
    if (!callee || callee == original || strcmp(plain_name(callee), plain_name(original)) != 0 ||
        callee->input_count != original->input_count) {
        return false;
    }
    for (int i = 0; i < callee->input_count; i++) {
        if (callee->inputs[i].type != original->inputs[i].type) {
            return false;
        }
    }
    // A virtual call may name the method in a base, an interface or a derived type.
    return callee->owner == original->owner ||
           (callee->self && (tl_type_is_assignable(L, callee->owner_id, original->owner_id) ||
                             tl_type_is_assignable(L, original->owner_id, callee->owner_id)));
}
