// `tidelock.members`: the names that a C# value answers to, for debuggers and completion.
#include <string.h>

#include "binding/namespaces.h"
#include "library/library.h"
#include "types/members.h"
#include "values/box.h"

static const char *kind_of(lua_State *L, const tl_Type *type, const char *name, bool is_static) {
    // The name was listed, so it is one that scripts may see.
    tl_MemberInfo member = tl_member_ask(L, type, name, TL_FIND_PRIVATE | (is_static ? TL_FIND_STATIC : 0));
    switch (member.kind) {
    case TL_MEMBER_PROPERTY:
    case TL_MEMBER_CONSTANT:
        return "value";
    case TL_MEMBER_EVENT:
        return "event";
    case TL_MEMBER_TYPE:
        return "type";
    default: // Extension methods too.
        return "method";
    }
}

static int list_type(lua_State *L, tl_Type *type, bool is_static) {
    tl_member_push_names(L, type, is_static);
    int names = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, names); lua_pop(L, 1)) {
        if (lua_isboolean(L, -1)) {
            const char *name = lua_tostring(L, -2);
            lua_pushstring(L, kind_of(L, type, name, is_static));
            lua_setfield(L, names + 1, name);
        }
    }
    return 1;
}

static int list_namespace(lua_State *L, const char *space) {
    tl_host_ask_value(L, TL_ASK_NAMESPACE, TL_POINTER(space), TL_INTEGER(0));
    const char *line = lua_tostring(L, -1);
    lua_newtable(L);
    for (; line && *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        lua_pushlstring(L, line, length);
        lua_pushliteral(L, "type");
        lua_rawset(L, -3);
        line += length;
    }
    return 1;
}

int tl_inspect_members(lua_State *L) {
    lua_settop(L, 1);
    tl_Box *box = tl_box(tl_in(L, 1));
    if (box) {
        return list_type(L, tl_box_type(L, box), false);
    }
    const char *space = tl_namespace_name(L, 1);
    if (space) {
        return list_namespace(L, space);
    }
    tl_Type *type = tl_type_named_by(L, 1);
    if (type) {
        return list_type(L, type, true);
    }
    lua_pushnil(L);
    return 1;
}
