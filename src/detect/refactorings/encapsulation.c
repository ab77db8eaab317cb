/* Encapsulate Attribute: a field that was there before gains a getter or a setter, which takes the place of
 * direct access. */
#include "detect/refactorings/families.h"

#include <glib.h>

enum {
    LONGEST_ACCESSOR = 512, /* bytes from its name on, so that a longer method is not parsed to find out */
    MOST_CALLERS = 64,
};

typedef enum Accessor {
    GETTER,
    SETTER,
    ACCESSOR_COUNT
} Accessor;

static bool returns_this(const Statement *statement)
{
    return statement->terms->kind == NODE_RETURN && statement_value(statement)->kind == NODE_THIS;
}

/* What the method does nothing but return, or assign its parameter to. A setter may return `this`. */
static const Term *accessed_term(Unit *method, Accessor accessor)
{
    const Declaration *syntax = unit_syntax(method);
    if (syntax->parameters.count != (accessor == SETTER) || !syntax->body ||
        node_child_count(syntax->body, ROLE_STATEMENT) > 2)
        return NULL;
    const Body *body = unit_body(method);
    const Statement *first = body->statements.items;
    if (body->statements.count != 1 &&
        !(accessor == SETTER && body->statements.count == 2 && returns_this(first + 1)))
        return NULL;
    if (accessor == GETTER)
        return first->terms->kind == NODE_RETURN ? statement_value(first) : NULL;
    const bool assigns = first->terms->kind == NODE_ASSIGN && name_is(first->terms->node->name, "=") &&
                         term_variable(statement_value(first)) == syntax->parameters.items[0];
    return assigns ? first->terms + 1 : NULL;
}

static Unit *accessed_field(Detector *self, Unit *method, Accessor accessor)
{
    const Term *term = accessed_term(method, accessor);
    if (!term || term_variable(term))
        return NULL;
    const bool through_class =
        term->kind == NODE_FIELD_ACCESS && term[1].label == method->owner->type->name.hash;
    Unit *field = term->kind == NODE_NAME || through_class
                      ? class_field(self->comparison, method->owner, term->node->name)
                      : NULL;
    return field && field->owner == method->owner ? field : NULL;
}

/* By the hash of a callee's name, the old partners of the changed statements that call it. */
static Table index_callers(const Detector *self)
{
    Table callers = {0};
    FOR_EACH (code, self->comparison->code)
        FOR_EACH (pair, (*code)->mapping->pairs)
            if ((*pair)->likeness < 100)
                FOR_EACH_TERM (term, (*pair)->statement[AFTER]->terms)
                    if (term->kind == NODE_CALL)
                        table_add(&callers, self->arena, term->label, (*pair)->statement[BEFORE]);
    return callers;
}

static bool replaces_access(PointerList callers, const Unit *field)
{
    for (uint32_t i = 0; i < MIN(callers.count, MOST_CALLERS); i++)
        FOR_EACH_TERM (term, ((const Statement *)callers.items[i])->terms)
            if (term->label == field->name.hash && term->kind != NODE_CALL && !term_variable(term))
                return true;
    return false;
}

static bool is_hidden(Unit *before, Unit *after)
{
    const unsigned older = unit_syntax(before)->modifiers, newer = unit_syntax(after)->modifiers;
    /* A record's component was private already. */
    return before->owner->type->kind != TYPE_RECORD &&
           ((newer & ~older & MOD_PRIVATE) || (older & ~newer & MOD_PUBLIC));
}

static void detect_accessor(Detector *self, Table *callers, Unit *method, Accessor accessor)
{
    Unit *field = accessed_field(self, method, accessor);
    /* A method that overrides is there for the supertype's sake. */
    if (!field || !field->pairs.count || field->pairs.items[0]->moved ||
        unit_syntax(method)->traits & TRAIT_OVERRIDE)
        return;
    /* A property that takes over the field's name takes over every use of it. */
    const bool stands_in =
        unit_syntax(method)->traits & TRAIT_PROPERTY && name_equal(method->name, unit_partner(field)->name);
    if (!stands_in && !is_hidden(unit_partner(field), field)) {
        if (!callers->used)
            *callers = index_callers(self);
        if (!replaces_access(table_all(callers, method->name.hash), unit_partner(field)))
            return;
    }
    Finding *finding = finding_add(self, ENCAPSULATE_ATTRIBUTE, "%s from class %s",
                                   unit_text(self->arena, field), unit_class_text(self->arena, field));
    subject_unit(self, finding, unit_partner(field));
    subject_unit(self, finding, field);
    locate_unit(self, finding, unit_partner(field), "original attribute declaration");
    locate_unit(self, finding, field, "encapsulated attribute declaration");
    locate_unit(self, finding, method, accessor == GETTER ? "added getter method" : "added setter method");
}

static bool is_short(const Member *method)
{
    const char *start = method->owner->file->text + method->offset;
    const uint32_t length = method->end - method->offset;
    const char *name = g_strstr_len(start, length, method->name.text);
    return length - (name ? name - start : 0) <= LONGEST_ACCESSOR;
}

void detect_encapsulation(Detector *self)
{
    Table callers = {0}; /* made on first use */
    FOR_EACH (class, self->comparison->classes[AFTER]) {
        if (!(*class)->partner || (*class)->partner->type->damaged)
            continue;
        for (Accessor accessor = GETTER; accessor < ACCESSOR_COUNT; accessor++)
            FOR_EACH (unit, (*class)->changed)
                if ((*unit)->kind == MEMBER_METHOD && !(*unit)->pairs.count && is_short((*unit)->member))
                    detect_accessor(self, &callers, *unit, accessor);
    }
}
