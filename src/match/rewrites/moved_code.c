/* Finds statements that left one method of a class for another which it does not call. */
#include "match/pairs/edit.h"
#include "match/pairs/signature.h"
#include "match/rewrites/rewrites.h"

enum {
    TELLING_WEIGHT = 10, /* lighter statements are equal by chance */
    MOST_TARGETS = 3,    /* a statement that more methods gained is an idiom */
    LEAST_WEIGHT = 24,
    LEAST_STATEMENTS = 5, /* between ordinary methods */
};

/* What one method gave to another. */
typedef struct StatementTransfer {
    Unit *unit[2];
    LIST(const Statement *) statements[2];
    uint32_t weight;
} StatementTransfer;

typedef struct MovedCodeSearch {
    Comparison *comparison;
    Table gained; /* by hash, the changed statements that the class's methods gained */
    Table lost;   /* by hash */
} MovedCodeSearch;

static bool is_stray(const ChangedStatement *changed)
{
    return (!changed->pair || changed->pair->likeness < 70) &&
           changed->statement->terms->weight >= TELLING_WEIGHT;
}

static const MemberEdit *edit_in(const Unit *unit)
{
    const UnitPair *pair = unit->pairs.count == 1 ? unit->pairs.items[0] : NULL;
    return pair && unit_is_callable(unit) && !pair->moved && !pair->grouped ? pair->edit : NULL;
}

static void add_strays(MovedCodeSearch *self, Table *out, const Unit *unit)
{
    const MemberEdit *edit = edit_in(unit);
    if (edit)
        FOR_EACH (changed, edit->changed[unit->side])
            if (changed->unit == unit && is_stray(changed))
                table_add(out, self->comparison->arena, changed->statement->terms->hash, changed);
}

static void add_new_method(MovedCodeSearch *self, Unit *unit)
{
    Arena *arena = self->comparison->arena;
    FOR_EACH (statement, unit_body(unit)->statements)
        if (table_first(&self->lost, statement->terms->hash))
            table_add(
                &self->gained, arena, statement->terms->hash,
                arena_copy(arena, &(ChangedStatement){statement, unit, NULL}, sizeof(ChangedStatement)));
}

/* Code often moves to or from a constructor or a fixture. Elsewhere it takes more to show a move. */
static bool is_move(const StatementTransfer *transfer)
{
    Unit *const *unit = transfer->unit;
    if (unit[AFTER] == unit_partner(unit[BEFORE]) || transfer->weight < LEAST_WEIGHT)
        return false;
    return unit[BEFORE]->kind == MEMBER_CONSTRUCTOR || unit[AFTER]->kind == MEMBER_CONSTRUCTOR ||
           is_fixture(unit[AFTER]) ||
           (unit[AFTER]->pairs.count && transfer->statements[BEFORE].count >= LEAST_STATEMENTS);
}

static void add_move(Comparison *self, const StatementTransfer *transfer)
{
    Aligner aligner = comparison_aligner(self, self->arena, &self->budget);
    MovedCode *move = ARENA_NEW(self->arena, MovedCode);
    *move = (MovedCode){.unit = {transfer->unit[BEFORE], transfer->unit[AFTER]}};
    for (uint32_t i = 0; i < transfer->statements[BEFORE].count; i++) {
        const StatementPair *pair = equal_statements(&aligner, transfer->statements[BEFORE].items[i],
                                                     transfer->statements[AFTER].items[i]);
        LIST_PUSH(self->arena, &move->pairs, pair);
    }
    LIST_PUSH(self->arena, &self->moved_code, move);
    comparison_index_move(self, move);
}

static void find_moves_from(const MovedCodeSearch *self, Unit *source, const MemberEdit *edit)
{
    Arena *arena = self->comparison->arena;
    LIST(StatementTransfer) transfers = {0};
    FOR_EACH (changed, edit->changed[BEFORE]) {
        const PointerList gained = table_all(&self->gained, changed->statement->terms->hash);
        if (changed->unit != source || !is_stray(changed) || gained.count > MOST_TARGETS)
            continue;
        FOR_EACH (each, gained) {
            const ChangedStatement *arrival = *each;
            StatementTransfer *transfer = NULL;
            FOR_EACH (known, transfers)
                transfer = known->unit[AFTER] == arrival->unit ? known : transfer;
            if (!transfer) {
                LIST_PUSH(arena, &transfers, (StatementTransfer){.unit = {source, arrival->unit}});
                transfer = &transfers.items[transfers.count - 1];
            } else if (transfer->statements[BEFORE].items[transfer->statements[BEFORE].count - 1] ==
                       changed->statement) {
                continue;
            }
            LIST_PUSH(arena, &transfer->statements[BEFORE], changed->statement);
            LIST_PUSH(arena, &transfer->statements[AFTER], arrival->statement);
            transfer->weight += changed->statement->terms->weight;
        }
    }
    FOR_EACH (transfer, transfers)
        if (is_move(transfer))
            add_move(self->comparison, transfer);
}

static void search_class(Comparison *self, const Class *before)
{
    MovedCodeSearch search = {.comparison = self};
    FOR_EACH (unit, before->units)
        add_strays(&search, &search.lost, *unit);
    if (!search.lost.used)
        return;
    FOR_EACH (each, before->partner->units) {
        Unit *unit = *each;
        add_strays(&search, &search.gained, unit);
        if (unit_is_callable(unit) && unit_is_open(unit) && !unit->relocated)
            add_new_method(&search, unit);
    }
    FOR_EACH (unit, before->units)
        if (search.gained.used && edit_in(*unit))
            find_moves_from(&search, *unit, edit_in(*unit));
}

void find_moved_code(Comparison *self)
{
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner)
            search_class(self, *class);
}
