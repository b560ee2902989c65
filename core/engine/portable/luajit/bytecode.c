// A trace never calls a C function itself. It ends first, and leaves the frames that the interpreter would,
// or a stitch's continuation with the same position. So these hold for compiled code too.
#include "engine/bytecode.h"

#include <lj_bc.h>
#include <lj_frame.h>

const tl_Instruction *tl_bytecode_caller(lua_State *L) {
    const TValue *frame = L->base - 1;
    if (frame <= tvref(L->stack) + LJ_FR2) {
        return NULL;
    }
    if (frame_islua(frame)) {
        return frame_pc(frame) - 1;
    }
    // The FFI's two continuations have no position.
    return frame_iscont(frame) && frame_contv(frame) > LJ_CONT_FFI_CALLBACK ? frame_contpc(frame) - 1 : NULL;
}

bool tl_bytecode_find_assignment(lua_State *L, tl_Assignment *assignment) {
    const tl_Instruction *caller = tl_bytecode_caller(L);
    BCOp op = caller ? bc_op(*caller) : BC__MAX;
    if (op != BC_TSETV && op != BC_TSETS && op != BC_TSETB) {
        return false;
    }
    const GCproto *proto = funcproto(frame_func(frame_prevd(L->base - 1)));
    *assignment = (tl_Assignment){proto_bc(proto), (int)proto_bcpos(proto, caller), (int)bc_b(*caller)};
    return proto_varinfo(proto) != NULL;
}

bool tl_bytecode_may_write(const tl_Instruction *instruction, int reg) {
    BCMode mode = bcmode_a(bc_op(*instruction));
    int first = (int)bc_a(*instruction);
    if (bc_op(*instruction) == BC_KNIL) {
        return reg >= first && reg <= (int)bc_d(*instruction);
    }
    return mode == BCMbase ? reg >= first : mode == BCMdst && reg == first;
}

int tl_bytecode_jump_distance(const tl_Instruction *instruction, int reg) {
    BCOp op = bc_op(*instruction);
    if (op == BC_JMP) {
        return 1 + (int)bc_j(*instruction);
    }
    bool is_test = (op == BC_IST || op == BC_ISF) && (int)bc_d(*instruction) == reg;
    return is_test ? 2 + (int)bc_j(instruction[1]) : 0;
}
