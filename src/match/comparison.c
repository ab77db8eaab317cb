#include "match/comparison.h"

#include "match/classes/classes.h"
#include "match/fields/fields.h"
#include "match/helpers/helpers.h"
#include "match/methods/methods.h"
#include "match/rewrites/rewrites.h"
#include "match/variables/variables.h"

#include <glib.h>

enum {
    STORES_A_THREAD = 8 /* so that two threads seldom want the same */
};

static void list_code(Comparison *self)
{
    self->code.count = 0;
    FOR_EACH (each, self->changed_pairs) {
        UnitPair *pair = *each;
        if (pair->code.mapping)
            LIST_PUSH(self->arena, &self->code, &pair->code);
        FOR_EACH (relocation, pair->relocations)
            LIST_PUSH(self->arena, &self->code, &(*relocation)->code);
    }
}

typedef struct EditRound {
    UnitPairList pairs;
    CallIndex calls;
} EditRound;

static void search_changed_statements(Scorer *scorer, void *context, uint32_t index)
{
    const EditRound *round = context;
    UnitPair *pair = round->pairs.items[index];
    budget_enter(scorer->aligner.budget, pair->code.unit[AFTER]->owner->type->file->path);
    MemberEdit *edit = match_variables(scorer, &round->calls, pair);
    find_rewrites(edit);
    edit->aligner = NULL;
    edit->log = NULL;
    pair->edit = edit;
}

/* Easy pairs go first, so that each later search is smaller and has more evidence. */
static void run_stages(Comparison *self)
{
    pair_classes_by_name(self);
    pair_classes_by_content(self);
    pair_handed_names(self);
    pair_changed_methods(self);
    if (pair_substituted_classes(self))
        pair_changed_methods(self);
    if (meter_is_passed(self->arena->meter))
        return;
    find_relocations(self, REACH_OWN_CLASS);
    pair_moved_methods(self);
    pair_sole_namesakes(self);
    pair_remaining_methods(self);
    find_relocations(self, REACH_ANY_CLASS);
    group_methods(self);
    list_code(self);
    pair_fields(self);
    pair_nested_fields(self);
    list_code(self);
    pair_nested_methods(self);
    EditRound round = {mapped_pairs(self), index_calls(self)};
    round_run(self, round.pairs.count, search_changed_statements, &round);
    find_replaced_classes(self);
    find_moved_code(self);
}

static Arena *new_arena(Meter *meter)
{
    Arena *arena = g_malloc(sizeof(Arena) + CACHE_LINE_BYTES);
    *arena = (Arena){.meter = meter};
    return arena;
}

static void add_workers(Comparison *self, const CompareOptions *options)
{
    const unsigned count = MAX(options->threads, 1);
    self->workers = (Workers){count, ARENA_ARRAY(self->arena, Arena *, count),
                              options->loop ? options->loop : parallel_for_deep};
    /* The first is the comparison's own, which nothing else uses during a round. */
    for (unsigned i = 0; i < count; i++)
        self->workers.arenas[i] = i ? new_arena(self->arena->meter) : self->arena;
    for (unsigned i = 0; i < 1 + STORES_A_THREAD * (count - 1); i++)
        LIST_PUSH(self->arena, &self->stores,
                  (LazyStore){.lock = PTHREAD_MUTEX_INITIALIZER, .arena.meter = self->arena->meter});
}

static Snapshot *snapshot_on(const Comparison *self, Side side)
{
    return side == BEFORE ? self->change->before : self->change->after;
}

/* A changed file's versions, or why one of them was not read. */
typedef struct FileReading {
    const SourceFile *sources[2];
    ReadStatus status;
    const char *path, *reason;
} FileReading;

typedef struct ChangeReading {
    const Comparison *comparison;
    FileReading *files;
} ChangeReading;

static void read_file(void *context, uint32_t index, unsigned worker)
{
    const ChangeReading *reading = context;
    const Comparison *self = reading->comparison;
    const FileChange *file = &self->change->source_files.items[index];
    FileReading *out = &reading->files[index];
    for (Side side = BEFORE; side <= AFTER && out->status == READ_OK; side++) {
        const Entry *entry = side == BEFORE ? &file->before : &file->after;
        Error error;
        if (entry->path)
            out->status = file_set_read_version(&out->sources[side], self->file_set, snapshot_on(self, side),
                                                entry, out->sources[BEFORE], &error);
        if (out->status != READ_OK) {
            out->path = entry->path;
            out->reason = arena_format(self->workers.arenas[worker], "%s", error.message);
        }
    }
}

static void add_versions(Comparison *self, const SourceFile *const sources[2])
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (sources[side])
            LIST_PUSH(self->arena, &self->files[side], sources[side]);
        if (sources[side] && !sources[other_side(side)])
            LIST_PUSH(self->arena, &self->lone_files[side], sources[side]);
    }
}

static void add_units(void *comparison, Arena *arena, Side side)
{
    comparison_add_units(comparison, arena, side);
}

/* A file that cannot be analysed on one side is left out on both, lest its code seem added or removed. */
static bool read_files(Comparison *self, Error *error)
{
    const FileChangeList files = self->change->source_files;
    ChangeReading reading = {self, ARENA_ARRAY(self->arena, FileReading, files.count)};
    comparison_run_tasks(self, comparison_threads_for(self, files.count), files.count, read_file, &reading);
    for (uint32_t i = 0; i < files.count; i++) {
        const FileReading *file = &reading.files[i];
        if (file->status == READ_FAILED)
            return error_set(error, "%s", file->reason);
        if (file->status == READ_SKIPPED)
            LIST_PUSH(self->arena, &self->skipped, (SkippedFile){&files.items[i], file->path, file->reason});
        else
            add_versions(self, file->sources);
    }
    comparison_run_sides(self, files.count, add_units, self);
    return true;
}

Comparison *comparison_new(SourceReader *reader, const Change *change, const CompareOptions *options,
                           Error *error)
{
    Arena *arena = new_arena(NULL);
    Meter *own = arena_copy(arena, &(Meter){.limit = reader_options(reader)->limits.memory}, sizeof(Meter));
    arena_set_meter(arena, options->meter ? options->meter : own);
    Comparison *self = ARENA_NEW(arena, Comparison);
    *self = (Comparison){.arena = arena,
                         .change = change,
                         .file_set = file_set_new(reader),
                         .budget = {.left = options->work}};
    self->log = (WeighingLog){.arena = arena, .keeps_all = options->explain, .leniency = options->leniency};
    file_set_set_meter(self->file_set, arena->meter);
    add_workers(self, options);
    if (!read_files(self, error)) {
        comparison_free(self);
        return NULL;
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        self->resolver[side] = resolver_new(self->file_set, snapshot_on(self, side), self->files[side].items,
                                            self->files[side].count);
    run_stages(self);
    if (!meter_check(arena->meter, error)) {
        comparison_free(self);
        return NULL;
    }
    own->limit = UINT64_MAX;
    return self;
}

void comparison_leave_behind(const Comparison *self, Side side)
{
    FOR_EACH (class, self->classes[side]) {
        const Class *partner = (*class)->partner;
        if (partner && partner->type->file->text != (*class)->type->file->text)
            file_mark_spent((*class)->type->file);
        FOR_EACH (unit, (*class)->changed)
            if (!unit_is_unchanged(*unit))
                member_mark_spent((*unit)->member);
    }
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
    for (unsigned i = 1; i < self->workers.count; i++) {
        arena_release(self->workers.arenas[i]);
        g_free(self->workers.arenas[i]);
    }
    arena_release(&self->evidence.arena);
    meter_close(arena->meter);
    arena_release(arena);
    g_free(arena);
    file_set_free(file_set);
}
