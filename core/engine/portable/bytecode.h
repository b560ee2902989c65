// The little that the portable layer reads of a VM: the instruction that has called the running C function.
// The public API shows only its line. Each engine answers in a file that sees nothing else of the core.
#ifndef TL_ENGINE_PORTABLE_BYTECODE_H
#define TL_ENGINE_PORTABLE_BYTECODE_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint32_t tl_Instruction;

// `code[pc]` assigns to a field of what the register `target` holds.
typedef struct tl_Assignment {
    const tl_Instruction *code;
    int pc;
    int target;
} tl_Assignment;

#pragma GCC visibility push(hidden)

// The instruction, which is never the last of its function. NULL if no instruction has made the call.
const tl_Instruction *tl_bytecode_caller(lua_State *L);

// False if the caller is no such assignment, or its function has lost the names of its locals.
bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment);

bool tl_bytecode_may_write(tl_Instruction instruction, int reg);

// If the instruction tests the register, as `or` does, how far ahead its jump lands. Otherwise 0.
int tl_bytecode_test_distance(const tl_Instruction *instruction, int reg);

#pragma GCC visibility pop

#endif
