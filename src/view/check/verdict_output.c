#include "view/check/verdict_output.h"

#include "base/people.h"
#include "lang/languages.h"
#include "report/formats/formats.h"

#include <string.h>

enum {
    MOST_LINES = 20,
    LONGEST_LINE = 400,
    PLAIN_LINE = 60, /* in a shorter statement, the eye finds the edit */
    FOCUS_LEAD = 30, /* the bytes that are shown before the first that differs */
    LONGEST_FOCUS = 100,
    MOST_REPEATS = 3,
};

const char *verdict_summary(Arena *arena, const Verdict *self)
{
    const FileCounts *files = &self->analysis.files;
    const uint32_t count = self->unexplained.count;
    return arena_format(
        arena, "%s%s in %s, with %s%s%s",
        count ? counted(arena, count, "unexplained change") : "No unexplained changes",
        self->groups < count ? arena_format(arena, " with %s", counted(arena, self->groups, "cause")) : "",
        counted(arena, files->added + files->removed + files->renamed + files->modified,
                arena_format(arena, "changed %s file", language_title(files->language, "source"))),
        counted(arena, self->analysis.refactorings.count, "refactoring"),
        self->accepted ? arena_format(arena, " and %s", counted(arena, self->accepted, "allowed change"))
                       : "",
        self->reviewed ? arena_format(arena, " and %s", counted(arena, self->reviewed, "accepted change"))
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
        char *text = lines[i] + MIN(shared, indentation(lines[i]));
        g_autoptr(GString) line = g_string_new(NULL);
        for (; *text == '\t'; text++)
            g_string_append(line, "    ");
        escape_code(line, g_strdelimit(text, "\t", ' '));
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
    return g_strdelimit(text_copy(arena, change_kind_name(change->kind)), "-", ' ');
}

static const char *remarks(Arena *arena, const Unexplained *change, bool with_id)
{
    const Location *old = change->before;
    const bool elsewhere = old && change->after && strcmp(old->path, change->after->path) != 0;
    return arena_format(arena, "%s%s%s%s",
                        elsewhere ? arena_format(arena, ", from %s", position_text(arena, old)) : "",
                        change->detail ? arena_format(arena, ": %s", change->detail) : "",
                        change->refactoring != NO_REFACTORING
                            ? arena_format(arena, " (%s)", refactoring_name(change->refactoring))
                            : "",
                        with_id && change->id ? arena_format(arena, " [%s]", change->id) : "");
}

static const Location *main_location(const Unexplained *change)
{
    return change->after ? change->after : change->before;
}

static bool needs_focus(const Unexplained *change)
{
    const Location *code[2] = {change->before, change->after};
    const Focus *focus = change->focus;
    if (!code[BEFORE] || !code[AFTER] || !focus[BEFORE].at || !focus[AFTER].at ||
        g_str_equal(focus[BEFORE].reading, focus[AFTER].reading))
        return false;
    for (Side side = BEFORE; side <= AFTER; side++)
        if (strlen(code[side]->code_element) > PLAIN_LINE ||
            !strstr(code[side]->code_element, focus[side].reading))
            return true;
    return strcmp(code[BEFORE]->description, code[AFTER]->description) != 0;
}

static const char *character_start(const char *text, size_t offset)
{
    const char *start = g_utf8_find_prev_char(text, text + offset + 1);
    return start ? start : text + offset;
}

/* The reading, from shortly before it differs from the other. */
static const char *focus_text(Arena *arena, const char *reading, const char *other)
{
    size_t shared = 0;
    while (reading[shared] && reading[shared] == other[shared])
        shared++;
    const char *start = character_start(reading, shared > 2 * FOCUS_LEAD ? shared - FOCUS_LEAD : 0);
    const char *end = character_start(start, MIN(strlen(start), LONGEST_FOCUS));
    g_autoptr(GString) text = g_string_new(start > reading ? "..." : "");
    escape_code(text, arena_text(arena, start, (size_t)(end - start)));
    return arena_format(arena, "%s%s", text->str, *end ? "..." : "");
}

/* The edit is in the white space of a literal, or in what is cut off. */
static bool hides_edit(Arena *arena, const Unexplained *change)
{
    const TextList old = code_lines(arena, change->before), new = code_lines(arena, change->after);
    if (change->detail || !old.count || old.count != new.count)
        return false;
    for (uint32_t i = 0; i < MIN(old.count, MOST_LINES); i++)
        if (!g_str_equal(old.items[i], new.items[i]))
            return false;
    return (change->kind == KIND_STATEMENT || change->kind == KIND_DECLARATION) &&
           !g_str_equal(change->before->code_element, change->after->code_element);
}

/* What follows an entry's code: the part that differs, and where else the same edit shows. */
static TextList note_lines(Arena *arena, const Unexplained *change)
{
    TextList lines = {0};
    const char *part[2] = {NULL, NULL};
    if (needs_focus(change)) {
        part[BEFORE] = change->focus[BEFORE].reading;
        part[AFTER] = change->focus[AFTER].reading;
    } else if (change->before && change->after && hides_edit(arena, change)) {
        part[BEFORE] = change->before->code_element;
        part[AFTER] = change->after->code_element;
    }
    for (Side side = BEFORE; side <= AFTER && part[BEFORE] && part[AFTER]; side++)
        LIST_PUSH(arena, &lines,
                  arena_format(arena, "%s: %s", side == BEFORE ? "was" : "now",
                               focus_text(arena, part[side], part[other_side(side)])));
    if (!change->repeats.count)
        return lines;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "the same edit shows in %s:", counted(arena, change->repeats.count, "more place"));
    for (uint32_t i = 0; i < MIN(change->repeats.count, MOST_REPEATS); i++) {
        const Location *at = change->repeats.items[i].at;
        escape_terminal(
            text, arena_format(arena, "%s %s:%u", i ? "," : "", last_in_path(at->path), at->start_line));
    }
    LIST_PUSH(arena, &lines,
              arena_format(arena, "%s%s", text->str, change->repeats.count > MOST_REPEATS ? ", ..." : ""));
    return lines;
}

typedef LIST(const Unexplained *) GroupedEntries;

static int compare_by_group(const void *left, const void *right)
{
    const Unexplained *a = *(const Unexplained *const *)left;
    const Unexplained *b = *(const Unexplained *const *)right;
    return a->group != b->group ? ORDER(a->group, b->group) : ORDER(a, b);
}

static GroupedEntries in_groups(Arena *arena, const Verdict *self)
{
    GroupedEntries entries = {0};
    FOR_EACH (change, self->unexplained)
        LIST_PUSH(arena, &entries, change);
    LIST_SORT(&entries, compare_by_group);
    return entries;
}

static bool continues_group(GroupedEntries entries, uint32_t index)
{
    return index > 0 && index < entries.count &&
           entries.items[index]->group == entries.items[index - 1]->group;
}

static void write_text_code(GString *out, Arena *arena, const Location *location, char sign,
                            const char *colour)
{
    const TextList lines = code_lines(arena, location);
    for (uint32_t i = 0; location && i < lines.count; i++)
        g_string_append_printf(out, "%s%6u %c %s%s\n", colour, location->start_line + i, sign, lines.items[i],
                               *colour ? "\033[0m" : "");
}

static void write_text(GString *out, Arena *arena, const Verdict *self, VerdictLook look)
{
    const bool colour = look.colour;
    const GroupedEntries entries = in_groups(arena, self);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Unexplained *change = entries.items[i];
        const Location *at = main_location(change);
        const bool held = at && *at->description;
        g_string_append(out, continues_group(entries, i) ? "  same cause: " : colour ? "\033[1m" : "");
        escape_terminal(out, arena_format(arena, "%s%s%s%s%s%s", at ? position_text(arena, at) : "",
                                          at ? ": " : "", kind_text(arena, change), held ? " in " : "",
                                          held ? at->description : "", remarks(arena, change, look.ids)));
        g_string_append(out, colour ? "\033[0m\n" : "\n");
        write_text_code(out, arena, change->before, '-', colour ? "\033[31m" : "");
        write_text_code(out, arena, change->after, '+', colour ? "\033[32m" : "");
        const TextList notes = note_lines(arena, change);
        FOR_EACH (line, notes)
            g_string_append_printf(out, "    %s\n", *line);
        g_string_append(out, continues_group(entries, i + 1) ? "" : "\n");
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
    const TextList notes = note_lines(arena, change);
    FOR_EACH (line, notes)
        g_string_append_printf(code, "# %s\n", *line);
    hide_addresses(code);
    g_string_append_printf(out, "```diff\n%s```\n\n", code->str);
}

static void write_markdown_changes(GString *out, Arena *arena, const Verdict *self, bool ids)
{
    const GroupedEntries entries = in_groups(arena, self);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Unexplained *change = entries.items[i];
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
        escape_markdown(out, remarks(arena, change, ids));
        g_string_append(out, continues_group(entries, i) ? ", with the same cause" : "");
        g_string_append(out, "\n\n");
        write_markdown_code(out, arena, change);
    }
}

static void write_markdown(GString *out, Arena *arena, const Verdict *self, bool ids)
{
    g_string_append_printf(out, "### %s\n\n", verdict_summary(arena, self));
    write_markdown_changes(out, arena, self, ids);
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

void verdict_write(GString *out, Arena *arena, const Verdict *self, VerdictLook look)
{
    if (look.format == FORMAT_JSON)
        verdict_write_json(out, self);
    else if (look.format == FORMAT_SARIF)
        verdict_write_sarif(out, arena, self);
    else if (look.format == FORMAT_MARKDOWN)
        write_markdown(out, arena, self, look.ids);
    else
        write_text(out, arena, self, look);
}
