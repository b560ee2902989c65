// A copy of a struct notes the instruction that it was made for. It is a temporary if that very instruction
// has put it in the nameless register that an assignment now indexes, since nothing else can hold it then.
#include "engine/engine.h"
#include "engine/portable/bytecode.h"

// How far back the first choice of `(a or b).x = 1` is looked for.
#define LONGEST_CHOICE 64

tl_Birth tl_birth_now(lua_State *L) {
    const tl_Instruction *maker = tl_bytecode_caller(L);
    return maker ? tl_birth_by(maker) : 0;
}

static bool is_named(lua_State *L, int reg) {
    lua_Debug call;
    const char *name = lua_getstack(L, 1, &call) ? lua_getlocal(L, &call, reg + 1) : NULL;
    if (name) {
        lua_pop(L, 1);
    }
    return name && name[0] != '(';
}

static bool comes_straight_from(const tl_Assignment *assignment, tl_Birth birth) {
    const tl_Instruction *code = assignment->code;
    int last = assignment->pc - 1;
    while (last >= 0 && !tl_bytecode_may_write(code[last], assignment->target)) {
        last--;
    }
    for (int maker = last; maker >= 0 && maker >= last - LONGEST_CHOICE; maker--) {
        if (tl_birth_by(code + maker) == birth && tl_bytecode_may_write(code[maker], assignment->target)) {
            int landing = maker + 1 + tl_bytecode_test_distance(code + maker + 1, assignment->target);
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
    if (!is_named(L, assignment.target) && comes_straight_from(&assignment, *birth)) {
        return true;
    }
    *birth = 0;
    return false;
}
