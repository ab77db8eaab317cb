#include "match/comparison.h"

#include "match/classes/classes.h"
#include "match/fields/fields.h"
#include "match/helpers/helpers.h"
#include "match/methods/methods.h"
#include "match/rewrites/rewrites.h"
#include "match/variables/variables.h"

#include <glib.h>

typedef void ClassStep(Comparison *self, Class *before);

static void for_paired_classes(Comparison *self, ClassStep *step)
{
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner)
            step(self, *class);
}

static void find_all_relocations(Comparison *self, HelperReach reach)
{
    FOR_EACH (pair, self->pairs)
        if ((*pair)->code.mapping)
            find_relocations(self, *pair, reach);
}

static void list_code(Comparison *self)
{
    self->code.count = 0;
    FOR_EACH (each, self->pairs) {
        UnitPair *pair = *each;
        if (pair->code.mapping)
            LIST_PUSH(self->arena, &self->code, &pair->code);
        FOR_EACH (relocation, pair->relocations)
            LIST_PUSH(self->arena, &self->code, &(*relocation)->code);
    }
}

static void pair_within_code(Comparison *self)
{
    FOR_EACH (code, self->code)
        pair_nested_methods(self, *code);
    FOR_EACH (pair, self->pairs)
        if ((*pair)->code.mapping)
            match_variables(self, *pair);
}

static void pair_rewritten_code(Comparison *self)
{
    find_replaced_classes(self);
    FOR_EACH (pair, self->pairs)
        if ((*pair)->edit)
            find_rewrites(self, *pair);
    for_paired_classes(self, find_moved_code);
}

/* Easy pairs go first, so that each later search is smaller and has more evidence. */
static void run_stages(Comparison *self)
{
    pair_classes_by_name(self);
    for_paired_classes(self, pair_members_by_signature);
    pair_classes_by_content(self);
    pair_changed_methods(self);
    find_all_relocations(self, REACH_OWN_CLASS);
    pair_moved_methods(self);
    find_all_relocations(self, REACH_ANY_CLASS);
    for_paired_classes(self, group_methods);
    list_code(self);
    pair_fields(self);
    pair_nested_fields(self);
    list_code(self);
    pair_within_code(self);
    pair_rewritten_code(self);
}

static Snapshot *snapshot_on(const Comparison *self, Side side)
{
    return side == BEFORE ? self->change->before : self->change->after;
}

/* A file that cannot be analysed on one side is left out on both, lest its code seem added or removed. */
static bool read_file(Comparison *self, const FileChange *file, Error *error)
{
    const Entry *entries[2] = {&file->before, &file->after};
    const SourceFile *sources[2] = {NULL, NULL};
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!entries[side]->path)
            continue;
        const ReadStatus status =
            file_set_read(&sources[side], self->file_set, snapshot_on(self, side), entries[side], error);
        if (status == READ_SKIPPED)
            LIST_PUSH(
                self->arena, &self->skipped,
                (SkippedFile){file, entries[side]->path, arena_format(self->arena, "%s", error->message)});
        if (status != READ_OK)
            return status == READ_SKIPPED;
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (sources[side])
            comparison_add_file(self, side, sources[side]);
        if (sources[side] && !sources[other_side(side)])
            LIST_PUSH(self->arena, &self->lone_files[side], sources[side]);
    }
    return true;
}

Comparison *comparison_new(SourceReader *reader, const Change *change, const CompareOptions *options,
                           Error *error)
{
    Arena *arena = g_new0(Arena, 1);
    Comparison *self = ARENA_NEW(arena, Comparison);
    *self = (Comparison){.arena = arena,
                         .change = change,
                         .file_set = file_set_new(reader),
                         .budget = {.left = options->work}};
    aligner_init(&self->aligner, arena, &self->budget);
    self->aligner.substitutions = &self->substitutions;
    LIST_PUSH(arena, &self->stores, (LazyStore){.lock = PTHREAD_MUTEX_INITIALIZER});
    FOR_EACH (file, change->source_files) {
        if (!read_file(self, file, error)) {
            comparison_free(self);
            return NULL;
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        self->resolver[side] = resolver_new(self->file_set, snapshot_on(self, side), self->files[side].items,
                                            self->files[side].count);
    run_stages(self);
    return self;
}

void comparison_free(Comparison *self)
{
    if (!self)
        return;
    resolver_free(self->resolver[BEFORE]);
    resolver_free(self->resolver[AFTER]);
    FileSet *file_set = self->file_set;
    Arena *arena = self->arena;
    FOR_EACH (store, self->stores)
        arena_release(&store->arena);
    arena_release(arena);
    g_free(arena);
    file_set_free(file_set);
}
