/* Rewrites forms into others that do exactly the same. */
#include "check/form.h"

#include <glib.h>
#include <string.h>

static bool is_operation(const Form *form, const char *text)
{
    return form->kind == NODE_BINARY && form_has_operator(form, text);
}

static bool is_negation(const Form *form)
{
    return form->kind == NODE_PREFIX && form_has_operator(form, "!");
}

static bool is_string(const Form *form)
{
    return form->kind == NODE_STRING || (form->type && g_str_equal(form->type->name, "String"));
}

/* `(a + b) + c` is `a + b + c`; and so is `a + (b + c)`, if `b` is a string. */
static bool continues_run(const Form *self, const Form *operand, bool is_first)
{
    if (operand->kind != NODE_BINARY || operand->label != self->label)
        return false;
    return is_first || is_operation(self, "&&") || is_operation(self, "||") ||
           (is_operation(self, "+") && is_string(operand->parts.items[0]));
}

/* A digit could lengthen an escape that stands before it. */
static bool can_join_strings(const Form *left, const Form *right)
{
    return left->text && right->text && !(g_ascii_isdigit(right->text[1]) && strchr(left->text, '\\'));
}

/* For where it becomes text anyway. */
static void spell_as_string(Arena *arena, Form *form)
{
    static const ValueType string = {.name = "String"};
    const char *written = form->kind == NODE_CHARACTER ? form->node->name.text : NULL;
    if (!written || strchr(written, '"') || strstr(written, "\\u"))
        return;
    form->kind = NODE_STRING;
    form->type = &string;
    form->text = arena_format(arena, "\"%.*s\"", (int)strlen(written) - 2, written + 1);
    form->label = name_of(form->text).hash;
}

static void add_operand(Arena *arena, FormList *out, const Form *self, Form *operand)
{
    enum {
        LONGEST_JOINED = 4096
    };
    Form *last = out->count ? out->items[out->count - 1] : NULL;
    if (continues_run(self, operand, !last)) {
        FOR_EACH (part, operand->parts)
            add_operand(arena, out, self, *part);
    } else if (last && is_operation(self, "+") && can_join_strings(last, operand) &&
               strlen(last->text) < LONGEST_JOINED) {
        last->text =
            arena_format(arena, "%.*s%s", (int)strlen(last->text) - 1, last->text, operand->text + 1);
        last->label = name_of(last->text).hash;
    } else {
        LIST_PUSH(arena, out, operand);
    }
}

void simplify_operation(Arena *arena, Form *self)
{
    if (is_append(self) && self->parts.count == 2)
        spell_as_string(arena, self->parts.items[1]);
    if (self->kind != NODE_BINARY)
        return;
    FormList operands = {0};
    const bool joins =
        is_operation(self, "+") && (is_string(self->parts.items[0]) || is_string(self->parts.items[1]));
    FOR_EACH (part, self->parts) {
        if (joins)
            spell_as_string(arena, *part);
        add_operand(arena, &operands, self, *part);
    }
    self->parts = operands;
    const bool equals_true = is_operation(self, "==") && operands.count == 2 &&
                             operands.items[1]->kind == NODE_BOOLEAN &&
                             form_has_operator(operands.items[1], "true") && operands.items[0]->type &&
                             value_is_primitive(operands.items[0]->type);
    if (operands.count == 1 || equals_true) {
        Doubt *doubt = self->doubt;
        form_replace(self, operands.items[0]);
        self->doubt = doubt ? doubt : self->doubt;
        simplify_operation(arena, self);
    }
}

static bool may_be_nan(const Form *form, bool if_unknown)
{
    const char *primitive = form->type ? form->type->primitive : NULL;
    return primitive ? is_among_words(primitive, "double float") : if_unknown;
}

const char *opposite_operator(const Form *self, bool ignores_nan)
{
    static const char *const opposites[][2] = {{"&&", "||"}, {"==", "!="}, {"<", ">="}, {">", "<="}};
    for (size_t i = 0; self->kind == NODE_BINARY && i < COUNT_OF(opposites); i++) {
        if (i > 0 && self->parts.count != 2)
            break;
        if (i > 1 && (may_be_nan(self->parts.items[0], !ignores_nan) ||
                      may_be_nan(self->parts.items[1], !ignores_nan)))
            break;
        for (size_t j = 0; j < 2; j++)
            if (form_has_operator(self, opposites[i][j]))
                return opposites[i][1 - j];
    }
    return NULL;
}

void negate_condition(Arena *arena, Form *self, bool ignores_nan)
{
    const char *opposite = opposite_operator(self, ignores_nan);
    if (is_negation(self)) {
        form_replace(self, self->parts.items[0]);
    } else if (opposite) {
        if (is_operation(self, "&&") || is_operation(self, "||"))
            FOR_EACH (part, self->parts)
                negate_condition(arena, *part, ignores_nan);
        self->label = name_of(opposite).hash;
    } else {
        Form *operand = arena_copy(arena, self, sizeof *self);
        Form *negation = form_new(arena, NODE_PREFIX, self->role, self);
        operand->role = ROLE_OPERAND;
        negation->label = name_of("!").hash;
        LIST_PUSH(arena, &negation->parts, operand);
        form_replace(self, negation);
    }
}

void push_negations(Arena *arena, Form *form, bool ignores_nan)
{
    if (is_negation(form)) {
        form_replace(form, form->parts.items[0]);
        push_negations(arena, form, ignores_nan);
        negate_condition(arena, form, ignores_nan);
    } else if (form->kind == NODE_BINARY) {
        FOR_EACH (part, form->parts)
            push_negations(arena, *part, ignores_nan);
    }
}

bool is_negative(const Form *condition)
{
    return is_negation(condition) || (opposite_operator(condition, false) &&
                                      (is_operation(condition, "||") || is_operation(condition, "!=") ||
                                       is_operation(condition, ">=") || is_operation(condition, "<=")));
}

static bool lists_are_equal(FormList a, FormList b)
{
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++)
        if (a.items[i]->role != b.items[i]->role || !forms_are_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

static bool heads_are_equal(const Form *a, const Form *b)
{
    if (a->kind == NODE_VARIABLE && b->kind == NODE_VARIABLE && a->local && b->local &&
        same_type(a->local->type, b->local->type))
        a->local->twin = b->local;
    const bool same_local = a->local == b->local || (a->local && b->local && a->local->twin == b->local);
    return a->kind == b->kind && a->label == b->label && a->modifiers == b->modifiers && same_local &&
           !a->referent == !b->referent &&
           (!a->referent ||
            (name_equal(a->referent->name, b->referent->name) && referents_agree(a->referent, b->referent)));
}

bool forms_are_equal(const Form *a, const Form *b)
{
    return heads_are_equal(a, b) && lists_are_equal(a->parts, b->parts) &&
           lists_are_equal(a->steps, b->steps);
}

/* Finds the value that `a` has in the place of `b`'s, where both return, throw, assign or pass it. */
static bool find_values(Form *out[2], const Form *a, const Form *b)
{
    const uint32_t last = a->parts.count - 1;
    if (!heads_are_equal(a, b) || !a->parts.count || a->parts.count != b->parts.count || a->steps.count)
        return false;
    if (a->kind == NODE_EXPRESSION_STATEMENT)
        return find_values(out, a->parts.items[0], b->parts.items[0]);
    uint32_t differing = 0;
    for (uint32_t i = 0; i <= last; i++) {
        if (forms_are_equal(a->parts.items[i], b->parts.items[i]))
            continue;
        out[0] = a->parts.items[i];
        out[1] = b->parts.items[i];
        differing++;
    }
    return differing == 1 &&
           (out[0]->role == ROLE_VALUE || out[0]->role == ROLE_RIGHT || out[0]->role == ROLE_ARGUMENT);
}

bool ternary_converts(const Form *then, const Form *otherwise, const ValueType *wanted)
{
    if (!then->type && !otherwise->type)
        return may_be_box(then) && may_be_box(otherwise) && then->kind == NODE_CALL &&
               otherwise->kind == NODE_CALL &&
               (!wanted || (!is_primitive(wanted) && may_hold_number(wanted)));
    return !is_primitive(wanted) && !same_type(then->type, otherwise->type) &&
           ((then->type && then->type->primitive) || (otherwise->type && otherwise->type->primitive));
}

/* Whether what is evaluated ahead of the value may as well be evaluated ahead of the condition. */
static bool may_precede(const Form *form, const Form *value, Effects condition)
{
    if (form->kind == NODE_EXPRESSION_STATEMENT)
        return may_precede(form->parts.items[0], value, condition);
    for (Form *const *part = form->parts.items; *part != value; part++) {
        const bool is_only_written =
            *part == form_written(form) && form_has_operator(form, "=") && !(*part)->parts.count;
        const Effects effects = effects_of(*part);
        if (!is_only_written &&
            (effects_interfere(effects, condition) || (effects | condition) & EFFECT_ASSIGNS))
            return false;
    }
    return true;
}

Form *fold_branches(Arena *arena, Form *branching)
{
    if (branching->kind != NODE_IF || branching->steps.count != 2 ||
        branching->steps.items[0]->steps.count != 1 || branching->steps.items[1]->steps.count != 1)
        return NULL;
    Form *then = branching->steps.items[0]->steps.items[0];
    Form *value[2] = {NULL, NULL};
    if (!find_values(value, then, branching->steps.items[1]->steps.items[0]) ||
        !may_precede(then, value[0], effects_of(branching->parts.items[0])))
        return NULL;
    Form *ternary = form_new(arena, NODE_CONDITIONAL, value[0]->role, branching);
    ternary->type = same_type(value[0]->type, value[1]->type) ? value[0]->type : NULL;
    LIST_PUSH(arena, &ternary->parts, branching->parts.items[0]);
    for (size_t i = 0; i < 2; i++) {
        Form *branch = arena_copy(arena, value[i], sizeof(Form));
        branch->role = i ? ROLE_ELSE : ROLE_THEN;
        LIST_PUSH(arena, &ternary->parts, branch);
    }
    form_replace(value[0], ternary);
    then->node = branching->node;
    form_replace(branching, then);
    return value[0];
}
