#include "report/write/writer.h"

static bool write_text(ReportWriter *self, const GString *text, Error *error)
{
    (void)fwrite(text->str, 1, text->len, self->output.stream);
    return output_flush(&self->output, error);
}

bool report_write_header(ReportWriter *self, const json_t *header, Error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    render_header(text, &self->style, header);
    return write_text(self, text, error);
}

bool report_write_commit(ReportWriter *self, const GString *rendered, Error *error)
{
    if (rendered->len == 0)
        return true;
    (void)fputs(commit_separator(&self->style, !self->has_commits), self->output.stream);
    self->has_commits = true;
    return write_text(self, rendered, error);
}

bool report_write_closing(ReportWriter *self, const json_t *closing, Error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    render_closing(text, &self->style, closing);
    return write_text(self, text, error) && output_finish(&self->output, error);
}
