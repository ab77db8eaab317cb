/* The site's pages, and the links between them. */
#pragma once

#include "view/site/html/table.h"
#include "view/site/pages/gathered.h"

bool write_commit_page(Site *site, const CommitRow *row, const json_t *commit, const CodeDiff *diff,
                       Error *error);
/* The same without a site around it. `diff` may be NULL. For `is_range`, see Style. */
void add_lone_commit(Page *page, const json_t *commit, const CodeDiff *diff, bool is_range);
/* Lists the commits of the run being read. */
bool write_commit_list(Site *site, const Run *run, Error *error);
/* With many reports, this leads to their lists. */
bool write_project_list(Site *site, RunList runs, Error *error);
/* Finds a commit of any project by its id. */
bool write_commit_finder(Site *site, Error *error);
/* Of all reports, and with many, of each. */
bool write_overviews(Site *site, RunList runs, Error *error);
bool write_refactoring_pages(Site *site, RunList runs, Error *error);
bool write_type_pages(Site *site, Error *error);
bool write_mapping_pages(Site *site, Error *error);
/* Writes the code of a run's findings across commits, and keeps their rows. */
bool write_across_findings(Site *site, const Run *run, const json_t *fields, Error *error);
bool write_across_list(Site *site, Error *error);

void add_project_table(Page *page, Site *site, RunList runs);
/* With a column for each of a few runs. */
void add_type_table(Page *page, Site *site, RunList runs, const Tally *types);

/* The run's own overview. */
const char *project_link(Page *page, Site *site, const Run *run);
/* The list of a type's instances: those of one run, or with NULL, all. */
const char *type_link(Page *page, const Site *site, const Run *run, const char *type);
void add_commit_link(Page *page, const CommitEntry *entry);
/* To one finding of the commit: `kind` is 'r' for a refactoring, 't' for a type change, 'm' for a mapping. */
void add_finding_link(Page *page, const CommitEntry *entry, char kind, uint32_t number);
/* Links to the first few commits, and counts the rest. */
void add_commit_links(Page *page, const Site *site, const Support *support);
/* Opens a row that can be chosen by its finding's project and scope. */
void add_finding_row(Page *page, const CommitEntry *entry, CodeScope scope);
/* A cell with the date, the link to the finding and, if there are several, its project. */
void add_made_in(Page *page, const Site *site, const CommitEntry *entry, char kind, uint32_t number);
/* Whether the pair has a page: a bare type variable on a side says nothing outside its own class. */
bool pair_has_page(const PairTotal *pair);
/* "From → To", linked if the pair has a page. */
void add_pair_link(Page *page, const PairTotal *pair);
