#include "view/site/code/site_code.h"

#include "lang/languages.h"
#include "report/read/read.h"
#include "view/diff/diff.h"

#include <string.h>

enum {
    LARGEST_QUOTED_FILE = 16 << 20
};

Repo *site_code_repo(const SiteCode *self, const json_t *commit)
{
    ContentId id;
    Repo *found = NULL;
    Arena scratch = {0};
    Error absent;
    for (uint32_t i = 0; !found && i < self->repos.count; i++)
        if (id_parse(&id, field_text(commit, "sha1", "")) &&
            commit_read(&(Commit){0}, &scratch, self->repos.items[i], id, &absent))
            found = self->repos.items[i];
    arena_release(&scratch);
    return found;
}

void site_code_release(SiteCode *self)
{
    miner_release(&self->miner);
    word_filters_release(&self->words);
    arena_release(&self->arena);
    self->run = NULL;
}

static TextList globs_of(Arena *arena, const json_t *options, const char *key)
{
    TextList globs = {0};
    FOR_EACH_FIELD_ITEM (glob, options, key)
        if (json_is_string(glob))
            LIST_PUSH(arena, &globs, text_copy(arena, json_string_value(glob)));
    return globs;
}

/* What was left out of a report stays out of its pages. */
static void begin_run(SiteCode *self, const Run *run)
{
    site_code_release(self);
    json_auto_t *stored = run->options ? json_loads(run->options, 0, NULL) : NULL;
    self->run = run;
    self->viewing = (DiffOptions){.check = {.limits = DEFAULT_LIMITS, .word_filters = &self->words},
                                  .context = USUAL_CONTEXT};
    self->options = (MineOptions){
        .analysis = {.limits = DEFAULT_LIMITS,
                     .refactorings_only = true,
                     .viewer = diff_viewer(&self->viewing)},
        .encoding = run->encoding,
        .filter = path_filter_with(&self->arena, filter_of_languages(&self->arena, run->languages),
                                   globs_of(&self->arena, stored, "include"),
                                   globs_of(&self->arena, stored, "exclude")),
        .merges = field_is(stored, "merges", "own") ? MERGES_OWN : MERGES_FIRST_PARENT,
    };
    self->miner = miner_new(&self->options, NULL, self->threads);
    self->miner.match_threads = self->threads;
}

const CodeDiff *site_code_diff(SiteCode *self, Arena *arena, const Run *run, const json_t *commit)
{
    Repo *repo = status_of_commit(commit) <= COMMIT_PARTIAL ? site_code_repo(self, commit) : NULL;
    ContentId id, parent;
    Commit found;
    Error unreadable;
    if (!repo || !id_parse(&id, field_text(commit, "sha1", "")) ||
        !commit_read(&found, arena, repo, id, &unreadable))
        return NULL;
    if (self->run != run)
        begin_run(self, run);
    self->miner.repo = repo;
    CommitResult result = {0};
    if (!id_parse(&parent, field_text(commit, "parent", "")) ||
        (found.parents.count && id_equal(parent, found.parents.items[0]))) {
        mine_commit(&result, arena, &self->miner, id);
        return result.analysis.view;
    }
    /* `diff` compares a commit with any other. */
    Change change;
    Snapshot *before = snapshot_of_commit(arena, repo, parent, &unreadable);
    const bool compared = before &&
                          change_between(&change, arena, before, snapshot_of_tree(arena, repo, found.tree),
                                         &self->options.filter, &unreadable) &&
                          mine_change(&result, arena, &self->miner, &change, &unreadable);
    return compared ? result.analysis.view : NULL;
}

const char *site_code_lines(const SiteCode *self, Arena *arena, const Run *run, const json_t *location)
{
    Repo *repo = site_code_repo(self, location);
    ContentId id;
    Error unreadable;
    Snapshot *files = repo && id_parse(&id, field_text(location, "sha1", ""))
                          ? snapshot_of_commit(arena, repo, id, &unreadable)
                          : NULL;
    Entry file;
    Bytes text;
    if (!files || !snapshot_find(&file, arena, files, field_text(location, "filePath", "")) ||
        file.is_folder || !snapshot_read(&text, arena, files, &file, LARGEST_QUOTED_FILE, &unreadable) ||
        !text.data || !text_prepare(&text, arena, run->encoding, &unreadable))
        return NULL;
    const char *start = text.data, *end = text.data;
    for (uint32_t line = 1; *end && line <= field_count(location, "endLine", 0); line++) {
        start = line == field_count(location, "startLine", 1) ? end : start;
        end += strcspn(end, "\n");
        end += *end == '\n';
    }
    g_autofree char *lines = g_utf8_make_valid(start, end - start);
    return text_copy(arena, g_strchomp(lines));
}
