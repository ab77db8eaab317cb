#include "match/methods/likeness.h"
#include "match/pairs/ngrams.h"
#include "match/pairs/signature.h"
#include "model/call.h"

#include <glib.h>

static UnitList unpaired_callees(Scorer *self, Unit *unit)
{
    enum {
        MOST_HELPERS = 24,
        MOST_NAMESAKES = 64
    };
    UnitList helpers = {0};
    FOR_EACH_NODE (node, unit->syntax->body) {
        const PointerList named = node->kind == NODE_CALL
                                      ? members_named(self->comparison, unit->owner, node->name.hash)
                                      : (PointerList){0};
        for (uint32_t i = 0; i < MIN(named.count, MOST_NAMESAKES) && helpers.count < MOST_HELPERS; i++) {
            Unit *helper = named.items[i];
            bool wanted = helper != unit && helper->kind == MEMBER_METHOD && unit_is_open(helper) &&
                          call_fits(node, unit_syntax(helper));
            FOR_EACH (known, helpers)
                wanted = wanted && *known != helper;
            if (wanted)
                LIST_PUSH(self->arena, &helpers, helper);
        }
    }
    return helpers;
}

HashList ngrams_with_helpers(Scorer *self, Unit *unit)
{
    const HashList own = unit_ngrams(unit)->code;
    const HashList *known = own.count ? table_first(&self->task_memo, pointer_key(unit)) : &own;
    if (known)
        return *known;
    const UnitList helpers = unpaired_callees(self, unit);
    HashList all = {0};
    for (uint32_t i = 0; helpers.count && i <= helpers.count; i++) {
        const HashList code = i ? unit_ngrams(helpers.items[i - 1])->code : own;
        if (budget_spend(self->aligner.budget, 8 * (uint64_t)code.count))
            FOR_EACH (ngram, code)
                LIST_PUSH(self->arena, &all, *ngram);
    }
    all = all.count ? labels_sorted(all) : own;
    table_add(&self->task_memo, self->arena, pointer_key(unit), arena_copy(self->arena, &all, sizeof all));
    return all;
}
