/* Finds extracted and inlined attributes: a field that only one side has is read where the other side
 * spells out its value. */
#include "match/rounds/rounds.h"
#include "match/variables/variable_steps.h"

/* The field that a name, or `Owner.name`, means, if the other side lacks it. */
static Unit *lone_field(const MemberEdit *edit, const ChangedStatement *reader, const Term *term)
{
    const Comparison *comparison = edit->comparison;
    if ((term->kind != NODE_NAME && term->kind != NODE_FIELD_ACCESS) || term->role == ROLE_LEFT ||
        term_variable(term) || !table_first(&comparison->units_by_name[reader->unit->side], term->label))
        return NULL;
    const Class *class = reader->unit->owner;
    if (term->kind == NODE_FIELD_ACCESS)
        class = term->size == 2 && term[1].kind == NODE_NAME
                    ? class_named(comparison, class, term[1].node->name.text)
                    : NULL;
    Unit *field = class ? class_field(comparison, class, term->node->name) : NULL;
    return field && field->kind == MEMBER_FIELD && unit_is_open(field) && unit_syntax(field)->field ? field
                                                                                                    : NULL;
}

/* Its initializer; else what the reader's own member newly assigns to it; else NULL. */
static const Term *value_of(const MemberEdit *edit, Unit *field)
{
    const Body *body = unit_body(field);
    if (body->statements.count)
        return body->statements.items[0].terms;
    if (budget_spend(edit->aligner->budget, edit->changed[field->side].count)) {
        FOR_EACH (changed, edit->changed[field->side]) {
            const Term *terms = changed->statement->terms;
            const Statement *partner = changed_partner(changed);
            if (terms->kind == NODE_ASSIGN && terms[1].label == field->name.hash &&
                !term_variable(terms + 1) && statement_value(changed->statement)->size > 1 &&
                !(partner && partner->terms->kind == NODE_ASSIGN))
                return statement_value(changed->statement);
        }
    }
    return NULL;
}

static void search_reader(const MemberEdit *edit, const ChangedStatement *reader)
{
    const Side side = reader->unit->side;
    FOR_EACH (link, reader->pair->links) {
        const Term *spelled = link->term[other_side(side)];
        Unit *field = link->kind == LINK_KEPT || spelled->kind == NODE_NAME
                          ? NULL
                          : lone_field(edit, reader, link->term[side]);
        const Term *value = field ? value_of(edit, field) : NULL;
        if (value && edit_same_from(edit, side, value, spelled))
            edit_add_value(edit, side, (Binding){field->syntax->field, field}, reader->pair);
    }
}

void find_named_fields(const MemberEdit *edit)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (changed, edit->changed[side])
            if (changed->pair)
                search_reader(edit, changed);
}
