#include "match/rewrites/rewrites.h"

#include "match/rewrites/searches.h"

void find_rewrites(Comparison *self, UnitPair *pair)
{
    budget_enter(self->aligner.budget, pair->code.unit[AFTER]->owner->type->file->path);
    find_try_rewrites(pair->edit);
    find_condition_rewrites(pair->edit);
    find_lambda_rewrites(pair->edit);
    find_assumptions(pair->edit);
}
