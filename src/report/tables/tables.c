#include "report/tables/tables.h"

#include "report/json/json.h"
#include "report/tables/database.h"

static void append_titles(GString *out, const TableShape *table)
{
    FOR_EACH (column, table->columns)
        g_string_append_printf(out, "%s%s", column == table->columns.items ? "" : ",", column->name);
    g_string_append_c(out, '\n');
}

static void append_cell(GString *out, ColumnKind kind, const json_t *value)
{
    if (json_is_null(value))
        return;
    if (kind == COLUMN_TEXT) {
        escape_csv_lines(out, json_string_value(value));
    } else if (kind == COLUMN_JSON) {
        g_autoptr(GString) text = g_string_new(NULL);
        json_append_to(text, value);
        escape_csv(out, text->str);
    } else {
        json_append_to(out, value);
    }
}

static void append_csv_row(GString *out, const TableShape *table, const json_t *row)
{
    for (uint32_t i = 0; i < table->columns.count; i++) {
        append_cell(out, table->columns.items[i].kind, json_array_get(row, i));
        g_string_append_c(out, i + 1 < table->columns.count ? ',' : '\n');
    }
}

static void emit_row(Emitter *out, const TableShape *table, const json_t *row)
{
    emit_object(out, NULL);
    for (uint32_t i = 0; i < table->columns.count; i++)
        emit_tree(out, table->columns.items[i].name,
                  json_array_get(row, i) ? json_incref(json_array_get(row, i)) : json_null());
    emit_object_end(out);
}

static bool write_text(TableWriter *self, Error *error)
{
    bool ok = output_write(&self->output, self->text->str, self->text->len);
    g_string_truncate(self->text, 0);
    return ok || output_flush(&self->output, error);
}

bool table_writer_open(TableWriter *self, const char *path, Format format, TableShapeList tables,
                       Error *error)
{
    *self = (TableWriter){.format = format, .tables = tables, .text = g_string_new(NULL)};
    if (!output_open(&self->output, path, error))
        return false;
    if (format == FORMAT_CSV)
        append_titles(self->text, tables.items);
    else if (format == FORMAT_JSON)
        emit_list(&(Emitter){.text = self->text}, NULL);
    return format != FORMAT_SQLITE || database_create(&self->database, &self->output, tables, error);
}

bool table_writer_add(TableWriter *self, uint32_t table, const json_t *row, Error *error)
{
    if (self->database)
        return database_insert(self->database, table, row, error);
    Emitter out = {.text = self->text, .needs_comma = self->format == FORMAT_JSON && self->has_rows};
    self->has_rows = true;
    if (self->format == FORMAT_CSV) {
        append_csv_row(self->text, &self->tables.items[table], row);
    } else if (self->format == FORMAT_JSON) {
        emit_line(&out);
        emit_row(&out, &self->tables.items[table], row);
    } else {
        emit_row(&out, &self->tables.items[table], row);
        g_string_append_c(self->text, '\n');
    }
    return write_text(self, error);
}

bool table_writer_finish(TableWriter *self, Error *error)
{
    if (self->database && !database_finish(self->database, error))
        return false;
    g_clear_pointer(&self->database, database_free);
    if (self->format == FORMAT_JSON) {
        emit_lines_end(&(Emitter){.text = self->text});
        g_string_append_c(self->text, '\n');
    }
    return write_text(self, error) && output_finish(&self->output, error);
}

void table_writer_release(TableWriter *self)
{
    g_clear_pointer(&self->database, database_free);
    output_abandon(&self->output);
    g_string_free(self->text, TRUE);
}
