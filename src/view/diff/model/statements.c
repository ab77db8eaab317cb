/* The statements of the changed members, as pairs of locations. */
#include "view/diff/model/sheet.h"

typedef struct StatementWalk {
    const DiffDraft *draft;
    StatementPlacesList places;
    Table listed; /* by pair of Statements, and by each of them */
} StatementWalk;

static const Location *location_of(Arena *arena, const Unit *unit, const Statement *statement)
{
    const Member *member = unit->member;
    const SourceFile *file = member->owner->file;
    const TextSpan span = node_head(member, statement->node);
    const Position start = file_position(file, span.start);
    const Position end = file_position(file, span.end);
    const Location location = {.path = text_copy(arena, file->path),
                               .start_line = start.line,
                               .end_line = end.line,
                               .start_column = start.column,
                               .end_column = end.column,
                               .element_type = node_element_type(member, statement->node)};
    return arena_copy(arena, &location, sizeof location);
}

static void add_places(StatementWalk *self, Unit *const unit[2], const Statement *const statement[2])
{
    const uint64_t key = rename_key(pointer_key(statement[BEFORE]), pointer_key(statement[AFTER]));
    if (table_first(&self->listed, key))
        return;
    table_add(&self->listed, self->draft->arena, key, self);
    StatementPlaces places = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        if (!statement[side])
            continue;
        table_add(&self->listed, self->draft->arena, pointer_key(statement[side]), self);
        places.side[side] = location_of(self->draft->result, unit[side], statement[side]);
    }
    LIST_PUSH(self->draft->result, &self->places, places);
}

static bool is_changed(const DiffDraft *draft, const Unit *unit)
{
    FOR_EACH (pair, unit->pairs) {
        const Member *old = (*pair)->code.unit[BEFORE]->member;
        if (!(*pair)->unchanged || (*pair)->moved ||
            sheet_line_at(sheet_of(draft, BEFORE, old), old->offset)->shown_beside)
            return true;
    }
    return unit->pairs.count == 0;
}

static void add_unit(StatementWalk *self, Unit *unit)
{
    Arena scratch = {0};
    const PlacedPairList pairs = unit_statement_pairs(&scratch, self->draft->detection->comparison, unit);
    FOR_EACH (pair, pairs)
        if (!pair->only_value)
            add_places(self, pair->unit, pair->pair->statement);
    arena_release(&scratch);
    FOR_EACH (statement, unit_body(unit)->statements) {
        const Statement *alone[2] = {NULL, NULL};
        alone[unit->side] = statement;
        if (!table_first(&self->listed, pointer_key(statement)))
            add_places(self, (Unit *[]){unit, unit}, alone);
    }
}

StatementPlacesList list_statements(const DiffDraft *draft)
{
    StatementWalk walk = {.draft = draft};
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, draft->detection->comparison->classes[side])
            FOR_EACH (unit, (*class)->units)
                if (is_changed(draft, *unit))
                    add_unit(&walk, *unit);
    return walk.places;
}
