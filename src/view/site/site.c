#include "view/site/site.h"

#include "view/site/assets/assets.h"
#include "view/site/code/literals.h"
#include "view/site/pages/pages.h"

#include <string.h>

bool site_open(Site *self, Arena *arena, const char *path, RepoList repos, uint32_t report_count,
               Error *error)
{
    *self = (Site){
        .arena = arena,
        .code.repos = repos,
        .has_many_reports = report_count > 1,
        .types = {.arena = arena, .keep_declarations = true},
        .rules.arena = arena,
    };
    return site_folder_open(&self->folder, path, error);
}

void site_close(Site *self)
{
    site_folder_close(&self->folder);
    site_code_release(&self->code);
    arena_release(&self->run_arena);
}

static bool add_commit(void *site, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    return write_commit_page(site, gather_commit(site, ref, commit, repeated), commit, error);
}

static bool end_run(void *site, const Run *run, const json_t *fields, Error *error)
{
    Site *self = site;
    if (self->run_hides_code || self->rows.count == 0)
        hide_literals(fields);
    self->run_hides_code = false;
    type_totals_end_run(&self->types, run, fields);
    bool ok = write_across_findings(self, run, fields, error) && write_commit_list(self, run, error);
    arena_release(&self->run_arena);
    memset(&self->rows, 0, sizeof self->rows);
    self->entry_by_sha = (Table){0};
    self->origin = (Origin){0};
    return ok;
}

RunVisitor site_visitor(Site *self)
{
    return (RunVisitor){.context = self, .commit = add_commit, .end = end_run, .needs_locations = true};
}

static bool write_asset(Site *self, const char *name, const unsigned char *text, Error *error)
{
    return site_folder_write(&self->folder, name, (const char *)text, strlen((const char *)text), error);
}

bool site_finish(Site *self, RunList runs, Error *error)
{
    type_totals_finish(&self->types);
    tally_sort(&self->activity.refactorings);
    rule_book_finish(&self->rules);
    return write_asset(self, "site.css", site_css, error) && write_asset(self, "site.js", site_js, error) &&
           write_asset(self, "diff.css", diff_css, error) && write_asset(self, "diff.js", diff_js, error) &&
           (!self->has_many_reports || write_project_list(self, runs, error)) &&
           write_commit_finder(self, error) && write_refactoring_pages(self, runs, error) &&
           write_type_pages(self, error) && write_mapping_pages(self, error) &&
           write_across_list(self, error) && write_overviews(self, runs, error) &&
           site_folder_publish(&self->folder, error);
}
