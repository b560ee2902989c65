// From Lua to a frame: the one converter, for arguments, fields, elements and results alike.
#ifndef TL_TO_HOST_H
#define TL_TO_HOST_H

#include "convert/quick.h"
#include "convert/site.h"

// The filling of one frame. What the frame points into is anchored on the Lua stack until the
// caller pops it, so an error at any point leaks nothing.
typedef struct tl_Conversion {
    lua_State *L;
    int anchors; // The stack index of a few slots, and then of a table for any more.
    int anchor_count;
    int pending_count;
    bool needs_receipts; // See receipts.h.
    tl_Reference *receipts;
    tl_Value *pending; // Values that still need their reference, chained through `as.pointer`.
    tl_Value *objects; // Those with a handle, chained likewise. `detail` is the address of the proxy.
} tl_Conversion;

tl_Conversion tl_conversion_begin(lua_State *L); // [-0, +n, m]

// Raises if the value at the absolute `index` cannot become a `type`. The caller keeps the value
// on the stack, or anchors it.                                                        [-0, +0, e]
__attribute__((nonnull(5))) void tl_convert(tl_Conversion *conversion, const tl_Site *site, int index,
                                            tl_Type *type, tl_Slot *slots);

// Keeps the value on top alive for as long as the frame.                              [-1, +0, m]
int tl_conversion_anchor(tl_Conversion *conversion);

// Slots that live as long as the frame.                                               [-0, +0, m]
tl_Slot *tl_conversion_slots(tl_Conversion *conversion, size_t count);

// Settles the handles and makes the references. Only the host may look at the frame after this.
// Runs no script.                                                                     [-0, +0, e]
void tl_conversion_end(tl_Conversion *conversion);

#endif
