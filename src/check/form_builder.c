/* Makes a form of a member as it is written. */
#include "check/form.h"

#include "check/early_reads.h"
#include "model/call.h"

#include <glib.h>
#include <string.h>

typedef struct FormBuilder {
    Rewriter *rewriter;
    Arena *arena;
    NameSite site;
    Table locals;   /* by Variable */
    bool is_nested; /* the member stands in an anonymous class */
} FormBuilder;

static Form *build(FormBuilder *self, const Node *node);

static Form *begin(FormBuilder *self, const Node *node)
{
    budget_spend(self->rewriter->budget, 1);
    return form_new(self->arena, node->kind, node->role, &(Form){.member = self->site.member, .node = node});
}

static const ValueType *type_of(const FormBuilder *self, const Node *node)
{
    const ValueType *type = &site_resolve(self->site, node)->value;
    return type->name ? type : NULL;
}

static const ValueType *returned_type(const FormBuilder *self, const Node *jump)
{
    const Node *holder = jump;
    while (holder->parent && holder->kind != NODE_LAMBDA && holder->kind != NODE_DECLARATION)
        holder = holder->parent;
    const Node *written = holder->kind == NODE_DECLARATION ? holder->declaration->type_node : NULL;
    return written ? type_of(self, written) : NULL;
}

static Local *local_of(FormBuilder *self, const Variable *variable)
{
    static const ValueType object_type = {.name = "Object"};
    Local *local = table_first(&self->locals, pointer_key(variable));
    if (!local) {
        local = ARENA_NEW(self->arena, Local);
        const ValueType *type = &site_resolve(self->site, variable->node)->value;
        const bool is_erased = type->element.provenance == FROM_TYPE_VARIABLE && !type->dimensions;
        *local =
            (Local){.variable = variable, .type = is_erased ? &object_type : type_of(self, variable->node)};
        table_add(&self->locals, self->arena, pointer_key(variable), local);
    }
    return local;
}

static const char *token_text(const FormBuilder *self, const Token *token)
{
    return self->site.member->owner->file->text + self->site.member->offset + token->start;
}

static bool token_among(const FormBuilder *self, const Token *token, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == token->length && memcmp(*words, token_text(self, token), token->length) == 0)
            return true;
    return false;
}

/* What the tree or the modifier bits already say. */
static bool token_is_redundant(const FormBuilder *self, const Node *node, const Token *token)
{
    static const char *const punctuation[] = {"(", ")", ",", ";", NULL};
    static const char *const words[] = {
        "public",   "protected", "private", "abstract", "static", "final",      "synchronized", "native",
        "strictfp", "default",   "sealed",  "non",      "-",      "non-sealed", "throws",       NULL};
    if (node->kind == NODE_DECLARATION)
        return token == node->declaration->name_token || token_among(self, token, punctuation) ||
               token_among(self, token, words);
    return node->kind == NODE_ANNOTATION && token_among(self, token, punctuation);
}

/* Adds the dotted name that starts at `token` as a part, and returns its last token. */
static const Token *add_type_name(FormBuilder *self, Form *form, const Token *token, const Token *end)
{
    static const char *const dot[] = {".", NULL};
    static const char *const at[] = {"@", NULL};
    g_autoptr(GString) dotted = g_string_new(NULL);
    for (;; token += 2) {
        /* As in `Map.@Nullable Entry`. */
        while (token + 2 < end && token_among(self, token, at))
            token = add_type_name(self, form, token + 1, end - 1) + 1;
        g_string_append_len(dotted, token_text(self, token), token->length);
        if (token + 2 >= end || !token_among(self, token + 1, dot) ||
            (token[2].kind != TOKEN_IDENTIFIER && !token_among(self, token + 2, at)))
            break;
        g_string_append_c(dotted, '.');
    }
    Form *name = form_new(self->arena, NODE_NAME, ROLE_TYPE_ARGUMENT, form);
    name->referent = type_referent(self->arena, self->site, form->node, dotted->str);
    LIST_PUSH(self->arena, &form->parts, name);
    return token;
}

/* For the kinds whose children and name do not say everything. */
static void read_own_tokens(FormBuilder *self, Form *form)
{
    static const char *const soft_keywords[] = {"_", "permits", "record", "when", NULL};
    const Node *node = form->node;
    const Node *child = node + 1;
    const Token *end = node->tokens + node->token_count;
    for (const Token *token = node->tokens; token < end; token++) {
        const bool has_child = child < node + node->size;
        if (has_child && token >= child->tokens) {
            token = child->tokens + child->token_count - 1;
            child += child->size;
        } else if (token_is_redundant(self, node, token) ||
                   (has_child && child->role == ROLE_SUPERTYPE && token + 1 == child->tokens)) {
            continue;
        } else if (token->kind == TOKEN_IDENTIFIER && !token_among(self, token, soft_keywords)) {
            token = add_type_name(self, form, token, has_child ? child->tokens : end);
            form->label = hash_combine(form->label, TOKEN_IDENTIFIER);
        } else {
            form->label = hash_combine(form->label, token->hash);
        }
    }
}

static void add_part(FormBuilder *self, Form *form, const Node *node)
{
    Form *part = build(self, node);
    part->role = node->role;
    LIST_PUSH(self->arena, &form->parts, part);
}

/* `int[] a = {1}` is `int[] a = new int[] {1}`. A creation with values has its whole type as one part. */
static void spell_out_array(FormBuilder *self, Form *declaration, const Variable *variable)
{
    Form **values = &declaration->parts.items[declaration->parts.count - 1];
    Form *creation = form_new(self->arena, NODE_NEW_ARRAY, ROLE_INITIALIZER, *values);
    creation->type = type_of(self, variable->node);
    add_part(self, creation, variable->type_node);
    LIST_PUSH(self->arena, &creation->parts, *values);
    *values = creation;
}

static void move_brackets_to_type(Form *creation)
{
    Form *type = form_part(creation, ROLE_TYPE);
    if (!type || !creation->type || !form_part(creation, ROLE_INITIALIZER))
        return;
    for (uint32_t i = 0; i < creation->type->dimensions; i++)
        type->label = hash_combine(hash_combine(type->label, name_of("[").hash), name_of("]").hash);
    creation->label = 0;
}

static Form *build_variable(FormBuilder *self, const Variable *variable)
{
    Form *form = begin(self, variable->node);
    form->modifiers = variable->modifiers;
    form->type = variable->kind == VARIABLE_FIELD ? type_of(self, variable->node) : NULL;
    /* The type's node lacks the dots of varargs, and brackets that follow the name. */
    if (variable->type_node)
        form->label = name_of(variable->type.text + strlen(variable->type_node->name.text)).hash;
    if (variable->kind != VARIABLE_FIELD)
        form->local = local_of(self, variable);
    else if (variable != member_syntax(self->site.member)->field)
        form->label = hash_combine(form->label, variable->name.hash);
    FOR_EACH (annotation, variable->annotations)
        add_part(self, form, *annotation);
    if (variable->type_node)
        add_part(self, form, variable->type_node);
    if (variable->initializer)
        add_part(self, form, variable->initializer);
    if (self->rewriter->undoing.proves && variable->initializer && variable->type_node &&
        variable->initializer->kind == NODE_ARRAY_INITIALIZER &&
        name_equal(variable->type, variable->type_node->name))
        spell_out_array(self, form, variable);
    return form;
}

static void add_forms(FormBuilder *self, FormList *list, const Node *node, NodeRole role)
{
    const uint32_t first = list->count;
    if (node->kind == NODE_LOCALS) {
        FOR_EACH_CHILD (child, node)
            if (child->kind == NODE_VARIABLE)
                LIST_PUSH(self->arena, list, build_variable(self, child->variable));
    } else if (node->kind != NODE_EMPTY) {
        LIST_PUSH(self->arena, list, build(self, node));
    }
    for (uint32_t i = first; i < list->count; i++)
        list->items[i]->role = role;
}

/* A branch or body is always a block. An expression becomes the statement `kind`. */
static Form *build_block(FormBuilder *self, const Node *node, NodeKind kind)
{
    if (node->kind == NODE_BLOCK)
        return build(self, node);
    Form *block = begin(self, node);
    block->kind = NODE_BLOCK;
    if (node_is_statement(node)) {
        add_forms(self, &block->steps, node, ROLE_STATEMENT);
        if (node->kind == NODE_EXPRESSION_STATEMENT && kind == NODE_YIELD)
            block->steps.items[0]->kind = NODE_YIELD;
        return block;
    }
    Form *statement = form_new(self->arena, kind, ROLE_STATEMENT, block);
    statement->implied = true;
    add_forms(self, &statement->parts, node, ROLE_VALUE);
    LIST_PUSH(self->arena, &block->steps, statement);
    return block;
}

static void build_children(FormBuilder *self, Form *form, bool own_receiver)
{
    const Node *node = form->node;
    bool after_arrow = false;
    FOR_EACH_CHILD (child, node) {
        const bool is_branch =
            node_is_statement(node) && (child->role == ROLE_THEN || child->role == ROLE_ELSE);
        const bool is_body =
            child->role == ROLE_BODY && child->kind != NODE_CLASS_BODY && child->kind != NODE_NEW;
        if (after_arrow || is_branch || is_body || (child->role == ROLE_BODY && node->kind == NODE_LAMBDA))
            LIST_PUSH(
                self->arena, &form->steps,
                build_block(self, child, node->kind == NODE_SWITCH_EXPRESSION ? NODE_YIELD : NODE_RETURN));
        else if (child->kind == NODE_CLASS_BODY || child->role == ROLE_STATEMENT ||
                 child->role == ROLE_MEMBER || child->role == ROLE_CATCH || child->role == ROLE_FINALLY)
            add_forms(self, &form->steps, child, child->role);
        else if (!(child->role == ROLE_RECEIVER && own_receiver) &&
                 !(child->role == ROLE_VARIABLE && node->kind == NODE_DECLARATION))
            add_forms(self, &form->parts, child, child->role);
        after_arrow = child->kind == NODE_CASE && name_is(child->name, "->");
    }
}

/* A bare `null` is the array of a variadic method, where one in a variable may be its only element. */
static bool passes_null_array(const Form *call)
{
    const Member *callee = call->referent ? call->referent->member : NULL;
    return callee && call->parts.count && call->parts.items[call->parts.count - 1]->kind == NODE_NULL &&
           declaration_is_variadic(member_syntax(callee)) &&
           node_child_count(call->node, ROLE_ARGUMENT) == member_syntax(callee)->parameters.count;
}

/* From another package, even a subclass reaches a protected method only on objects of its own kind. */
static bool may_miss_protected(const FormBuilder *self, const Form *call, const Member *callee)
{
    const Node *receiver = node_child(call->node, ROLE_RECEIVER);
    return member_syntax(callee)->modifiers & MOD_PROTECTED &&
           !name_equal(callee->owner->file->package, self->site.member->owner->file->package) &&
           (call->kind == NODE_NEW
                ? !node_child(call->node, ROLE_BODY)
                : receiver && receiver->kind != NODE_THIS && receiver->kind != NODE_SUPER &&
                      resolve_members(site_resolver(self->site), callee->owner, callee->name).count > 1);
}

/* The resolver does not look at access, so it may choose a member that Java passes over. */
static bool means_other_overload(const FormBuilder *self, const Form *call)
{
    const Member *callee = call->referent ? call->referent->member : NULL;
    if (!callee || !(is_out_of_reach(callee, self->site.member) || may_miss_protected(self, call, callee)))
        return false;
    if (call->kind == NODE_NAME || callee->kind == MEMBER_METHOD)
        return callee->kind != MEMBER_ENUM_CONSTANT;
    FOR_EACH (other, callee->owner->members)
        if (name_equal(other->name, callee->name) && !is_out_of_reach(other, self->site.member))
            return true;
    return false;
}

static void build_reference(FormBuilder *self, Form *form)
{
    const Node *node = form->node;
    const Resolved *resolved = site_resolve(self->site, node);
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;
    const Heir heir = heir_of(self->site, node);
    if (variable && heir.member)
        form->referent = arena_copy(self->arena,
                                    &(Referent){.name = node->name,
                                                .target = member_identity(self->site.project, heir.member),
                                                .member = heir.member},
                                    sizeof(Referent));
    else if (variable && variable->kind != VARIABLE_FIELD)
        form->local = local_of(self, variable);
    else
        form->referent = node_referent(self->arena, self->site, node);
    form->type = form->local ? form->local->type : form->type;
    if (node->kind == NODE_FIELD_ACCESS)
        form->kind = NODE_NAME;
    if (!resolved->is_type)
        build_children(self, form, resolved->own_receiver);
    form->label = passes_null_array(form) + 2U * heir.is_nested + 4U * means_other_overload(self, form);
    form->never_null =
        resolved->is_type || (node->role == ROLE_RECEIVER && self->rewriter->undoing.distrusted &&
                              is_never_null(self->rewriter, form));
    if (node->kind != NODE_METHOD_REFERENCE)
        give_effects(self->rewriter, form);
}

/* A method of an anonymous or local class goes by what it overrides, and else by its name. */
static uint64_t nested_identity(const FormBuilder *self, const Declaration *member)
{
    const MemberList methods = member->kind != MEMBER_METHOD ? (MemberList){0}
                               : member->node->parent        ? overridden_by_nested(self->site, member)
                                                             : overridden_methods(self->site);
    uint64_t sum = 0;
    FOR_EACH (method, methods) {
        const Unit *unit = project_unit(self->site.project, *method);
        if ((!unit || unit->pairs.count || member_syntax(*method)->body) &&
            !is_out_of_reach(*method, self->site.member))
            sum += method_lasting_identity(self->site.project, *method);
    }
    return sum ? sum : member->node->name.hash;
}

/* `c ? 'a' : 98` is a char, but an int unless the 98 is a compile-time constant. */
static bool is_narrowed(const FormBuilder *self, const Node *ternary)
{
    const Node *branch[2] = {node_child(ternary, ROLE_THEN), node_child(ternary, ROLE_ELSE)};
    for (size_t i = 0; i < 2; i++) {
        const ValueType *narrow = type_of(self, branch[i]);
        const ValueType *wide = type_of(self, branch[1 - i]);
        if (narrow && narrow->primitive && is_among_words(narrow->primitive, "byte char short") &&
            (!wide || g_str_equal(wide->name, "int")) && is_compile_time_constant(self->site, branch[1 - i]))
            return true;
    }
    return false;
}

static Form *build(FormBuilder *self, const Node *node)
{
    node = node_unwrap(node);
    if (node->kind == NODE_VARIABLE)
        return build_variable(self, node->variable);
    Form *form = begin(self, node);
    const bool has_value = !node_is_statement(node) && node->kind < NODE_TYPE;
    form->type = has_value ? type_of(self, node) : NULL;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_FIELD_ACCESS:
    case NODE_CALL:
    case NODE_NEW:
    case NODE_METHOD_REFERENCE:
        build_reference(self, form);
        return form;
    case NODE_STRING:
        form->text = g_str_has_prefix(node->name.text, "\"\"\"") ? NULL : node->name.text;
        form->label = form->text ? node->name.hash : node->hash;
        return form;
    case NODE_OPAQUE:
        form->label = node->hash;
        return form;
    case NODE_THIS:
    case NODE_SUPER:
        /* Each anonymous or local class has an object of its own. */
        for (const Node *outer = node; outer; outer = outer->parent)
            form->label += outer->kind == NODE_CLASS_BODY;
        return form;
    case NODE_CONDITIONAL:
        form->label = is_narrowed(self, node);
        break;
    case NODE_RETURN:
        form->type = returned_type(self, node);
        break;
    case NODE_DECLARATION:
        form->modifiers = node->declaration->modifiers;
        form->label = node->parent || self->is_nested ? nested_identity(self, node->declaration) : 0;
        read_own_tokens(self, form);
        break;
    case NODE_TYPE:
    case NODE_ANNOTATION:
    case NODE_LOCAL_TYPE:
    case NODE_INSTANCE_OF:
    case NODE_CASE:
    case NODE_NEW_ARRAY:
        read_own_tokens(self, form);
        break;
    default:
        form->label = node->name.hash;
    }
    build_children(self, form, false);
    if (node->kind == NODE_NEW_ARRAY && self->rewriter->undoing.proves)
        move_brackets_to_type(form);
    return form;
}

Form *form_of_member(Rewriter *rewriter, const Member *member)
{
    FormBuilder builder = {rewriter, rewriter->arena, .site = rewriter_site(rewriter, member)};
    const Declaration *syntax = member_syntax(member);
    if (syntax->kind != MEMBER_FIELD || !syntax->field)
        return build(&builder, syntax->node);
    /* An interface implies what a class must say. */
    Form *field = build_variable(&builder, syntax->field);
    field->modifiers |=
        (member_is_static(member) ? MOD_STATIC : 0) | (member_is_final(member) ? MOD_FINAL : 0);
    return field;
}

Form *form_of_nested_method(Rewriter *rewriter, const Member *method)
{
    FormBuilder builder = {rewriter, rewriter->arena, rewriter_site(rewriter, method), .is_nested = true};
    Form *form = build(&builder, member_syntax(method)->node);
    form->role = ROLE_MEMBER;
    return form;
}
