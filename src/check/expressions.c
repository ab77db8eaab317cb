/* Compiles expressions: see program.h. Each conversion of a number becomes an operation, so that variables
 * need no types. */
#include "check/program.h"

#include <glib.h>
#include <string.h>

static Instruction *convert(Program *self, const Enclosure *in, const ValueType *from, const ValueType *to,
                            Register at, Instruction *next)
{
    if (!to || same_type(from, to) || (!from && same_type(to, primitive_named("boolean"))) ||
        !(to->primitive || (from && (value_is_primitive(from) || (from->dimensions && !to->dimensions)))))
        return next;
    const bool unboxes = value_is_primitive(to) && from && !value_is_primitive(from);
    const Operation conversion = {
        .kind = NODE_CAST, .label = name_of(to->name).hash, .effects = unboxes ? EFFECT_THROWS : 0};
    return emit_operation(self, in, conversion, at, 1, next);
}

static uint64_t type_label(const ValueType *type)
{
    return type ? name_of(type->name).hash : 0;
}

static Instruction *compile_choice(Program *self, const Enclosure *in, const Form *form,
                                   const ValueType *wanted, Register at, Instruction *next)
{
    const Form *then = form->parts.items[1];
    const Form *otherwise = form->parts.items[2];
    if (form->type) {
        next = convert(self, in, form->type, wanted, at, next);
        wanted = form->type;
    } else if (ternary_converts(then, otherwise, wanted)) {
        const Operation promotion = {.kind = NODE_CONDITIONAL,
                                     .label =
                                         type_label(then->type) + type_label(otherwise->type) + form->label,
                                     .effects = EFFECT_THROWS};
        next = emit_operation(self, in, promotion, at, 1, convert(self, in, NULL, wanted, at, next));
        wanted = NULL;
    }
    Instruction *second = compile_as(self, in, otherwise, wanted, at, next);
    return compile_condition(self, in, form->parts.items[0], at, compile_as(self, in, then, wanted, at, next),
                             second);
}

Instruction *compile_as(Program *self, const Enclosure *in, const Form *form, const ValueType *wanted,
                        Register at, Instruction *next)
{
    if (form->kind == NODE_CONDITIONAL)
        return compile_choice(self, in, form, wanted, at, next);
    /* These take their types from where they stand. */
    if (wanted &&
        (is_function(form) ? wanted->element.provenance != FROM_PLATFORM
                           : form->kind == NODE_ARRAY_INITIALIZER || form->kind == NODE_SWITCH_EXPRESSION))
        next = emit_operation(self, in, (Operation){.kind = NODE_CAST, .label = type_label(wanted)}, at, 1,
                              next);
    static const ValueType some_box = {.name = "Object"};
    const ValueType *type = !form->type && may_unbox(wanted, form) ? &some_box : form->type;
    return compile_value(self, in, form, at,
                         form->kind == NODE_NULL ? next : convert(self, in, type, wanted, at, next));
}

static Instruction *emit_constant(Program *self, const Enclosure *in, NodeKind kind, uint64_t label,
                                  Register at, Instruction *next)
{
    return emit_operation(self, in, (Operation){.kind = kind, .label = label, .is_constant = true}, at, 0,
                          next);
}

/* From left to right, two operands at a time. */
static Instruction *compile_run(Program *self, const Enclosure *in, const Form *form, uint64_t label,
                                Register at, Instruction *next)
{
    const ValueType **promoted = ARENA_ARRAY(self->rewriter->arena, const ValueType *, form->parts.count);
    promoted[0] = form->parts.items[0]->type;
    for (uint32_t i = 1; i < form->parts.count; i++)
        promoted[i] = promoted_type(form, promoted[i - 1], form->parts.items[i]->type);
    for (uint32_t i = form->parts.count; i-- > 1;) {
        const Effects effects = operand_effects(form, i) | (i == 1 ? operand_effects(form, 0) : 0);
        next = emit_operation(self, in, (Operation){.kind = NODE_BINARY, .label = label, .effects = effects},
                              at, 2, next);
        next = convert(self, in, promoted[i - 1], promoted[i], at,
                       compile_as(self, in, form->parts.items[i], promoted[i], at + 1, next));
    }
    return compile_value(self, in, form->parts.items[0], at, next);
}

static bool is_junction(const Form *form)
{
    return form->kind == NODE_BINARY && (form_has_operator(form, "&&") || form_has_operator(form, "||"));
}

/* As in `done == false`. */
static bool compares_with_truth(const Form *form)
{
    return form->kind == NODE_BINARY && form->parts.count == 2 &&
           form->parts.items[1]->kind == NODE_BOOLEAN &&
           (form_has_operator(form, "==") || form_has_operator(form, "!="));
}

Instruction *compile_condition(Program *self, const Enclosure *in, const Form *form, Register at,
                               Instruction *then, Instruction *otherwise)
{
    if (is_junction(form)) {
        Instruction **rest = form_has_operator(form, "&&") ? &then : &otherwise;
        for (uint32_t i = form->parts.count; i-- > 0;)
            *rest = compile_condition(self, in, form->parts.items[i], at, then, otherwise);
        return *rest;
    }
    if (compares_with_truth(form)) {
        const bool keeps = form_has_operator(form, "==") == form_has_operator(form->parts.items[1], "true");
        return compile_condition(self, in, form->parts.items[0], at, keeps ? then : otherwise,
                                 keeps ? otherwise : then);
    }
    if (!is_negative(form))
        return compile_as(self, in, form, primitive_named("boolean"), at,
                          emit_branch(self, at, then, otherwise));

    if (form->kind == NODE_PREFIX)
        return compile_condition(self, in, form->parts.items[0], at, otherwise, then);
    return compile_run(self, in, form, name_of(opposite_operator(form, false)).hash, at,
                       emit_branch(self, at, otherwise, then));
}

Instruction *compile_store(Program *self, const Local *local, Register at, Instruction *next)
{
    Instruction *store = emit_copy(self, register_of(self, local), at, next);
    if (!local->temporary)
        store->watch = local->variable->uses.count ? WATCH_COMPUTED : WATCH_ALL;
    return store;
}

Instruction *compile_binding(Program *self, const Enclosure *in, const Form *form, uint32_t nth, Register at,
                             Instruction *next)
{
    const uint64_t element = form->local->temporary
                                 ? form->label
                                 : raw_type_written(self->rewriter->arena, form->local->variable).hash;
    next = emit_copy(self, register_of(self, form->local), at + 1, next);
    if (form->node->parent->kind == NODE_FOR_EACH)
        next = convert(self, in, NULL, form->local->type, at + 1, next);
    next = emit_operation(
        self, in, (Operation){.kind = NODE_VARIABLE, .label = nth + (self->types_elements ? element : 0)},
        at + 1, 1, next);
    return emit_copy(self, at + 1, at, next);
}

/* Type arguments are gone once the code is compiled, and a lambda's parameters have their types anyway. */
static bool is_operand(const Form *form, const Form *part)
{
    if (has_erased_arguments(form))
        return part == form->parts.items[0];
    return !(form->kind == NODE_CALL && part->role == ROLE_TYPE_ARGUMENT) && form->kind != NODE_LAMBDA &&
           !(form->kind == NODE_CASE && part->role == ROLE_CONDITION) &&
           !(part->kind == NODE_ANNOTATION && name_is(part->node->name, "Override"));
}

static Operation operation_of(const Form *form, Effects effects)
{
    const Member *member = form->referent ? form->referent->member : NULL;
    const Form *receiver = form_part(form, ROLE_RECEIVER);
    Operation operation = {.kind = form->kind,
                           .label = form->label + (form->modifiers & ~(unsigned)MOD_FINAL),
                           .name = form->referent || form->kind == NODE_THIS ? form : NULL,
                           .effects = effects,
                           .has_receiver = receiver && receiver->kind != NODE_TYPE &&
                                           receiver->kind != NODE_SUPER && !receiver->never_null,
                           .is_constant = member && member->kind == MEMBER_ENUM_CONSTANT};
    if (has_erased_arguments(form))
        operation.label = 0;
    if (form->kind == NODE_LAMBDA)
        operation.label = form->parts.count;
    FOR_EACH (part, form->parts)
        if (is_operand(form, *part))
            operation.roles = hash_combine(operation.roles, (*part)->role);
    return operation;
}

Instruction *compile_operation(Program *self, const Enclosure *in, const Form *form, Effects effects,
                               Register at, uint32_t given, Instruction *next)
{
    uint32_t count = given;
    for (uint32_t i = 0, nth = 0; i < form->parts.count; i++) {
        const Form *part = form->parts.items[i];
        count += is_operand(form, part);
        if (part->kind == NODE_VARIABLE && part->local)
            next = compile_binding(self, in, part, nth++, at, next);
    }
    next = emit_operation(self, in, operation_of(form, effects), at, count, next);
    for (uint32_t i = form->parts.count; i-- > 0;)
        if (is_operand(form, form->parts.items[i]))
            next = compile_as(self, in, form->parts.items[i], parameter_type(self->rewriter, form, i),
                              at + --count, next);
    return next;
}

static Instruction *copy_operands(Program *self, Register target, Register source, uint32_t count,
                                  Instruction *next)
{
    for (uint32_t i = 0; i < count; i++)
        next = emit_copy(self, target + i, source + i, next);
    return next;
}

/* Of `x += y` or `x++`: makes the new value of the old one, in `at`. */
static Instruction *compile_update(Program *self, const Enclosure *in, const Form *form, Register at,
                                   Instruction *next)
{
    const ValueType *type = form->parts.items[0]->type;
    const Form *operand = form->kind == NODE_ASSIGN ? form->parts.items[1] : NULL;
    const ValueType *operand_type = operand ? operand->type : primitive_named("int");
    const Form sum = operation_of_update(form);
    const ValueType *promoted = promoted_type(&sum, type, operand_type);
    const Effects effects = operand_effects(&sum, 0) | (operand ? operand_effects(&sum, 1) : 0);
    next = type ? convert(self, in, promoted, type, at, next)
                : emit_operation(self, in, (Operation){.kind = NODE_CAST}, at, 1, next);
    next = emit_operation(self, in, (Operation){.kind = NODE_BINARY, .label = sum.label, .effects = effects},
                          at, 2, next);
    next = convert(self, in, operand_type, promoted, at + 1, next);
    next = operand ? compile_value(self, in, operand, at + 1, next)
                   : emit_constant(self, in, NODE_NUMBER, 1, at + 1, next);
    return convert(self, in, type, promoted, at, next);
}

/* The registers hold the result, what the target is part of, and the new value. */
static Instruction *compile_write(Program *self, const Enclosure *in, const Form *form, Register at,
                                  Instruction *next)
{
    const Form *target = form->parts.items[0];
    const uint32_t holders = target->parts.count;
    const Register value = at + 1 + holders;
    const Operation read = operation_of(target, target->local ? 0 : inner_effects(target));
    Operation write = read;
    write.effects |= own_effects(form) & EFFECT_ACTS;
    write.label = name_of("=").hash;
    next = target->local ? compile_store(self, target->local, value, next)
                         : emit_operation(self, in, write, at + 1, holders + 1, next);
    if (form->kind != NODE_POSTFIX)
        next = emit_copy(self, at, value, next);
    if (form_has_operator(form, "=")) {
        next = compile_as(self, in, form->parts.items[1], target->type, value, next);
    } else {
        next = emit_copy(self, at, value, compile_update(self, in, form, value, next));
        next = target->local ? emit_copy(self, value, register_of(self, target->local), next)
                             : copy_operands(self, value, at + 1, holders,
                                             emit_operation(self, in, read, value, holders, next));
    }
    for (uint32_t i = holders; i-- > 0;)
        next = compile_value(self, in, target->parts.items[i], at + 1 + i, next);
    return next;
}

/* As `Map<?,?>` has. */
static bool has_only_wildcards(const char *type)
{
    const char *open = strchr(type, '<');
    const size_t length = open && open != type ? strspn(open + 1, "?,") : 0;
    return length && g_str_equal(open + 1 + length, ">");
}

/* A cast and an `instanceof` have the same operands, so that the one is known to pass after the other.
 * `List<?>` is `List` to both. */
static Instruction *compile_with_type(Program *self, const Enclosure *in, const Form *value, const Form *type,
                                      Register at, Instruction *next)
{
    Form *raw = arena_copy(self->rewriter->arena, type, sizeof *type);
    if (has_only_wildcards(type->node->name.text))
        raw->label = hash_combine(0, TOKEN_IDENTIFIER);
    return compile_value(self, in, value, at, compile_value(self, in, raw, at + 1, next));
}

/* The type, unless a record is taken apart or a number converted; else NULL. */
static const Form *tested_type(const Form *test)
{
    const Form *last = test->parts.items[test->parts.count - 1];
    if (test->parts.count != 2 || node_end(last->node) != node_end(test->node))
        return NULL;
    if (last->kind == NODE_TYPE)
        return last;
    return last->local && !is_primitive(last->local->type) &&
                   name_equal(last->local->variable->type, last->local->variable->type_node->name)
               ? form_part(last, ROLE_TYPE)
               : NULL;
}

static Instruction *compile_type_test(Program *self, const Enclosure *in, const Form *test, Register at,
                                      Instruction *next)
{
    const Local *bound = test->parts.items[1]->local;
    next = emit_operation(self, in, (Operation){.kind = NODE_INSTANCE_OF}, at, 2, next);
    if (bound) {
        next = emit_copy(self, register_of(self, bound), at + 2, next);
        next = copy_operands(self, at + 2, at, 2,
                             emit_operation(self, in, (Operation){.kind = NODE_CAST}, at + 2, 2, next));
    }
    return compile_with_type(self, in, test->parts.items[0], tested_type(test), at, next);
}

/* Its operand is declared with that type, or was cast to it. */
static bool is_idle_cast(const Form *cast)
{
    const Form *operand = cast->parts.items[1];
    const Name written = operand->kind == NODE_CAST && operand->parts.count == 2
                             ? operand->parts.items[0]->node->name
                             : written_type(operand);
    return name_equal(cast->parts.items[0]->node->name, written) && cast->type &&
           same_type(cast->type, operand->type) &&
           name_equal(cast->type->element.qualified, operand->type->element.qualified);
}

static bool formats_nothing(const Program *self, const Form *call)
{
    const char *text = call->parts.count == 1 ? call->parts.items[0]->text : NULL;
    return text && call->parts.items[0]->role == ROLE_ARGUMENT && !strpbrk(text, "%\\") &&
           name_is(call->referent->name, "format") &&
           holder_of_call(self->rewriter, call)->provenance == FROM_PLATFORM &&
           name_is(holder_of_call(self->rewriter, call)->qualified, "java.lang.String");
}

static bool fails_only_on_null(const Program *self, const Form *call)
{
    return call->parts.count == 1 && g_str_has_prefix(call->referent->name.text, "unmodifiable") &&
           name_is(holder_of_call(self->rewriter, call)->qualified, "java.util.Collections");
}

/* Java lets a constructor read the bare name of a final field only once that is set, and so for good. */
static bool reads_set_field(const Program *self, const Form *name)
{
    const Member *field = name->referent->member;
    return field && member_is_final(field) && name->member == self->rewriter->member &&
           name->node->kind == NODE_NAME && !node_class_body(name->node);
}

Instruction *compile_value(Program *self, const Enclosure *in, const Form *form, Register at,
                           Instruction *next)
{
    int64_t number = 0;
    self->highest = MAX(self->highest, at + 2 * form->parts.count + 2);
    if (self->budget->exhausted)
        return next;
    if (form->kind == NODE_NAME && form->local)
        return emit_copy(self, at, register_of(self, form->local), next);
    if (whole_value(&number, form))
        return emit_constant(self, in, NODE_NUMBER, (uint64_t)number, at,
                             convert(self, in, primitive_named("int"), form->type, at, next));
    if (form_written(form))
        return compile_write(self, in, form, at, next);
    /* It unboxes its operand, which a condition of unknown type does not show. */
    if (compares_with_truth(form) && !form->parts.items[0]->type)
        return compile_run(self, in, form, form->label, at, next);
    if (is_junction(form) || is_negative(form) || compares_with_truth(form))
        return compile_condition(self, in, form, at,
                                 emit_constant(self, in, NODE_BOOLEAN, name_of("true").hash, at, next),
                                 emit_constant(self, in, NODE_BOOLEAN, name_of("false").hash, at, next));
    switch (form->kind) {
    case NODE_BOOLEAN:
    case NODE_NULL:
        return emit_constant(self, in, form->kind, form->kind == NODE_NULL ? 0 : form->label, at, next);
    case NODE_BINARY:
        return compile_run(self, in, form, form->label, at, next);
    case NODE_CONDITIONAL:
        return compile_choice(self, in, form, NULL, at, next);
    case NODE_PARENTHESES:
    case NODE_SWITCH_EXPRESSION:
        return compile_steps_as_value(self, in, form, at, next);
    case NODE_LAMBDA:
        return emit_operation(self, in, (Operation){.kind = NODE_LAMBDA, .effects = READS_WORLD}, at, 0,
                              compile_deferred(self, in, form, at + 1, next));
    case NODE_CAST:
        if (is_primitive(form->type))
            return compile_as(self, in, form_part(form, ROLE_OPERAND), form->type, at, next);
        if (form->parts.count != 2)
            break;
        if (is_idle_cast(form))
            return compile_value(self, in, form->parts.items[1], at, next);
        next =
            emit_operation(self, in, (Operation){.kind = NODE_CAST, .effects = EFFECT_THROWS}, at, 2, next);
        return compile_with_type(self, in, form->parts.items[1], form->parts.items[0], at, next);
    case NODE_CALL:
        if (formats_nothing(self, form))
            return compile_value(self, in, form->parts.items[0], at, next);
        if (fails_only_on_null(self, form)) {
            Operation view = operation_of(form, 0);
            view.has_receiver = true;
            return compile_value(self, in, form->parts.items[0], at,
                                 emit_operation(self, in, view, at, 1, next));
        }
        break;
    case NODE_NAME:
        if (reads_set_field(self, form))
            return compile_operation(self, in, form, 0, at, 0, next);
        break;
    case NODE_INSTANCE_OF:
        if (tested_type(form))
            return compile_type_test(self, in, form, at, next);
        break;
    default:
        FOR_EACH (body, form->steps)
            next = compile_deferred(self, in, *body, at + 1, next);
    }
    /* What is spared depends on how the arguments are written, and so may differ between the sides. */
    return compile_operation(self, in, form, inner_effects(form) | form->effects, at, 0, next);
}
