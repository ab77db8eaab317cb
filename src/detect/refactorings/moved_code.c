/* Statements that left one method of a class for another which it does not call: Move Code, or Extract
 * Fixture where a test gave them to a new set-up or tear-down method. */
#include "detect/refactorings/rewrite.h"

#include "match/steps.h"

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
    Detector *detector;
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
                table_add(out, self->detector->arena, changed->statement->terms->hash, changed);
}

static void add_new_method(MovedCodeSearch *self, Unit *unit)
{
    Arena *arena = self->detector->arena;
    FOR_EACH (statement, unit_body(arena, unit)->statements)
        if (table_first(&self->lost, statement->terms->hash))
            table_add(
                &self->gained, arena, statement->terms->hash,
                arena_copy(arena, &(ChangedStatement){statement, unit, NULL}, sizeof(ChangedStatement)));
}

static bool is_fixture(Unit *unit)
{
    static const char *const names[] = {"setUp", "tearDown", NULL};
    static const char *const annotations[] = {"Before",       "BeforeEach", "BeforeAll", "BeforeClass",
                                              "BeforeMethod", "After",      "AfterEach", "AfterAll",
                                              "AfterClass",   "AfterMethod"};
    for (size_t i = 0; i < COUNT_OF(annotations); i++)
        if (has_annotation(unit_syntax(unit), annotations[i]))
            return true;
    return name_among(unit->name, names);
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

static void report(Detector *self, const StatementTransfer *transfer)
{
    Arena *arena = self->arena;
    Unit *const *unit = transfer->unit;
    const char *source = unit_text(arena, unit[BEFORE]);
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
        FOR_EACH (statement, transfer->statements[side])
            locate_statement(self, finding, unit[side], *statement,
                             side == BEFORE ? "moved code from source method declaration"
                                            : "moved code to target method declaration");
    }
}

static void detect_from(const MovedCodeSearch *self, Unit *source, const MemberEdit *edit)
{
    Arena *arena = self->detector->arena;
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
            report(self->detector, transfer);
}

static void detect_in_class(Detector *detector, const Class *class)
{
    MovedCodeSearch self = {.detector = detector};
    FOR_EACH (unit, class->units)
        add_strays(&self, &self.lost, *unit);
    if (!self.lost.used)
        return;
    FOR_EACH (each, class->partner->units) {
        Unit *unit = *each;
        add_strays(&self, &self.gained, unit);
        if (unit_is_callable(unit) && unit_is_open(unit) && !unit->relocated)
            add_new_method(&self, unit);
    }
    FOR_EACH (unit, class->units)
        if (self.gained.used && edit_in(*unit))
            detect_from(&self, *unit, edit_in(*unit));
}

void detect_moved_code(Detector *self)
{
    FOR_EACH (class, self->comparison->classes[BEFORE])
        if ((*class)->partner)
            detect_in_class(self, *class);
}
