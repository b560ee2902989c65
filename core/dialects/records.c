#include "dialects/records.h"

#include "convert/to_host.h"
#include "errors/raise.h"
#include "types/members.h"

// Lua interns no longer strings.
#define LONGEST_KEY 40

static int32_t offset_of(lua_State *L, tl_Type *type, const char *name) {
    tl_member_push_with(L, type, name, TL_FIND_PRIVATE);
    const tl_Property *field = lua_islightuserdata(L, -1) ? lua_touserdata(L, -1) : NULL;
    if (!field || field->read.kind != TL_PLACE_STRUCT || field->kind != TL_FLOAT) {
        tl_raise(L, "'%s' has no float field '%s'", type->name, name);
    }
    lua_pop(L, 1);
    return (int32_t)field->read.offset;
}

// Leaves the keys and the model on top.
static void read_fields(lua_State *L, tl_Record *record) {
    int count = record->shape.count;
    uint32_t covered = 0;
    lua_createtable(L, count, 0);
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++, lua_settop(L, 6)) {
        bool are_names = lua_rawgeti(L, 3, i + 1) == LUA_TSTRING && lua_rawgeti(L, 4, i + 1) == LUA_TSTRING;
        luaL_argcheck(L, are_names && lua_rawlen(L, 7) <= LONGEST_KEY, 3, "short names expected");
        luaL_argcheck(L, lua_getfield(L, 6, lua_tostring(L, 7)) == LUA_TNIL, 3, "a name is repeated");
        record->offsets[i] = offset_of(L, record->type, lua_tostring(L, 8));
        covered |= 1U << (record->offsets[i] / (int32_t)sizeof(float));
        lua_pushvalue(L, 7);
        lua_rawseti(L, 5, i + 1);
        lua_pushvalue(L, 7);
        lua_pushnumber(L, 0);
        lua_rawset(L, 6);
    }
    luaL_argcheck(L, covered == (1U << count) - 1, 4, "a field is repeated");
}

int tl_record_declare(lua_State *L) {
    tl_Type *type = tl_type_check(L, 1);
    lua_settop(L, 4);
    for (int i = 2; i <= 4; i++) {
        luaL_checktype(L, i, LUA_TTABLE);
    }
    size_t count = lua_rawlen(L, 3);
    if (type->kind != TL_STRUCT || count > TL_MOST_RECORD_FIELDS ||
        (size_t)type->size != count * sizeof(float)) {
        tl_raise(L, "'%s' is not a struct of just these fields, which must be %d floats at most", type->name,
                 TL_MOST_RECORD_FIELDS);
    }
    if (type->metatable || type->record) {
        tl_raise(L, "'%s' has already reached Lua; declare its class first", type->name);
    }
    tl_Record *record = tl_env_keep(L, sizeof *record);
    record->type = type;
    record->shape.count = (int)count;
    read_fields(L, record);
    record->shape.model = tl_pin(L);
    record->shape.keys = tl_pin(L);
    lua_pushvalue(L, 2);
    record->class_address = lua_topointer(L, -1);
    record->shape.metatable = tl_pin(L);
    record->next = tl_env_of(L)->dialect.records;
    tl_env_of(L)->dialect.records = type->record = record;
    return 0;
}

tl_Made tl_record_make(lua_State *L, const tl_Record *record, const void *bytes) {
    double numbers[TL_MOST_RECORD_FIELDS];
    for (int i = 0; i < record->shape.count; i++) {
        float field = 0;
        memcpy(&field, (const char *)bytes + record->offsets[i], sizeof field);
        numbers[i] = field;
    }
    return tl_engine_make_record(L, &record->shape, numbers);
}

static void store(const tl_Record *record, int field, double number, void *bytes) {
    float narrow = (float)number;
    memcpy((char *)bytes + record->offsets[field], &narrow, sizeof narrow);
}

bool tl_record_read(const tl_Record *record, tl_In value, void *bytes) {
    double numbers[TL_MOST_RECORD_FIELDS];
    bool fits = tl_engine_read_record(value, &record->shape, numbers);
    for (int i = 0; fits && i < record->shape.count; i++) {
        fits = tl_number_fits(numbers[i], TL_FLOAT);
        store(record, i, fits ? numbers[i] : 0, bytes);
    }
    return fits;
}

const tl_Record *tl_record_of(const tl_Env *env, tl_In value) {
    const tl_Record *record = env->dialect.records;
    const void *class_address = record ? tl_engine_class_of(value) : NULL;
    while (record && record->class_address != class_address) {
        record = record->next;
    }
    return record;
}

void tl_record_push_box(lua_State *L, const tl_Site *site, const tl_Record *record, int index) {
    tl_Type *type = record->type;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    tl_Box *box = tl_box_new(L, tl_env_of(L)->metamethods, (size_t)type->size);
    *box = (tl_Box){type->id, 0};
    tl_push(L, tl_make_from_box(box));
    int top = lua_gettop(L);
    tl_Conversion conversion = tl_conversion_begin(L);
    tl_pinned_push(L, record->shape.keys);
    tl_Site part = {.kind = TL_SITE_PART, .key = lua_gettop(L) + 1, .depth = site->depth + 1, .whole = site};
    bool has_field = false;
    for (int i = 0; i < record->shape.count; i++, lua_settop(L, part.key - 1)) {
        tl_Slot slots[TL_VALUE_SLOTS] = {{.number = 0}};
        lua_rawgeti(L, -1, i + 1);
        lua_pushvalue(L, -1);
        if (lua_gettable(L, index) != LUA_TNIL) {
            tl_convert(&conversion, &part, part.key + 1, tl_type_get(L, TL_FLOAT), slots);
            has_field = true;
        }
        store(record, i, slots[0].number, tl_box_bytes(box));
    }
    lua_pushnil(L);
    if (!has_field && lua_next(L, index)) {
        tl_site_refuse(L, site, index, type, "it names no member");
    }
    lua_settop(L, top);
}
