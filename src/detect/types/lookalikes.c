#include "detect/types/lookalikes.h"

#include "detect/types/callees.h"

static void add_mapping(EditedStatement *self, Category category, const Term *a, const Term *b)
{
    LIST_PUSH(self->differ.aligner->arena, &self->edits,
              (ExpressionEdit){.category = category, .term = {a, b}, .is_invocation = true});
}

/* The first function after `previous`, which may be NULL; else NULL. */
static const Term *next_function(const Term *whole, const Term *previous)
{
    const Term *term = previous ? previous + previous->size : whole;
    while (term_within(whole, term) && !term_is_function(term))
        term++;
    return term_within(whole, term) ? term : NULL;
}

static uint32_t count_functions(const Term *whole)
{
    uint32_t count = 0;
    FOR_EACH_TERM (term, whole)
        count += term_is_function(term);
    return count;
}

/* Whether the two are passed to one method, or are both all of their statements' values. */
static bool serve_alike(const Term *a, const Term *b)
{
    if (a->role != ROLE_ARGUMENT || b->role != ROLE_ARGUMENT)
        return a->role != ROLE_ARGUMENT && b->role != ROLE_ARGUMENT;
    return name_equal(a->node->parent->name, b->node->parent->name);
}

static void compare_functions(EditedStatement *self, const Term *old, const Term *new)
{
    if (count_functions(old) != count_functions(new))
        return;
    for (const Term *a = next_function(old, NULL), *b = next_function(new, NULL); a && b && serve_alike(a, b);
         a = next_function(old, a), b = next_function(new, b))
        if ((a->kind == NODE_LAMBDA) != (b->kind == NODE_LAMBDA))
            add_mapping(self,
                        a->kind == NODE_NEW || b->kind == NODE_NEW ? EDIT_ANONYMOUS_CLASS
                                                                   : EDIT_ADD_OR_REMOVE_CALL,
                        a, b);
}

/* As it is written in the project's method; else no name. */
static Name parameter_type(const Differ *differ, Side side, const Term *call, uint32_t index)
{
    const Declaration *callee = callee_of(differ, side, call);
    return callee && index < callee->parameters.count ? callee->parameters.items[index]->type : (Name){0};
}

static bool differ_only_in_variables(const Differ *differ, const Term *a, const Term *b)
{
    const Term *other = b + 1;
    FOR_EACH_SUBTERM (child, a) {
        if (!terms_same(differ, child, other) && !is_other_variable(differ, child, other))
            return false;
        other += other->size;
    }
    return true;
}

static bool takes_other_type(const Differ *differ, const Term *a, const Term *b)
{
    uint32_t index = 0;
    for (const Term *before = next_argument(a, NULL), *after = next_argument(b, NULL); before && after;
         before = next_argument(a, before), after = next_argument(b, after), index++) {
        if (before->kind != NODE_NAME || after->kind != NODE_NAME || before->label == after->label)
            continue;
        const Name old_type = parameter_type(differ, BEFORE, a, index);
        const Name new_type = old_type.text ? parameter_type(differ, AFTER, b, index) : (Name){0};
        if (new_type.text && !name_equal(old_type, new_type) &&
            !was_renamed(differ->edit->comparison, old_type.hash, new_type.hash))
            return true;
    }
    return false;
}

static bool is_in_mapping(ExpressionEditList edits, const Term *call)
{
    FOR_EACH (edit, edits)
        if (edit->is_invocation && term_within(edit->term[BEFORE], call) &&
            !kept_part_at(edit->kept, BEFORE, call))
            return true;
    return false;
}

static void compare_passed_variables(EditedStatement *self)
{
    FOR_EACH (link, self->pair->links) {
        const Term *a = link->term[BEFORE], *b = link->term[AFTER];
        if (term_is_call(a) && a->hash != b->hash && same_head(a, b) && !is_in_mapping(self->edits, a) &&
            differ_only_in_variables(&self->differ, a, b) && takes_other_type(&self->differ, a, b))
            add_mapping(self, a->kind == NODE_NEW ? EDIT_CREATION_ARGUMENTS : EDIT_CALL_ARGUMENTS, a, b);
    }
}

void add_lookalikes(EditedStatement *self)
{
    const Term *const *known = self->differ.known;
    compare_passed_variables(self);
    if (known[BEFORE])
        compare_functions(self, known[BEFORE], known[AFTER]);
    else if (!self->pair->partial)
        compare_functions(self, self->pair->statement[BEFORE]->terms, self->pair->statement[AFTER]->terms);
}
