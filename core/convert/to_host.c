#include "convert/to_host.h"

#include "calls/invoke.h"
#include "convert/fit.h"
#include "convert/receipts.h"
#include "convert/tables.h"
#include "dialects/dialect.h"
#include "env/references.h"
#include "errors/raise.h"

#define STACK_ANCHORS 3

tl_Conversion tl_conversion_begin(lua_State *L) {
    tl_stack_reserve(L, STACK_ANCHORS + 1 + LUA_MINSTACK);
    for (int i = 0; i <= STACK_ANCHORS; i++) {
        tl_push(L, tl_make_nil());
    }
    return (tl_Conversion){.L = L, .anchors = lua_gettop(L) - STACK_ANCHORS};
}

int tl_conversion_anchor(tl_Conversion *conversion) {
    lua_State *L = conversion->L;
    int anchor = conversion->anchor_count++;
    if (anchor < STACK_ANCHORS) {
        lua_replace(L, conversion->anchors + anchor);
        return anchor;
    }
    if (anchor == STACK_ANCHORS) {
        lua_createtable(L, 16, 0);
        lua_replace(L, conversion->anchors + STACK_ANCHORS);
    }
    lua_rawseti(L, conversion->anchors + STACK_ANCHORS, anchor - STACK_ANCHORS + 1);
    return anchor;
}

static void push_anchored(const tl_Conversion *conversion, int anchor) {
    if (anchor < STACK_ANCHORS) {
        lua_pushvalue(conversion->L, conversion->anchors + anchor);
    } else {
        lua_rawgeti(conversion->L, conversion->anchors + STACK_ANCHORS, anchor - STACK_ANCHORS + 1);
    }
}

tl_Slot *tl_conversion_slots(tl_Conversion *conversion, size_t count) {
    if (count > SIZE_MAX / sizeof(tl_Slot)) {
        tl_engine_raise_out_of_memory(conversion->L);
    }
    tl_Slot *slots = lua_newuserdatauv(conversion->L, count * sizeof(tl_Slot), 0);
    tl_conversion_anchor(conversion);
    return slots;
}

// `slots` are those of a value that has just been converted as it is.
static void note_object(tl_Conversion *conversion, int index, tl_Slot *slots) {
    const tl_Box *box = tl_box(tl_in(conversion->L, index));
    if (box && box->handle > 0) {
        *(tl_Value *)slots =
            (tl_Value){TL_TAG_OBJECT, box->handle, TL_POINTER(conversion->objects), (intptr_t)box};
        conversion->objects = (tl_Value *)slots;
    }
}

// Converting later values may have run scripts, after which a proxy may have another handle, or none.
static void settle_handles(const tl_Conversion *conversion) {
    for (tl_Value *value = conversion->objects; value; value = value->as.pointer) {
        const tl_Box *box = (const tl_Box *)(intptr_t)value->detail;
        if (!box->handle) {
            tl_raise(conversion->L, "a %s was destroyed or released while it was being passed to C#",
                     tl_box_type(conversion->L, box)->name);
        }
        value->count = box->handle;
    }
}

static void add_receipts(lua_State *L, void *context) {
    tl_Conversion *conversion = context;
    conversion->receipts = tl_receipts_push(L, conversion->pending_count);
    tl_conversion_anchor(conversion);
}

void tl_conversion_end(tl_Conversion *conversion) {
    settle_handles(conversion);
    if (!conversion->pending) {
        return;
    }
    if (conversion->needs_receipts) {
        tl_engine_run_quietly(conversion->L, add_receipts, conversion);
    }
    tl_references_reserve(conversion->L, conversion->pending_count);
    tl_Reference *receipt = conversion->receipts;
    for (tl_Value *value = conversion->pending, *next = NULL; value; value = next) {
        push_anchored(conversion, value->count);
        value->count = tl_reference_new(conversion->L);
        next = value->as.pointer;
        value->as.pointer = receipt;
        if (receipt) {
            *receipt++ = value->count;
        }
    }
}

static void convert_to_reference(tl_Conversion *conversion, int index, tl_Value *value) {
    tl_TypeId type = tl_natural_type(tl_in(conversion->L, index));
    lua_pushvalue(conversion->L, index);
    int anchor = tl_conversion_anchor(conversion);
    *value = (tl_Value){TL_TAG_REFERENCE, anchor, TL_POINTER(conversion->pending), type ? type : TL_OBJECT};
    conversion->pending = value;
    conversion->pending_count++;
}

TL_NORETURN static void refuse_text(lua_State *L, const tl_Site *site, int index, const tl_Type *type) {
    size_t length = 0;
    const char *chars = lua_tolstring(L, index, &length);
    if (length > INT32_MAX) {
        tl_site_refuse(L, site, index, type, "it is longer than 2 GB");
    }
    size_t offset = tl_text_valid_length(chars, length);
    char reason[80];
    (void)snprintf(reason, sizeof reason, "it is not valid UTF-8: byte %zu is 0x%02X", offset + 1,
                   (unsigned char)chars[offset]);
    tl_site_refuse(L, site, index, type, reason);
}

static void convert_natural(tl_Conversion *conversion, const tl_Site *site, int index, const tl_Type *type,
                            tl_Value *value) {
    lua_State *L = conversion->L;
    if (tl_convert_natural(L, tl_in(L, index), value)) {
        note_object(conversion, index, (tl_Slot *)value);
        return;
    }
    if (lua_type(L, index) == LUA_TSTRING) {
        refuse_text(L, site, index, type);
    }
    convert_to_reference(conversion, index, value);
}

// Converts, and anchors, a value that was made for the purpose.                       [-1, +0, e]
static void convert_made(tl_Conversion *conversion, const tl_Site *site, tl_Type *type, tl_Slot *slots) {
    tl_convert(conversion, site, lua_gettop(conversion->L), type, slots);
    tl_conversion_anchor(conversion);
}

void tl_convert(tl_Conversion *conversion, const tl_Site *site, int index, tl_Type *type, tl_Slot *slots) {
    lua_State *L = conversion->L;
    if (tl_convert_quick(L, tl_env_of(L), tl_in(L, index), type, type->kind, slots)) {
        note_object(conversion, index, slots + (type->kind == TL_NULLABLE));
        return;
    }
    if (type->kind >= TL_TABLE && type->kind <= TL_THREAD && tl_natural_type(tl_in(L, index)) == type->id) {
        convert_to_reference(conversion, index, (tl_Value *)slots);
        return;
    }
    tl_Fit fit = tl_fit(L, index, type);
    if (!fit.route) {
        tl_site_refuse(L, site, index, type, fit.reason);
    }
    if (type->kind == TL_NULLABLE) {
        (slots++)->integer = true;
        type = type->inner;
    }
    switch (fit.route) {
    case TL_ROUTE_SLOTS:
        memcpy(slots, fit.slots, (size_t)type->slots * sizeof *slots);
        break;
    case TL_ROUTE_STRUCT:
        memcpy(slots, tl_box_bytes(tl_box(tl_in(L, index))), (size_t)type->size);
        break;
    case TL_ROUTE_TEXT:
        lua_pushvalue(L, index);
        lua_tostring(L, -1);
        convert_natural(conversion, site, lua_gettop(L), type, (tl_Value *)slots);
        tl_conversion_anchor(conversion);
        break;
    case TL_ROUTE_BYTES:
        if (!tl_convert_quick_rare(L, tl_in(L, index), tl_type_get(L, TL_BYTES), slots)) {
            refuse_text(L, site, index, type);
        }
        break;
    case TL_ROUTE_BRIDGE:
        tl_reference_push_bridge(L, index, type);
        convert_made(conversion, site, type, slots);
        break;
    case TL_ROUTE_ELEMENTS:
        conversion->needs_receipts = true;
        tl_table_to_elements(conversion, site, index, type, (tl_Value *)slots);
        break;
    case TL_ROUTE_MEMBERS:
        tl_table_push_object(L, site, index, type);
        convert_made(conversion, site, type, slots);
        break;
    case TL_ROUTE_DIALECT:
        tl_dialect_push_substitute(L, site, index, type);
        convert_made(conversion, site, type, slots);
        break;
    case TL_ROUTE_IMPLICIT:
        lua_pushvalue(L, index);
        tl_method_call(L, fit.implicit, &(tl_Call){.first = lua_gettop(L), .count = 1, .site = site});
        lua_remove(L, -2);
        convert_made(conversion, site, type, slots);
        break;
    default:
        convert_natural(conversion, site, index, type, (tl_Value *)slots);
    }
}
