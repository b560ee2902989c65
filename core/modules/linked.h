// The modules that cmake/Modules.cmake links in. Nothing is done for one until it is required.
#ifndef TL_MODULES_LINKED_H
#define TL_MODULES_LINKED_H

#include "engine/engine.h"

// A row that cmake/EmbedLua.cmake writes. A table of them ends with one that has no name.
typedef struct tl_Script {
    const char *name;
    const char *bytes;
    size_t length;
} tl_Script;

extern const luaL_Reg tl_linked_openers[];
extern const tl_Script tl_linked_scripts[];

#endif
