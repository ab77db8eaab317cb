#include "view/api/guide_output.h"

#include "mine/type_name.h"
#include "report/json/json.h"

#include <string.h>

enum {
    SHORT_ID = 8
};

/* The two marks follow the counts of the changes that break, and of those that may. */
static const char *marked_summary(Arena *arena, const Guide *self, const char *sure_mark,
                                  const char *unsure_mark)
{
    TextList counts = {0};
    for (ApiChangeKind kind = 0; kind < API_CHANGE_KIND_COUNT; kind++)
        if (self->counts[kind])
            LIST_PUSH(arena, &counts,
                      arena_format(arena, "%u %s", self->counts[kind], api_change_kind_name(kind)));
    if (!counts.count)
        return "No changes to the public API";
    return arena_format(
        arena, "%s (%s), %u of them breaking%s%s", counted(arena, self->entries.count, "change"),
        joined(arena, counts, ", "), self->breaking, self->breaking ? sure_mark : "",
        self->uncertain ? arena_format(arena, ", and %u that may be%s", self->uncertain, unsure_mark) : "");
}

const char *guide_summary(Arena *arena, const Guide *self)
{
    return marked_summary(arena, self, "", "");
}

static void emit_element(Emitter *out, const char *key, const GuideElement *self)
{
    if (!self) {
        emit_text(out, key, NULL);
        return;
    }
    emit_object(out, key);
    emit_api_element_fields(out, &self->element);
    emit_text_if_given(out, "type", self->type);
    emit_text_if_given(out, "filePath", self->path);
    if (self->path)
        emit_integer(out, "line", self->line);
    emit_object_end(out);
}

static void emit_entry(Emitter *out, const GuideEntry *entry)
{
    emit_object(out, NULL);
    emit_text(out, "kind", api_change_kind_name(entry->kind));
    emit_element(out, "before", entry->side[BEFORE]);
    emit_element(out, "after", entry->side[AFTER]);
    emit_boolean(out, "breaking", entry->difference.is_breaking);
    emit_boolean(out, "mayBreak", entry->difference.may_break);
    emit_texts(out, "details", entry->difference.details);
    emit_list(out, "commits");
    FOR_EACH (commit, entry->commits)
        emit_text(out, NULL, id_text(*commit).text);
    emit_list_end(out);
    emit_object_end(out);
}

static void write_json(GString *text, const Guide *self, const GuideTitle *title)
{
    Emitter out = {.text = text};
    emit_object(&out, NULL);
    emit_text(&out, "project", title->project);
    emit_text(&out, "old", id_text(title->commit[BEFORE]).text);
    emit_text(&out, "new", id_text(title->commit[AFTER]).text);
    emit_list(&out, "changes");
    FOR_EACH (entry, self->entries) {
        emit_line(&out);
        emit_entry(&out, entry);
    }
    emit_lines_end(&out);
    emit_list(&out, "unread");
    FOR_EACH (note, self->unread) {
        emit_object(&out, NULL);
        emit_text(&out, "path", note->path);
        emit_text(&out, "reason", note->reason);
        emit_object_end(&out);
    }
    emit_list_end(&out);
    emit_object_end(&out);
    g_string_append_c(text, '\n');
}

/* A member without its class, unless that is `foreign`, and with its parameters' simple names. */
static const char *short_text(Arena *arena, const GuideElement *self, bool foreign, bool qualifies)
{
    const ApiElement *element = &self->element;
    ApiElement brief = *element;
    brief.class_name = foreign ? self->class_title : last_name(self->class_title);
    brief.parameters = (TextList){0};
    FOR_EACH (parameter, element->parameters)
        LIST_PUSH(arena, &brief.parameters, qualifies ? *parameter : type_name_short(arena, *parameter));
    const char *text = api_element_text(arena, &brief);
    const bool starts_with_class = element->kind == MEMBER_METHOD || element->kind == MEMBER_FIELD;
    return !foreign && starts_with_class ? text + strlen(brief.class_name) + 1 : text;
}

/* What an entry's two columns show. The second is NULL if it would only repeat the first. */
typedef struct GuideRow {
    const char *subject, *successor;
} GuideRow;

static GuideRow row_of(Arena *arena, const GuideEntry *entry)
{
    const GuideElement *first = entry->side[entry->side[BEFORE] ? BEFORE : AFTER];
    const char *whole = first->is_module ? "the module" : first->is_alias ? "the type alias" : "the class";
    GuideRow row = {first->element.name ? short_text(arena, first, false, false) : whole, NULL};
    if (!entry->side[BEFORE] || !entry->side[AFTER])
        return row;
    const GuideElement *second = entry->side[AFTER];
    const bool foreign = !g_str_equal(second->element.class_name, entry->class_now);
    if (!second->element.name)
        row.successor = entry->kind == API_CHANGED ? NULL : second->class_title;
    else if (foreign || !g_str_equal(row.subject, short_text(arena, second, false, false)))
        row.successor = short_text(arena, second, foreign, false);
    else if (api_member_key(&first->element) != api_member_key(&second->element))
        row = (GuideRow){short_text(arena, first, false, true), short_text(arena, second, false, true)};
    return row;
}

static void write_text_entry(GString *out, Arena *arena, const GuideEntry *entry, GuideRow row, bool colour)
{
    const bool is_breaking = entry->difference.is_breaking;
    const char *mark = is_breaking ? "!" : entry->difference.may_break ? "?" : " ";
    g_string_append_printf(out, "  %s%s %-7s%s  ", colour && is_breaking ? "\033[31m" : "", mark,
                           api_change_kind_name(entry->kind), colour && is_breaking ? "\033[0m" : "");
    escape_terminal(out, arena_format(arena, "%s%s%s%s%s", row.subject, row.successor ? " -> " : "",
                                      row.successor ? row.successor : "",
                                      entry->difference.details.count ? ": " : "",
                                      joined(arena, entry->difference.details, "; ")));
    FOR_EACH (commit, entry->commits)
        g_string_append_printf(out, "%s%.*s", commit == entry->commits.items ? "  [" : " ", SHORT_ID,
                               id_text(*commit).text);
    g_string_append(out, entry->commits.count ? "]\n" : "\n");
}

static void write_markdown_entry(GString *out, Arena *arena, const GuideEntry *entry, GuideRow row,
                                 const Origin *origin)
{
    g_string_append(out, "| ");
    if (entry->side[entry->side[BEFORE] ? BEFORE : AFTER]->element.name)
        escape_markdown_code(out, row.subject, TRUE);
    else
        g_string_append(out, row.subject);
    const char *weight = entry->difference.is_breaking ? "**" : entry->difference.may_break ? "*" : "";
    g_string_append_printf(out, " | %s%s%s | ", weight, api_change_kind_name(entry->kind), weight);
    if (row.successor)
        escape_markdown_code(out, row.successor, TRUE);
    g_string_append(out, row.successor && entry->difference.details.count ? ": " : "");
    escape_markdown(out, joined(arena, entry->difference.details, "; "));
    g_string_append(out, " |");
    FOR_EACH (commit, entry->commits) {
        const IdText id = id_text(*commit);
        if (origin->home)
            g_string_append_printf(out, " [%.*s](%s)", SHORT_ID, id.text,
                                   origin_commit_url(arena, origin, id.text));
        else
            g_string_append_printf(out, " %.*s", SHORT_ID, id.text);
    }
    g_string_append(out, " |\n");
}

static void write_heading(GString *out, const char *name, Format format, bool colour)
{
    if (format == FORMAT_MARKDOWN) {
        g_string_append(out, "\n## ");
        escape_markdown_code(out, name, FALSE);
        g_string_append(out, "\n\n| Element | Change | Now | Commits |\n| --- | --- | --- | --- |\n");
        return;
    }
    g_string_append(out, colour ? "\033[1m" : "");
    escape_terminal(out, name);
    g_string_append(out, colour ? "\033[0m\n" : "\n");
}

static void write_entries(GString *out, Arena *arena, const Guide *self, const Origin *origin, Format format,
                          bool colour)
{
    FOR_EACH (entry, self->entries) {
        if (entry == self->entries.items || !g_str_equal(entry->heading, entry[-1].heading))
            write_heading(out, entry->heading, format, colour);
        const GuideRow row = row_of(arena, entry);
        if (format == FORMAT_MARKDOWN)
            write_markdown_entry(out, arena, entry, row, origin);
        else
            write_text_entry(out, arena, entry, row, colour);
    }
}

static void write_markdown(GString *out, Arena *arena, const Guide *self, const GuideTitle *title)
{
    g_string_append(out, "# ");
    escape_markdown(out, arena_format(arena, "Migrating %s from %s to %s", title->project,
                                      title->revision[BEFORE], title->revision[AFTER]));
    g_string_append_printf(out, "\n\n%s.\n", marked_summary(arena, self, " (in bold)", " (in italics)"));
    FOR_EACH (note, self->unread) {
        g_string_append(out,
                        note == self->unread.items ? "\nThese changed files were not read:\n\n- " : "- ");
        escape_markdown_code(out, note->path, FALSE);
        escape_markdown(out, arena_format(arena, ": %s", note->reason));
        g_string_append_c(out, '\n');
    }
    write_entries(out, arena, self, &title->origin, FORMAT_MARKDOWN, false);
}

void guide_write(GString *out, Arena *arena, const Guide *self, const GuideTitle *title, Format format,
                 bool colour)
{
    if (format == FORMAT_JSON) {
        write_json(out, self, title);
    } else if (format == FORMAT_MARKDOWN) {
        write_markdown(out, arena, self, title);
    } else {
        write_entries(out, arena, self, &title->origin, format, colour);
        g_string_append_printf(out, "%s%s.\n", self->entries.count ? "\n" : "",
                               marked_summary(arena, self, " (!)", " (?)"));
    }
}
