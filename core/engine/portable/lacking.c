// What only an engine that sees inside the VM can do. docs/engines.md lists what follows from each.
#include "errors/raise.h"
#include "limits/interrupt.h"

// ---- The running instruction ---------------------------------------------------------------------

bool tl_engine_is_method_lookup(lua_State *L) {
    (void)L;
    return false;
}

// ---- Interrupts ----------------------------------------------------------------------------------

// A hook would miss finalizers, string patterns and compiled traces.
TL_NORETURN static void refuse_interrupts(lua_State *L) {
    tl_raise(L, "the engine %s cannot interrupt a script", TL_ENGINE_NAME);
}

void tl_engine_push_polling_strings(lua_State *L) {
    refuse_interrupts(L);
}

void tl_engine_push_polling_tables(lua_State *L) {
    refuse_interrupts(L);
}

lua_State *tl_engine_poll_running_code(lua_State *L) {
    refuse_interrupts(L);
}

const void *tl_engine_running_frame(lua_State *L) {
    return L;
}

const void *tl_engine_frame_identity(const lua_Debug *frame) {
    return frame;
}

// ---- Shortcuts, without which only the speed changes ---------------------------------------------

void tl_engine_forget_members(lua_State *L) {
    (void)L;
}

bool tl_engine_copy_fields(lua_State *L, tl_In table, const struct tl_Type *type, tl_Slot *slots) {
    (void)L;
    (void)table;
    (void)type;
    (void)slots;
    return false;
}

int64_t tl_engine_count_entries(tl_In table, bool has_keys) {
    (void)table;
    (void)has_keys;
    return -1;
}

tl_Slot *tl_engine_copy_entries(lua_State *L, tl_In table, const struct tl_Type *key_type,
                                const struct tl_Type *type, tl_Slot *slots) {
    (void)L;
    (void)table;
    (void)key_type;
    (void)type;
    (void)slots;
    return NULL;
}
