#include "match/fields/field_likeness.h"

#include "match/methods/methods.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"
#include "source/code_scope.h"

#include <string.h>

typedef enum FieldClue {
#include "match/clues/field.def"
    CLUE_COUNT
} FieldClue;

enum {
    PROVEN = CONVINCING + 20,
    TELLING_USES = 3,
    TELLING_VALUE = 12,
    CONSTANT_NUMBER = 70,
    TELLING_NAME = 16,
    TELLING_FIELDS = 3,
    HALF_THE_NAME = 50,
};

static uint64_t erasure_hash(Unit *field)
{
    const Name type = unit_syntax(field)->type;
    return type.text ? hash_bytes(type.text, raw_type_length(member_language(field->member), type.text)) : 0;
}

static bool is_inferred(Unit *field)
{
    return field->kind == MEMBER_FIELD && unit_syntax(field)->field && field->syntax->field->is_inferred;
}

bool keeps_stem(const Comparison *comparison, Unit *before, Unit *after)
{
    return before->owner->partner == after->owner && name_likeness(before->name, after->name) &&
           types_agree(comparison, unit_syntax(before)->type, unit_syntax(after)->type);
}

static bool have_same_annotations(NodeList old, NodeList new)
{
    for (uint32_t i = 0; i < old.count && old.count == new.count; i++)
        if (old.items[i]->hash != new.items[i]->hash)
            return false;
    return old.count && old.count == new.count;
}

static void compare_declarations(int clues[CLUE_COUNT], Scorer *self, Unit *before, Unit *after)
{
    const Declaration *older = unit_syntax(before);
    const Declaration *newer = unit_syntax(after);
    const bool same_type = types_agree(self->comparison, older->type, newer->type);
    const bool same_erasure = same_type || erasure_hash(before) == erasure_hash(after);
    clues[SAME_TYPE] = same_type ? 100 : whether(same_erasure) / 2;
    clues[LIKE_TYPE] = same_erasure ? 100 : name_likeness(older->type, newer->type);
    if (is_inferred(before) || is_inferred(after))
        clues[SAME_TYPE] = clues[LIKE_TYPE] = 50;
    clues[LIKE_NAME] = spelling_likeness(before->name, after->name);
    clues[SAME_ANNOTATIONS] = whether(have_same_annotations(older->annotations, newer->annotations));
    clues[LONG_NAME] = portion((uint32_t)strlen(before->name.text), TELLING_NAME);
    clues[STATIC] = whether((older->modifiers & MOD_STATIC) && (newer->modifiers & MOD_STATIC));

    const Body *values[2] = {unit_body(before), unit_body(after)};
    if (!values[BEFORE]->weight || !values[AFTER]->weight) {
        clues[OTHER_VALUE] = 50 * (values[BEFORE]->weight != values[AFTER]->weight);
        return;
    }
    const int likeness = align_likeness(&self->aligner, NULL, values[BEFORE]->statements.items[0].terms,
                                        values[AFTER]->statements.items[0].terms);
    clues[SAME_VALUE] = likeness == 100 ? portion(values[BEFORE]->weight, TELLING_VALUE) : 0;
    /* A constant is its value, so a number says more there than its one token would. */
    if (likeness == 100 && clues[STATIC] && older->modifiers & MOD_FINAL &&
        older->body->kind == NODE_NUMBER && older->body->tokens->length > 1)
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

/* The unpaired field just above (-1) or below (1), or NULL. */
static Unit *open_neighbour(const Unit *field, int step)
{
    const UnitList units = field->owner->units;
    const int64_t position = (int64_t)field->position + step;
    return position >= 0 && position < units.count && is_open_field(units.items[position])
               ? units.items[position]
               : NULL;
}

static void compare_places(int clues[CLUE_COUNT], const Comparison *comparison, const FieldUses *uses,
                           const Unit *before, const Unit *after)
{
    const Unit *const *old = uses->of[BEFORE][before->id].neighbours;
    const Unit *const *new = uses->of[AFTER][after->id].neighbours;
    clues[SAME_NEIGHBOURS] = 50 * (old[0] == new[0]) + 50 * (old[1] == new[1]);
    bool alone = true;
    bool in_row = clues[SAME_TYPE] == 100 && before->kind == MEMBER_FIELD;
    for (int step = -1; step <= 1; step += 2) {
        Unit *lost = open_neighbour(before, step), *gained = open_neighbour(after, step);
        alone &= !lost && !gained;
        in_row &= lost && gained
                      ? types_agree(comparison, unit_syntax(lost)->type, unit_syntax(gained)->type) &&
                            !name_equal(unit_syntax(lost)->type, before->syntax->type)
                      : lost == gained;
    }
    clues[ALONE] = whether(clues[SAME_NEIGHBOURS] == 100 && alone);
    clues[SAME_ROW] = whether(clues[SAME_NEIGHBOURS] == 100 && in_row && !alone);
}

/* Whether the other side has an unpaired field of the same name and type. */
static bool has_twin(const FieldUses *uses, Unit *field)
{
    const PointerList named = table_all(&uses->open[other_side(field->side)], field->name.hash);
    return named.count == 1 && name_equal(unit_syntax(named.items[0])->type, unit_syntax(field)->type);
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

/* A field of the same type has all its uses, in a supertype or beside the methods that used it. */
static bool is_proven_move(const int clues[CLUE_COUNT], const Comparison *comparison, const FieldUses *uses,
                           const Unit *before, const Unit *after)
{
    const uint32_t replaced = table_all(&uses->replaced, fields_key(before, after)).count;
    return replaced && replaced == uses->of[BEFORE][before->id].links && clues[SAME_TYPE] == 100 &&
           !clues[STATIC] &&
           (move_kinship(comparison, before->owner, after->owner) == KIN_UP ||
            (clues[WITH_METHODS] && clues[SAME_USERS]));
}

/* It keeps its type and its place, and its neighbours changed in the same way. No use says otherwise. */
static bool is_proven_rename(const int clues[CLUE_COUNT])
{
    return !clues[CONTRADICTED] && !clues[OTHER_VALUE] && clues[SAME_NEIGHBOURS] == 100 &&
           (clues[RENAMED_TOGETHER] || (clues[SAME_ROW] && clues[SAME_ANNOTATIONS]));
}

static TypeFamily family_of(Unit *field)
{
    const char *type = unit_syntax(field)->type.text;
    return type ? member_language(field->member)->type_family(type) : FAMILY_ANY;
}

static bool are_flag_and_number(Unit *a, Unit *b)
{
    return family_of(a) == FAMILY_BOOLEAN && family_of(b) == FAMILY_NUMBER;
}

/* Whether some use that became the other's does more than store or return it, and does the same. */
static bool do_same_work(Scorer *self, const FieldUses *uses, const Unit *before, const Unit *after)
{
    const PointerList links = table_all(&uses->replaced, fields_key(before, after));
    for (uint32_t i = 0; i < links.count && budget_spend(self->aligner.budget, 1); i++) {
        const Link *link = links.items[i];
        const Node *older = link->term[BEFORE]->node->parent, *newer = link->term[AFTER]->node->parent;
        if (older->kind != NODE_ASSIGN && older->kind != NODE_RETURN && older->kind == newer->kind &&
            name_equal(older->name, newer->name))
            return true;
    }
    return false;
}

static bool is_constant(Unit *field)
{
    const unsigned both = MOD_STATIC | MOD_FINAL;
    return (unit_syntax(field)->modifiers & both) == both && field->syntax->body;
}

/* A constant is its value. Only a like name shows that it is a text that read otherwise, or a field whose
 * value was computed. */
static bool is_other_constant(const int clues[CLUE_COUNT], bool strangers, Unit *before, Unit *after)
{
    if (before->kind != MEMBER_FIELD || clues[LIKE_NAME] > HALF_THE_NAME)
        return false;
    if (is_constant(before) != is_constant(after))
        return strangers || !before->syntax->body;
    return is_constant(before) && clues[OTHER_VALUE] && !clues[LIKE_NAME] &&
           before->syntax->body->kind == NODE_STRING;
}

static bool is_in_test(const Unit *field)
{
    return path_is_test(field->owner->type->file->path);
}

int field_score(Scorer *self, const FieldUses *uses, Unit *before, Unit *after)
{
    if (before->kind != after->kind || (unit_syntax(before)->traits & TRAIT_BOILERPLATE) ||
        !budget_spend(self->aligner.budget, 64))
        return 0;
    int clues[CLUE_COUNT] = {0};
    compare_declarations(clues, self, before, after);
    /* A number of another name answers another question than a flag did, even if it is set in its place. */
    if (!clues[LIKE_NAME] && (are_flag_and_number(before, after) || are_flag_and_number(after, before)))
        return 0;
    const bool strangers =
        !clues[SAME_VALUE] && are_strangers(self->comparison, before->syntax->field, after->syntax->field);
    if (is_other_constant(clues, strangers, before, after) ||
        (strangers && !do_same_work(self, uses, before, after)))
        return 0;
    compare_uses(clues, self, uses, before, after);
    clues[LIVES_ON] = whether(!clues[SAME_TYPE] && !name_equal(before->name, after->name) &&
                              (has_twin(uses, before) || has_twin(uses, after)));
    Decision decision = DECIDE_RENAMED_FIELD;
    if (before->owner->partner == after->owner) {
        compare_places(clues, self->comparison, uses, before, after);
        clues[RENAMED_TOGETHER] =
            whether(keeps_stem(self->comparison, before, after) &&
                    table_all(&uses->rewordings, rewording_key(before->name, after->name)).count > 1);
    } else {
        compare_classes(clues, self, uses, before, after);
        clues[UNTIED] = whether(!clues[REPLACED] && !clues[SAME_USERS] && !clues[SAME_VALUE]);
        /* A test names its fields after those of the product that it fills. */
        if (clues[UNTIED] && !clues[WITH_METHODS] && is_in_test(before) != is_in_test(after))
            return 0;
        decision =
            name_equal(before->name, after->name) ? DECIDE_MOVED_FIELD : DECIDE_MOVED_AND_RENAMED_FIELD;
    }
    if (decision == DECIDE_RENAMED_FIELD ? is_proven_rename(clues)
                                         : decision == DECIDE_MOVED_AND_RENAMED_FIELD &&
                                               is_proven_move(clues, self->comparison, uses, before, after))
        return PROVEN + clues[AGREEMENT] / 2 + clues[LIKE_NAME] / 10;
    return weigh(self->log, decision, propose_units(before, after), clues);
}
