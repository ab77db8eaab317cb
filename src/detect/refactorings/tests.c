/* Tests that took up their framework's assertions and parameters. */
#include "detect/refactorings/rewrite.h"
#include "match/trees/words.h"

#include <glib.h>

static const char *const throws_calls[] = {"assertThrows",
                                           "assertThrowsExactly",
                                           "expectThrows",
                                           "assertThatThrownBy",
                                           "isThrownBy",
                                           "assertFailsWith",
                                           NULL};
static const char *const timeout_calls[] = {"assertTimeout", "assertTimeoutPreemptively", NULL};

static bool is_within_call(const Node *node, const char *const *names)
{
    for (; node; node = node->parent)
        if (node->kind == NODE_CALL && g_strv_contains(names, node->name.text))
            return true;
    return false;
}

/* Whether the test names an exception, or has the means to catch or expect one. */
static bool deals_with_failure(Unit *test)
{
    static const char *const words[] = {"expected", "expect", "exception", "error", "throwable",
                                        "thrown",   "throws", "fail",      "catch"};
    uint64_t telling[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        telling[i] = word_hash(name_of(words[i]), 0);
    FOR_EACH_NODE (node, unit_syntax(test)->node) {
        if (node->kind == NODE_CATCH)
            return true;
        const Name name = spelling_of(node);
        for (uint32_t k = 0; node->role != ROLE_THROWS && k < word_count(name); k++)
            for (size_t i = 0; i < COUNT_OF(words); i++)
                if (word_hash(name, k) == telling[i])
                    return true;
    }
    return false;
}

/* The same, for a test that is asked about at each of its assertions. `known` has the answers by unit. */
static bool recall_deals_with_failure(Arena *arena, Table *known, Unit *test)
{
    static const bool answers[] = {false, true};
    const bool *answer = table_first(known, pointer_key(test));
    if (!answer) {
        answer = &answers[deals_with_failure(test)];
        table_add(known, arena, pointer_key(test), answer);
    }
    return *answer;
}

/* Assert Throws and Assert Timeout: code that stood by itself is now in the lambda of such a call. */
static void detect_wrapping(Detector *self, const MemberEdit *edit, const ChangedStatement *changed,
                            const Node *call, Table *known)
{
    const bool throws = g_strv_contains(throws_calls, call->name.text);
    if (!throws && !g_strv_contains(timeout_calls, call->name.text))
        return;
    CodeSiteList sites[2] = {{0}, {0}};
    const Statement *holder = changed->statement;
    FOR_EACH_NESTED (each, holder) {
        const StatementPair *pair = node_contains(call, each->node) ? edit_pair_of(edit, AFTER, each) : NULL;
        if (!pair || is_within_call(pair->statement[BEFORE]->node, throws ? throws_calls : timeout_calls))
            continue;
        const ChangedStatement old = {pair->statement[BEFORE],
                                      edit_unit_of(edit, BEFORE, pair->statement[BEFORE]), pair};
        LIST_PUSH(self->arena, &sites[BEFORE], changed_site(&old));
        LIST_PUSH(self->arena, &sites[AFTER], changed_site(&(ChangedStatement){each, changed->unit, pair}));
    }
    /* A test that expected no exception now tests something else. */
    if (sites[AFTER].count &&
        (!throws || recall_deals_with_failure(self->arena, known, sites[BEFORE].items->unit)))
        report_rewrites(self, throws ? ASSERT_THROWS : ASSERT_TIMEOUT,
                        first_line(self->arena, changed->unit, call), sites);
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
    Table known = {0};
    FOR_EACH (changed, edit->changed[AFTER]) {
        if (changed->statement->descendants)
            FOR_EACH_TERM (term, changed->statement->terms)
                if (term->kind == NODE_CALL)
                    detect_wrapping(self, edit, changed, term->node, &known);
    }
}
