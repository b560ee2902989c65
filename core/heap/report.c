// A snapshot as text, and as a page that needs no other file and runs no script.
#include <stdlib.h>
#include <string.h>

#include "heap/snapshot.h"
#include "heap/words.h"

#define TEXT_ROWS 20
#define PAGE_ROWS 200

static const struct {
    const char *name;
    const char *advice;
} leaks[] = {
    [TL_LEAK_DESTROYED] = {"destroyed objects still held", "Clear this when the object is destroyed."},
    [TL_LEAK_CYCLE] = {"cycles through both heaps", "CollectCycles() frees these, unless C# holds them too."},
    [TL_LEAK_LISTENERS] = {"listeners piling up", "Remove each one when its owner closes."},
    [TL_LEAK_KEYS] = {"objects used as keys", "Remove the entries, or give the table __mode = 'k'."},
};

static const char page_start[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
    "<title>Lua memory</title>\n<style>\n"
    ":root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }\n"
    "body { max-width: 76rem; margin: 1.5rem auto; padding: 0 1rem }\n"
    "h1 { font-size: 1.4rem; margin: 0 }\n"
    "table { width: 100%; border-collapse: collapse }\n"
    "th, td { padding: .35rem .6rem; text-align: left; vertical-align: top; border-bottom: 1px solid #8884 "
    "}\n"
    ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    ".bar { width: 6rem } .bar div { height: .8rem; margin-top: .3rem; background: #d9730d }\n"
    ".bar .shrunk { background: #2e9b63 }\n"
    "code { font: .92rem ui-monospace, monospace; overflow-wrap: anywhere }\n"
    "i { font-style: normal; opacity: .5 } small { opacity: .65 }\n"
    ".leak { background: #e5484d18 } strong { color: #dc3e42 }\n"
    "</style>\n<h1>Lua memory</h1>\n<p>";

typedef struct Report {
    const tl_Snapshot *snapshot;
    tl_Arena *arena;
    tl_Words words;
} Report;

const char *tl_leak_name(tl_Leak leak) {
    return leaks[leak].name;
}

static void put(Report *report, const char *text) {
    tl_words_add(report->arena, &report->words, text);
}

static void put_count(Report *report, int width, int64_t count, bool is_signed) {
    tl_words_format(report->arena, &report->words, is_signed ? "%+*lld" : "%*lld", width, (long long)count);
}

static void put_size(Report *report, int width, int64_t bytes, bool is_signed) {
    int scale = llabs(bytes) < 10 << 10 ? 0 : llabs(bytes) < 10 << 20 ? 1 : 2;
    put_count(report, width, bytes / ((int64_t)1 << 10 * scale), is_signed);
    put(report, (const char *[]){" B ", " KB", " MB"}[scale]);
}

static void put_tally(Report *report, tl_Tally tally, bool is_signed) {
    put_count(report, 0, tally.count, is_signed);
    put(report, " objects, ");
    put_size(report, 0, tally.bytes, is_signed);
    report->words.count -= report->words.items[report->words.count - 1] == ' ';
}

static void put_summary(Report *report) {
    const tl_Snapshot *snapshot = report->snapshot;
    put_tally(report, snapshot->after, false);
    if (snapshot->is_difference) {
        put(report, " (");
        put_tally(report, tl_tally_change(snapshot->before, snapshot->after), true);
        put(report, " since the earlier snapshot)");
    }
    int count = 0;
    while (count < snapshot->row_count && snapshot->rows[count].leak) {
        count++;
    }
    tl_words_format(report->arena, &report->words, ". %d likely %s.\n", count, count == 1 ? "leak" : "leaks");
}

// Ends the report with a word on the rows from `shown` on, and pushes it.
static int finish(Report *report, int32_t shown) {
    if (shown < report->snapshot->row_count) {
        tl_words_format(report->arena, &report->words, "And %d more groups.\n",
                        report->snapshot->row_count - shown);
    }
    lua_pushlstring(report->arena->L, report->words.items, (size_t)report->words.count - 1);
    return 1;
}

static int write_text(tl_Arena *arena, void *context) {
    const tl_Snapshot *snapshot = context;
    Report *report = &(Report){snapshot, arena, {0}};
    put_summary(report);
    int32_t i = 0;
    for (; i < snapshot->row_count && (i < TEXT_ROWS || snapshot->rows[i].leak); i++) {
        const tl_Row *row = &snapshot->rows[i];
        tl_Tally change = tl_tally_change(row->before, row->after);
        put_count(report, 8, change.count, snapshot->is_difference);
        put_size(report, 8, change.bytes, snapshot->is_difference);
        const char *parts[] = {"  ",
                               row->path,
                               TL_ARROW,
                               row->what,
                               "\n",
                               "                     ^ ",
                               leaks[row->leak].name,
                               ". ",
                               leaks[row->leak].advice,
                               "\n"};
        for (int part = 0; part < (row->leak ? 10 : 5); part++) {
            put(report, parts[part]);
        }
    }
    return finish(report, i);
}

// Names come from scripts, so they must stay text.
static void put_in_page(Report *report, const char *text) {
    for (; *text; text++) {
        if (strncmp(text, TL_ARROW, strlen(TL_ARROW)) == 0) {
            put(report, " <i>&rarr;</i> ");
            text += strlen(TL_ARROW) - 1;
        } else if (strchr("<>&\"'", *text)) {
            tl_words_format(report->arena, &report->words, "&#%d;", *text);
        } else {
            TL_APPEND(report->arena, report->words, *text);
        }
    }
}

static void put_page_row(Report *report, const tl_Row *row, int64_t widest) {
    bool is_difference = report->snapshot->is_difference;
    tl_Tally change = tl_tally_change(row->before, row->after);
    put(report, row->leak ? "<tr class=leak><td class=number>" : "<tr><td class=number>");
    put_count(report, 0, change.count, is_difference);
    if (is_difference) {
        put(report, "<td class=number><small>");
        put_count(report, 0, row->after.count, false);
        put(report, "</small>");
    }
    put(report, "<td class=number>");
    put_size(report, 0, change.bytes, is_difference);
    put(report, change.bytes < 0 ? "<td class=bar><div class=shrunk" : "<td class=bar><div");
    tl_words_format(report->arena, &report->words, " style=\"width: %d%%\"></div><td><code>",
                    (int)(1 + 99 * llabs(change.bytes) / widest));
    put_in_page(report, row->path);
    put(report, " <i>&rarr;</i> <b>");
    put_in_page(report, row->what);
    put(report, "</b></code>");
    if (row->leak) {
        put(report, "<br><strong>");
        put(report, leaks[row->leak].name);
        put(report, ".</strong> ");
        put_in_page(report, leaks[row->leak].advice);
    }
    put(report, "\n");
}

static int write_page(tl_Arena *arena, void *context) {
    const tl_Snapshot *snapshot = context;
    Report *report = &(Report){snapshot, arena, {0}};
    put(report, page_start);
    put_summary(report);
    put(report, "<table>\n<tr><th class=number>Objects");
    put(report, snapshot->is_difference ? "<th class=number>Now" : "");
    put(report, "<th class=number>Size<th><th>Held by\n");
    int64_t widest = 1;
    for (int32_t i = 0; i < snapshot->row_count; i++) {
        int64_t width = llabs(snapshot->rows[i].after.bytes - snapshot->rows[i].before.bytes);
        widest = width > widest ? width : widest;
    }
    int32_t i = 0;
    for (; i < snapshot->row_count && (i < PAGE_ROWS || snapshot->rows[i].leak); i++) {
        put_page_row(report, &snapshot->rows[i], widest);
    }
    put(report, "</table>\n");
    return finish(report, i);
}

void tl_report_push_text(lua_State *L, const tl_Snapshot *snapshot) {
    tl_arena_run(L, write_text, (void *)snapshot);
}

void tl_report_push_page(lua_State *L, const tl_Snapshot *snapshot) {
    tl_arena_run(L, write_page, (void *)snapshot);
}
