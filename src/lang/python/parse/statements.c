#include "lang/python/parse/convert.h"

static void convert_statement(PythonConverter *self, NodeRole role, const SyntaxNode *syntax);

void py_block(PythonConverter *self, NodeRole role, const SyntaxNode *block)
{
    const uint32_t node = draft_open(self->draft, NODE_BLOCK, role, block);
    FOR_EACH_PART (statement, block)
        convert_statement(self, ROLE_STATEMENT, statement);
    draft_close(self->draft, node);
}

void py_declaration(PythonConverter *self, NodeRole role, const SyntaxNode *assignment, uint32_t name)
{
    Draft *draft = self->draft;
    const uint32_t locals = draft_open(draft, NODE_LOCALS, role, assignment);
    const uint32_t variable = draft_open(draft, NODE_VARIABLE, ROLE_VARIABLE, assignment);
    draft_name(draft, variable, name);
    FOR_EACH_PART (part, assignment) {
        if (part->syntax == PY_TYPE)
            py_type(self, ROLE_TYPE, part);
        else if (part->first > name)
            py_expression(self, ROLE_INITIALIZER, part);
    }
    draft_close(draft, variable);
    draft_close(draft, locals);
}

static void convert_decorator(PythonConverter *self, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const SyntaxNode *expression = syntax + 2;
    const SyntaxNode *name = expression + (expression->syntax == PY_CALL);
    const uint32_t node = draft_open(draft, NODE_ANNOTATION, ROLE_ANNOTATION, syntax);
    draft->nodes.items[node].name = type_name_between(draft->arena, self->tokens, name->first, name->end);
    if (name != expression)
        py_arguments(self, syntax_next(name));
    draft_close(draft, node);
}

static bool takes_receiver(const PythonConverter *self, const SyntaxNode *function)
{
    FOR_EACH_PART (part, function)
        if (part->syntax == PY_DECORATOR && token_is(self->tokens, part->end - 1, "staticmethod"))
            return false;
    return self->space->kind == SPACE_CLASS;
}

void py_definition(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const bool is_class = syntax->syntax == PY_CLASS;
    const bool has_receiver = takes_receiver(self, syntax);
    const uint32_t name = syntax_part(syntax, PY_ATOM)->first;
    const bool constructs = self->space->kind == SPACE_CLASS && token_is(self->tokens, name, "__init__");
    const uint32_t node = draft_open(draft, NODE_DECLARATION, role, syntax);
    draft_name(draft, node, name);
    draft->nodes.items[node].member_kind = is_class     ? MEMBER_TYPE_HEADER
                                           : constructs ? MEMBER_CONSTRUCTOR
                                                        : MEMBER_METHOD;
    NameSpace space = {
        .kind = SPACE_FUNCTION, .outer = self->space, .function = draft->nodes.items[node].name};
    self->space = &space;
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == PY_DECORATOR)
            convert_decorator(self, part);
        else if (part->syntax == PY_PARAMETERS)
            py_parameters(self, part, has_receiver);
        else if (part->syntax == PY_TYPE)
            py_type(self, is_class ? ROLE_SUPERTYPE : ROLE_TYPE, part);
        else if (part->syntax == PY_BLOCK)
            py_block(self, ROLE_BODY, part);
    }
    self->space = space.outer;
    draft_close(draft, node);
}

static uint32_t open_local_definition(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const SyntaxNode *members = syntax->syntax == PY_CLASS ? syntax_part(syntax, PY_BLOCK) : NULL;
    const uint32_t node = draft_open(draft, NODE_LOCAL_TYPE, role, syntax);
    const uint32_t body = draft_open(draft, NODE_CLASS_BODY, ROLE_BODY, members ? members : syntax);
    if (members) {
        NameSpace space = {.kind = SPACE_CLASS, .outer = self->space};
        draft_name(draft, node, syntax_part(syntax, PY_ATOM)->first);
        self->space = &space;
        FOR_EACH_PART (member, members)
            convert_statement(self, ROLE_MEMBER, member);
        self->space = space.outer;
    } else {
        py_definition(self, ROLE_MEMBER, syntax);
    }
    draft_close(draft, body);
    return node;
}

/* `clause` is the `if` or one of its `elif`s, which is an `if` in the `else` of the one before. */
static void convert_branches(PythonConverter *self, NodeRole role, const SyntaxNode *statement,
                             const SyntaxNode *clause)
{
    const SyntaxNode rest = {.first = clause->first, .end = statement->end};
    if (draft_cut(self->draft, role, &rest))
        return;
    const uint32_t node = draft_open(self->draft, NODE_IF, role, &rest);
    const SyntaxNode *block = syntax_next(clause + 1);
    const SyntaxNode *next = syntax_next(block);
    py_expression(self, ROLE_CONDITION, clause + 1);
    py_block(self, ROLE_THEN, block);
    if (next < syntax_next(statement) && next->syntax == PY_ELIF)
        convert_branches(self, ROLE_ELSE, statement, next);
    else if (next < syntax_next(statement))
        py_block(self, ROLE_ELSE, next + 1);
    draft_close(self->draft, node);
}

/* What `with` opens or `except` catches, and the names that they get. Python 2 has `except E, name`. */
static void convert_items(PythonConverter *self, const SyntaxNode *items, bool is_handler)
{
    FOR_EACH_PART (item, items) {
        if (is_handler && item > items + 1 && item->syntax == PY_ATOM) {
            py_target(self, self->space, ROLE_PARAMETER, item);
        } else if (item->syntax == PY_ALIAS) {
            py_expression(self, ROLE_VALUE, item + 1);
            py_target(self, self->space, ROLE_PARAMETER, syntax_next(item + 1) + 1);
        } else {
            py_expression(self, ROLE_VALUE, item);
        }
    }
}

/* A loop, a `with` or a `try`, or a clause that continues one. */
static uint32_t open_compound(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    static const NodeKind kinds[] = {
        [PY_WHILE] = NODE_WHILE,       [PY_FOR] = NODE_FOR_EACH, [PY_TRY] = NODE_TRY,
        [PY_WITH] = NODE_SYNCHRONIZED, [PY_ELSE] = NODE_FINALLY, [PY_EXCEPT] = NODE_CATCH,
        [PY_FINALLY] = NODE_FINALLY,
    };
    const Syntax clause = syntax->syntax;
    const uint32_t node = draft_open(self->draft, kinds[clause], role, syntax);
    if (clause == PY_ELSE)
        draft_name(self->draft, node, syntax->first);
    FOR_EACH_PART (part, syntax) {
        if (part->syntax == PY_BLOCK)
            py_block(self, ROLE_BODY, part);
        else if (part->syntax > PY_BLOCK)
            convert_statement(self, part->syntax == PY_EXCEPT ? ROLE_CATCH : ROLE_FINALLY, part);
        else if (clause == PY_WITH || clause == PY_EXCEPT)
            convert_items(self, part, clause == PY_EXCEPT);
        else if (clause == PY_FOR && part == syntax + 1)
            py_loop_target(self, part);
        else
            py_expression(self, clause == PY_FOR ? ROLE_VALUE : ROLE_CONDITION, part);
    }
    return node;
}

static uint32_t open_match(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    Draft *draft = self->draft;
    const uint32_t node = draft_open(draft, NODE_SWITCH, role, syntax);
    py_expression(self, ROLE_VALUE, syntax + 1);
    FOR_EACH_PART (clause, syntax_part(syntax, PY_BLOCK)) {
        const SyntaxNode *block = clause->syntax == PY_CASE ? syntax_part(clause, PY_BLOCK) : NULL;
        if (!block)
            continue;
        const uint32_t label = draft_open(draft, NODE_CASE, ROLE_STATEMENT,
                                          &(SyntaxNode){.first = clause->first, .end = block->first});
        draft->nodes.items[label].name = name_of("->");
        for (const SyntaxNode *part = clause + 1; part != block; part = syntax_next(part))
            py_expression(self, part == clause + 1 ? ROLE_VALUE : ROLE_CONDITION, part);
        draft_close(draft, label);
        py_block(self, ROLE_STATEMENT, block);
    }
    return node;
}

/* A docstring, `pass` or `...`. */
static bool does_nothing(const PythonConverter *self, const SyntaxNode *syntax)
{
    const Token *token = &self->tokens->items[syntax->first];
    return syntax->syntax == PY_PASS ||
           (syntax->first + 1 == syntax->end &&
            (token_is(self->tokens, syntax->first, "...") ||
             (token->kind == TOKEN_LITERAL && string_quote(self->tokens->text + token->start))));
}

static uint32_t open_simple(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    static const NodeKind kinds[] = {
        [PY_RETURN] = NODE_RETURN, [PY_RAISE] = NODE_THROW,       [PY_ASSERT] = NODE_ASSERT,
        [PY_BREAK] = NODE_BREAK,   [PY_CONTINUE] = NODE_CONTINUE, [PY_DIRECTIVE] = NODE_BLOCK};
    Draft *draft = self->draft;
    if (does_nothing(self, syntax))
        return draft_open(draft, NODE_EMPTY, role, syntax);
    const NodeKind kind = kinds[syntax->syntax];
    const uint32_t node = draft_open(draft, kind ? kind : NODE_EXPRESSION_STATEMENT, role, syntax);
    if (kind) {
        FOR_EACH_PART (part, syntax)
            py_expression(self, kind == NODE_ASSERT && part == syntax + 1 ? ROLE_CONDITION : ROLE_VALUE,
                          part);
    } else if (syntax->syntax == PY_DIRECTIVE) {
        py_type(self, ROLE_VALUE, syntax);
    } else {
        if (syntax->syntax == PY_GLOBAL)
            FOR_EACH_PART (name, syntax)
                space_bind(self, self->space, name->first, NAME_OUTER);
        py_expression(self, ROLE_VALUE, syntax);
    }
    return node;
}

static void convert_statement(PythonConverter *self, NodeRole role, const SyntaxNode *syntax)
{
    const Syntax kind = syntax->syntax;
    if (draft_cut(self->draft, role, syntax))
        return;
    if (kind == PY_EXPRESSIONS && syntax[1].syntax == PY_ASSIGNMENT && py_is_identifier(self, syntax + 2) &&
        syntax[1].end == syntax->end && space_bind(self, self->space, syntax->first, NAME_LOCAL))
        py_declaration(self, role, syntax + 1, syntax->first);
    else if (kind == PY_FUNCTION && role == ROLE_MEMBER)
        py_definition(self, role, syntax);
    else if (kind == PY_IF)
        convert_branches(self, role, syntax, syntax);
    else if (kind == PY_FUNCTION || kind == PY_CLASS)
        draft_close(self->draft, open_local_definition(self, role, syntax));
    else if (kind == PY_MATCH)
        draft_close(self->draft, open_match(self, role, syntax));
    else
        draft_close(self->draft,
                    kind > PY_BLOCK ? open_compound(self, role, syntax) : open_simple(self, role, syntax));
}
