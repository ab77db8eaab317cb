/* Lets constructors be substituted as helpers are. For that, a proof spells out what a constructor does
 * unwritten: it calls its superclass's, and then runs the initializers. */
#include "check/form.h"
#include "model/call.h"

enum {
    DEEPEST_SUPERCLASS = 8
};

static const Resolved *resolved_in(const Rewriter *self, const Form *form)
{
    return site_resolve(rewriter_site(self, form->member), form->node);
}

static bool is_blank(const Member *constructor)
{
    const Declaration *syntax = member_syntax(constructor);
    return !syntax->parameters.count && syntax->body && syntax->body->size == 1 &&
           !reason_to_keep(constructor);
}

/* Whether `new` with that many arguments may compile. */
static bool has_constructor(const Type *type, uint32_t arguments)
{
    bool has_any = false;
    FOR_EACH (member, type->members) {
        if (member->kind != MEMBER_CONSTRUCTOR)
            continue;
        const Declaration *syntax = member_syntax(member);
        if (syntax->parameters.count == arguments || declaration_is_variadic(syntax))
            return true;
        has_any = true;
    }
    return (!has_any && !arguments) || has_code_made_of_fields(type);
}

bool has_only_changed_callers(const Project *project, const Member *constructor)
{
    const Class *class = project_class(project, constructor->owner);
    const Declaration *syntax = member_syntax(constructor);
    /* A framework may call the one constructor of a class that is annotated for it. */
    if (!class || declaration_is_variadic(syntax) || has_telling_annotation(&class->type->header))
        return false;
    return class->partner ? !has_constructor(class->partner->type, syntax->parameters.count)
                          : syntax->parameters.count > 0;
}

static bool is_sibling_call(const Form *call)
{
    return call->kind == NODE_CALL && name_is(call->referent->name, "this");
}

static bool is_initializer(const Member *member)
{
    return member->kind != MEMBER_METHOD && member->kind != MEMBER_CONSTRUCTOR && !member_is_static(member) &&
           member_syntax(member)->body;
}

static bool has_initializers(const Type *type)
{
    FOR_EACH (member, type->members)
        if (is_initializer(member))
            return true;
    return false;
}

bool can_construct_in_place(const Rewriter *self, const Form *call)
{
    const Member *constructor = call->referent->member;
    const Type *type = constructor->owner;
    const Node *body = member_syntax(constructor)->body;
    if (!self->undoing.constructs || !body || type->kind == TYPE_RECORD || call->steps.count ||
        form_part(call, ROLE_RECEIVER))
        return false;
    if (is_sibling_call(call))
        return true;
    if (type->kind != TYPE_CLASS || (type->outer && !member_is_static(&type->header)) ||
        !has_only_changed_callers(self->project, constructor))
        return false;
    FOR_EACH_NODE (node, body)
        if (node->kind == NODE_SUPER || (node->kind == NODE_RETURN && call->kind == NODE_NEW))
            return false;
    /* Else an override could tell whether the subclass's plain initializers have run. */
    return call->kind == NODE_NEW
               ? project_class(self->project, type)->partner != NULL
               : !has_initializers(call->member->owner) || !calls_own_code(self, constructor, NULL);
}

/* Each is compared as a member, so only its place counts here. No code can tell when a plain one runs. */
static void add_initializers(Rewriter *self, FormList *out, const Type *type, const Form *body)
{
    FOR_EACH (member, type->members) {
        if (!is_initializer(member))
            continue;
        const Form *value = form_part(form_of_member(self, member), ROLE_INITIALIZER);
        if (value && form_stands_alone(value))
            continue;
        Form *run = form_new(self->arena, NODE_OPAQUE, ROLE_VALUE, body);
        run->label = member_identity(self->project, member);
        LIST_PUSH(self->arena, &run->parts, form_new(self->arena, NODE_THIS, ROLE_OPERAND, body));
        LIST_PUSH(self->arena, out, statement_of(self->arena, NODE_EXPRESSION_STATEMENT, run));
    }
}

/* Once constructors are substituted, `super` and `this` no longer say whose they are. */
static void name_class(Rewriter *self, Form *call, Referent referent, const Meaning *class)
{
    referent.implicit = true;
    call->referent = arena_copy(self->arena, &referent, sizeof referent);
    call->label += class->type ? type_identity(self->project, class->type) : class->qualified.hash;
}

/* What `super()` does in the type. */
static void add_superclass(Rewriter *self, FormList *out, const Type *type, const Form *body, int depth)
{
    const Meaning *parent = &site_supertypes(rewriter_site(self, &type->header), type)->superclass;
    if (!member_syntax(&type->header)->superclass)
        return;
    const bool is_read = parent->type && project_class(self->project, parent->type) &&
                         has_known_semantics(parent->type->file) && depth < DEEPEST_SUPERCLASS;
    const Member *callee = NULL;
    bool has_any = false;
    for (uint32_t i = 0; is_read && i < parent->type->members.count; i++) {
        const Member *member = &parent->type->members.items[i];
        has_any |= member->kind == MEMBER_CONSTRUCTOR;
        if (member->kind == MEMBER_CONSTRUCTOR && !member_syntax(member)->parameters.count)
            callee = member;
    }
    if (is_read && (!has_any || (callee && is_blank(callee)))) {
        add_superclass(self, out, parent->type, body, depth + 1);
        add_initializers(self, out, parent->type, body);
        return;
    }
    Form *call = form_new(self->arena, NODE_CALL, ROLE_VALUE, body);
    call->effects = EFFECT_ACTS;
    name_class(self, call, (Referent){.name = name_of("super"), .member = callee}, parent);
    LIST_PUSH(self->arena, out, statement_of(self->arena, NODE_EXPRESSION_STATEMENT, call));
}

void spell_out_construction(Rewriter *self, Form *declaration)
{
    Form *body = form_last_step(declaration);
    if (!self->undoing.constructs || declaration->member->kind != MEMBER_CONSTRUCTOR || !body)
        return;
    uint32_t index = 0;
    Form *call = NULL;
    for (; !call && index < body->steps.count; index++) {
        const Form *step = body->steps.items[index];
        Form *value = step->kind == NODE_EXPRESSION_STATEMENT ? step->parts.items[0] : NULL;
        call = value && value->kind == NODE_CALL && resolved_in(self, value)->constructs ? value : NULL;
    }
    index = call ? index : 0;
    if (call)
        name_class(self, call, *call->referent, &resolved_in(self, call)->holder);
    if (call && is_sibling_call(call))
        return;
    FormList unwritten = {0};
    if (call && !call->parts.count)
        forms_remove(&body->steps, --index);
    if (!call || !call->parts.count)
        add_superclass(self, &unwritten, declaration->member->owner, body, 0);
    add_initializers(self, &unwritten, declaration->member->owner, body);
    FOR_EACH (step, unwritten)
        forms_insert(self->arena, &body->steps, index++, *step);
}

void give_blank_object(Arena *arena, Form *creation)
{
    Form *blank = arena_copy(arena, creation, sizeof *creation);
    blank->role = ROLE_RECEIVER;
    blank->label = name_of("blank").hash;
    blank->effects = EFFECT_FRESH;
    blank->parts = (FormList){0};
    LIST_PUSH(arena, &blank->parts, form_part(creation, ROLE_TYPE));
    forms_insert(arena, &creation->parts, 0, blank);
}
