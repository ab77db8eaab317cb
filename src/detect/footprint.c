#include "detect/footprint.h"

#include "match/rounds/sharing.h"

#include <glib.h>
#include <string.h>

/* Files without types, such as package-info.java, go by their names, in the order of their paths. */
static void pair_typeless_files(FileVersionsList *out, Table *waiting, Arena *arena,
                                const Comparison *comparison)
{
    Table by_name[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (each, comparison->lone_files[side]) {
            const SourceFile *file = *each;
            if (file->types.count)
                continue;
            const uint64_t key = name_of(last_in_path(file->path)).hash;
            const uint32_t place = table_all(&by_name[side], key).count;
            table_add(&by_name[side], arena, key, file);
            const PointerList old = table_all(&by_name[BEFORE], key);
            if (side == BEFORE || place >= old.count)
                continue;
            table_add(waiting, arena, pointer_key(old.items[place]), file);
            table_add(waiting, arena, pointer_key(file), file);
            LIST_PUSH(arena, out, (FileVersions){{old.items[place], file}});
        }
}

/* A renamed file is a removed and an added one whose main types are paired. */
static void pair_lone_files(FileVersionsList *out, Arena *arena, const Comparison *comparison)
{
    Table waiting = {0};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, comparison->lone_files[side])
            table_add(&waiting, arena, pointer_key(*file), *file);
    FOR_EACH (each, comparison->classes[BEFORE]) {
        const Class *class = *each;
        if (!class->partner || class->outer || class->partner->outer)
            continue;
        const FileVersions file = {{class->type->file, class->partner->type->file}};
        if (table_all(&waiting, pointer_key(file.of[BEFORE])).count != 1 ||
            table_all(&waiting, pointer_key(file.of[AFTER])).count != 1)
            continue;
        for (Side side = BEFORE; side <= AFTER; side++)
            table_add(&waiting, arena, pointer_key(file.of[side]), class);
        LIST_PUSH(arena, out, file);
    }
    pair_typeless_files(out, &waiting, arena, comparison);
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, comparison->lone_files[side])
            if (table_all(&waiting, pointer_key(*file)).count == 1)
                LIST_PUSH(arena, out,
                          side == BEFORE ? (FileVersions){{*file, NULL}} : (FileVersions){{NULL, *file}});
}

static void pair_by_path(FileVersionsList *out, Arena *arena, const Comparison *comparison)
{
    Table old_files = {0};
    FOR_EACH (file, comparison->files[BEFORE])
        table_add(&old_files, arena, name_of((*file)->path).hash, *file);
    FOR_EACH (file, comparison->files[AFTER]) {
        const SourceFile *old = table_first(&old_files, name_of((*file)->path).hash);
        if (old)
            LIST_PUSH(arena, out, (FileVersions){{old, *file}});
    }
}

FileVersionsList changed_files(Arena *arena, const Comparison *comparison)
{
    FileVersionsList files = {0};
    pair_by_path(&files, arena, comparison);
    pair_lone_files(&files, arena, comparison);
    return files;
}

bool footprint_read_attributes(AttributeRuleList *out, Arena *arena, const Comparison *comparison,
                               Error *error)
{
    const Change *change = comparison->change;
    if (!comparison->files[BEFORE].count && !comparison->files[AFTER].count)
        return true;
    FOR_EACH (file, change->attribute_files) {
        bool is_kept = file->after.path;
        if (!attributes_read(out, arena, is_kept ? change->after : change->before,
                             is_kept ? &file->after : &file->before, error))
            return false;
    }
    return true;
}

typedef struct FileFootprint {
    CodeScope scope;
    uint64_t lines;
    PatchId patch;
} FileFootprint;

typedef struct Measuring {
    FileVersionsList files;
    AttributeRuleList rules;
    bool with_lines;
    FileFootprint *measured; /* by file */
} Measuring;

static void measure_file(G_GNUC_UNUSED TaskShare *share, void *context, uint32_t index)
{
    const Measuring *self = context;
    const SourceFile *const *file = self->files.items[index].of;
    const SourceFile *latest = file[AFTER] ? file[AFTER] : file[BEFORE];
    FileFootprint *out = &self->measured[index];
    out->scope = scope_of_file(latest->path, latest->text, attributes_find(self->rules, latest->path));
    const char *paths[2] = {NULL, NULL};
    Bytes texts[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!file[side])
            continue;
        paths[side] = file[side]->path;
        texts[side] = (Bytes){file[side]->text, file[side]->length};
    }
    out->lines = self->with_lines ? patch_id_add(&out->patch, paths, texts) : 0;
}

Footprint footprint_measure(Arena *arena, Arena *scratch, const Comparison *comparison,
                            AttributeRuleList rules, bool with_lines)
{
    const FileVersionsList files = changed_files(scratch, comparison);
    Measuring measuring = {files, rules, with_lines, ARENA_ARRAY(arena, FileFootprint, files.count)};
    share_tasks(comparison, arena, scratch, files.count, measure_file, &measuring);
    Footprint out = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        const SourceFile *const *file = files.items[i].of;
        const FileFootprint *measured = &measuring.measured[i];
        for (Side side = BEFORE; side <= AFTER; side++) {
            if (file[side])
                table_add(&out.scopes, arena, name_of(file[side]->path).hash, &measured->scope);
            out.patch.sides[side] += measured->patch.sides[side];
        }
        out.renamed_files +=
            file[BEFORE] && file[AFTER] && strcmp(file[BEFORE]->path, file[AFTER]->path) != 0;
        out.lines[measured->scope] += measured->lines;
    }
    return out;
}

CodeScope footprint_scope(const Footprint *self, const char *old_path, const char *new_path)
{
    const char *path = new_path ? new_path : old_path ? old_path : "";
    const CodeScope *scope = table_first(&self->scopes, name_of(path).hash);
    return scope ? *scope : scope_of_path(path);
}
