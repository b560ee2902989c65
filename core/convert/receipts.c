#include "convert/receipts.h"

#include <string.h>

#include "env/references.h"

static int release_unread(lua_State *L) {
    tl_Reference *receipts = lua_touserdata(L, 1);
    size_t count = lua_rawlen(L, 1) / sizeof *receipts;
    for (size_t i = 0; i < count; i++) {
        if (receipts[i]) {
            tl_reference_release(L, receipts[i]);
        }
    }
    return 0;
}

tl_Reference *tl_receipts_push(lua_State *L, int count) {
    tl_Reference *receipts = lua_newuserdatauv(L, (size_t)count * sizeof *receipts, 0);
    memset(receipts, 0, (size_t)count * sizeof *receipts);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, release_unread);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return receipts;
}
