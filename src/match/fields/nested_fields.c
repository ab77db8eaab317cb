/* Pairs a field that a class lost or gained with its namesake in one of the class's anonymous classes. */
#include "match/fields/fields.h"
#include "match/rounds/rounds.h"

static const Variable *field_declared_in(Unit *host, Name name)
{
    if (!host || !member_may_mention(host->member, name))
        return NULL;
    const Declaration *syntax = unit_syntax(host);
    FOR_EACH (variable, syntax->variables)
        if ((*variable)->kind == VARIABLE_FIELD && *variable != syntax->field &&
            name_equal((*variable)->name, name))
            return *variable;
    return NULL;
}

static void pair_with_nested(Comparison *self, Unit *field)
{
    const UnitList hosts = field->owner->partner->changed;
    if (!budget_spend(&self->budget, hosts.count))
        return;
    FOR_EACH (each, hosts) {
        Unit *host = *each;
        if (unit_is_unchanged(host))
            continue;
        const Variable *variable = field_declared_in(host, field->name);
        if (!variable || !types_agree(self, unit_syntax(field)->type, variable->type) ||
            field_declared_in(unit_partner(host), field->name))
            continue;
        Unit *unit[2];
        unit[field->side] = field;
        unit[host->side] = nested_field(self->arena, host, variable);
        unit[host->side]->id = self->unit_count[host->side]++;
        comparison_add(self, unit[BEFORE], unit[AFTER], NULL)->moved = true;
        return;
    }
}

void pair_nested_fields(Comparison *self)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (class, self->classes[side])
            FOR_EACH (unit, (*class)->changed)
                if ((*class)->partner && (*unit)->kind == MEMBER_FIELD && unit_is_open(*unit))
                    pair_with_nested(self, *unit);
    round_close(self);
}
