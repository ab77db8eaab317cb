#include "match/variables/variables.h"

#include "match/variables/variable_steps.h"

void match_variables(Comparison *self, UnitPair *pair)
{
    budget_enter(self->aligner.budget, pair->code.unit[AFTER]->owner->type->file->path);
    pair_variables(self, pair);
    group_variables(self, &pair->code);
    pair->edit = edit_of(self, pair);
    find_named_values(pair->edit);
    find_named_fields(pair->edit);
}
