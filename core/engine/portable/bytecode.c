// For Lua 5.3. LuaJIT has its own in luajit/, and the engines that are only for tests tell nothing.
#include "engine/bytecode.h"

// This one serves them all.
bool tl_bytecode_is_named(lua_State *L, const tl_Assignment *assignment) {
    lua_Debug call;
    const char *name = lua_getstack(L, 1, &call) ? lua_getlocal(L, &call, assignment->target + 1) : NULL;
    if (name) {
        lua_pop(L, 1);
    }
    return name && name[0] != '(';
}

#if LUA_VERSION_NUM == 503
#include <lstate.h>

#include "engine/opcodes.h"

const tl_Instruction *tl_bytecode_caller(lua_State *L) {
    const CallInfo *caller = isLua(L->ci) ? NULL : L->ci->previous;
    bool is_code = caller && (caller->callstatus & (CIST_LUA | CIST_HOOKED)) == CIST_LUA;
    return is_code ? caller->u.l.savedpc - 1 : NULL;
}

bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment) {
    const tl_Instruction *caller = tl_bytecode_caller(L);
    if (!caller || GET_OPCODE(*caller) != OP_SETTABLE) {
        return false;
    }
    const Proto *proto = clLvalue(L->ci->previous->func)->p;
    *assignment = (tl_Assignment){proto->code, (int)(caller - proto->code), GETARG_A(*caller)};
    return proto->sizelineinfo > 0;
}

bool tl_bytecode_may_write(const tl_Instruction *instruction, int reg) {
    return tl_opcode_may_write(*instruction, reg);
}

int tl_bytecode_jump_distance(const tl_Instruction *instruction, int reg) {
    return tl_opcode_jump_distance(instruction, reg);
}

#elif LUA_VERSION_NUM > 503

const tl_Instruction *tl_bytecode_caller(lua_State *L) {
    (void)L;
    return NULL;
}

bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment) {
    (void)L, (void)assignment;
    return false;
}

bool tl_bytecode_may_write(const tl_Instruction *instruction, int reg) {
    (void)instruction, (void)reg;
    return true;
}

int tl_bytecode_jump_distance(const tl_Instruction *instruction, int reg) {
    (void)instruction, (void)reg;
    return 0;
}

#endif
