#include "lang/java/parse/parse.h"

#include "lang/java/parse/convert.h"
#include "lang/syntax/member_parser.h"

static const struct {
    const char *prefix;
    const char *suffix;
} containers[] = {
    [IN_CLASS] = {"class x{", "}"}, [IN_ANNOTATION] = {"@interface x{", "}"},
    [IN_ENUM] = {"enum x{", "}"},   [IN_COMPONENTS] = {"record x(", "){}"},
    [IN_FILE] = {"", "{}"},
};

static void enclose(ParseRequest *request, const MemberText *member)
{
    request->prefix = containers[member->container].prefix;
    request->suffix = containers[member->container].suffix;
}

static bool elide_body(ParseRequest *request, const MemberText *member)
{
    const MemberKind kind = member->kind;
    const Tokens *tokens = request->tokens;
    uint32_t index = 0;
    while (token_is(tokens, index, "@"))
        index = tokens_skip_annotation(tokens, index);
    request->elided_end = tokens->count;
    if (kind == MEMBER_ENUM_CONSTANT) {
        request->stand_in = "($$)";
        index++;
    } else {
        const char *opener = kind == MEMBER_FIELD ? "=" : "{";
        while (index < tokens->count && !token_is(tokens, index, opener))
            index = token_is(tokens, index, "@") ? tokens_skip_annotation(tokens, index) : index + 1;
        request->stand_in = "{$$;}";
        if (kind == MEMBER_FIELD) {
            const bool ended = token_is(tokens, tokens->count - 1, ";");
            request->stand_in = "$$";
            request->elided_end -= ended;
            request->suffix = ended ? "}" : ";}";
            index++;
        }
    }
    request->elided_first = index;
    return index < request->elided_end;
}

static const SyntaxNode *parse(Arena *scratch, Parser *parser, const ParseRequest *request,
                               const MemberText *member)
{
    const Container container = member->container;
    bool has_error = false;
    const SyntaxNode *root = request->stand_in ? NULL : java_parse_cached(scratch, parser, request);
    /* Recovering from an error is slow, and its result is not used, so the parser is spared the plain cases.
     */
    if (!root && !request->stand_in && !tokens_balance(request->tokens))
        return NULL;
    if (!root)
        root = parser_run(parser, request, &has_error);
    const SyntaxNode *syntax = root + 1;
    if (has_error || root->size == 1 || syntax->syntax != SYNTAX_TYPE_DECLARATION ||
        syntax->size + 1 != root->size)
        return NULL;
    if (container == IN_FILE)
        return syntax;
    const SyntaxNode *list =
        syntax_part(syntax, container == IN_COMPONENTS ? SYNTAX_PARAMETERS : SYNTAX_TYPE_BODY);
    if (!list || list->size == 1 || list[1].size + 1 != list->size)
        return NULL;
    return container != IN_COMPONENTS || list[1].syntax == SYNTAX_PARAMETER ? list + 1 : NULL;
}

static void convert(Draft *draft, const SyntaxNode *syntax, const MemberText *member)
{
    if (member->container == IN_FILE)
        convert_header(draft, syntax);
    else if (member->container == IN_COMPONENTS)
        convert_variable(draft, ROLE_ROOT, syntax);
    else
        convert_member(draft, ROLE_ROOT, syntax);
}

static const MemberRules rules = {java_tokens, enclose, elide_body, parse, convert, &java_bind_rules};

DeclarationList java_parse_member(Arena *arena, void *parser, const MemberText *member, const Limits *limits)
{
    return member_parse(&rules, arena, parser, member, limits);
}

Declaration *java_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits)
{
    return member_unparsed(&rules, arena, member, name, limits);
}
