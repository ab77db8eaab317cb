#include "detect/analysis.h"

#include "detect/flaws.h"
#include "detect/types/type_analysis.h"

#include <glib.h>

typedef struct AnalysisState {
    Analysis *out;
    Arena *result; /* the caller's */
    Arena *scratch;
    const Comparison *comparison;
    Table noted;
} AnalysisState;

static void add_note(AnalysisState *self, const char *path, const char *reason)
{
    const uint64_t key = hash_combine(name_of(reason).hash, path ? name_of(path).hash : 0);
    if (table_first(&self->noted, key))
        return;
    table_add(&self->noted, self->scratch, key, self);
    LIST_PUSH(self->result, &self->out->notes,
              (Note){arena_format(self->result, "%s", reason),
                     path ? arena_format(self->result, "%s", path) : NULL});
}

static void add_notes(AnalysisState *self, NoteList notes)
{
    FOR_EACH (note, notes)
        add_note(self, note->path, note->reason);
}

/* Only members that were compared count, and whether one was depends on the change alone. */
static void note_limits(AnalysisState *self, const Comparison *comparison)
{
    FOR_EACH (code, comparison->code) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Unit *unit = (*code)->unit[side];
            if (unit->syntax->limit)
                add_note(self, unit->owner->type->file->path,
                         arena_format(self->scratch, "%s passes the limit %s, and was compared only in part",
                                      unit->name.text, unit->syntax->limit));
        }
    }
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, self->comparison->files[side])
            if ((*file)->limit)
                add_note(self, (*file)->path,
                         arena_format(self->scratch,
                                      "its types nest past the limit %s, and the deeper ones were left out",
                                      (*file)->limit));
    if (comparison->budget.cutoff.reason)
        add_note(self, comparison->budget.cutoff.path, comparison->budget.cutoff.reason);
    if (comparison->budget.exhausted)
        add_note(self, comparison->budget.path, "matching stopped at the limit --max-work");
}

/* An error outside any member may hide any code. */
static void note_lost_code(AnalysisState *self)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, self->comparison->files[side])
            if (file_is_damaged(*file) && !(*file)->limit)
                add_note(self, (*file)->path,
                         arena_format(
                             self->scratch, "a syntax error may have hidden some of its classes or members%s",
                             g_utf8_validate_len((*file)->text, (*file)->length, NULL) ? "" : IF_NOT_UTF8));
}

FileCounts count_changed_files(const Change *change)
{
    FileCounts counts = {0};
    FOR_EACH (file, change->source_files) {
        counts.modified += file->before.path && file->after.path;
        counts.added += !file->before.path;
        counts.removed += !file->after.path;
        const char *language = language_to_read(change->filter->languages, file_change_path(file))->name;
        counts.language = file == change->source_files.items || language == counts.language ? language : NULL;
    }
    return counts;
}

static void count_files(AnalysisState *self)
{
    self->out->files = count_changed_files(self->comparison->change);
    self->out->files.renamed = self->out->footprint.renamed_files;
    self->out->files.added -= self->out->files.renamed;
    self->out->files.removed -= self->out->files.renamed;
}

static void add_type_changes(AnalysisState *self, Detector *detector, uint64_t work)
{
    const Comparison *comparison = self->comparison;
    self->out->dependencies = compare_dependencies(self->result, comparison->file_set, comparison->change);
    const TypeResults types = analyse_types(self->result, detector, work);
    self->out->type_changes = types.changes;
    self->out->invocation_mappings = types.mappings;
    if (types.stopped_in)
        add_note(self, types.stopped_in, "the analysis of type changes stopped at the limit --max-work");
}

void analysis_of(Analysis *out, Arena *arena, Detection *detection, const AnalysisOptions *options)
{
    const Comparison *comparison = detection->comparison;
    *out = (Analysis){0};
    AnalysisState self = {
        .out = out, .result = arena, .scratch = comparison->arena, .comparison = comparison};
    Error error;
    if (!footprint_measure(&out->footprint, arena, comparison, !options->refactorings_only, &error))
        add_note(&self, ".gitattributes", error.message);
    count_files(&self);
    FOR_EACH (finding, detection->findings)
        LIST_PUSH(arena, &out->refactorings, finding_copy(arena, *finding));
    if (comparison->log.keeps_all)
        out->explanation = explain_rulings(arena, detection->detector, detection->rulings);
    if (!options->refactorings_only) {
        add_type_changes(&self, detection->detector, options->limits.work);
        out->api_changes = find_api_changes(arena, comparison);
    }
    add_notes(&self, file_set_notes(comparison->file_set));
    note_limits(&self, comparison);
    note_lost_code(&self);
    add_notes(&self, note_flawed_members(self.scratch, comparison));
}

bool analyse_change(Analysis *out, Arena *arena, SourceReader *reader, const Change *change,
                    const AnalysisOptions *options, Error *error)
{
    *out = (Analysis){0};
    Comparison *comparison = comparison_new(reader, change,
                                            &(CompareOptions){.work = options->limits.work,
                                                              .threads = options->threads,
                                                              .explain = options->explain,
                                                              .meter = options->meter},
                                            error);
    if (!comparison)
        return false;
    arena_set_meter(arena, options->meter);
    Detection *detection = detect_refactorings(comparison);
    if (!meter_is_passed(options->meter))
        analysis_of(out, arena, detection, options);
    if (!meter_is_passed(options->meter) && options->viewer.view)
        out->view = options->viewer.view(arena, detection, options->viewer.options, error);
    arena_set_meter(arena, NULL);
    comparison_free(comparison);
    return meter_check(options->meter, error) && (!options->viewer.view || out->view);
}
