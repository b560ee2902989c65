// Follows constant names through the registers of each function, in one pass over its instructions.
#include "engine/code.h"
#include "engine/lua54/prototypes.h"

#include <ldebug.h>
#include <string.h>

#define REGISTERS 256

// What a register or an upvalue is known to hold: a name that was visited, or a constant string.
typedef struct Known {
    int32_t name;
    const TString *text;
} Known;

typedef struct Scan {
    const Proto *proto;
    const Known *upvalues;
    tl_NameVisitor visit;
    void *context;
    int pc;
    int local_count;
    const LocVar *next_local;
    const LocVar *locals[REGISTERS];
    int forget_at[REGISTERS]; // Where another branch joins, with another value for the register.
    Known registers[REGISTERS];
} Scan;

static const Known unknown = {0};

static Known constant(const Scan *scan, int index) {
    const TValue *value = &scan->proto->k[index];
    return (Known){.text = ttisstring(value) ? tsvalue(value) : NULL};
}

static Known use(const Scan *scan, tl_NameUse how, Known holder, Known key, Known value) {
    if (!holder.name || (how != TL_NAME_CALL && !key.text)) {
        return unknown;
    }
    const char *text = key.text ? getstr(key.text) : "";
    if (how == TL_NAME_READ && holder.name == TL_NAME_GLOBALS && strcmp(text, "_G") == 0) {
        return holder;
    }
    tl_Name name = {how, holder.name, value.name, luaG_getfuncline(scan->proto, scan->pc), text};
    return (Known){.name = scan->visit(scan->context, &name)};
}

static Known read_field(const Scan *scan, Known holder, Known key) {
    return use(scan, TL_NAME_READ, holder, key, unknown);
}

static void write_field(const Scan *scan, Known holder, Known key) {
    Instruction instruction = scan->proto->code[scan->pc];
    use(scan, TL_NAME_WRITE, holder, key,
        GETARG_k(instruction) ? unknown : scan->registers[GETARG_C(instruction)]);
}

static void forget(Scan *scan, int first, int end) {
    for (int reg = first; reg < end; reg++) {
        scan->registers[reg] = unknown;
    }
}

// A local is an alias only if it never changes.
static void enter_instruction(Scan *scan) {
    const Proto *proto = scan->proto;
    for (int reg = 0; reg < proto->maxstacksize; reg++) {
        if (scan->forget_at[reg] == scan->pc) {
            scan->registers[reg] = unknown;
        }
    }
    while (scan->local_count > 0 && scan->locals[scan->local_count - 1]->endpc <= scan->pc) {
        scan->local_count--;
    }
    const LocVar *end = proto->locvars + proto->sizelocvars;
    for (; scan->next_local < end && scan->next_local->startpc <= scan->pc; scan->next_local++) {
        int reg = scan->local_count;
        if (scan->next_local->endpc > scan->pc) {
            scan->locals[scan->local_count++] = scan->next_local;
            if ((scan->registers[reg].name || scan->registers[reg].text) &&
                tl_proto_assigns_local(proto, scan->next_local, reg)) {
                scan->registers[reg] = unknown;
            }
        }
    }
}

// Returns what the instruction leaves in its register A, if it sets that.
static Known step(Scan *scan, Instruction instruction) {
    const Known *registers = scan->registers;
    int a = GETARG_A(instruction);
    bool has_b_and_c = getOpMode(GET_OPCODE(instruction)) == iABC;
    int b = has_b_and_c ? GETARG_B(instruction) : 0;
    int c = has_b_and_c ? GETARG_C(instruction) : 0;
    switch (GET_OPCODE(instruction)) {
    case OP_MOVE:
        return registers[b];
    case OP_LOADK:
        return constant(scan, GETARG_Bx(instruction));
    case OP_LOADKX:
        return constant(scan, GETARG_Ax(scan->proto->code[scan->pc + 1]));
    case OP_GETUPVAL:
        return scan->upvalues[b];
    case OP_GETTABUP:
        return read_field(scan, scan->upvalues[b], constant(scan, c));
    case OP_GETFIELD:
        return read_field(scan, registers[b], constant(scan, c));
    case OP_GETTABLE:
        return read_field(scan, registers[b], registers[c]);
    case OP_SELF:
        return read_field(scan, registers[b], GETARG_k(instruction) ? constant(scan, c) : registers[c]);
    case OP_SETTABUP:
        write_field(scan, scan->upvalues[a], constant(scan, b));
        break;
    case OP_SETFIELD:
        write_field(scan, registers[a], constant(scan, b));
        break;
    case OP_SETTABLE:
        write_field(scan, registers[a], registers[b]);
        break;
    case OP_CALL:
    case OP_TAILCALL:
        use(scan, TL_NAME_CALL, registers[a], unknown, unknown);
        forget(scan, a, scan->proto->maxstacksize);
        break;
    case OP_VARARG:
    case OP_FORPREP:
    case OP_TFORPREP:
        forget(scan, a, scan->proto->maxstacksize);
        break;
    case OP_LOADNIL:
        forget(scan, a, a + b + 1);
        break;
    case OP_TEST:
    case OP_TESTSET:
        if (a >= scan->local_count) {
            scan->forget_at[a] = scan->pc + 2 + GETARG_sJ(scan->proto->code[scan->pc + 1]);
        }
        break;
    default:
        break;
    }
    return unknown;
}

// NOLINTNEXTLINE(misc-no-recursion): the compiler bounds the nesting.
static void scan_function(const Proto *proto, const Known *upvalues, tl_NameVisitor visit, void *context) {
    Scan scan = {.proto = proto,
                 .upvalues = upvalues,
                 .visit = visit,
                 .context = context,
                 .next_local = proto->locvars};
    for (; scan.pc < proto->sizecode; scan.pc++) {
        enter_instruction(&scan);
        Instruction instruction = proto->code[scan.pc];
        if (GET_OPCODE(instruction) == OP_CLOSURE) {
            const Proto *inner = proto->p[GETARG_Bx(instruction)];
            Known captured[REGISTERS] = {0};
            scan.registers[GETARG_A(instruction)] = unknown;
            for (int i = 0; i < inner->sizeupvalues; i++) {
                captured[i] =
                    (inner->upvalues[i].instack ? scan.registers : upvalues)[inner->upvalues[i].idx];
            }
            scan_function(inner, captured, visit, context);
        }
        Known result = step(&scan, instruction);
        if (testAMode(GET_OPCODE(instruction))) {
            int a = GETARG_A(instruction);
            scan.registers[a] = a < scan.local_count ? unknown : result;
        }
    }
}

void tl_engine_visit_names(lua_State *L, int chunk, tl_NameVisitor visit, void *context) {
    scan_function(clLvalue(tl_in(L, chunk))->p, &(Known){.name = TL_NAME_GLOBALS}, visit, context);
}
