#include "lang/java/parse/parse.h"

#include "lang/java/parse/draft.h"

#include <glib.h>

static const struct {
    const char *prefix;
    const char *suffix;
} containers[] = {
    [IN_CLASS] = {"class x{", "}"}, [IN_ANNOTATION] = {"@interface x{", "}"},
    [IN_ENUM] = {"enum x{", "}"},   [IN_COMPONENTS] = {"record x(", "){}"},
    [IN_FILE] = {"", "{}"},
};

static int bracket_step(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[index];
    if (token->kind != TOKEN_SYMBOL)
        return 0;
    const char symbol = tokens->text[token->start];
    return (symbol == '(' || symbol == '[' || symbol == '{') -
           (symbol == ')' || symbol == ']' || symbol == '}');
}

/* Recovering from an error is slow, and its result is not used, so the parser is spared the plain cases. */
static bool may_parse(const Tokens *tokens)
{
    int64_t depth = 0;
    for (uint32_t i = 0; i < tokens->count && depth >= 0; i++)
        depth += bracket_step(tokens, i);
    return !tokens->has_bad && depth == 0;
}

/* Sets the request to leave out the member's body or initializer. Returns false if it has none. */
static bool elide_body(ParseRequest *request, MemberKind kind)
{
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

/* The member's syntax node, or NULL if the tokens are not exactly one member. */
static const SyntaxNode *parse(Arena *scratch, Grammar *grammar, const ParseRequest *request,
                               Container container)
{
    bool has_error = false;
    const SyntaxNode *root = request->stand_in ? NULL : grammar_parse_cached(scratch, grammar, request);
    if (!root)
        root = grammar_parse(grammar, request, &has_error);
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

static uint32_t elided_bytes(const ParseRequest *request)
{
    const Token *last = &request->tokens->items[request->elided_end - 1];
    return last->start + last->length - request->tokens->items[request->elided_first].start;
}

DeclarationList java_parse_member(Arena *arena, void *grammar, const MemberText *member, const Limits *limits)
{
    const Tokens tokens = tokens_read(arena, member->text, member->length);
    const ParseRequest whole = {.tokens = &tokens,
                                .prefix = containers[member->container].prefix,
                                .suffix = containers[member->container].suffix};
    ParseRequest header = whole;
    const bool has_body = member->kind != MEMBER_TYPE_HEADER && elide_body(&header, member->kind);
    const uint32_t body_bytes = has_body ? elided_bytes(&header) : 0;
    if (!tokens.count || member->length - body_bytes > MAX(limits->member_size, DEFAULT_LIMITS.member_size))
        return (DeclarationList){0};
    Arena scratch = {0};
    const bool too_large = body_bytes > limits->member_size;
    const SyntaxNode *syntax =
        !too_large && may_parse(&tokens) ? parse(&scratch, grammar, &whole, member->container) : NULL;
    const bool has_error = !syntax && !too_large;
    if (!syntax && has_body)
        syntax = parse(&scratch, grammar, &header, member->container);
    if (!syntax) {
        arena_release(&scratch);
        return (DeclarationList){0};
    }

    Draft draft = {.arena = arena,
                   .scratch = &scratch,
                   .tokens = &tokens,
                   .max_depth = (uint32_t)MIN(limits->depth, DEEPEST)};
    draft.nodes.items = ARENA_ARRAY(&scratch, DraftNode, syntax->size);
    draft.nodes.capacity = syntax->size;
    if (member->container == IN_FILE)
        convert_header(&draft, syntax);
    else if (member->container == IN_COMPONENTS)
        convert_variable(&draft, ROLE_ROOT, syntax);
    else
        convert_member(&draft, ROLE_ROOT, syntax);
    const char *limit = draft.too_deep ? "--max-depth" : NULL;
    const DeclarationList declarations =
        draft_bind(&draft, has_error, too_large ? "--max-member-size" : limit);
    arena_release(&scratch);
    return declarations;
}

Declaration *java_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits)
{
    Arena scratch = {0};
    const Tokens tokens = tokens_read(arena, member->text, member->length);
    Draft draft = {.arena = arena, .scratch = &scratch, .tokens = &tokens};
    const SyntaxNode all = {.end = MAX(tokens.count, 1)};
    const bool is_field = member->kind == MEMBER_FIELD;
    const uint32_t root = draft_open(&draft, is_field ? NODE_LOCALS : NODE_DECLARATION, ROLE_ROOT, &all);
    if (is_field)
        draft.nodes.items[draft_leaf(&draft, NODE_TYPE, ROLE_TYPE, &(SyntaxNode){.end = 1})].name =
            name_of("");
    if (is_field || member->kind == MEMBER_ENUM_CONSTANT)
        draft_leaf(&draft, NODE_VARIABLE, ROLE_VARIABLE, &all);
    draft_close(&draft, root);

    uint32_t name_token = 0;
    while (name_token < tokens.count && tokens.items[name_token].hash != name.hash)
        name_token++;
    name = name_new(arena, name.text, strlen(name.text));
    FOR_EACH (node, draft.nodes) {
        if (node->kind != NODE_DECLARATION && node->kind != NODE_VARIABLE)
            continue;
        node->name = name;
        node->name_token = name_token < tokens.count ? name_token : 0;
        node->member_kind = member->kind;
    }
    const bool too_large = member->length > limits->member_size;
    Declaration *declaration =
        draft_bind(&draft, tokens.count && !too_large, too_large ? "--max-member-size" : NULL).items[0];
    /* Every method has a result, so that no caller has to ask. */
    if (member->kind == MEMBER_METHOD)
        declaration->type = name_of("");
    arena_release(&scratch);
    return declaration;
}
