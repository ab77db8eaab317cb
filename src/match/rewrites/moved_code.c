/* Finds statements that left one member for another, other than by an extraction or an inlining. Equal
 * statements that one lost and the other gained point to the two, and then their loose code is mapped. */
#include "match/pairs/edit.h"
#include "match/pairs/scope.h"
#include "match/pairs/signature.h"
#include "match/rewrites/rewrites.h"
#include "match/rounds/sharing.h"

enum {
    TELLING_WEIGHT = 10, /* lighter statements, but for calls, are equal by chance */
    MOST_HOLDERS = 3,    /* a statement that more members lost or gained is an idiom */
    FIRM_LIKENESS = 70,  /* a statement with such a pair has stayed */
    MOVED_LIKENESS = 80,
};

/* What ties two members together, apart from the code. The closer they are, the less code shows a move. */
typedef enum MemberBond {
    BOND_FIXTURE, /* one runs before or after the other */
    BOND_CALL,    /* one calls the other, or prepares its object or a supertype's part of it */
    BOND_CLASS,
    BOND_NONE,
} MemberBond;

static const struct {
    uint32_t statements, weight;
} least_moved[] = {
    [BOND_FIXTURE] = {1, 0},
    [BOND_CALL] = {2, 24},
    [BOND_CLASS] = {3, 60},
    [BOND_NONE] = {5, 100},
};

/* The equal statements that one member lost and another gained. */
typedef struct StatementTransfer {
    Unit *unit[2];
    uint32_t statements, weight;
} StatementTransfer;

/* A statement that has no firm pair, and is not so light as to be equal by chance. */
typedef struct LooseCode {
    Unit *unit;
    uint64_t key;
    uint32_t weight;
} LooseCode;

typedef LIST(LooseCode) LooseCodeList;

typedef struct MovedCodeSearch {
    Comparison *comparison;
    Arena arena;
    Side side;                /* that is being listed */
    LooseCodeList *strays[2]; /* by class */
    Table holders[2]; /* by move_key and by home_key: the members that lost the statement, or gained it */
} MovedCodeSearch;

/* A local often becomes a field as it moves, so `T x = e` and `x = e` have one key. */
static uint64_t move_key(const Statement *statement)
{
    const Term *target =
        statement->terms->kind == NODE_ASSIGN ? term_child(statement->terms, ROLE_LEFT) : NULL;
    return target ? hash_combine(target->hash, statement_value(statement)->hash) : statement->terms->hash;
}

/* The same within one pair of classes. */
static uint64_t home_key(uint64_t key, const Unit *unit)
{
    return hash_combine(key, pointer_key(unit->side == AFTER ? unit->owner : unit->owner->partner));
}

static const MemberEdit *edit_in(const Unit *unit)
{
    return unit->pairs.count == 1 && !unit->pairs.items[0]->grouped ? unit->pairs.items[0]->edit : NULL;
}

/* The likeness of the pair that a statement has already, or 0. */
static int hold_on(const Unit *unit, const Statement *statement)
{
    const StatementPair *pair = edit_in(unit) ? edit_pair_of(edit_in(unit), unit->side, statement) : NULL;
    return pair ? pair->likeness : 0;
}

static void add_if_telling(LooseCodeList *out, Arena *arena, Unit *unit, const Statement *statement)
{
    if (statement->terms->weight >= TELLING_WEIGHT || statement->terms->kind == NODE_CALL)
        LIST_PUSH(arena, out, (LooseCode){unit, move_key(statement), statement->terms->weight});
}

static void add_loose_code(LooseCodeList *out, Arena *arena, Unit *unit)
{
    const MemberEdit *edit = edit_in(unit);
    if (!edit) {
        FOR_EACH (statement, unit_body(unit)->statements)
            add_if_telling(out, arena, unit, statement);
        return;
    }
    FOR_EACH (changed, edit->changed[unit->side])
        if (changed->unit == unit && (!changed->pair || changed->pair->likeness < FIRM_LIKENESS))
            add_if_telling(out, arena, unit, changed->statement);
}

/* In a method that only one side has, anything may be repeated. Code that prepares is another matter. */
static bool may_take_part(Unit *unit)
{
    if (unit->relocated || !(unit_is_callable(unit) || unit->kind == MEMBER_INITIALIZER))
        return false;
    return edit_in(unit) || (unit_is_open(unit) && (unit->kind != MEMBER_METHOD || is_fixture(unit)));
}

static bool has_edit(const Class *class)
{
    FOR_EACH (unit, class->changed)
        if (edit_in(*unit))
            return true;
    return false;
}

static void list_strays(TaskShare *share, void *context, uint32_t index)
{
    const MovedCodeSearch *self = context;
    const Class *class = self->comparison->classes[self->side].items[index];
    if (!has_edit(class))
        return;
    FOR_EACH (unit, class->changed)
        if (may_take_part(*unit))
            add_loose_code(&self->strays[self->side][index], share->scratch, *unit);
}

static void add_stray(MovedCodeSearch *self, const LooseCode *stray)
{
    Table *holders = &self->holders[stray->unit->side];
    const PointerList known = table_all(holders, stray->key);
    if (known.count && known.items[known.count - 1] == stray->unit)
        return;
    table_add(holders, &self->arena, stray->key, stray->unit);
    table_add(holders, &self->arena, home_key(stray->key, stray->unit), stray->unit);
}

static bool calls(Unit *caller, const Unit *callee)
{
    FOR_EACH (statement, unit_body(caller)->statements)
        if (term_mentions_as(statement->terms, NODE_CALL, callee->name.hash))
            return true;
    return false;
}

static MemberBond bond_between(const Comparison *comparison, Unit *const unit[2])
{
    const Class *from = unit[BEFORE]->owner, *to = unit[AFTER]->owner;
    const bool home = from->partner == to;
    if (!home && move_kinship(comparison, from, to) == KIN_NONE)
        return BOND_NONE;
    if (is_fixture(unit[BEFORE]) || is_fixture(unit[AFTER]))
        return home ? BOND_FIXTURE : BOND_CALL;
    if (unit[BEFORE]->kind != MEMBER_METHOD || unit[AFTER]->kind != MEMBER_METHOD ||
        calls(unit[BEFORE], unit[AFTER]) || calls(unit[AFTER], unit[BEFORE]))
        return BOND_CALL;
    return home ? BOND_CLASS : BOND_NONE;
}

static bool is_move(Comparison *comparison, const StatementTransfer *transfer)
{
    Unit *const *unit = transfer->unit;
    const int paired = (unit[BEFORE]->pairs.count > 0) + (unit[AFTER]->pairs.count > 0);
    if (paired < (unit[BEFORE]->owner->partner == unit[AFTER]->owner ? 1 : 2) ||
        !budget_spend(&comparison->budget,
                      (unit_body(unit[BEFORE])->weight + unit_body(unit[AFTER])->weight) / 16))
        return false;
    /* The statements of a module are one piece of code, however its definitions divide them. */
    if (unit[BEFORE]->kind == MEMBER_INITIALIZER && unit[AFTER]->kind == MEMBER_INITIALIZER &&
        unit[AFTER]->owner->type->kind == TYPE_MODULE)
        return false;
    const MemberBond bond = bond_between(comparison, unit);
    return transfer->statements >= least_moved[bond].statements &&
           transfer->weight >= least_moved[bond].weight;
}

static void add_move(MovedCodeSearch *self, Unit *const unit[2])
{
    Comparison *comparison = self->comparison;
    Arena *arena = comparison->arena;
    Aligner aligner = comparison_aligner(comparison, arena, &comparison->budget);
    Mapping *mapping = mapping_new(arena, unit_body(unit[BEFORE]), unit_body(unit[AFTER]));
    for (Side side = BEFORE; side <= AFTER; side++) {
        int *bar = ARENA_ARRAY(&self->arena, int, mapping->body[side]->statements.count);
        FOR_EACH (statement, mapping->body[side]->statements)
            bar[statement->index] = hold_on(unit[side], statement) < FIRM_LIKENESS ? MOVED_LIKENESS : 100;
        mapping->bar[side] = bar;
    }
    mapping_fill(mapping, &aligner);
    mapping_link(mapping, &aligner);
    if (!mapping->pairs.count)
        return;
    MovedCode *move = ARENA_NEW(arena, MovedCode);
    *move = (MovedCode){.unit = {unit[BEFORE], unit[AFTER]}};
    FOR_EACH (pair, mapping->pairs)
        LIST_PUSH(arena, &move->pairs, *pair);
    LIST_PUSH(arena, &comparison->moved_code, move);
    comparison_index_move(comparison, move);
}

static bool is_common(const MovedCodeSearch *self, Side side, uint64_t key)
{
    return table_all(&self->holders[side], key).count > MOST_HOLDERS;
}

/* The strays are all one member's. */
static void find_moves_from(MovedCodeSearch *self, LooseCodeList strays)
{
    Unit *source = strays.items[0].unit;
    LIST(StatementTransfer *) transfers = {0};
    Table by_target = {0};
    Table counted = {0};
    FOR_EACH (stray, strays) {
        /* A common statement is followed only in its class. One that is common there needs a fixture. */
        uint64_t key = stray->key;
        if (is_common(self, BEFORE, key) || is_common(self, AFTER, key))
            key = home_key(key, source);
        const PointerList targets = table_all(&self->holders[AFTER], key);
        if (!targets.count || table_first(&counted, key) ||
            (is_common(self, AFTER, key) && !is_fixture(source)) ||
            !budget_spend(&self->comparison->budget, targets.count))
            continue;
        table_add(&counted, &self->arena, key, stray);
        FOR_EACH (target, targets) {
            if (*target == unit_partner(source) || (is_common(self, BEFORE, key) && !is_fixture(*target)))
                continue;
            StatementTransfer *transfer = table_first(&by_target, pointer_key(*target));
            if (!transfer) {
                transfer = ARENA_NEW(&self->arena, StatementTransfer);
                *transfer = (StatementTransfer){.unit = {source, *target}};
                table_add(&by_target, &self->arena, pointer_key(*target), transfer);
                LIST_PUSH(&self->arena, &transfers, transfer);
            }
            transfer->statements++;
            transfer->weight += stray->weight;
        }
    }
    FOR_EACH (transfer, transfers)
        if (is_move(self->comparison, *transfer))
            add_move(self, (*transfer)->unit);
}

static void index_side(MovedCodeSearch *self, Side side)
{
    const uint32_t count = self->comparison->classes[side].count;
    self->side = side;
    self->strays[side] = ARENA_ARRAY(&self->arena, LooseCodeList, count);
    share_tasks(self->comparison, &self->arena, &self->arena, count, list_strays, self);
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH (stray, self->strays[side][i])
            add_stray(self, stray);
}

void find_moved_code(Comparison *self)
{
    MovedCodeSearch search = {.comparison = self};
    index_side(&search, BEFORE);
    if (search.holders[BEFORE].used)
        index_side(&search, AFTER);
    for (uint32_t i = 0; i < self->classes[BEFORE].count; i++) {
        const LooseCodeList all = search.strays[BEFORE][i];
        for (uint32_t first = 0, end = 0; first < all.count; first = end) {
            while (end < all.count && all.items[end].unit == all.items[first].unit)
                end++;
            find_moves_from(&search, (LooseCodeList){.items = all.items + first, .count = end - first});
        }
    }
    arena_release(&search.arena);
}
