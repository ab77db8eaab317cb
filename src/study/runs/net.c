#include "study/runs/net.h"

#include "study/runs/tally.h"
#include "study/runs/window.h"

/* One change, with all that make it, undo it and make it again. */
typedef struct NetChange {
    NetCommit *standing; /* the commit by which it is in the code now; or NULL */
} NetChange;

struct NetCommit {
    uint64_t sha, revert_of, repeat_of; /* as keys; 0 for none */
    PatchId patch;
    int64_t report_end;
    uint32_t place;
    NetChange *change; /* once it is settled */
    bool undoes, is_cancelled;
};

static uint64_t sha_key(const char *sha)
{
    return *sha ? texts_key(sha, NULL) : 0;
}

bool net_history_read(NetHistory *self, ReportReader *reader, Error *error)
{
    Window window = {0};
    Arena scratch = {0};
    uint32_t first = self->commits.count;
    json_t *commit = NULL;
    bool ok;
    report_reader_skip_locations(reader);
    while ((ok = report_reader_next(&commit, reader, error)) && commit) {
        window_add_commit(&window, &scratch, commit);
        const NetCommit read = {
            .sha = sha_key(field_text(commit, "sha1", "")),
            .revert_of = sha_key(field_text(commit, "revertOf", "")),
            .repeat_of = sha_key(field_text(commit, "repeatOf", "")),
            .patch = patch_of_commit(commit),
            .place = self->commits.count,
        };
        if (read.sha && status_of_commit(commit) <= COMMIT_PARTIAL)
            LIST_PUSH(self->arena, &self->commits, arena_copy(self->arena, &read, sizeof read));
    }
    for (uint32_t i = first; i < self->commits.count; i++)
        self->commits.items[i]->report_end = window.latest_time;
    arena_release(&scratch);
    return ok;
}

static int earlier_first(const void *left, const void *right)
{
    const NetCommit *a = *(NetCommit *const *)left, *b = *(NetCommit *const *)right;
    return a->report_end != b->report_end ? ORDER(a->report_end, b->report_end) : ORDER(a->place, b->place);
}

/* Patch ids also reach into other reports, where the marks of one report do not. */
static void join_change(NetHistory *self, const Table *by_patch, NetCommit *commit)
{
    const NetCommit *same = table_first(by_patch, patch_id_key(commit->patch));
    same = same ? same : table_first(&self->by_sha, commit->repeat_of);
    const NetCommit *opposite = table_first(by_patch, patch_id_key(patch_id_reversed(commit->patch)));
    opposite = opposite ? opposite : table_first(&self->by_sha, commit->revert_of);
    commit->change = same ? same->change : opposite ? opposite->change : ARENA_NEW(self->arena, NetChange);
    commit->undoes = same ? same->undoes : opposite && !opposite->undoes;
}

void net_history_settle(NetHistory *self)
{
    Table by_patch = {0};
    LIST_SORT(&self->commits, earlier_first);
    FOR_EACH (each, self->commits) {
        NetCommit *commit = *each;
        if (table_first(&self->by_sha, commit->sha))
            continue;
        join_change(self, &by_patch, commit);
        NetCommit **standing = &commit->change->standing;
        commit->is_cancelled = commit->undoes || *standing;
        if (commit->undoes && *standing)
            (*standing)->is_cancelled = true;
        if (commit->undoes || !*standing)
            *standing = commit->undoes ? NULL : commit;
        table_add(&self->by_sha, self->arena, commit->sha, commit);
        if (!patch_id_is_empty(commit->patch))
            table_add(&by_patch, self->arena, patch_id_key(commit->patch), commit);
    }
}

bool net_history_cancels(const NetHistory *self, const char *sha)
{
    const NetCommit *commit = table_first(&self->by_sha, sha_key(sha));
    return commit && commit->is_cancelled;
}
