#include "view/site/site.h"

#include "base/parallel.h"
#include "view/site/assets/assets.h"
#include "view/site/code/literals.h"
#include "view/site/pages/pages.h"

#include <string.h>

enum {
    COMMITS_A_TASK = 16, /* neighbours share files, and so hit one thread's cache */
    TASKS_A_THREAD = 4
};

typedef struct WaitingCommit {
    const CommitRef *ref;
    json_t *commit;
    bool repeated;
    Arena arena;
    const CodeDiff *diff;
} WaitingCommit;

static bool open_code(Site *self, RepoList repos, unsigned threads, Error *error)
{
    self->code = ARENA_ARRAY(self->arena, SiteCode, threads);
    self->code[0] = (SiteCode){.repos = repos, .threads = threads};
    for (SiteCode *code = self->code + 1; code < self->code + threads; code++) {
        code->threads = threads;
        FOR_EACH (repo, repos) {
            Repo *own = repo_open_again(*repo, error);
            if (!own)
                return false;
            LIST_PUSH(self->arena, &code->repos, own);
        }
    }
    return true;
}

bool site_open(Site *self, Arena *arena, const char *path, RepoList repos, uint32_t report_count,
               unsigned jobs, Error *error)
{
    *self = (Site){
        .arena = arena,
        .has_many_reports = report_count > 1,
        .types = {.arena = arena, .keep_declarations = true},
        .rules.arena = arena,
    };
    return site_folder_open(&self->folder, path, error) &&
           open_code(self, repos, repos.count ? jobs : 1, error);
}

static void drop_waiting(Site *self)
{
    FOR_EACH (waiting, self->waiting) {
        json_decref(waiting->commit);
        arena_release(&waiting->arena);
    }
    self->waiting.count = 0;
}

void site_close(Site *self)
{
    site_folder_close(&self->folder);
    drop_waiting(self);
    for (unsigned i = 0; self->code && i < self->code->threads; i++) {
        site_code_release(&self->code[i]);
        for (uint32_t j = 0; i > 0 && j < self->code[i].repos.count; j++)
            repo_free(self->code[i].repos.items[j]);
    }
    arena_release(&self->run_arena);
}

static void compare_waiting(void *site, uint32_t task, unsigned worker)
{
    const Site *self = site;
    for (uint32_t i = task * COMMITS_A_TASK; i < MIN((task + 1) * COMMITS_A_TASK, self->waiting.count); i++) {
        WaitingCommit *waiting = &self->waiting.items[i];
        waiting->diff =
            site_code_diff(&self->code[worker], &waiting->arena, waiting->ref->run, waiting->commit);
    }
}

static bool write_waiting(Site *self, Error *error)
{
    parallel_for_deep(self->code->threads, limits_stack_bytes(&DEFAULT_LIMITS),
                      (self->waiting.count + COMMITS_A_TASK - 1) / COMMITS_A_TASK, compare_waiting, self);
    bool ok = true;
    FOR_EACH (each, self->waiting)
        ok = ok && write_commit_page(self, gather_commit(self, each->ref, each->commit, each->repeated),
                                     each->commit, each->diff, error);
    drop_waiting(self);
    return ok;
}

static bool add_commit(void *site, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    Site *self = site;
    const unsigned threads = self->code->threads;
    LIST_PUSH(self->arena, &self->waiting,
              (WaitingCommit){.ref = ref, .commit = json_incref((json_t *)commit), .repeated = repeated});
    return (threads > 1 && self->waiting.count < threads * TASKS_A_THREAD * COMMITS_A_TASK) ||
           write_waiting(self, error);
}

static bool end_run(void *site, const Run *run, const json_t *fields, Error *error)
{
    Site *self = site;
    if (!write_waiting(self, error))
        return false;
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
