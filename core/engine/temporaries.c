// A copy of a struct notes the instruction that it was made for. It is a temporary if that very instruction
// has put it in the nameless register that an assignment now indexes, since nothing else can hold it then.
#include "engine/bytecode.h"
#include "engine/engine.h"

// How far back the first choice of `(a or b).x = 1` is looked for.
#define LONGEST_CHOICE 64

static bool comes_straight_from(const tl_Assignment *assignment, tl_Birth birth) {
    const tl_Instruction *code = assignment->code;
    int last = assignment->pc - 1;
    while (last >= 0 && !tl_bytecode_may_write(code + last, assignment->target)) {
        last--;
    }
    for (int maker = last; maker >= 0 && maker >= last - LONGEST_CHOICE; maker--) {
        if (tl_birth_by(code + maker) == birth && tl_bytecode_may_write(code + maker, assignment->target)) {
            int landing = maker + 1 + tl_bytecode_jump_distance(code + maker + 1, assignment->target);
            return landing > last && landing <= assignment->pc;
        }
    }
    return false;
}

bool tl_engine_assigns_to_temporary(lua_State *L, tl_Birth *birth) {
    tl_Assignment assignment;
    if (!tl_bytecode_find_assignment(L, &assignment)) {
        return false;
    }
    if (!tl_bytecode_is_named(L, &assignment) && comes_straight_from(&assignment, *birth)) {
        return true;
    }
    *birth = 0;
    return false;
}
