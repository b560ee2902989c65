// Answers to each tl_Request.
#include <stdlib.h>
#include <string.h>

#include "members.h"

#define MOST_OVERLOADS 16

static const char *const team_names[] = {"Red", "Blue"};

static bool is_member_of(const Method *method, tl_TypeId type, int64_t flags) {
    bool is_static = method->info.flags & TL_METHOD_STATIC;
    bool is_inherited = !is_static && type_is_assignable(type, method->info.owner);
    return (method->info.owner == type || is_inherited) && is_static == ((flags & TL_FIND_STATIC) != 0) &&
           !(flags & TL_FIND_EXTENSIONS);
}

static tl_MemberInfo *find_member(Host *host, tl_TypeId type, const char *name, int64_t flags) {
    tl_MemberInfo *member = host->member = malloc(sizeof *member + MOST_OVERLOADS * sizeof(tl_MethodId));
    REQUIRE(member);
    tl_MethodId *ids = (tl_MethodId *)(member + 1);
    *member = (tl_MemberInfo){.methods = ids};
    for (int i = 0; type == TYPE_TEAM && (flags & TL_FIND_STATIC) && i < COUNT_OF(team_names); i++) {
        if (strcmp(name, team_names[i]) == 0) {
            member->kind = TL_MEMBER_CONSTANT;
            member->constant = i;
        }
    }
    for (const Method *method = method_at(1); method; method = method_at(method->id + 1)) {
        if (!is_member_of(method, type, flags) || strcmp(method->info.name, name) != 0) {
            continue;
        }
        if (method->role == ROLE_METHOD) {
            REQUIRE(member->method_count < MOST_OVERLOADS);
            member->kind = TL_MEMBER_METHODS;
            ids[member->method_count++] = method->id;
            continue;
        }
        bool is_getter = method->role == ROLE_GETTER || method->role == ROLE_ADDER;
        *(is_getter ? &member->getter : &member->setter) = method->id;
        member->kind = method->role >= ROLE_ADDER ? TL_MEMBER_EVENT : TL_MEMBER_PROPERTY;
    }
    return member;
}

typedef struct Lines {
    char text[2048];
    size_t length;
} Lines;

static void add_line(Lines *lines, const char *line) {
    size_t length = strlen(line);
    REQUIRE(lines->length + length < sizeof lines->text);
    memcpy(lines->text + lines->length, line, length + 1);
    lines->length += length;
    lines->text[lines->length++] = '\n';
}

static Value member_names(Host *host, tl_TypeId type, int64_t flags) {
    Lines lines = {.length = 0};
    for (int i = 0; type == TYPE_TEAM && (flags & TL_FIND_STATIC) && i < COUNT_OF(team_names); i++) {
        add_line(&lines, team_names[i]);
    }
    for (const Method *method = method_at(1); method; method = method_at(method->id + 1)) {
        if (is_member_of(method, type, flags) && method->info.name[0] != '.') {
            add_line(&lines, method->info.name);
        }
    }
    return heap_new_bytes(host, TL_STRING, lines.text, lines.length);
}

// The rest of the type's full name if it is in that namespace, or else NULL.
static const char *name_within(tl_TypeId type, const char *space) {
    const char *name = type_info(type)->full_name;
    size_t length = strlen(space);
    return strncmp(name, space, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

static Value namespace_names(Host *host, const char *space) {
    Lines lines = {.length = 0};
    add_line(&lines, *space ? "" : "Fixtures\nSystem");
    for (tl_TypeId type = TL_BOOL; type < TYPE_END; type++) {
        const char *name = name_within(type, space);
        add_line(&lines, name ? name : "");
    }
    return heap_new_bytes(host, TL_STRING, lines.text, lines.length);
}

static tl_TypeId find_type(const char *name, bool is_spelled) {
    for (tl_TypeId type = TL_BOOL; type < TYPE_END; type++) {
        if (strcmp(name, is_spelled ? type_info(type)->name : type_info(type)->full_name) == 0) {
            return type;
        }
        if (!is_spelled && name_within(type, name)) {
            return -1;
        }
    }
    return 0;
}

// A bridge's one item is the owner of the reference, whose items are its bridges.
static Value find_bridge(Host *host, tl_TypeId type, tl_Reference reference, bool is_new) {
    REQUIRE(is_new || (reference > 0 && reference < host->by_reference.count));
    Object *owner = is_new ? heap_new_owner(host, TL_OBJECT, reference).object
                           : host->by_reference.items[reference].object;
    if (!owner) {
        return (Value){0};
    }
    for (int32_t i = 0; i < owner->count; i++) {
        if (owner->items[i].type == type) {
            return owner->items[i];
        }
    }
    Value bridge = heap_new(host, type, 1);
    bridge.object->items[0] = heap_keep(host, owner);
    heap_append(owner, bridge);
    return bridge;
}

static Value open_cursor(Host *host, Value collection) {
    REQUIRE(type_info(collection.type)->flags & TL_TYPE_ENUMERABLE);
    Value cursor = heap_new(host, TYPE_CURSOR, 2);
    cursor.object->items[0] = collection;
    return cursor;
}

static int64_t take_dropped(Host *host, tl_Reference *references, int64_t room) {
    int64_t count = 0;
    while (count < room && host->dropped_count > 0) {
        references[count++] = host->dropped.items[--host->dropped_count];
    }
    return count;
}

static void load_module(Host *host, tl_Slot *frame) {
    const char *source = host->loader ? host->loader(frame->pointer) : NULL;
    value_write(host, TL_STRING, frame + value_slots(TL_BYTES),
                source ? heap_new_text(host, frame->pointer) : (Value){0});
    value_write(host, TL_BYTES, frame,
                source ? heap_new_bytes(host, TL_BYTES, source, strlen(source)) : (Value){0});
}

static bool answer_with(Host *host, tl_Slot *frame, Value value) {
    value_write(host, TL_OBJECT, frame, value);
    return true;
}

bool request_answer(Host *host, tl_Request request, tl_Slot *frame) {
    free(host->member);
    host->member = NULL;
    int32_t id = (int32_t)frame->integer;
    switch (request) {
    case TL_ASK_TYPE:
        frame->pointer = (void *)type_info(id);
        return true;
    case TL_ASK_METHOD:
        REQUIRE(method_at(id));
        frame->pointer = (void *)&method_at(id)->info;
        return true;
    case TL_ASK_PLACE:
        frame[0].integer =
            type_info(method_at(id)->info.owner)->kind == TL_STRUCT ? TL_PLACE_STRUCT : TL_PLACE_NONE;
        frame[1].integer = method_at(id)->place;
        return true;
    case TL_ASK_MEMBER:
        frame->pointer = find_member(host, id, frame[1].pointer, frame[2].integer);
        return true;
    case TL_ASK_NAMES:
        return answer_with(host, frame, member_names(host, id, frame[1].integer));
    case TL_ASK_TYPE_NAMED:
    case TL_ASK_TYPE_SPELLED:
        frame->integer = find_type(frame->pointer, request == TL_ASK_TYPE_SPELLED);
        return true;
    case TL_ASK_NAMESPACE:
        return answer_with(host, frame, namespace_names(host, frame->pointer));
    case TL_ASK_ASSIGNABLE:
        frame->integer = type_is_assignable(id, (tl_TypeId)frame[1].integer);
        return true;
    case TL_ASK_TYPE_OBJECT:
        return answer_with(host, frame, heap_type_object(host, id));
    case TL_ASK_TYPE_OF:
        REQUIRE(heap_object_at(host, id).type == TL_TYPE);
        *frame = heap_object_at(host, id).object->items[0].slots[0];
        return true;
    case TL_ASK_BRIDGE:
        return answer_with(host, frame,
                           find_bridge(host, id, (tl_Reference)frame[1].integer, frame[2].integer != 0));
    case TL_ASK_CURSOR:
        return answer_with(host, frame, open_cursor(host, value_read(host, TL_OBJECT, frame)));
    case TL_ASK_BUILD: {
        Value collection = value_read(host, TL_OBJECT, frame);
        return value_end_reading(host) && answer_with(host, frame, collection);
    }
    case TL_ASK_RELEASE:
        for (int64_t i = 0; i < frame[1].integer; i++) {
            heap_release(host, ((const tl_Handle *)frame->pointer)[i]);
        }
        return true;
    case TL_ASK_DROPPED:
        frame->integer = take_dropped(host, frame->pointer, frame[1].integer);
        return true;
    case TL_ASK_HEAP_SIZE:
        frame->integer = host->handle_count * (int64_t)sizeof(Object);
        return true;
    case TL_ASK_SHRINK_OBJECTS:
    case TL_ASK_SHRINK_REFERENCES:
        frame->integer = false;
        return true;
    case TL_ASK_MODULE:
        load_module(host, frame);
        return true;
    case TL_ASK_PRINT:
        host->printed = heap_new_bytes(host, TL_BYTES, frame->pointer, (size_t)frame[1].integer);
        return true;
    default:
        return host_throw(host, "NotSupportedException: the test host has no answer to this request");
    }
}
