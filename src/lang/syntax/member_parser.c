#include "lang/syntax/member_parser.h"

#include <glib.h>

static uint32_t elided_bytes(const ParseRequest *request)
{
    const Token *last = &request->tokens->items[request->elided_end - 1];
    return last->start + last->length - request->tokens->items[request->elided_first].start;
}

DeclarationList member_parse(const MemberRules *rules, Arena *arena, Parser *parser, const MemberText *member,
                             const Limits *limits)
{
    const Tokens tokens = rules->tokens(arena, member->text, member->length);
    ParseRequest whole = {.tokens = &tokens};
    rules->enclose(&whole, member);
    ParseRequest header = whole;
    const bool has_body = member->kind != MEMBER_TYPE_HEADER && rules->elide_body(&header, member);
    const uint32_t body_bytes = has_body ? elided_bytes(&header) : 0;
    if (!tokens.count || member->length - body_bytes > MAX(limits->member_size, DEFAULT_LIMITS.member_size))
        return (DeclarationList){0};
    Arena scratch = {0};
    const bool too_large = body_bytes > limits->member_size;
    const SyntaxNode *syntax = too_large ? NULL : rules->parse(&scratch, parser, &whole, member);
    const bool has_error = !syntax && !too_large;
    if (!syntax && has_body)
        syntax = rules->parse(&scratch, parser, &header, member);
    if (!syntax) {
        arena_release(&scratch);
        return (DeclarationList){0};
    }

    Draft draft = {.arena = arena,
                   .scratch = &scratch,
                   .tokens = &tokens,
                   .names = too_large || has_error ? NULL : arena_text(arena, member->text, member->length),
                   .max_depth = (uint32_t)MIN(limits->depth, DEEPEST)};
    draft.nodes.items = arena_reserve(&scratch, syntax->size * sizeof(DraftNode));
    draft.nodes.capacity = syntax->size;
    rules->convert(&draft, syntax, member);
    const char *limit = draft.too_deep ? "--max-depth" : NULL;
    const DeclarationList declarations =
        draft_bind(&draft, rules->bind, has_error, too_large ? "--max-member-size" : limit);
    arena_release(&scratch);
    return declarations;
}

Declaration *member_unparsed(const MemberRules *rules, Arena *arena, const MemberText *member, Name name,
                             const Limits *limits)
{
    Arena scratch = {0};
    const Tokens tokens = rules->tokens(arena, member->text, member->length);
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
        draft_bind(&draft, rules->bind, tokens.count && !too_large, too_large ? "--max-member-size" : NULL)
            .items[0];
    /* Every method has a result, so that no caller has to ask. */
    if (member->kind == MEMBER_METHOD)
        declaration->type = name_of("");
    arena_release(&scratch);
    return declaration;
}
