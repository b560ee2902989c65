// Values to and from frames. Whatever is read must be a value of the type that was promised.
#include <stdlib.h>
#include <string.h>

#include "host.h"

#define VALUE_SLOTS ((int)(sizeof(tl_Value) / sizeof(tl_Slot)))

static bool has_bytes(tl_TypeId type) {
    return type_info(type)->size > 0;
}

static bool is_scalar(tl_TypeId type) {
    return (type >= TL_BOOL && type <= TL_DOUBLE) || type_info(type)->kind == TL_ENUM;
}

int value_slots(tl_TypeId type) {
    const tl_TypeInfo *info = type_info(type);
    if (info->kind == TL_NULLABLE) {
        return 1 + value_slots(info->inner);
    }
    return has_bytes(type) ? (info->size + 7) / 8 : is_scalar(type) ? 1 : type == TL_VOID ? 0 : VALUE_SLOTS;
}

Value value_default(tl_TypeId type) {
    return (Value){.type = has_bytes(type) || is_scalar(type) ? type : 0};
}

bool value_equals(Value first, Value second) {
    if (first.type != second.type) {
        return false;
    }
    if (first.object && first.object->bytes) {
        return first.object->count == second.object->count &&
               memcmp(first.object->bytes, second.object->bytes, (size_t)first.object->count) == 0;
    }
    return first.object == second.object && first.slots[0].integer == second.slots[0].integer &&
           first.slots[1].integer == second.slots[1].integer;
}

static uint64_t hash_of(const Object *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (int32_t i = 0; i < text->count; i++) {
        hash = (hash ^ (unsigned char)text->bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

static Value copy_if_struct(Host *host, Value value) {
    if (type_info(value.type)->kind != TL_BOXED) {
        return value;
    }
    Value copy = heap_new(host, value.type, value.object->count);
    memcpy(copy.object->items, value.object->items, (size_t)value.object->count * sizeof(Value));
    return copy;
}

// ---- Reading -----------------------------------------------------------------------------------

static bool is_in_range(tl_TypeId type, tl_Slot slot) {
    switch (type_info(type)->inner ? type_info(type)->inner : type) {
    case TL_BOOL:
        return slot.integer == 0 || slot.integer == 1;
    case TL_SBYTE:
        return slot.integer == (int8_t)slot.integer;
    case TL_BYTE:
        return slot.integer == (uint8_t)slot.integer;
    case TL_SHORT:
        return slot.integer == (int16_t)slot.integer;
    case TL_USHORT:
    case TL_CHAR:
        return slot.integer == (uint16_t)slot.integer;
    case TL_INT:
        return slot.integer == (int32_t)slot.integer;
    case TL_UINT:
        return slot.integer == (uint32_t)slot.integer;
    case TL_NINT:
        return slot.integer == (intptr_t)slot.integer;
    case TL_NUINT:
        return (uint64_t)slot.integer == (uintptr_t)slot.integer;
    default:
        return true;
    }
}

static Value read_text(Host *host, const tl_Value *wire) {
    Value text = heap_new_bytes(host, TL_STRING, wire->as.pointer, (size_t)wire->count);
    for (int32_t i = 0; wire->detail == TL_TEXT_IS_ASCII && i < wire->count; i++) {
        REQUIRE(!(text.object->bytes[i] & 0x80));
    }
    if (wire->detail > 0) {
        CachedText *known = &host->received[wire->detail % TL_TEXT_CACHE_SIZE];
        REQUIRE(wire->count <= TL_MAX_CACHED_TEXT);
        REQUIRE(known->ticket != wire->detail || known->hash == hash_of(text.object));
        *known = (CachedText){wire->detail, hash_of(text.object)};
    }
    return text;
}

static Value read_elements(Host *host, const tl_Value *wire) {
    const tl_TypeInfo *info = type_info((tl_TypeId)wire->detail);
    REQUIRE((info->flags & (TL_TYPE_SEQUENCE | TL_TYPE_MAP)) && wire->count >= 0);
    const tl_Slot *slots = wire->as.pointer;
    if (info->kind == TL_BYTES) {
        Value bytes = heap_new_bytes(host, TL_BYTES, NULL, (size_t)wire->count);
        for (int32_t i = 0; i < wire->count; i++) {
            bytes.object->bytes[i] = (char)value_read(host, TL_BYTE, slots + i).slots[0].integer;
        }
        return bytes;
    }
    tl_TypeId type = info->kind == TL_SPAN ? info->inner : (tl_TypeId)wire->detail;
    Value collection = heap_new(host, type, info->key ? 2 * wire->count : wire->count);
    for (int32_t i = 0; i < collection.object->count; i++) {
        tl_TypeId part = info->key && i % 2 == 0 ? info->key : info->element;
        collection.object->items[i] = value_read(host, part, slots);
        slots += value_slots(part);
    }
    const Value *items = collection.object->items;
    for (int32_t i = 0; info->key && i < collection.object->count; i += 2) {
        for (int32_t j = 0; j < i; j += 2) {
            host->has_refused |= value_equals(items[i], items[j]);
        }
    }
    return collection;
}

static Value read_tagged(Host *host, const tl_Value *wire) {
    switch (wire->tag) {
    case TL_TAG_OBJECT:
        return copy_if_struct(host, heap_object_at(host, wire->count));
    case TL_TAG_BOOLEAN:
        return value_read(host, TL_BOOL, &wire->as);
    case TL_TAG_INTEGER:
        return value_read(host, TL_LONG, &wire->as);
    case TL_TAG_NUMBER:
        return value_read(host, TL_DOUBLE, &wire->as);
    case TL_TAG_TEXT:
        return read_text(host, wire);
    case TL_TAG_BYTES:
        return heap_new_bytes(host, TL_BYTES, wire->as.pointer, (size_t)wire->count);
    case TL_TAG_SCALAR:
        REQUIRE(is_scalar((tl_TypeId)wire->detail));
        return value_read(host, (tl_TypeId)wire->detail, &wire->as);
    case TL_TAG_STRUCT:
        REQUIRE(wire->count > 0 && wire->count == type_info((tl_TypeId)wire->detail)->size);
        return value_read(host, (tl_TypeId)wire->detail, wire->as.pointer);
    case TL_TAG_REFERENCE:
        if (wire->as.pointer) {
            *(tl_Reference *)wire->as.pointer = 0;
        }
        return heap_new_owner(host, (tl_TypeId)wire->detail, wire->count);
    case TL_TAG_ELEMENTS:
        return read_elements(host, wire);
    case TL_TAG_TYPE:
        return heap_type_object(host, (tl_TypeId)wire->detail);
    default:
        REQUIRE(wire->tag == TL_TAG_NIL);
        return (Value){0};
    }
}

Value value_read(Host *host, tl_TypeId type, const tl_Slot *slots) {
    const tl_TypeInfo *info = type_info(type);
    Value value = value_default(type);
    if (has_bytes(type)) {
        memcpy(value.slots, slots, (size_t)info->size);
    } else if (is_scalar(type)) {
        REQUIRE(is_in_range(type, *slots));
        value.slots[0] = *slots;
    } else if (info->kind == TL_NULLABLE) {
        value = slots->integer ? value_read(host, info->inner, slots + 1) : value;
    } else if (type != TL_VOID && !host->has_refused) {
        value = read_tagged(host, (const tl_Value *)slots);
        REQUIRE(value.type ? type_is_assignable(value.type, info->kind == TL_SPAN ? info->inner : type)
                           : info->kind != TL_BOXED);
    }
    return value;
}

bool value_end_reading(Host *host) {
    bool has_refused = host->has_refused;
    host->has_refused = false;
    return !has_refused || host_throw(host, "ArgumentException: the key has already been added");
}

// ---- Writing -----------------------------------------------------------------------------------

static tl_Value in_scratch(Host *host, tl_Tag tag, const void *bytes, int32_t count, int64_t detail) {
    tl_Shared *shared = &host->shared;
    int64_t offset = shared->scratch_used;
    char *scratch = realloc(shared->scratch, (size_t)(offset + count) + 1);
    REQUIRE(scratch);
    memcpy(scratch + offset, bytes, (size_t)count);
    shared->scratch = scratch;
    shared->scratch_used += count;
    return (tl_Value){tag, count, {.integer = offset}, detail};
}

static tl_Value write_text(Host *host, const Object *text) {
    if (text->count > TL_MAX_CACHED_TEXT) {
        return in_scratch(host, TL_TAG_TEXT, text->bytes, text->count, 0);
    }
    // Few entries, so that strings often take each other's place.
    uint64_t hash = hash_of(text);
    int entry = (int)(hash % 16);
    CachedText *known = &host->sent[entry];
    if (known->hash != hash) {
        *known = (CachedText){++host->text_serial * TL_TEXT_CACHE_SIZE + entry, hash};
    }
    return host->shared.text_tickets[entry] == known->ticket
               ? (tl_Value){.tag = TL_TAG_TEXT, .count = -1, .detail = known->ticket}
               : in_scratch(host, TL_TAG_TEXT, text->bytes, text->count, known->ticket);
}

static tl_Value write_tagged(Host *host, Value value) {
    if (has_bytes(value.type)) {
        return in_scratch(host, TL_TAG_STRUCT, value.slots, type_info(value.type)->size, value.type);
    }
    if (!value.object) {
        tl_Tag tag = value.type == TL_VOID     ? TL_TAG_NIL
                     : value.type == TL_BOOL   ? TL_TAG_BOOLEAN
                     : value.type <= TL_CHAR   ? TL_TAG_INTEGER
                     : value.type <= TL_DOUBLE ? TL_TAG_NUMBER
                                               : TL_TAG_SCALAR;
        return (tl_Value){tag, 0, value.slots[0], value.type};
    }
    if (value.object->bytes) {
        return value.type == TL_STRING
                   ? write_text(host, value.object)
                   : in_scratch(host, TL_TAG_BYTES, value.object->bytes, value.object->count, 0);
    }
    if (value.object->reference) {
        return (tl_Value){.tag = TL_TAG_REFERENCE, .count = value.object->reference};
    }
    tl_Handle handle = heap_handle_of(host, copy_if_struct(host, value).object);
    return (tl_Value){.tag = TL_TAG_OBJECT, .count = handle};
}

void value_write(Host *host, tl_TypeId type, tl_Slot *slots, Value value) {
    if (has_bytes(type) || is_scalar(type)) {
        memcpy(slots, value.slots, (size_t)value_slots(type) * sizeof *slots);
    } else if (type_info(type)->kind == TL_NULLABLE) {
        slots->integer = value.type != 0;
        if (value.type) {
            value_write(host, value.type, slots + 1, value);
        }
    } else if (type != TL_VOID) {
        *(tl_Value *)slots = write_tagged(host, value);
    }
}
