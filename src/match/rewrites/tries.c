/* A `try` that gained its first resource, and `catch` clauses that were merged. */
#include "match/rewrites/searches.h"
#include "model/language.h"

#include <glib.h>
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
    FOR_EACH_NESTED (each, holder) {
        const StatementPair *pair = each->parent == holder ? edit_pair_of(edit, AFTER, each) : NULL;
        const Statement *old = pair ? pair->statement[BEFORE]->parent : NULL;
        if (is_plain_try(old) && !edit_pair_of(edit, BEFORE, old))
            return old;
    }
    return NULL;
}

/* Python's `with`. */
static bool is_with(const Node *node)
{
    return node->kind == NODE_SYNCHRONIZED && node->tokens->hash != name_of("synchronized").hash;
}

static void find_resources(const MemberEdit *edit, const ChangedStatement *changed)
{
    const Node *node = changed->statement->node;
    const bool opens = node->kind == NODE_TRY ? !is_plain_try(changed->statement) : is_with(node);
    const Statement *old = opens ? former_try(edit, changed) : NULL;
    if (is_plain_try(old) && (!is_with(node) || node_child(old->node, ROLE_FINALLY)))
        add_rewrite(edit, REWRITE_TRY_WITH_RESOURCES,
                    (CodeSite){edit_unit_of(edit, BEFORE, old), old->node, old}, changed_site(changed));
}

/* Python names a class, or a tuple of them, by an expression. */
static const char *listed_classes(Arena *arena, const Member *member, const Node *classes)
{
    if (classes->kind != NODE_ARRAY_INITIALIZER)
        return arena_format(arena, "|%s|", node_text(arena, member, classes));
    g_autoptr(GString) text = g_string_new("|");
    FOR_EACH_CHILD (class, classes)
        g_string_append_printf(text, "%s|", node_text(arena, member, class));
    return classes->size > 1 ? arena_text(arena, text->str, text->len) : NULL;
}

/* As in "|A|B|", or NULL for another statement. */
static const char *caught_types(Arena *arena, const ChangedStatement *changed)
{
    const Node *clause = changed->statement->node;
    if (clause->kind != NODE_CATCH)
        return NULL;
    const Node *classes = node_unwrap(node_child(clause, ROLE_VALUE));
    if (classes)
        return listed_classes(arena, changed->unit->member, classes);
    const Node *parameter = node_child(clause, ROLE_PARAMETER);
    return parameter && parameter->kind == NODE_VARIABLE && parameter->variable->type.text
               ? arena_format(arena, "|%s|", parameter->variable->type.text)
               : NULL;
}

/* One clause catches what several clauses of its `try` did. */
static void find_merged_catch(const MemberEdit *edit, const ChangedStatement *merged)
{
    Arena *arena = edit->aligner->arena;
    const char *types = caught_types(arena, merged);
    const StatementPair *tries = types ? edit_pair_of(edit, AFTER, merged->statement->parent) : NULL;
    if (!tries || !budget_spend(edit->aligner->budget, edit->changed[BEFORE].count))
        return;
    CodeSiteList sites[2] = {{0}, {0}};
    FOR_EACH (changed, edit->changed[BEFORE]) {
        const char *part =
            changed->statement->parent == tries->statement[BEFORE] ? caught_types(arena, changed) : NULL;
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
