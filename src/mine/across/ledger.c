#include "mine/across/ledger.h"

#include "match/comparison.h"

#include <string.h>

static bool is_long(const MethodVersion *version)
{
    return version && !version->is_constructor && version->token_count >= LEDGER_MIN_TOKENS;
}

static uint64_t start_key(Side side, const char *path, Position start)
{
    return hash_combine(hash_combine(hash_combine(name_of(path).hash, side), start.line), start.column);
}

static MethodChange *change_of(const Table *changes, const Unit *unit)
{
    const SourceFile *file = unit->owner->type->file;
    return table_first(changes, start_key(unit->side, file->path, file_position(file, unit->member->offset)));
}

static void note_counterparts(const Table *changes, const Class *class)
{
    FOR_EACH (each, class->units) {
        const Unit *unit = *each;
        const bool explained = unit->kind == MEMBER_METHOD && (unit->pairs.count || unit->relocated);
        MethodChange *own = explained ? change_of(changes, unit) : NULL;
        if (!own || (own->before && own->after))
            continue;
        const MethodChange *other = unit->pairs.count ? change_of(changes, unit_partner(unit)) : NULL;
        other = other ? other : own;
        own->counterpart = (other->before ? other->before : other->after)->place;
    }
}

/* What the commit's own comparison explains must not be told otherwise across commits. */
static void ask_comparison(MethodChangeList methods, const Miner *miner, const Change *change)
{
    bool has_side[2] = {false, false};
    bool has_lone = false;
    Arena scratch = {0};
    Table changes = {0};
    FOR_EACH (method, methods) {
        const MethodVersion *const versions[2] = {method->before, method->after};
        for (Side side = BEFORE; side <= AFTER; side++) {
            const MethodVersion *version = versions[side];
            if (!version)
                continue;
            has_side[side] = true;
            has_lone |= is_long(version) && !versions[other_side(side)];
            const Position start = {version->extent.start_line, version->extent.start_column};
            table_add(&changes, &scratch, start_key(side, version->owner->path, start), method);
        }
    }
    Error error;
    const CompareOptions options = {.work = miner->options->analysis.limits.work};
    Comparison *comparison = has_lone && has_side[BEFORE] && has_side[AFTER]
                                 ? comparison_new(miner->reader, change, &options, &error)
                                 : NULL;
    for (Side side = BEFORE; comparison && side <= AFTER; side++)
        FOR_EACH (class, comparison->classes[side])
            note_counterparts(&changes, *class);
    comparison_free(comparison);
    arena_release(&scratch);
}

static MethodChangeList methods_changed(Arena *arena, const Miner *miner, const Change *change)
{
    MethodChanges changes;
    Error error;
    bool ok = method_changes_read(&changes, arena,
                                  &(LexedMethods){.arena = arena, .with_text = true, .with_old_sites = true},
                                  miner->reader, change, &error);

    if (!ok)
        return (MethodChangeList){0};
    ask_comparison(changes.methods, miner, change);
    return changes.methods;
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
