#include "match/classes/class_likeness.h"

#include "match/pairs/ngrams.h"
#include "match/rounds/rounds.h"
#include "match/trees/words.h"

#include <glib.h>

typedef enum ClassClue {
#include "match/clues/class.def"
    CLUE_COUNT
} ClassClue;

enum {
    CLEAR_OVERLAP = 85,
    TELLING_MEMBERS = 8,
    SAME_TEXT_LEAD = 30,
    FEW_CHOICES = 3,
    NEARBY = 30, /* members on either side of its place, among which a method's new name is sought */
    LEAST_RENAMED_LIKENESS = 55,
    SAME_QUALIFIED_NAME = 30,
};

static Unit *open_namesake(const Comparison *self, const Unit *unit, const Class *class, const bool *taken)
{
    const bool named_as_class =
        unit->kind == MEMBER_CONSTRUCTOR && !member_language(unit->member)->is_dynamic;
    const Name name = named_as_class ? class->type->name : unit->name;
    const PointerList named = members_named(self, class, name.hash);
    Unit *found = NULL;
    FOR_EACH (each, named) {
        Unit *other = *each;
        if (other->kind != unit->kind || taken[other->position])
            continue;
        if (other->member->hash == unit->member->hash)
            return other;
        found = found ? found : other;
    }
    return found;
}

static int member_likeness(Scorer *self, Unit *before, Unit *after)
{
    if (before->member->hash == after->member->hash)
        return 100;
    const Declaration *old = unit_syntax(before);
    const Declaration *new = unit_syntax(after);
    if (unit_is_field(before))
        return name_equal(old->type, new->type) ? 90 : 60;
    const int code = old->body && new->body ? labels_likeness(unit_labels(before), unit_labels(after)) : 80;
    return (before->kind == MEMBER_CONSTRUCTOR ? 10 : 30) +
           parameters_likeness(self->comparison, old, new) * 3 / 10 + code * 4 / 10;
}

static bool is_named_by_path(const Class *module)
{
    return module->type->kind == TYPE_MODULE && module->type->file->language->package_of_path;
}

/* A module that is its classes' package has them as members too. Returns their number; `shared` gets that of
 * those with a namesake in `other`. */
static uint32_t count_module_classes(uint32_t *shared, Scorer *self, const Class *module, const Class *other)
{
    uint32_t count = *shared = 0;
    if (!is_named_by_path(module))
        return 0;
    FOR_EACH (type, module->type->file->types) {
        if (type->outer || type == module->type)
            continue;
        const PointerList named = table_all(&self->comparison->classes_by_name[other->side], type->name.hash);
        bool found = false;
        for (uint32_t i = 0; i < named.count && !found && budget_spend(self->aligner.budget, 1); i++)
            found = ((const Class *)named.items[i])->type->file == other->type->file;
        *shared += found;
        count++;
    }
    return count;
}

Overlap class_overlap(Scorer *self, const Class *before, const Class *after)
{
    if (!before->units.count || !after->units.count ||
        !budget_spend(self->aligner.budget, 16 * (uint64_t)before->units.count))
        return (Overlap){0};
    bool *taken = ARENA_ARRAY(self->arena, bool, after->units.count);
    int sum = 0;
    Overlap overlap = {0};
    FOR_EACH (unit, before->units) {
        Unit *other = open_namesake(self->comparison, *unit, after, taken);
        if (!other)
            continue;
        taken[other->position] = true;
        sum += member_likeness(self, *unit, other);
        overlap.members += other->kind != MEMBER_CONSTRUCTOR;
    }
    uint32_t classes;
    const uint32_t new = after->units.count + count_module_classes(&classes, self, after, before);
    const uint32_t old = before->units.count + count_module_classes(&classes, self, before, after);
    classes = MIN(classes, new - after->units.count);
    sum += 100 * (int)classes;
    overlap.members += (int)classes;
    overlap.of_both = 2 * sum / (int)(old + new);
    overlap.of_smaller = sum / (int)MIN(old, new);
    return overlap;
}

/* Where no name is shared, the methods may have been renamed along with their class. */
static Overlap renamed_overlap(Scorer *self, const Class *before, const Class *after)
{
    const uint64_t pairs = (uint64_t)before->units.count * MIN(after->units.count, 2 * NEARBY);
    if (!pairs || !budget_spend(self->aligner.budget, 8 * pairs))
        return (Overlap){0};
    bool *taken = ARENA_ARRAY(self->arena, bool, after->units.count);
    UnitList lone = {0};
    FOR_EACH (unit, before->units) {
        const Unit *namesake = open_namesake(self->comparison, *unit, after, taken);
        if (namesake)
            taken[namesake->position] = true;
        else if ((*unit)->kind == MEMBER_METHOD)
            LIST_PUSH(self->arena, &lone, *unit);
    }
    int sum = 0;
    int count = 0;
    FOR_EACH (unit, lone) {
        const HashList old = unit_ngrams(*unit)->code;
        const Unit *best = NULL;
        int best_likeness = LEAST_RENAMED_LIKENESS;
        const uint64_t place = (uint64_t)(*unit)->position * after->units.count / before->units.count;
        const uint32_t first = place > NEARBY ? (uint32_t)place - NEARBY : 0;
        const UnitList near = {.items = after->units.items + first,
                               .count = MIN(after->units.count - first, 2 * NEARBY)};
        FOR_EACH (other, near) {
            if (taken[(*other)->position] || (*other)->kind != MEMBER_METHOD)
                continue;
            const int likeness = (2 * labels_likeness(old, unit_ngrams(*other)->code) +
                                  parameters_likeness(self->comparison, (*unit)->syntax, (*other)->syntax)) /
                                 3;
            best = likeness > best_likeness ? *other : best;
            best_likeness = MAX(best_likeness, likeness);
        }
        if (best) {
            taken[best->position] = true;
            sum += best_likeness;
            count++;
        }
    }
    return (Overlap){.of_both = 2 * sum / (int)(before->units.count + after->units.count), .members = count};
}

/* What a class says, with those nested in it. */
typedef struct Vocabulary {
    HashList words; /* its identifiers and literals */
    HashList text;  /* runs of two words, comments included */
} Vocabulary;

/* Threads that make it at once make the same, so it does not matter whose is kept. */
static const Vocabulary *vocabulary(Scorer *self, Class *class)
{
    if (class->vocabulary)
        return class->vocabulary;
    Vocabulary *found = ARENA_NEW(self->arena, Vocabulary);
    HashList *words = &found->words;
    Table seen = {0};
    const ClassList all = self->comparison->classes[class->side];
    for (uint32_t i = class->id; i < all.count && (i == class->id || class_encloses(class, all.items[i]));
         i++) {
        const Type *type = all.items[i]->type;
        for (uint32_t m = 0; m <= type->members.count; m++) {
            const Node *root = member_syntax(m ? &type->members.items[m - 1] : &type->header)->node;
            for (const Token *token = root->tokens; token < root->tokens + root->token_count; token++) {
                const bool telling = token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_LITERAL;
                if (telling && token->hash != class->type->name.hash && !table_first(&seen, token->hash)) {
                    table_add(&seen, self->arena, token->hash, token);
                    LIST_PUSH(self->arena, words, token->hash);
                }
            }
        }
    }
    found->words = labels_sorted(found->words);
    const Type *type = class->type;
    /* The first class of a file speaks for its heading and imports too. */
    const uint32_t start = type == type->file->types.items ? 0 : type->header.comment_offset;
    add_word_pairs(self->arena, &found->text, type->file->text + start, type->end - start, type->name);
    found->text = labels_sorted(found->text);
    class->vocabulary = found;
    return found;
}

uint64_t place_key(const Class *class)
{
    const Class *outer = class->outer;
    if (outer)
        return pointer_key(class->side == BEFORE && outer->partner ? outer->partner : outer);
    if (!is_named_by_path(class))
        return class->type->file->package.hash;
    g_autofree char *folder = g_path_get_dirname(class->type->file->path);
    return name_of(folder).hash;
}

static int path_likeness(const Class *before, const Class *after)
{
    return name_likeness(name_of(before->type->file->path), name_of(after->type->file->path));
}

int clear_namesake_score(Scorer *self, const Class *before, const Class *after)
{
    const int overlap = class_overlap(self, before, after).of_both;
    const bool same_package = name_equal(before->type->qualified, after->type->qualified);
    if (overlap < (same_package ? CLEAR_OVERLAP / 2 : CLEAR_OVERLAP))
        return 0;
    const int near = name_likeness(before->type->qualified, after->type->qualified) / 4 +
                     path_likeness(before, after) / 10;
    return CONVINCING + overlap + near + SAME_QUALIFIED_NAME * same_package;
}

static bool have_same_supertype(const Comparison *self, const Class *before, const Class *after)
{
    const Node *old = node_child(member_syntax(&before->type->header)->node, ROLE_SUPERTYPE);
    const Node *new = node_child(member_syntax(&after->type->header)->node, ROLE_SUPERTYPE);
    return old && new &&
           (types_agree(self, old->name, new->name) || substitution_count(self, old->name, new->name));
}

/* An object is a class with one instance. */
static TypeKind broad_kind(const Type *type)
{
    return type->kind == TYPE_OBJECT ? TYPE_CLASS : type->kind;
}

int class_score(Scorer *self, Class *before, Class *after, uint32_t choices)
{
    const Overlap overlap = class_overlap(self, before, after);
    const Type *old = before->type;
    const Type *new = after->type;
    const uint32_t fewer = MIN(before->units.count, after->units.count);
    const uint32_t more = MAX(before->units.count, after->units.count);
    int clues[CLUE_COUNT] = {
        [LIKE_MEMBERS] = overlap.of_both,
        [CONTAINED] = overlap.of_smaller,
        [SAME_MEMBERS] = whether(overlap.of_both >= CLEAR_OVERLAP && overlap.members > 1),
        [LIKE_SIZE] = portion(fewer + 1, more + 1),
        [LIKE_NAME] = name_likeness(old->name, new->name),
        [SAME_NAME] = whether(name_equal(old->name, new->name)),
        [SUBSTITUTED] = whether(substitution_count(self->comparison, old->name, new->name) > 0),
        [SAME_PLACE] = whether(place_key(before) == place_key(after)),
        [SAME_KIND] = whether(broad_kind(old) == broad_kind(new)),
    };
    const bool neighbours = clues[SAME_PLACE] && (clues[LIKE_NAME] >= 30 || choices <= FEW_CHOICES);
    if (!overlap.of_both && !clues[SUBSTITUTED] && clues[LIKE_NAME] < 50 && !neighbours)
        return 0;
    const Vocabulary *said[2] = {vocabulary(self, before), vocabulary(self, after)};
    const Overlap renamed =
        overlap.of_both < CLEAR_OVERLAP ? renamed_overlap(self, before, after) : (Overlap){0};
    clues[LIKE_MEMBERS] += renamed.of_both;
    clues[MANY_MEMBERS] = portion((uint64_t)overlap.members + (uint64_t)renamed.members, TELLING_MEMBERS);
    clues[LIKE_WORDS] = labels_likeness(said[BEFORE]->words, said[AFTER]->words);
    clues[LIKE_TEXT] = labels_likeness(said[BEFORE]->text, said[AFTER]->text);
    clues[SAME_TEXT] = clues[LIKE_TEXT] == 100 ? clues[LIKE_NAME] : 0;
    clues[ONLY_CHOICE] = whether(clues[SAME_PLACE] && choices == 1);
    clues[LIKE_PATH] = path_likeness(before, after);
    clues[EMPTY] = more ? 0 : clues[LIKE_NAME];
    clues[SAME_SUPERTYPE] = whether(have_same_supertype(self->comparison, before, after));
    const Proposal proposal = {.of = {{.class = before}, {.class = after}}};
    const int score = weigh(self->log, DECIDE_CLASS_PAIR, proposal, clues);
    /* Of near copies, the one that differs only in its name wins. */
    return score + (score >= CONVINCING && clues[LIKE_TEXT] == 100 ? SAME_TEXT_LEAD : 0);
}
