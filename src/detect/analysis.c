#include "detect/analysis.h"

#include "detect/detector.h"
#include "detect/types/type_analysis.h"

#include <string.h>

typedef struct AnalysisState {
    Analysis *out;
    Arena *result; /* the caller's */
    Arena scratch;
    FileSet *set;
    SourceFileList files[2];
    Resolver *resolver[2];
    LIST(const SourceFile *) lone[2]; /* files whose path only that side has */
} AnalysisState;

static void add_note(AnalysisState *self, const char *path, const char *reason)
{
    FOR_EACH (note, self->out->notes)
        if (strcmp(note->reason, reason) == 0 && note->path && path && strcmp(note->path, path) == 0)
            return;
    LIST_PUSH(self->result, &self->out->notes,
              (Note){arena_format(self->result, "%s", reason),
                     path ? arena_format(self->result, "%s", path) : NULL});
}

/* A file that cannot be analysed on one side is left out on both, lest its code seem added or removed. */
static bool read_file(AnalysisState *self, const Change *change, const FileChange *file, Error *error)
{
    const Entry *entries[2] = {&file->before, &file->after};
    Snapshot *snapshots[2] = {change->before, change->after};
    const SourceFile *sources[2] = {NULL, NULL};
    self->out->files.modified += file->before.path && file->after.path;
    self->out->files.added += !file->before.path;
    self->out->files.removed += !file->after.path;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const ReadStatus status = entries[side]->path ? file_set_read(&sources[side], self->set,
                                                                      snapshots[side], entries[side], error)
                                                      : READ_OK;
        if (status == READ_SKIPPED)
            add_note(self, entries[side]->path, error->message);
        if (status != READ_OK)
            return status == READ_SKIPPED;
    }
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (sources[side])
            LIST_PUSH(&self->scratch, &self->files[side], sources[side]);
        if (sources[side] && !sources[other_side(side)])
            LIST_PUSH(&self->scratch, &self->lone[side], sources[side]);
    }
    return true;
}

static void count_renamed_files(AnalysisState *self, const Comparison *comparison)
{
    Table waiting = {0};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, self->lone[side])
            table_add(&waiting, &self->scratch, pointer_key(*file), *file);
    FOR_EACH (each, comparison->classes[BEFORE]) {
        const Class *class = *each;
        if (!class->partner || class->outer || class->partner->outer)
            continue;
        const SourceFile *files[2] = {class->type->file, class->partner->type->file};
        if (table_all(&waiting, pointer_key(files[BEFORE])).count != 1 ||
            table_all(&waiting, pointer_key(files[AFTER])).count != 1)
            continue;
        for (Side side = BEFORE; side <= AFTER; side++)
            table_add(&waiting, &self->scratch, pointer_key(files[side]), class);
        self->out->files.renamed++;
        self->out->files.added--;
        self->out->files.removed--;
    }
}

/* Only members that were compared count, and whether one was depends on the change alone. */
static void note_limits(AnalysisState *self, const Comparison *comparison, const Budget *budget)
{
    FOR_EACH (code, comparison->code) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Unit *unit = (*code)->unit[side];
            if (unit->syntax->limit)
                add_note(self, unit->owner->type->file->path,
                         arena_format(&self->scratch, "%s passes the limit %s, and was compared only in part",
                                      unit->name.text, unit->syntax->limit));
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, self->files[side])
            if ((*file)->limit)
                add_note(self, (*file)->path,
                         arena_format(&self->scratch,
                                      "its types nest past the limit %s, and the deeper ones were left out",
                                      (*file)->limit));
    if (budget->exhausted)
        add_note(self, budget->path, "matching stopped at the limit --max-work");
}

/* An error within a member costs only that member. One outside it may hide any code, so the report says so.
 */
static void note_lost_code(AnalysisState *self)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, self->files[side])
            if (file_is_damaged(*file) && !(*file)->limit)
                add_note(self, (*file)->path,
                         "a syntax error may have hidden some of its classes or members");
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = left;
    const Finding *b = right;
    if (a->type != b->type)
        return ORDER(a->type, b->type);
    return strcmp(a->description, b->description);
}

static void detect(AnalysisState *self, Comparison *comparison, const Change *change,
                   const AnalysisOptions *options)
{
    static void (*const families[])(Detector *) = {
        detect_packages,      detect_hierarchies,       detect_anonymous_classes,
        detect_encapsulation, detect_moved_annotations, detect_classes,
        detect_methods,       detect_attributes,        detect_signatures,
        detect_variables,     detect_modifiers,         detect_statements,
        detect_groups,        detect_moved_code,
    };
    Detector detector = {
        .arena = &self->scratch, .comparison = comparison, .aligner = &comparison->aligner, .change = change};
    detector.resolver[BEFORE] = self->resolver[BEFORE];
    detector.resolver[AFTER] = self->resolver[AFTER];
    for (size_t i = 0; i < COUNT_OF(families); i++)
        families[i](&detector);
    FOR_EACH (finding, detector.findings)
        LIST_PUSH(self->result, &self->out->refactorings, finding_copy(self->result, *finding));
    LIST_SORT(&self->out->refactorings, compare_findings);
    if (options->refactorings_only)
        return;
    self->out->dependencies = compare_dependencies(self->result, self->set, change);
    const char *stopped_in = analyse_types(self->out, self->result, &detector, options->limits.work);
    if (stopped_in)
        add_note(self, stopped_in, "the analysis of type changes stopped at the limit --max-work");
}

bool analyse_change(Analysis *out, Arena *arena, SourceReader *reader, const Change *change,
                    const AnalysisOptions *options, Error *error)
{
    *out = (Analysis){0};
    AnalysisState run = {.out = out, .result = arena, .set = file_set_new(reader)};
    bool read = true;
    FOR_EACH (file, change->source_files)
        read = read && read_file(&run, change, file, error);
    if (read) {
        for (Side side = BEFORE; side <= AFTER; side++)
            run.resolver[side] = resolver_new(run.set, side == BEFORE ? change->before : change->after,
                                              run.files[side].items, run.files[side].count);
        Budget budget = {.left = options->limits.work};
        Comparison *comparison = pair_files(&run.scratch, &budget, run.files);
        count_renamed_files(&run, comparison);
        detect(&run, comparison, change, options);
        note_limits(&run, comparison, &budget);
        note_lost_code(&run);
    }
    resolver_free(run.resolver[BEFORE]);
    resolver_free(run.resolver[AFTER]);
    arena_release(&run.scratch);
    file_set_free(run.set);
    return read;
}
