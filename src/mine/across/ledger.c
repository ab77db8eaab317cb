#include "mine/across/ledger.h"

#include <string.h>

static MethodChangeList methods_changed(Arena *arena, const Miner *miner, const Change *change)
{
    MethodChanges changes;
    Error error;
    bool ok = method_changes_read(&changes, arena, &(LexedMethods){.arena = arena, .with_text = true},
                                  miner->reader, change, &error);

    return ok ? changes.methods : (MethodChangeList){0};
}

LedgerCommitList ledger_read_commit(Arena *arena, const Miner *miner, ContentId id, bool is_first)
{
    const MineOptions *options = miner->options;
    LedgerCommitList list = {0};
    Commit commit;
    Change change;
    Error error;

    if (!commit_read(&commit, arena, miner->repo, id, &error))
        return list;
    if (is_first && commit.parents.count > 0 && !commit.is_boundary) {
        Snapshot *start = snapshot_of_commit(arena, miner->repo, commit.parents.items[0], &error);
        if (start && change_between(&change, arena, NULL, start, &options->filter, &error))
            LIST_PUSH(arena, &list,
                      (LedgerCommit){.id = commit.parents.items[0],
                                     .methods = methods_changed(arena, miner, &change)});
    }

    LedgerCommit own = {.id = id, .parents = commit.parents};
    /* A merge repeats what its branch did, which is news only if the branch is not mined. */
    if ((commit.parents.count < 2 || commit.is_boundary || options->first_parent) &&
        change_of_commit(&change, arena, miner->repo, &commit, 0, &options->filter, &error))
        own.methods = methods_changed(arena, miner, &change);
    LIST_PUSH(arena, &list, own);
    return list;
}

static const char *shared_text(Ledger *self, const char *text)
{
    Name name = name_of(text);
    const char *copy = table_first(&self->texts, name.hash);

    if (!copy) {
        copy = arena_text(&self->arena, text, strlen(text));
        table_add(&self->texts, &self->arena, name.hash, copy);
    }
    return copy;
}

static bool is_long(const MethodVersion *version)
{
    return version && !version->is_constructor && version->token_count >= LEDGER_MIN_TOKENS;
}

static const MethodVersion *copy_version(Ledger *self, const MethodVersion *version, Table *sites,
                                         Arena *scratch)
{
    if (!version)
        return NULL;

    MethodVersion *copy = arena_copy(&self->arena, version, sizeof(MethodVersion));
    copy->name = shared_text(self, version->name);
    copy->text = is_long(version) ? shared_text(self, version->text) : NULL;
    copy->owner = table_first(sites, pointer_key(version->owner));
    if (!copy->owner) {
        ClassSite *site = arena_copy(&self->arena, version->owner, sizeof(ClassSite));
        site->path = shared_text(self, site->path);
        site->name = shared_text(self, site->name);
        table_add(sites, scratch, pointer_key(version->owner), site);
        copy->owner = site;
    }
    return copy;
}

void ledger_add(Ledger *self, const LedgerCommit *commit)
{
    LedgerCommit copy = {.id = commit->id};
    Arena scratch = {0};
    Table sites = {0};

    FOR_EACH (parent, commit->parents)
        LIST_PUSH(&self->arena, &copy.parents, *parent);
    FOR_EACH (change, commit->methods) {
        if (!is_long(change->before) && !is_long(change->after))
            continue;
        MethodChange kept = *change;
        kept.before = copy_version(self, change->before, &sites, &scratch);
        kept.after = copy_version(self, change->after, &sites, &scratch);
        LIST_PUSH(&self->arena, &copy.methods, kept);
    }
    LIST_PUSH(&self->arena, &self->commits, copy);
    arena_release(&scratch);
}

void ledger_release(Ledger *self)
{
    arena_release(&self->arena);
    *self = (Ledger){0};
}
