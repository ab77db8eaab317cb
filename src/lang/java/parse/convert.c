/* Turns the syntax nodes of members and statements into nodes. */
#include "lang/java/parse/convert.h"

static void convert_modifiers(Draft *self, const SyntaxNode *syntax)
{
    FOR_EACH_PART (part, syntax)
        convert_annotation(self, ROLE_ANNOTATION, part);
}

void convert_variable_parts(Draft *self, NodeRole role, const SyntaxNode *first, const SyntaxNode *end)
{
    const uint32_t node = draft_open(self, NODE_VARIABLE, role, first);
    for (const SyntaxNode *part = first; part < end; part = syntax_next(part)) {
        self->nodes.items[node].end = part->end;
        if (part->syntax == SYNTAX_MODIFIERS)
            convert_modifiers(self, part);
        else if (part->syntax == SYNTAX_TYPE)
            convert_type(self, ROLE_TYPE, part);
        else if (part->syntax == SYNTAX_ANNOTATION || part->syntax == SYNTAX_DIMENSIONS)
            continue;
        else if (!self->nodes.items[node].name.text)
            draft_name(self, node, part->first);
        else
            convert_expression(self, ROLE_INITIALIZER, part);
    }
    draft_close(self, node);
}

void convert_variable(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    convert_variable_parts(self, role, syntax->size > 1 ? syntax + 1 : syntax, syntax_next(syntax));
}

static void convert_variables(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_LOCALS, role, syntax);
    /* The `;` of a `for` belongs to the loop. */
    self->nodes.items[node].end -= role == ROLE_INITIALIZER;
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == SYNTAX_MODIFIERS)
            convert_modifiers(self, part);
        else if (part->syntax == SYNTAX_TYPE)
            convert_type(self, ROLE_TYPE, part);
        else
            convert_variable(self, ROLE_VARIABLE, part);
    }
    draft_close(self, node);
}

static void convert_members(Draft *self, const SyntaxNode *body)
{
    FOR_EACH_PART (part, body) {
        if (part->syntax == SYNTAX_TYPE_BODY)
            convert_members(self, part);
        else
            convert_member(self, ROLE_MEMBER, part);
    }
}

void convert_class_body(Draft *self, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_CLASS_BODY, ROLE_BODY, syntax);
    convert_members(self, syntax);
    draft_close(self, node);
}

static void convert_local_type(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_LOCAL_TYPE, role, syntax);
    draft_name(self, node, syntax_part(syntax, SYNTAX_IDENTIFIER)->first);
    convert_class_body(self, syntax_part(syntax, SYNTAX_TYPE_BODY));
    draft_close(self, node);
}

static void convert_types(Draft *self, NodeRole role, const SyntaxNode *list)
{
    for (const SyntaxNode *part = list; part < syntax_next(list); part++)
        if (part->syntax == SYNTAX_TYPE)
            convert_type(self, role, part);
}

static void convert_declaration_part(Draft *self, uint32_t node, const SyntaxNode *part)
{
    const bool named = self->nodes.items[node].name.text;
    switch (part->syntax) {
    case SYNTAX_MODIFIERS:
        convert_modifiers(self, part);
        return;
    case SYNTAX_TYPE:
        convert_type(self, ROLE_TYPE, part);
        return;
    case SYNTAX_PARAMETERS:
        /* The grammar takes an annotated receiver, as in `@ReadOnly Cart this`, for a parameter. */
        FOR_EACH_PART (parameter, part)
            if (parameter->syntax == SYNTAX_PARAMETER && !token_is(self->tokens, parameter->end - 1, "this"))
                convert_variable(self, ROLE_PARAMETER, parameter);
        return;
    case SYNTAX_THROWS:
        convert_types(self, ROLE_THROWS, part);
        return;
    case SYNTAX_SUPERTYPES:
        convert_types(self, ROLE_SUPERTYPE, part);
        return;
    case SYNTAX_BLOCK:
        convert_block(self, ROLE_BODY, part);
        return;
    case SYNTAX_OTHER:
    case SYNTAX_TYPE_PARAMETERS:
    case SYNTAX_DIMENSIONS:
    case SYNTAX_TYPE_BODY:
        return;
    default:
        if (named)
            convert_expression(self, ROLE_VALUE, part);
        else if (part->syntax == SYNTAX_ANNOTATION)
            convert_annotation(self, ROLE_ANNOTATION, part);
        else
            draft_name(self, node, part->first);
    }
}

static void convert_declaration(Draft *self, MemberKind kind, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_DECLARATION, role, syntax);
    self->nodes.items[node].member_kind = kind;
    FOR_EACH_PART (part, syntax)
        convert_declaration_part(self, node, part);
    draft_close(self, node);
}

void convert_header(Draft *self, const SyntaxNode *syntax)
{
    convert_declaration(self, MEMBER_TYPE_HEADER, ROLE_ROOT, syntax);
}

static void convert_initializer(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const bool is_static = syntax->syntax == SYNTAX_STATIC_INITIALIZER;
    const uint32_t node = draft_open(self, NODE_DECLARATION, role, syntax);
    self->nodes.items[node].member_kind = MEMBER_INITIALIZER;
    self->nodes.items[node].name = name_of(is_static ? "static" : "instance");
    self->nodes.items[node].name_token = syntax->first;
    convert_block(self, ROLE_BODY, is_static ? syntax + 1 : syntax);
    draft_close(self, node);
}

static void convert_enum_constant(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const SyntaxNode *name = syntax_part(syntax, SYNTAX_IDENTIFIER);
    const uint32_t node = draft_open(self, NODE_DECLARATION, role, syntax);
    self->nodes.items[node].member_kind = MEMBER_ENUM_CONSTANT;
    draft_name(self, node, name->first);
    if (name > syntax + 1)
        convert_modifiers(self, syntax + 1);
    convert_variable(self, ROLE_VARIABLE, name);
    if (name->end < syntax->end) {
        const uint32_t creation =
            draft_open(self, NODE_NEW, ROLE_BODY, &(SyntaxNode){.first = name->end, .end = syntax->end});
        self->nodes.items[creation].name = name_of("");
        for (const SyntaxNode *part = syntax_next(name); part < syntax_next(syntax);
             part = syntax_next(part)) {
            if (part->syntax == SYNTAX_ARGUMENTS)
                convert_parts(self, ROLE_ARGUMENT, part);
            else
                convert_class_body(self, part);
        }
        draft_close(self, creation);
    }
    draft_close(self, node);
}

void convert_member(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    if (draft_cut(self, role, syntax))
        return;
    switch (syntax->syntax) {
    case SYNTAX_METHOD:
        convert_declaration(self, MEMBER_METHOD, role, syntax);
        break;
    case SYNTAX_CONSTRUCTOR:
        convert_declaration(self, MEMBER_CONSTRUCTOR, role, syntax);
        break;
    case SYNTAX_BLOCK:
    case SYNTAX_STATIC_INITIALIZER:
        convert_initializer(self, role, syntax);
        break;
    case SYNTAX_ENUM_CONSTANT:
        convert_enum_constant(self, role, syntax);
        break;
    case SYNTAX_VARIABLES:
        convert_variables(self, role, syntax);
        break;
    case SYNTAX_TYPE_DECLARATION:
        convert_local_type(self, role, syntax);
        break;
    default:
        draft_leaf(self, NODE_OPAQUE, role, syntax);
    }
}

static void convert_statement(Draft *self, NodeRole role, const SyntaxNode *syntax);

void convert_block(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_BLOCK, role, syntax);
    FOR_EACH_PART (part, syntax)
        convert_statement(self, ROLE_STATEMENT, part);
    draft_close(self, node);
}

static void convert_case(Draft *self, const SyntaxNode *label)
{
    const uint32_t node = draft_open(self, NODE_CASE, ROLE_STATEMENT, label);
    self->nodes.items[node].end++;
    draft_name(self, node, label->end);
    FOR_EACH_PART (part, label) {
        if (part->syntax == SYNTAX_PATTERN)
            convert_pattern(self, ROLE_VALUE, part);
        else if (part->syntax == SYNTAX_GUARD)
            convert_parts(self, ROLE_CONDITION, part);
        else if (!token_is(self->tokens, part->first, "default"))
            convert_expression(self, ROLE_VALUE, part);
    }
    draft_close(self, node);
}

/* A statement made of one keyword or none, and at most one expression. */
static void convert_simple(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, kind, role, syntax);
    convert_parts(self, ROLE_VALUE, syntax);
    draft_close(self, node);
}

void convert_switch(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, kind, role, syntax);
    convert_parts(self, ROLE_VALUE, syntax + 1);
    FOR_EACH_PART (group, syntax_next(syntax + 1))
        FOR_EACH_PART (part, group) {
            if (part->syntax == SYNTAX_SWITCH_LABEL)
                convert_case(self, part);
            else if (group->syntax == SYNTAX_SWITCH_RULE && part->syntax == SYNTAX_EXPRESSION_STATEMENT)
                convert_simple(self, NODE_EXPRESSION_STATEMENT, ROLE_STATEMENT, part);
            else
                convert_statement(self, ROLE_STATEMENT, part);
        }
    draft_close(self, node);
}

static void convert_for(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    static const NodeRole sections[] = {ROLE_INITIALIZER, ROLE_CONDITION, ROLE_UPDATE};
    const uint32_t node = draft_open(self, NODE_FOR, role, syntax);
    size_t section = 0;
    FOR_EACH_PART (part, syntax) {
        if (syntax_next(part) == syntax_next(syntax))
            convert_statement(self, ROLE_BODY, part);
        else if (part->syntax == SYNTAX_VARIABLES)
            convert_variables(self, ROLE_INITIALIZER, part);
        else if (part->syntax != SYNTAX_SEMICOLON && section < COUNT_OF(sections))
            convert_expression(self, sections[section], part);
        section += part->syntax == SYNTAX_VARIABLES || part->syntax == SYNTAX_SEMICOLON;
    }
    draft_close(self, node);
}

static void convert_for_each(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_FOR_EACH, role, syntax);
    const SyntaxNode *value = syntax + 1;
    while (syntax_next(syntax_next(value)) < syntax_next(syntax))
        value = syntax_next(value);
    convert_variable_parts(self, ROLE_PARAMETER, syntax + 1, value);
    convert_expression(self, ROLE_VALUE, value);
    convert_statement(self, ROLE_BODY, syntax_next(value));
    draft_close(self, node);
}

static void convert_try(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    const uint32_t node = draft_open(self, NODE_TRY, role, syntax);
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == SYNTAX_BLOCK) {
            convert_block(self, ROLE_BODY, part);
        } else if (part->syntax == SYNTAX_RESOURCES) {
            FOR_EACH_PART (resource, part) {
                if (syntax_part(resource, SYNTAX_TYPE))
                    convert_variable(self, ROLE_RESOURCE, resource);
                else
                    convert_parts(self, ROLE_RESOURCE, resource);
            }
        } else {
            const bool catches = part->syntax == SYNTAX_CATCH;
            const uint32_t clause = draft_open(self, catches ? NODE_CATCH : NODE_FINALLY,
                                               catches ? ROLE_CATCH : ROLE_FINALLY, part);
            if (catches)
                convert_variable(self, ROLE_PARAMETER, part + 1);
            convert_block(self, ROLE_BODY, syntax_part(part, SYNTAX_BLOCK));
            draft_close(self, clause);
        }
    }
    draft_close(self, node);
}

/* A statement whose parts play these roles in turn. Parts after the last role are punctuation. */
static void convert_in_roles(Draft *self, NodeKind kind, NodeRole role, const SyntaxNode *syntax,
                             const NodeRole *roles)
{
    const uint32_t node = draft_open(self, kind, role, syntax);
    const SyntaxNode *part = syntax + 1;
    if (kind == NODE_LABELED || ((kind == NODE_BREAK || kind == NODE_CONTINUE) && syntax->size > 1))
        draft_name(self, node, part++->first);
    for (; part < syntax_next(syntax) && *roles != ROLE_ROOT; part = syntax_next(part), roles++) {
        if (kind == NODE_ASSERT)
            convert_expression(self, *roles, part);
        else if (*roles == ROLE_CONDITION || *roles == ROLE_VALUE)
            convert_parts(self, *roles, part);
        else
            convert_statement(self, *roles, part);
    }
    draft_close(self, node);
}

static const struct {
    NodeKind kind;
    NodeRole roles[4];
} statement_shapes[] = {
    [SYNTAX_SEMICOLON] = {NODE_EMPTY, {ROLE_ROOT}},
    [SYNTAX_BREAK] = {NODE_BREAK, {ROLE_ROOT}},
    [SYNTAX_CONTINUE] = {NODE_CONTINUE, {ROLE_ROOT}},
    [SYNTAX_LABELED] = {NODE_LABELED, {ROLE_BODY}},
    [SYNTAX_ASSERT] = {NODE_ASSERT, {ROLE_CONDITION, ROLE_VALUE}},
    [SYNTAX_DO] = {NODE_DO, {ROLE_BODY, ROLE_CONDITION}},
    [SYNTAX_SYNCHRONIZED] = {NODE_SYNCHRONIZED, {ROLE_VALUE, ROLE_BODY}},
    [SYNTAX_IF] = {NODE_IF, {ROLE_CONDITION, ROLE_THEN, ROLE_ELSE}},
    [SYNTAX_WHILE] = {NODE_WHILE, {ROLE_CONDITION, ROLE_BODY}},
};

static void convert_statement(Draft *self, NodeRole role, const SyntaxNode *syntax)
{
    if (draft_cut(self, role, syntax))
        return;
    switch (syntax->syntax) {
    case SYNTAX_BLOCK:
        convert_block(self, role, syntax);
        break;
    case SYNTAX_EXPRESSION_STATEMENT:
        if (syntax[1].syntax == SYNTAX_SWITCH)
            convert_switch(self, NODE_SWITCH, role, syntax + 1);
        else
            convert_simple(self, NODE_EXPRESSION_STATEMENT, role, syntax);
        break;
    case SYNTAX_CONSTRUCTOR_INVOCATION: {
        const uint32_t node = draft_open(self, NODE_EXPRESSION_STATEMENT, role, syntax);
        convert_call(self, ROLE_VALUE, syntax);
        draft_close(self, node);
        break;
    }
    case SYNTAX_RETURN:
        convert_simple(self, NODE_RETURN, role, syntax);
        break;
    case SYNTAX_THROW:
        convert_simple(self, NODE_THROW, role, syntax);
        break;
    case SYNTAX_YIELD:
        convert_simple(self, NODE_YIELD, role, syntax);
        break;
    case SYNTAX_VARIABLES:
        convert_variables(self, role, syntax);
        break;
    case SYNTAX_TYPE_DECLARATION:
        convert_local_type(self, role, syntax);
        break;
    case SYNTAX_SWITCH:
        convert_switch(self, NODE_SWITCH, role, syntax);
        break;
    case SYNTAX_FOR:
        convert_for(self, role, syntax);
        break;
    case SYNTAX_FOR_EACH:
        convert_for_each(self, role, syntax);
        break;
    case SYNTAX_TRY:
        convert_try(self, role, syntax);
        break;
    default:
        if (syntax->syntax < COUNT_OF(statement_shapes) &&
            statement_shapes[syntax->syntax].kind != NODE_BLOCK)
            convert_in_roles(self, statement_shapes[syntax->syntax].kind, role, syntax,
                             statement_shapes[syntax->syntax].roles);
        else
            draft_leaf(self, NODE_OPAQUE, role, syntax);
    }
}
