/* Tests that took up their framework's assertions, assumptions and parameters. */
#include "detect/refactorings/rewrite.h"

#include "match/steps.h"

#include <glib.h>

static const char *const throws_calls[] = {"assertThrows",       "assertThrowsExactly", "expectThrows",
                                           "assertThatThrownBy", "isThrownBy",          NULL};
static const char *const timeout_calls[] = {"assertTimeout", "assertTimeoutPreemptively", NULL};

static bool is_within_call(const Node *node, const char *const *names)
{
    for (; node; node = node->parent)
        if (node->kind == NODE_CALL && name_among(node->name, names))
            return true;
    return false;
}

/* Assert Throws and Assert Timeout: code that stood by itself is now in the lambda of such a call. */
static void detect_wrapping(Detector *self, const MemberEdit *edit, const ChangedStatement *changed,
                            const Node *call)
{
    const bool throws = name_among(call->name, throws_calls);
    if (!throws && !name_among(call->name, timeout_calls))
        return;
    SiteList sites[2] = {{0}, {0}};
    const Statement *holder = changed->statement;
    for (const Statement *each = holder + 1; each <= holder + holder->descendants; each++) {
        const StatementPair *pair = node_contains(call, each->node) ? edit_pair_of(edit, AFTER, each) : NULL;
        if (!pair || is_within_call(pair->statement[BEFORE]->node, throws ? throws_calls : timeout_calls))
            continue;
        const ChangedStatement old = {pair->statement[BEFORE],
                                      edit_unit_of(edit, BEFORE, pair->statement[BEFORE]), pair};
        LIST_PUSH(self->arena, &sites[BEFORE], changed_site(&old));
        LIST_PUSH(self->arena, &sites[AFTER], changed_site(&(ChangedStatement){each, changed->unit, pair}));
    }
    if (sites[AFTER].count)
        report_rewrites(self, throws ? ASSERT_THROWS : ASSERT_TIMEOUT,
                        site_text(self->arena, (UnitNode){changed->unit, call}), sites);
}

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
        if (name_among((*annotation)->name, names))
            return *annotation;
    return NULL;
}

/* A new assumption stands where an `if`, an assertion or an annotation kept the test from running. */
static void detect_assumption(Detector *self, const MemberEdit *edit, const ChangedStatement *changed)
{
    static const char *const names[] = {"assumeTrue",    "assumeFalse",       "assumeThat",
                                        "assumeNotNull", "assumeNoException", NULL};
    const Term *assumption = call_starting(changed->statement, "assume");
    if (!assumption || !name_among(assumption->node->name, names) ||
        call_starting(changed_partner(changed), "assume") ||
        !budget_spend(self->aligner->budget, edit->changed[BEFORE].count))
        return;
    FOR_EACH (old, edit->changed[BEFORE]) {
        const bool guard = old->statement->node->kind == NODE_IF &&
                           assumes(edit, assumption, statement_value(old->statement));
        if (guard || asserts_the_same(edit, old->statement, assumption)) {
            report_replacement(
                self, guard ? REPLACE_CONDITIONAL_WITH_ASSUMPTION : REPLACE_ASSERTION_WITH_ASSUMPTION, "to",
                changed_site(old), changed_site(changed));
            return;
        }
    }
    Unit *const *unit = edit->pair->code.unit;
    const Node *annotation = ignoring_annotation(unit[BEFORE]->syntax);
    if (annotation && !ignoring_annotation(unit[AFTER]->syntax))
        report_replacement(self, REPLACE_IGNORE_WITH_ASSUMPTION, "to", (UnitNode){unit[BEFORE], annotation},
                           changed_site(changed));
}

/* Parameterize Test: a plain test, or each of several, became a parameterized one. */
static void detect_parameterized(Detector *self, Unit *const unit[2])
{
    if (!is_parameterization(unit[BEFORE], unit[AFTER]))
        return;
    Finding *finding =
        finding_add(self, PARAMETERIZE_TEST, "%s to %s in class %s", unit_text(self->arena, unit[BEFORE]),
                    unit_text(self->arena, unit[AFTER]), unit_class_text(self->arena, unit[AFTER]));
    for (Side side = BEFORE; side <= AFTER; side++) {
        subject_unit(self, finding, unit[side]);
        locate_unit(self, finding, unit[side],
                    side == BEFORE ? "removed method declaration" : "parameterized test method declaration");
    }
}

void detect_tests(Detector *self, const MemberEdit *edit)
{
    detect_parameterized(self, edit->pair->code.unit);
    FOR_EACH (changed, edit->changed[AFTER]) {
        detect_assumption(self, edit, changed);
        if (changed->statement->descendants)
            FOR_EACH_TERM (term, changed->statement->terms)
                if (term->kind == NODE_CALL)
                    detect_wrapping(self, edit, changed, term->node);
    }
}
