#include "engine/lua54/in_place.h"

const tl_Shortcut *tl_shortcut_add(lua_State *L, const TValue *object, const TValue *handler, int event,
                                   const TString *name, tl_Serve serve, tl_Made value) {
    const tl_Box *box = tl_box(object);
    const Table *metatable = box ? uvalue(object)->metatable : hvalue(object)->metatable;
    uintptr_t owner = box ? tl_shortcut_owner(box) : (uintptr_t)hvalue(object);
    event |= box ? 0 : TL_STATIC_EVENT;
    tl_Shortcut *shortcut = tl_shortcut_slot(L, owner, event, name);
    *shortcut = (tl_Shortcut){.name = name, .owner = owner, .serve = serve, .handler = handler->value_.p};
    tl_store(&shortcut->value, value);
    shortcut->event = (lu_byte)event;
    shortcut->handler_key = keyval(nodefromval(handler)).p;
    shortcut->handler_tag = handler->tt_;
    shortcut->lsizenode = metatable->lsizenode;
    shortcut->handler_offset = (uint32_t)((const char *)handler - (const char *)metatable->node);
    return shortcut;
}

void tl_engine_forget_members(lua_State *L) {
    memset(&tl_env_of(L)->engine, 0, sizeof(tl_EngineState));
}
