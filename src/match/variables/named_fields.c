/* Finds extracted and inlined attributes: a field that only one side has is read where the other side
 * spells out its value. */
#include "match/rounds/rounds.h"
#include "match/variables/variable_steps.h"
#include "match/variables/variable_traits.h"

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

/* Puts in `value` what the member gives to the field. Returns false if that is not always the same. */
static bool note_writes(const Term **value, Unit *member, const Unit *field)
{
    FOR_EACH (statement, unit_body(member)->statements) {
        FOR_EACH_TERM (term, statement->terms) {
            if (term->kind != NODE_NAME || term->label != field->name.hash || term_variable(term) ||
                !use_is_write(term->node))
                continue;
            const Term *given = statement_value(statement);
            if (term != statement->terms + 1 || !name_is(term->node->parent->name, "="))
                return false;
            if (given->kind == NODE_NULL)
                continue;
            if (*value && (*value)->hash != given->hash)
                return false;
            *value = given;
        }
    }
    return true;
}

/* The one value, other than null, that its initializer and its class's members give it; else NULL. */
static const Term *value_of(const MemberEdit *edit, Unit *field)
{
    const Body *body = unit_body(field);
    const Term *value = body->statements.count ? body->statements.items[0].terms : NULL;
    if (value && value->kind == NODE_RETURN) /* from the getter of a property that stores nothing */
        return statement_value(body->statements.items);
    if (value && field->syntax->modifiers & MOD_FINAL)
        return value;
    value = value && value->kind == NODE_NULL ? NULL : value;
    FOR_EACH (member, field->owner->units)
        if (!budget_spend(edit->aligner->budget, 8) ||
            (*member != field && member_mentions((*member)->member, field->name) &&
             !note_writes(&value, *member, field)))
            return NULL;
    return value;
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

/* A long value leaves two statements too unlike to be paired, until it is put back. */
static void search_unpaired_reader(const MemberEdit *edit, const ChangedStatement *reader)
{
    Arena *arena = edit->aligner->arena;
    const Side side = reader->unit->side;
    const ChangedStatementList others = edit->changed[other_side(side)];
    FOR_EACH_TERM (term, reader->statement->terms) {
        Unit *field = others.count ? lone_field(edit, reader, term) : NULL;
        const Term *value = field ? value_of(edit, field) : NULL;
        if (!value || !budget_spend(edit->aligner->budget, reader->statement->terms->size + others.count))
            continue;
        Table values = {0};
        table_add(&values, arena, pointer_key(term), value);
        const Term *restored = terms_substituted(arena, reader->statement->terms, &values);
        FOR_EACH (other, others) {
            if (!restored || other->pair || restored->hash != other->statement->terms->hash)
                continue;
            StatementPair *use = ARENA_NEW(arena, StatementPair);
            use->statement[side] = reader->statement;
            use->statement[other_side(side)] = other->statement;
            edit_add_value(edit, side, (Binding){field->syntax->field, field}, use);
            break;
        }
    }
}

void find_named_fields(const MemberEdit *edit)
{
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (changed, edit->changed[side])
            if (changed->pair)
                search_reader(edit, changed);
            else
                search_unpaired_reader(edit, changed);
}
