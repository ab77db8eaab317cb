#include "detect/confidence/confidence.h"

#include <glib.h>

enum {
    SURE_MARGIN = 60, /* a pair that passes the bar by this much leaves no doubt */
    USUAL_BASE = 140,
    USUAL_DOUBT = -20,
    USUAL_REACH = 10, /* keys */
};

/* The group CONFIDENCE of the table of weights. */
static struct {
    int of_type[REFACTORING_TYPE_COUNT];
    int of_doubt[DECISION_COUNT];
} points;

static void read_points(void)
{
    const char *group = "CONFIDENCE";
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++)
        points.of_type[type] =
            weight_named(group, "BASE", USUAL_BASE) + weight_named(group, refactoring_name(type), 0);
    for (Decision decision = 0; decision < DECISION_COUNT; decision++)
        points.of_doubt[decision] = weight_named(group, scorecard_of(decision)->name, USUAL_DOUBT);
}

/* The logistic function, in whole numbers so that it is the same on every machine. It is never 0 or 100. */
static int percent_of(int score)
{
    static const uint8_t by_margin[] = {50, 52, 55, 57, 60, 62, 65, 67, 69, 71, 73, 75, 77, 79, 80,
                                        82, 83, 85, 86, 87, 88, 89, 90, 91, 92, 92, 93, 94, 94, 95,
                                        95, 96, 96, 96, 97, 97, 97, 98, 98, 98, 98, 98, 99};
    const int percent = by_margin[MIN((size_t)abs(score - CONVINCING), COUNT_OF(by_margin) - 1)];
    return score >= CONVINCING ? percent : 100 - percent;
}

/* Most errors are just over the bar, so doubt falls quickly there. */
static int doubt_of(int score)
{
    const int lacking = 100 - portion((uint64_t)(score - CONVINCING), SURE_MARGIN);
    return lacking * lacking / 100;
}

/* Code is known by its side, what holds it (a Type or a Member) and, for a variable, its node. A field that
 * is used as a variable has no holder, as proposals do not name the member that declares it. */
static uint64_t code_key(Side side, const void *holder, const Node *node)
{
    return hash_combine(hash_combine(side, pointer_key(holder)), pointer_key(node));
}

static uint64_t key_of(const Proposal *proposal, Side side)
{
    const Nominee *nominee = &proposal->of[side];
    if (nominee->class)
        return code_key(side, nominee->class->type, NULL);
    const Variable *variable = nominee->variable;
    return code_key(side, variable && variable->kind == VARIABLE_FIELD ? NULL : nominee->unit->member,
                    variable ? variable->node : NULL);
}

/* The code that one finding is about, with the members and classes around it. */
typedef struct CodeReach {
    Arena *arena;
    Table has;
    LIST(uint64_t) keys;
    bool declares[2];
} CodeReach;

static void reach_add(CodeReach *self, uint64_t key)
{
    if (table_first(&self->has, key))
        return;
    table_add(&self->has, self->arena, key, self);
    LIST_PUSH(self->arena, &self->keys, key);
}

static CodeReach reach_of(Arena *arena, const Finding *finding)
{
    CodeReach reach = {.arena = arena};
    table_reserve(&reach.has, arena, USUAL_REACH);
    const Member *last[2] = {0};
    FOR_EACH (each, finding->anchors) {
        const Anchor *anchor = *each;
        if (anchor->member != last[anchor->side]) {
            for (const Type *type = anchor->member->owner; type; type = type->outer)
                reach_add(&reach, code_key(anchor->side, type, NULL));
            reach_add(&reach, code_key(anchor->side, anchor->member, NULL));
        }
        last[anchor->side] = anchor->member;
        if (anchor->declares) {
            reach.declares[anchor->side] = true;
            reach_add(&reach, code_key(anchor->side, anchor->member, anchor->node));
            reach_add(&reach, code_key(anchor->side, NULL, anchor->node));
        }
    }
    return reach;
}

static bool rests_on(const CodeReach *reach, const Weighing *weighing)
{
    const Proposal *proposal = &weighing->proposal;
    if (scorecard_of(weighing->decision)->relation == RELATES_VALUE &&
        reach->declares[other_side(proposal->side)])
        return false;
    return table_first(&reach->has, key_of(proposal, BEFORE)) &&
           table_first(&reach->has, key_of(proposal, AFTER));
}

/* Of several pairs of one kind, as in an extracted class, the surest is enough. */
static void rate(Finding *finding, Arena *arena, RulingList rulings, const Table *index)
{
    const Ruling *surest[RELATION_COUNT] = {0};
    Arena scratch = {0};
    const CodeReach reach = index->used ? reach_of(&scratch, finding) : (CodeReach){0};
    FOR_EACH (key, reach.keys) {
        const PointerList named = table_all(index, *key);
        FOR_EACH (each, named) {
            const Ruling *ruling = *each;
            const Ruling **best = &surest[scorecard_of(ruling->weighing->decision)->relation];
            if ((!*best || ruling->weighing->score > (*best)->weighing->score) &&
                rests_on(&reach, ruling->weighing))
                *best = ruling;
        }
    }
    arena_release(&scratch);
    int sum = 100 * points.of_type[finding->type];
    for (Relation relation = 0; relation < RELATION_COUNT; relation++) {
        if (!surest[relation])
            continue;
        const Weighing *weighing = surest[relation]->weighing;
        const Ground ground = {(uint32_t)(surest[relation] - rulings.items), doubt_of(weighing->score)};
        LIST_PUSH(arena, &finding->grounds, ground);
        sum += points.of_doubt[weighing->decision] * ground.doubt;
    }
    finding->confidence = percent_of(sum / 100);
}

void rate_findings(Detector *detector, RulingList rulings)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_points);
    Table index = {0};
    FOR_EACH (ruling, rulings) {
        /* A rule may make a pair that did not convince, and only an explanation logs those. */
        if (!ruling->stands || ruling->weighing->score < CONVINCING)
            continue;
        /* Under its rarer side, lest each caller of a helper be tried for every other's finding. */
        const uint64_t old = key_of(&ruling->weighing->proposal, BEFORE);
        const uint64_t new = key_of(&ruling->weighing->proposal, AFTER);
        table_add(&index, detector->arena,
                  table_all(&index, old).count <= table_all(&index, new).count ? old : new, ruling);
    }
    FOR_EACH (finding, detector->findings)
        rate(*finding, detector->arena, rulings, &index);
}
