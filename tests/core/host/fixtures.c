// What scripts can call.
#include <string.h>

#include "members.h"

#define STATIC TL_METHOD_STATIC

enum { UNIT_HP, UNIT_NAME, UNIT_TARGET, UNIT_POSITION, UNIT_TAG, UNIT_HIT, HERO_TEAM, UNIT_FIELDS };

static bool give(Call *call, Value result) {
    call->outputs[0] = result;
    return true;
}

static bool throw_null(Call *call) {
    return host_throw(call->host, "NullReferenceException");
}

// Returns its arguments: the first as the result, and the others as `ref` parameters.
static bool echo(Call *call) {
    memcpy(call->outputs, call->inputs, sizeof call->inputs);
    return true;
}

// ---- Fields and constructors -------------------------------------------------------------------

static bool get_field(Call *call) {
    // The core reads and writes the fields of plain structs itself.
    REQUIRE(call->self);
    return give(call, call->self->items[call->method->place]);
}

static bool set_field(Call *call) {
    REQUIRE(call->self);
    call->self->items[call->method->place] = call->inputs[0];
    return true;
}

static bool remove_handler(Call *call) {
    Value *handler = &call->self->items[call->method->place];
    *handler = value_equals(*handler, call->inputs[0]) ? (Value){0} : *handler;
    return true;
}

static void set_role(Method *method, Role role, int32_t place) {
    method->role = role;
    method->place = place;
}

static void define_field(tl_TypeId owner, tl_TypeId type, const char *name, int32_t place) {
    set_role(DEFINE(owner, 0, type, name, get_field, {0, 0}), ROLE_GETTER, place);
    set_role(DEFINE(owner, 0, TL_VOID, name, set_field, {type, 0}), ROLE_SETTER, place);
}

// The arguments are the first fields.
static bool construct(Call *call) {
    Value made = heap_new(call->host, call->method->info.owner, UNIT_FIELDS);
    memcpy(made.object->items, call->inputs, sizeof call->inputs);
    return give(call, made);
}

static bool construct_vec(Call *call) {
    float parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = (float)call->inputs[i].slots[0].number;
    }
    memcpy(call->outputs[0].slots, parts, sizeof parts);
    return true;
}

// Adds the last argument to the first, or to `this`.
static bool add_vec(Call *call) {
    float sum[3];
    float other[3];
    memcpy(sum, call->self_bytes ? call->self_bytes : call->inputs[0].slots, sizeof sum);
    memcpy(other, call->inputs[call->method->info.parameter_count - 1].slots, sizeof other);
    for (int i = 0; i < 3; i++) {
        sum[i] += other[i];
    }
    memcpy(call->self_bytes ? call->self_bytes : call->outputs[0].slots, sum, sizeof sum);
    return true;
}

static bool get_name(Call *call) {
    return give(call, call->self->items[UNIT_NAME]);
}

static void define_structs(void) {
    static const char *const axes[] = {"x", "y", "z"};
    static const char *const channels[] = {"r", "g", "b"};
    for (int i = 0; i < 3; i++) {
        define_field(TYPE_VEC, TL_FLOAT, axes[i], 4 * i);
        define_field(TYPE_RGB, TL_BYTE, channels[i], i);
    }
    DEFINE(TYPE_VEC, STATIC, TYPE_VEC, ".ctor", construct_vec, {0, 0});
    DEFINE(TYPE_VEC, STATIC, TYPE_VEC, ".ctor", construct_vec, {TL_FLOAT, 0}, {TL_FLOAT, 0}, {TL_FLOAT, 0});
    DEFINE(TYPE_VEC, STATIC, TYPE_VEC, "op_Addition", add_vec, {TYPE_VEC, 0}, {TYPE_VEC, 0});
    DEFINE(TYPE_VEC, 0, TL_VOID, "Shift", add_vec, {TYPE_VEC, 0});
    DEFINE(TYPE_RGB, STATIC, TYPE_RGB, ".ctor", echo, {0, 0});
    define_field(TYPE_LABEL, TL_STRING, "text", 0);
    DEFINE(TYPE_LABEL, STATIC, TYPE_LABEL, ".ctor", construct, {0, 0});
    DEFINE(TYPE_LABEL, STATIC, TYPE_LABEL, "op_Implicit", construct, {TL_STRING, 0});
}

// ---- Calling back ------------------------------------------------------------------------------

static bool invoke(Call *call) {
    if (call->self->type == TYPE_HERO) {
        return echo(call);
    }
    return host_call_bridge(call->host, call->self, call->method->id, call->inputs, call->outputs);
}

// Calls the first argument's method with the others.
static bool call_argument(Call *call) {
    Call inner = {call->host, method_at(call->method->place), call->inputs[0].object, NULL, .inputs = {{0}}};
    if (!inner.self) {
        return throw_null(call);
    }
    memcpy(inner.inputs, call->inputs + 1, (MOST_PARAMETERS - 1) * sizeof(Value));
    bool succeeded = invoke(&inner);
    memcpy(call->outputs, inner.outputs, sizeof inner.outputs);
    return succeeded;
}

static bool raise_hit(Call *call) {
    Object *handler = call->self->items[UNIT_HIT].object;
    Value self = heap_keep(call->host, call->self);
    return !handler || host_call_bridge(call->host, heap_keep(call->host, handler).object, METHOD_FUNC, &self,
                                        call->outputs);
}

static bool get_entry(Call *call) {
    const Object *table = call->inputs[0].object;
    return table ? host_get(call->host, table->reference, call->inputs[1], TL_OBJECT, call->outputs)
                 : throw_null(call);
}

static bool set_entry(Call *call) {
    const Object *table = call->inputs[0].object;
    Value value = call->inputs[2];
    return table ? host_set(call->host, table->reference, call->inputs[1],
                            value.type ? value.type : TL_OBJECT, value)
                 : throw_null(call);
}

static bool throw_message(Call *call) {
    return call->inputs[0].object ? host_throw(call->host, call->inputs[0].object->bytes) : throw_null(call);
}

// Says which overload ran.
static bool name_parameter(Call *call) {
    return give(call, heap_new_text(call->host, type_info(call->method->parameters[0].type)->name));
}

static bool name_type(Call *call) {
    return give(call, heap_new_text(call->host, type_info(call->inputs[0].type)->name));
}

static void define_calls(void) {
    static const tl_TypeId overloads[] = {TL_INT,    TL_LONG,   TL_DOUBLE,    TL_STRING, TYPE_UNIT, TYPE_HERO,
                                          TYPE_TEAM, TYPE_INTS, TYPE_STRINGS, TYPE_VEC,  TYPE_FUNC};
    for (int i = 0; i < COUNT_OF(overloads); i++) {
        DEFINE(TYPE_CALLS, STATIC, TL_STRING, "Pick", name_parameter, {overloads[i], 0});
    }
    DEFINE(TYPE_CALLS, STATIC, TL_STRING, "TypeOf", name_type, {TL_OBJECT, 0});
    DEFINE(TYPE_CALLS, STATIC, TL_INT, "Optional", echo, {TL_INT, TL_PARAMETER_OPTIONAL});
    DEFINE(TYPE_CALLS, STATIC, TYPE_OBJECTS, "Pack", echo, {TYPE_OBJECTS, TL_PARAMETER_PARAMS});
    DEFINE(TYPE_CALLS, STATIC, TL_OBJECT, "Refs", echo, {TL_OBJECT, 0}, {TYPE_VEC, TL_PARAMETER_REF},
           {TYPE_LABEL, TL_PARAMETER_REF}, {TL_STRING, TL_PARAMETER_REF});
    DEFINE(TYPE_CALLS, STATIC, TL_OBJECT, "Mix", echo, {TL_OBJECT, 0}, {TYPE_MAP, 0}, {TYPE_OBJECTS, 0},
           {TL_OBJECT, 0});
    DEFINE(TYPE_CALLS, STATIC, TL_VOID, "Throw", throw_message, {TL_STRING, 0});
    DEFINE(TYPE_CALLS, STATIC, TL_OBJECT, "Get", get_entry, {TL_TABLE, 0}, {TL_OBJECT, 0});
    DEFINE(TYPE_CALLS, STATIC, TL_VOID, "Set", set_entry, {TL_TABLE, 0}, {TL_OBJECT, 0}, {TL_OBJECT, 0});
    DEFINE(TYPE_CALLS, STATIC, TL_OBJECT, "Apply", call_argument, {TYPE_FUNC, 0}, {TL_OBJECT, 0})->place =
        METHOD_FUNC;
    DEFINE(TYPE_CALLS, STATIC, TL_INT, "Drive", call_argument, {TYPE_MOVER, 0}, {TL_INT, 0})->place =
        METHOD_MOVE;
}

// ---- Collections -------------------------------------------------------------------------------

static bool get_length(Call *call) {
    return give(call, value_integer(TL_INT, call->self->count / (call->self->type == TYPE_MAP ? 2 : 1)));
}

// Gets or sets.
static bool access_element(Call *call) {
    int64_t index = call->inputs[0].slots[0].integer;
    if (index < 0 || index >= call->self->count) {
        return host_throw(call->host, "IndexOutOfRangeException");
    }
    if (call->method->info.result == TL_VOID) {
        call->self->items[index] = call->inputs[1];
    }
    return give(call, call->self->items[index]);
}

static bool find_entry(Call *call) {
    for (int32_t i = 0; i < call->self->count; i += 2) {
        if (value_equals(call->self->items[i], call->inputs[0])) {
            call->outputs[1] = call->self->items[i + 1];
            return give(call, value_integer(TL_BOOL, true));
        }
    }
    return true;
}

// A cursor's items are its collection and its position.
static bool advance_cursor(Call *call) {
    const Object *collection = call->self->items[0].object;
    int64_t position = call->self->items[1].slots[0].integer++;
    if (collection && position < collection->count) {
        call->outputs[1] = collection->items[position];
        return give(call, value_integer(TL_BOOL, true));
    }
    return true;
}

static void define_collections(void) {
    for (tl_TypeId type = TYPE_INTS; type <= TYPE_MAP; type++) {
        tl_TypeId element = type_info(type)->element;
        DEFINE(type, 0, TL_INT, ".length", get_length, {0, 0})->role = ROLE_GETTER;
        if (type != TYPE_MAP) {
            DEFINE(type, 0, element, ".get", access_element, {TL_INT, 0});
            DEFINE(type, 0, TL_VOID, ".set", access_element, {TL_INT, 0}, {element, 0});
        }
    }
    DEFINE(TYPE_MAP, 0, TL_BOOL, ".find", find_entry, {TL_STRING, 0}, {TL_OBJECT, TL_PARAMETER_OUT});
    DEFINE(TYPE_CURSOR, 0, TL_BOOL, "Next", advance_cursor, {TL_OBJECT, TL_PARAMETER_OUT});
    DEFINE(TYPE_CURSOR, 0, TL_VOID, "Dispose", set_field, {0, 0});
}

// ---- The rest ----------------------------------------------------------------------------------

static bool collect(Call *call) {
    heap_collect(call->host);
    return true;
}

static bool tick(Call *call) {
    return host_call(call->host, TL_DO_TICK, 0, NULL, TL_OBJECT, NULL);
}

static bool count_handles(Call *call) {
    return give(call, value_integer(TL_INT, call->host->handle_count));
}

static void define_units(void) {
    for (tl_TypeId type = TYPE_UNIT; type <= TYPE_HERO; type++) {
        DEFINE(type, STATIC, type, ".ctor", construct, {0, 0});
        DEFINE(type, STATIC, type, ".ctor", construct, {TL_INT, 0}, {TL_STRING, TL_PARAMETER_OPTIONAL});
    }
    define_field(TYPE_UNIT, TL_INT, "hp", UNIT_HP);
    define_field(TYPE_UNIT, TL_STRING, "name", UNIT_NAME);
    define_field(TYPE_UNIT, TYPE_UNIT, "target", UNIT_TARGET);
    define_field(TYPE_UNIT, TYPE_VEC, "position", UNIT_POSITION);
    define_field(TYPE_UNIT, TL_OBJECT, "tag", UNIT_TAG);
    define_field(TYPE_HERO, TYPE_TEAM, "team", HERO_TEAM);
    set_role(DEFINE(TYPE_UNIT, 0, TL_VOID, "Hit", set_field, {TYPE_FUNC, 0}), ROLE_ADDER, UNIT_HIT);
    set_role(DEFINE(TYPE_UNIT, 0, TL_VOID, "Hit", remove_handler, {TYPE_FUNC, 0}), ROLE_REMOVER, UNIT_HIT);
    DEFINE(TYPE_UNIT, 0, TL_OBJECT, "Strike", raise_hit, {0, 0});
    DEFINE(TYPE_UNIT, 0, TL_STRING, "ToString", get_name, {0, 0});
}

void fixtures_define(void) {
    // In the order of their ids.
    DEFINE(TYPE_FUNC, 0, TL_OBJECT, "Invoke", invoke, {TL_OBJECT, 0});
    DEFINE(TYPE_SPLIT, 0, TYPE_GRID, "Invoke", invoke, {TYPE_VEC, 0}, {TYPE_UNIT, TL_PARAMETER_OUT},
           {TYPE_OBJECTS, TL_PARAMETER_PARAMS});
    DEFINE(TYPE_MOVER, 0, TL_INT, "Move", invoke, {TL_INT, 0});

    for (tl_TypeId type = TL_BOOL; type < TYPE_CURSOR; type++) {
        const tl_TypeInfo *info = type_info(type);
        DEFINE(TYPE_ECHO, STATIC, info->kind == TL_SPAN ? info->inner : type, info->name, echo, {type, 0});
    }
    define_structs();
    define_units();
    define_calls();
    define_collections();
    DEFINE(TYPE_HEAP, STATIC, TL_VOID, "Collect", collect, {0, 0});
    DEFINE(TYPE_HEAP, STATIC, TL_VOID, "Tick", tick, {0, 0});
    DEFINE(TYPE_HEAP, STATIC, TL_INT, "Handles", count_handles, {0, 0})->role = ROLE_GETTER;
}
