/* Move Annotation: a class gains the very annotation that its members lose, or the reverse. */
#include "detect/refactorings/families.h"

#include "model/language.h"

static uint64_t annotation_key(const Member *member, const Node *annotation)
{
    return hash_combine(pointer_key(member), pointer_key(annotation));
}

bool annotation_has_moved(const Detector *self, const Member *member, const Node *annotation)
{
    return table_first(&self->moved_annotations, annotation_key(member, annotation)) != NULL;
}

static bool has_namesake(const Declaration *syntax, const Node *annotation)
{
    FOR_EACH (other, syntax->annotations)
        if (name_equal((*other)->name, annotation->name))
            return true;
    return false;
}

static void note_end(Detector *self, Finding *finding, Side side, const Member *member,
                     const Node *annotation)
{
    table_add(&self->moved_annotations, self->arena, annotation_key(member, annotation), annotation);
    locate_node(self, finding, side, member, annotation,
                side == BEFORE ? "original annotation" : "moved annotation");
}

/* `unit` has `copy` on the side where the class lacks `annotation`. */
static void add_move(Detector *self, const Class *class, const Node *annotation, Unit *unit, const Node *copy)
{
    const char *places[2];
    places[class->side] = class->type->qualified.text;
    places[unit->side] = unit_text(self->arena, unit);
    Finding *finding = finding_add(self, MOVE_ANNOTATION, "%s from %s to %s",
                                   node_text(self->arena, unit->member, copy), places[BEFORE], places[AFTER]);
    subject_class(finding, class);
    subject_unit(self, finding, unit);
    note_end(self, finding, class->side, &class->type->header, annotation);
    note_end(self, finding, unit->side, unit->member, copy);
}

static void search_members(Detector *self, const Class *class, const Node *annotation)
{
    FOR_EACH (each, class->partner->changed) {
        Unit *unit = *each;
        if (!unit->pairs.count || unit->pairs.items[0]->unchanged || unit->pairs.items[0]->moved)
            continue;
        FOR_EACH (copy, unit_syntax(unit)->annotations)
            if ((*copy)->hash == annotation->hash &&
                !has_namesake(unit_syntax(unit_partner(unit)), annotation))
                add_move(self, class, annotation, unit, *copy);
    }
}

void detect_moved_annotations(Detector *self)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        FOR_EACH (each, self->comparison->classes[side]) {
            const Class *class = *each;
            if (!class->partner || class->type->header.hash == class->partner->type->header.hash)
                continue;
            FOR_EACH (annotation, member_syntax(&class->type->header)->annotations)
                if (!has_namesake(member_syntax(&class->partner->type->header), *annotation))
                    search_members(self, class, *annotation);
        }
    }
}
