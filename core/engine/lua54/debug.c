// What needs Lua's debug information. Includes ldebug.c, unmodified, to see the VM's own errors.
#define luaO_pushvfstring tl_engine_format_error
#include <ldebug.c> // NOLINT(bugprone-suspicious-include)
#undef luaO_pushvfstring
LUAI_FUNC const char *luaO_pushvfstring(lua_State *L, const char *format, va_list arguments);

#include "engine/engine.h"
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

static bool writes_register(Instruction instruction, int reg) {
    OpCode op = GET_OPCODE(instruction);
    int a = GETARG_A(instruction);
    if (op == OP_CALL || op == OP_VARARG || op == OP_LOADNIL || op == OP_SELF || op == OP_TFORCALL) {
        return reg >= a;
    }
    return testAMode(op) && reg == a;
}

bool tl_engine_assigns_to_temporary(lua_State *L, tl_Birth *birth) {
    CallInfo *ci = tl_lua_caller(L);
    if (!ci) {
        return false;
    }
    const Proto *proto = ci_func(ci)->p;
    int pc = currentpc(ci);
    OpCode op = GET_OPCODE(proto->code[pc]);
    // Stripped code has no names, so every register would look temporary.
    if ((op != OP_SETFIELD && op != OP_SETI && op != OP_SETTABLE) || proto->lineinfo == NULL) {
        return false;
    }
    int reg = GETARG_A(proto->code[pc]);
    if (!luaF_getlocalname(proto, reg + 1, pc)) {
        int writer = pc - 1;
        while (writer >= 0 && !writes_register(proto->code[writer], reg)) {
            writer--;
        }
        // `(a.pos or b.pos).x = 1` has two writers, with a test of the register between them.
        for (; writer >= 0; writer--) {
            if (!writes_register(proto->code[writer], reg)) {
                continue;
            }
            // An operator is applied by the instruction after the one that names its result.
            int maker = writer + (testMMMode(GET_OPCODE(proto->code[writer + 1])) ? 1 : 0);
            if (tl_birth_by(proto->code + maker) == *birth) {
                return true;
            }
            if (writer < 2 || GET_OPCODE(proto->code[writer - 2]) != OP_TEST ||
                GETARG_A(proto->code[writer - 2]) != reg) {
                break;
            }
        }
    }
    *birth = 0;
    return false;
}

bool tl_engine_is_method_lookup(lua_State *L) {
    CallInfo *ci = tl_lua_caller(L);
    return ci && GET_OPCODE(ci_func(ci)->p->code[currentpc(ci)]) == OP_SELF;
}
