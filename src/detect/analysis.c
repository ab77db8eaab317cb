#include "detect/analysis.h"

#include "detect/flaws.h"
#include "detect/types/type_analysis.h"
#include "match/rounds/rounds.h"

#include <glib.h>

enum {
    TEXTS_PER_FINDING = 4 /* about, that no other finding has */
};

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
              (Note){text_copy(self->result, reason), path ? text_copy(self->result, path) : NULL});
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

/* A lane of the analysis has arenas of its own, so that it can run beside the others. */
typedef struct Lane {
    Arena result, scratch;
    char apart[CACHE_LINE_BYTES];
} Lane;

enum {
    LANE_FINDINGS, /* the only one that may use the comparison's arena */
    LANE_TYPES,
    LANE_API,
    LANE_FILES,
    LANE_COUNT
};

typedef struct Lanes {
    Analysis *out;
    Comparison *comparison;
    const AnalysisOptions *options;
    AttributeRuleList attributes;
    Lane of[LANE_COUNT];
    Detection *detection;
    TypeAnalysis *edits;
    atomic_bool is_half_ready; /* one of the two above is */
    TypeResults types;
} Lanes;

static void copy_findings(Analysis *out, Lane *lane, const Detection *detection)
{
    Arena *arena = &lane->result;
    FindingCopier copier = {.arena = arena, .scratch = &lane->scratch};
    const uint32_t count = detection->findings.count;
    table_reserve(&copier.copies, copier.scratch, TEXTS_PER_FINDING * count);
    out->refactorings = (FindingList){ARENA_ARRAY(arena, Finding, count), .capacity = count};
    FOR_EACH (finding, detection->findings)
        LIST_PUSH(arena, &out->refactorings, finding_copy(&copier, *finding));
    if (detection->comparison->log.keeps_all)
        out->explanation = explain_rulings(arena, detection->detector, detection->rulings);
}

/* Type changes need both the findings and the edits, so the lane that ends later goes on to them. */
static void finish_types_if_ready(Lanes *self)
{
    if (atomic_exchange(&self->is_half_ready, true))
        self->types = type_analysis_finish(self->edits, self->detection->detector);
}

static void run_lane(void *context, uint32_t index, G_GNUC_UNUSED unsigned worker)
{
    Lanes *self = context;
    Lane *lane = &self->of[index];
    Analysis *out = self->out;
    Comparison *comparison = self->comparison;
    const bool is_full = !self->options->refactorings_only && !meter_is_passed(lane->result.meter);
    if (index == LANE_FINDINGS) {
        self->detection = detect_refactorings(comparison);
        if (meter_is_passed(lane->result.meter))
            return;
        copy_findings(out, lane, self->detection);
        finish_types_if_ready(self);
    } else if (index == LANE_TYPES && is_full) {
        self->edits =
            type_analysis_begin(&lane->result, &lane->scratch, comparison, self->options->limits.work);
        finish_types_if_ready(self);
    } else if (index == LANE_API && is_full) {
        out->api_changes = find_api_changes(&lane->result, comparison);
        out->dependencies = compare_dependencies(&lane->result, comparison->file_set, comparison->change);
    } else if (index == LANE_FILES) {
        out->footprint =
            footprint_measure(&lane->result, &lane->scratch, comparison, self->attributes, is_full);
    }
}

static void run_lanes(Lanes *self, Arena *arena)
{
    const Comparison *comparison = self->comparison;
    Meter *meter = comparison->arena->meter;
    for (Lane *lane = self->of; lane < self->of + LANE_COUNT; lane++)
        *lane = (Lane){.result.meter = meter, .scratch.meter = meter};
    comparison_run_tasks(comparison, comparison_threads_for(comparison, comparison->code.count), LANE_COUNT,
                         run_lane, self);
    for (Lane *lane = self->of; lane < self->of + LANE_COUNT; lane++) {
        arena_adopt(arena, &lane->result);
        arena_release(&lane->scratch);
    }
}

Detection *analyse_comparison(Analysis *out, Arena *arena, Comparison *comparison,
                              const AnalysisOptions *options)
{
    *out = (Analysis){0};
    Arena scratch = {0};
    AnalysisState self = {.out = out, .result = arena, .scratch = &scratch, .comparison = comparison};
    Lanes lanes = {.out = out, .comparison = comparison, .options = options};
    Error error;
    if (!footprint_read_attributes(&lanes.attributes, &scratch, comparison, &error))
        add_note(&self, ".gitattributes", error.message);
    run_lanes(&lanes, arena);
    count_files(&self);
    out->type_changes = lanes.types.changes;
    out->invocation_mappings = lanes.types.mappings;
    if (lanes.types.stopped_in)
        add_note(&self, lanes.types.stopped_in,
                 "the analysis of type changes stopped at the limit --max-work");
    add_notes(&self, file_set_notes(comparison->file_set));
    note_limits(&self, comparison);
    note_lost_code(&self);
    add_notes(&self, note_flawed_members(&scratch, comparison));
    arena_release(&scratch);
    return lanes.detection;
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
    Detection *detection = analyse_comparison(out, arena, comparison, options);
    if (!meter_is_passed(options->meter) && options->viewer.view)
        out->view = options->viewer.view(arena, detection, options->viewer.options, error);
    arena_set_meter(arena, NULL);
    comparison_leave_behind(comparison, options->is_backwards ? AFTER : BEFORE);
    comparison_free(comparison);
    return meter_check(options->meter, error) && (!options->viewer.view || out->view);
}
