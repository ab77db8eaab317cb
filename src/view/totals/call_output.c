#include "view/totals/totals.h"

#include "report/json/json.h"

#include <inttypes.h>

static json_t *call_json(const void *calls, uint32_t index)
{
    const CallTotal *call = ((const CallTotal *const *)calls)[index];
    Arena arena = {0};
    json_t *object = json_object();
    json_object_set_new(object, "category", json_text(call->category));
    json_object_set_new(object, "before", json_text(call->before));
    json_object_set_new(object, "after", json_text(call->after));
    json_object_set_new(object, "count", json_integer((json_int_t)call->support.count));
    json_object_set_new(object, "scopes", scopes_json(call->support.by_scope));
    json_object_set_new(object, "commits", texts_json(support_shas(&call->support, &arena)));
    json_object_set_new(object, "projects", texts_json(support_projects(&call->support, &arena)));
    arena_release(&arena);
    return object;
}

static void write_table(GString *out, CallTotalList calls, Format format)
{
    bool csv = format == FORMAT_CSV;
    const GridColumn columns[] = {
        {csv ? "category" : "Category", CELL_TEXT},     {csv ? "before" : "Before", CELL_CODE},
        {csv ? "after" : "After", CELL_CODE},           {csv ? "count" : "Count", CELL_NUMBER},
        {csv ? "commits" : "Commits", CELL_NUMBER},     {csv ? "projects" : "Projects", CELL_TEXT},
        {csv ? "main" : "Main", CELL_NUMBER},           {csv ? "test" : "Test", CELL_NUMBER},
        {csv ? "generated" : "Generated", CELL_NUMBER},
    };
    Arena arena = {0};
    Grid grid = {.arena = &arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (each, calls) {
        const CallTotal *call = *each;
        grid_add(&grid, call->category);
        grid_add(&grid, call->before);
        grid_add(&grid, call->after);
        grid_add_count(&grid, call->support.count);
        grid_add_count(&grid, support_shas(&call->support, &arena).count);
        grid_add(&grid, joined(&arena, support_projects(&call->support, &arena), csv ? "; " : ", "));
        grid_add_scopes(&grid, call->support.by_scope);
    }
    grid_write(out, &grid, format);
    arena_release(&arena);
}

static void append_text(GString *out, const CallTotal *call)
{
    Arena arena = {0};
    terminal_line(out, "%6" PRIu64 "  %s, %s, in %s%s", call->support.count, call->category,
                  counted(&arena, MAX(support_shas(&call->support, &arena).count, 1), "commit"),
                  joined(&arena, support_projects(&call->support, &arena), ", "),
                  scopes_text(call->support.by_scope, &arena));
    terminal_line(out, "        - %s", call->before);
    terminal_line(out, "        + %s", call->after);
    arena_release(&arena);
}

void call_totals_write(GString *out, CallTotalList calls, Format format)
{
    if (format == FORMAT_JSON || format == FORMAT_JSONL) {
        write_json_items(out, format, "mappings", calls.items, calls.count, call_json);
    } else if (format != FORMAT_TEXT) {
        write_table(out, calls, format);
    } else if (!calls.count) {
        g_string_append(out, "No invocation mappings.\n");
    } else {
        FOR_EACH (call, calls)
            append_text(out, *call);
    }
}
