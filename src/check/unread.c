#include "check/unread.h"

#include <glib.h>
#include <string.h>

static const Location *start_of_line(Arena *arena, const char *path, uint32_t line)
{
    if (!path)
        return NULL;
    const Location location = {.path = arena_format(arena, "%s", path),
                               .start_line = line,
                               .end_line = line,
                               .start_column = 1,
                               .end_column = 1,
                               .element_type = "COMPILATION_UNIT",
                               .description = ""};
    return arena_copy(arena, &location, sizeof location);
}

void verdict_add_file(Verdict *out, Arena *arena, ChangeKind kind, const char *before, const char *after,
                      const char *reason)
{
    LIST_PUSH(arena, &out->unexplained,
              (Unexplained){.kind = kind,
                            .refactoring = NO_REFACTORING,
                            .detail = arena_format(arena, "%s", reason),
                            .before = start_of_line(arena, before, 1),
                            .after = start_of_line(arena, after, 1)});
}

void verdict_add_use(Verdict *out, Arena *arena, const char *path, uint32_t line, Name name)
{
    verdict_add_file(out, arena, KIND_UNREAD, NULL, NULL,
                     arena_format(arena, "it may still use %s, which was renamed or moved", name.text));
    out->unexplained.items[out->unexplained.count - 1].after = start_of_line(arena, path, line);
}

Name property_name(Arena *arena, Name accessor)
{
    if (!g_str_has_prefix(accessor.text, "get") && !g_str_has_prefix(accessor.text, "set"))
        return accessor;
    char *property = arena_format(arena, "%s", accessor.text + strlen("get"));
    *property = g_ascii_tolower(*property);
    return name_of(property);
}

static Table with_property_names(Checker *self, const Table *names)
{
    Table all = {0};
    FOR_EACH (name, self->disturbed_names) {
        if (!table_first(names, name->hash))
            continue;
        table_add(&all, self->arena, name->hash, name->text);
        table_add(&all, self->arena, property_name(self->arena, *name).hash, name->text);
    }
    return all;
}

/* Why the file may be affected; NULL if it is not. */
static const char *doubt_about(Checker *self, const Entry *file, const Table *names)
{
    Project *project = &self->project;
    Arena scratch = {0};
    Bytes text = {0};
    project->failed = !snapshot_read(&text, &scratch, project->change->after, file,
                                     self->options->limits.file_size, project->error);
    const bool is_searchable = text.data && !memchr(text.data, '\0', text.length);
    const Name name = is_searchable ? text_mentions(text.data, text.length, names) : (Name){0};
    arena_release(&scratch);
    if (is_searchable && !name.text)
        return NULL;
    return arena_format(self->arena, "it is untouched and may use %s, but its language is not read",
                        name.text ? name.text : "a changed name");
}

static void check_other_languages(Verdict *out, Arena *arena, Checker *self, const Table *names,
                                  const Table *listed)
{
    Project *project = &self->project;
    const Change *all = project_all_files(project);
    if (!all)
        return;
    FOR_EACH (unread, all->unread) {
        const Entry *file = &unread->file.after;
        if (project->failed || !unread->is_file || table_first(listed, name_of(file->path).hash))
            continue;
        const char *doubt = doubt_about(self, file, names);
        if (doubt)
            verdict_add_file(out, arena, KIND_UNREAD, NULL, file->path, doubt);
    }
}

void check_unread(Verdict *out, Arena *arena, Checker *self, const Table *names)
{
    const Project *project = &self->project;
    Table listed = {0};
    FOR_EACH (skipped, project->comparison->skipped) {
        verdict_add_file(out, arena, KIND_SKIPPED, skipped->file->before.path, skipped->file->after.path,
                         skipped->reason);
        table_add(&listed, self->arena, name_of(skipped->path).hash, skipped);
    }
    FOR_EACH (unread, project->change->unread) {
        verdict_add_file(out, arena, KIND_UNREAD, unread->file.before.path, unread->file.after.path,
                         unread->reason);
        table_add(&listed, self->arena, name_of(file_change_path(&unread->file)).hash, unread);
    }
    const NoteList missed = file_set_notes(project->set);
    FOR_EACH (note, missed)
        if (!note->path || (!table_first(&listed, name_of(note->path).hash) &&
                            path_filter_role(project->change->filter, note->path) != FILE_BUILD &&
                            path_filter_accepts(project->change->filter, note->path)))
            verdict_add_file(out, arena, KIND_SKIPPED, NULL, note->path,
                             arena_format(self->arena, "%s%s",
                                          note->path ? "the change may affect this untouched file: " : "",
                                          note->reason));
    const Table spellings = with_property_names(self, names);
    if (spellings.used)
        check_other_languages(out, arena, self, &spellings, &listed);
    check_outside_uses(out, arena, self, names);
}
