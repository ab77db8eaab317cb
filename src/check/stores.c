/* What constructors put into the fields of their object. Until the object gets out of its constructor, no
 * other code can tell when a field was set, so a proof sets them all at that point, in one order. */
#include "check/early_reads.h"
#include "check/form.h"
#include "model/call.h"

enum {
    DEEPEST_CONSTRUCTOR = 8
};

/* The field, if the form is one of `this`; else NULL. */
static const Member *own_field(const Form *form)
{
    const Referent *name =
        form->kind == NODE_NAME && !form->parts.count && !form->label ? form->referent : NULL;
    return name && name->implicit && name->member && name->member->kind == MEMBER_FIELD ? name->member : NULL;
}

static const Form *argument_for(const Form *declaration, const Local *parameter, const Form *call)
{
    uint32_t later = 0;
    for (uint32_t i = declaration->parts.count; declaration->parts.items[--i]->local != parameter;) {
        if (!i)
            return NULL;
        later += declaration->parts.items[i]->role == ROLE_PARAMETER;
    }
    const Form *argument =
        call && later < call->parts.count ? call->parts.items[call->parts.count - later - 1] : NULL;
    return argument && holds_unconverted(parameter->type, argument) ? argument : NULL;
}

static const Form *follow_value(Rewriter *self, const Member *constructor, const Form *call,
                                const Member *field, int depth)
{
    const Form *declaration = constructor && depth ? form_of_member(self, constructor) : NULL;
    const Form *body = declaration ? form_last_step(declaration) : NULL;
    const Form *value = NULL;
    for (uint32_t i = 0; body && !value && i < body->steps.count; i++) {
        const Form *step = body->steps.items[i];
        const Form *code = step->kind == NODE_EXPRESSION_STATEMENT ? step->parts.items[0] : NULL;
        if (!code || calls_own_code(self, constructor, code->node + code->node->size))
            return NULL;
        if (form_assignment(step) && own_field(code->parts.items[0]) == field)
            value = holds_unconverted(code->parts.items[0]->type, code->parts.items[1]) ? code->parts.items[1]
                                                                                        : NULL;
        else if (code->kind == NODE_CALL && is_among_words(code->referent->name.text, "super this"))
            value = follow_value(self, code->referent->member, code, field, depth - 1);
    }
    if (!value || !value->local)
        return value;
    return form_writes(self->budget, body, value->local) ||
                   declaration_is_variadic(member_syntax(constructor))
               ? NULL
               : argument_for(declaration, value->local, call);
}

const Form *value_given_to(Rewriter *self, const Member *field, const Member *constructor, const Form *call)
{
    return follow_value(self, constructor, call, field, DEEPEST_CONSTRUCTOR);
}

bool superclasses_keep_object(NameSite site)
{
    const Rewriter *self = &(Rewriter){.project = site.project, .side = site.side};
    const Type *type = site.member->owner;
    for (int depth = 0; member_syntax(&type->header)->superclass; depth++) {
        const Meaning *parent = &site_supertypes(rewriter_site(self, &type->header), type)->superclass;
        if (!parent->type || depth == DEEPEST_CONSTRUCTOR)
            return parent->provenance == FROM_PLATFORM &&
                   is_among_words(
                       parent->qualified.text,
                       "java.io.InputStream java.io.OutputStream java.lang.Thread java.util.TimerTask");
        type = parent->type;
        FOR_EACH (member, type->members)
            if (member->kind != MEMBER_METHOD && calls_own_code(self, member, NULL))
                return false;
    }
    return true;
}

const Form *setting_read_by(Rewriter *self, const Form *use)
{
    const Member *field = self->object && use->referent && use->referent->lone && !node_class_body(use->node)
                              ? own_field(use)
                              : NULL;
    if (!field || !member_is_final(field) || has_telling_annotation(field) ||
        !(is_primitive(use->type) || has_type(use, "String")) ||
        member_syntax(field)->modifiers & MOD_TRANSIENT || is_used_early(rewriter_site(self, field)) ||
        !superclasses_keep_object(rewriter_site(self, field)))
        return NULL;
    const Form *setting = NULL;
    FOR_EACH (member, self->object->members) {
        if (member->kind != MEMBER_CONSTRUCTOR)
            continue;
        const Form *value = value_given_to(self, field, member, NULL);
        if (!value || !is_compile_time_constant(rewriter_site(self, value->member), value->node) ||
            (setting && !forms_are_equal(setting, value)))
            return NULL;
        setting = value;
    }
    return has_code_made_of_fields(self->object) ? NULL : setting;
}

typedef struct Store {
    Form *statement; /* it assigns `local` to the field */
    Local *local;
    uint64_t field; /* its identity */
} Store;

typedef LIST(Store) StoreList;

static Local *local_for(const Rewriter *self, StoreList stores, const Member *field)
{
    for (uint32_t i = 0; field && budget_spend(self->budget, 1) && i < stores.count; i++)
        if (stores.items[i].field == member_identity(self->project, field))
            return stores.items[i].local;
    return NULL;
}

/* Whether it uses the object only to read its fields, and does so at once. */
static bool keeps_object(const Form *form, bool is_deferred, bool may_return)
{
    const Referent *name = form->referent;
    const Form *written = form_written(form);
    const Type *made = form->kind == NODE_NEW && form->type ? form->type->element.type : NULL;
    if (form->kind == NODE_THIS || form->kind == NODE_SUPER || form->kind == NODE_OPAQUE ||
        form->kind == NODE_LOCAL_TYPE || (form->kind == NODE_RETURN && !may_return) ||
        (written && own_field(written)) ||
        (form->kind == NODE_METHOD_REFERENCE && name_is(form->node->name, "new")) ||
        (form->kind == NODE_NEW && (form->steps.count || (made && !needs_no_outer_object(made)))) ||
        (name && (name->implicit || name_is(name->name, "this")) && (is_deferred || !own_field(form))))
        return false;
    FOR_EACH (part, form->parts)
        if (!keeps_object(*part, is_deferred, may_return))
            return false;
    FOR_EACH (step, form->steps)
        if (!keeps_object(*step, is_deferred || defers_steps(form),
                          may_return || defers_steps(form) || form->kind == NODE_PARENTHESES))
            return false;
    return true;
}

static void read_locals(Rewriter *self, Form *form, StoreList stores)
{
    Local *local = local_for(self, stores, own_field(form));
    if (local)
        form_replace(form, use_of_local(self->arena, local, form->role, form));
    FOR_EACH (part, form->parts)
        read_locals(self, *part, stores);
    FOR_EACH (step, form->steps)
        read_locals(self, *step, stores);
}

static bool is_kin(const Rewriter *self, const Type *one, const Type *other)
{
    return type_identity(self->project, one) == type_identity(self->project, other) ||
           type_inherits(self->project, one, other) || type_inherits(self->project, other, one);
}

/* No code reads it on this object: a constant stands for it, or only other classes had it before it was
 * pulled up. */
static bool is_never_read(const Rewriter *self, const Member *field)
{
    const Unit *unit = project_unit(self->project, field);
    if (!unit || !unit->pairs.count || !member_is_final(field) || has_telling_annotation(field))
        return table_first(&self->project->settings, pointer_key(field));
    FOR_EACH (pair, unit->pairs) {
        const Type *other = (*pair)->code.unit[other_side(self->side)]->owner->type;
        if (is_kin(self, other, self->member->owner) || !type_inherits(self->project, other, field->owner))
            return false;
    }
    return true;
}

static int compare_stores(const void *left, const void *right)
{
    return ORDER(((const Store *)left)->field, ((const Store *)right)->field);
}

/* The locals of the final fields go on to stand for them. */
static void finish_stores(Arena *arena, FormList *out, StoreList *stores)
{
    uint32_t kept = 0;
    LIST_SORT(stores, compare_stores);
    FOR_EACH (store, *stores) {
        LIST_PUSH(arena, out, store->statement);
        if (member_is_final(store->local->helper))
            stores->items[kept++] = *store;
    }
    stores->count = kept;
}

void delay_stores(Rewriter *self, Form *declaration)
{
    Form *body = form_last_step(declaration);
    if (!self->undoing.constructs || self->member->kind != MEMBER_CONSTRUCTOR || !body ||
        !project_class(self->project, self->member->owner))
        return;
    FormList steps = {0};
    StoreList stores = {0};
    bool is_kept = true;
    FOR_EACH (step, body->steps) {
        Form *assignment = form_assignment(*step);
        const Member *field = assignment ? own_field(assignment->parts.items[0]) : NULL;
        const bool is_stored =
            field && is_kin(self, self->member->owner, field->owner) && !local_for(self, stores, field);
        Form *code = is_stored ? assignment->parts.items[1] : *step;
        if (is_kept && !keeps_object(code, false, false)) {
            is_kept = false;
            finish_stores(self->arena, &steps, &stores);
        }
        read_locals(self, code, stores);
        const bool is_idle = is_stored && is_never_read(self, field);
        if (!is_idle && !(is_stored && is_kept)) {
            LIST_PUSH(self->arena, &steps, *step);
            continue;
        }
        Local *local =
            arena_copy(self->arena, &(Local){.type = assignment->parts.items[0]->type}, sizeof(Local));
        LIST_PUSH(self->arena, &steps, declare_temporary(self, local, code, field));
        form_replace(code, use_of_local(self->arena, local, code->role, code));
        if (!is_idle)
            LIST_PUSH(self->arena, &stores, (Store){*step, local, member_identity(self->project, field)});
    }
    if (is_kept)
        finish_stores(self->arena, &steps, &stores);
    body->steps = steps;
}
