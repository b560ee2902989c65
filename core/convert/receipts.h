// A collection's own code may throw while the host reads a frame, which leaves the rest of it unread.
// So each reference in such a frame has a receipt, and those that the host never took are released.
#ifndef TL_RECEIPTS_H
#define TL_RECEIPTS_H

#include "env/env.h"

// Pushes a userdata of `count` zeros. Whatever references it holds when it is collected are released.
//                                                                                     [-0, +1, m]
tl_Reference *tl_receipts_push(lua_State *L, int count);

#endif
