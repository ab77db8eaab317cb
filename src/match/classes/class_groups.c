/* Finds a class whose members are shared out among several classes on the other side. This comes before the
 * search for renames, which would pair the class with its largest part. */
#include "match/classes/class_groups.h"
#include "match/classes/class_likeness.h"
#include "match/rounds/rounds.h"

enum {
    LEAST_OWN_MEMBERS = 2, /* that a part alone has */
    LEAST_SHARE = 70,      /* of each part that is in the whole, and of the whole that is in the parts */
    LEAST_LIKENESS = 60,
};

typedef struct ClassPart {
    Class *class;
    IndexList members; /* their positions in the whole */
} ClassPart;

typedef LIST(ClassPart) ClassPartList;

/* The open classes that have members named as those of `whole`. A common name leads to no class, but counts
 * in those that other names lead to. */
static ClassPartList sharing_classes(Comparison *self, const Class *whole)
{
    ClassPartList parts = {0};
    Table listed = {0};
    FOR_EACH (unit, whole->units) {
        const PointerList named =
            table_all(&self->units_by_name[other_side(whole->side)], (*unit)->name.hash);
        if ((*unit)->kind == MEMBER_CONSTRUCTOR || named.count > COMMON_NAME ||
            !budget_spend(&self->budget, named.count))
            continue;
        FOR_EACH (each, named) {
            Class *class = ((const Unit *)*each)->owner;
            if (!class_is_open(class) || !classes_share_platform(whole, class) ||
                table_first(&listed, class->id))
                continue;
            table_add(&listed, self->arena, class->id, class);
            LIST_PUSH(self->arena, &parts, (ClassPart){.class = class});
        }
    }
    if (parts.count < 2 || !budget_spend(&self->budget, (uint64_t)parts.count * whole->units.count))
        return (ClassPartList){0};
    FOR_EACH (part, parts)
        FOR_EACH (unit, whole->units)
            if ((*unit)->kind != MEMBER_CONSTRUCTOR &&
                members_named(self, part->class, (*unit)->name.hash).count)
                LIST_PUSH(self->arena, &part->members, (*unit)->position);
    return parts;
}

/* Whether the parts make up the whole, and each brings members that no other has. */
static bool complement_each_other(Comparison *self, const Class *whole, ClassPartList parts)
{
    uint32_t *holders = ARENA_ARRAY(self->arena, uint32_t, whole->units.count);
    uint32_t covered = 0;
    FOR_EACH (part, parts)
        FOR_EACH (position, part->members)
            covered += !holders[*position]++;
    FOR_EACH (part, parts) {
        uint32_t own = 0;
        FOR_EACH (position, part->members)
            own += holders[*position] == 1;
        if (own < LEAST_OWN_MEMBERS)
            return false;
    }
    return 100 * covered >= LEAST_SHARE * class_member_count(whole);
}

/* A part that uses another is the class itself, from which the other was extracted. */
static bool are_independent(ClassPartList parts)
{
    FOR_EACH (part, parts)
        FOR_EACH (other, parts)
            if (part != other && (class_encloses(part->class, other->class) ||
                                  class_mentions(part->class, other->class->type->name)))
                return false;
    return true;
}

static int compare_classes(const void *a, const void *b)
{
    return ORDER((*(Class *const *)a)->id, (*(Class *const *)b)->id);
}

static void find_group(Comparison *self, Class *whole)
{
    const ClassPartList sharing = sharing_classes(self, whole);
    ClassPartList parts = {0};
    FOR_EACH (part, sharing)
        if (part->members.count >= LEAST_OWN_MEMBERS &&
            100 * part->members.count >= LEAST_SHARE * class_member_count(part->class))
            LIST_PUSH(self->arena, &parts, *part);
    if (parts.count < 2 || !complement_each_other(self, whole, parts) ||
        !budget_spend(&self->budget, (uint64_t)parts.count * parts.count) || !are_independent(parts))
        return;
    Scorer *scorer = round_scorer(self);
    ClassGroup group = {.one = whole};
    FOR_EACH (part, parts) {
        Class *class = part->class;
        const Overlap overlap =
            whole->side == BEFORE ? class_overlap(scorer, whole, class) : class_overlap(scorer, class, whole);
        if (overlap.of_smaller < LEAST_LIKENESS)
            return;
        LIST_PUSH(self->arena, &group.many, class);
    }
    LIST_SORT(&group.many, compare_classes);
    whole->grouped = true;
    FOR_EACH (class, group.many)
        (*class)->grouped = true;
    LIST_PUSH(self->arena, &self->class_groups, group);
}

void find_class_groups(Comparison *self)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, self->classes[side])
            if (class_is_open(*class) && (*class)->units.count >= 2 * LEAST_OWN_MEMBERS)
                find_group(self, *class);
}
