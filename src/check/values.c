/* Undoes Extract Variable: a local gives way to its value only if that is computed from the same inputs, as
 * often where it matters, and in the same order with every other effect. */
#include "check/form.h"

#include <glib.h>

enum {
    /* Bounds the depth that substitution adds to a tree. */
    DEEPEST_USE = 200
};

/* Whether an int gives the same as a long wherever the operation has it: it is compared, or what comes first
 * is a long or a string already. */
static bool widens_anyway(const Form *operation, const Local *operand)
{
    if (operation->kind != NODE_BINARY)
        return false;
    const Form *first = operation->parts.items[0];
    const bool decides = first->local != operand && (has_type(first, "long") || has_type(first, "String"));
    return !is_arithmetic(operation) || decides;
}

/* Why a value that is computed in one place may not be what it is in the other. */
typedef enum Hazard {
    HAZARD_NONE,
    HAZARD_SHARED,
    HAZARD_GUARDED,
    HAZARD_ORDER,
    HAZARD_CONVERSION,
} Hazard;

/* Follows evaluation from a declaration to its last use. */
typedef struct EvaluationWalk {
    Rewriter *rewriter;
    const Local *local;
    const Form *value;
    Effects effects;   /* the value's */
    bool was_constant; /* the old side always computed it, from constants and with no conversion */
    const Form *place; /* instead of `local`: the one form that counts as a use */
    Hazard hazard;     /* the first, or a conversion */
    uint32_t uses_left;
    FormList uses;
    Effects passed; /* the effects of what has run so far */
    bool stale;     /* a local that the value reads has been written */
    bool branched;  /* a jump may have been taken */
    bool failed;
    const Node *attempt;  /* the `try` that holds the value, or NULL */
    bool may_have_failed; /* other than on a null receiver */
    bool left_trace;      /* a local has been written that outlives `attempt` */
} EvaluationWalk;

typedef struct Context {
    const Form *parent;
    uint32_t depth;
    bool guarded;  /* it may not run, or an exception may be caught */
    bool repeated; /* it may run several times */
    bool deferred;
    bool caught; /* it lies in a `try` that does not hold the declaration */
} Context;

/* Whether a failure would leave another state behind, or reach another catch clause. */
static bool passes_failure(const EvaluationWalk *self, bool acts, bool throws)
{
    if (!self->attempt)
        return self->effects & EFFECT_ACTS && self->may_have_failed;
    return (acts && self->passed & EFFECT_THROWS) ||
           ((acts || throws) && (self->may_have_failed || self->left_trace));
}

static Hazard hazard_at(const EvaluationWalk *self, Context at)
{
    const bool first = self->uses.count == 0;
    const bool certain = !at.guarded && !self->branched;
    const bool acts = self->effects & (EFFECT_ACTS | EFFECT_ASSIGNS);
    /* Code that got past a constant once always does, unless a handler took its failure. */
    const bool throws = self->effects & EFFECT_THROWS && first &&
                        (!self->was_constant || self->attempt || at.caught || at.deferred);
    if ((acts || self->effects & EFFECT_FRESH) && (!first || at.repeated))
        return HAZARD_SHARED;
    if ((acts || throws) && !certain)
        return HAZARD_GUARDED;
    const bool passes = ((acts || throws) && self->passed & (EFFECT_ACTS | EFFECT_CHECKS)) ||
                        effects_interfere(self->effects, self->passed) ||
                        passes_failure(self, acts, throws) || (self->effects & EFFECT_READS && at.deferred);
    return passes ? HAZARD_ORDER : HAZARD_NONE;
}

static void note_effects(EvaluationWalk *self, const Form *form)
{
    const Form *written = form_written(form);
    /* A value that touches no state can only fail, and then no code gets the library's new object. */
    const bool is_bare_creation = form->kind == NODE_NEW && form->parts.count == 1 && !form->steps.count &&
                                  form->type && form->type->element.provenance == FROM_ELSEWHERE &&
                                  !self->attempt && !(self->effects & ~(EFFECT_THROWS | EFFECT_FRESH));
    self->passed |= is_bare_creation ? EFFECT_FRESH : own_effects(form);
    self->may_have_failed |= inner_effects(form) & EFFECT_THROWS;
    if (form->kind == NODE_NAME && form->local && self->effects & EFFECT_ASSIGNS &&
        count_uses(self->rewriter->budget, self->value, form->local))
        self->stale = true;
    if (written && written->local) {
        const Variable *variable = written->local->variable;
        self->left_trace |= self->attempt && !(variable && node_contains(self->attempt, variable->node));
        self->failed |= written->local == self->local;
        self->stale |= count_uses(self->rewriter->budget, self->value, written->local) > 0;
    }
    self->branched |= form->kind == NODE_CASE || (form->kind >= NODE_RETURN && form->kind <= NODE_CONTINUE);
}

/* In a loop, what follows a use also precedes it. */
static void note_all_effects(EvaluationWalk *self, const Form *form)
{
    budget_spend(self->rewriter->budget, 1);
    note_effects(self, form);
    FOR_EACH (part, form->parts)
        note_all_effects(self, *part);
    FOR_EACH (step, form->steps)
        note_all_effects(self, *step);
}

/* Whether the part, and all after it, run each time round. */
static bool starts_loop(const Form *loop, const Form *part)
{
    return loop->kind == NODE_WHILE || loop->kind == NODE_DO ||
           (loop->kind == NODE_FOR && (!part || part->role != ROLE_INITIALIZER)) ||
           (loop->kind == NODE_FOR_EACH && !part);
}

static bool guards_part(const Form *form, uint32_t index)
{
    const bool short_circuit =
        form->kind == NODE_BINARY && (form_has_operator(form, "&&") || form_has_operator(form, "||"));
    return form->kind == NODE_ASSERT || form->kind == NODE_TRY ||
           (index > 0 && (short_circuit || form->kind == NODE_CONDITIONAL));
}

/* After the first use, a null has failed either way. */
static bool converts(const EvaluationWalk *self, const Form *use, const Form *parent)
{
    if (has_type(use, "long") && has_type(self->value, "int") && widens_anyway(parent, self->local))
        return false;
    return !value_fits(self->rewriter, self->value, use, parent) ||
           (!self->uses.count && loses_unboxing(self->rewriter, self->value, use, parent));
}

static void walk(EvaluationWalk *self, Form *form, Context at);

static void walk_children(EvaluationWalk *self, Form *form, Context at)
{
    const Form *written = form_written(form);
    bool looping = false;
    for (uint32_t i = 0; i < form->parts.count + form->steps.count && self->uses_left && !self->failed; i++) {
        Form *part = i < form->parts.count ? form->parts.items[i] : NULL;
        if (!looping && starts_loop(form, part)) {
            looping = true;
            note_all_effects(self, form);
        }
        Context inner = {form,
                         at.depth + 1,
                         at.guarded || looping,
                         at.repeated || looping,
                         at.deferred,
                         at.caught || form->kind == NODE_TRY};
        if (!part) {
            self->passed |= form->kind == NODE_SYNCHRONIZED ? EFFECT_ACTS : 0;
            inner.guarded |= form->kind != NODE_BLOCK;
            inner.deferred |= defers_steps(form);
            inner.repeated |= inner.deferred;
            walk(self, form->steps.items[i - form->parts.count], inner);
        } else if (part == written && part->local == self->local && self->local) {
            self->failed = true;
        } else if (part == written && form_has_operator(form, "=")) {
            inner.parent = part;
            FOR_EACH (holder, part->parts)
                walk(self, *holder, inner);
        } else {
            inner.guarded |= guards_part(form, i);
            walk(self, part, inner);
        }
    }
}

static void walk(EvaluationWalk *self, Form *form, Context at)
{
    self->failed |= !budget_spend(self->rewriter->budget, 1);
    if (!self->uses_left || self->failed)
        return;
    if (self->place ? form == self->place : form->kind == NODE_NAME && form->local == self->local) {
        self->failed = at.depth > DEEPEST_USE || self->stale;
        if (self->local && converts(self, form, at.parent))
            self->hazard = HAZARD_CONVERSION;
        else if (!self->hazard)
            self->hazard = hazard_at(self, at);
        self->uses_left--;
        LIST_PUSH(self->rewriter->arena, &self->uses, form);
        return;
    }
    walk_children(self, form, at);
    note_effects(self, form);
}

static Doubt *doubt_about(Rewriter *self, const EvaluationWalk *search, const Form *at, RefactoringType type)
{
    static const char *const reasons[][2] = {
        [HAZARD_SHARED] = {"is now evaluated at each use, and was evaluated once",
                           "is now evaluated once, and was evaluated at each use"},
        [HAZARD_GUARDED] = {"was evaluated ahead of its first use, even if that use was not reached",
                            "is now evaluated ahead of its first use, even if that use is not reached"},
        [HAZARD_ORDER] = {"is now evaluated later, after code that it may depend on or affect",
                          "is now evaluated earlier, before code that it may depend on or affect"},
        [HAZARD_CONVERSION] = {"is no longer converted to ", "is now converted to "},
    };
    const char *type_name = search->local && search->local->type ? search->local->type->name : "one type";
    const bool is_conversion = search->hazard == HAZARD_CONVERSION;
    return rewriter_doubt(self, at, is_conversion ? NO_REFACTORING : type,
                          arena_format(self->arena, "%s %s%s", form_text(self->arena, search->value),
                                       reasons[search->hazard][self->side], is_conversion ? type_name : ""));
}

bool can_come_first(Doubt **out, Rewriter *self, Form *statement, const Form *call)
{
    EvaluationWalk search = {.rewriter = self,
                             .value = call,
                             .effects = effects_of(call),
                             .place = call,
                             .uses_left = 1,
                             .attempt = enclosing_try(statement)};
    walk(&search, statement, (Context){.parent = statement});
    if (search.failed || search.uses_left)
        return false;
    self->could_doubt |= search.hazard != HAZARD_NONE;
    if (search.hazard && self->undoing.lenient)
        *out = doubt_about(self, &search, call,
                           helper_type(self->detection, self->side, call->referent->member));
    return !search.hazard || self->undoing.lenient;
}

/* The type that would accept the local's extraction or inlining, if it was detected or is allowed. */
static RefactoringType local_type(const Rewriter *self, const Form *declaration)
{
    const Local *local = declaration->local;
    if (local->temporary)
        return helper_type(self->detection, self->side, local->helper);
    const RefactoringType type = self->side == AFTER ? EXTRACT_VARIABLE : INLINE_VARIABLE;
    return self->allowed[type] ||
                   finding_about(self->detection, declaration->member, local->variable->node, type)
               ? type
               : NO_REFACTORING;
}

static bool is_wanted(const Rewriter *self, const Form *declaration)
{
    const Local *local = declaration->local;
    if (declaration->kind != NODE_VARIABLE || !local)
        return false;
    return local->temporary || self->undoing.locals == INLINE_ALL ||
           (self->undoing.locals == INLINE_LIKELY &&
            table_first(&self->likely_locals, pointer_key(local->variable)) &&
            !is_replaced(self->detection, declaration->member, local->variable));
}

static bool has_acting_annotation(const Form *declaration)
{
    FOR_EACH (part, declaration->parts)
        if ((*part)->role == ROLE_ANNOTATION && !annotation_is_idle((*part)->member, (*part)->node))
            return true;
    return false;
}

/* `rest` is all that follows the declaration in its block. */
static bool substitute_local(Rewriter *self, const Form *declaration, FormList rest, const Node *attempt)
{
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    const Local *local = declaration->local;
    if (!value || value->kind == NODE_ARRAY_INITIALIZER || self->budget->exhausted ||
        count_uses(self->budget, value, local) || (!local->temporary && has_acting_annotation(declaration)))
        return false;
    EvaluationWalk search = {.rewriter = self,
                             .local = local,
                             .value = value,
                             .effects = effects_of(value) | own_effects(declaration),
                             .was_constant = self->side == BEFORE && form_is_constant(value) &&
                                             !own_effects(declaration) &&
                                             form_is_self_contained(self->project, self->side, value),
                             .attempt = attempt};
    search.uses_left = count_uses_among(self->budget, rest, local);
    if (!search.uses_left)
        return local->temporary && !(search.effects & ~EFFECT_READS);
    FOR_EACH (step, rest)
        walk(&search, *step, (Context){.parent = *step});
    if (search.failed || search.uses_left)
        return false;
    const RefactoringType type = search.hazard ? local_type(self, declaration) : NO_REFACTORING;
    self->could_doubt |= type != NO_REFACTORING;
    if (search.hazard && (type == NO_REFACTORING || !self->undoing.lenient))
        return false;
    FOR_EACH (use, search.uses)
        form_replace(*use, form_copy(self, value));
    if (search.hazard)
        search.uses.items[0]->doubt = doubt_about(self, &search, declaration, type);
    return true;
}

static void substitute_within(Rewriter *self, Form *form, const Node *attempt)
{
    attempt = form->kind == NODE_TRY ? form->node : attempt;
    for (uint32_t i = form->steps.count; i-- > 0;)
        if (is_wanted(self, form->steps.items[i]))
            split_local(self, form, i);
    FOR_EACH (part, form->parts)
        substitute_within(self, *part, attempt);
    FOR_EACH (step, form->steps)
        substitute_within(self, *step, attempt);
    /* From the last, so that `a = f(); b = g(); h(a, b)` keeps its order. */
    for (uint32_t i = form->steps.count; i-- > 0;)
        if (is_wanted(self, form->steps.items[i]) && !take_object_apart(self, form, i) &&
            substitute_local(self, form->steps.items[i], steps_from(form, i + 1), attempt))
            forms_remove(&form->steps, i);
}

void substitute_locals(Rewriter *self, Form *form, const Node *attempt)
{
    note_assignments(form);
    substitute_within(self, form, attempt);
}

static bool looks_into(const Form *form, const Form *array)
{
    return array->role == ROLE_RECEIVER && form->role != ROLE_LEFT &&
           (form->kind == NODE_INDEX || (form->kind == NODE_NAME && name_is(form->referent->name, "length")));
}

static bool is_only_looked_into(const Form *form, const Local *array)
{
    const Form *written = form_written(form);
    bool is = !written || written->kind != NODE_INDEX || written->parts.items[0]->local != array;
    FOR_EACH (part, form->parts)
        is = is && ((*part)->local == array ? looks_into(form, *part) : is_only_looked_into(*part, array));
    FOR_EACH (step, form->steps)
        is = is && is_only_looked_into(*step, array);
    return is;
}

void share_copies(Budget *budget, Form *form)
{
    FOR_EACH (part, form->parts) {
        if ((*part)->kind == NODE_CALL && !(*part)->referent->target && looks_into(form, *part))
            (*part)->effects &= ~EFFECT_FRESH;
        share_copies(budget, *part);
    }
    FOR_EACH (step, form->steps) {
        Form *value = (*step)->local ? form_part(*step, ROLE_INITIALIZER) : NULL;
        if (value && value->kind == NODE_CALL && !value->referent->target && value->effects & EFFECT_FRESH &&
            count_uses(budget, form, (*step)->local) && is_only_looked_into(form, (*step)->local))
            value->effects &= ~EFFECT_FRESH;
        share_copies(budget, *step);
    }
}
