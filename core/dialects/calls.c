// What dialects do at the ends of a call that took the full path.
#include "calls/invoke.h"
#include "dialects/dialect.h"

void tl_dialect_push_callback(lua_State *L, int index, const tl_Type *type) {
    tl_dialect_push(L, "callback");
    lua_pushvalue(L, index);
    tl_host_ask_value(L, TL_ASK_TYPE_OBJECT, TL_INTEGER(type->id), TL_INTEGER(0));
    lua_call(L, 2, 1);
}

// A number or a string has no place for the value, which is then dropped.
static void write_through(lua_State *L, int argument, int result) {
    tl_Box *given = tl_box(tl_in(L, argument));
    tl_Box *changed = tl_box(tl_in(L, result));
    if (tl_dialect_is_cell(L, argument)) {
        lua_pushvalue(L, result);
        lua_rawseti(L, argument, 1);
    } else if (given && changed && given != changed && given->type == changed->type) {
        const tl_Type *type = tl_box_type(L, given);
        if (tl_kind_is_plain_struct(type->kind)) {
            memcpy(tl_box_bytes(given), tl_box_bytes(changed), (size_t)type->size);
        } else if (type->kind == TL_BOXED && given->handle > 0) {
            tl_proxy_swap(tl_env_of(L), given, changed);
        }
    }
}

// An `out` parameter that was given no argument keeps its result, as indexers and loops need.
static int write_back(lua_State *L, const tl_Method *method, const tl_Call *call, int count) {
    int first_result = lua_gettop(L) - count + 1;
    int self = method->self != TL_SELF_NONE;
    for (int in = method->input_count - 1, out = count - 1; in >= 0; in--) {
        const tl_Parameter *input = &method->inputs[in];
        if (!(input->flags & (TL_PARAMETER_OUT | TL_PARAMETER_REF)) || in + self >= call->count) {
            continue;
        }
        while (method->outputs[out].position != input->position) {
            out--;
        }
        write_through(L, call->first + self + in, first_result + out);
        lua_remove(L, first_result + out);
        count--;
    }
    return count;
}

int tl_dialect_finish_call(lua_State *L, const tl_Method *method, const tl_Call *call, int count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, method) == LUA_TFUNCTION) {
        lua_insert(L, -2);
        lua_call(L, 1, 1);
    } else {
        lua_pop(L, 1);
    }
    return tl_dialect_has(L, TL_SWITCH_WRITE_BACK) ? write_back(L, method, call, count) : count;
}
