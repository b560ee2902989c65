#include "members.h"

#include <string.h>

static Method methods[256];
static tl_MethodId method_count;

Method *method_define(tl_TypeId owner, int32_t flags, tl_TypeId result, const char *name, Body body,
                      const tl_ParameterInfo parameters[MOST_PARAMETERS]) {
    REQUIRE(method_count < COUNT_OF(methods));
    Method *method = &methods[method_count++];
    method->id = method_count;
    method->body = body;
    memcpy(method->parameters, parameters, sizeof method->parameters);
    method->info = (tl_MethodInfo){
        .name = name, .parameters = method->parameters, .flags = flags, .owner = owner, .result = result};
    while (method->info.parameter_count < MOST_PARAMETERS && parameters[method->info.parameter_count].type) {
        method->info.parameter_count++;
    }
    return method;
}

const Method *method_at(tl_MethodId id) {
    if (!method_count) {
        fixtures_define();
    }
    return id > 0 && id <= method_count ? &methods[id - 1] : NULL;
}

static int input_types(const Method *method, tl_TypeId *types) {
    int count = 0;
    for (int i = 0; i < method->info.parameter_count; i++) {
        if (!(method->parameters[i].flags & TL_PARAMETER_OUT)) {
            types[count++] = method->parameters[i].type;
        }
    }
    return count;
}

static int output_types(const Method *method, tl_TypeId *types) {
    types[0] = method->info.result;
    int count = types[0] != TL_VOID;
    for (int i = 0; i < method->info.parameter_count; i++) {
        if (method->parameters[i].flags & (TL_PARAMETER_OUT | TL_PARAMETER_REF)) {
            types[count++] = method->parameters[i].type;
        }
    }
    return count;
}

static void write_run(Host *host, const tl_TypeId *types, int count, tl_Slot *frame, const Value *values) {
    for (int i = 0; i < count; frame += value_slots(types[i++])) {
        value_write(host, types[i], frame, values[i]);
    }
}

void method_write_inputs(Host *host, const Method *method, tl_Slot *frame, const Value *inputs) {
    tl_TypeId types[MOST_PARAMETERS];
    write_run(host, types, input_types(method, types), frame, inputs);
}

void method_read_outputs(Host *host, const Method *method, const tl_Slot *frame, Value *outputs) {
    tl_TypeId types[MOST_PARAMETERS + 1];
    int count = output_types(method, types);
    for (int i = 0; i < count; frame += value_slots(types[i++])) {
        outputs[i] = value_read(host, types[i], frame);
    }
}

static void read_inputs(Call *call, const tl_Slot *frame) {
    const Method *method = call->method;
    const tl_Slot *defaults = frame;
    for (int i = 0; i < method->info.parameter_count; i++) {
        const tl_ParameterInfo *parameter = &method->parameters[i];
        defaults += parameter->flags & TL_PARAMETER_OUT ? 0 : value_slots(parameter->type);
    }
    Value *input = call->inputs;
    for (int i = 0; i < method->info.parameter_count; i++) {
        const tl_ParameterInfo *parameter = &method->parameters[i];
        if (!(parameter->flags & TL_PARAMETER_OUT)) {
            bool is_left_out = (parameter->flags & TL_PARAMETER_OPTIONAL) && (defaults->integer >> i & 1);
            *input++ =
                is_left_out ? value_default(parameter->type) : value_read(call->host, parameter->type, frame);
            frame += value_slots(parameter->type);
        }
    }
}

bool method_run(Host *host, const Method *method, tl_Slot *frame) {
    Call call = {.host = host, .method = method};
    const tl_TypeInfo *owner = type_info(method->info.owner);
    bool is_static = method->info.flags & TL_METHOD_STATIC;
    if (!is_static && (owner->size > 0 || owner->kind == TL_ENUM)) {
        call.self_bytes = frame->pointer;
    } else if (!is_static) {
        call.self = heap_object_at(host, frame->integer).object;
        REQUIRE(type_is_assignable(call.self->type, method->info.owner));
    }
    read_inputs(&call, frame + !is_static);
    if (!value_end_reading(host) || !method->body(&call)) {
        return false;
    }
    tl_TypeId types[MOST_PARAMETERS + 1];
    write_run(host, types, output_types(method, types), frame, call.outputs);
    return true;
}
