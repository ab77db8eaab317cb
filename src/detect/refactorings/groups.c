/* Variables, parameters and methods that were merged into one, or split into several. */
#include "detect/refactorings/families.h"

static const char *sides_text(Arena *arena, Side side, const char *one, TextList many)
{
    const char *list = list_text(arena, many);
    return arena_format(arena, "%s to %s", side == BEFORE ? one : list, side == BEFORE ? list : one);
}

static void detect_variable_group(Detector *self, const CodePair *code, const VariableGroup *group)
{
    Arena *arena = self->arena;
    const bool split = group->side == BEFORE;
    bool parameters = group->one.variable->kind == VARIABLE_PARAMETER;
    TextList many = {0};
    FOR_EACH (binding, group->many) {
        parameters = parameters && binding->variable->kind == VARIABLE_PARAMETER;
        LIST_PUSH(arena, &many, variable_text(arena, *binding));
    }
    Unit *unit[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        unit[side] = unit_holding(arena, code->unit[side],
                                  (side == group->side ? group->one : group->many.items[0]).variable->node);
    static const RefactoringType types[2][2] = {{MERGE_VARIABLE, MERGE_PARAMETER},
                                                {SPLIT_VARIABLE, SPLIT_PARAMETER}};
    Finding *finding = finding_add(self, types[split][parameters], "%s %s",
                                   sides_text(arena, group->side, variable_text(arena, group->one), many),
                                   place_text(self, unit[AFTER]));
    locate_variable(self, finding, group->one,
                    split ? "original variable declaration" : "new variable declaration");
    FOR_EACH (binding, group->many)
        locate_variable(self, finding, *binding,
                        split ? "split variable declaration" : "merged variable declaration");
    locate_methods(self, finding, unit,
                   split ? "method declaration with split variable"
                         : "method declaration with merged variables");
    subject_variable(self, finding, group->one);
}

static void detect_method_group(Detector *self, const MethodGroup *group)
{
    Arena *arena = self->arena;
    Unit *whole = group->whole;
    const bool split = whole->side == BEFORE;
    TextList many = {0};
    FOR_EACH (part, group->parts)
        LIST_PUSH(arena, &many, unit_text(arena, *part));
    Finding *finding = finding_add(self, split ? SPLIT_METHOD : MERGE_METHOD, "%s in class %s",
                                   sides_text(arena, whole->side, unit_text(arena, whole), many),
                                   unit_class_text(arena, split ? group->parts.items[0] : whole));
    subject_unit(self, finding, whole);
    subject_class(finding, whole->owner->partner);
    locate_unit(self, finding, whole, split ? "original method declaration" : "new method declaration");
    FOR_EACH (part, group->parts)
        locate_unit(self, finding, *part, split ? "split method declaration" : "merged method declaration");
}

void detect_groups(Detector *self)
{
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (group, (*code)->groups)
            detect_variable_group(self, *code, group);
    FOR_EACH (group, self->comparison->method_groups)
        detect_method_group(self, group);
}
