#include "mine/across/ledger.h"

#include "match/comparison.h"

#include <glib.h>

/* What the search takes: its events and tables, and the join's features and index. */
enum {
    SEARCH_BYTES_PER_CHANGE = 256,
    SEARCH_BYTES_PER_TEXT = 320,
    SEARCH_BYTES_PER_TOKEN = 8
};

static bool check_bytes(uint64_t bytes, uint64_t limit, Error *error)
{
    if (bytes <= limit)
        return true;
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return error_set(error,
                     "--across: the methods of this history take over %s of memory; raise --max-memory, or "
                     "leave out generated code with --exclude",
                     size);
}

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

typedef struct CounterpartSearch {
    const Miner *miner;
    const Change *change;
    const Table *changes;
} CounterpartSearch;

static bool find_counterparts(void *context, Meter *meter, unsigned threads, Error *error)
{
    const CounterpartSearch *self = context;
    const CompareOptions options = {
        .work = self->miner->options->analysis.limits.work, .threads = threads, .meter = meter};
    Comparison *comparison = comparison_new(self->miner->reader, self->change, &options, error);

    if (!comparison)
        return false;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, comparison->classes[side])
            note_counterparts(self->changes, *class);
    comparison_free(comparison);
    return true;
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
    Error told_when_mined;
    if (has_lone && has_side[BEFORE] && has_side[AFTER] &&
        !miner_within_memory(miner, change, find_counterparts, &(CounterpartSearch){miner, change, &changes},
                             &told_when_mined))
        FOR_EACH (method, methods)
            method->doubtful |= !method->before || !method->after;
    arena_release(&scratch);
}

/* One file is held at a time. */
static bool read_methods(MethodChangeList *out, Arena *arena, const Miner *miner, const Change *change,
                         Error *error)
{
    LexedMethods lexed = {.arena = arena, .with_text = true, .with_old_sites = true};

    FOR_EACH (file, change->source_files) {
        FileSet *files = file_set_new(miner->reader);
        const SourceFile *before = NULL, *after = NULL;
        ReadStatus status = READ_OK;
        if (file->before.path)
            status = file_set_read(&before, files, change->before, &file->before, error);
        if (file->after.path && status == READ_OK)
            status = file_set_read_version(&after, files, change->after, &file->after, before, error);
        if (status == READ_OK)
            method_changes_between(out, arena, &lexed, before, after);
        file_set_free(files);
        if (status == READ_FAILED) {
            *out = (MethodChangeList){0};
            return true;
        }
        if (!check_bytes(arena->reserved, miner->options->analysis.limits.memory, error))
            return false;
    }
    ask_comparison(*out, miner, change);
    return true;
}

bool ledger_read_commit(LedgerCommitList *out, Arena *arena, const Miner *miner, ContentId id, bool is_first,
                        Error *error)
{
    const MineOptions *options = miner->options;
    Commit commit;
    Change change;

    if (!commit_read(&commit, arena, miner->repo, id, error))
        return true;
    if (is_first && commit.parents.count > 0 && !commit.is_boundary) {
        LedgerCommit parent = {.id = commit.parents.items[0]};
        Snapshot *start = snapshot_of_commit(arena, miner->repo, parent.id, error);
        if (start && change_between(&change, arena, NULL, start, &options->filter, error)) {
            if (!read_methods(&parent.methods, arena, miner, &change, error))
                return false;
            LIST_PUSH(arena, out, parent);
        }
    }

    LedgerCommit own = {.id = id, .time = commit.time, .parents = commit.parents};
    /* A merge repeats what its branch did, which is news only if the branch is not mined. */
    if ((commit.parents.count < 2 || commit.is_boundary || options->first_parent) &&
        change_of_commit(&change, arena, miner->repo, &commit, 0, &options->filter, error) &&
        !read_methods(&own.methods, arena, miner, &change, error))
        return false;
    LIST_PUSH(arena, out, own);
    return true;
}

static const char *shared_text(Ledger *self, const char *text)
{
    Name name = name_of(text);
    const char *copy = table_first(&self->texts, name.hash);

    if (!copy) {
        copy = text_copy(&self->arena, text);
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
    const uint32_t known_texts = self->texts.used;
    copy->text = is_long(version) ? shared_text(self, version->text) : NULL;
    if (self->texts.used > known_texts)
        self->search_bytes += SEARCH_BYTES_PER_TEXT + (uint64_t)SEARCH_BYTES_PER_TOKEN * version->token_count;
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
    LedgerCommit copy = {.id = commit->id, .time = commit->time};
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
        self->search_bytes += SEARCH_BYTES_PER_CHANGE;
    }
    LIST_PUSH(&self->arena, &self->commits, copy);
    arena_release(&scratch);
}

uint64_t ledger_bytes(const Ledger *self)
{
    return self->arena.reserved + self->search_bytes;
}

bool ledger_check(const Ledger *self, uint64_t limit, Error *error)
{
    return check_bytes(ledger_bytes(self), limit, error);
}

void ledger_release(Ledger *self)
{
    arena_release(&self->arena);
    *self = (Ledger){0};
}
