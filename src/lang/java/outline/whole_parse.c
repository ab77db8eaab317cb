/* An outline from a parse of the whole file. */
#include "lang/java/outline/builder.h"

#include <glib.h>

typedef struct Walker {
    Outline *outline;
    const Tokens *tokens;
    uint32_t depth_left;
    bool has_error;
} Walker;

static uint32_t end_of(const Walker *self, uint32_t token)
{
    return self->tokens->items[token].start + self->tokens->items[token].length;
}

static Lexeme lexeme_of(const Walker *self, uint32_t token)
{
    return lexeme_at(self->outline->text, token ? end_of(self, token - 1) : 0);
}

static OutlineMember member_over(const Walker *self, MemberKind kind, uint32_t first, uint32_t end)
{
    const Lexeme lexeme = lexeme_of(self, first);
    return (OutlineMember){
        .kind = kind, .comment_offset = lexeme.comment, .offset = lexeme.start, .end = end_of(self, end - 1)};
}

/* No name if error recovery made one up. */
static Name name_in(const Walker *self, const SyntaxNode *syntax)
{
    const SyntaxNode *name = syntax_part(syntax, SYNTAX_IDENTIFIER);
    if (!name)
        name = syntax_part(syntax, SYNTAX_DECLARATOR);
    return name ? token_name(self->outline->arena, self->tokens, name->first) : (Name){0};
}

static void add_member(const Walker *self, int32_t type, MemberKind kind, const SyntaxNode *syntax)
{
    OutlineMember member = member_over(self, kind, syntax->first, syntax->end);
    member.container = syntax->syntax == SYNTAX_PARAMETER ? IN_COMPONENTS : IN_CLASS;
    if (kind == MEMBER_INITIALIZER)
        member.name = name_of(syntax->syntax == SYNTAX_BLOCK ? "instance" : "static");
    else
        member.name = name_in(self, syntax);
    if (member.name.text)
        outline_add_member(self->outline, type, member);
}

static void add_fields(const Walker *self, int32_t type, const SyntaxNode *syntax)
{
    OutlineMember member = member_over(self, MEMBER_FIELD, syntax->first, syntax->end);
    FOR_EACH_PART (part, syntax) {
        if (part->syntax != SYNTAX_DECLARATOR)
            continue;
        member.name = token_name(self->outline->arena, self->tokens, part->first);
        outline_add_member(self->outline, type, member);
        member.ordinal++;
    }
}

static TypeKind type_kind(const Tokens *tokens, uint32_t name)
{
    if (token_is(tokens, name - 1, "interface"))
        return token_is(tokens, name - 2, "@") ? TYPE_ANNOTATION : TYPE_INTERFACE;
    if (token_is(tokens, name - 1, "enum"))
        return TYPE_ENUM;
    return token_is(tokens, name - 1, "record") ? TYPE_RECORD : TYPE_CLASS;
}

static void walk_members(Walker *self, int32_t type, const SyntaxNode *body);

static void add_type(Walker *self, int32_t outer, const SyntaxNode *syntax)
{
    const SyntaxNode *name = syntax_part(syntax, SYNTAX_IDENTIFIER);
    const SyntaxNode *body = syntax_part(syntax, SYNTAX_TYPE_BODY);
    const SyntaxNode *components = syntax_part(syntax, SYNTAX_PARAMETERS);
    if (!name || !body)
        return;
    OutlineMember header = member_over(self, MEMBER_TYPE_HEADER, syntax->first, body->first);
    header.name = name_in(self, syntax);
    const int32_t type = outline_add_type(self->outline, type_kind(self->tokens, name->first), outer, header);
    self->outline->types.items[type].end = end_of(self, syntax->end - 1);
    self->outline->types.items[type].damaged = self->has_error;
    if (components)
        FOR_EACH_PART (component, components)
            if (component->syntax == SYNTAX_PARAMETER)
                add_member(self, type, MEMBER_FIELD, component);
    walk_members(self, type, body);
}

static void walk_member(Walker *self, int32_t type, const SyntaxNode *syntax)
{
    const bool nests = syntax->syntax == SYNTAX_TYPE_DECLARATION || syntax->syntax == SYNTAX_ERROR;
    if (nests && !self->depth_left) {
        self->outline->too_deep = true;
    } else if (nests) {
        self->depth_left--;
        if (syntax->syntax == SYNTAX_ERROR)
            walk_members(self, type, syntax);
        else
            add_type(self, type, syntax);
        self->depth_left++;
    } else if (syntax->syntax == SYNTAX_IMPORT) {
        outline_read_directive(self->outline, lexeme_of(self, syntax->first));
    } else if (syntax->syntax == SYNTAX_PACKAGE) {
        const SyntaxNode *name = syntax_part(syntax, SYNTAX_IDENTIFIER);
        if (name && token_is(self->tokens, name->first - 1, "package"))
            outline_read_directive(self->outline, lexeme_of(self, name->first - 1));
    } else if (type == NO_TYPE) {
        return;
    } else if (syntax->syntax == SYNTAX_TYPE_BODY) {
        walk_members(self, type, syntax);
    } else if (syntax->syntax == SYNTAX_VARIABLES) {
        add_fields(self, type, syntax);
    } else if (syntax->syntax == SYNTAX_METHOD) {
        add_member(self, type, MEMBER_METHOD, syntax);
    } else if (syntax->syntax == SYNTAX_CONSTRUCTOR) {
        add_member(self, type, MEMBER_CONSTRUCTOR, syntax);
    } else if (syntax->syntax == SYNTAX_ENUM_CONSTANT) {
        add_member(self, type, MEMBER_ENUM_CONSTANT, syntax);
    } else if (syntax->syntax == SYNTAX_BLOCK || syntax->syntax == SYNTAX_STATIC_INITIALIZER) {
        add_member(self, type, MEMBER_INITIALIZER, syntax);
    }
}

static void walk_members(Walker *self, int32_t type, const SyntaxNode *body)
{
    FOR_EACH_PART (part, body)
        walk_member(self, type, part);
}

void outline_parse(Outline *self, const Limits *limits, Parser *parser)
{
    Arena scratch = {0};
    const Tokens tokens = java_tokens(&scratch, self->text, self->length);
    Walker walker = {.outline = self, .tokens = &tokens, .depth_left = (uint32_t)MIN(limits->depth, DEEPEST)};
    self->package = name_of("");
    if (tokens.count) {
        const ParseRequest request = {.tokens = &tokens, .prefix = "", .suffix = ""};
        const SyntaxNode *root = parser_run(parser, &request, &walker.has_error);
        const bool compact = !walker.has_error && !syntax_part(root, SYNTAX_PACKAGE) &&
                             (syntax_part(root, SYNTAX_METHOD) || syntax_part(root, SYNTAX_VARIABLES));
        int32_t type = NO_TYPE;
        FOR_EACH_PART (part, root) {
            if (compact && type == NO_TYPE && part->syntax != SYNTAX_IMPORT)
                type = outline_add_implied_type(self, tokens.items[part->first].start);
            walk_member(&walker, type, part);
        }
        self->damaged = walker.has_error;
    }
    arena_release(&scratch);
}
