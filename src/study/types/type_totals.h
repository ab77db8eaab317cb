/* Type changes totalled by (from, to) pair, and the migrations that they add up to. */
#pragma once

#include "base/table.h"
#include "study/runs/runs.h"

/* One edit that followed a type change, wherever it was made. */
typedef struct AdaptationTotal {
    const char *category, *before, *after;
    bool direct;
    uint64_t count;
} AdaptationTotal;

/* How far one project has left one old type behind, for whichever new types. */
typedef struct Migration {
    const char *project;
    uint64_t changed;
    uint64_t remaining; /* uses at the tip */
    bool is_known;      /* the report gives `remaining` */
    int64_t tip_time;
} Migration;

typedef struct ChangedDeclaration {
    const CommitRef *ref;
    uint32_t index; /* among the commit's type changes */
    const char *element, *visibility, *class_name, *name_before, *name_after, *from, *to;
} ChangedDeclaration;

/* Where commits disagree on a relation or a namespace, the first that knows one decides. */
typedef struct PairTotal {
    const char *from, *to;
    const char *hierarchy, *shared_supertype, *primitive, *namespace_from, *namespace_to; /* or NULL */
    bool class_renamed;
    bool guessed; /* in every commit, a name was resolved by a guess */
    Support instances;
    Tally elements, transformations;
    LIST(AdaptationTotal *) adaptations; /* by category; then direct first; then the most frequent */
    LIST(Migration *) migrations;        /* one for each project; none if the raw type stays or has no name */
    LIST(ChangedDeclaration) declarations; /* if asked for */
} PairTotal;

typedef LIST(PairTotal *) PairTotalList;

/* Types of an external library that one project replaced by those of another, or of the JDK. */
typedef struct LibraryMigration {
    const char *project, *from, *to;
    Support instances;
    PairTotalList pairs;
    uint64_t remaining; /* imports from the old library at the tip */
    bool is_known;
    int64_t tip_time;
} LibraryMigration;

typedef LIST(LibraryMigration *) LibraryMigrationList;

/* Set the first three fields; the rest starts zeroed. */
typedef struct TypeTotals {
    Arena *arena;
    bool keep_declarations;
    bool keep_type_argument_edits; /* pairs whose commit only adds, removes or reorders type arguments */
    PairTotalList pairs;           /* most instances first, once finished */
    LibraryMigrationList libraries;
    Table pair_index, adaptation_index, migration_index, library_index, own_prefixes;
    Table runs;       /* by project */
    Table moved_away; /* a bool, by project and class: its last move took it from that name */
} TypeTotals;

void type_totals_add(TypeTotals *self, const CommitRef *ref, const json_t *commit);
/* Takes the remaining uses from a report's closing fields. Only the report with a project's latest commit
 * knows them. */
void type_totals_end_run(TypeTotals *self, const Run *run, const json_t *fields);
void type_totals_finish(TypeTotals *self);
const PairTotal *type_totals_find(const TypeTotals *self, const char *from, const char *to);

/* changed / (changed + remaining) */
double migration_ratio(const Migration *self);
/* The same as a whole percentage, rounded down so that only a finished migration has 100. */
unsigned migration_percent(const Migration *self);
/* "complete", "partial" or "unknown". */
const char *library_migration_status(const LibraryMigration *self);
/* "29 locals, 2 fields". */
const char *pair_elements_text(const PairTotal *self, Arena *arena);
/* A report's code for a relation, a namespace or a transformation, in words. One that this version does not
 * know stays as it is. */
const char *type_code_words(const char *code);
