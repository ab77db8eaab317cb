/* Undoes Extract Variable: a local gives way to its value only if that is computed from the same inputs, as
 * often where it matters, and in the same order with every other effect. */
#include "check/form.h"

#include <glib.h>
#include <string.h>

enum {
    /* Bounds the depth that substitution adds to a tree. */
    DEEPEST_USE = 200
};

typedef enum Trait {
    TRAIT_READS = 1 << 0,   /* a field or element that can change */
    TRAIT_THROWS = 1 << 1,  /* it may fail with no other effect */
    TRAIT_ACTS = 1 << 2,    /* it runs other code, or writes a field or element */
    TRAIT_ASSIGNS = 1 << 3, /* it writes a local */
    TRAIT_FRESH = 1 << 4,   /* it makes an object */
} Trait;

const Form *form_written(const Form *self)
{
    const bool steps = (self->kind == NODE_PREFIX || self->kind == NODE_POSTFIX) &&
                       (form_has_operator(self, "++") || form_has_operator(self, "--"));
    return (self->kind == NODE_ASSIGN || steps) && self->parts.count ? self->parts.items[0] : NULL;
}

static bool is_fixed_name(const Form *form)
{
    const Referent *referent = form->referent;
    if (form->local || referent->type || form->role == ROLE_TYPE_ARGUMENT)
        return true;
    if (referent->member)
        return referent->steady;
    if (form->parts.count)
        return name_is(referent->name, "length") || name_is(referent->name, "this");
    /* Libraries' static fields are constants, as System.out and Integer.MAX_VALUE are. */
    return !referent->target && !referent->implicit;
}

static unsigned operator_traits(const Form *form)
{
    unsigned traits = 0;
    FOR_EACH (each, form->parts) {
        const Form *operand = *each;
        const ValueType *type = operand->type;
        const bool plain = type && (type->primitive || g_str_equal(type->name, "String"));
        if (form_has_operator(form, "+") && !plain)
            traits |= TRAIT_READS;
        const bool nonzero = operand->kind == NODE_NUMBER && *operand->node->name.text != '0';
        if ((form_has_operator(form, "/") || form_has_operator(form, "%")) && each > form->parts.items &&
            !nonzero)
            traits |= TRAIT_THROWS;
    }
    return traits;
}

/* A library call that makes an immutable object of its arguments alone. */
static bool makes_a_value(const Form *call)
{
    const HashList origins = call->referent->origins;
    return name_is(call->referent->name, "compile") && origins.count == 1 &&
           origins.items[0] == name_of("java.util.regex.Pattern").hash && call->parts.count == 1 &&
           call->parts.items[0]->text;
}

static unsigned own_traits(const Form *form)
{
    const Form *written = form_written(form);
    if (written)
        return written->local ? TRAIT_ASSIGNS : TRAIT_ACTS;
    switch (form->kind) {
    case NODE_NAME:
        return (is_fixed_name(form) ? 0 : TRAIT_READS) | (form->parts.count ? TRAIT_THROWS : 0);
    case NODE_INDEX:
        return TRAIT_READS | TRAIT_THROWS;
    case NODE_BINARY:
        return operator_traits(form);
    case NODE_CAST:
        return form->type && value_is_primitive(form->type) ? 0 : TRAIT_THROWS;
    case NODE_LAMBDA:
    case NODE_METHOD_REFERENCE:
    case NODE_NEW_ARRAY:
    case NODE_ARRAY_INITIALIZER:
        return TRAIT_FRESH;
    case NODE_CALL:
        return makes_a_value(form) ? 0 : TRAIT_ACTS;
    case NODE_NEW:
    case NODE_FOR_EACH:
    case NODE_SYNCHRONIZED:
    case NODE_TRY:
    case NODE_SWITCH_EXPRESSION:
    case NODE_OPAQUE:
        return TRAIT_ACTS;
    default:
        return 0;
    }
}

/* Its steps run later, if ever. */
static bool defers_steps(const Form *form)
{
    return form->kind == NODE_LAMBDA || form->kind == NODE_NEW || form->kind == NODE_LOCAL_TYPE;
}

static unsigned traits_of(const Form *form)
{
    unsigned traits = own_traits(form);
    FOR_EACH (part, form->parts)
        traits |= traits_of(*part);
    for (uint32_t i = 0; !defers_steps(form) && i < form->steps.count; i++)
        traits |= traits_of(form->steps.items[i]);
    return traits;
}

bool form_is_constant(const Form *self)
{
    const Referent *name = self->kind == NODE_NAME ? self->referent : NULL;
    if (self->local || (name && (name->implicit || (name->member && !member_is_final(name->member)))))
        return false;
    FOR_EACH (part, self->parts)
        if (!form_is_constant(*part))
            return false;
    return own_traits(self) == 0 && self->kind != NODE_THIS;
}

bool form_is_inert(const Form *self)
{
    return traits_of(self) == 0;
}

static uint32_t count_uses(Budget *budget, const Form *form, const Local *local)
{
    budget_spend(budget, 1);
    uint32_t count = form->kind == NODE_NAME && form->local == local;
    FOR_EACH (part, form->parts)
        count += count_uses(budget, *part, local);
    FOR_EACH (step, form->steps)
        count += count_uses(budget, *step, local);
    return count;
}

static bool is_arithmetic(const Form *form)
{
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (form_has_operator(form, comparisons[i]))
            return false;
    return form->kind == NODE_BINARY || form->kind == NODE_PREFIX;
}

bool same_type(const ValueType *a, const ValueType *b)
{
    return a && b ? g_str_equal(a->name, b->name) : a == b;
}

static bool has_type(const Form *form, const char *name)
{
    return form->type && !form->type->assumed && g_str_equal(form->type->name, name);
}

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

bool value_fits(const ValueType *declared, const Form *value, const Form *parent)
{
    if (value->kind == NODE_ARRAY_INITIALIZER)
        return false;
    if (!declared || same_type(declared, value->type))
        return true;
    const char *number = declared->primitive ? declared->primitive : "";
    if (!value->type) {
        const bool widens =
            g_str_equal(number, "long") || g_str_equal(number, "float") || g_str_equal(number, "double");
        return !widens || !is_arithmetic(parent);
    }
    if (!declared->primitive && !value_is_primitive(value->type))
        return !value->type->dimensions;
    /* A conversion shows nowhere if the value is only stored, or passed to a method with no overloads. */
    const bool stored = parent->kind == NODE_RETURN || parent->kind == NODE_VARIABLE ||
                        (parent->kind == NODE_ASSIGN && form_has_operator(parent, "="));
    return !g_str_equal(number, "float") &&
           (stored || (parent->kind == NODE_CALL && parent->referent->member));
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
    unsigned traits;   /* the value's */
    const Form *place; /* instead of `local`: the one form that counts as a use */
    Hazard hazard;     /* the first, or a conversion */
    uint32_t uses_left;
    FormList uses;
    unsigned passed; /* the traits of what has run so far */
    bool stale;      /* a local that the value reads has been written */
    bool branched;   /* a jump may have been taken */
    bool failed;
} EvaluationWalk;

typedef struct Context {
    const Form *parent;
    uint32_t depth;
    bool guarded;  /* it may not run, or an exception may be caught */
    bool repeated; /* it may run several times */
    bool deferred;
} Context;

static Hazard hazard_at(const EvaluationWalk *self, Context at)
{
    const bool first = self->uses.count == 0;
    const bool certain = !at.guarded && !self->branched;
    const bool acts = self->traits & (TRAIT_ACTS | TRAIT_ASSIGNS);
    const bool throws = self->traits & TRAIT_THROWS && first;
    if ((acts || self->traits & TRAIT_FRESH) && (!first || at.repeated))
        return HAZARD_SHARED;
    if ((acts || throws) && !certain)
        return HAZARD_GUARDED;
    const bool passes = (acts && self->passed & (TRAIT_ACTS | TRAIT_READS)) ||
                        (throws && self->passed & TRAIT_ACTS) ||
                        (self->traits & TRAIT_READS && (at.deferred || self->passed & TRAIT_ACTS));
    return passes ? HAZARD_ORDER : HAZARD_NONE;
}

static void note_effects(EvaluationWalk *self, const Form *form)
{
    const Form *written = form_written(form);
    self->passed |= own_traits(form);
    if (form->kind == NODE_NAME && form->local && self->traits & TRAIT_ASSIGNS &&
        count_uses(self->rewriter->budget, self->value, form->local))
        self->stale = true;
    if (written && written->local && !self->place) {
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
        Context inner = {form, at.depth + 1, at.guarded || looping, at.repeated || looping, at.deferred};
        if (!part) {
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
        const bool is_widened = self->local && self->local->type &&
                                g_str_equal(self->local->type->name, "long") && has_type(self->value, "int");
        if (self->local && !(is_widened && widens_anyway(at.parent, self->local)) &&
            !value_fits(self->local->type, self->value, at.parent))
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
        [HAZARD_GUARDED] = {"is now evaluated only where it is used, and was always evaluated",
                            "is now always evaluated, and was evaluated only where it was used"},
        [HAZARD_ORDER] = {"is now evaluated later, after code that it may depend on or affect",
                          "is now evaluated earlier, before code that it may depend on or affect"},
        [HAZARD_CONVERSION] = {"is no longer converted to ", "is now converted to "},
    };
    const bool converts = search->hazard == HAZARD_CONVERSION;
    return rewriter_doubt(self, at, converts ? NO_REFACTORING : type,
                          arena_format(self->arena, "%s %s%s", form_text(self->arena, search->value),
                                       reasons[search->hazard][self->side],
                                       converts ? search->local->type->name : ""));
}

bool can_come_first(Doubt **out, Rewriter *self, Form *statement, const Form *call)
{
    EvaluationWalk search = {
        .rewriter = self, .value = call, .traits = traits_of(call), .place = call, .uses_left = 1};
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

/* `rest` is all that follows the declaration in its block. */
static bool substitute_local(Rewriter *self, const Form *declaration, FormList rest)
{
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    const Local *local = declaration->local;
    if (!value || value->kind == NODE_ARRAY_INITIALIZER || self->budget->exhausted ||
        count_uses(self->budget, value, local) ||
        (!local->temporary && form_part(declaration, ROLE_ANNOTATION)))
        return false;
    EvaluationWalk search = {.rewriter = self, .local = local, .value = value, .traits = traits_of(value)};
    FOR_EACH (step, rest)
        search.uses_left += count_uses(self->budget, *step, local);
    if (!search.uses_left)
        return local->temporary && !(search.traits & ~TRAIT_READS);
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

void substitute_locals(Rewriter *self, Form *form)
{
    for (uint32_t i = form->steps.count; i-- > 0;)
        if (is_wanted(self, form->steps.items[i]))
            split_local(self, form, i);
    FOR_EACH (part, form->parts)
        substitute_locals(self, *part);
    FOR_EACH (step, form->steps)
        substitute_locals(self, *step);
    /* From the last, so that `a = f(); b = g(); h(a, b)` keeps its order. */
    FormList *steps = &form->steps;
    for (uint32_t i = steps->count; i-- > 0;) {
        const FormList rest = {steps->items + i + 1, steps->count - i - 1, 0};
        if (is_wanted(self, steps->items[i]) && substitute_local(self, steps->items[i], rest)) {
            memmove(steps->items + i, rest.items, rest.count * sizeof(Form *));
            steps->count--;
        }
    }
}
