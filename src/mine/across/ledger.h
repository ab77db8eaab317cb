/* What --across keeps of each commit: the methods that it adds, removes and edits. It needs no repository
 * afterwards, so shards can carry it to `merge`. */
#pragma once

#include "mine/method_changes.h"
#include "mine/miner.h"

enum {
    LEDGER_MIN_TOKENS = 30 /* shorter methods are alike by chance */
};

typedef struct LedgerCommit {
    ContentId id;
    int64_t time; /* 0 if it is not known */
    IdList parents;
    MethodChangeList methods;
} LedgerCommit;

typedef LIST(LedgerCommit) LedgerCommitList;

/* A zeroed ledger is empty and ready. */
typedef struct Ledger {
    Arena arena;
    LedgerCommitList commits; /* parents first */
    Table texts;              /* one copy of each, by hash */
    uint64_t search_bytes;    /* that across_find will take for it, apart from the pairs */
} Ledger;

/* Reads one commit for ledger_add. Before the first of a range comes its parent, as if that added all its
 * code. What cannot be read is left out: mining the commit reports it. Fails if the commit's methods alone
 * pass the limit on memory. */
bool ledger_read_commit(LedgerCommitList *out, Arena *arena, const Miner *miner, ContentId id, bool is_first,
                        Error *error);
/* Copies the commit, without constructors and changes to short methods. */
void ledger_add(Ledger *self, const LedgerCommit *commit);
/* The memory that it takes, and that its search will. */
uint64_t ledger_bytes(const Ledger *self);
/* Returns false, with an error, if those bytes are more than `limit`. */
bool ledger_check(const Ledger *self, uint64_t limit, Error *error);
void ledger_release(Ledger *self);
