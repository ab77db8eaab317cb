/* Statements that were rewritten in another shape or a newer syntax. */
#include "detect/refactorings/rewrite.h"

#include <glib.h>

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
        CodeSite old = {code->unit[BEFORE], before->parent, pair->statement[BEFORE]};
        CodeSite new = {code->unit[AFTER], after->parent, pair->statement[AFTER]};
        report_rewrites(self, REPLACE_GENERIC_WITH_DIAMOND,
                        arena_format(self->arena, "%s with %s", before->name.text, after->name.text),
                        (CodeSiteList[]){{&old, 1, 1}, {&new, 1, 1}});
    }
}

/* Appends the headers that lead to a block's first plain statement, and that one. False if there is none. */
static bool append_opening(GString *text, Arena *arena, Unit *unit, const Node *node)
{
    if (node->kind != NODE_BLOCK)
        g_string_append(text, first_line(arena, unit, node));
    else if (node->parent->kind != NODE_TRY)
        g_string_append_c(text, '{');
    if (node->kind > NODE_LABELED)
        return true;
    FOR_EACH_CHILD (child, node)
        if (node_is_nested_code(child) && append_opening(text, arena, unit, child))
            return true;
    if (node->kind == NODE_BLOCK)
        g_string_append_c(text, '}');
    return false;
}

static const char *function_text(Arena *arena, Unit *unit, const Node *node)
{
    /* A lambda may lie wholly within its braces. */
    if (node->kind == NODE_METHOD_REFERENCE || node->tokens->hash == name_of("{").hash)
        return first_line(arena, unit, node);
    const uint32_t count = node_child_count(node, ROLE_PARAMETER);
    const bool bare = count == 1 && node[1].tokens == node->tokens;
    g_autoptr(GString) text = g_string_new(bare ? "" : "(");
    FOR_EACH_CHILD (parameter, node)
        if (parameter->role == ROLE_PARAMETER)
            g_string_append_printf(text, "%s%s", parameter == node + 1 ? "" : ", ", parameter->name.text);
    g_string_append(text, bare ? " -> " : ") -> ");
    append_opening(text, arena, unit, node_child(node, ROLE_BODY));
    return arena_text(arena, text->str, text->len);
}

/* One site's text, or "[a, b]" for several. */
static const char *sites_text(Arena *arena, CodeSiteList sites)
{
    TextList texts = {0};
    FOR_EACH (site, sites)
        LIST_PUSH(arena, &texts, first_line(arena, site->unit, site->node));
    return texts.count == 1 ? texts.items[0] : list_text(arena, texts);
}

static const struct {
    RefactoringType type;
    const char *word; /* between the old code and the new; NULL to give only the new */
} rewrites[] = {
    [REWRITE_INVERTED_CONDITION] = {INVERT_CONDITION, "to"},
    [REWRITE_SPLIT_CONDITION] = {SPLIT_CONDITIONAL, "to"},
    [REWRITE_MERGED_CONDITIONS] = {MERGE_CONDITIONAL, "to"},
    [REWRITE_IF_TO_TERNARY] = {REPLACE_CONDITIONAL_WITH_TERNARY, "to"},
    [REWRITE_MERGED_CATCHES] = {MERGE_CATCH, "to"},
    [REWRITE_TRY_WITH_RESOURCES] = {TRY_WITH_RESOURCES, NULL},
    [REWRITE_ANONYMOUS_TO_LAMBDA] = {REPLACE_ANONYMOUS_WITH_LAMBDA, "with"},
    [REWRITE_LOOP_TO_PIPELINE] = {REPLACE_LOOP_WITH_PIPELINE, "with"},
    [REWRITE_PIPELINE_TO_LOOP] = {REPLACE_PIPELINE_WITH_LOOP, "with"},
    [REWRITE_IF_TO_ASSUMPTION] = {REPLACE_CONDITIONAL_WITH_ASSUMPTION, "to"},
    [REWRITE_ASSERTION_TO_ASSUMPTION] = {REPLACE_ASSERTION_WITH_ASSUMPTION, "to"},
    [REWRITE_IGNORE_TO_ASSUMPTION] = {REPLACE_IGNORE_WITH_ASSUMPTION, "to"},
};

static void detect_rewrite(Detector *self, const CodeRewrite *rewrite)
{
    Arena *arena = self->arena;
    const CodeSiteList *sites = rewrite->sites;
    const CodeSite *old = sites[BEFORE].items;
    const CodeSite *new = sites[AFTER].items;
    const bool to_lambda = rewrite->kind == REWRITE_ANONYMOUS_TO_LAMBDA;
    const char *before =
        to_lambda ? class_body_text(arena, old->unit, old->node) : sites_text(arena, sites[BEFORE]);
    const char *after =
        to_lambda ? function_text(arena, new->unit, new->node) : sites_text(arena, sites[AFTER]);
    const char *word = rewrites[rewrite->kind].word;
    report_rewrites(self, rewrites[rewrite->kind].type,
                    word ? arena_format(arena, "%s %s %s", before, word, after) : after, sites);
}

void detect_statements(Detector *self)
{
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (pair, (*code)->mapping->pairs)
            if ((*pair)->likeness < 100)
                detect_diamonds(self, *code, *pair);
    FOR_EACH (pair, self->comparison->changed_pairs) {
        FOR_EACH (rewrite, (*pair)->rewrites)
            if (rewrite->kind != REWRITE_CALL)
                detect_rewrite(self, rewrite);
        if ((*pair)->edit)
            detect_tests(self, (*pair)->edit);
    }
}
