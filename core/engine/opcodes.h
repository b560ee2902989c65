// What the instructions of Lua 5.3 and 5.4 have in common, for their answers to bytecode.h.
#ifndef TL_ENGINE_OPCODES_H
#define TL_ENGINE_OPCODES_H

#include <lopcodes.h>
#include <stdbool.h>

#if LUA_VERSION_NUM == 503
#define TL_JUMP_OFFSET GETARG_sBx
#else
#define TL_JUMP_OFFSET GETARG_sJ
#endif

static inline bool tl_opcode_may_write(Instruction instruction, int reg) {
    OpCode op = GET_OPCODE(instruction);
    int first = GETARG_A(instruction);
    if (op == OP_LOADNIL) {
        return reg >= first && reg <= first + GETARG_B(instruction);
    }
    if (op == OP_CALL || op == OP_VARARG || op == OP_SELF || op == OP_TFORCALL) {
        return reg >= first;
    }
    return testAMode(op) && reg == first;
}

static inline int tl_opcode_jump_distance(const Instruction *instruction, int reg) {
    if (GET_OPCODE(*instruction) == OP_JMP) {
        return 1 + TL_JUMP_OFFSET(*instruction);
    }
    bool is_test = GET_OPCODE(*instruction) == OP_TEST && GETARG_A(*instruction) == reg;
    return is_test ? 2 + TL_JUMP_OFFSET(instruction[1]) : 0;
}

#endif
