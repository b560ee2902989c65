// The methods of the host's types. They are the same for every host, and never change once defined.
#ifndef MEMBERS_H
#define MEMBERS_H

#include "host.h"

#define MOST_PARAMETERS 4

// The methods that Lua can implement. Other ids follow.
enum { METHOD_FUNC = 1, METHOD_SPLIT, METHOD_MOVE };

typedef struct Method Method;

typedef struct Call {
    Host *host;
    const Method *method;
    Object *self;
    void *self_bytes;
    Value inputs[MOST_PARAMETERS];      // A parameter left to its default has its type's.
    Value outputs[MOST_PARAMETERS + 1]; // The result unless void, then `ref` and `out` parameters.
} Call;

// False after host_throw, or a call into Lua that failed.
typedef bool (*Body)(Call *call);

typedef enum Role { ROLE_METHOD, ROLE_GETTER, ROLE_SETTER, ROLE_ADDER, ROLE_REMOVER } Role;

struct Method {
    tl_MethodId id;
    tl_MethodInfo info;
    tl_ParameterInfo parameters[MOST_PARAMETERS];
    Body body;
    Role role;
    int32_t place; // Of a field: its offset in a plain struct, and otherwise its item.
};

// Defines a method of `owner`. Parameters follow as {type, flags}; {0, 0} stands for none.
#define DEFINE(owner, flags, result, name, body, ...)                                                        \
    method_define(owner, flags, result, name, body, (tl_ParameterInfo[MOST_PARAMETERS]){__VA_ARGS__})
Method *method_define(tl_TypeId owner, int32_t flags, tl_TypeId result, const char *name, Body body,
                      const tl_ParameterInfo parameters[MOST_PARAMETERS]);

void fixtures_define(void);

// NULL past the last.
const Method *method_at(tl_MethodId id);

bool method_run(Host *host, const Method *method, tl_Slot *frame);
void method_write_inputs(Host *host, const Method *method, tl_Slot *frame, const Value *inputs);
void method_read_outputs(Host *host, const Method *method, const tl_Slot *frame, Value *outputs);

#endif
