#include "study/call_totals.h"

#include "report/json/json_text.h"
#include "report/read/reader.h"
#include "report/write/grid.h"
#include "study/call_edit.h"

#include <inttypes.h>
#include <string.h>

const char *mapping_category_named(const char *name)
{
    static const char *const categories[] = {
        "Add or Remove Method invocation",
        "Cascading Type Change (Different)",
        "Cascading Type Change (Similar)",
        "Cast",
        "Convert Class instance creation to method invocation",
        "Introduce Literal",
        "Modified Receiver",
        "Other",
        "Rename Method invocation",
        "Rename Variable",
        "Update Anonymous class",
        "Update Class Instance Creation",
        "Update Number Literal",
        "Update String Literal",
        "Update argument list (Class Instance Creation)",
        "Update argument list (Method invocation)",
        "Wrap or Un-wrap",
    };
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (g_ascii_strcasecmp(categories[i], mapping_category(name)) == 0)
            return categories[i];
    }
    return NULL;
}

bool mapping_is_among(const json_t *mapping, TextList categories)
{
    FOR_EACH (category, categories) {
        if (g_ascii_strcasecmp(*category, mapping_category(field_text(mapping, "category", ""))) == 0)
            return true;
    }
    return !categories.count;
}

void call_totals_add(CallTotals *self, const CommitRef *ref, const json_t *commit)
{
    Arena scratch = {0};
    FOR_EACH_FIELD_ITEM (mapping, commit, "invocationMappings") {
        if (!mapping_is_among(mapping, self->categories))
            continue;
        CallEdit edit;
        bool general =
            self->by_method && call_edit_read(&edit, &scratch, mapping) && call_edit_changes_method(&edit);
        const char *before = general ? call_edit_before(&edit, &scratch) : field_text(mapping, "before", "");
        const char *after = general ? call_edit_after(&edit, &scratch) : field_text(mapping, "after", "");
        uint64_t key = texts_key(before, after, NULL);
        CallTotal *call = table_first(&self->index, key);
        if (!call) {
            const char *category = field_text(mapping, "category", "");
            const char *known = mapping_category_named(category);
            call = ARENA_NEW(self->arena, CallTotal);
            call->category = known ? known : text_copy(self->arena, category);
            call->before = text_copy(self->arena, before);
            call->after = text_copy(self->arena, after);
            table_add(&self->index, self->arena, key, call);
            LIST_PUSH(self->arena, &self->calls, call);
        }
        support_add(&call->support, self->arena, ref, 1);
    }
    arena_release(&scratch);
}

static int order_calls(const void *left, const void *right)
{
    const CallTotal *a = *(CallTotal *const *)left, *b = *(CallTotal *const *)right;
    int order = ORDER(b->support.count, a->support.count);
    order = order ? order : strcmp(a->before, b->before);
    return order ? order : strcmp(a->after, b->after);
}

void call_totals_finish(CallTotals *self)
{
    LIST_SORT(&self->calls, order_calls);
}

static void append_json(GString *out, const CallTotal *call)
{
    Arena arena = {0};
    json_auto_t *object = json_object();
    json_object_set_new(object, "category", json_text(call->category));
    json_object_set_new(object, "before", json_text(call->before));
    json_object_set_new(object, "after", json_text(call->after));
    json_object_set_new(object, "count", json_integer((json_int_t)call->support.count));
    json_object_set_new(object, "commits", texts_json(support_shas(&call->support, &arena)));
    json_object_set_new(object, "projects", texts_json(support_projects(&call->support, &arena)));
    json_append_to(out, object);
    arena_release(&arena);
}

static void write_table(GString *out, CallTotalList calls, Format format)
{
    bool csv = format == FORMAT_CSV;
    const GridColumn columns[] = {
        {csv ? "category" : "Category", CELL_TEXT}, {csv ? "before" : "Before", CELL_CODE},
        {csv ? "after" : "After", CELL_CODE},       {csv ? "count" : "Count", CELL_NUMBER},
        {csv ? "commits" : "Commits", CELL_NUMBER}, {csv ? "projects" : "Projects", CELL_TEXT},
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
    }
    grid_write(out, &grid, format);
    arena_release(&arena);
}

static void append_text(GString *out, const CallTotal *call)
{
    Arena arena = {0};
    terminal_line(out, "%6" PRIu64 "  %s, %s, in %s", call->support.count, call->category,
                  counted(&arena, MAX(support_shas(&call->support, &arena).count, 1), "commit"),
                  joined(&arena, support_projects(&call->support, &arena), ", "));
    terminal_line(out, "        - %s", call->before);
    terminal_line(out, "        + %s", call->after);
    arena_release(&arena);
}

void call_totals_write(GString *out, CallTotalList calls, Format format)
{
    if (format == FORMAT_JSON) {
        g_string_append(out, "{\"mappings\":[");
        FOR_EACH (call, calls)
            append_json(g_string_append(out, call == calls.items ? "\n" : ",\n"), *call);
        g_string_append(out, "\n]}\n");
    } else if (format == FORMAT_JSONL) {
        FOR_EACH (call, calls) {
            append_json(out, *call);
            g_string_append_c(out, '\n');
        }
    } else if (format != FORMAT_TEXT) {
        write_table(out, calls, format);
    } else if (!calls.count) {
        g_string_append(out, "No invocation mappings.\n");
    } else {
        FOR_EACH (call, calls)
            append_text(out, *call);
    }
}
