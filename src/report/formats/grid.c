#include "report/formats/grid.h"

#include "report/formats/escape.h"

#include <inttypes.h>

void grid_add_columns(Grid *self, const GridColumn *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(self->arena, &self->columns, columns[i]);
}

void grid_add(Grid *self, const char *text)
{
    LIST_PUSH(self->arena, &self->cells, text ? text : "");
}

void grid_add_count(Grid *self, uint64_t count)
{
    grid_add(self, arena_format(self->arena, "%" PRIu64, count));
}

/* Row 0 holds the titles. */
static void append_cell(GString *out, const Grid *self, uint32_t row, uint32_t column, Format format)
{
    const GridColumn *heading = &self->columns.items[column];
    const char *text = row ? self->cells.items[(row - 1) * self->columns.count + column] : heading->title;
    CellKind kind = row ? heading->kind : CELL_TEXT;

    if (kind == CELL_NUMBER || !*text)
        g_string_append(out, text);
    else if (format == FORMAT_CSV)
        escape_csv(out, text);
    else if (format == FORMAT_TEXT)
        escape_terminal(out, text);
    else if (kind == CELL_CODE)
        escape_markdown_code(out, text, TRUE);
    else
        escape_markdown(out, text);
}

int display_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

static void write_aligned(GString *out, const Grid *self, uint32_t rows)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    int *widths = ARENA_ARRAY(self->arena, int, self->columns.count);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < self->columns.count; column++) {
            append_cell(g_string_truncate(cell, 0), self, row, column, FORMAT_TEXT);
            widths[column] = MAX(widths[column], display_width(cell->str));
        }
    }
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < self->columns.count; column++) {
            append_cell(g_string_truncate(cell, 0), self, row, column, FORMAT_TEXT);
            int padding = widths[column] - display_width(cell->str);
            int before = self->columns.items[column].kind == CELL_NUMBER ? padding : 0;
            g_string_append_printf(out, "%*s%s%*s", before, "", cell->str, padding - before + 2, "");
        }
        while (out->len && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

static void write_markdown(GString *out, const Grid *self, uint32_t rows)
{
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < self->columns.count; column++) {
            append_cell(g_string_append(out, "| "), self, row, column, FORMAT_MARKDOWN);
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
        if (row > 0)
            continue;
        FOR_EACH (column, self->columns)
            g_string_append(out, column->kind == CELL_NUMBER ? "| ---: " : "| --- ");
        g_string_append(out, "|\n");
    }
}

static void write_csv(GString *out, const Grid *self, uint32_t rows)
{
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < self->columns.count; column++) {
            append_cell(out, self, row, column, FORMAT_CSV);
            g_string_append_c(out, column + 1 < self->columns.count ? ',' : '\n');
        }
    }
}

void grid_write(GString *out, const Grid *self, Format format)
{
    uint32_t rows = 1 + self->cells.count / self->columns.count;
    if (format == FORMAT_CSV)
        write_csv(out, self, rows);
    else if (format == FORMAT_MARKDOWN)
        write_markdown(out, self, rows);
    else
        write_aligned(out, self, rows);
}

const char *counted(Arena *arena, uint64_t count, const char *noun)
{
    return arena_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *joined(Arena *arena, TextList texts, const char *separator)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (uint32_t i = 0; i < texts.count; i++)
        g_string_append(g_string_append(all, i ? separator : ""), texts.items[i]);
    return arena_text(arena, all->str, all->len);
}

void terminal_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    escape_terminal(out, line);
    g_string_append_c(out, '\n');
}
