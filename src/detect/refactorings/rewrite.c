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

const char *first_line(Arena *arena, const Unit *unit, const Node *node)
{
    const char *text = node_text(arena, unit->member, node);
    return arena_text(arena, text, strcspn(text, "\n"));
}

void report_rewrites(Detector *self, RefactoringType type, const char *text, const CodeSiteList sites[2])
{
    Unit *unit[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        unit[side] = unit_holding(self->arena, sites[side].items[0].unit, sites[side].items[0].node);
    Finding *finding = finding_add(self, type, "%s %s", text, place_text(self, unit[AFTER]));
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (site, sites[side])
            locate_node(self, finding, side, site->unit->member, site->node, roles[type].site[side]);
    locate_methods(self, finding, unit, ROLE_TEXT(self, "method declaration with", roles[type].method));
}
