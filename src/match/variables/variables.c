#include "match/variables/variables.h"

#include "match/variables/variable_steps.h"

/* A task may be run twice. */
static void forget_variables(CodePair *code)
{
    code->variables.count = code->groups.count = code->values.count = 0;
}

MemberEdit *match_variables(Scorer *self, UnitPair *pair)
{
    forget_variables(&pair->code);
    FOR_EACH (relocation, pair->relocations)
        forget_variables(&(*relocation)->code);
    pair_variables(self, pair);
    group_variables(self, &pair->code);
    MemberEdit *edit = edit_of(self->comparison, &self->aligner, pair);
    edit->log = self->log;
    find_named_values(edit);
    find_named_fields(edit);
    return edit;
}
