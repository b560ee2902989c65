// A profile as tables of text, and in speedscope's format.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "profiler/profiler.h"
#include "types/method.h"

#define TOP_ROWS 15

// Pushes "think (ai.lua:12)", "ai.lua:14" or "C# Unit.Move".                          [-0, +1, m]
static const char *push_name(lua_State *L, const tl_ProfileFrame *frame) {
    const tl_FrameKey *key = &frame->key;
    if (key->kind == TL_FRAME_MEMBER) {
        lua_pushfstring(L, "C# %s", tl_method_push_name(L, tl_env_of(L)->methods[key->number]));
        lua_remove(L, -2);
        return lua_tostring(L, -1);
    }
    if (key->kind == TL_FRAME_LINE) {
        return lua_pushfstring(L, "%s:%d", key->text, (int)key->number);
    }
    if (!key->number) {
        return frame->name[0] ? lua_pushfstring(L, "%s (%s)", frame->name, key->text)
                              : lua_pushstring(L, key->text);
    }
    return lua_pushfstring(L, "%s (%s:%d)", frame->name[0] ? frame->name : "function", key->text,
                           (int)key->number);
}

static tl_ProfileFrame member_frame(tl_MethodId id) {
    return (tl_ProfileFrame){.key = {TL_FRAME_MEMBER, id, {0}}};
}

// ---- Text --------------------------------------------------------------------------------------

typedef struct Row {
    int64_t order;
    int32_t subject; // A frame, or a method.
    int32_t counted_for;
    tl_Cost own;
    int64_t total; // With all that it calls, in microseconds.
} Row;

static int compare_rows(const void *a, const void *b) {
    const Row *first = a;
    const Row *second = b;
    return first->order != second->order ? (first->order < second->order ? 1 : -1)
                                         : first->subject - second->subject;
}

static Row *push_rows(lua_State *L, int32_t count) {
    Row *rows = lua_newuserdatauv(L, (size_t)count * sizeof *rows, 0);
    for (int32_t i = 0; i < count; i++) {
        rows[i] = (Row){.subject = i, .counted_for = -1};
    }
    return rows;
}

// Gives the whole cost. A line's own cost is also its function's, and a recursive call counts once.
static tl_Cost add_up(const tl_Calls *calls, Row *rows) {
    tl_Cost whole = {0};
    for (int32_t i = 0; i < calls->nodes.count; i++) {
        tl_Cost cost = tl_calls_node(calls, i)->own;
        whole.microseconds += cost.microseconds;
        whole.bytes += cost.bytes;
        bool is_own = true;
        for (int32_t at = i; at >= 0; at = tl_calls_node(calls, at)->parent) {
            Row *row = &rows[tl_calls_node(calls, at)->frame];
            row->total += row->counted_for == i ? 0 : cost.microseconds;
            row->counted_for = i;
            row->own.microseconds += is_own ? cost.microseconds : 0;
            row->own.bytes += is_own ? cost.bytes : 0;
            is_own = is_own && tl_calls_frame(calls, row->subject)->key.kind == TL_FRAME_LINE;
        }
    }
    return whole;
}

static void add_row(luaL_Buffer *text, const char *figures, const tl_ProfileFrame *frame) {
    luaL_addstring(text, figures);
    push_name(text->L, frame);
    luaL_addvalue(text);
}

static void add_table(luaL_Buffer *text, const tl_Calls *calls, Row *rows, bool is_lines, bool is_bytes,
                      const char *title) {
    for (int32_t i = 0; i < calls->frames.count; i++) {
        bool is_line = tl_calls_frame(calls, rows[i].subject)->key.kind == TL_FRAME_LINE;
        rows[i].order = is_line != is_lines ? 0
                        : is_bytes          ? rows[i].own.bytes
                        : is_line           ? rows[i].total
                                            : rows[i].own.microseconds;
    }
    qsort(rows, (size_t)calls->frames.count, sizeof *rows, compare_rows);
    for (int32_t i = 0; i < calls->frames.count && i < TOP_ROWS && rows[i].order; i++) {
        if (i == 0) {
            luaL_addstring(text, "\n\n   own ms  total ms    own KB  ");
            luaL_addstring(text, title);
        }
        char figures[80];
        (void)snprintf(figures, sizeof figures, "\n%9.1f %9.1f %9.0f  ",
                       (double)rows[i].own.microseconds / 1000, (double)rows[i].total / 1000,
                       (double)rows[i].own.bytes / 1024);
        add_row(text, figures, tl_calls_frame(calls, rows[i].subject));
    }
}

void tl_profile_push_text(lua_State *L, const tl_Profiler *profiler) {
    const tl_Calls *calls = &profiler->calls;
    Row *rows = push_rows(L, calls->frames.count);
    tl_Cost whole = add_up(calls, rows);
    Row *members = push_rows(L, profiler->count_capacity);
    int64_t crossings = 0;
    for (int32_t i = 0; i < profiler->count_capacity; i++) {
        crossings += members[i].order = profiler->counts[i];
    }
    qsort(members, (size_t)profiler->count_capacity, sizeof *members, compare_rows);

    luaL_Buffer text;
    luaL_buffinit(L, &text);
    char line[128];
    (void)snprintf(line, sizeof line, "%.1f ms, %.0f KB allocated in Lua, %.0f crossings to C#",
                   (double)whole.microseconds / 1000, (double)whole.bytes / 1024, (double)crossings);
    luaL_addstring(&text, line);
    add_table(&text, calls, rows, false, false, "function");
    add_table(&text, calls, rows, true, false, "line");
    add_table(&text, calls, rows, true, true, "line that allocates");
    for (int32_t i = 0; i < profiler->count_capacity && i < TOP_ROWS && members[i].order; i++) {
        (void)snprintf(line, sizeof line, "%s\n%9.0f  ", i ? "" : "\n\ncrossings  member",
                       (double)members[i].order);
        tl_ProfileFrame frame = member_frame(members[i].subject);
        add_row(&text, line, &frame);
    }
    luaL_pushresult(&text);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

// ---- speedscope --------------------------------------------------------------------------------

static void add_integer(luaL_Buffer *json, const char *before, int64_t value) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%lld", (long long)value);
    luaL_addstring(json, before);
    luaL_addstring(json, digits);
}

// Names have no control characters.
static void add_frame(luaL_Buffer *json, const tl_ProfileFrame *frame, bool is_first) {
    lua_State *L = json->L;
    luaL_addstring(json, is_first ? "{\"name\":\"" : ",\n{\"name\":\"");
    luaL_gsub(L, luaL_gsub(L, push_name(L, frame), "\\", "\\\\"), "\"", "\\\"");
    lua_replace(L, -3);
    lua_pop(L, 1);
    luaL_addvalue(json);
    luaL_addstring(json, "\"}");
}

static void add_stack(luaL_Buffer *json, const tl_Calls *calls, int32_t index) {
    const tl_CallNode *node = tl_calls_node(calls, index);
    if (node->parent >= 0) {
        add_stack(json, calls, node->parent);
    }
    add_integer(json, node->parent >= 0 ? "," : "", node->frame);
}

typedef enum Measure { TIME, ALLOCATION, CROSSINGS } Measure;

static int64_t weight_of(const tl_Profiler *profiler, Measure measure, int32_t index) {
    if (measure == CROSSINGS) {
        return profiler->counts[index];
    }
    const tl_Cost *cost = &tl_calls_node(&profiler->calls, index)->own;
    return measure == TIME ? cost->microseconds : cost->bytes;
}

static void add_profile(luaL_Buffer *json, const tl_Profiler *profiler, Measure measure) {
    static const char *const starts[] = {
        "{\"name\":\"Time\",\"unit\":\"microseconds\"",
        ",\n{\"name\":\"Lua allocation\",\"unit\":\"bytes\"",
        ",\n{\"name\":\"Crossings\",\"unit\":\"none\"",
    };
    const tl_Calls *calls = &profiler->calls;
    int32_t count = measure == CROSSINGS ? profiler->count_capacity : calls->nodes.count;
    luaL_addstring(json, starts[measure]);
    luaL_addstring(json, ",\"type\":\"sampled\",\"startValue\":0,\"samples\":[");
    for (int32_t i = 0, written = 0; i < count; i++) {
        if (!weight_of(profiler, measure, i)) {
            continue;
        }
        luaL_addstring(json, written ? ",[" : "[");
        if (measure == CROSSINGS) {
            add_integer(json, "", calls->frames.count + written);
        } else {
            add_stack(json, calls, i);
        }
        luaL_addstring(json, "]");
        written++;
    }
    luaL_addstring(json, "],\"weights\":[");
    int64_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        int64_t weight = weight_of(profiler, measure, i);
        if (weight) {
            add_integer(json, total ? "," : "", weight);
        }
        total += weight;
    }
    add_integer(json, "],\"endValue\":", total);
    luaL_addstring(json, "}");
}

void tl_profile_push_speedscope(lua_State *L, const tl_Profiler *profiler) {
    luaL_Buffer json;
    luaL_buffinit(L, &json);
    luaL_addstring(&json, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                          "\"exporter\":\"Tidelock\",\"shared\":{\"frames\":[\n");
    int32_t written = 0;
    for (; written < profiler->calls.frames.count; written++) {
        add_frame(&json, tl_calls_frame(&profiler->calls, written), written == 0);
    }
    // Then one for each member that was called, sampled or not.
    for (tl_MethodId id = 0; id < profiler->count_capacity; id++) {
        if (profiler->counts[id]) {
            tl_ProfileFrame frame = member_frame(id);
            add_frame(&json, &frame, written++ == 0);
        }
    }
    luaL_addstring(&json, "]},\n\"profiles\":[\n");
    for (int measure = TIME; measure <= CROSSINGS; measure++) {
        add_profile(&json, profiler, (Measure)measure);
    }
    luaL_addstring(&json, "]}\n");
    luaL_pushresult(&json);
}
