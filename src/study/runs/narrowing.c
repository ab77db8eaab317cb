#include "study/runs/narrowing.h"

static const char *path_of_side(const json_t *finding, const char *one, const char *list)
{
    const json_t *location = json_object_get(finding, one);
    return field_text(location ? location : json_array_get(json_object_get(finding, list), 0), "filePath",
                      NULL);
}

static CodeScope settle_scope(json_t *finding, CodeScope otherwise)
{
    CodeScope scope;
    if (scope_named(&scope, field_text(finding, "scope", NULL)))
        return scope;
    const char *path = path_of_side(finding, "rightSideLocation", "rightSideLocations");
    path = path ? path : path_of_side(finding, "leftSideLocation", "leftSideLocations");
    scope = path ? scope_of_path(path) : otherwise;
    json_object_set_new(finding, "scope", json_string(scope_name(scope)));
    return scope;
}

bool narrowing_keeps_type(const Narrowing *self, const char *type)
{
    bool is_kept = self->types.count == 0 || !type;
    FOR_EACH (kept, self->types)
        is_kept = is_kept || g_ascii_strcasecmp(*kept, type) == 0;
    return is_kept;
}

static void narrow_list(json_t *owner, const char *key, const Narrowing *narrowing, CodeScope otherwise)
{
    if (!json_is_array(json_object_get(owner, key)))
        return;
    json_t *kept = json_array();
    FOR_EACH_FIELD_ITEM (finding, owner, key) {
        CodeScope scope = settle_scope(finding, otherwise);
        if (narrowing->left_out[scope] || !narrowing_keeps_type(narrowing, field_text(finding, "type", NULL)))
            continue;
        narrow_list(finding, "mappings", narrowing, scope);
        json_array_append(kept, finding);
    }
    json_object_set_new(owner, key, kept);
}

void narrow_findings(json_t *owner, const Narrowing *narrowing, bool is_cancelled)
{
    static const Narrowing nothing = {.left_out = {true, true, true}};
    narrowing = is_cancelled ? &nothing : narrowing;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (metric_names[metric].list)
            narrow_list(owner, metric_names[metric].list, narrowing, SCOPE_MAIN);
    json_t *lines = json_object_get(owner, "lines");
    for (CodeScope scope = 0; lines && scope < SCOPE_COUNT; scope++)
        if (narrowing->left_out[scope])
            json_object_del(lines, scope_name(scope));
}

bool narrowing_selects_scopes(const Narrowing *self)
{
    return self->left_out[SCOPE_MAIN] || self->left_out[SCOPE_TEST] || self->left_out[SCOPE_GENERATED];
}

void narrowing_record(const Narrowing *self, Run *run, Arena *arena)
{
    if (self->types.count > 0) {
        TextList mined = {0};
        FOR_EACH (type, self->types)
            if (run_measures(run, METRIC_REFACTORINGS, *type))
                LIST_PUSH(arena, &mined, *type);
        /* An empty list would stand for all types. */
        run->measures[METRIC_REFACTORINGS].is_unknown |= mined.count == 0;
        if (mined.count > 0)
            run_add_option(run, arena, "types", texts_json(mined));
    }
    if (self->net)
        run_add_option(run, arena, "net", json_true());
    if (!narrowing_selects_scopes(self))
        return;
    json_t *scopes = json_array();
    for (CodeScope scope = 0; scope < SCOPE_COUNT; scope++)
        if (!self->left_out[scope])
            json_array_append_new(scopes, json_string(scope_name(scope)));
    run_add_option(run, arena, "scope", scopes);
}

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
