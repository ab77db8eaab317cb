#include "view/check/verdict_output.h"

#include "base/people.h"
#include "report/formats/formats.h"

#include <string.h>

enum {
    MOST_LINES = 20,
    LONGEST_LINE = 400,
};

const char *verdict_summary(Arena *arena, const Verdict *self)
{
    const FileCounts *files = &self->analysis.files;
    const uint32_t count = self->unexplained.count;
    return arena_format(
        arena, "%s in %s, with %s%s",
        count ? counted(arena, count, "unexplained change") : "No unexplained changes",
        counted(arena, files->added + files->removed + files->renamed + files->modified, "changed Java file"),
        counted(arena, self->analysis.refactorings.count, "refactoring"),
        self->accepted ? arena_format(arena, " and %s", counted(arena, self->accepted, "allowed change"))
                       : "");
}

static size_t indentation(const char *line)
{
    return strspn(line, " \t");
}

/* Its lines, made harmless, less the first one's indentation. */
static TextList code_lines(Arena *arena, const Location *location)
{
    TextList shown = {0};
    if (!location || !location->code_element || !*location->code_element)
        return shown;
    g_auto(GStrv) lines = g_strsplit(location->code_element, "\n", MOST_LINES + 1);
    const uint32_t count = MIN(g_strv_length(lines), MOST_LINES);
    size_t shared = location->start_column - 1;
    for (uint32_t i = 1; i < count; i++)
        if (lines[i][indentation(lines[i])])
            shared = MIN(shared, indentation(lines[i]));
    for (uint32_t i = 0; i < count; i++) {
        const char *text = lines[i] + MIN(shared, indentation(lines[i]));
        g_autoptr(GString) line = g_string_new(NULL);
        for (; *text == '\t'; text++)
            g_string_append(line, "    ");
        escape_terminal(line, text);
        if (g_utf8_strlen(line->str, -1) > LONGEST_LINE)
            g_string_append(g_string_truncate(
                                line, (gsize)(g_utf8_offset_to_pointer(line->str, LONGEST_LINE) - line->str)),
                            "...");
        LIST_PUSH(arena, &shown, arena_text(arena, line->str, line->len));
    }
    if (count < g_strv_length(lines))
        LIST_PUSH(
            arena, &shown,
            arena_format(arena, "... (%s)",
                         counted(arena, location->end_line - location->start_line + 1 - count, "more line")));
    return shown;
}

static const char *position_text(Arena *arena, const Location *location)
{
    return arena_format(arena, "%s:%u", location->path, location->start_line);
}

static const char *kind_text(Arena *arena, const Unexplained *change)
{
    return g_strdelimit(arena_format(arena, "%s", change_kind_name(change->kind)), "-", ' ');
}

static const char *remarks(Arena *arena, const Unexplained *change)
{
    const Location *old = change->before;
    const bool elsewhere = old && change->after && strcmp(old->path, change->after->path) != 0;
    return arena_format(arena, "%s%s%s",
                        elsewhere ? arena_format(arena, ", from %s", position_text(arena, old)) : "",
                        change->detail ? arena_format(arena, ": %s", change->detail) : "",
                        change->refactoring != NO_REFACTORING
                            ? arena_format(arena, " (%s)", refactoring_name(change->refactoring))
                            : "");
}

static const Location *main_location(const Unexplained *change)
{
    return change->after ? change->after : change->before;
}

static void write_text_code(GString *out, Arena *arena, const Location *location, char sign,
                            const char *colour)
{
    const TextList lines = code_lines(arena, location);
    for (uint32_t i = 0; location && i < lines.count; i++)
        g_string_append_printf(out, "%s%6u %c %s%s\n", colour, location->start_line + i, sign, lines.items[i],
                               *colour ? "\033[0m" : "");
}

static void write_text(GString *out, Arena *arena, const Verdict *self, bool colour)
{
    FOR_EACH (change, self->unexplained) {
        const Location *at = main_location(change);
        const bool held = at && *at->description;
        g_string_append(out, colour ? "\033[1m" : "");
        escape_terminal(out, arena_format(arena, "%s%s%s%s%s%s", at ? position_text(arena, at) : "",
                                          at ? ": " : "", kind_text(arena, change), held ? " in " : "",
                                          held ? at->description : "", remarks(arena, change)));
        g_string_append(out, colour ? "\033[0m\n" : "\n");
        write_text_code(out, arena, change->before, '-', colour ? "\033[31m" : "");
        write_text_code(out, arena, change->after, '+', colour ? "\033[32m" : "");
        g_string_append_c(out, '\n');
    }
    terminal_line(out, "%s.", verdict_summary(arena, self));
}

/* Every line starts with a sign, so none can close the fence. */
static void write_markdown_code(GString *out, Arena *arena, const Unexplained *change)
{
    const TextList old = code_lines(arena, change->before);
    const TextList new = code_lines(arena, change->after);
    if (!old.count && !new.count)
        return;
    g_autoptr(GString) code = g_string_new(NULL);
    FOR_EACH (line, old)
        g_string_append_printf(code, "- %s\n", *line);
    FOR_EACH (line, new)
        g_string_append_printf(code, "+ %s\n", *line);
    hide_addresses(code);
    g_string_append_printf(out, "```diff\n%s```\n\n", code->str);
}

static void write_markdown_changes(GString *out, Arena *arena, const Verdict *self)
{
    FOR_EACH (change, self->unexplained) {
        const Location *at = main_location(change);
        const char *kind = kind_text(arena, change);
        g_string_append_printf(out, "**%c%s**", g_ascii_toupper(*kind), kind + 1);
        if (at && *at->description) {
            g_string_append(out, " in ");
            escape_markdown_code(out, at->description, FALSE);
        }
        if (at) {
            g_string_append(out, " at ");
            escape_markdown_code(out, position_text(arena, at), FALSE);
        }
        escape_markdown(out, remarks(arena, change));
        g_string_append(out, "\n\n");
        write_markdown_code(out, arena, change);
    }
}

static void write_markdown(GString *out, Arena *arena, const Verdict *self)
{
    g_string_append_printf(out, "### %s\n\n", verdict_summary(arena, self));
    write_markdown_changes(out, arena, self);
    const FindingList *found = &self->analysis.refactorings;
    if (!found->count)
        return;
    g_string_append_printf(out, "<details><summary>%s</summary>\n\n",
                           counted(arena, found->count, "refactoring"));
    FOR_EACH (finding, *found) {
        g_string_append(out, "- ");
        escape_markdown(out, finding->description);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "\n</details>\n");
}

void verdict_write(GString *out, Arena *arena, const Verdict *self, Format format, bool colour)
{
    if (format == FORMAT_JSON)
        verdict_write_json(out, self);
    else if (format == FORMAT_SARIF)
        verdict_write_sarif(out, arena, self);
    else if (format == FORMAT_MARKDOWN)
        write_markdown(out, arena, self);
    else
        write_text(out, arena, self, colour);
}
