#include "match/variables/variables.h"

#include "match/variables/variable_steps.h"

static void forget_variables(CodePair *code)
{
    code->variables.count = code->groups.count = code->values.count = 0;
}

static void pair_anew(Scorer *self, const CallIndex *calls, UnitPair *pair)
{
    forget_variables(&pair->code);
    FOR_EACH (relocation, pair->relocations)
        forget_variables(&(*relocation)->code);
    pair_variables(self, calls, pair);
}

MemberEdit *match_variables(Scorer *self, const CallIndex *calls, UnitPair *pair)
{
    /* A task may be run twice. */
    if (pair->code.mapping->first)
        pair->code.mapping = pair->code.mapping->first;
    const uint32_t logged = self->log->weighings.count;
    pair_anew(self, calls, pair);
    Mapping *second = map_under_renaming(self, pair);
    if (second) {
        pair->code.mapping = second;
        self->log->weighings.count = logged;
        pair_anew(self, calls, pair);
    }
    group_variables(self, &pair->code);
    MemberEdit *edit = edit_of(self->comparison, &self->aligner, pair);
    edit->log = self->log;
    find_named_values(edit);
    find_named_fields(edit);
    return edit;
}
