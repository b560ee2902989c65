// Objects, their handles, and a mark-and-sweep collector that drops references as finalizers would.
#include <stdlib.h>
#include <string.h>

#include "host.h"

static void *allocate(size_t size) {
    void *block = calloc(1, size ? size : 1);
    REQUIRE(block);
    return block;
}

void *host_grow(void *items, int32_t *count, int32_t wanted, size_t item_size) {
    if (wanted <= *count) {
        return items;
    }
    char *grown = realloc(items, 2 * (size_t)wanted * item_size);
    REQUIRE(grown);
    memset(grown + (size_t)*count * item_size, 0, (size_t)(2 * wanted - *count) * item_size);
    *count = 2 * wanted;
    return grown;
}

Value heap_keep(Host *host, Object *object) {
    ARRAY_GROW(host->locals, host->local_count + 1);
    host->locals.items[host->local_count++].object = object;
    return (Value){.type = object->type, .object = object};
}

Value heap_new(Host *host, tl_TypeId type, int32_t count) {
    Object *object = allocate(sizeof *object);
    *object = (Object){.next = host->heap, .type = type, .serial = ++host->object_serial, .count = count};
    object->items = count ? allocate((size_t)count * sizeof(Value)) : NULL;
    host->heap = object;
    return heap_keep(host, object);
}

Value heap_new_bytes(Host *host, tl_TypeId type, const char *bytes, size_t length) {
    Value value = heap_new(host, type, 0);
    value.object->bytes = allocate(length + 1);
    value.object->count = (int32_t)length;
    if (bytes) {
        memcpy(value.object->bytes, bytes, length);
    }
    return value;
}

Value heap_new_text(Host *host, const char *text) {
    return heap_new_bytes(host, TL_STRING, text, strlen(text));
}

Value heap_new_owner(Host *host, tl_TypeId type, tl_Reference reference) {
    REQUIRE(reference >= TL_BUILTIN_END);
    ARRAY_GROW(host->by_reference, reference + 1);
    REQUIRE(!host->by_reference.items[reference].object);
    Value value = heap_new(host, type, 0);
    value.object->reference = reference;
    host->by_reference.items[reference].object = value.object;
    host->reference_count++;
    return value;
}

Value heap_type_object(Host *host, tl_TypeId type) {
    REQUIRE(type_info(type));
    if (!host->type_objects[type].type) {
        host->type_objects[type] = heap_new(host, TL_TYPE, 1);
        host->type_objects[type].object->items[0] = value_integer(TL_INT, type);
    }
    return host->type_objects[type];
}

void heap_append(Object *object, Value item) {
    Value *items = realloc(object->items, ((size_t)object->count + 1) * sizeof item);
    REQUIRE(items);
    items[object->count++] = item;
    object->items = items;
}

// ---- Handles -----------------------------------------------------------------------------------

void heap_move_slots(Host *host, int32_t capacity) {
    tl_Shared *shared = &host->shared;
    tl_ObjectSlot *moved = allocate((size_t)capacity * sizeof *moved);
    if (shared->objects) {
        memcpy(moved, shared->objects, (size_t)shared->object_capacity * sizeof *moved);
    }
    free(shared->objects);
    shared->objects = moved;
    shared->object_capacity = capacity;
    ARRAY_GROW(host->by_handle, capacity);
}

tl_Handle heap_handle_of(Host *host, Object *object) {
    if (object->handle) {
        return object->handle;
    }
    tl_Handle handle = host->lowest_free;
    while (handle < host->shared.object_capacity && host->by_handle.items[handle].object) {
        handle++;
    }
    if (handle >= host->shared.object_capacity) {
        heap_move_slots(host, 2 * handle);
    }
    REQUIRE(!host->shared.objects[handle].proxy);
    host->lowest_free = handle + 1;
    host->shared.objects[handle].type = object->type;
    host->by_handle.items[handle].object = object;
    host->handle_count++;
    return object->handle = handle;
}

static Object *live_object(const Host *host, int64_t handle) {
    REQUIRE(handle > 0 && handle < host->shared.object_capacity && host->by_handle.items[handle].object);
    return host->by_handle.items[handle].object;
}

Value heap_object_at(Host *host, int64_t handle) {
    return heap_keep(host, live_object(host, handle));
}

void heap_release(Host *host, tl_Handle handle) {
    live_object(host, handle)->handle = 0;
    REQUIRE(!host->shared.objects[handle].proxy && !host->shared.objects[handle].next_released);
    host->by_handle.items[handle].object = NULL;
    host->shared.objects[handle].type = 0;
    host->lowest_free = handle < host->lowest_free ? handle : host->lowest_free;
    host->handle_count--;
}

// ---- Collecting --------------------------------------------------------------------------------

static void mark(Host *host, Object *object) {
    if (object && !object->is_marked) {
        object->is_marked = true;
        heap_keep(host, object);
    }
}

static void sweep(Host *host) {
    for (Object **link = &host->heap; *link;) {
        Object *object = *link;
        if (object->is_marked) {
            object->is_marked = false;
            link = &object->next;
            continue;
        }
        if (object->reference) {
            host->by_reference.items[object->reference].object = NULL;
            host->reference_count--;
            ARRAY_GROW(host->dropped, host->dropped_count + 1);
            host->dropped.items[host->dropped_count++] = object->reference;
            host->shared.chores = 1;
        }
        *link = object->next;
        free(object->bytes);
        free(object->items);
        free(object);
    }
}

void heap_collect(Host *host) {
    // What has yet to be scanned lies above the locals.
    int32_t base = host->local_count;
    for (int32_t i = 0; i < base; i++) {
        mark(host, host->locals.items[i].object);
    }
    for (int32_t i = 0; i < host->by_handle.count; i++) {
        mark(host, host->by_handle.items[i].object);
    }
    for (int i = 0; i < TYPE_END; i++) {
        mark(host, host->type_objects[i].object);
    }
    mark(host, host->error.object);
    mark(host, host->error_value.object);
    mark(host, host->printed.object);
    while (host->local_count > base) {
        const Object *object = host->locals.items[--host->local_count].object;
        for (int32_t i = 0; object->items && i < object->count; i++) {
            mark(host, object->items[i].object);
        }
    }
    sweep(host);
}

void heap_close(Host *host) {
    sweep(host);
    free(host->by_handle.items);
    free(host->by_reference.items);
    free(host->locals.items);
    free(host->dropped.items);
    free(host->shared.objects);
    free(host->shared.scratch);
}
