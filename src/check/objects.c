/* Undoes a class that only one side has. An object that stays in its method, as a method object or a
 * parameter object does, becomes a local for each field. One that serves a supertype becomes an anonymous
 * class's. */
#include "check/form.h"
#include "model/call.h"

#include <glib.h>
#include <string.h>

/* Of a `new` that has no outer object or body written; else NULL. */
static const Type *lone_class_made(const Rewriter *self, const Form *creation)
{
    const Type *type = self->undoing.proves && creation && creation->kind == NODE_NEW && creation->type &&
                               !creation->steps.count && !creation->label &&
                               !form_part(creation, ROLE_RECEIVER)
                           ? creation->type->element.type
                           : NULL;
    const Class *class = type ? project_class(self->project, type) : NULL;
    if (!class || class->partner || type->damaged || self->budget->exhausted)
        return NULL;
    FOR_EACH (member, type->members) {
        const Declaration *syntax = member_syntax(member);
        const bool is_constructor = member->kind == MEMBER_CONSTRUCTOR;
        budget_spend(self->budget, syntax->node->size);
        if (syntax->has_error || syntax->limit || member->kind == MEMBER_INITIALIZER ||
            (member->kind != MEMBER_METHOD && has_telling_annotation(member)) ||
            (member->kind == MEMBER_FIELD &&
             (syntax->annotations.count || syntax->modifiers & MOD_TRANSIENT ||
              g_str_has_suffix(syntax->type.text, "..."))) ||
            (is_constructor && (!creation->referent->member || has_code_made_of_fields(type) ||
                                declaration_is_variadic(syntax))))
            return NULL;
    }
    return type;
}

static bool is_state(const Member *member)
{
    return member->kind == MEMBER_FIELD && !member_is_static(member);
}

static void note_class(Rewriter *self, const Type *type, const Member *constructor)
{
    LIST_PUSH(self->arena, &self->substituted, &type->header);
    FOR_EACH (member, type->members)
        if (is_state(member) || member == constructor)
            LIST_PUSH(self->arena, &self->substituted, member);
}

/* Objects that stay in their method */

bool is_plain_object(const Type *type)
{
    const Declaration *header = member_syntax(&type->header);
    FOR_EACH (annotation, header->annotations)
        if (!annotation_is_idle(&type->header, *annotation) &&
            !is_among_words((*annotation)->name.text, "AllArgsConstructor RequiredArgsConstructor"))
            return false;
    return !header->has_error && !header->superclass && !header->interfaces.count &&
           needs_no_outer_object(type) && (type->kind == TYPE_CLASS || type->kind == TYPE_RECORD);
}

typedef struct ObjectParts {
    Rewriter *rewriter;
    const Local *object; /* NULL for `this`, in the code that makes it */
    Table locals;        /* by Member */
    bool commits;        /* else it only looks */
} ObjectParts;

/* Returns false if the form uses the object itself, or would share a changing field with code that runs
 * later. */
static bool use_parts(const ObjectParts *self, Form *form, bool is_deferred)
{
    const Form *receiver = form_part(form, ROLE_RECEIVER);
    const Referent *name = form->referent;
    budget_spend(self->rewriter->budget, 1);
    if (self->object ? receiver && receiver->local == self->object : name && name->implicit) {
        Local *local = name && name->member ? table_first(&self->locals, pointer_key(name->member)) : NULL;
        if (local && self->commits)
            form_replace(form, use_of_local(self->rewriter->arena, local, form->role, form));
        return local && (!is_deferred || (self->object && member_is_final(name->member)));
    }
    bool uses = self->object
                    ? form->local != self->object
                    : form->kind != NODE_THIS && form->kind != NODE_SUPER && form->kind != NODE_RETURN &&
                          !(name && is_among_words(name->name.text ? name->name.text : "new", "super this"));
    FOR_EACH (part, form->parts)
        uses = uses && use_parts(self, *part, is_deferred);
    FOR_EACH (step, form->steps)
        uses = uses && use_parts(self, *step, is_deferred || defers_steps(form));
    return uses;
}

/* The constructor that Java or Lombok writes takes each field that it can set, or else the final ones. */
static bool is_implied_parameter(const Member *field, uint32_t arguments)
{
    uint32_t settable = 0;
    FOR_EACH (other, field->owner->members)
        settable += is_state(other) && !(member_is_final(other) && member_syntax(other)->body);
    return member_is_final(field) ? !member_syntax(field)->body : arguments == settable;
}

/* The statements that give each field's local its first value. Returns false if they need the object. */
static bool construct(ObjectParts *self, FormList *out, const Form *creation, const Type *type)
{
    static const ValueType erased = {.name = "Object"};
    Rewriter *rewriter = self->rewriter;
    const Member *constructor = creation->referent->member;
    const Form *code = constructor ? form_of_member(rewriter, constructor) : NULL;
    Form *own = form_new(rewriter->arena, NODE_BLOCK, ROLE_STATEMENT, creation);
    uint32_t next = 1;
    for (uint32_t i = 0; code && i < code->parts.count; i++)
        if (code->parts.items[i]->role == ROLE_PARAMETER && next < creation->parts.count)
            LIST_PUSH(rewriter->arena, out,
                      declare_temporary(rewriter, code->parts.items[i]->local, creation->parts.items[next++],
                                        constructor));
    FOR_EACH (field, type->members) {
        if (!is_state(field) || !budget_spend(rewriter->budget, type->members.count))
            continue;
        Form *declaration = form_of_member(rewriter, field);
        Local *local = arena_copy(rewriter->arena,
                                  &(Local){.type = declaration->type ? declaration->type : &erased,
                                           .temporary = true,
                                           .helper = field},
                                  sizeof(Local));
        const Form *value = form_part(declaration, ROLE_INITIALIZER);
        table_add(&self->locals, rewriter->arena, pointer_key(field), local);
        if (!code && next < creation->parts.count && is_implied_parameter(field, creation->parts.count - 1)) {
            LIST_PUSH(rewriter->arena, out,
                      declare_temporary(rewriter, local, creation->parts.items[next++], field));
            if (value)
                return false;
        } else if (value) {
            LIST_PUSH(rewriter->arena, &own->steps, declare_temporary(rewriter, local, value, field));
        } else {
            declaration = form_new(rewriter->arena, NODE_VARIABLE, ROLE_STATEMENT, declaration);
            declaration->local = local;
            LIST_PUSH(rewriter->arena, &own->steps, declaration);
        }
    }
    for (uint32_t i = 0; code && i < code->steps.items[0]->steps.count; i++)
        LIST_PUSH(rewriter->arena, &own->steps, code->steps.items[0]->steps.items[i]);
    FOR_EACH (step, own->steps)
        LIST_PUSH(rewriter->arena, out, *step);
    return next == creation->parts.count && use_parts(self, own, false);
}

bool take_object_apart(Rewriter *self, Form *block, uint32_t index)
{
    const Form *declaration = block->steps.items[index];
    const Form *creation = form_part(declaration, ROLE_INITIALIZER);
    const Type *type = lone_class_made(self, creation);
    ObjectParts parts = {.rewriter = self, .commits = true};
    FormList made = {0};
    if (!type || block->kind != NODE_BLOCK || form_part(declaration, ROLE_ANNOTATION) ||
        !is_plain_object(type) || !construct(&parts, &made, creation, type))
        return false;
    Form rest = {.kind = NODE_BLOCK, .steps = steps_from(block, index + 1)};
    parts.object = declaration->local;
    parts.commits = false;
    if (!use_parts(&parts, &rest, false))
        return false;
    parts.commits = true;
    use_parts(&parts, &rest, false);
    forms_remove(&block->steps, index);
    FOR_EACH (step, made)
        forms_insert(self->arena, &block->steps, index++, *step);
    note_class(self, type, creation->referent->member);
    return true;
}

/* Classes that were anonymous */

/* Puts what the constructor was given in the place of each field. Returns false if the code uses its object
 * otherwise. */
static bool capture(Rewriter *self, Form *form, const Form *creation)
{
    const Type *type = form->member->owner;
    const Referent *name = form->referent;
    const Member *member = name ? name->member : NULL;
    const Form *written = form_written(form);
    if (form->kind == NODE_THIS || form->kind == NODE_SUPER || form->kind == NODE_CLASS_BODY ||
        (written && written->referent && written->referent->member &&
         written->referent->member->owner == type))
        return false;
    if (name && name->implicit && member && member->owner == type && is_state(member)) {
        form_replace(form,
                     form_copy(self, value_given_to(self, member, creation->referent->member, creation)));
        return true;
    }
    bool captures = !name || !name->implicit ||
                    (member && !form->label && type->outer == creation->member->owner &&
                     !node_class_body(creation->node) &&
                     !resolve_members(site_resolver(rewriter_site(self, member)), type, member->name).count);
    FOR_EACH (part, form->parts)
        captures = captures && capture(self, *part, creation);
    FOR_EACH (step, form->steps)
        captures = captures && capture(self, *step, creation);
    return captures;
}

/* A field may have another value by the time that an anonymous class reads it. */
static bool could_be_captured(const Form *value)
{
    return value && (value->local || value->kind == NODE_THIS ||
                     (value->kind >= NODE_NUMBER && value->kind <= NODE_NULL));
}

static bool only_takes_values(Rewriter *self, const Type *type, const Form *creation)
{
    const Declaration *constructor =
        creation->referent->member ? member_syntax(creation->referent->member) : NULL;
    uint32_t count = 0;
    FOR_EACH (member, type->members) {
        if (is_state(member) &&
            (!could_be_captured(value_given_to(self, member, creation->referent->member, creation)) ||
             member_syntax(member)->body))
            return false;
        count += is_state(member);
    }
    for (uint32_t i = 0; constructor && i < constructor->parameters.count; i++)
        if (!constructor->parameters.items[i]->uses.count)
            return false;
    return !constructor || node_child_count(constructor->body, ROLE_STATEMENT) == count;
}

/* Reflection may read a supertype's type arguments, as for a `TypeToken`. */
static bool keeps_type_arguments(NameSite maker, const Declaration *header)
{
    const Unit *unit = project_unit(maker.project, maker.member);
    const Node *supertype =
        header->superclass || !header->interfaces.count ? header->superclass : header->interfaces.items[0];
    if (!supertype || header->type_parameters.count || !strchr(supertype->name.text, '<'))
        return true;
    if (unit && unit->pairs.count)
        FOR_EACH_NODE (node, unit_syntax(unit_partner(unit))->node)
            if (node->kind == NODE_TYPE && node->parent->kind == NODE_NEW &&
                node_child(node->parent, ROLE_BODY) &&
                (name_equal(node->name, supertype->name) ||
                 (!header->superclass && g_str_has_suffix(node->name.text, "<>"))))
                return true;
    return false;
}

/* An anonymous class has no subclass, and has what it captured even while its superclass's constructor runs.
 */
bool could_be_anonymous(NameSite maker, const Type *type)
{
    FOR_EACH (member, type->members)
        if (is_state(member) && !member_syntax(member)->body &&
            !superclasses_keep_object((NameSite){maker.project, maker.side, member}))
            return false;
    return !project_look_up(maker.project, maker.side, INDEX_HEIRS, type->qualified).count &&
           keeps_type_arguments(maker, member_syntax(&type->header));
}

void make_anonymous(Rewriter *self, Form *creation)
{
    const Type *type = lone_class_made(self, creation);
    const Declaration *header = type ? member_syntax(&type->header) : NULL;
    if (!type || !is_plain_class(type) || header->type_parameters.count ||
        header->interfaces.count + (header->superclass != NULL) != 1 ||
        !could_be_anonymous(rewriter_site(self, self->member), type) ||
        !only_takes_values(self, type, creation))
        return;
    Form *body = form_new(self->arena, NODE_CLASS_BODY, ROLE_BODY, creation);
    FOR_EACH (member, type->members) {
        if (member->kind != MEMBER_METHOD || member_is_static(member))
            continue;
        budget_spend(self->budget, (uint64_t)COPY_COST * member_syntax(member)->node->size);
        LIST_PUSH(self->arena, &body->steps, form_of_nested_method(self, member));
        if (!capture(self, form_last_step(body), creation) || member_may_mention(member, type->name))
            return;
    }
    if (!body->steps.count)
        return;
    note_class(self, type, creation->referent->member);
    FOR_EACH (method, body->steps)
        LIST_PUSH(self->arena, &self->substituted, (*method)->member);
    const Form *supertype = form_part(form_of_member(self, &type->header), ROLE_SUPERTYPE);
    creation->parts.items[0]->label = supertype->label;
    creation->parts.items[0]->parts = supertype->parts;
    creation->parts.count = 1;
    creation->referent = ARENA_NEW(self->arena, Referent);
    creation->effects = EFFECT_ACTS;
    LIST_PUSH(self->arena, &creation->steps, body);
}
