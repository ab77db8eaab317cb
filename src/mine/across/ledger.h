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
    IdList parents;
    MethodChangeList methods;
} LedgerCommit;

typedef LIST(LedgerCommit) LedgerCommitList;

/* A zeroed ledger is empty and ready. */
typedef struct Ledger {
    Arena arena;
    LedgerCommitList commits; /* parents first */
    Table texts;              /* one copy of each, by hash */
} Ledger;

/* Reads one commit for ledger_add. Before the first of a range comes its parent, as if that added all its
 * code. What cannot be read is left out: mining the commit reports it. */
LedgerCommitList ledger_read_commit(Arena *arena, const Miner *miner, ContentId id, bool is_first);
/* Copies the commit, without constructors and changes to short methods. */
void ledger_add(Ledger *self, const LedgerCommit *commit);
void ledger_release(Ledger *self);
