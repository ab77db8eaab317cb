/* Statements that were rewritten in a newer syntax, and the way in to the other detectors of rewrites. */
#include "detect/refactorings/rewrite.h"

#include <glib.h>
#include <string.h>

/* Replace Generic With Diamond: a `new` of the same class lost its type arguments. */
static void detect_diamonds(Detector *self, const CodePair *code, const StatementPair *pair)
{
    FOR_EACH (link, pair->links) {
        const Node *before = link->term[BEFORE]->node;
        const Node *after = link->term[AFTER]->node;
        if (link->kind != LINK_CHANGED || before->kind != NODE_TYPE || before->parent->kind != NODE_NEW ||
            after->parent->kind != NODE_NEW || !name_equal(before->parent->name, after->parent->name) ||
            !g_str_has_suffix(after->name.text, "<>") || !g_str_has_suffix(before->name.text, ">"))
            continue;
        report_rewrite(self, REPLACE_GENERIC_WITH_DIAMOND,
                       arena_format(self->arena, "%s with %s", before->name.text, after->name.text),
                       (UnitNode){code->unit[BEFORE], before->parent},
                       (UnitNode){code->unit[AFTER], after->parent});
    }
}

static bool is_plain_try(const Statement *statement)
{
    return statement && statement->node->kind == NODE_TRY && !node_child(statement->node, ROLE_RESOURCE);
}

/* The partner of a `try`; else the lost `try` that held what it holds. */
static const Statement *former_try(const MemberEdit *edit, const ChangedStatement *changed)
{
    const Statement *holder = changed->statement;
    if (changed->pair || !budget_spend(edit->comparison->aligner.budget, holder->descendants))
        return changed_partner(changed);
    for (const Statement *each = holder + 1; each <= holder + holder->descendants; each++) {
        const StatementPair *pair = each->parent == holder ? edit_pair_of(edit, AFTER, each) : NULL;
        const Statement *old = pair ? pair->statement[BEFORE]->parent : NULL;
        if (is_plain_try(old) && !edit_pair_of(edit, BEFORE, old))
            return old;
    }
    return NULL;
}

/* Try With Resources: a `try` gained its first resource. */
static void detect_resources(Detector *self, const MemberEdit *edit, const ChangedStatement *changed)
{
    const Statement *old = changed->statement->node->kind == NODE_TRY && !is_plain_try(changed->statement)
                               ? former_try(edit, changed)
                               : NULL;
    if (is_plain_try(old))
        report_rewrite(self, TRY_WITH_RESOURCES, site_text(self->arena, changed_site(changed)),
                       (UnitNode){edit_unit_of(edit, BEFORE, old), old->node}, changed_site(changed));
}

/* As in "|A|B|", or NULL for another statement. */
static const char *caught_types(Arena *arena, const Statement *statement)
{
    const Node *parameter =
        statement->node->kind == NODE_CATCH ? node_child(statement->node, ROLE_PARAMETER) : NULL;
    return parameter && parameter->kind == NODE_VARIABLE && parameter->variable->type.text
               ? arena_format(arena, "|%s|", parameter->variable->type.text)
               : NULL;
}

/* Merge Catch: one clause catches what several clauses of its `try` did. */
static void detect_merged_catch(Detector *self, const MemberEdit *edit, const ChangedStatement *merged)
{
    const char *types = caught_types(self->arena, merged->statement);
    const StatementPair *tries = types ? edit_pair_of(edit, AFTER, merged->statement->parent) : NULL;
    if (!tries || !budget_spend(self->aligner->budget, edit->changed[BEFORE].count))
        return;
    SiteList sites[2] = {{0}, {0}};
    FOR_EACH (changed, edit->changed[BEFORE]) {
        const char *part = changed->statement->parent == tries->statement[BEFORE]
                               ? caught_types(self->arena, changed->statement)
                               : NULL;
        if (part && strstr(types, part))
            LIST_PUSH(self->arena, &sites[BEFORE], changed_site(changed));
    }
    if (sites[BEFORE].count < 2)
        return;
    LIST_PUSH(self->arena, &sites[AFTER], changed_site(merged));
    report_rewrites(self, MERGE_CATCH,
                    arena_format(self->arena, "%s to %s", sites_text(self->arena, sites[BEFORE]),
                                 sites_text(self->arena, sites[AFTER])),
                    sites);
}

void detect_statements(Detector *self)
{
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (pair, (*code)->mapping->pairs)
            if ((*pair)->likeness < 100)
                detect_diamonds(self, *code, *pair);
    FOR_EACH (pair, self->comparison->pairs) {
        const MemberEdit *edit = (*pair)->edit;
        if (!edit)
            continue;
        FOR_EACH (changed, edit->changed[AFTER]) {
            detect_resources(self, edit, changed);
            detect_merged_catch(self, edit, changed);
        }
        detect_conditions(self, edit);
        detect_lambdas(self, edit);
        detect_tests(self, edit);
    }
}
