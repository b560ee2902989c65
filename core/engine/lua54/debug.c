// What needs Lua's debug information. Includes ldebug.c, unmodified, to see the VM's own errors.
#define luaO_pushvfstring tl_engine_format_error
#include <ldebug.c> // NOLINT(bugprone-suspicious-include)
#undef luaO_pushvfstring
LUAI_FUNC const char *luaO_pushvfstring(lua_State *L, const char *format, va_list arguments);

#include "engine/bytecode.h"
#include "engine/engine.h"
#include "engine/opcodes.h"
#include "errors/hints.h"
#include "values/proxy.h"

const char *tl_engine_format_error(lua_State *L, const char *format, va_list arguments) {
    if (strcmp(format, "stack overflow") == 0) {
        tl_proxy_request_sweep(tl_env_of(L)); // There may have been no room for a frame from the host.
    }
    const char *message = luaO_pushvfstring(L, format, arguments);
    if (!tl_hint_may_apply(message)) {
        return message;
    }
    tl_Loan loan = tl_stack_borrow(L);
    tl_hint_append(L);
    tl_stack_return(L, loan);
    return tl_chars(tl_in(L, -1));
}

bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment) {
    CallInfo *ci = tl_lua_caller(L);
    if (!ci) {
        return false;
    }
    const Proto *proto = ci_func(ci)->p;
    int pc = currentpc(ci);
    OpCode op = GET_OPCODE(proto->code[pc]);
    *assignment = (tl_Assignment){proto->code, pc, GETARG_A(proto->code[pc])};
    return (op == OP_SETFIELD || op == OP_SETI || op == OP_SETTABLE) && proto->lineinfo;
}

bool tl_bytecode_is_named(lua_State *L, const tl_Assignment *assignment) {
    return luaF_getlocalname(ci_func(tl_lua_caller(L))->p, assignment->target + 1, assignment->pc) != NULL;
}

bool tl_bytecode_may_write(const tl_Instruction *instruction, int reg) {
    // An operator is applied by the instruction after the one that names its result.
    return testMMMode(GET_OPCODE(*instruction)) ? reg == GETARG_A(instruction[-1])
                                                : tl_opcode_may_write(*instruction, reg);
}

int tl_bytecode_jump_distance(const tl_Instruction *instruction, int reg) {
    return tl_opcode_jump_distance(instruction, reg);
}

bool tl_engine_is_method_lookup(lua_State *L) {
    CallInfo *ci = tl_lua_caller(L);
    return ci && GET_OPCODE(ci_func(ci)->p->code[currentpc(ci)]) == OP_SELF;
}
