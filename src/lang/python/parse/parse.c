#include "lang/python/parse/parse.h"

#include "lang/python/parse/convert.h"
#include "lang/python/scan/scan.h"
#include "lang/syntax/member_parser.h"

#include <glib.h>

static void enclose(ParseRequest *request, const MemberText *member)
{
    (void)member;
    request->elided_first = request->elided_end = request->tokens->count;
}

/* The index of a field's name. */
static uint32_t field_name(const MemberText *member)
{
    return member->container == PLACE_METHOD ? 2 : 0;
}

static bool elide_body(ParseRequest *request, const MemberText *member)
{
    const Tokens *tokens = request->tokens;
    uint32_t first = 0;
    if (member->kind == MEMBER_FIELD) {
        first = field_name(member) + 2;
    } else if (member->kind != MEMBER_INITIALIZER) {
        while (token_is(tokens, first, "@"))
            first = line_end(tokens, first);
        first = header_colon(tokens, first, line_end(tokens, first)) + 1;
    }
    request->stand_in = "";
    request->elided_first = MIN(first, tokens->count);
    return first < tokens->count;
}

/* A field or an initializer whose code is left out. */
static const SyntaxNode *elided_block(Arena *scratch, const ParseRequest *request)
{
    const SyntaxNode nodes[] = {{PY_BLOCK, 2, 0, request->elided_end},
                                {SYNTAX_ELIDED, 1, request->elided_first, request->elided_end}};
    return arena_copy(scratch, nodes, sizeof nodes);
}

static const SyntaxNode *parse(Arena *scratch, Parser *parser, const ParseRequest *request,
                               const MemberText *member)
{
    const MemberKind kind = member->kind;
    if (request->stand_in && (kind == MEMBER_FIELD || kind == MEMBER_INITIALIZER))
        return elided_block(scratch, request);
    if (!request->stand_in && !tokens_balance(request->tokens))
        return NULL;
    const SyntaxNode *block = parse_lines(scratch, parser, request->tokens, request->elided_first);
    if (!block || kind == MEMBER_INITIALIZER)
        return block;
    const SyntaxNode *statement = block + 1;
    if (statement->size + 1 != block->size)
        return NULL;
    if (kind != MEMBER_FIELD)
        return statement->syntax == (kind == MEMBER_TYPE_HEADER ? PY_CLASS : PY_FUNCTION) ? statement : NULL;
    const Syntax syntax = statement->syntax == PY_EXPRESSIONS ? statement[1].syntax : SYNTAX_OTHER;
    return syntax == PY_ASSIGNMENT || (syntax == PY_ATTRIBUTE && field_name(member)) ? statement + 1 : NULL;
}

/* Its value is the method's code, so the attribute has only the type that is written or created there. */
static void convert_attribute(PythonConverter *self, const SyntaxNode *syntax, uint32_t name)
{
    SyntaxNode declaration[2] = {{PY_ASSIGNMENT, 1, syntax->first, syntax->end}};
    const SyntaxNode *type = NULL;
    if (syntax->syntax == PY_ASSIGNMENT) {
        const SyntaxNode *value = syntax_next(syntax + 1);
        space_bind(self, self->space, 0, NAME_RECEIVER);
        type = value->syntax == PY_TYPE ? value : created_class(self, value);
    }
    if (type)
        declaration[declaration->size++] = (SyntaxNode){PY_TYPE, 1, type->first, type->end};
    py_declaration(self, ROLE_ROOT, declaration, name);
}

static void convert_initializer(PythonConverter *self, const SyntaxNode *block, PythonPlace place)
{
    const uint32_t node = draft_open(self->draft, NODE_DECLARATION, ROLE_ROOT, block);
    self->draft->nodes.items[node].name = statements_name(self->tokens->text, place);
    self->draft->nodes.items[node].member_kind = MEMBER_INITIALIZER;
    py_block(self, ROLE_BODY, block);
    draft_close(self->draft, node);
}

static void convert(Draft *draft, const SyntaxNode *syntax, const MemberText *member)
{
    NameSpace space = {.kind = member->container == PLACE_CLASS ? SPACE_CLASS : SPACE_FUNCTION};
    PythonConverter self = {draft, draft->tokens, &space};
    if (member->container == PLACE_METHOD)
        convert_attribute(&self, syntax, field_name(member));
    else if (member->kind == MEMBER_FIELD)
        py_declaration(&self, ROLE_ROOT, syntax, 0);
    else if (member->kind == MEMBER_INITIALIZER)
        convert_initializer(&self, syntax, member->container);
    else
        py_definition(&self, ROLE_ROOT, syntax);
}

static const MemberRules rules = {python_tokens, enclose, elide_body, parse, convert, &python_bind_rules};

void *python_parser_new(void)
{
    return parser_new(&python_grammar);
}

DeclarationList python_parse_member(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits)
{
    return member_parse(&rules, arena, parser, member, limits);
}

Declaration *python_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits)
{
    Declaration *declaration = member_unparsed(&rules, arena, member, name, limits);
    declaration->type = (Name){0};
    return declaration;
}

static void add_written_type(WrittenTypeList *out, Arena *arena, Name type)
{
    NameList names = {0};
    for (const char *at = type.text; at && *at; at += strspn(at, "[],|")) {
        const size_t length = strcspn(at, "[],|");
        if (length)
            LIST_PUSH(arena, &names, name_new(arena, at, length));
        at += length;
    }
    if (names.count)
        LIST_PUSH(arena, out, names);
}

/* Only a parse tells a declaration from a later assignment. */
WrittenTypeList python_declared_types(Arena *arena, const Member *member)
{
    WrittenTypeList types = {0};
    FOR_EACH_NODE (node, member_syntax(member)->node) {
        if (node->kind == NODE_VARIABLE)
            add_written_type(&types, arena, node->variable->type);
        else if (node->kind == NODE_DECLARATION)
            add_written_type(&types, arena, node->declaration->type);
    }
    return types;
}
