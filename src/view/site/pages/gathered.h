/* What a site keeps of its reports while it reads them, for the pages that come at the end. */
#pragma once

#include "study/mappings/mappings.h"
#include "study/runs/runs.h"
#include "study/types/types.h"
#include "view/site/code/site_code.h"
#include "view/site/html/chart.h"
#include "view/site/html/html.h"

/* What other pages say of a commit. */
typedef struct CommitEntry {
    const CommitRef *ref;
    const char *page; /* relative to the site's root */
    const char *id;   /* its sha, abbreviated */
    const char *date, *message, *status;
    uint32_t refactorings, type_changes, mappings;
} CommitEntry;

/* A row of a project's list of commits, which is held only until that list is written. */
typedef struct CommitRow {
    const CommitEntry *entry;
    Tally types;
} CommitRow;

typedef struct Site {
    Arena *arena;
    SiteFolder folder;
    SiteCode code;
    bool has_many_reports;
    /* These count a commit once, however many reports have it. */
    uint64_t commits, type_changes, mappings;
    uint64_t by_scope[METRIC_COUNT][SCOPE_COUNT];
    Tally refactorings; /* by type */
    TypeTotals types;
    CallTotals calls;

    Arena run_arena; /* for the next two, which last while one report is read */
    LIST(CommitRow) rows;
    Table entry_by_sha;
    bool run_hides_code; /* no repository has some commit of the report being read */

    Table entry_by_ref, folder_by_run, runs_by_folder, day_index, across_seen;
    DayList days;
    LIST(const CommitEntry *) busiest; /* most refactorings first */
    const char *first_date, *last_date;
    TextList across_rows; /* the cells' markup */
    bool has_across;      /* some report was mined with --across */
    uint64_t commits_without_code;
} Site;
