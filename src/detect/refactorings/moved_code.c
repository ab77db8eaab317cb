/* Statements that left one member for another: Move Code, or Extract Fixture where a test gave them to a new
 * set-up or tear-down method. */
#include "detect/refactorings/families.h"

static void detect_move(Detector *self, const MovedCode *move)
{
    Arena *arena = self->arena;
    Unit *const *unit = move->unit;
    const char *source = unit_text(arena, unit[BEFORE]);
    if (unit[BEFORE]->owner->partner != unit[AFTER]->owner)
        source = arena_format(arena, "%s in class %s", source, unit_class_text(arena, unit[BEFORE]));
    const char *target = unit_text(arena, unit[AFTER]);
    const char *class = unit_class_text(arena, unit[AFTER]);
    Finding *finding =
        !unit[AFTER]->pairs.count && is_fixture(unit[AFTER]) && !is_fixture(unit[BEFORE])
            ? finding_add(self, EXTRACT_FIXTURE, "%s extracted from %s in class %s", target, source, class)
            : finding_add(self, MOVE_CODE, "from %s to %s in class %s", source, target, class);
    for (Side side = BEFORE; side <= AFTER; side++) {
        subject_unit(self, finding, unit[side]);
        locate_unit(self, finding, unit[side],
                    side == BEFORE ? "source method declaration" : "target method declaration");
        FOR_EACH (pair, move->pairs)
            locate_statement(self, finding, unit[side], (*pair)->statement[side],
                             side == BEFORE ? "moved code from source method declaration"
                                            : "moved code to target method declaration");
    }
}

void detect_moved_code(Detector *self)
{
    FOR_EACH (move, self->comparison->moved_code)
        detect_move(self, *move);
}
