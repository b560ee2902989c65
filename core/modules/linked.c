#include "modules/linked.h"

#ifdef TL_LINKED_MODULES
#define TL_OPENER(name, function) int function(lua_State *L);
#include "module_openers.inc"
#undef TL_OPENER
#endif

const luaL_Reg tl_linked_openers[] = {
#ifdef TL_LINKED_MODULES
#define TL_OPENER(name, function) {name, function},
#include "module_openers.inc"
#endif
    {NULL, NULL},
};

const tl_Script tl_linked_scripts[] = {
#ifdef TL_LINKED_MODULES
#include "module_scripts.inc"
#endif
    {NULL, NULL, 0},
};
