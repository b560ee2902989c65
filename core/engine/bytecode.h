// The little that temporaries.c needs to read of a VM's instructions, which the public API does not show.
#ifndef TL_ENGINE_BYTECODE_H
#define TL_ENGINE_BYTECODE_H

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

// False if the caller is no such assignment, or its function has lost the names of its locals.
bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment);

// Whether its target is a local variable.
bool tl_bytecode_is_named(lua_State *L, const tl_Assignment *assignment);

bool tl_bytecode_may_write(const tl_Instruction *instruction, int reg);

// If the instruction jumps, or tests the register as `or` does, how far ahead that lands. Otherwise 0.
int tl_bytecode_jump_distance(const tl_Instruction *instruction, int reg);

// For the portable engines: the instruction that has called the running C function, which is never the
// last of its own. NULL if no instruction has made the call.
const tl_Instruction *tl_bytecode_caller(lua_State *L);

#pragma GCC visibility pop

#endif
