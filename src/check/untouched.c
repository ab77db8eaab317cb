/* Searches the source files that the change left alone. Unpacking them costs far more than searching them, so
 * their texts are kept for the next search. */
#include "check/project.h"

#include "source/change.h"

#include <string.h>

enum {
    MOST_KEPT_BYTES = 32 << 20
};

struct UntouchedFile {
    Entry entry;
    Bytes text; /* zeroed unless it is kept */
};

const Change *project_all_files(Project *self)
{
    Change *all = &self->untouched->all;
    if (!self->failed && !all->after)
        self->failed =
            !change_between(all, self->arena, NULL, self->change->after, self->change->filter, self->error);
    return self->failed ? NULL : all;
}

static Untouched *list_untouched(Project *self)
{
    Untouched *untouched = self->untouched;
    if (untouched->is_listed)
        return untouched;
    untouched->is_listed = true;
    const LanguageList *languages = reader_languages(file_set_reader(self->set));
    Table changed = {0};
    TextList platforms = {0};
    FOR_EACH (file, self->change->source_files) {
        const Language *language = language_to_read(languages, file_change_path(file));
        untouched->has_strict_language |= !language->has_known_semantics;
        if (!texts_hold(platforms, language->platform))
            LIST_PUSH(self->arena, &platforms, language->platform);
        if (file->after.path)
            table_add(&changed, self->arena, name_of(file->after.path).hash, file);
    }
    const EntryList all = indexed_all_sources(self->arena, file_set_folders(self->set, self->change->after));
    FOR_EACH (entry, all) {
        const Language *language = language_to_read(languages, entry->path);
        if (table_first(&changed, name_of(entry->path).hash) || !texts_hold(platforms, language->platform))
            continue;
        untouched->has_strict_language |= !language->has_known_semantics;
        LIST_PUSH(self->arena, &untouched->files, (UntouchedFile){.entry = *entry});
    }
    return untouched;
}

bool project_has_strict_language(Project *self)
{
    return list_untouched(self)->has_strict_language;
}

/* True also of a file that cannot be searched, since reading it then leaves a note in the set. */
static bool may_mention(Project *self, UntouchedFile *file, NameList names, const Table *words)
{
    if (file->text.data)
        return file_mentions(file->text, names, words);
    const ReaderOptions *options = reader_options(file_set_reader(self->set));
    Arena scratch = {0};
    Arena *kept = &self->untouched->texts;
    Bytes text = {0};
    self->failed = !snapshot_read(&text, &scratch, self->change->after, &file->entry,
                                  options->limits.file_size, self->error);
    Error noted;
    const Bytes raw = text;
    const bool searchable = text.data && text_prepare(&text, &scratch, options->encoding, &noted);
    const bool may = searchable
                         ? file_mentions(text, names, words)
                         : !raw.data || options->encoding || bytes_may_mention(&scratch, raw, names, words);
    if (searchable && self->word_filters) {
        word_filters_add(self->word_filters, file->entry.id, text);
    } else if (searchable && kept->reserved + scratch.reserved <= MOST_KEPT_BYTES) {
        file->text = text;
        arena_adopt(kept, &scratch);
    }
    arena_release(&scratch);
    return may && !self->failed;
}

static const SourceFile *read_untouched(Project *self, const Entry *file)
{
    const SourceFile *source = table_first(&self->found, pointer_key(file));
    if (source)
        return source;
    /* A path filter hides changes, and a hidden file's new text says nothing of the old side. */
    Entry old;
    if (!snapshot_find(&old, self->arena, self->change->before, file->path) ||
        memcmp(&old.id, &file->id, sizeof old.id) != 0)
        return NULL;
    const ReadStatus status = file_set_read(&source, self->set, self->change->after, file, self->error);
    self->failed = status == READ_FAILED;
    if (status != READ_OK)
        return NULL;
    table_add(&self->found, self->arena, pointer_key(file), source);
    project_add_types(self, BEFORE, source);
    project_add_types(self, AFTER, source);
    return source;
}

SourceFileList project_files_mentioning(Project *self, NameList names)
{
    SourceFileList found = {0};
    if (!names.count)
        return found;
    Table words = {0};
    FOR_EACH (name, names)
        table_add(&words, self->arena, name->hash, name->text);
    const Untouched *untouched = list_untouched(self);
    for (uint32_t i = 0; i < untouched->files.count && !self->failed; i++) {
        UntouchedFile *file = &untouched->files.items[i];
        if (self->word_filters && word_filters_rule_out(self->word_filters, file->entry.id, names))
            continue;
        const SourceFile *source =
            may_mention(self, file, names, &words) ? read_untouched(self, &file->entry) : NULL;
        if (source)
            LIST_PUSH(self->arena, &found, source);
    }
    return found;
}
