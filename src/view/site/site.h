/* Static pages from reports. A commit's page is written soon after the commit is read; the pages that total
 * them come at the end. */
#pragma once

#include "view/site/pages/gathered.h"

/* Close it whether or not this succeeds. */
bool site_open(Site *self, Arena *arena, const char *path, RepoList repos, uint32_t report_count,
               unsigned jobs, Error *error);
RunVisitor site_visitor(Site *self);
/* Writes the remaining pages, and moves the site into place. */
bool site_finish(Site *self, RunList runs, Error *error);
void site_close(Site *self);
