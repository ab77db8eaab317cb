/* Compiles statements: see program.h. Code is made from its end to its start. */
#include "check/program.h"

#include <glib.h>

static Instruction *compile_statement(Program *self, const Enclosure *in, const Form *form,
                                      Instruction *next);

static Instruction *emit(Program *self, Instruction model)
{
    Instruction *instruction = arena_copy(self->rewriter->arena, &model, sizeof model);
    instruction->operation.side = self->rewriter->side;
    budget_spend(self->budget, 1);
    LIST_PUSH(self->rewriter->arena, &self->instructions, instruction);
    return instruction;
}

Instruction *emit_copy(Program *self, Register target, Register source, Instruction *next)
{
    return emit(self, (Instruction){DO_COPY, .first = source, .count = 1, .target = target, .next = next});
}

Instruction *emit_operation(Program *self, const Enclosure *in, Operation operation, Register at,
                            uint32_t count, Instruction *next)
{
    self->highest = MAX(self->highest, at + count + 2);
    return emit(
        self, (Instruction){DO_OPERATION, operation, at, count, at, .next = next, .otherwise = in->handler});
}

Instruction *emit_branch(Program *self, Register source, Instruction *then, Instruction *otherwise)
{
    return emit(self,
                (Instruction){DO_BRANCH, .first = source, .count = 1, .next = then, .otherwise = otherwise});
}

/* An operation that the statement does by its nature. */
static Instruction *emit_step(Program *self, const Enclosure *in, NodeKind kind, const char *word,
                              Effects effects, uint32_t count, Instruction *next)
{
    const Operation step = {.kind = kind, .label = name_of(word).hash, .effects = effects};
    return emit_operation(self, in, step, in->base, count, next);
}

static Instruction *emit_nothing(Program *self, const Enclosure *in, Register target, Instruction *next)
{
    return emit_operation(self, in, (Operation){.kind = NODE_EMPTY}, in->base, 0,
                          emit_copy(self, target, in->base, next));
}

static Register new_register(Program *self)
{
    return self->lowest ? --self->lowest : 0;
}

Register register_of(Program *self, const Local *local)
{
    Register *known = table_first(&self->registers, pointer_key(local));
    if (!known) {
        known = arena_copy(self->rewriter->arena, &(Register){new_register(self)}, sizeof *known);
        table_add(&self->registers, self->rewriter->arena, pointer_key(local), known);
    }
    return *known;
}

static Enclosure enclose(const Enclosure *outer, const Form *form, Instruction *exit)
{
    return (Enclosure){outer, form, exit, .handler = outer->handler, .base = outer->base};
}

static Instruction *compile_steps(Program *self, const Enclosure *in, const Form *form, Instruction *next)
{
    for (uint32_t i = form->steps.count; i-- > 0;)
        next = compile_statement(self, in, form->steps.items[i], next);
    return next;
}

/* Jumps */

static Instruction *clean_up(Program *self, const Enclosure *left, Instruction *next)
{
    return left->form->kind == NODE_FINALLY
               ? compile_steps(self, left->outer, left->form, next)
               : emit_step(self, left->outer, NODE_FINALLY, "release", EFFECT_ACTS, 0, next);
}

/* `form` is a `finally`, a `synchronized` or a resource. */
static Enclosure with_cleanup(Program *self, const Enclosure *outer, const Form *form)
{
    Enclosure inner = enclose(outer, form, NULL);
    const Register saved = new_register(self);
    inner.cleans_up = true;
    inner.handler = emit_copy(self, saved, THROWN,
                              clean_up(self, &inner, emit_copy(self, THROWN, saved, outer->handler)));
    return inner;
}

static bool is_left_by(const Enclosure *in, const Form *jump)
{
    const NodeKind kind = in->form->kind;
    if (!in->exit || jump->kind == NODE_YIELD)
        return in->exit && kind == NODE_SWITCH_EXPRESSION;
    if (jump->kind == NODE_RETURN)
        return !in->outer || kind == NODE_PARENTHESES;
    if (jump->kind == NODE_BREAK)
        return jump->label ? kind == NODE_LABELED && in->form->label == jump->label
                           : in->again || kind == NODE_SWITCH;
    return in->again && (!jump->label || in->outer->form->label == jump->label);
}

static Instruction *leave(Program *self, const Enclosure *in, const Enclosure *goal, Instruction *next)
{
    if (in == goal)
        return next;
    next = leave(self, in->outer, goal, next);
    return in->cleans_up ? clean_up(self, in, next) : next;
}

static Instruction *compile_jump(Program *self, const Enclosure *in, const Form *jump)
{
    const Enclosure *goal = in;
    while (goal && !is_left_by(goal, jump))
        goal = goal->outer;
    if (!goal) {
        budget_spend(self->budget, UINT64_MAX);
        return in->handler;
    }
    Instruction *next = leave(self, in, goal, jump->kind == NODE_CONTINUE ? goal->again : goal->exit);
    if (jump->parts.count)
        return compile_as(self, in, jump->parts.items[0], goal->result_type, in->base,
                          emit_copy(self, goal->result, in->base, next));
    return jump->kind == NODE_RETURN ? emit_nothing(self, in, goal->result, next) : next;
}

/* Statements */

static Instruction *compile_parts(Program *self, const Enclosure *in, const Form *form, NodeRole role,
                                  Instruction *next)
{
    for (uint32_t i = form->parts.count; i-- > 0;)
        if (form->parts.items[i]->role == role)
            next = compile_statement(self, in, form->parts.items[i], next);
    return next;
}

static Instruction *compile_iteration(Program *self, const Enclosure *in, const Form *loop, Instruction *next)
{
    const Effects effects = own_effects(loop) | READS_WORLD;
    const Register iterator = new_register(self);
    Enclosure inner = enclose(in, loop, next);
    inner.again = emit(self, (Instruction){.kind = DO_LOOP});
    Instruction *round = compile_binding(self, in, form_part(loop, ROLE_PARAMETER), 0, in->base,
                                         compile_steps(self, &inner, loop, inner.again));
    inner.again->next = emit_copy(
        self, in->base, iterator,
        emit_step(self, in, loop->kind, "next", effects, 1, emit_branch(self, in->base, round, next)));
    return compile_value(self, in, form_part(loop, ROLE_VALUE), in->base,
                         emit_step(self, in, loop->kind, "start", effects, 1,
                                   emit_copy(self, iterator, in->base, inner.again)));
}

static Instruction *compile_loop(Program *self, const Enclosure *in, const Form *loop, Instruction *next)
{
    const Form *condition = form_part(loop, ROLE_CONDITION);
    Instruction *head = emit(self, (Instruction){.kind = DO_LOOP});
    Enclosure inner = enclose(in, loop, next);
    if (loop->kind == NODE_DO) {
        inner.again = compile_condition(self, in, condition, in->base, head, next);
        head->next = compile_steps(self, &inner, loop, inner.again);
        return head;
    }
    inner.again = compile_parts(self, in, loop, ROLE_UPDATE, head);
    Instruction *round = compile_steps(self, &inner, loop, inner.again);
    head->next = condition ? compile_condition(self, in, condition, in->base, round, next) : round;
    return compile_parts(self, in, loop, ROLE_INITIALIZER, head);
}

/* `in` is the switch's own. */
static Instruction *compile_switch(Program *self, const Enclosure *in, const Form *form)
{
    const Register value = new_register(self);
    Instruction *code = in->exit;
    Instruction *unmatched = emit_copy(self, value, value, in->exit);
    Instruction *tests = unmatched;
    for (uint32_t i = form->steps.count; i-- > 0;) {
        const Form *step = form->steps.items[i];
        const Form *guard = form_part(step, ROLE_CONDITION);
        if (step->kind != NODE_CASE) {
            const bool has_arrow = i && name_is(form->steps.items[i - 1]->node->name, "->");
            code = compile_statement(self, in, step, has_arrow ? in->exit : code);
        } else if (!step->parts.count) {
            unmatched->next = code;
        } else {
            Instruction *match = guard ? compile_condition(self, in, guard, in->base, code, tests) : code;
            tests = emit_copy(
                self, in->base, value,
                compile_operation(self, in, step, 0, in->base, 1, emit_branch(self, in->base, match, tests)));
        }
    }
    return compile_value(
        self, in, form->parts.items[0], in->base,
        emit_copy(self, value, in->base, emit_step(self, in, NODE_SWITCH, "", EFFECT_THROWS, 1, tests)));
}

/* Holds the lock, or the resources from the `nth` on, while the body runs. */
static Instruction *compile_holding(Program *self, const Enclosure *in, const Form *form, uint32_t nth,
                                    Instruction *next)
{
    if (nth == form->parts.count || self->budget->exhausted)
        return compile_statement(self, in, form->steps.items[0], next);
    const Form *held = form->parts.items[nth];
    const Enclosure inner = with_cleanup(self, in, held);
    next = compile_holding(self, &inner, form, nth + 1, clean_up(self, &inner, next));
    next = emit_step(self, in, form->kind, "hold", EFFECT_ACTS, 1, next);
    return compile_statement(
        self, in, held,
        held->kind == NODE_VARIABLE ? emit_copy(self, in->base, register_of(self, held->local), next) : next);
}

static Instruction *compile_catch(Program *self, const Enclosure *in, const Form *clause,
                                  Instruction *uncaught, Instruction *next)
{
    const Form *parameter = clause->parts.items[0];
    const FormList types = form_part(parameter, ROLE_TYPE)->parts;
    Instruction *caught =
        emit_copy(self, register_of(self, parameter->local), THROWN, compile_steps(self, in, clause, next));
    for (uint32_t i = types.count; i-- > 0;) {
        Instruction *test =
            emit_step(self, in, NODE_CATCH, "", 0, 2, emit_branch(self, in->base, caught, uncaught));
        uncaught =
            emit_copy(self, in->base, THROWN, compile_value(self, in, types.items[i], in->base + 1, test));
    }
    return uncaught;
}

static Instruction *compile_try(Program *self, const Enclosure *in, const Form *form, Instruction *next)
{
    const Form *last = form_last_step(form);
    const Enclosure whole =
        last->kind == NODE_FINALLY ? with_cleanup(self, in, last) : enclose(in, form, NULL);
    Enclosure body = enclose(&whole, form, NULL);
    next = leave(self, &whole, in, next);
    for (uint32_t i = form->steps.count; i-- > 0;)
        if (form->steps.items[i]->kind == NODE_CATCH)
            body.handler = compile_catch(self, &whole, form->steps.items[i], body.handler, next);
    return compile_holding(self, &body, form, 0, next);
}

/* An annotation may act when the scope ends, and `var` converts the numbers of a switch to one type. */
static Instruction *compile_local(Program *self, const Enclosure *in, const Form *form, Instruction *next)
{
    const Form *value = form_part(form, ROLE_INITIALIZER);
    FOR_EACH (part, form->parts)
        if (((*part)->role == ROLE_ANNOTATION && !annotation_is_idle((*part)->member, (*part)->node)) ||
            ((*part)->kind == NODE_SWITCH_EXPRESSION && !form->local->type))
            budget_spend(self->budget, UINT64_MAX);
    if (!value)
        return emit_nothing(self, in, register_of(self, form->local), next);
    return compile_as(self, in, value, form->local->type, in->base,
                      compile_store(self, form->local, in->base, next));
}

static Instruction *compile_assert(Program *self, const Enclosure *in, const Form *form, Instruction *next)
{
    const Form *message = form_part(form, ROLE_VALUE);
    Instruction *failure = emit_step(self, in, NODE_ASSERT, "error", 0, message != NULL,
                                     emit_copy(self, THROWN, in->base, in->handler));
    failure = message ? compile_value(self, in, message, in->base, failure) : failure;
    Instruction *test = compile_condition(self, in, form->parts.items[0], in->base, next, failure);
    return emit_step(self, in, NODE_ASSERT, "enabled", READS_WORLD, 0,
                     emit_branch(self, in->base, test, next));
}

static Instruction *compile_statement(Program *self, const Enclosure *in, const Form *form, Instruction *next)
{
    const Enclosure inner = enclose(in, form, next);

    if (self->budget->exhausted)
        return next;
    switch (form->kind) {
    case NODE_BLOCK:
        return compile_steps(self, in, form, next);
    case NODE_LABELED:
        return compile_steps(self, &inner, form, next);
    case NODE_IF:
        return compile_condition(
            self, in, form->parts.items[0], in->base, compile_statement(self, in, form->steps.items[0], next),
            form->steps.count > 1 ? compile_statement(self, in, form->steps.items[1], next) : next);
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        return compile_loop(self, in, form, next);
    case NODE_FOR_EACH:
        return compile_iteration(self, in, form, next);
    case NODE_SWITCH:
        return compile_switch(self, &inner, form);
    case NODE_TRY:
        return compile_try(self, in, form, next);
    case NODE_SYNCHRONIZED:
        return compile_holding(self, in, form, 0, next);
    case NODE_EXPRESSION_STATEMENT:
        if ((form->parts.items[0]->kind == NODE_CALL && !is_append(form->parts.items[0])) ||
            form->parts.items[0]->kind == NODE_NEW) {
            next = emit_copy(self, in->base, in->base, next);
            next->watch = WATCH_ALL;
        }
        return compile_value(self, in, form->parts.items[0], in->base, next);
    case NODE_VARIABLE:
        return compile_local(self, in, form, next);
    case NODE_THROW:
        return compile_value(self, in, form->parts.items[0], in->base,
                             emit_copy(self, THROWN, in->base, in->handler));
    case NODE_ASSERT:
        return compile_assert(self, in, form, next);
    case NODE_RETURN:
    case NODE_YIELD:
    case NODE_BREAK:
    case NODE_CONTINUE:
        return compile_jump(self, in, form);
    case NODE_LOCAL_TYPE:
        return compile_deferred(self, in, form, in->base, next);
    default:
        return compile_value(self, in, form, in->base, next);
    }
}

Instruction *compile_steps_as_value(Program *self, const Enclosure *in, const Form *form, Register at,
                                    Instruction *next)
{
    Enclosure inner = enclose(in, form, NULL);
    inner.base = at;
    inner.result = new_register(self);
    inner.result_type = form->type;
    inner.exit = emit_copy(self, at, inner.result, next);
    return emit_nothing(self, &inner, inner.result,
                        form->kind == NODE_PARENTHESES ? compile_steps(self, &inner, form, inner.exit)
                                                       : compile_switch(self, &inner, form));
}

/* Routines */

static Enclosure routine_of(Program *self, const Form *form)
{
    const Rewriter *rewriter = self->rewriter;
    const Form *type = form_part(form, ROLE_TYPE);
    const Form *last = form->steps.count ? form_last_step(form->steps.items[0]) : NULL;
    const NodeKind ending = last && last->implied ? NODE_LAMBDA : NODE_RETURN;
    const NameSite site = rewriter_site(rewriter, form->member);
    const ValueType *result = type ? &site_resolve(site, type->node)->value : NULL;
    Enclosure routine = {
        .form = form, .result = new_register(self), .result_type = result && result->name ? result : NULL};
    routine.exit = emit(self, (Instruction){DO_EXIT, {.kind = ending}, routine.result, .count = 1});
    routine.handler = emit(self, (Instruction){DO_EXIT, {.kind = NODE_THROW}, THROWN, .count = 1});
    return routine;
}

static Instruction *compile_body(Program *self, const Enclosure *routine)
{
    return compile_steps(self, routine, routine->form,
                         emit_nothing(self, routine, routine->result, routine->exit));
}

Instruction *compile_deferred(Program *self, const Enclosure *in, const Form *form, Register at,
                              Instruction *next)
{
    if (form->kind == NODE_CLASS_BODY || form->kind == NODE_LOCAL_TYPE) {
        for (uint32_t i = form->steps.count; i-- > 0;)
            next = compile_deferred(self, in, form->steps.items[i], at, next);
        return compile_operation(self, in, form, READS_WORLD, at, 0, next);
    }
    const Enclosure routine = routine_of(self, form);
    Instruction *run =
        compile_operation(self, &routine, form, EFFECT_ACTS, 0, 0, compile_body(self, &routine));
    run = emit_step(self, &routine, form->kind, "later", EFFECT_ACTS, 0, run);
    return emit_operation(self, in, (Operation){.kind = NODE_CLASS_BODY, .effects = READS_WORLD}, at, 0,
                          emit_branch(self, at, run, next));
}

static bool update_liveness(Instruction *self)
{
    RegisterSet live = self->next ? self->next->live : (RegisterSet){0};
    if (self->kind <= DO_OPERATION)
        live.bits[self->target / 64] &= ~(UINT64_C(1) << self->target % 64);
    for (Register index = self->first; index < self->first + self->count; index++)
        live.bits[index / 64] |= UINT64_C(1) << index % 64;
    bool grew = false;
    for (size_t i = 0; i < COUNT_OF(live.bits); i++) {
        uint64_t other = self->otherwise ? self->otherwise->live.bits[i] : 0;
        if (self->kind == DO_OPERATION && i == THROWN / 64)
            other &= ~(UINT64_C(1) << THROWN % 64);
        grew |= (live.bits[i] | other) != self->live.bits[i];
        self->live.bits[i] = live.bits[i] | other;
    }
    return grew;
}

bool program_compile(Program *self, const Form *declaration)
{
    self->lowest = THROWN;
    const Enclosure routine = routine_of(self, declaration);
    const Form *value = form_part(declaration, ROLE_INITIALIZER);
    self->start = value ? compile_as(self, &routine, value, routine.result_type, 0,
                                     emit_copy(self, routine.result, 0, routine.exit))
                        : compile_body(self, &routine);
    FOR_EACH (part, declaration->parts)
        if ((*part)->role == ROLE_PARAMETER)
            register_of(self, (*part)->local);
    if (self->highest >= self->lowest)
        return false;
    for (bool grew = true; grew && budget_spend(self->budget, self->instructions.count);) {
        grew = false;
        FOR_EACH (instruction, self->instructions)
            grew |= update_liveness(*instruction);
    }
    return !self->budget->exhausted;
}
