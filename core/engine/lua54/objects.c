// The heap as lgc.c traverses it. Upvalues are seen through, and prototypes, which hold only code
// and strings, are left out.
#include "engine/objects.h"

#include <ldebug.h>
#include <lfunc.h>
#include <string.h>

typedef struct Visit {
    tl_LinkVisitor visitor;
    void *context;
} Visit;

static tl_Object object_of(const TValue *value) {
    return (tl_Object){iscollectable(value) ? gcvalue(value) : NULL, ttype(value)};
}

static void report(const Visit *visit, tl_Link link) {
    if (link.target.address) {
        // To the collector a string is a value, and never weak.
        if (link.strength == TL_WEAK && link.target.type == LUA_TSTRING) {
            link.strength = TL_STRONG;
        }
        visit->visitor(visit->context, &link);
    }
}

static void report_metatable(const Visit *visit, const Table *metatable) {
    report(visit, (tl_Link){.kind = TL_LINK_METATABLE, .target = {metatable, LUA_TTABLE}});
}

static void report_entry(const Visit *visit, const TValue *key, const TValue *value, const char *mode) {
    bool has_weak_key = *mode && strchr(mode, 'k');
    tl_Link link = {.kind = TL_LINK_ENTRY, .target = object_of(value)};
    if (ttisstring(key)) {
        link.kind = TL_LINK_FIELD;
        link.label.name = getstr(tsvalue(key));
    } else if (ttisinteger(key)) {
        link.kind = TL_LINK_ELEMENT;
        link.label.index = ivalue(key);
    } else {
        link.other = object_of(key);
    }
    if (*mode && strchr(mode, 'v')) {
        link.strength = TL_WEAK;
    } else if (has_weak_key && link.other.address) {
        link.strength = TL_EPHEMERAL;
    }
    report(visit, link);
    report(visit, (tl_Link){TL_LINK_KEY, has_weak_key ? TL_WEAK : TL_STRONG, .target = object_of(key)});
}

static size_t visit_table(lua_State *L, const Visit *visit, Table *table) {
    const TValue *field = gfasttm(G(L), table->metatable, TM_MODE);
    const char *mode = field && ttisshrstring(field) ? getstr(tsvalue(field)) : "";
    TValue key;
    unsigned length = luaH_realasize(table);
    for (unsigned i = 0; i < length; i++) {
        if (iscollectable(&table->array[i])) {
            setivalue(&key, (lua_Integer)i + 1);
            report_entry(visit, &key, &table->array[i], mode);
        }
    }
    size_t node_count = (size_t)allocsizenode(table);
    for (const Node *node = table->node; node < table->node + node_count; node++) {
        if (!isempty(gval(node))) {
            getnodekey(L, &key, node);
            report_entry(visit, &key, gval(node), mode);
        }
    }
    report_metatable(visit, table->metatable);
    return sizeof *table + length * sizeof(TValue) + node_count * sizeof(Node);
}

static size_t visit_lua_closure(const Visit *visit, const LClosure *closure) {
    size_t size = (size_t)sizeLclosure(closure->nupvalues);
    // The parser anchors a closure before it has these.
    for (int i = 0; i < closure->nupvalues && closure->upvals[i]; i++) {
        const TString *name = closure->p->upvalues[i].name;
        report(visit, (tl_Link){TL_LINK_UPVALUE, .label.name = name ? getstr(name) : NULL,
                                .target = object_of(closure->upvals[i]->v.p)});
    }
    return size;
}

static size_t visit_c_closure(const Visit *visit, const CClosure *closure) {
    for (int i = 0; i < closure->nupvalues; i++) {
        report(visit, (tl_Link){TL_LINK_UPVALUE, .target = object_of(&closure->upvalue[i])});
    }
    return (size_t)sizeCclosure(closure->nupvalues);
}

static size_t visit_userdata(const Visit *visit, const Udata *userdata) {
    for (int i = 0; i < userdata->nuvalue; i++) {
        report(visit, (tl_Link){TL_LINK_USER_VALUE, .target = object_of(&userdata->uv[i].uv)});
    }
    report_metatable(visit, userdata->metatable);
    return sizeudata(userdata->nuvalue, userdata->len);
}

static size_t visit_thread(const Visit *visit, const lua_State *thread) {
    if (!thread->stack.p) {
        return sizeof *thread;
    }
    StkId end = thread->top.p;
    for (const CallInfo *call = thread->ci; call; end = call->func.p, call = call->previous) {
        const Proto *proto = isLua(call) ? ci_func(call)->p : NULL;
        for (StkId slot = call->func.p; slot < end; slot++) {
            tl_Link link = {TL_LINK_LOCAL, .target = object_of(s2v(slot))};
            if (proto && link.target.address && slot > call->func.p) {
                link.other = object_of(s2v(call->func.p));
                link.label.name =
                    luaF_getlocalname(proto, (int)(slot - call->func.p), pcRel(call->u.l.savedpc, proto));
            }
            report(visit, link);
        }
    }
    return sizeof *thread + (size_t)stacksize(thread) * sizeof(StackValue) + thread->nci * sizeof(CallInfo);
}

size_t tl_engine_visit_links(lua_State *L, tl_Object object, tl_LinkVisitor visitor, void *context) {
    const Visit *visit = &(Visit){visitor, context};
    GCObject *header = (GCObject *)object.address;
    switch (header->tt) {
    case LUA_VTABLE:
        return visit_table(L, visit, gco2t(header));
    case LUA_VLCL:
        return visit_lua_closure(visit, gco2lcl(header));
    case LUA_VCCL:
        return visit_c_closure(visit, gco2ccl(header));
    case LUA_VUSERDATA:
        return visit_userdata(visit, gco2u(header));
    case LUA_VTHREAD:
        return visit_thread(visit, gco2th(header));
    default:
        return sizelstring(tsslen(gco2ts(header)));
    }
}

static void visit_finalized(const global_State *global, const Visit *visit, const GCObject *first) {
    for (const GCObject *object = first; object; object = object->next) {
        if (!isdead(global, object)) {
            report(visit, (tl_Link){TL_LINK_FINALIZED, .target = {object, novariant(object->tt)}});
        }
    }
}

void tl_engine_visit_roots(lua_State *L, tl_LinkVisitor visitor, void *context) {
    const Visit *visit = &(Visit){visitor, context};
    const global_State *global = G(L);
    report(visit, (tl_Link){TL_LINK_ROOT, .target = object_of(&global->l_registry)});
    report(visit, (tl_Link){TL_LINK_ROOT, .target = {global->mainthread, LUA_TTHREAD}});
    report(visit, (tl_Link){TL_LINK_ROOT, .target = {L, LUA_TTHREAD}});
    for (int type = 0; type < LUA_NUMTYPES; type++) {
        report(visit, (tl_Link){TL_LINK_ROOT, .target = {global->mt[type], LUA_TTABLE}});
    }
    visit_finalized(global, visit, global->finobj);
    visit_finalized(global, visit, global->tobefnz);
}

void tl_engine_push_object(lua_State *L, tl_Object object) {
    GCObject *header = (GCObject *)object.address;
    tl_push(L, tl_make_tagged((Value){.gc = header}, ctb(header->tt)));
}

tl_Object tl_engine_object_at(lua_State *L, int index) {
    return object_of(tl_in(L, index));
}

int tl_engine_freeze(lua_State *L) {
    global_State *global = G(L);
    int frozen = global->gcstp << 1 | global->gcstopem;
    global->gcstp |= GCSTPGC;
    global->gcstopem = 1;
    return frozen;
}

void tl_engine_thaw(lua_State *L, int frozen) {
    G(L)->gcstp = (lu_byte)(frozen >> 1);
    G(L)->gcstopem = frozen & 1;
}
