#include "view/life/life_output.h"

#include "base/people.h"
#include "report/json/json.h"
#include "study/runs/runs.h"

static const void *view_code(Arena *arena, Comparison *comparison, const MemberList versions[2],
                             const void *options, Error *error)
{
    DiffOptions narrowed = *(const DiffOptions *)options;
    narrowed.members[BEFORE] = versions[BEFORE];
    narrowed.members[AFTER] = versions[AFTER];
    return code_diff_of(arena, detect_refactorings(comparison), &narrowed, error);
}

UnitViewer life_code_viewer(const DiffOptions *options)
{
    return (UnitViewer){view_code, options};
}

static const char *author_of(const LifePage *page, const LifeEvent *event)
{
    return event->commit.author && !page->no_authors ? event->commit.author->name : NULL;
}

static const char *subject_of(Arena *arena, const LifePage *page, const LifeEvent *event)
{
    g_autoptr(GString) subject = g_string_new(event->commit.subject);
    if (page->no_authors)
        hide_addresses(subject);
    return arena_text(arena, subject->str, subject->len);
}

static bool is_extraction(const LifeEvent *event)
{
    return event->earlier.name && (event->edits & (1U << EDIT_INTRODUCED));
}

static void emit_sighting(Emitter *out, const char *key, const Sighting *sighting)
{
    emit_object(out, key);
    emit_text(out, "name", sighting->name);
    emit_text(out, "filePath", sighting->file.path);
    emit_integer(out, "line", sighting->line);
    emit_object_end(out);
}

static void write_json(GString *text, Arena *arena, const LifePage *page)
{
    Emitter out = {.text = text};
    emit_object(&out, NULL);
    emit_text(&out, "revision", id_text(page->start).text);
    emit_sighting(&out, "element", &page->element);
    emit_list(&out, "changes");
    FOR_EACH (event, page->life.events) {
        emit_line(&out);
        emit_object(&out, NULL);
        emit_text(&out, "sha1", id_text(event->commit.id).text);
        emit_text_if_given(&out, "author", author_of(page, event));
        emit_time(&out, "time", event->commit.time);
        emit_text(&out, "subject", subject_of(arena, page, event));
        emit_texts(&out, "kinds", edit_names(arena, event->edits));
        emit_sighting(&out, "element", &event->element);
        if (event->earlier.name)
            emit_sighting(&out, is_extraction(event) ? "extractedFrom" : "before", &event->earlier);
        emit_object_end(&out);
    }
    emit_lines_end(&out);
    emit_texts(&out, "gaps", page->life.gaps);
    emit_object_end(&out);
    g_string_append_c(text, '\n');
}

static void write_table(GString *out, Arena *arena, const LifePage *page, Format format)
{
    static const GridColumn columns[] = {
        {"sha1", CELL_TEXT},     {"date", CELL_TEXT},   {"author", CELL_TEXT},
        {"subject", CELL_TEXT},  {"kinds", CELL_TEXT},  {"name", CELL_CODE},
        {"filePath", CELL_CODE}, {"line", CELL_NUMBER}, {"extractedFrom", CELL_CODE},
    };
    Grid grid = {.arena = arena};
    grid_add_columns(&grid, columns, COUNT_OF(columns));
    FOR_EACH (event, page->life.events) {
        grid_add(&grid,
                 arena_format(arena, format == FORMAT_CSV ? "%s" : "%.8s", id_text(event->commit.id).text));
        grid_add(&grid, date_text(arena, event->commit.time));
        grid_add(&grid, author_of(page, event));
        grid_add(&grid, subject_of(arena, page, event));
        grid_add(&grid, joined(arena, edit_names(arena, event->edits), ", "));
        grid_add(&grid, event->element.name);
        grid_add(&grid, event->element.file.path);
        grid_add_count(&grid, event->element.line);
        grid_add(&grid, is_extraction(event) ? event->earlier.name : NULL);
    }
    grid_write(out, &grid, format);
}

static void write_markdown(GString *out, Arena *arena, const LifePage *page)
{
    g_string_append(out, "# History of ");
    escape_markdown_code(out, page->element.name, FALSE);
    g_string_append(out, "\n\n");
    FOR_EACH (gap, page->life.gaps) {
        escape_markdown(out, arena_format(arena, "Warning: %s.", *gap));
        g_string_append(out, "\n\n");
    }
    write_table(out, arena, page, FORMAT_MARKDOWN);
}

static void write_place(GString *out, const char *lead, const Sighting *place)
{
    terminal_line(out, "    %s%s  %s:%u", lead, place->name, place->file.path, place->line);
}

static void write_text(GString *out, Arena *arena, const LifePage *page)
{
    FOR_EACH (event, page->life.events) {
        const char *author = author_of(page, event);
        g_string_append(out, page->look.colour ? "\033[33m" : "");
        g_string_append_printf(out, "%.8s%s", id_text(event->commit.id).text,
                               page->look.colour ? "\033[0m" : "");
        terminal_line(out, "  %s  %s%s%s", date_text(arena, event->commit.time), author ? author : "",
                      author ? "  " : "", subject_of(arena, page, event));
        terminal_line(out, "    %s", joined(arena, edit_names(arena, event->edits), ", "));
        write_place(out, "", &event->element);
        const Sighting *earlier = &event->earlier;
        if (is_extraction(event))
            write_place(out, "extracted from ", earlier);
        else if (earlier->name && !(g_str_equal(earlier->name, event->element.name) &&
                                    g_str_equal(earlier->file.path, event->element.file.path)))
            write_place(out, "was ", earlier);
        if (event->view)
            diff_write_text(out, event->view, &page->look);
        g_string_append_c(out, '\n');
    }
    terminal_line(out, "%s changed %s.", counted(arena, page->life.events.count, "commit"),
                  page->element.name);
}

void life_write(GString *out, Arena *arena, const LifePage *page, Format format)
{
    if (format == FORMAT_JSON)
        write_json(out, arena, page);
    else if (format == FORMAT_MARKDOWN)
        write_markdown(out, arena, page);
    else if (format == FORMAT_CSV)
        write_table(out, arena, page, format);
    else
        write_text(out, arena, page);
}
