/* How the arguments of a variadic helper meet its last parameter. */
#include "check/form.h"
#include "model/call.h"

#include <string.h>

static const Variable *rest_of(const Declaration *syntax)
{
    return declaration_is_variadic(syntax) ? syntax->parameters.items[syntax->parameters.count - 1] : NULL;
}

static bool is_given_array(const Form *use, const Declaration *syntax)
{
    const Form *array = use->parts.count ? use->parts.items[use->parts.count - 1] : NULL;
    return array && array->type && array->type->dimensions == 1 && !strchr(rest_of(syntax)->type.text, '[') &&
           array->type->element.provenance != FROM_LANGUAGE &&
           node_child_count(use->node, ROLE_ARGUMENT) == syntax->parameters.count;
}

/* Whether the call takes the array, which is its last argument, as it would take the elements one by one. */
static bool spreads_array(NameSite site, const Node *call, const Variable *array)
{
    const Resolved *callee = site_resolve(site, call);
    const uint32_t count = node_child_count(call, ROLE_ARGUMENT);
    if (callee->members.count) {
        const Declaration *syntax = member_syntax(callee->members.items[0]);
        return callee->members.count == 1 && rest_of(syntax) && syntax->parameters.count == count &&
               name_equal(rest_of(syntax)->type, array->type);
    }
    if (callee->holder.provenance != FROM_PLATFORM)
        return false;
    const char *method = call->name.text, *holder = meaning_simple_name(&callee->holder);
    if (is_among_words(holder, "Constructor Method") && is_among_words(method, "invoke newInstance"))
        return count == 1U + name_is(call->name, "invoke") && name_is(array->type, "Object...");
    const char *first = site_resolve(site, node_child(call, ROLE_ARGUMENT))->value.name;
    return count == 2U + (first && is_among_words(first, "Locale")) && name_is(array->type, "Object...") &&
           is_among_words(method, "format printf");
}

static bool only_passes_rest_on(const Rewriter *self, const Member *helper)
{
    const Variable *rest = rest_of(member_syntax(helper));
    if (rest->uses.count != 1)
        return false;
    const Node *use = rest->uses.items[0];
    const Node *call = use->parent;
    const NameSite site = rewriter_site(self, helper);
    /* Each round would get the array as the last one left it. */
    for (const Node *node = call; node->parent; node = node->parent)
        if ((node->kind >= NODE_WHILE && node->kind <= NODE_FOR_EACH) || node->kind == NODE_LAMBDA)
            return false;
    return use->role == ROLE_ARGUMENT && (call->kind == NODE_CALL || call->kind == NODE_NEW) &&
           use + 1 == call + call->size &&
           site_resolve(site, rest->node)->value.element.provenance != FROM_LANGUAGE &&
           spreads_array(site, call, rest);
}

bool can_bind_arguments(const Rewriter *self, const Form *use)
{
    const Member *helper = use->referent->member;
    const Declaration *syntax = member_syntax(helper);
    return !rest_of(syntax) || is_given_array(use, syntax) ||
           (use->kind == NODE_CALL && use->node->kind == NODE_CALL && !use->label &&
            only_passes_rest_on(self, helper));
}

static void replace_last_argument(Arena *arena, Form *form, const Local *rest, FormList parameters)
{
    FOR_EACH (part, form->parts)
        replace_last_argument(arena, *part, rest, parameters);
    FOR_EACH (step, form->steps)
        replace_last_argument(arena, *step, rest, parameters);
    const Form *last = form->parts.count ? form->parts.items[form->parts.count - 1] : NULL;
    if (!last || last->local != rest)
        return;
    form->parts.count--;
    FOR_EACH (parameter, parameters)
        LIST_PUSH(arena, &form->parts, use_of_local(arena, (*parameter)->local, ROLE_ARGUMENT, last));
}

void spread_rest(Rewriter *self, Form *declaration, const Form *call)
{
    const Declaration *syntax = member_syntax(declaration->member);
    if (!rest_of(syntax) || is_given_array(call, syntax))
        return;
    uint32_t index = 0;
    while (declaration->parts.items[index]->node != rest_of(syntax)->node)
        index++;
    const Form *rest = declaration->parts.items[index];
    forms_remove(&declaration->parts, index);
    FormList parameters = {0};
    uint32_t position = 0;
    FOR_EACH (argument, call->parts) {
        if ((*argument)->role != ROLE_ARGUMENT || ++position < syntax->parameters.count)
            continue;
        Form *parameter = form_new(self->arena, NODE_VARIABLE, ROLE_PARAMETER, rest);
        parameter->local = arena_copy(self->arena, &(Local){.type = (*argument)->type}, sizeof(Local));
        LIST_PUSH(self->arena, &parameters, parameter);
        forms_insert(self->arena, &declaration->parts, index++, parameter);
    }
    replace_last_argument(self->arena, declaration->steps.items[0], rest->local, parameters);
}
