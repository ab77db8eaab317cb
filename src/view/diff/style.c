/* A report of one change, with its code. */
#include "view/diff/diff.h"

#include "study/runs/runs.h"
#include "view/check/verdict_output.h"
#include "view/prose/prose.h"

static const void *view_change(Arena *arena, Detection *detection, const void *options, Error *error)
{
    return code_diff_of(arena, detection, options, error);
}

ChangeViewer diff_viewer(const DiffOptions *options)
{
    return (ChangeViewer){view_change, options};
}

static void append_types(GString *out, Arena *arena, const json_t *commit)
{
    Tally types = {0};
    FOR_EACH_FIELD_ITEM (refactoring, commit, "refactorings")
        tally_add(&types, arena, field_text(refactoring, "type", ""), 1);
    tally_sort(&types);
    TextList counts = {0};
    FOR_EACH (type, types)
        LIST_PUSH(arena, &counts, arena_format(arena, "%s (%u)", type->name, (unsigned)type->count));
    terminal_line(out, "Refactorings: %s", counts.count ? joined(arena, counts, ", ") : "none");
}

static void append_text_commit(GString *out, const Style *style, json_t *commit, const void *view)
{
    const CodeDiff *diff = view;
    Arena arena = {0};
    append_commit_heading(out, style, commit);
    append_types(out, &arena, commit);
    if (diff->verdict.unexplained.count)
        terminal_line(out, "Unexplained: %s, marked with !",
                      counted(&arena, diff->verdict.unexplained.count, "change"));
    else
        terminal_line(out, "Unexplained: none");
    diff_write_text(out, diff, style->settings);
    arena_release(&arena);
}

static json_t *span_json(const Location *location)
{
    if (!location)
        return json_null();
    Emitter out = {0};
    emit_object(&out, NULL);
    emit_span(&out, location);
    emit_text(&out, "codeElementType", location->element_type);
    emit_object_end(&out);
    return out.tree;
}

static void append_json_commit(GString *out, const Style *style, json_t *commit, const void *view)
{
    (void)style;
    const CodeDiff *diff = view;
    json_t *statements = json_array();
    FOR_EACH (pair, diff->statements)
        json_array_append_new(statements, json_pack("{s:o, s:o}", "before", span_json(pair->side[BEFORE]),
                                                    "after", span_json(pair->side[AFTER])));
    json_t *others = json_array();
    FOR_EACH (file, diff->files)
        if (!file->is_read)
            json_array_append_new(others, json_pack("{s:o, s:s}", "path", json_text(diff_file_path(file)),
                                                    "status", file->status));
    json_object_set_new(commit, "statements", statements);
    json_object_set_new(commit, "unexplained", unexplained_json(&diff->verdict));
    json_object_set_new(commit, "otherFiles", others);
    json_append_to(out, commit);
}

Style diff_style(Format format, const DiffLook *look)
{
    Style style = report_style(format, look->colour);
    style.settings = look;
    style.viewed_commit = format == FORMAT_TEXT ? append_text_commit : append_json_commit;
    return style;
}
