#include "report/write/writer.h"

#include "report/json/json.h"

static void open_document(GString *text, const Style *style, const json_t *header)
{
    (void)style;
    Emitter out = {.text = text};
    emit_object(&out, NULL);
    emit_fields(&out, header);
    emit_list(&out, "commits");
}

static void append_item(GString *text, const Style *style, const json_t *commit)
{
    (void)style;
    json_append_to(text, commit);
}

static void close_document(GString *text, const Style *style, const json_t *closing)
{
    (void)style;
    Emitter out = {.text = text};
    emit_lines_end(&out);
    emit_fields(&out, closing);
    emit_object_end(&out);
    g_string_append_c(text, '\n');
}

static void append_line(GString *text, const Style *style, const json_t *value)
{
    append_item(text, style, value);
    g_string_append_c(text, '\n');
}

const ReportLayout json_layout = {open_document, append_item, close_document, "\n", ",\n"};
const ReportLayout json_lines_layout = {append_line, append_line, append_line, "", ""};

bool style_is_json(const Style *style)
{
    return style->format == FORMAT_JSON || style->format == FORMAT_JSONL;
}

void render_result(TextPieces *pieces, const Style *style, const CommitResult *result, const Origin *origin)
{
    const void *view = result->analysis.view;
    GString *out = pieces->pdata[0];
    Emitter emitter = style_is_json(style) && !view ? (Emitter){.text = out, pieces} : (Emitter){0};
    if (!style->as_peer)
        emit_commit(&emitter, result, origin);
    else if (result->status <= COMMIT_PARTIAL) /* with no status, others would seem to have no refactorings */
        emit_peer_commit(&emitter, result, origin);
    if (view)
        style->viewed_commit(out, style, emitter.tree, view);
    else if (emitter.tree)
        style->layout->commit(out, style, emitter.tree);
    json_decref(emitter.tree);
    if (style->format == FORMAT_JSONL)
        g_string_append_c(pieces->pdata[pieces->len - 1], '\n');
}

bool report_write_more(ReportWriter *self, const GString *text, Error *error)
{
    output_write(&self->output, text->str, text->len);
    return output_flush(&self->output, error);
}

/* --resume replaces the first line and the last, and keeps the compressed commits between them as they are.
 */
static void end_part(ReportWriter *self)
{
    if (self->style->format == FORMAT_JSONL)
        output_end_frame(&self->output);
}

bool report_write_header(ReportWriter *self, const json_t *header, Error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    self->header = header;
    self->style->layout->header(text, self->style, header);
    output_write(&self->output, text->str, text->len);
    end_part(self);
    return output_flush(&self->output, error);
}

bool report_write_commit(ReportWriter *self, const GString *rendered, Error *error)
{
    if (rendered->len == 0)
        return true;
    const ReportLayout *layout = self->style->layout;
    const char *separator = self->has_commits ? layout->between : layout->before_first;
    output_write(&self->output, separator, strlen(separator));
    self->has_commits = true;
    return report_write_more(self, rendered, error);
}

bool report_write_closing(ReportWriter *self, const Conclusion *conclusion, Error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *closing = self->style->as_peer ? json_object() : closing_json(conclusion);
    if (self->style->format == FORMAT_CSV) /* each row stands alone */
        json_object_set(closing, "repository", json_object_get(self->header, "repository"));
    self->style->layout->closing(text, self->style, closing);
    end_part(self);
    return report_write_more(self, text, error) && output_finish(&self->output, error);
}
