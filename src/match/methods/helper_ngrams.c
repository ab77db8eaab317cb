#include "match/methods/likeness.h"
#include "match/pairs/ngrams.h"
#include "match/pairs/signature.h"
#include "model/call.h"

#include <glib.h>

static UnitList unpaired_callees(Comparison *comparison, Unit *unit)
{
    enum {
        MOST_HELPERS = 24,
        MOST_NAMESAKES = 64
    };
    UnitList helpers = {0};
    FOR_EACH_NODE (node, unit->syntax->body) {
        const PointerList named = node->kind == NODE_CALL
                                      ? table_all(&comparison->units_by_name[unit->side], node->name.hash)
                                      : (PointerList){0};
        for (uint32_t i = 0; i < MIN(named.count, MOST_NAMESAKES) && helpers.count < MOST_HELPERS; i++) {
            Unit *helper = named.items[i];
            bool wanted = helper != unit && helper->owner == unit->owner && helper->kind == MEMBER_METHOD &&
                          unit_is_open(helper) && call_fits(node, unit_syntax(helper));
            FOR_EACH (known, helpers)
                wanted = wanted && *known != helper;
            if (wanted)
                LIST_PUSH(comparison->arena, &helpers, helper);
        }
    }
    return helpers;
}

HashList ngrams_with_helpers(Comparison *comparison, Unit *unit)
{
    const Ngrams *own = unit_ngrams(unit);
    if (own->with_helpers.count || !own->code.count)
        return own->with_helpers;
    const UnitList helpers = unpaired_callees(comparison, unit);
    HashList all = {0};
    for (uint32_t i = 0; helpers.count && i <= helpers.count; i++) {
        const HashList code = unit_ngrams(i ? helpers.items[i - 1] : unit)->code;
        if (budget_spend(comparison->aligner.budget, 8 * (uint64_t)code.count))
            FOR_EACH (ngram, code)
                LIST_PUSH(comparison->arena, &all, *ngram);
    }
    unit->ngrams->with_helpers = all.count ? labels_sorted(all) : own->code;
    return own->with_helpers;
}
