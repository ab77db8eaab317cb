/* The driver: takes a list of commits through the miner on threads, hands each result to an output in
 * order, and ends with what needs the whole history. It knows no format, no file and no terminal. */
#pragma once

#include "mine/run/conclusion.h"
#include "mine/run/stats.h"
#include "source/git/history.h"

/* What to mine. All that it points to is borrowed. */
typedef struct RunPlan {
    MineOptions options;
    Repo *repo; /* NULL for folders and files */
    unsigned jobs;
    Joiner *joiner;                   /* for --across */
    const CommitSelection *selection; /* that gave the history; or NULL */
    IdList history;                   /* the whole range, in order */
    IdList commits;                   /* those to write: all of it, or a shard, or what --resume has left */
    uint32_t resumed_count;           /* the commits just before `commits` that the output already has */
    bool is_shard;
    bool counts_uses; /* of changed types, at the last commit of `history` */
    /* One change may take the place of the commits; `identity` then has its commit and parent. */
    const Change *change;
    CommitResult identity;
} RunPlan;

/* A commit's text is an array of GStrings, which begins with an empty one. A long text takes several, and so
 * is not copied as it grows, and fits in the memory that the comparison has just freed. */
typedef GPtrArray TextPieces;

/* Where the results go. Commits are rendered on the workers, so that only text waits for its turn. */
typedef struct RunOutput {
    void *context;
    /* On a worker. It may append nothing. */
    void (*render)(void *context, TextPieces *out, const CommitResult *result);
    /* On a worker. Whether an earlier run has mined this one of the plan's commits, and has counted it. */
    bool (*is_stored)(void *context, uint32_t index);
    bool (*render_stored)(void *context, GString *out, uint32_t index, Error *error);
    /* These two on the calling thread: each commit in order, and then the end. A stored one has no `patch`.
     */
    bool (*write)(void *context, uint32_t index, TextPieces *rendered, PatchId patch, Error *error);
    bool (*finish)(void *context, const Conclusion *conclusion, Error *error);
} RunOutput;

/* Whoever waits for the run. It is called on the calling thread. */
typedef struct RunWatcher {
    void *context;
    void (*show_progress)(void *context, uint32_t done, uint32_t total);
    void (*hide_progress)(void *context);
    /* A commit that was not mined in full, as in "commit 3f2a... is partial: A.java: too large". */
    void (*warn)(void *context, const char *text);
} RunWatcher;

/* Adds to `record`, which may hold stored commits already, and to `stats`. */
bool run_plan(RunRecord *record, RunStats *stats, const RunPlan *plan, const RunOutput *output,
              const RunWatcher *watcher, Error *error);

/* peer_plans.c: these set a plan's commits to those that RefactoringMiner's command lines take, in its order.
 */

/* A merge is compared with the parent of that index. */
bool plan_peer_commit(RunPlan *plan, Arena *arena, const char *name, uint64_t parent, Error *error);
/* Every branch if `branch` is NULL. */
bool plan_peer_branch(RunPlan *plan, Arena *arena, const char *branch, Error *error);
bool plan_peer_pull_request(RunPlan *plan, Arena *arena, uint64_t number, Error *error);
/* With `with_start`, a START that is a sha means START^1..END, so a merge brings its whole branch. */
bool plan_peer_between(RunPlan *plan, Arena *arena, const char *const names[2], bool with_start,
                       Error *error);
