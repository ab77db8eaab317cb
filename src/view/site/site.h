/* Static pages from reports. A commit's page is written as the commit is read; the pages that total them
 * come at the end. */
#pragma once

#include "report/write/write.h"
#include "study/mappings/mappings.h"
#include "study/runs/runs.h"
#include "study/types/types.h"
#include "view/site/chart.h"
#include "view/site/html.h"
#include "view/site/site_code.h"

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

/* Close it whether or not this succeeds. */
bool site_open(Site *self, Arena *arena, const char *path, RepoList repos, uint32_t report_count,
               Error *error);
RunVisitor site_visitor(Site *self);
/* Writes the remaining pages, and moves the site into place. */
bool site_finish(Site *self, RunList runs, Error *error);
void site_close(Site *self);

/* Writes a report of one change as its commit's page, in a file that needs no other. */
Style change_page_style(void);
