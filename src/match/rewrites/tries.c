/* A `try` that gained its first resource, and `catch` clauses that were merged. */
#include "match/rewrites/searches.h"

#include <string.h>

static bool is_plain_try(const Statement *statement)
{
    return statement && statement->node->kind == NODE_TRY && !node_child(statement->node, ROLE_RESOURCE);
}

/* The partner of a `try`; else the lost `try` that held what it holds. */
static const Statement *former_try(const MemberEdit *edit, const ChangedStatement *changed)
{
    const Statement *holder = changed->statement;
    if (changed->pair || !budget_spend(edit->aligner->budget, holder->descendants))
        return changed_partner(changed);
    for (const Statement *each = holder + 1; each <= holder + holder->descendants; each++) {
        const StatementPair *pair = each->parent == holder ? edit_pair_of(edit, AFTER, each) : NULL;
        const Statement *old = pair ? pair->statement[BEFORE]->parent : NULL;
        if (is_plain_try(old) && !edit_pair_of(edit, BEFORE, old))
            return old;
    }
    return NULL;
}

static void find_resources(const MemberEdit *edit, const ChangedStatement *changed)
{
    const Statement *old = changed->statement->node->kind == NODE_TRY && !is_plain_try(changed->statement)
                               ? former_try(edit, changed)
                               : NULL;
    if (is_plain_try(old))
        add_rewrite(edit, REWRITE_TRY_WITH_RESOURCES,
                    (CodeSite){edit_unit_of(edit, BEFORE, old), old->node, old}, changed_site(changed));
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

/* One clause catches what several clauses of its `try` did. */
static void find_merged_catch(const MemberEdit *edit, const ChangedStatement *merged)
{
    Arena *arena = edit->aligner->arena;
    const char *types = caught_types(arena, merged->statement);
    const StatementPair *tries = types ? edit_pair_of(edit, AFTER, merged->statement->parent) : NULL;
    if (!tries || !budget_spend(edit->aligner->budget, edit->changed[BEFORE].count))
        return;
    CodeSiteList sites[2] = {{0}, {0}};
    FOR_EACH (changed, edit->changed[BEFORE]) {
        const char *part = changed->statement->parent == tries->statement[BEFORE]
                               ? caught_types(arena, changed->statement)
                               : NULL;
        if (part && strstr(types, part))
            LIST_PUSH(arena, &sites[BEFORE], changed_site(changed));
    }
    if (sites[BEFORE].count < 2)
        return;
    LIST_PUSH(arena, &sites[AFTER], changed_site(merged));
    add_rewrite_of_several(edit, REWRITE_MERGED_CATCHES, sites);
}

void find_try_rewrites(const MemberEdit *edit)
{
    FOR_EACH (changed, edit->changed[AFTER]) {
        find_resources(edit, changed);
        find_merged_catch(edit, changed);
    }
}
