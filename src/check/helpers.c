/* Undoes Extract Method and Extract Attribute. A call becomes a declaration for each argument, then the
 * helper's statements; values.c removes those declarations where that is safe. What cannot be substituted
 * exactly stays as it is, and so differs from the other side. */
#include "check/early_reads.h"
#include "check/form.h"
#include "check/trace.h"

#include <glib.h>

enum {
    DEEPEST_HELPER = 8
};

static void expand_steps(Rewriter *self, Form *owner, bool tail);
static void expand_parts(Rewriter *self, Form *form);

RefactoringType helper_type(Detection *detection, Side side, const Member *helper)
{
    const RefactoringType far = side == AFTER ? EXTRACT_AND_MOVE_METHOD : MOVE_AND_INLINE_METHOD;
    if (finding_about(detection, helper, member_syntax(helper)->node, far))
        return far;
    return side == AFTER ? EXTRACT_METHOD : INLINE_METHOD;
}

static bool is_dispatched(const Rewriter *self, const Member *member)
{
    return self->object && member && member->kind == MEMBER_METHOD && !member_is_static(member) &&
           table_first(self->family, member->name.hash);
}

/* What a call of such a method runs; NULL if it may be made on another object. */
static const Member *dispatched_by(const Rewriter *self, const Form *call)
{
    const Member *method = method_like(rewriter_site(self, &self->object->header), call->referent->member);
    return method && method->owner->kind == TYPE_CLASS && call->referent->implicit && !call->label &&
                   !node_class_body(call->node) && !member_is_private(call->referent->member)
               ? method
               : NULL;
}

static bool is_wanted(Rewriter *self, const Member *member)
{
    const Unit *unit = project_unit(self->project, member);
    const Undoing *undoing = &self->undoing;
    if (is_dispatched(self, member))
        return true;
    if (unit && !unit->pairs.count) {
        const bool is_likely =
            unit->relocated || (!unit->owner->partner && is_plumbing(member_syntax(member)));
        const bool wanted =
            member->kind != MEMBER_METHOD || undoing->helpers >= (is_likely ? INLINE_LIKELY : INLINE_ALL);
        self->could_substitute |= !wanted;
        return wanted;
    }
    if (!undoing->borrowed || member->kind == MEMBER_FIELD)
        return undoing->borrowed && member_is_static(member);
    /* What is private to another file comes with the code that uses it, since the other side cannot call it.
     */
    return table_first(undoing->borrowed, pointer_key(member)) ||
           (member_is_private(member) && member->owner->file != self->member->owner->file);
}

static bool is_substitutable(Rewriter *self, const Form *use, MemberKind kind)
{
    const Member *member = use->referent ? use->referent->member : NULL;
    if (!member || member->kind != kind || self->budget->exhausted || self->active.count >= DEEPEST_HELPER ||
        !is_wanted(self, member))
        return false;
    FOR_EACH (each, self->active)
        if (*each == member)
            return false;
    const Declaration *syntax = member_syntax(member);
    if (!syntax->body || syntax->has_error || syntax->limit || !can_bind_arguments(self, use) ||
        (kind == MEMBER_FIELD && !syntax->field))
        return false;
    self->could_doubt |= reason_against(self, member) != NULL;
    return self->undoing.lenient || !reason_against(self, member);
}

/* `code` now stands for a use of the member. */
static void note_substituted(Rewriter *self, const Member *member, Form *code)
{
    LIST_PUSH(self->arena, &self->substituted, member);
    if (reason_against(self, member))
        code->doubt = rewriter_doubt(
            self, &(Form){.member = member, .node = member_syntax(member)->node}, NO_REFACTORING,
            arena_format(self->arena, "%s %s", member->name.text, reason_to_keep(member)));
}

static Form *form_of_helper(Rewriter *self, const Member *helper)
{
    budget_spend(self->budget, (uint64_t)COPY_COST * member_syntax(helper)->node->size);
    Form *declaration = form_of_member(self, helper);
    spell_out_construction(self, declaration);
    return declaration;
}

static Form *cast_to(Arena *arena, const ValueType *type, Form *value)
{
    Form *cast = form_new(arena, NODE_CAST, value->role, value);
    cast->type = type;
    cast->label = name_of(type->name).hash;
    value->role = ROLE_OPERAND;
    LIST_PUSH(arena, &cast->parts, value);
    return cast;
}

static void expand_constant(Rewriter *self, Form *use, const Form *parent)
{
    const Member *member = use->kind == NODE_NAME && use->referent ? use->referent->member : NULL;
    if (!member || use->parts.count || use->role == ROLE_LEFT || !is_substitutable(self, use, MEMBER_FIELD))
        return;
    if (self->undoing.helpers != INLINE_ALL &&
        is_replaced(self->detection, member, member_syntax(member)->field)) {
        self->could_substitute = true;
        return;
    }
    const RewriterMark mark = rewriter_mark(self);
    Form *field = form_of_helper(self, member);
    LIST_PUSH(self->arena, &self->active, member);
    expand_parts(self, field);
    self->active.count--;
    const Form *value = form_part(field, ROLE_INITIALIZER);
    const RefactoringType type = self->side == AFTER ? EXTRACT_ATTRIBUTE : INLINE_ATTRIBUTE;
    const bool is_constant =
        member_is_final(member) &&
        (form_is_constant(value) || (has_type(value, "String") && member_is_static(member) &&
                                     is_constant_variable(rewriter_site(self, member))));
    const bool is_exact = is_constant && !depends_on_its_place(rewriter_site(self, member));
    const bool is_doubtful = !is_exact && use->referent->lone && use->referent->steady &&
                             finding_about(self->detection, member, field->node, type);
    self->could_doubt |= is_doubtful;
    if (self->undoing.proves && is_primitive(use->type) && !same_type(use->type, value->type))
        value = cast_to(self->arena, use->type, form_copy(self, value));
    if (!(is_exact || (is_doubtful && self->undoing.lenient)) || !value_fits(self, value, use, parent)) {
        rewriter_go_back(self, mark);
        return;
    }
    form_replace(use, value);
    if (is_doubtful) {
        use->doubt =
            rewriter_doubt(self, field, type,
                           is_constant           ? "it may be read before it is initialised"
                           : self->side == AFTER ? "its value is now computed once, and shared"
                                                 : "its value was shared, and is now computed at each use");
        use->doubt->cause = pointer_key(member);
    }
    note_substituted(self, member, use);
}

static bool has_member(const Rewriter *self, const Type *type, const Member *member)
{
    const MemberList members =
        resolve_members(self->project->comparison->resolver[self->side], type, member->name);
    FOR_EACH (each, members)
        if (*each == member)
            return true;
    return type == member->owner;
}

/* Whether `this` and `super` would mean another object where the call is than they do in the helper. */
static bool changes_object(const Rewriter *self, const Form *call, const Member *helper)
{
    const bool redirected = form_part(call, ROLE_RECEIVER);
    const bool same_object =
        !redirected && !node_class_body(call->node) && has_member(self, call->member->owner, helper);
    if (member_is_static(helper) || (same_object && call->member->owner == helper->owner))
        return false;
    if (member_syntax(helper)->modifiers & MOD_SYNCHRONIZED && !redirected && !same_object)
        return true;
    FOR_EACH_NODE (node, member_syntax(helper)->body) {
        const Resolved *resolved = site_resolve(rewriter_site(self, helper), node);
        const bool unsettled = (node->kind == NODE_THIS && node->role != ROLE_RECEIVER) ||
                               (node->kind == NODE_THIS && node->parent->kind == NODE_METHOD_REFERENCE) ||
                               (resolved->implicit && !resolved->members.count);
        if (node->kind == NODE_SUPER || (unsettled && !redirected && !same_object))
            return true;
    }
    return false;
}

static const Member *helper_of(Rewriter *self, const Form *call)
{
    const Member *helper = call->kind != NODE_NAME && call->referent ? call->referent->member : NULL;
    if (helper && self->object &&
        (helper->kind == MEMBER_CONSTRUCTOR || form_part(call, ROLE_RECEIVER) ||
         (is_dispatched(self, helper) && dispatched_by(self, call) != helper)))
        return NULL;
    if (helper && helper->kind == MEMBER_CONSTRUCTOR)
        return call->kind != NODE_METHOD_REFERENCE && can_construct_in_place(self, call) &&
                       is_substitutable(self, call, MEMBER_CONSTRUCTOR)
                   ? helper
                   : NULL;
    if (!helper || !is_substitutable(self, call, MEMBER_METHOD))
        return NULL;
    const Form *receiver = form_part(call, ROLE_RECEIVER);
    const bool own = receiver && receiver->kind == NODE_THIS;
    if (receiver && (member_is_static(helper) || (!own && wrapping_of(helper))))
        return NULL;
    return !own && changes_object(self, call, helper) ? NULL : helper;
}

/* Makes `this`, written or not, mean the local. */
static void redirect_this(Arena *arena, Form *form, Local *receiver)
{
    FOR_EACH (part, form->parts)
        redirect_this(arena, *part, receiver);
    FOR_EACH (step, form->steps)
        redirect_this(arena, *step, receiver);
    if (form->kind == NODE_THIS && !form->label) {
        form_replace(form, use_of_local(arena, receiver, form->role, form));
    } else if (form->referent && form->referent->implicit && !form_part(form, ROLE_RECEIVER)) {
        FormList parts = {0};
        LIST_PUSH(arena, &parts, use_of_local(arena, receiver, ROLE_RECEIVER, form));
        FOR_EACH (part, form->parts)
            LIST_PUSH(arena, &parts, *part);
        form->parts = parts;
    }
}

static bool holds_own_lock(Scope call, int depth);

static bool is_only_called_under_lock(const Member *method, int depth)
{
    if (!member_is_private(method) || method->kind != MEMBER_METHOD || !depth ||
        has_telling_annotation(method))
        return false;
    bool is_called = false;
    FOR_EACH (type, method->owner->file->types)
        FOR_EACH (caller, type->members)
            if (member_may_mention(caller, method->name))
                FOR_EACH_NODE (node, member_syntax(caller)->node) {
                    if (!use_may_mean((Scope){caller, node}, method))
                        continue;
                    if (type != method->owner || node_child(node, ROLE_RECEIVER) ||
                        !holds_own_lock((Scope){caller, node}, depth - 1))
                        return false;
                    is_called = true;
                }
    return is_called;
}

static bool holds_own_lock(Scope call, int depth)
{
    const Node *node = call.node;
    for (; node->parent && node->kind != NODE_LAMBDA && node->kind != NODE_METHOD_REFERENCE &&
           node->kind != NODE_CLASS_BODY;
         node = node->parent)
        if (node->role == ROLE_BODY && node->parent->kind == NODE_SYNCHRONIZED &&
            node->parent[1].kind == NODE_THIS)
            return !node_class_body(node);
    return !node->parent && !member_is_static(call.member) &&
           (member_syntax(call.member)->modifiers & MOD_SYNCHRONIZED ||
            is_only_called_under_lock(call.member, depth));
}

static Form *with_lock(Rewriter *self, Form *body)
{
    Form *block = form_new(self->arena, NODE_BLOCK, ROLE_BODY, body);
    Form *lock =
        statement_of(self->arena, NODE_SYNCHRONIZED, form_new(self->arena, NODE_THIS, ROLE_VALUE, body));
    LIST_PUSH(self->arena, &lock->steps, body);
    LIST_PUSH(self->arena, &block->steps, lock);
    return block;
}

/* The helper's code as a block that starts by declaring the call's receiver and arguments. */
static Form *instantiate(Rewriter *self, const Member *helper, const Form *call, bool tail)
{
    Form *declaration = form_of_helper(self, helper);
    spread_rest(self, declaration, call);
    Form *body = declaration->steps.items[0];
    /* Taking a lock again does nothing. */
    if (self->undoing.proves && declaration->modifiers & MOD_SYNCHRONIZED &&
        (form_part(call, ROLE_RECEIVER) || !holds_own_lock((Scope){call->member, call->node}, 1)))
        body = with_lock(self, body);
    if (call->kind == NODE_NEW && form_part(call, ROLE_RECEIVER))
        LIST_PUSH(self->arena, &body->steps,
                  statement_of(self->arena, NODE_RETURN, form_new(self->arena, NODE_THIS, ROLE_VALUE, body)));
    LIST_PUSH(self->arena, &self->active, helper);
    expand_steps(self, body, tail);
    self->active.count--;

    Form *block = form_new(self->arena, NODE_BLOCK, ROLE_BODY, body);
    Form *const *parameter = declaration->parts.items;
    FOR_EACH (each, call->parts) {
        const Form *part = *each;
        if (part->role == ROLE_RECEIVER) {
            Local *receiver = ARENA_NEW(self->arena, Local);
            redirect_this(self->arena, body, receiver);
            LIST_PUSH(self->arena, &block->steps, declare_temporary(self, receiver, part, helper));
            check_object(self, block, receiver, call);
        } else if (part->role == ROLE_ARGUMENT) {
            while ((*parameter)->role != ROLE_PARAMETER)
                parameter++;
            LIST_PUSH(self->arena, &block->steps,
                      declare_temporary(self, (*parameter++)->local, part, helper));
        }
    }
    FOR_EACH (step, body->steps)
        LIST_PUSH(self->arena, &block->steps, *step);
    substitute_locals(self, block, enclosing_try(call));

    return block;
}

/* A constructor that only calls another stands for that call. */
static void expand_creation(Rewriter *self, Form *creation)
{
    const Member *constructor =
        creation->kind == NODE_NEW || creation->kind == NODE_CALL ? creation->referent->member : NULL;
    if (!constructor || creation->steps.count || !is_substitutable(self, creation, MEMBER_CONSTRUCTOR) ||
        reason_to_keep(constructor))
        return;
    const RewriterMark mark = rewriter_mark(self);
    const Form *block = instantiate(self, constructor, creation, false);
    const Form *only = block->steps.count == 1 ? block->steps.items[0] : NULL;
    const Form *call = only && only->kind == NODE_EXPRESSION_STATEMENT ? only->parts.items[0] : NULL;
    if (!call || call->kind != NODE_CALL || !name_is(call->referent->name, "this") ||
        form_part(creation, ROLE_RECEIVER)) {
        rewriter_go_back(self, mark);
        return;
    }
    while (creation->parts.count && creation->parts.items[creation->parts.count - 1]->role == ROLE_ARGUMENT)
        creation->parts.count--;
    FOR_EACH (argument, call->parts)
        LIST_PUSH(self->arena, &creation->parts, *argument);
    Referent *referent = arena_copy(self->arena, creation->referent, sizeof(Referent));
    referent->member = call->referent->member;
    referent->overloads = call->referent->overloads;
    creation->referent = referent;
    note_substituted(self, constructor, creation);
}

static bool has_compound_statement(const Member *helper)
{
    FOR_EACH_CHILD (statement, member_syntax(helper)->body)
        if (statement->kind > NODE_BLOCK && statement->kind <= NODE_LABELED)
            return true;
    return false;
}

/* A helper that comes down to one expression can stand anywhere. */
static void expand_expression(Rewriter *self, Form *call, const Form *parent)
{
    const Member *helper = call->kind == NODE_CALL ? helper_of(self, call) : NULL;
    if (!helper || !has_result(helper) || has_compound_statement(helper))
        return;
    const RewriterMark mark = rewriter_mark(self);
    const Form *value = block_value(self, instantiate(self, helper, call, false), call, parent);
    if (value) {
        form_replace(call, value);
        note_substituted(self, helper, call);
    } else {
        rewriter_go_back(self, mark);
    }
}

/* `this::helper` is `x -> helper(x)`, where the type of `x` is not known. */
static void expand_reference(Rewriter *self, Form *reference)
{
    const Member *helper = reference->kind == NODE_METHOD_REFERENCE ? reference->referent->member : NULL;
    const Form *receiver = form_part(reference, ROLE_RECEIVER);
    if (!helper || helper->kind != MEMBER_METHOD || (receiver && receiver->kind != NODE_THIS) ||
        !member_syntax(helper)->type_node || !can_bind_arguments(self, reference) ||
        !(self->undoing.proves || helper_of(self, reference)))
        return;
    Arena *arena = self->arena;
    const Declaration *syntax = member_syntax(helper);
    Form *lambda = form_new(arena, NODE_LAMBDA, reference->role, reference);
    Form *body = form_new(arena, NODE_BLOCK, ROLE_BODY, reference);
    Form *jump = form_new(arena, NODE_RETURN, ROLE_STATEMENT, reference);
    Form *call = form_new(arena, NODE_CALL, ROLE_VALUE, reference);
    call->referent = reference->referent;
    call->type = type_of_result(self, helper);
    call->effects = EFFECT_ACTS;
    jump->implied = true;
    FOR_EACH (variable, syntax->parameters) {
        Form *parameter = form_new(arena, NODE_VARIABLE, ROLE_PARAMETER,
                                   &(Form){.member = helper, .node = (*variable)->node});
        parameter->local = arena_copy(arena, &(Local){.variable = *variable}, sizeof(Local));
        LIST_PUSH(arena, &lambda->parts, parameter);
        LIST_PUSH(arena, &call->parts, use_of_local(arena, parameter->local, ROLE_ARGUMENT, parameter));
    }
    LIST_PUSH(arena, &jump->parts, call);
    LIST_PUSH(arena, &body->steps, jump);
    LIST_PUSH(arena, &lambda->steps, body);
    expand_steps(self, lambda, true);
    *reference = *lambda;
}

static void expand_dispatched(Rewriter *self, Form *use)
{
    const Form *setting = setting_read_by(self, use);
    if (setting) {
        LIST_PUSH(self->arena, &self->substituted, use->referent->member);
        form_replace(use, setting);
        expand_parts(self, use);
    } else if (use->kind == NODE_CALL && is_dispatched(self, use->referent->member) &&
               dispatched_by(self, use)) {
        Referent *referent = arena_copy(self->arena, use->referent, sizeof(Referent));
        referent->member = dispatched_by(self, use);
        use->referent = referent;
    }
}

static void expand_parts(Rewriter *self, Form *form)
{
    FOR_EACH (each, form->parts) {
        Form *part = *each;
        expand_parts(self, part);
        make_anonymous(self, part);
        expand_dispatched(self, part);
        expand_steps(self, part, part->kind == NODE_LAMBDA);
        expand_constant(self, part, form);
        expand_expression(self, part, form);
        expand_creation(self, part);
        expand_reference(self, part);
    }
}

static Form *first_helper_call(Rewriter *self, const Form *form, const Form **parent)
{
    FOR_EACH (part, form->parts) {
        Form *call = first_helper_call(self, *part, parent);
        if (call)
            return call;
        if ((*part)->kind == NODE_CALL && helper_of(self, *part)) {
            *parent = form;
            return *part;
        }
    }
    return NULL;
}

static void enclose_helpers(Rewriter *self, const Form *form)
{
    for (uint32_t i = 0; self->undoing.proves && i < form->parts.count; i++) {
        Form *call = form->parts.items[i];
        enclose_helpers(self, call);
        const Member *helper = call->kind == NODE_METHOD_REFERENCE ? NULL : helper_of(self, call);
        if (!helper)
            continue;
        if (call->kind == NODE_NEW)
            give_blank_object(self->arena, call);
        enclose_code(self->arena, call, instantiate(self, helper, call, false),
                     has_result(helper) || call->kind == NODE_NEW ? call->type : NULL);
        note_substituted(self, helper, call);
    }
}

/* What the constructor of an extracted class does stands where its one object is made. */
static bool expand_delegate(Rewriter *self, FormList *out, const Form *statement)
{
    const Form *creation = delegate_creation(self, statement);
    const Member *constructor = creation ? creation->referent->member : NULL;
    if (!constructor)
        return creation && !form_part(creation, ROLE_ARGUMENT);
    if (!is_substitutable(self, creation, MEMBER_CONSTRUCTOR) || reason_to_keep(constructor) ||
        changes_object(self, creation, constructor))
        return false;
    const RewriterMark mark = rewriter_mark(self);
    Form *block = instantiate(self, constructor, creation, false);
    if (count_returns(block)) {
        rewriter_go_back(self, mark);
        return false;
    }
    note_substituted(self, constructor, block);
    FOR_EACH (step, block->steps)
        LIST_PUSH(self->arena, out, *step);
    return true;
}

/* `tail` says that the method or lambda ends after the statement. */
static void expand_statement(Rewriter *self, FormList *out, Form *statement, bool tail)
{
    const bool is_code = statement->role == ROLE_STATEMENT;
    expand_parts(self, statement);
    expand_steps(self, statement,
                 statement->kind == NODE_DECLARATION ||
                     (tail && (statement->kind == NODE_BLOCK || statement->kind == NODE_IF)));
    if (expand_delegate(self, out, statement))
        return;
    const Form *parent = NULL;
    for (Form *call; is_code && (call = first_helper_call(self, statement, &parent));) {
        const Member *helper = call->referent->member;
        const RewriterMark mark = rewriter_mark(self);
        Form *block = instantiate(self, helper, call, tail && parent == statement);
        const Substitution outcome = join_block(self, block, (HelperUse){statement, call, parent, tail});
        if (outcome == OUTCOME_REFUSED) {
            rewriter_go_back(self, mark);
            break;
        }
        note_substituted(self, helper, block->steps.count ? block->steps.items[0] : block);
        FOR_EACH (step, block->steps)
            LIST_PUSH(self->arena, out, *step);
        if (outcome == OUTCOME_REPLACES)
            return;
    }
    enclose_helpers(self, statement);
    LIST_PUSH(self->arena, out, statement);
}

static void expand_steps(Rewriter *self, Form *owner, bool tail)
{
    FormList steps = {0};
    for (uint32_t i = 0; i < owner->steps.count; i++)
        expand_statement(self, &steps, owner->steps.items[i],
                         tail && (owner->kind == NODE_IF || i + 1 == owner->steps.count));
    owner->steps = steps;
}

void substitute_helpers(Rewriter *self, Form *declaration)
{
    if (self->undoing.locks && declaration->modifiers & MOD_SYNCHRONIZED && declaration->steps.count) {
        declaration->modifiers &= ~(unsigned)MOD_SYNCHRONIZED;
        declaration->steps.items[0] = with_lock(self, declaration->steps.items[0]);
    }
    spell_out_construction(self, declaration);
    expand_parts(self, declaration);
    enclose_helpers(self, declaration);
    expand_steps(self, declaration, true);
    apply_lambdas(self, declaration);
}
