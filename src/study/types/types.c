#include "study/types/types.h"

#include "mine/type_name.h"

static bool add_commit(void *totals, const CommitRef *ref, const json_t *commit, bool repeated, Error *error)
{
    (void)error;
    if (!repeated)
        type_totals_add(totals, ref, commit);
    return true;
}

static bool end_run(void *totals, const Run *run, const json_t *fields, Error *error)
{
    (void)error;
    type_totals_end_run(totals, run, fields);
    return true;
}

RunVisitor type_totals_visitor(TypeTotals *totals)
{
    return (RunVisitor){.context = totals, .commit = add_commit, .end = end_run};
}

static bool is_selected(const char *type, TextList patterns)
{
    FOR_EACH (pattern, patterns) {
        if (type_name_matches(type, *pattern))
            return true;
    }
    return !patterns.count;
}

TypeListing list_type_pairs(TypeTotals *totals, const TypeSelection *selection)
{
    type_totals_finish(totals);
    Arena *arena = totals->arena;
    TextList from = selection->from, to = selection->to;
    TypeListing listing = {.with_edits = from.count || to.count};
    Table listed = {0};
    FOR_EACH (each, totals->pairs) {
        PairTotal *pair = *each;
        if (listing.pairs.count < selection->top && pair->instances.count >= selection->min_count &&
            support_projects(&pair->instances, arena).count >= selection->min_projects &&
            is_selected(pair->from, from) && is_selected(pair->to, to)) {
            LIST_PUSH(arena, &listing.pairs, pair);
            table_add(&listed, arena, pointer_key(pair), pair);
        }
    }
    FOR_EACH (library, totals->libraries) {
        bool is_listed = false;
        FOR_EACH (pair, (*library)->pairs)
            is_listed = is_listed || table_first(&listed, pointer_key(*pair));
        if (is_listed)
            LIST_PUSH(arena, &listing.libraries, *library);
    }
    return listing;
}
