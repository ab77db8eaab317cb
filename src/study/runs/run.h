/* One report: what it is of, how it was made, and how much of each thing it holds. */
#pragma once

#include "source/code_scope.h"
#include "study/runs/projects.h"
#include "study/runs/tally.h"
#include "study/runs/window.h"

typedef enum Metric {
    METRIC_COMMITS,
    METRIC_SOURCE_COMMITS, /* those that change a source file; no root, and no merge that was skipped */
    METRIC_LINES,
    METRIC_INCOMPLETE, /* partial, failed, or skipped for another reason than being a merge */
    METRIC_REFACTORINGS,
    METRIC_TYPE_CHANGES,
    METRIC_MAPPINGS, /* invocation mappings */
    METRIC_RULES,    /* rewrite rules, which only a comparison counts */
    METRIC_ACROSS,
    METRIC_COUNT,
} Metric;

typedef struct MetricNames {
    const char *key;   /* in rules, JSON and CSV */
    const char *title; /* of a table's row */
    const char *noun;  /* one of them, in a sentence */
    const char *list;  /* the report's field that has them; NULL unless they are findings */
    const char *kind;  /* a finding's field that they are counted by; or NULL */
} MetricNames;

extern const MetricNames metric_names[METRIC_COUNT];

typedef struct Measure {
    bool is_unknown; /* the report does not say, so a total of 0 would only mean that nobody looked */
    uint64_t total;
    uint64_t by_scope[SCOPE_COUNT];
    Tally kinds;
} Measure;

/* The part of a report's findings and incomplete commits that is due to one language. */
typedef struct LanguageShare {
    const char *language;
    Measure measures[METRIC_COUNT];
} LanguageShare;

struct Run {
    const char *path;
    Identity identity;
    const char *project;  /* the same text for the runs of one project, and for no others */
    const char *label;    /* the project, and a number too if an earlier report has the same project */
    bool is_alone;        /* no other report is of its project */
    Run *namesake;        /* one that may or may not be of the same project; or NULL */
    Run *linked;          /* towards the runs known to be of the same history; or NULL */
    const char *tool;     /* its name and version */
    const char *options;  /* as JSON with sorted keys; NULL in the peer's reports */
    const char *encoding; /* of its source files; NULL for UTF-8 */
    TextList languages;   /* those that were read; empty in the peer's reports, which do not say */
    TextList types;       /* the only refactoring types that it counts; empty for all */
    const char *filters;  /* its options that select code or commits, as a command line has them */
    Window window;
    double min_confidence;      /* that it was mined or read with; or 0 */
    bool refactorings_only;     /* as in the peer's format: no type changes, mappings or statuses */
    bool is_saved;              /* read from counts, and not from a report */
    bool lacks_confidence;      /* in some refactoring, where --min-confidence wants it */
    bool lacks_marks;           /* of reverts and repeats, where --net wants them */
    uint64_t missing_shards;    /* they count as incomplete */
    uint64_t unmined;           /* the failed and skipped commits among the incomplete */
    const char *unmined_reason; /* of the first; or NULL */
    uint64_t rules_min_count;   /* the instances that each of its counted rewrite rules has at least */
    bool rules_are_literal;     /* its mappings have no templates */
    Measure measures[METRIC_COUNT];
    LIST(LanguageShare) shares;
};

Run *run_new(Arena *arena, const char *path);
/* Sets all that follows from a report's `options`, which may be NULL. */
void run_set_options(Run *self, Arena *arena, const json_t *options);
/* `names` is NULL for what 0.1.0 stored, which read only Java. */
void run_set_languages(Run *self, Arena *arena, const json_t *names);
/* Adds one if it has none yet. */
LanguageShare *run_share(Run *self, Arena *arena, const char *language);
/* Whether a LanguageShare counts it. */
bool metric_has_shares(Metric metric);
/* Adds to the options, which a saved baseline keeps, that the counts were narrowed. Takes the reference. */
void run_add_option(Run *self, Arena *arena, const char *key, json_t *value);

/* `kind` is one refactoring type or mapping category, or NULL for all. */
uint64_t run_count(const Run *self, Metric metric, const char *kind);
/* The same, less what is due to the languages that `other` did not read. */
uint64_t run_count_beside(const Run *self, const Run *other, Metric metric, const char *kind);
bool run_measures(const Run *self, Metric metric, const char *kind);
/* Whether the difference of their counts means anything. */
bool runs_count_alike(const Run *a, const Run *b, Metric metric);
/* Whether they have a language in common that the metric can be counted in. */
bool runs_read_alike(const Run *a, const Run *b, Metric metric);
bool run_has_scopes(const Run *self, Metric metric);

/* What one commit adds to a metric. Its findings must have their scopes. */
uint64_t commit_count(const json_t *commit, Metric metric, const char *kind);
/* The same, less what is due to other languages than these. With none, nothing is left out. */
uint64_t commit_count_in(const json_t *commit, Metric metric, const char *kind, TextList languages);
bool finding_is_of_kind(const json_t *finding, Metric metric, const char *kind);
void run_add_commit(Run *self, Arena *arena, const json_t *commit);
/* Adds the closing fields' findings, and settles what the report did not measure. */
void run_finish(Run *self, Arena *arena, const json_t *fields);

/* Why these runs' counts may not be whole, or not comparable. */
TextList runs_warnings(Arena *arena, RunList runs);
