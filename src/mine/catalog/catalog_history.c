/* Goes through a history's steps in the order of its commits, and lists the versions that are new. */
#include "mine/catalog/history_steps.h"

#include <string.h>

typedef struct HistoryListing {
    Arena arena;
    Catalog *catalog;
    HistorySteps steps;
    Table codes;   /* the ClassSite that first held each */
    Table holders; /* the other classes, by code and class */
    Lineage lineage;
} HistoryListing;

/* True the first time that the version's class holds its code, which `first` held before any other. */
static bool is_new_holder(HistoryListing *self, const MethodVersion *version, const ClassSite *first)
{
    const uint64_t key = hash_combine(version->code, name_of(version->owner->name).hash);

    if (strcmp(first->name, version->owner->name) == 0 || table_first(&self->holders, key))
        return false;
    table_add(&self->holders, &self->arena, key, self);
    return true;
}

/* `removed` has the codes that the commit removes, and `moved` those of them that have turned up again. */
static bool is_new(HistoryListing *self, const MethodVersion *version, bool in_merge, const Table *removed,
                   Table *moved, Arena *scratch)
{
    const ClassSite *first = table_first(&self->codes, version->code);
    bool has_moved = table_all(moved, version->code).count < table_all(removed, version->code).count;

    if (has_moved)
        table_add(moved, scratch, version->code, version);
    if (!first)
        table_add(&self->codes, &self->arena, version->code, version->owner);
    /* A revert or a cherry-pick brings back a version that its class has held before. */
    return !first || (is_new_holder(self, version, first) && !has_moved && !in_merge);
}

static void follow_methods(HistoryListing *self, const CommitSteps *commit, Arena *scratch)
{
    ArrivalList arrivals = {0};
    DepartureList departures = {0};

    for (const Step *step = commit->steps; step < commit->steps + commit->count; step++) {
        for (uint32_t i = 0; i < step->added_count; i++)
            LIST_PUSH(scratch, &arrivals, &step->added[i]);
        for (uint32_t i = 0; i < step->removed_count; i++)
            LIST_PUSH(scratch, &departures, step->removed[i]);
    }
    lineage_follow(&self->lineage, arrivals, departures);
}

static bool add_commit(HistoryListing *self, uint32_t index, Error *error)
{
    const CommitSteps *commit = &self->steps.commits[index];
    const Step *end = commit->steps + commit->count;
    Catalog *catalog = self->catalog;
    IdText id = id_text(self->steps.ids.items[index]);
    Arena scratch = {0};
    const char *label = commit_label(&scratch, &self->steps, index);
    const bool is_tip = index >= self->steps.first_tip;
    Table removed = {0}, moved = {0};
    uint32_t removed_count = 0;
    bool ok = true;

    if (catalog->options.by_method && !is_tip)
        follow_methods(self, commit, &scratch);
    for (const Step *step = commit->steps; step < end; step++)
        removed_count += step->removed_count;
    table_reserve(&removed, &scratch, removed_count);
    for (const Step *step = commit->steps; step < end; step++) {
        for (uint32_t i = 0; i < step->removed_count; i++)
            table_add(&removed, &scratch, step->removed[i].code, step);
        for (uint32_t i = 0; i < step->added_count; i++)
            table_prefetch(&self->codes, step->added[i].version.code);
    }
    for (const Step *step = commit->steps; step < end; step++) {
        CatalogEntry where = {.source = self->steps.source, .commit = id.text, .is_current = is_tip};
        if (step->skipped)
            LIST_PUSH(&catalog->arena, &catalog->skipped,
                      arena_format(&catalog->arena, "%s:%s", label, step->skipped));
        if (step->added_count)
            where.id = arena_format(&scratch, "%s:%s", label, step->file.after.path);
        for (Arrival *method = step->added; ok && method < step->added + step->added_count; method++) {
            const bool is_listed =
                is_tip ? lineage_settle(&self->lineage, method)
                       : catalog->options.by_method ||
                             is_new(self, &method->version, commit->is_merge, &removed, &moved, &scratch);
            where.method = method->method;
            ok = !is_listed || catalog_add_method(catalog, where, &method->version, method->features, error);
        }
    }
    arena_release(&scratch);
    return ok;
}

bool catalog_add_history(Catalog *self, const char *path, Error *error)
{
    HistoryListing listing = {
        .catalog = self, .steps.source = path, .lineage.method_count = self->method_count};
    bool ok = history_steps_read(&listing.steps, self, error);

    if (!self->options.by_method)
        table_reserve(&listing.codes, &listing.arena, (uint32_t)listing.steps.versions);
    for (uint32_t commit = 0; ok && commit < listing.steps.ids.count; commit++)
        ok = add_commit(&listing, commit, error);
    self->method_count = listing.lineage.method_count;
    lineage_release(&listing.lineage);
    arena_release(&listing.steps.arena);
    arena_release(&listing.arena);
    return ok;
}
