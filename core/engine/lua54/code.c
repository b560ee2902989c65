// Reads prototypes, as lcode.c writes them.
#include "engine/code.h"
#include "engine/lua54/prototypes.h"

#include <lfunc.h>
#include <string.h>

static LClosure *closure_at(lua_State *L, int index) {
    return clLvalue(tl_in(L, index));
}

const void *tl_engine_code_of(lua_State *L, int function) {
    return closure_at(L, function)->p;
}

// FNV-1a.
static uint64_t mix(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t mix_text(uint64_t hash, const TString *text) {
    return text ? mix(hash, getstr(text), tsslen(text) + 1) : hash;
}

// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the nesting.
static uint64_t mix_proto(uint64_t hash, const Proto *proto) {
    hash = mix(hash, proto->code, (size_t)proto->sizecode * sizeof *proto->code);
    for (const TValue *constant = proto->k; constant < proto->k + proto->sizek; constant++) {
        hash = ttisstring(constant)   ? mix_text(hash, tsvalue(constant))
               : ttisnumber(constant) ? mix(hash, &constant->value_, sizeof(lua_Number))
                                      : mix(hash, &constant->tt_, 1);
    }
    for (int i = 0; i < proto->sizeupvalues; i++) {
        hash = mix_text(hash, proto->upvalues[i].name);
    }
    for (int i = 0; i < proto->sizep; i++) {
        hash = mix_proto(hash, proto->p[i]);
    }
    return hash;
}

uint64_t tl_engine_code_hash(lua_State *L, int function) {
    return mix_proto(0xCBF29CE484222325U, closure_at(L, function)->p);
}

bool tl_engine_push_inner(lua_State *L, int function, int n) {
    const LClosure *outer = closure_at(L, function);
    if (n >= outer->p->sizep) {
        return false;
    }
    Proto *proto = outer->p->p[n];
    LClosure *inner = luaF_newLclosure(L, proto->sizeupvalues);
    inner->p = proto;
    tl_push(L, tl_make_tagged((Value){.gc = obj2gco(inner)}, ctb(LUA_VLCL)));
    luaF_initupvals(L, inner);
    for (int i = 0; i < proto->sizeupvalues; i++) {
        if (!proto->upvalues[i].instack) {
            inner->upvals[i] = outer->upvals[proto->upvalues[i].idx];
            luaC_objbarrier(L, inner, inner->upvals[i]);
        }
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the nesting.
static bool assigns_captured(const Proto *inner, bool is_local, int index) {
    for (int i = 0; i < inner->sizeupvalues; i++) {
        const Upvaldesc *upvalue = &inner->upvalues[i];
        if (upvalue->instack == is_local && upvalue->idx == index && tl_proto_assigns_upvalue(inner, i)) {
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion)
bool tl_proto_assigns_upvalue(const Proto *proto, int upvalue) {
    for (const Instruction *code = proto->code; code < proto->code + proto->sizecode; code++) {
        OpCode op = GET_OPCODE(*code);
        if ((op == OP_SETUPVAL && GETARG_B(*code) == upvalue) ||
            (op == OP_CLOSURE && assigns_captured(proto->p[GETARG_Bx(*code)], false, upvalue))) {
            return true;
        }
    }
    return false;
}

bool tl_engine_assigns_upvalue(lua_State *L, int function, int n) {
    return tl_proto_assigns_upvalue(closure_at(L, function)->p, n - 1);
}

static bool sets(Instruction instruction, int reg) {
    int a = GETARG_A(instruction);
    int last = GET_OPCODE(instruction) == OP_LOADNIL ? a + GETARG_B(instruction) : a;
    return testAMode(GET_OPCODE(instruction)) && a <= reg && reg <= last;
}

bool tl_proto_assigns_local(const Proto *proto, const LocVar *local, int reg) {
    for (const Instruction *code = proto->code + local->startpc; code < proto->code + local->endpc; code++) {
        if (sets(*code, reg) ||
            (GET_OPCODE(*code) == OP_CLOSURE && assigns_captured(proto->p[GETARG_Bx(*code)], true, reg))) {
            return true;
        }
    }
    return false;
}

// Whether an instruction that sets `reg` goes on from the value that was there.
static bool continues(Instruction instruction, int reg) {
    OpCode op = GET_OPCODE(instruction);
    bool reads_c = op == OP_GETTABLE || (op >= OP_ADD && op <= OP_SHR);
    bool reads_b = (op >= OP_GETTABLE && op <= OP_GETFIELD) || (op >= OP_ADDI && op <= OP_LEN);
    return op == OP_CONCAT || (reads_b && GETARG_B(instruction) == reg) ||
           (reads_c && GETARG_C(instruction) == reg);
}

static bool is_plain(const Proto *proto, const LocVar *local) {
    int reg = 0;
    for (const LocVar *earlier = proto->locvars; earlier < local; earlier++) {
        reg += earlier->endpc > local->startpc;
    }
    if (tl_proto_assigns_local(proto, local, reg)) {
        return false;
    }
    // Back to the start of the expression. In `a() or b`, a test and a jump come before `b`.
    for (int pc = local->startpc - 1; pc >= 0; pc--) {
        Instruction instruction = proto->code[pc];
        if (GET_OPCODE(instruction) == OP_CALL) {
            return false;
        }
        bool is_alternative =
            pc >= 2 && GET_OPCODE(proto->code[pc - 2]) == OP_TEST && GETARG_A(proto->code[pc - 2]) == reg;
        if (sets(instruction, reg) && !continues(instruction, reg) && !is_alternative) {
            break;
        }
    }
    return true;
}

bool tl_engine_is_plain_local(lua_State *L, int function, const char *name) {
    const Proto *proto = closure_at(L, function)->p;
    bool is_found = false;
    for (const LocVar *local = proto->locvars; local < proto->locvars + proto->sizelocvars; local++) {
        if (strcmp(getstr(local->varname), name) == 0) {
            if (!is_plain(proto, local)) {
                return false;
            }
            is_found = true;
        }
    }
    return is_found;
}

void tl_engine_visit_assigned(lua_State *L, lua_Debug *event, void (*visit)(lua_State *L)) {
    const CallInfo *call = event->i_ci;
    Instruction next = call->u.l.savedpc[-1];
    OpCode op = GET_OPCODE(next);
    if (op >= OP_SETTABUP && op <= OP_SETFIELD) {
        int a = GETARG_A(next);
        tl_push(L, tl_make_copy(op == OP_SETTABUP ? clLvalue(s2v(call->func.p))->upvals[a]->v.p
                                                  : s2v(call->func.p + 1 + a)));
        visit(L);
        lua_pop(L, 1);
    }
}
