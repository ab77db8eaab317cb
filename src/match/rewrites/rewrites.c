#include "match/rewrites/rewrites.h"

#include "match/rewrites/searches.h"

void find_rewrites(const MemberEdit *edit)
{
    edit->pair->rewrites = (CodeRewriteList){0};
    find_try_rewrites(edit);
    find_condition_rewrites(edit);
    find_lambda_rewrites(edit);
    find_assumptions(edit);
    find_rewritten_calls(edit);
}
