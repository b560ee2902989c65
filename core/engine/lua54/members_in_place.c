// Reads and writes of members and elements, served in place.
#include "binding/access.h"
#include "binding/statics.h"
#include "engine/lua54/in_place.h"
#include "values/place.h"

const TValue tl_vm_absent = {ABSTKEYCONSTANT};

TL_INLINE tl_Box *box_of(const TValue *object) {
    return tl_box_in_block(uvalue(object));
}

TL_INLINE const TString *name_of(const TValue *key) {
    return TL_LIKELY(ttisshrstring(key)) ? tsvalue(key) : NULL;
}

// The type whose members the object shows, if its metamethod is the usual one; else NULL.
static const tl_Type *usual_type(lua_State *L, const TValue *object, const TValue *handler, TMS event) {
    const tl_Box *box = tl_box(object);
    if (box) {
        bool is_usual =
            tl_is_light_function(handler, event == TM_INDEX ? tl_object_index : tl_object_newindex);
        return is_usual ? tl_box_type(L, box) : NULL;
    }
    bool is_usual = tl_is_closure(handler, event == TM_INDEX ? tl_static_index : tl_static_newindex);
    return is_usual && ttistable(object) ? tl_upvalue_of(handler) : NULL;
}

static const TValue *known_member(const tl_Type *type, const TValue *object, const TValue *key) {
    return tl_pinned_find(ttistable(object) ? type->statics.members : type->instance.members, key);
}

// ---- Reading -----------------------------------------------------------------------------------

__attribute__((noinline)) static void read_as_usual(lua_State *L, const TValue *object, TValue *key,
                                                    void *result) {
    luaV_finishget(L, object, key, result, ttistable(object) ? &tl_vm_absent : NULL);
}

#define SERVE(name)                                                                                          \
    static void name(lua_State *L, __attribute__((unused)) const TValue *object,                             \
                     __attribute__((unused)) TValue *key, void *operand, const tl_Shortcut *shortcut)

SERVE(read_constant) {
    setobj2s(L, (StkId)operand, &shortcut->value);
}

__attribute__((noinline)) static void load_any(lua_State *L, const tl_Place *place, const char *bytes,
                                               StkId result) {
    ptrdiff_t target = savestack(L, result);
    tl_Made value = tl_place_load_any(L, place, bytes);
    tl_store(s2v(restorestack(L, target)), value);
    luaC_checkGC(L);
}

TL_INLINE void load(lua_State *L, const TValue *object, TValue *key, StkId result, const tl_Place *place,
                    const char *bytes) {
    if (TL_UNLIKELY(!bytes)) {
        read_as_usual(L, object, key, result);
    } else if (place->value_kind == TL_FLOAT || place->value_kind == TL_INT) {
        tl_store(s2v(result), tl_place_load(L, place, bytes));
    } else {
        load_any(L, place, bytes, result);
    }
}

SERVE(read_place) {
    const tl_Place *place = pvalue(&shortcut->value);
    load(L, object, key, operand, place, tl_place_bytes(tl_env_of(L), place, box_of(object)));
}

SERVE(read_static_place) {
    const tl_Place *place = pvalue(&shortcut->value);
    load(L, object, key, operand, place, tl_place_bytes(tl_env_of(L), place, NULL));
}

TL_INLINE char *element_of(lua_State *L, const tl_Place *place, const TValue *array, const TValue *key) {
    return ttisinteger(key) ? tl_place_element(tl_env_of(L), place, box_of(array), ivalue(key)) : NULL;
}

SERVE(read_placed_element) {
    const tl_Place *place = pvalue(&shortcut->value);
    load(L, object, key, operand, place, element_of(L, place, object, key));
}

TL_INLINE void read_through(lua_State *L, const TValue *object, TValue *key, StkId result,
                            const tl_Method *getter, tl_Box *box) {
    tl_Env *env = tl_env_of(L);
    tl_Slot frame[TL_QUICK_FRAME];
    if (TL_UNLIKELY(!tl_vm_may_cross(L, env) || !tl_self_fill_known(getter, box, frame))) {
        read_as_usual(L, object, key, result);
        return;
    }
    ptrdiff_t target = savestack(L, result);
    tl_host_run(L, env, getter->id, frame);
    tl_vm_deliver(L, getter, frame, target);
}

SERVE(read_property) {
    read_through(L, object, key, operand, pvalue(&shortcut->value), box_of(object));
}

SERVE(read_static_property) {
    read_through(L, object, key, operand, pvalue(&shortcut->value), NULL);
}

// A name may be a member, so it is never taken for an index here.
TL_INLINE bool fill_index(lua_State *L, const tl_Method *indexer, const TValue *object, const TValue *key,
                          tl_Slot *frame) {
    const tl_Parameter *index = &indexer->inputs[0];
    return !ttisstring(key) && tl_vm_may_cross(L, tl_env_of(L)) &&
           tl_self_fill_known(indexer, box_of(object), frame) &&
           tl_convert_quick(L, tl_env_of(L), key, index->type, index->kind, frame + 1);
}

SERVE(read_element) {
    const tl_Method *getter = pvalue(&shortcut->value);
    tl_Slot frame[TL_QUICK_FRAME];
    if (TL_UNLIKELY(!fill_index(L, getter, object, key, frame))) {
        read_as_usual(L, object, key, operand);
        return;
    }
    ptrdiff_t target = savestack(L, (StkId)operand);
    tl_host_run(L, tl_env_of(L), getter->id, frame);
    tl_vm_deliver(L, getter, frame, target);
}

SERVE(read_overloaded_element) {
    StackValue values[] = {{.val = tl_make_copy(object)}, {.val = tl_make_copy(key)}};
    if (ttisstring(key) || !tl_vm_call_with(L, pvalue(&shortcut->value), values, 2, operand)) {
        read_as_usual(L, object, key, operand);
    }
}

// The one method of an indexer, if it needs no choice and no default.
static const tl_Method *plain_accessor(const tl_Group *indexer, int inputs, int outputs) {
    const tl_Method *only = indexer->only;
    return only && only->self && only->even_count == 1 + inputs && only->output_count == outputs ? only
                                                                                                 : NULL;
}

static tl_Serve choose_read(const tl_Type *type, const TValue *object, const TValue *key, tl_Made *value) {
    if (!ttisstring(key)) {
        const tl_Group *indexer = ttistable(object) ? NULL : type->special[TL_SPECIAL_GET];
        if (indexer && type->elements.kind) {
            *value = tl_make_pointer(&type->elements);
            return read_placed_element;
        }
        const tl_Method *getter = indexer ? plain_accessor(indexer, 1, 1) : NULL;
        *value = getter ? tl_make_pointer(getter) : tl_make_pointer(indexer);
        return getter ? read_element : indexer ? read_overloaded_element : NULL;
    }
    const TValue *member = known_member(type, object, key);
    if (!member || !ttislightuserdata(member)) {
        // A static function is copied into its type's table, which is quicker still.
        if (!member || (ttistable(object) && ttisfunction(member))) {
            return NULL;
        }
        *value = tl_make_copy(member);
        return read_constant;
    }
    const tl_Property *property = pvalue(member);
    if (property->read.kind) {
        *value = tl_make_pointer(&property->read);
        return ttistable(object) ? read_static_place : read_place;
    }
    *value = tl_make_pointer(property->getter);
    return !property->getter || !property->getter->is_quick ? NULL
           : ttistable(object)                              ? read_static_property
                                                            : read_property;
}

__attribute__((noinline)) static void learn_read(lua_State *L, const TValue *object, TValue *key,
                                                 StkId result) {
    const TValue *handler = luaT_gettmbyobj(L, object, TM_INDEX);
    const tl_Type *type = usual_type(L, object, handler, TM_INDEX);
    tl_Made value = tl_make_nil();
    tl_Serve serve = type ? choose_read(type, object, key, &value) : NULL;
    if (serve) {
        serve(L, object, key, result,
              tl_shortcut_add(L, object, handler, TM_INDEX, name_of(key), serve, value));
    } else {
        read_as_usual(L, object, key, result);
    }
}

void tl_vm_get(lua_State *L, const TValue *object, TValue *key, StkId result) {
    const tl_Shortcut *shortcut = tl_shortcut_of_box(L, object, TM_INDEX, name_of(key));
    if (TL_LIKELY(shortcut)) {
        shortcut->serve(L, object, key, result, shortcut);
    } else {
        learn_read(L, object, key, result);
    }
}

void tl_vm_get_static(lua_State *L, const TValue *table, TValue *key, StkId result) {
    const tl_Shortcut *shortcut = tl_shortcut_of_table(L, table, TM_INDEX, name_of(key));
    if (TL_LIKELY(shortcut)) {
        shortcut->serve(L, table, key, result, shortcut);
    } else {
        learn_read(L, table, key, result);
    }
}

const TValue *tl_vm_learn_method(lua_State *L, const TValue *object, TString *name) {
    if (!tl_box(object)) {
        return &tl_vm_absent;
    }
    const TValue *handler = luaT_gettmbyobj(L, object, TM_INDEX);
    const tl_Type *type = usual_type(L, object, handler, TM_INDEX);
    TValue key = tl_make_tagged((Value){.gc = obj2gco(name)}, ctb(name->tt));
    const TValue *member = type ? known_member(type, object, &key) : NULL;
    if (!member || !ttisfunction(member)) {
        return &tl_vm_absent;
    }
    tl_shortcut_add(L, object, handler, TL_METHOD_LOOKUP, name, NULL, tl_make_copy(member));
    return member;
}

// ---- Writing -----------------------------------------------------------------------------------

__attribute__((noinline)) static void write_as_usual(lua_State *L, const TValue *object, TValue *key,
                                                     void *value) {
    // A table may have an empty slot for the key already, and then the value must go there.
    luaV_finishset(L, object, key, value, ttistable(object) ? luaH_get(hvalue(object), key) : NULL);
}

TL_INLINE bool fill_value(lua_State *L, const tl_Parameter *parameter, const TValue *value, tl_Slot *slots) {
    return tl_convert_quick(L, tl_env_of(L), value, parameter->type, parameter->kind, slots);
}

TL_INLINE bool is_temporary(lua_State *L, const TValue *object) {
    return tl_box_is_temporary(L, tl_box_type(L, box_of(object)), box_of(object));
}

TL_INLINE void store(lua_State *L, const TValue *object, TValue *key, TValue *value, const tl_Place *place,
                     char *bytes) {
    tl_Slot slots[TL_QUICK_FRAME];
    if (TL_LIKELY(bytes && tl_convert_quick(L, tl_env_of(L), value, place->type, place->value_kind, slots))) {
        tl_place_store(place, bytes, slots);
    } else {
        write_as_usual(L, object, key, value);
    }
}

SERVE(write_place) {
    const tl_Place *place = pvalue(&shortcut->value);
    tl_Box *box = box_of(object);
    // A plain struct keeps its birth where others keep their handle.
    bool is_lost = box->handle < 0 && is_temporary(L, object);
    store(L, object, key, operand, place, is_lost ? NULL : tl_place_bytes(tl_env_of(L), place, box));
}

SERVE(write_static_place) {
    const tl_Place *place = pvalue(&shortcut->value);
    store(L, object, key, operand, place, tl_place_bytes(tl_env_of(L), place, NULL));
}

SERVE(write_placed_element) {
    const tl_Place *place = pvalue(&shortcut->value);
    store(L, object, key, operand, place, element_of(L, place, object, key));
}

TL_INLINE void write_through(lua_State *L, const TValue *object, TValue *key, TValue *value,
                             const tl_Method *setter, tl_Box *box) {
    tl_Slot frame[TL_QUICK_FRAME];
    if (TL_UNLIKELY(!tl_vm_may_cross(L, tl_env_of(L)) || !tl_self_fill_known(setter, box, frame) ||
                    !tl_quick_fill(L, tl_env_of(L), setter, value, 1, frame, frame + (box != NULL)))) {
        write_as_usual(L, object, key, value);
    } else {
        tl_host_run(L, tl_env_of(L), setter->id, frame);
    }
}

SERVE(write_property) {
    write_through(L, object, key, operand, pvalue(&shortcut->value), box_of(object));
}

SERVE(write_static_property) {
    write_through(L, object, key, operand, pvalue(&shortcut->value), NULL);
}

SERVE(write_struct_property) {
    if (is_temporary(L, object)) {
        write_as_usual(L, object, key, operand);
    } else {
        write_property(L, object, key, operand, shortcut);
    }
}

SERVE(write_element) {
    const tl_Method *setter = pvalue(&shortcut->value);
    const tl_Parameter *value = &setter->inputs[1];
    tl_Slot frame[TL_QUICK_FRAME];
    if (TL_UNLIKELY(!fill_index(L, setter, object, key, frame) ||
                    !fill_value(L, value, operand, frame + value->offset))) {
        write_as_usual(L, object, key, operand);
    } else {
        tl_host_run(L, tl_env_of(L), setter->id, frame);
    }
}

SERVE(write_any_element) {
    StackValue values[] = {
        {.val = tl_make_copy(object)}, {.val = tl_make_copy(key)}, {.val = tl_make_copy(operand)}};
    if (ttisstring(key) || is_temporary(L, object) ||
        !tl_vm_call_with(L, pvalue(&shortcut->value), values, 3, NULL)) {
        write_as_usual(L, object, key, operand);
    }
}

static tl_Serve choose_write(const tl_Type *type, const TValue *object, const TValue *key, tl_Made *value) {
    bool is_class = tl_kind_is_nullable(type->kind);
    if (!ttisstring(key)) {
        const tl_Group *indexer = ttistable(object) ? NULL : type->special[TL_SPECIAL_SET];
        if (indexer && type->elements.kind) {
            *value = tl_make_pointer(&type->elements);
            return write_placed_element;
        }
        const tl_Method *setter = indexer && is_class ? plain_accessor(indexer, 2, 0) : NULL;
        *value = setter ? tl_make_pointer(setter) : tl_make_pointer(indexer);
        return setter ? write_element : indexer ? write_any_element : NULL;
    }
    const TValue *member = known_member(type, object, key);
    const tl_Property *property = member && ttislightuserdata(member) ? pvalue(member) : NULL;
    if (!property || !property->setter || !property->setter->is_quick) {
        return NULL;
    }
    if (property->written.kind) {
        *value = tl_make_pointer(&property->written);
        return ttistable(object) ? write_static_place : write_place;
    }
    *value = tl_make_pointer(property->setter);
    return ttistable(object) ? write_static_property : is_class ? write_property : write_struct_property;
}

__attribute__((noinline)) static void learn_write(lua_State *L, const TValue *object, TValue *key,
                                                  TValue *operand) {
    const TValue *handler = luaT_gettmbyobj(L, object, TM_NEWINDEX);
    const tl_Type *type = usual_type(L, object, handler, TM_NEWINDEX);
    tl_Made value = tl_make_nil();
    tl_Serve serve = type ? choose_write(type, object, key, &value) : NULL;
    if (serve) {
        serve(L, object, key, operand,
              tl_shortcut_add(L, object, handler, TM_NEWINDEX, name_of(key), serve, value));
    } else {
        write_as_usual(L, object, key, operand);
    }
}

void tl_vm_set(lua_State *L, const TValue *object, TValue *key, TValue *value) {
    const tl_Shortcut *shortcut = tl_shortcut_of_box(L, object, TM_NEWINDEX, name_of(key));
    if (TL_LIKELY(shortcut)) {
        shortcut->serve(L, object, key, value, shortcut);
    } else {
        learn_write(L, object, key, value);
    }
}

void tl_vm_set_static(lua_State *L, const TValue *table, TValue *key, TValue *value) {
    const tl_Shortcut *shortcut = tl_shortcut_of_table(L, table, TM_NEWINDEX, name_of(key));
    if (TL_LIKELY(shortcut)) {
        shortcut->serve(L, table, key, value, shortcut);
    } else {
        learn_write(L, table, key, value);
    }
}
