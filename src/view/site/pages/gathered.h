/* What a site keeps of its reports while it reads them, for the pages that come at the end. */
#pragma once

#include "report/formats/formats.h"
#include "study/rules/rules.h"
#include "study/runs/runs.h"
#include "study/types/types.h"
#include "view/site/code/site_code.h"
#include "view/site/html/chart.h"

/* What other pages say of a commit. */
typedef struct CommitEntry {
    const CommitRef *ref;
    const char *page; /* relative to the site's root */
    const char *id;   /* its sha, abbreviated */
    const char *date, *message, *status;
    uint32_t day; /* as in DayCounts; 0 without a date */
    uint32_t refactorings, type_changes, mappings;
    bool has_sha;
    bool shows_code; /* a repository that the user named has it */
} CommitEntry;

typedef LIST(const CommitEntry *) CommitEntryList;

/* A row of a project's list of commits, which is held only until that list is written. */
typedef struct CommitRow {
    const CommitEntry *entry;
    Tally types;
} CommitRow;

/* A refactoring or an invocation mapping, for the lists that lead to its commit's page. */
typedef struct ListedFinding {
    const CommitEntry *entry;
    uint32_t number; /* in its commit, from 1 */
    CodeScope scope;
    const char *text;  /* a refactoring's description, or a mapping's category */
    const char *place; /* "Cart.java:12" */
} ListedFinding;

typedef struct ListedMapping {
    ListedFinding finding;
    const char *before, *after;
} ListedMapping;

typedef struct TypeInstances {
    const char *type;
    LIST(ListedFinding) findings;
} TypeInstances;

typedef struct PairCount {
    const PairTotal *pair;
    uint64_t count;
} PairCount;

typedef LIST(PairCount) PairCountList;

/* What an overview shows: of one report, or of all. */
typedef struct Activity {
    uint64_t commits, type_changes, mappings, across;
    uint64_t by_scope[METRIC_COUNT][SCOPE_COUNT];
    Tally refactorings; /* by type */
    DayList days;
    CommitEntryList busiest; /* most refactorings first */
    PairCountList pairs;     /* the most frequent, once all is read */
    const char *first_date, *last_date;
} Activity;

typedef struct SiteProject {
    const char *folder; /* of its commits' pages and their list, relative to the site's root */
    Activity activity;
} SiteProject;

typedef struct AcrossRow {
    const Run *run;
    const char *type;
    const char *cells; /* markup */
} AcrossRow;

typedef struct Site {
    Arena *arena;
    SiteFolder folder;
    SiteCode *code;                     /* one for each thread; the first serves the pages too */
    LIST(struct WaitingCommit) waiting; /* to be compared together */
    bool has_many_reports;
    CommitEntryList entries;

    /* These count a commit once, however many reports have it. */
    Activity activity;
    TypeTotals types;
    RuleBook rules; /* its texts keep their literals */
    LIST(ListedMapping) mappings;
    LIST(TypeInstances *) instances;
    LIST(AcrossRow) across;

    Arena run_arena; /* for the next three, which last while one report is read */
    LIST(CommitRow) rows;
    Table entry_by_sha;
    Origin origin;
    bool run_hides_code; /* no repository has some commit of the report being read */

    Table entry_by_ref, project_by_run, runs_by_folder, instances_by_type, across_seen;
    bool has_across; /* some report was mined with --across */
    uint64_t commits_without_code;
} Site;

SiteProject *site_project(Site *site, const Run *run);
const CommitEntry *site_entry(const Site *site, const CommitRef *ref);
/* Takes the literals out of `commit`, unless a repository has it. */
const CommitRow *gather_commit(Site *site, const CommitRef *ref, const json_t *commit, bool repeated);

/* The page of a refactoring type, relative to the site's root. */
const char *type_page(Arena *arena, const char *type);
/* Without the type that it starts with. */
const char *refactoring_words(const json_t *refactoring);
/* The line that names what the location is of. */
uint32_t location_line(const json_t *location);
/* "Cart.java:12"; "" for no location. */
const char *location_text(Arena *arena, const json_t *location);
