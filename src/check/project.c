#include "check/project.h"

#include <glib.h>
#include <string.h>

static void add_types(Project *self, Side side, const SourceFile *file)
{
    FOR_EACH (type, file->types)
        LIST_PUSH(self->arena, &self->known_types[side], type);
}

static EntryList untouched_files(Project *self)
{
    const LanguageList *languages = reader_languages(file_set_reader(self->set));
    Table changed = {0};
    TextList platforms = {0};
    FOR_EACH (file, self->change->source_files) {
        const char *platform = language_to_read(languages, file_change_path(file))->platform;
        if (!texts_hold(platforms, platform))
            LIST_PUSH(self->arena, &platforms, platform);
        if (file->after.path)
            table_add(&changed, self->arena, name_of(file->after.path).hash, file);
    }
    const EntryList all = indexed_all_sources(self->arena, file_set_folders(self->set, self->change->after));
    EntryList untouched = {0};
    FOR_EACH (entry, all)
        if (!table_first(&changed, name_of(entry->path).hash) &&
            texts_hold(platforms, language_to_read(languages, entry->path)->platform))
            LIST_PUSH(self->arena, &untouched, *entry);
    return untouched;
}

bool unit_is_renamed(const Unit *self)
{
    return self->pairs.count && !name_equal(self->name, unit_partner(self)->name);
}

void project_index(Project *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (file, self->comparison->files[side])
            add_types(self, side, *file);
        FOR_EACH (class, self->comparison->classes[side]) {
            table_add(&self->classes, self->arena, pointer_key((*class)->type), *class);
            FOR_EACH (each, (*class)->units) {
                const Unit *unit = *each;
                table_add(&self->units, self->arena, pointer_key(unit->member), unit);
                if (unit->kind != MEMBER_CONSTRUCTOR && (unit->relocated || unit_is_renamed(unit)))
                    table_add(&self->altered[side], self->arena, unit->name.hash, unit);
            }
        }
    }
}

static const SourceFile *read_untouched(Project *self, const Entry *file)
{
    /* A path filter hides changes, and a hidden file's new text says nothing of the old side. */
    Entry old;
    if (!snapshot_find(&old, self->arena, self->change->before, file->path) ||
        memcmp(&old.id, &file->id, sizeof old.id) != 0)
        return NULL;
    const SourceFile *source = NULL;
    const ReadStatus status = file_set_read(&source, self->set, self->change->after, file, self->error);
    self->failed = status == READ_FAILED;
    if (status != READ_OK)
        return NULL;
    add_types(self, BEFORE, source);
    add_types(self, AFTER, source);
    return source;
}

SourceFileList project_files_mentioning(Project *self, NameList names, WordFilters *filters)
{
    const ReaderOptions *options = reader_options(file_set_reader(self->set));
    SourceFileList found = {0};
    Table words = {0};
    FOR_EACH (name, names)
        table_add(&words, self->arena, name->hash, name->text);
    const EntryList untouched = names.count ? untouched_files(self) : (EntryList){0};
    for (uint32_t i = 0; i < untouched.count && !self->failed; i++) {
        const Entry *file = &untouched.items[i];
        if (filters && word_filters_rule_out(filters, file->id, names))
            continue;
        Arena scratch = {0};
        Bytes text = {0};
        self->failed = !snapshot_read(&text, &scratch, self->change->after, file, options->limits.file_size,
                                      self->error);
        /* Reading one that cannot be searched leaves a note in the set. */
        Error noted;
        const Bytes raw = text;
        const bool searchable = text.data && text_prepare(&text, &scratch, options->encoding, &noted);
        const bool wanted =
            searchable ? file_mentions(text, names, &words)
                       : !raw.data || options->encoding || bytes_may_mention(&scratch, raw, names, &words);
        if (filters && searchable)
            word_filters_add(filters, file->id, text);
        const SourceFile *source = wanted && !self->failed ? read_untouched(self, file) : NULL;
        if (source)
            LIST_PUSH(self->arena, &found, source);
        arena_release(&scratch);
    }
    return found;
}

Class *project_class(const Project *self, const Type *type)
{
    return table_first(&self->classes, pointer_key(type));
}

Unit *project_unit(const Project *self, const Member *member)
{
    return table_first(&self->units, pointer_key(member));
}

/* Each side reads an untouched file for itself, so what it declares is known by its path and name. */
uint64_t type_identity(const Project *self, const Type *type)
{
    const Class *class = project_class(self, type);
    if (!class)
        return hash_combine(name_of(type->file->path).hash, type->qualified.hash);
    return pointer_key(class->side == AFTER && class->partner ? class->partner->type : type);
}

static uint64_t untouched_identity(const Project *self, const Member *member)
{
    uint64_t key = hash_combine(type_identity(self, member->owner) + member->kind, member->name.hash);
    FOR_EACH (parameter, member_syntax(member)->parameters)
        key = hash_combine(key, (*parameter)->type.hash);
    return key;
}

/* The copies of a member that was pulled up or pushed down all take the identity of the single one. */
uint64_t member_identity(const Project *self, const Member *member)
{
    const Unit *unit = project_unit(self, member);
    if (!unit)
        return untouched_identity(self, member);
    if (unit->pairs.count != 1)
        return pointer_key(member);
    const Unit *partner = unit_partner(unit);
    return pointer_key(partner->pairs.count > 1 || partner->side == BEFORE ? partner->member : member);
}

bool type_inherits(const Project *self, const Type *type, const Type *ancestor)
{
    const Class *class = project_class(self, type);
    const Class *versions[] = {class, class ? class->partner : NULL};
    for (size_t i = 0; i < COUNT_OF(versions) && versions[i]; i++) {
        const Type *version = versions[i]->type;
        const MeaningList supertypes =
            type_supertypes(self->comparison->resolver[versions[i]->side], version)->all;
        FOR_EACH (each, supertypes)
            if (each->type && type_identity(self, each->type) == type_identity(self, ancestor))
                return true;
    }
    return false;
}
