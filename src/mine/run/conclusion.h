/* What can be said only once every commit of a history has been seen: the refactorings across commits, and
 * how far each changed type was left behind. One run concludes from its own record, and `merge` from the
 * records that the shards carry. */
#pragma once

#include "mine/across/across.h"
#include "mine/run/totals.h"

/* What is kept of the commits as they pass. */
typedef struct RunRecord {
    RunTotals totals;
    Ledger ledger; /* with --across */
    /* Qualified names to the number of their uses at the last commit; or NULL. It owns the names. */
    GHashTable *uses_at_tip;
} RunRecord;

void run_record_start(RunRecord *self);
void run_record_release(RunRecord *self);
/* Sets `uses_at_tip`, unless the commit cannot be read. A shard cannot know which types the others saw
 * change, so it asks for `every_type`. */
void run_record_count_uses(RunRecord *self, const Miner *miner, ContentId tip, bool every_type,
                           unsigned threads);
/* To set `uses_at_tip` from counts that were stored: begin it empty, then set each. */
void run_record_begin_uses(RunRecord *self);
void run_record_set_uses(RunRecord *self, const char *name, uint64_t count);

typedef struct UseCount {
    const char *name;
    uint64_t count;
} UseCount;

typedef LIST(UseCount) UseCountList; /* in the order of the names */

/* It points into its arena and into the record. */
typedef struct Conclusion {
    const CommitCounts *counts;
    UseCountList remaining_uses;    /* of each changed type; empty if the tip was not read */
    UseCountList remaining_imports; /* from each library of those types */
    bool has_across;
    AcrossFindingList across;
    /* What a shard carries for `merge`; else NULL. */
    const Ledger *ledger;
    const UseCountList *uses_at_tip;
} Conclusion;

/* With --across it needs the joiner, and fails only if that does. */
bool conclude_history(Conclusion *out, Arena *arena, const RunRecord *record, const MineOptions *options,
                      Joiner *joiner, unsigned threads, Error *error);
Conclusion conclude_shard(Arena *arena, const RunRecord *record, const MineOptions *options);
