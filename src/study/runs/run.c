#include "study/runs/run.h"

#include "lang/languages.h"
#include "report/formats/formats.h"
#include "report/read/read.h"

#include <inttypes.h>
#include <string.h>

const MetricNames metric_names[METRIC_COUNT] = {
    [METRIC_COMMITS] = {"commits", "Commits", "commit", NULL, NULL},
    [METRIC_SOURCE_COMMITS] = {"sourceCommits", "Source commits", "source commit", NULL, NULL},
    [METRIC_LINES] = {"lines", "Changed lines", "line", NULL, NULL},
    [METRIC_INCOMPLETE] = {"incomplete", "Incomplete commits", "incomplete commit", NULL, NULL},
    [METRIC_REFACTORINGS] = {"refactorings", "Refactorings", "refactoring", "refactorings", "type"},
    [METRIC_TYPE_CHANGES] = {"typeChanges", "Type changes", "type change", "typeChanges", NULL},
    [METRIC_MAPPINGS] = {"mappings", "Invocation mappings", "mapping", "invocationMappings", "category"},
    [METRIC_RULES] = {"rules", "Rewrite rules", "rule", NULL, NULL},
    [METRIC_ACROSS] = {"across", "Across commits", "finding", "acrossCommits", "type"},
};

Run *run_new(Arena *arena, const char *path)
{
    Run *run = ARENA_NEW(arena, Run);
    g_autofree char *shown_path = g_utf8_make_valid(path, -1);
    run->path = text_copy(arena, shown_path);
    return run;
}

void run_set_options(Run *self, Arena *arena, const json_t *options)
{
    char *text = json_dumps(options, JSON_SORT_KEYS | JSON_COMPACT);
    self->options = text_copy(arena, text);
    free(text);
    self->encoding = text_copy(arena, field_text(options, "encoding", NULL));
    self->types = field_texts(arena, options, "types");

    static const char *const keys[] = {"include", "exclude", "merges", "scope", "net"};
    TextList words = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (json_is_true(json_object_get(options, keys[i])))
            LIST_PUSH(arena, &words, arena_format(arena, "--%s", keys[i]));
        if (field_text(options, keys[i], NULL))
            LIST_PUSH(arena, &words,
                      arena_format(arena, "--%s %s", keys[i], field_text(options, keys[i], "")));
        FOR_EACH_FIELD_ITEM (value, options, keys[i])
            if (json_is_string(value))
                LIST_PUSH(arena, &words, arena_format(arena, "--%s %s", keys[i], json_string_value(value)));
    }
    self->min_confidence = json_number_value(json_object_get(options, "minConfidence"));
    if (self->min_confidence > 0)
        LIST_PUSH(arena, &words, arena_format(arena, "--min-confidence %g", self->min_confidence));
    LIST_SORT(&words, texts_compare);
    self->filters = joined(arena, words, " ");
}

void run_set_languages(Run *self, Arena *arena, const json_t *names)
{
    self->languages = (TextList){0};
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_string(json_array_get(names, i)))
            LIST_PUSH(arena, &self->languages, text_copy(arena, json_string_value(json_array_get(names, i))));
    if (!names)
        LIST_PUSH(arena, &self->languages, "java");
}

LanguageShare *run_share(Run *self, Arena *arena, const char *language)
{
    FOR_EACH (share, self->shares)
        if (g_str_equal(share->language, language))
            return share;
    LIST_PUSH(arena, &self->shares, (LanguageShare){.language = text_copy(arena, language)});
    return &self->shares.items[self->shares.count - 1];
}

bool metric_has_shares(Metric metric)
{
    return metric == METRIC_INCOMPLETE || metric_names[metric].list;
}

void run_add_option(Run *self, Arena *arena, const char *key, json_t *value)
{
    json_auto_t *stored = self->options ? json_loads(self->options, JSON_ALLOW_NUL, NULL) : NULL;
    json_auto_t *options = json_object();
    json_object_update(options, stored);
    json_object_set_new(options, key, value);
    run_set_options(self, arena, options);
}

static uint64_t measure_count(const Measure *self, const char *kind)
{
    return kind ? tally_count(&self->kinds, kind) : self->total;
}

uint64_t run_count(const Run *self, Metric metric, const char *kind)
{
    return measure_count(&self->measures[metric], kind);
}

/* `language` is NULL for what is due to no single one. */
static bool is_left_out(const char *language, TextList read)
{
    return language && read.count > 0 && !texts_hold(read, language);
}

uint64_t run_count_beside(const Run *self, const Run *other, Metric metric, const char *kind)
{
    uint64_t count = run_count(self, metric, kind);
    FOR_EACH (share, self->shares)
        if (is_left_out(share->language, other->languages))
            count -= MIN(count, measure_count(&share->measures[metric], kind));
    return count;
}

bool run_measures(const Run *self, Metric metric, const char *kind)
{
    bool is_mined = !kind || !self->types.count || (metric != METRIC_REFACTORINGS && metric != METRIC_ACROSS);
    FOR_EACH (type, self->types)
        is_mined = is_mined || g_ascii_strcasecmp(*type, kind) == 0;
    return is_mined && !self->measures[metric].is_unknown;
}

static uint32_t count_unread(const Run *self, const Run *other)
{
    uint32_t count = 0;
    FOR_EACH (language, self->languages)
        count += is_left_out(*language, other->languages);
    return count;
}

static bool differ_in_languages(const Run *a, const Run *b)
{
    return count_unread(a, b) + count_unread(b, a) > 0;
}

bool runs_read_alike(const Run *a, const Run *b, Metric metric)
{
    return metric == METRIC_COMMITS || !differ_in_languages(a, b) ||
           (metric_has_shares(metric) && count_unread(a, b) < a->languages.count);
}

bool runs_count_alike(const Run *a, const Run *b, Metric metric)
{
    return strcmp(a->filters, b->filters) == 0 && runs_read_alike(a, b, metric) &&
           (metric != METRIC_RULES ||
            (a->rules_min_count == b->rules_min_count && a->rules_are_literal == b->rules_are_literal));
}

bool run_has_scopes(const Run *self, Metric metric)
{
    return (metric == METRIC_LINES || metric_names[metric].list) && !self->measures[metric].is_unknown &&
           !self->is_saved;
}

static const char *kind_of(const json_t *finding, Metric metric)
{
    return mapping_category(field_text(finding, metric_names[metric].kind, ""));
}

bool finding_is_of_kind(const json_t *finding, Metric metric, const char *kind)
{
    return !kind || g_ascii_strcasecmp(kind_of(finding, metric), kind) == 0;
}

static bool is_incomplete(const json_t *commit)
{
    CommitStatus status = status_of_commit(commit);
    return status != COMMIT_COMPLETE && !(status == COMMIT_SKIPPED && commit_has_note(commit, MERGE_NOTE));
}

/* NULL unless all of a commit's notes are about files of one language. */
static const char *language_of_notes(const json_t *commit)
{
    const Language *common = NULL;
    FOR_EACH_FIELD_ITEM (note, commit, "notes") {
        const Language *language = language_of_path(&all_languages, field_text(note, "path", ""));
        if (!language || (common && language != common))
            return NULL;
        common = language;
    }
    return common ? common->name : NULL;
}

/* Where no scope is left out, a file that only moves counts too, though no line of it changes. */
static bool changes_source(const json_t *commit)
{
    const json_t *files = json_object_get(commit, "files"), *lines = json_object_get(commit, "lines");
    if (lines && json_object_size(lines) < SCOPE_COUNT)
        return commit_count(commit, METRIC_LINES, NULL) > 0;
    bool is_root = *field_text(commit, "sha1", "") && !field_text(commit, "parent", NULL);
    return !is_root && (field_count(files, "added", 0) || field_count(files, "removed", 0) ||
                        field_count(files, "renamed", 0) || field_count(files, "modified", 0));
}

uint64_t commit_count(const json_t *commit, Metric metric, const char *kind)
{
    return commit_count_in(commit, metric, kind, (TextList){0});
}

uint64_t commit_count_in(const json_t *commit, Metric metric, const char *kind, TextList languages)
{
    uint64_t count = 0;
    switch (metric) {
    case METRIC_COMMITS:
        return 1;
    case METRIC_SOURCE_COMMITS:
        return changes_source(commit);
    case METRIC_RULES:
        return 0;
    case METRIC_INCOMPLETE:
        return is_incomplete(commit) && !is_left_out(language_of_notes(commit), languages);
    case METRIC_LINES:
        for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
            count += field_count(json_object_get(commit, "lines"), scope_name(scope), 0);
        return count;
    default:
        FOR_EACH_FIELD_ITEM (finding, commit, metric_names[metric].list)
            count += finding_is_of_kind(finding, metric, kind) &&
                     !is_left_out(field_text(finding, "language", NULL), languages);
        return count;
    }
}

static void measure_add(Measure *self, Arena *arena, const json_t *finding, Metric metric)
{
    self->total++;
    self->by_scope[scope_of_finding(finding)]++;
    if (metric_names[metric].kind)
        tally_add(&self->kinds, arena, kind_of(finding, metric), 1);
}

static void add_findings(Run *self, Arena *arena, const json_t *owner, Metric metric)
{
    Measure *measure = &self->measures[metric];
    measure->is_unknown |= !json_is_array(json_object_get(owner, metric_names[metric].list));
    FOR_EACH_FIELD_ITEM (finding, owner, metric_names[metric].list) {
        LanguageShare *share = run_share(self, arena, field_text(finding, "language", ""));
        measure_add(measure, arena, finding, metric);
        measure_add(&share->measures[metric], arena, finding, metric);
    }
}

void run_add_commit(Run *self, Arena *arena, const json_t *commit)
{
    window_add_commit(&self->window, arena, commit);
    for (Metric metric = 0; metric < METRIC_REFACTORINGS; metric++)
        self->measures[metric].total += commit_count(commit, metric, NULL);
    for (Metric metric = METRIC_REFACTORINGS; metric <= METRIC_MAPPINGS; metric++)
        add_findings(self, arena, commit, metric);
    const char *at_fault = is_incomplete(commit) ? language_of_notes(commit) : NULL;
    if (at_fault)
        run_share(self, arena, at_fault)->measures[METRIC_INCOMPLETE].total++;
    const json_t *lines = json_object_get(commit, "lines");
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        self->measures[METRIC_LINES].by_scope[scope] += field_count(lines, scope_name(scope), 0);
    self->measures[METRIC_LINES].is_unknown |= !lines;
    self->measures[METRIC_SOURCE_COMMITS].is_unknown |= !json_object_get(commit, "files");
    if (is_incomplete(commit) && status_of_commit(commit) != COMMIT_PARTIAL && self->unmined++ == 0)
        self->unmined_reason =
            text_copy(arena, field_text(json_array_get(json_object_get(commit, "notes"), 0), "reason", NULL));
}

void run_finish(Run *self, Arena *arena, const json_t *fields)
{
    Measure *measures = self->measures;
    add_findings(self, arena, fields, METRIC_ACROSS);
    measures[METRIC_INCOMPLETE].total += self->missing_shards;
    self->refactorings_only = !json_object_get(fields, "schema") ||
                              measures[METRIC_TYPE_CHANGES].is_unknown ||
                              measures[METRIC_MAPPINGS].is_unknown;
    measures[METRIC_INCOMPLETE].is_unknown = measures[METRIC_TYPE_CHANGES].is_unknown =
        measures[METRIC_MAPPINGS].is_unknown = self->refactorings_only;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        tally_sort(&measures[metric].kinds);
}

TextList runs_warnings(Arena *arena, RunList runs)
{
    TextList warnings = {0};
    const Run *first_with_options = NULL;
    FOR_EACH (each, runs) {
        const Run *run = *each, *first = runs.items[0];
        uint64_t incomplete = run_count(run, METRIC_INCOMPLETE, NULL) - run->missing_shards, days[2];
        if (incomplete)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is incomplete: %" PRIu64 " of %s partial, skipped or failed",
                                   run->path, incomplete,
                                   counted(arena, run_count(run, METRIC_COMMITS, NULL), "commit")));
        if (run->missing_shards)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s is incomplete: it is one shard; `refminer merge` joins shards",
                                   run->path));
        if (run->refactorings_only)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s holds refactorings only: no type changes and no mappings",
                                   run->path));
        if (run->lacks_marks)
            LIST_PUSH(arena, &warnings,
                      arena_format(
                          arena, "%s does not mark reverts and repeats, so --net cancels none; mine it again",
                          run->path));
        if (run->lacks_confidence)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "%s states no confidence, so --min-confidence keeps all of it",
                                   run->path));
        if (windows_differ(days, &first->window, &run->window))
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in their windows: %s covers %s, and %s covers %s",
                                   first->path, counted(arena, days[0], "day"), run->path,
                                   counted(arena, days[1], "day")));
        if (strcmp(run->tool, first->tool) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in version: %s has %s, and %s has %s", first->path,
                                   first->tool, run->path, run->tool));
        if (differ_in_languages(run, first))
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in languages: %s has %s, and %s has %s",
                                   first->path, joined(arena, first->languages, ", "), run->path,
                                   joined(arena, run->languages, ", ")));
        if (!run->options)
            continue;
        first = first_with_options = first_with_options ? first_with_options : run;
        if (strcmp(run->options, first->options) != 0)
            LIST_PUSH(arena, &warnings,
                      arena_format(arena, "the runs differ in options: %s has %s, and %s has %s", first->path,
                                   first->options, run->path, run->options));
    }
    return warnings;
}
