/* Assumptions that took the place of whatever kept a test from running. */
#include "match/rewrites/searches.h"

#include <glib.h>

/* The first call of a statement's chain, if its name starts so: `assumeThat` in `assumeThat(x).isTrue();`. */
static const Term *call_starting(const Statement *statement, const char *prefix)
{
    if (!statement || statement->node->kind != NODE_EXPRESSION_STATEMENT)
        return NULL;
    for (const Term *call = statement->terms; call && call->kind == NODE_CALL;
         call = term_child(call, ROLE_RECEIVER))
        if (g_str_has_prefix(call->node->name.text, prefix))
            return call;
    return NULL;
}

static bool assumes(const MemberEdit *edit, const Term *assumption, const Term *condition)
{
    FOR_EACH_SUBTERM (argument, assumption)
        if (argument->role == ROLE_ARGUMENT && !term_is_literal(argument) &&
            conditions_correspond(edit, condition, argument))
            return true;
    return false;
}

static bool asserts_the_same(const MemberEdit *edit, const Statement *old, const Term *assumption)
{
    const Term *assertion = old->node->kind == NODE_ASSERT ? old->terms : call_starting(old, "assert");
    if (assertion)
        FOR_EACH_SUBTERM (argument, assertion)
            if (argument->role != ROLE_RECEIVER && assumes(edit, assumption, argument))
                return true;
    return false;
}

static const Node *ignoring_annotation(const Declaration *syntax)
{
    static const char *const names[] = {"Ignore", "Disabled", "org.junit.Ignore",
                                        "org.junit.jupiter.api.Disabled", NULL};
    FOR_EACH (annotation, syntax->annotations)
        if (g_strv_contains(names, (*annotation)->name.text))
            return *annotation;
    return NULL;
}

/* A new assumption stands where an `if`, an assertion or an annotation kept the test from running. */
static void find_assumption(const MemberEdit *edit, const ChangedStatement *changed)
{
    static const char *const names[] = {"assumeTrue",    "assumeFalse",       "assumeThat",
                                        "assumeNotNull", "assumeNoException", NULL};
    const Term *assumption = call_starting(changed->statement, "assume");
    if (!assumption || !g_strv_contains(names, assumption->node->name.text) ||
        call_starting(changed_partner(changed), "assume") ||
        !budget_spend(edit->aligner->budget, edit->changed[BEFORE].count))
        return;
    FOR_EACH (old, edit->changed[BEFORE]) {
        const bool guard = old->statement->node->kind == NODE_IF &&
                           assumes(edit, assumption, statement_value(old->statement));
        if (guard || asserts_the_same(edit, old->statement, assumption)) {
            add_rewrite(edit, guard ? REWRITE_IF_TO_ASSUMPTION : REWRITE_ASSERTION_TO_ASSUMPTION,
                        changed_site(old), changed_site(changed));
            return;
        }
    }
    Unit *const *unit = edit->pair->code.unit;
    const Node *annotation = ignoring_annotation(unit[BEFORE]->syntax);
    if (annotation && !ignoring_annotation(unit[AFTER]->syntax))
        add_rewrite(edit, REWRITE_IGNORE_TO_ASSUMPTION, (CodeSite){unit[BEFORE], annotation, NULL},
                    changed_site(changed));
}

void find_assumptions(const MemberEdit *edit)
{
    FOR_EACH (changed, edit->changed[AFTER])
        find_assumption(edit, changed);
}
