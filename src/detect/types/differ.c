#include "detect/types/differ.h"

#include "model/type_wording.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_SUBSTITUTIONS = 3,
};

void differ_add_links(Differ *self, LinkList links)
{
    table_reserve(&self->links, self->aligner->arena, self->links.used + links.count);
    FOR_EACH (link, links)
        table_add(&self->links, self->aligner->arena, pointer_key(link->term[BEFORE]), link);
}

const Link *top_link(const Differ *self, const Term *a, const Term *b)
{
    FOR_EACH_TERM (term, a) {
        const Link *link = table_first(&self->links, pointer_key(term));
        if (link && term_within(b, link->term[AFTER]))
            return link;
    }
    return NULL;
}

bool are_linked(const Differ *self, const Term *a, const Term *b)
{
    const Link *link = table_first(&self->links, pointer_key(a));
    return link && link->term[AFTER] == b;
}

bool same_head(const Term *a, const Term *b)
{
    if (a->kind != b->kind || a->label != b->label)
        return false;
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if (!term_within(b, other) || child->role != other->role)
            return false;
        other += other->size;
    }
    return !term_within(b, other);
}

bool is_on_chain(const Term *whole, const Term *inner)
{
    while (whole && whole != inner)
        whole = term_child(whole, ROLE_RECEIVER);
    return whole;
}

const Term *leading_call(const Term *term)
{
    while (term && (term->kind == NODE_PREFIX || term->kind == NODE_CAST))
        term = term_child(term, ROLE_OPERAND);
    return term && term_is_call(term) ? term : NULL;
}

const Term *next_argument(const Term *call, const Term *previous)
{
    const Term *child = previous ? previous + previous->size : call + 1;
    while (term_within(call, child) && child->role != ROLE_ARGUMENT)
        child += child->size;
    return term_within(call, child) ? child : NULL;
}

static bool has_diamond(const Node *type)
{
    return type->token_count > 2 && type->tokens[type->token_count - 2].hash == name_of("<").hash;
}

bool types_differ(const Differ *self, const Node *a, const Node *b)
{
    if (a->kind == NODE_TYPE && a->parent->kind == NODE_NEW && b->parent->kind == NODE_NEW &&
        (has_diamond(a) || has_diamond(b)))
        return types_differ(self, a->parent, b->parent);
    if (name_equal(a->name, b->name))
        return false;
    if (!a->name.text || !b->name.text || !types_spelled_alike(a->name.text, b->name.text))
        return true;
    Resolver *const *resolver = self->edit->comparison->resolver;
    return !resolved_types_equal(
        resolve_type(resolver[BEFORE], (Scope){self->unit[BEFORE]->member, a}, a->name.text),
        resolve_type(resolver[AFTER], (Scope){self->unit[AFTER]->member, b}, b->name.text));
}

/* An argument that is bound to a helper's parameter lies in another member than the unit's. */
static bool is_own(const Differ *self, Side side, const Term *term)
{
    return node_contains(self->unit[side]->syntax->node, term->node);
}

bool term_names_class(const Differ *self, Side side, const Term *term)
{
    return (term->kind == NODE_NAME || term->kind == NODE_FIELD_ACCESS) && !term_variable(term) &&
           is_own(self, side, term) &&
           resolve_target(self->edit->comparison->resolver[side],
                          (Scope){self->unit[side]->member, term->node})
               ->is_type;
}

/* A call on a renamed class is rewritten, but one that is passed a constant of that class is not. */
static bool is_called_class(const Differ *self, Side side, const Term *term)
{
    const Node *node = term->node;
    while (node->parent && node->parent->kind == NODE_FIELD_ACCESS)
        node = node->parent;
    return node->parent && node->role == ROLE_RECEIVER && node->parent->kind == NODE_CALL &&
           term_names_class(self, side, term);
}

static bool has_new_name(const Differ *self, const Term *a, const Term *b)
{
    return was_renamed(self->edit->comparison, a->label, b->label) && !is_called_class(self, BEFORE, a);
}

static bool is_one_variable(const Differ *self, const Term *a, const Term *b)
{
    return term_variable(a) || term_variable(b) ? edit_are_partners(self->edit, a, b)
                                                : has_new_name(self, a, b);
}

static bool is_assigned_again(const Differ *self, const Variable *variable)
{
    if (!budget_spend(self->aligner->budget, variable->uses.count / 8))
        return true;
    FOR_EACH (use, variable->uses)
        if ((*use)->role == ROLE_LEFT)
            return true;
    return false;
}

/* A variable that is assigned again does not stand for its first value. */
static PointerList values_of(const Differ *self, Side side, const Term *term)
{
    if (!term->is_variable || !self->edit->values[side].used || term->node->kind != NODE_NAME)
        return (PointerList){0};
    const PointerList values = table_all(&self->edit->values[side], pointer_key(term_variable(term)));
    return values.count && is_assigned_again(self, term_variable(term)) ? (PointerList){0} : values;
}

/* A helper that is called in several ways stands for whatever each caller had in a parameter's place. */
static bool is_helpers_parameter(const Differ *self, Side side, const Term *term)
{
    return self->unit[side] != self->edit->pair->code.unit[side] && term->is_variable &&
           term_variable(term)->kind == VARIABLE_PARAMETER;
}

/* As `0l` and `0L`, or a text block that was indented. */
static bool is_respelled(const Term *a, const Term *b)
{
    const char *before = a->node->name.text, *after = b->node->name.text;
    if (a->kind == NODE_NUMBER)
        return g_ascii_strcasecmp(before, after) == 0;
    if (!strchr(before, '\n'))
        return false;
    for (; *before && *before == *after; before++, after++) {
        if (*before == '\n') {
            before += strspn(before + 1, " \t");
            after += strspn(after + 1, " \t");
        }
    }
    return *before == *after;
}

static bool same(const Differ *self, const Term *a, const Term *b, int substitutions);

/* A receiver may be a long chain, so it is compared last. */
static bool same_children(const Differ *self, const Term *a, const Term *b, int substitutions)
{
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if (!budget_spend(self->aligner->budget, 1) ||
            (child->role != ROLE_RECEIVER && !same(self, child, other, substitutions)))
            return false;
        other += other->size;
    }
    return a->size == 1 || a[1].role != ROLE_RECEIVER || same(self, a + 1, b + 1, substitutions);
}

/* Neither is a name. */
static bool same_unnamed(const Differ *self, const Term *a, const Term *b, int substitutions)
{
    /* A function's statements are paired and compared one by one. */
    if ((a->kind == NODE_LAMBDA || b->kind == NODE_LAMBDA) && term_is_function(a) && term_is_function(b))
        return true;
    if (a->kind != b->kind)
        return false;
    if (a->kind == NODE_TYPE)
        return is_own(self, BEFORE, a) && is_own(self, AFTER, b) && !types_differ(self, a->node, b->node);
    if (a->size + b->size == 2 && (a->kind == NODE_NUMBER || a->kind == NODE_STRING))
        return is_respelled(a, b);
    if (a->label != b->label)
        return a->kind == NODE_FIELD_ACCESS && has_new_name(self, a, b) &&
               same_children(self, a, b, substitutions);
    return same_head(a, b) && same_children(self, a, b, substitutions);
}

/* At least one is a name. */
static bool same_named(const Differ *self, const Term *a, const Term *b)
{
    if ((is_helpers_parameter(self, BEFORE, a) || is_helpers_parameter(self, AFTER, b)) &&
        are_linked(self, a, b))
        return true;
    if (a->kind == b->kind)
        return is_one_variable(self, a, b);
    const Side side = a->kind == NODE_NAME ? AFTER : BEFORE;
    const Term *qualified = side == BEFORE ? a : b;
    return a->label == b->label && qualified->kind == NODE_FIELD_ACCESS &&
           (term_names_class(self, side, qualified) || term_names_class(self, side, qualified + 1));
}

/* Those in the changed statements of the side, which are indexed on first use. */
static PointerList assignments_to(const Differ *self, Side side, const Term *target)
{
    Arena *arena = self->aligner->arena;
    const uint64_t key = hash_combine(pointer_key(self->edit), side);
    if (!table_first(self->assignments, key)) {
        table_add(self->assignments, arena, key, self->edit);
        FOR_EACH (changed, self->edit->changed[side])
            FOR_EACH_TERM (each, changed->statement->terms)
                if (each->kind == NODE_ASSIGN && term_child(each, ROLE_RIGHT))
                    table_add(self->assignments, arena, hash_combine(key, term_child(each, ROLE_LEFT)->hash),
                              each);
    }
    return table_all(self->assignments, hash_combine(key, target->hash));
}

/* Whether a changed statement gives the variable on `side` the value that the other side spells out. It may
 * be a field, a resource, or a local that the other side uses for something else. */
static bool is_assigned(const Differ *self, Side side, const Term *const term[2], int substitutions)
{
    const Term *value = term[other_side(side)];
    if (term[side]->kind != NODE_NAME || !leading_call(value) ||
        !((value->role == ROLE_RECEIVER && term[side]->role == ROLE_RECEIVER) ||
          are_linked(self, term[BEFORE], term[AFTER])))
        return false;
    const PointerList assignments = assignments_to(self, side, term[side]);
    FOR_EACH (each, assignments) {
        if (!budget_spend(self->aligner->budget, 1))
            break;
        const Term *given = term_child(*each, ROLE_RIGHT);
        if (!term_within(*each, term[side]) &&
            same(self, side == BEFORE ? given : value, side == AFTER ? given : value, substitutions))
            return true;
    }
    return false;
}

static bool same(const Differ *self, const Term *a, const Term *b, int substitutions)
{
    if (a->hash == b->hash)
        return true;
    if (a->kind != NODE_NAME && b->kind != NODE_NAME)
        return same_unnamed(self, a, b, substitutions);
    if (same_named(self, a, b))
        return true;
    for (Side side = BEFORE; side <= AFTER && substitutions < MOST_SUBSTITUTIONS; side++) {
        if (is_assigned(self, side, (const Term *[]){a, b}, substitutions + 1))
            return true;
        const PointerList values = values_of(self, side, side == BEFORE ? a : b);
        FOR_EACH (value, values)
            if (budget_spend(self->aligner->budget, 1) &&
                same(self, side == BEFORE ? *value : a, side == AFTER ? *value : b, substitutions + 1))
                return true;
    }
    return false;
}

bool terms_same(const Differ *self, const Term *a, const Term *b)
{
    return same(self, a, b, 0);
}

bool take_value(const Differ *self, const Term *term[2])
{
    bool taken = false;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const PointerList values = values_of(self, side, term[side]);
        if (values.count && is_own(self, side, values.items[0])) {
            term[side] = values.items[0];
            taken = true;
        }
    }
    return taken;
}

static bool has_field(const Differ *self, Side side, Name name)
{
    return resolve_field(self->edit->comparison->resolver[side], self->unit[side]->owner->type, name);
}

/* Whether calls are made on a field that the other side's class does not have. */
static bool is_lone_receiver(const Differ *self, Side side, const Term *term)
{
    return term->role == ROLE_RECEIVER && !term_variable(term) && has_field(self, side, term->node->name) &&
           !has_field(self, other_side(side), term->node->name);
}

/* A local or a parameter that both sides have. */
static bool is_lasting_local(const Differ *self, Side side, const Term *term)
{
    return term_variable(term) && !edit_is_lone(self->edit, side, term_variable(term)) &&
           !is_helpers_parameter(self, side, term);
}

/* Whether a variable stands for a value that is computed. */
static bool is_new_value(const Differ *self, Side side, const Term *term)
{
    const PointerList values = values_of(self, side, term);
    const Term *value = values.count ? values.items[0] : NULL;
    return value && is_own(self, side, value) && (term_holds_call(value) || value->kind == NODE_BINARY);
}

bool is_other_variable(const Differ *self, const Term *a, const Term *b)
{
    if (a->kind != NODE_NAME || b->kind != NODE_NAME)
        return false;
    if (!edit_is_lone(self->edit, BEFORE, term_variable(a)) &&
        !edit_is_lone(self->edit, AFTER, term_variable(b)))
        return is_lone_receiver(self, BEFORE, a) && is_lone_receiver(self, AFTER, b);
    const Side side = term_variable(a) ? AFTER : BEFORE;
    const Term *other = side == BEFORE ? a : b;
    if (is_new_value(self, AFTER, b) && !edit_is_lone(self->edit, BEFORE, term_variable(a)))
        return false;
    if (term_variable(other))
        return !is_lasting_local(self, BEFORE, a) && !is_lasting_local(self, AFTER, b);
    return is_own(self, side, other) && !has_field(self, other_side(side), other->node->name) &&
           resolve_target(self->edit->comparison->resolver[side],
                          (Scope){self->unit[side]->member, other->node})
               ->implicit;
}
