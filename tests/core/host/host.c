// Crossing in both directions.
#include <stdio.h>
#include <stdlib.h>

#include "members.h"

#define MOST_SLOTS 32
// Copying more than this at each crossing would make large tests slow.
#define MOST_SLOTS_MOVED 64

void host_abort(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: the test host requires %s\n", file, line, condition);
    abort();
}

bool host_throw(Host *host, const char *message) {
    host->error = heap_new_text(host, message);
    host->error.type = host->error.object->type = TL_BYTES;
    host->error_value = (Value){0};
    host->began_in_lua = false;
    return false;
}

const char *host_error(const Host *host) {
    return host->error.object ? host->error.object->bytes : "";
}

static int32_t dispatch(void *context, int32_t id, tl_Slot *frame) {
    Host *host = context;
    int32_t local_count = host->local_count;
    if (host->shared.object_capacity <= MOST_SLOTS_MOVED) {
        heap_move_slots(host, host->shared.object_capacity);
    }
    REQUIRE(id < 0 || method_at(id));
    bool succeeded =
        id < 0 ? request_answer(host, (tl_Request)-id, frame) : method_run(host, method_at(id), frame);
    if (!succeeded) {
        tl_Failure *failure = (tl_Failure *)frame;
        value_write(host, TL_BYTES, (tl_Slot *)&failure->message, host->error);
        value_write(host, TL_OBJECT, (tl_Slot *)&failure->value, host->error_value);
    }
    host->local_count = local_count;
    return succeeded ? TL_OK : host->began_in_lua ? TL_FAILED_IN_LUA : TL_FAILED;
}

Host *host_open(int64_t memory_limit, int32_t flags) {
    Host *host = calloc(1, sizeof *host);
    REQUIRE(host && tl_abi_version() == TL_ABI_VERSION);
    host->lowest_free = 1;
    heap_move_slots(host, 2);
    host->env = tl_env_open(&(tl_Options){.dispatch = dispatch,
                                          .host = host,
                                          .shared = &host->shared,
                                          .memory_limit = memory_limit,
                                          .flags = flags});
    if (!host->env) {
        host_close(host);
        return NULL;
    }
    return host;
}

void host_close(Host *host) {
    if (host->env) {
        tl_env_close(host->env);
    }
    heap_close(host);
    free(host->member);
    free(host);
}

static bool check(Host *host, int32_t status, const tl_Slot *frame) {
    if (status == TL_OK) {
        return true;
    }
    const tl_Failure *failure = (const tl_Failure *)frame;
    REQUIRE(status == TL_FAILED && failure->message.tag == TL_TAG_BYTES);
    host->error = value_read(host, TL_BYTES, (const tl_Slot *)&failure->message);
    host->error_value = value_read(host, TL_OBJECT, (const tl_Slot *)&failure->value);
    host->began_in_lua = true;
    return false;
}

bool host_call(Host *host, tl_Reference function, int count, const Value *arguments, tl_TypeId type,
               Value *result) {
    tl_Value values[MOST_PARAMETERS];
    tl_Slot *frame = (tl_Slot *)values;
    REQUIRE(count <= MOST_PARAMETERS);
    for (int i = 0; i < count; i++) {
        value_write(host, TL_OBJECT, (tl_Slot *)&values[i], arguments[i]);
    }
    if (!check(host, tl_call_values(host->env, function, count, &type, 1, frame), frame)) {
        return false;
    }
    const tl_Slot *results = values[0].as.pointer;
    Value first = value_read(host, type, results);
    results += value_slots(type);
    // The others are read too, since they may be references.
    for (int32_t i = 1; i < values[0].count; i++, results += value_slots(TL_OBJECT)) {
        value_read(host, TL_OBJECT, results);
    }
    if (result) {
        *result = first;
    }
    return true;
}

bool host_run(Host *host, const char *source, tl_TypeId type, Value *result) {
    Value arguments[] = {heap_new_text(host, source), heap_new_text(host, "=test")};
    return host_call(host, TL_DO_RUN, COUNT_OF(arguments), arguments, type, result);
}

static tl_TypeId write_key(Host *host, tl_Slot *frame, Value key) {
    tl_TypeId type = key.type ? key.type : TL_OBJECT;
    value_write(host, type, frame, key);
    return type;
}

bool host_get(Host *host, tl_Reference table, Value key, tl_TypeId type, Value *result) {
    tl_Slot frame[MOST_SLOTS];
    if (!check(host, tl_table_get(host->env, table, write_key(host, frame, key), type, frame), frame)) {
        return false;
    }
    *result = value_read(host, type, frame);
    return true;
}

bool host_set(Host *host, tl_Reference table, Value key, tl_TypeId type, Value value) {
    tl_Slot frame[MOST_SLOTS];
    tl_TypeId key_type = write_key(host, frame, key);
    value_write(host, type, frame + value_slots(key_type), value);
    return check(host, tl_table_set(host->env, table, key_type, type, frame), frame);
}

bool host_call_bridge(Host *host, const Object *bridge, tl_MethodId method, const Value *inputs,
                      Value *outputs) {
    tl_Slot frame[MOST_SLOTS];
    tl_Reference target = bridge->items[0].object->reference;
    method_write_inputs(host, method_at(method), frame, inputs);
    int32_t status = type_info(bridge->type)->flags & TL_TYPE_DELEGATE
                         ? tl_call(host->env, target, method, frame)
                         : tl_call_member(host->env, target, method, frame);
    if (!check(host, status, frame)) {
        return false;
    }
    method_read_outputs(host, method_at(method), frame, outputs);
    return true;
}

void host_settle(Host *host) {
    Value command = value_integer(TL_INT, TL_GC_COLLECT);
    host->error = host->error_value = (Value){0};
    // What has a finalizer goes only in a second cycle, so one round with no change proves nothing.
    for (int quiet_rounds = 0; quiet_rounds < 2;) {
        int32_t held = host->handle_count + host->reference_count;
        host->local_count = 0;
        heap_collect(host);
        REQUIRE(host_call(host, TL_DO_GC, 1, &command, TL_OBJECT, NULL));
        quiet_rounds = host->handle_count + host->reference_count < held ? 0 : quiet_rounds + 1;
    }
}
