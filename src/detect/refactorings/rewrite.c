#include "detect/refactorings/rewrite.h"

#include "model/language.h"

#include <string.h>

static const struct {
    const char *site[2];
    const char *method; /* follows "method declaration with" */
} roles[REFACTORING_TYPE_COUNT] = {
    [INVERT_CONDITION] = {{"original conditional", "inverted conditional"}, "inverted conditional"},
    [SPLIT_CONDITIONAL] = {{"original conditional", "split conditional"}, "split conditional"},
    [MERGE_CONDITIONAL] = {{"merged conditional", "new conditional"}, "merged conditional"},
    [REPLACE_CONDITIONAL_WITH_TERNARY] = {{"original conditional", "ternary conditional"},
                                          "ternary conditional"},
    [MERGE_CATCH] = {{"merged catch block", "new catch block"}, "merged catch blocks"},
    [TRY_WITH_RESOURCES] = {{"original try block", "try-with-resources block"}, "try-with-resources"},
    [REPLACE_GENERIC_WITH_DIAMOND] = {{"original creation", "creation with diamond operator"},
                                      "diamond operator"},
    [REPLACE_ANONYMOUS_WITH_LAMBDA] = {{"anonymous class declaration", "lambda expression"},
                                       "introduced lambda"},
    [REPLACE_LOOP_WITH_PIPELINE] = {{"original code", "pipeline code"}, "introduced pipeline"},
    [REPLACE_PIPELINE_WITH_LOOP] = {{"original code", "loop code"}, "introduced loop"},
    [ASSERT_THROWS] = {{"original code", "assertThrows code"}, "introduced assertThrows"},
    [ASSERT_TIMEOUT] = {{"original code", "assertTimeout code"}, "introduced assertTimeout"},
    [REPLACE_ASSERTION_WITH_ASSUMPTION] = {{"original assertion", "assumption"}, "introduced assumption"},
    [REPLACE_CONDITIONAL_WITH_ASSUMPTION] = {{"original conditional", "assumption"}, "introduced assumption"},
    [REPLACE_IGNORE_WITH_ASSUMPTION] = {{"original annotation", "assumption"}, "introduced assumption"},
};

UnitNode changed_site(const ChangedStatement *changed)
{
    const Node *node = changed->statement->node;
    return (UnitNode){changed->unit, node->kind == NODE_VARIABLE ? node->parent : node};
}

const char *site_text(Arena *arena, UnitNode site)
{
    const char *text = node_text(arena, site.unit->member, site.node);
    return arena_text(arena, text, strcspn(text, "\n"));
}

const char *sites_text(Arena *arena, SiteList sites)
{
    TextList texts = {0};
    FOR_EACH (site, sites)
        LIST_PUSH(arena, &texts, site_text(arena, *site));
    return texts.count == 1 ? texts.items[0] : list_text(arena, texts);
}

void report_rewrites(Detector *self, RefactoringType type, const char *text, const SiteList sites[2])
{
    Unit *unit[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        unit[side] = unit_holding(self->arena, sites[side].items[0].unit, sites[side].items[0].node);
    Finding *finding = finding_add(self, type, "%s %s", text, place_text(self->arena, unit[AFTER]));
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (site, sites[side])
            locate_node(self, finding, side, site->unit->member, site->node, roles[type].site[side]);
    locate_methods(self, finding, unit,
                   arena_format(self->arena, "method declaration with %s", roles[type].method));
}

void report_rewrite(Detector *self, RefactoringType type, const char *text, UnitNode before, UnitNode after)
{
    report_rewrites(self, type, text, (SiteList[]){{&before, 1, 1}, {&after, 1, 1}});
}

void report_replacement(Detector *self, RefactoringType type, const char *word, UnitNode before,
                        UnitNode after)
{
    Arena *arena = self->arena;
    report_rewrite(self, type,
                   arena_format(arena, "%s %s %s", site_text(arena, before), word, site_text(arena, after)),
                   before, after);
}

HashList node_labels(Arena *arena, const Node *node)
{
    HashList labels = {0};
    for (const Token *token = node->tokens; token < node->tokens + node->token_count; token++)
        if (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_LITERAL)
            LIST_PUSH(arena, &labels, token->hash);
    return labels_sorted(labels);
}

bool name_among(Name name, const char *const *names)
{
    while (*names && !name_is(name, *names))
        names++;
    return *names != NULL;
}
