/* The scaffolding of the rewrites of tests: assertions, assumptions and fixtures. */
#include "check/trace.h"

#include <glib.h>
#include <string.h>

/* The expected exception or the time limit, wherever it is written. */
static void tally_value(Tracer *self, const Node *node)
{
    self->tally += node->kind == NODE_CLASS_LITERAL ? node[1].name.hash : node->hash;
}

void trace_annotations(Tracer *self)
{
    const RefactoringType type = self->finding->type;
    if (self->side == AFTER || (type != ASSERT_THROWS && type != ASSERT_TIMEOUT))
        return;
    FOR_EACH (anchor, self->finding->anchors) {
        if ((*anchor)->side == AFTER)
            continue;
        FOR_EACH (annotation, member_syntax((*anchor)->member)->annotations)
            FOR_EACH_NODE (node, *annotation)
                if (node->kind == NODE_ASSIGN &&
                    name_is(node[1].name, type == ASSERT_THROWS ? "expected" : "timeout"))
                    tally_value(self, node_child(node, ROLE_RIGHT));
        return;
    }
}

static bool in_assertion(Tracer *self, const Node *node)
{
    if (is_call_of(node, NAMES("assertThrows", "assertTimeout", "assertTimeoutPreemptively", "expect",
                               "ofMillis"))) {
        FOR_EACH_CHILD (child, node) {
            if (child->kind == NODE_LAMBDA)
                trace_role(self, child, ROLE_BODY);
            else if (child->role == ROLE_ARGUMENT &&
                     (child->kind == NODE_CLASS_LITERAL || name_is(node->name, "ofMillis")))
                tally_value(self, child);
            else if (child->role == ROLE_ARGUMENT)
                trace_node(self, child);
        }
    } else if (self->side == BEFORE && (node->kind == NODE_TRY || node->kind == NODE_CATCH)) {
        trace_children(self, node);
    } else {
        return self->side == BEFORE && is_call_of(node, NAMES("fail"));
    }
    return true;
}

/* Each negation counts half of the tally's range, so that two cancel. */
static void trace_assumed(Tracer *self, const Node *condition, bool negated)
{
    for (condition = node_unwrap(condition); condition->kind == NODE_PREFIX && name_is(condition->name, "!");
         condition = node_unwrap(condition + 1))
        negated = !negated;
    self->tally += (uint64_t)negated << 63;
    trace_node(self, condition);
}

static bool in_assumption(Tracer *self, const Node *node)
{
    const RefactoringType type = self->finding->type;
    const char *prefix = self->side == AFTER ? "assume" : "assert";
    const bool is_claim = node->kind == NODE_CALL && g_str_has_prefix(node->name.text, prefix);
    if (type == REPLACE_IGNORE_WITH_ASSUMPTION)
        return is_claim && self->side == AFTER;
    if (type == REPLACE_ASSERTION_WITH_ASSUMPTION && is_claim) {
        trace_role(self, node, ROLE_ARGUMENT);
        trace_word(self, node, node->name.text + strlen(prefix));
    } else if (is_call_of(node, NAMES("assumeTrue", "assumeFalse")) &&
               node_child_count(node, ROLE_ARGUMENT) == 1) {
        trace_assumed(self, node_child(node, ROLE_ARGUMENT), name_is(node->name, "assumeFalse"));
    } else if (self->side == BEFORE && node->kind == NODE_IF && !node_child(node, ROLE_ELSE)) {
        const Node *only = sole_statement(node_child(node, ROLE_THEN));
        const bool leaves = only && only->kind == NODE_RETURN;
        trace_assumed(self, node_child(node, ROLE_CONDITION), leaves);
        if (!leaves)
            trace_role(self, node, ROLE_THEN);
    } else {
        return false;
    }
    return true;
}

/* A test's local may become a field, which is declared apart. */
static bool in_fixture(Tracer *self, const Node *node)
{
    if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_LOCAL && self->side == BEFORE &&
        node->parent->parent == member_syntax(self->place.member)->body)
        self->tally -= node->variable->type.hash;
    if (node->kind == NODE_DECLARATION && !node->parent)
        trace_role(self, node, ROLE_BODY);
    return node->kind == NODE_DECLARATION && !node->parent;
}

bool trace_test_scaffolding(Tracer *self, const Node *node)
{
    const RefactoringType type = self->finding->type;
    if (type == ASSERT_THROWS || type == ASSERT_TIMEOUT)
        return in_assertion(self, node);
    if (type == EXTRACT_FIXTURE)
        return in_fixture(self, node);
    return type != PARAMETERIZE_TEST && in_assumption(self, node);
}
