#include "match/fields/field_likeness.h"

#include "match/methods/methods.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>
#include <string.h>

typedef enum FieldClue {
#include "match/clues/field.def"
    CLUE_COUNT
} FieldClue;

enum {
    TELLING_USES = 3,
    TELLING_VALUE = 12,
    CONSTANT_NUMBER = 70,
    TELLING_NAME = 16,
    TELLING_FIELDS = 3,
};

/* Sees what words do not: ONDISK in ON_DISK, DEC in DECIMAL. */
static int prefix_likeness(const char *a, const char *b)
{
    uint32_t shared = 0;
    for (;; a++, b++, shared++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            break;
    }
    if (!*a && !*b)
        return 100;
    return shared >= 3 && (!*a || !*b) ? 66 : 0;
}

static uint64_t erasure_hash(Unit *field)
{
    const Name type = unit_syntax(field)->type;
    return type.text ? hash_bytes(type.text, raw_type_length(member_language(field->member), type.text)) : 0;
}

static void compare_declarations(int clues[CLUE_COUNT], Scorer *self, Unit *before, Unit *after)
{
    const Declaration *old = unit_syntax(before);
    const Declaration *new = unit_syntax(after);
    const bool same_type = types_agree(self->comparison, old->type, new->type);
    const unsigned compared = MOD_STATIC | MOD_FINAL | MOD_VOLATILE | MOD_TRANSIENT;
    const bool same_erasure = same_type || erasure_hash(before) == erasure_hash(after);
    clues[SAME_TYPE] = same_type ? 100 : whether(same_erasure) / 2;
    clues[LIKE_TYPE] = same_erasure ? 100 : name_likeness(old->type, new->type);
    clues[LIKE_NAME] =
        MAX(name_likeness(before->name, after->name), prefix_likeness(before->name.text, after->name.text));
    clues[LONG_NAME] = portion((uint32_t)strlen(before->name.text), TELLING_NAME);
    clues[SAME_MODIFIERS] = whether(!((old->modifiers ^ new->modifiers) & compared));
    clues[STATIC] = whether((old->modifiers & MOD_STATIC) && (new->modifiers &MOD_STATIC));
    clues[ENUM_CONSTANTS] = whether(before->kind == MEMBER_ENUM_CONSTANT);

    const Body *values[2] = {unit_body(before), unit_body(after)};
    if (!values[BEFORE]->weight || !values[AFTER]->weight) {
        clues[OTHER_VALUE] = 50 * (values[BEFORE]->weight != values[AFTER]->weight);
        return;
    }
    const int likeness = align_likeness(&self->aligner, NULL, values[BEFORE]->statements.items[0].terms,
                                        values[AFTER]->statements.items[0].terms);
    clues[SAME_VALUE] = likeness == 100 ? portion(values[BEFORE]->weight, TELLING_VALUE) : 0;
    /* A constant is its value, so a number says more there than its one token would. */
    if (likeness == 100 && clues[STATIC] && old->modifiers & MOD_FINAL && old->body->kind == NODE_NUMBER &&
        old->body->tokens->length > 1)
        clues[SAME_VALUE] = CONSTANT_NUMBER;
    clues[OTHER_VALUE] = 100 - likeness;
}

/* Whether some of the old member's code is in the new one. */
static bool leads_to(const Unit *before, const Unit *after)
{
    FOR_EACH (pair, before->pairs) {
        if ((*pair)->code.unit[AFTER] == after)
            return true;
        FOR_EACH (relocation, (*pair)->relocations)
            if ((*relocation)->code.unit[AFTER] == after)
                return true;
    }
    FOR_EACH (pair, after->pairs)
        FOR_EACH (relocation, (*pair)->relocations)
            if ((*relocation)->code.unit[BEFORE] == before)
                return true;
    return false;
}

static void compare_uses(int clues[CLUE_COUNT], Scorer *self, const FieldUses *uses, Unit *before,
                         Unit *after)
{
    const uint32_t votes = table_all(&uses->replaced, fields_key(before, after)).count;
    const uint32_t links = uses->of[BEFORE][before->id].links + uses->of[AFTER][after->id].links;
    clues[REPLACED] = whether(votes > 0);
    clues[REPLACED_OFTEN] = portion(votes, TELLING_USES);
    clues[AGREEMENT] = portion(2 * votes, links);
    clues[CONTRADICTED] = whether(links && !votes);

    const UnitList old = uses->of[BEFORE][before->id].users;
    const UnitList new = uses->of[AFTER][after->id].users;
    if (!budget_spend(self->aligner.budget, (uint64_t)old.count * new.count))
        return;
    uint32_t shared = 0;
    FOR_EACH (user, old) {
        bool found = false;
        for (uint32_t i = 0; i < new.count && !found; i++)
            found = leads_to(*user, new.items[i]);
        shared += found;
    }
    /* One user, often the constructor, says less than several. */
    clues[SAME_USERS] = portion(2 * shared, old.count + new.count + 1);
}

static bool is_only_one_between_neighbours(const Unit *field)
{
    const UnitList units = field->owner->units;
    return !(field->position && is_open_field(units.items[field->position - 1])) &&
           !(field->position + 1 < units.count && is_open_field(units.items[field->position + 1]));
}

static void compare_places(int clues[CLUE_COUNT], const FieldUses *uses, const Unit *before,
                           const Unit *after)
{
    const Unit *const *old = uses->of[BEFORE][before->id].neighbours;
    const Unit *const *new = uses->of[AFTER][after->id].neighbours;
    clues[SAME_NEIGHBOURS] = 50 * (old[0] == new[0]) + 50 * (old[1] == new[1]);
    clues[ALONE] = whether(clues[SAME_NEIGHBOURS] == 100 && is_only_one_between_neighbours(before) &&
                           is_only_one_between_neighbours(after));
}

static bool is_still_named(Scorer *self, const Class *class, const Unit *field)
{
    const Name getter = member_language(field->member)->getter_name(self->arena, field->name);
    return class && budget_spend(self->aligner.budget, class->units.count) &&
           (class_mentions(class, field->name) || class_mentions(class, getter));
}

static void compare_classes(int clues[CLUE_COUNT], Scorer *self, const FieldUses *uses, const Unit *before,
                            const Unit *after)
{
    const Class *from = before->owner;
    const Class *to = after->owner;
    const bool kin = move_kinship(self->comparison, from, to) != KIN_NONE;
    const uint32_t fields = table_all(&uses->namesakes, rename_key(from->id, to->id)).count;
    clues[KIN] = whether(kin);
    clues[RELATED] = kin ? 100 : 50 * classes_related(self, from, to);
    clues[WITH_METHODS] = whether(table_first(&uses->method_moves, rename_key(from->id, to->id)) != NULL);
    clues[WITH_FIELDS] = portion(fields - (fields && name_equal(before->name, after->name)), TELLING_FIELDS);
    clues[STILL_NAMED] = whether(clues[RELATED] && is_still_named(self, from->partner, after));
    clues[ALONE] = whether(table_all(&uses->open[BEFORE], before->name.hash).count == 1 &&
                           table_all(&uses->open[AFTER], after->name.hash).count == 1);
    clues[PER_CLASS] = whether(member_mentions(before->member, from->type->name) &&
                               member_mentions(after->member, to->type->name));
    clues[SOURCE_GONE] = whether(!from->partner);
    clues[TARGET_NEW] = whether(!to->partner);
}

int field_score(Scorer *self, const FieldUses *uses, Unit *before, Unit *after)
{
    if (before->kind != after->kind || (unit_syntax(before)->traits & TRAIT_BOILERPLATE) ||
        !budget_spend(self->aligner.budget, 64))
        return 0;
    int clues[CLUE_COUNT] = {0};
    compare_declarations(clues, self, before, after);
    compare_uses(clues, self, uses, before, after);
    Decision decision = DECIDE_RENAMED_FIELD;
    if (before->owner->partner == after->owner) {
        compare_places(clues, uses, before, after);
    } else {
        compare_classes(clues, self, uses, before, after);
        decision =
            name_equal(before->name, after->name) ? DECIDE_MOVED_FIELD : DECIDE_MOVED_AND_RENAMED_FIELD;
    }
    return weigh(self->log, decision, propose_units(before, after), clues);
}
