/* Fields that were renamed, moved or given another type. */
#include "detect/refactorings/families.h"

static void locate_both(Detector *self, Finding *finding, Unit *const unit[2], const char *role)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        subject_unit(self, finding, unit[side]);
        locate_unit(self, finding, unit[side], side == BEFORE ? "original attribute declaration" : role);
    }
}

static void detect_move(Detector *self, Unit *const unit[2])
{
    static const struct {
        RefactoringType type;
        const char *role;
    } moves[] = {
        [KIN_NONE] = {MOVE_ATTRIBUTE, "moved attribute declaration"},
        [KIN_UP] = {PULL_UP_ATTRIBUTE, "pulled up attribute declaration"},
        [KIN_DOWN] = {PUSH_DOWN_ATTRIBUTE, "pushed down attribute declaration"},
    };
    const char *old = unit_text(self->arena, unit[BEFORE]);
    const char *new = unit_text(self->arena, unit[AFTER]);
    const char *from = unit_class_text(self->arena, unit[BEFORE]);
    const char *to = unit_class_text(self->arena, unit[AFTER]);
    const Kinship kinship = move_kinship(self->comparison, unit[BEFORE]->owner, unit[AFTER]->owner);
    if (kinship != KIN_NONE || name_equal(unit[BEFORE]->name, unit[AFTER]->name))
        locate_both(self,
                    finding_add(self, moves[kinship].type, "%s from class %s to %s from class %s", old, from,
                                new, to),
                    unit, moves[kinship].role);
    else
        locate_both(self,
                    finding_add(self, MOVE_AND_RENAME_ATTRIBUTE,
                                "%s renamed to %s and moved from class %s to class %s", old, new, from, to),
                    unit, "moved and renamed attribute declaration");
}

static void add_change(Detector *self, RefactoringType type, Unit *const unit[2], const char *role)
{
    Finding *finding =
        finding_add(self, type, "%s to %s in class %s",
                    variable_text(self->arena, (Binding){unit[BEFORE]->syntax->field, unit[BEFORE]}),
                    variable_text(self->arena, (Binding){unit[AFTER]->syntax->field, unit[AFTER]}),
                    unit_class_text(self->arena, unit[AFTER]));
    for (Side side = BEFORE; side <= AFTER; side++) {
        subject_unit(self, finding, unit[side]);
        locate_variable(self, finding, (Binding){unit[side]->syntax->field, unit[side]},
                        side == BEFORE ? "original attribute declaration" : role);
    }
    if (type == CHANGE_ATTRIBUTE_TYPE)
        retyping_add(self, finding,
                     (Retyping){.binding = {{unit[BEFORE]->syntax->field, unit[BEFORE]},
                                            {unit[AFTER]->syntax->field, unit[AFTER]}}});
}

static void detect_group(Detector *self, const VariableGroup *group)
{
    Arena *arena = self->arena;
    TextList texts = {0};
    FOR_EACH (binding, group->many)
        LIST_PUSH(arena, &texts, variable_text(arena, *binding));
    const bool split = group->side == BEFORE;
    const char *sides[2];
    sides[group->side] = variable_text(arena, group->one);
    sides[other_side(group->side)] = list_text(arena, texts);
    Finding *finding = finding_add(
        self, split ? SPLIT_ATTRIBUTE : MERGE_ATTRIBUTE, "%s to %s in class %s", sides[BEFORE], sides[AFTER],
        unit_class_text(arena, split ? group->many.items[0].unit : group->one.unit));
    subject_unit(self, finding, group->one.unit);
    locate_variable(self, finding, group->one,
                    split ? "original attribute declaration" : "new attribute declaration");
    FOR_EACH (binding, group->many)
        locate_variable(self, finding, *binding,
                        split ? "split attribute declaration" : "merged attribute declaration");
}

static void detect_replacement(Detector *self, const VariablePair *pair)
{
    Arena *arena = self->arena;
    Unit *const unit[2] = {pair->binding[BEFORE].unit, pair->binding[AFTER].unit};
    locate_both(self,
                finding_add(self, REPLACE_ATTRIBUTE, "%s from class %s with %s from class %s",
                            unit_text(arena, unit[BEFORE]), unit_class_text(arena, unit[BEFORE]),
                            unit_text(arena, unit[AFTER]), unit_class_text(arena, unit[AFTER])),
                unit, "replaced attribute declaration");
}

void detect_attributes(Detector *self)
{
    FOR_EACH (group, self->comparison->field_groups)
        detect_group(self, group);
    FOR_EACH (pair, self->comparison->replaced_fields)
        detect_replacement(self, pair);
    FOR_EACH (each, self->comparison->changed_pairs) {
        const UnitPair *pair = *each;
        Unit *const *unit = pair->code.unit;
        if (!unit_is_field(unit[BEFORE]))
            continue;
        if (pair->moved)
            detect_move(self, unit);
        if (pair->unchanged || !unit_syntax(unit[BEFORE])->field || !unit_syntax(unit[AFTER])->field)
            continue;
        if (!pair->moved && !name_equal(unit[BEFORE]->name, unit[AFTER]->name))
            add_change(self, RENAME_ATTRIBUTE, unit, "renamed attribute declaration");
        if (unit[BEFORE]->kind == MEMBER_FIELD && unit[BEFORE]->syntax->type.text &&
            unit[AFTER]->syntax->type.text && !header_is_broken(unit[BEFORE]->syntax) &&
            !header_is_broken(unit[AFTER]->syntax) &&
            !name_equal(unit[BEFORE]->syntax->type, unit[AFTER]->syntax->type))
            add_change(self, CHANGE_ATTRIBUTE_TYPE, unit, "changed-type attribute declaration");
    }
}
