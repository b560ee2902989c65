// Questions about a prototype's instructions, as lcode.c writes them.
#ifndef TL_ENGINE_PROTOTYPES_H
#define TL_ENGINE_PROTOTYPES_H

#include "engine/engine.h"

#include <lopcodes.h>

#pragma GCC visibility push(hidden)

// Whether the function, or one inside it, assigns to its upvalue of that index.
bool tl_proto_assigns_upvalue(const Proto *proto, int upvalue);

// Whether anything assigns to a local after its declaration. It lives in register `reg`.
bool tl_proto_assigns_local(const Proto *proto, const LocVar *local, int reg);

#pragma GCC visibility pop

#endif
