/* The site's pages, and the links between them. */
#pragma once

#include "view/site/pages/gathered.h"

bool write_commit_page(Site *site, const CommitRow *row, const json_t *commit, Error *error);
/* The same without a site around it. `diff` may be NULL. */
void add_lone_commit(Page *page, const json_t *commit, const CodeDiff *diff);
/* Lists the commits of the run being read. */
bool write_commit_list(Site *site, const Run *run, Error *error);
/* With many reports, this leads to their lists. */
bool write_project_list(Site *site, RunList runs, Error *error);
bool write_overview(Site *site, RunList runs, Error *error);
bool write_type_pages(Site *site, Error *error);
bool write_mappings_page(Site *site, Error *error);
/* Keeps the rows for a run's findings across commits. */
void collect_across(Site *site, const Run *run, const json_t *fields);
bool write_across_page(Site *site, Error *error);

/* Where a run's commit pages and their list are, relative to the site's root. */
const char *site_run_folder(Site *site, const Run *run);
void add_project_table(Page *page, Site *site, RunList runs);
void add_commit_link(Page *page, const CommitEntry *entry);
/* Links to the first few commits, and counts the rest. */
void add_commit_links(Page *page, const Site *site, const Support *support);
/* Whether the pair has a page: a bare type variable on a side says nothing outside its own class. */
bool pair_has_page(const PairTotal *pair);
/* "From → To", linked if the pair has a page. */
void add_pair_link(Page *page, const PairTotal *pair);
