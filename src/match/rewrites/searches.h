/* The searches of find_rewrites, a file each, and what they share. Each reads one MemberEdit, and adds to the
 * rewrites of its pair. */
#pragma once

#include "match/pairs/edit.h"

void find_try_rewrites(const MemberEdit *edit);
void find_condition_rewrites(const MemberEdit *edit);
void find_lambda_rewrites(const MemberEdit *edit);
void find_assumptions(const MemberEdit *edit);
/* It takes what the others have left. */
void find_rewritten_calls(const MemberEdit *edit);

/* Whether two conditions test the same things, either way round. */
bool conditions_correspond(const MemberEdit *edit, const Term *before, const Term *after);

static inline void add_rewrite_of_several(const MemberEdit *edit, RewriteKind kind,
                                          const CodeSiteList sites[2])
{
    LIST_PUSH(edit->aligner->arena, &edit->pair->rewrites,
              (CodeRewrite){kind, {sites[BEFORE], sites[AFTER]}});
}

static inline void add_rewrite(const MemberEdit *edit, RewriteKind kind, CodeSite before, CodeSite after)
{
    CodeSite *sites = arena_copy(edit->aligner->arena, (CodeSite[]){before, after}, 2 * sizeof(CodeSite));
    add_rewrite_of_several(edit, kind, (CodeSiteList[]){{&sites[BEFORE], 1, 1}, {&sites[AFTER], 1, 1}});
}
