/* Parses one member on its own, within the limits, and keeps its header where its body cannot be had. */
#pragma once

#include "lang/syntax/draft.h"

typedef struct MemberRules {
    Tokens (*tokens)(Arena *arena, const char *text, uint32_t length);
    /* Sets the request's prefix and suffix. */
    void (*enclose)(ParseRequest *request, const MemberText *member);
    /* Sets the request to leave out the member's body or initializer. Returns false if it has none. */
    bool (*elide_body)(ParseRequest *request, const MemberText *member);
    /* The member's syntax node, or NULL if the tokens are not exactly one member. */
    const SyntaxNode *(*parse)(Arena *scratch, Parser *parser, const ParseRequest *request,
                               const MemberText *member);
    void (*convert)(Draft *draft, const SyntaxNode *syntax, const MemberText *member);
    const BindRules *bind;
} MemberRules;

/* See Language.parse_member and Language.unparsed_member. */
DeclarationList member_parse(const MemberRules *rules, Arena *arena, Parser *parser, const MemberText *member,
                             const Limits *limits);
Declaration *member_unparsed(const MemberRules *rules, Arena *arena, const MemberText *member, Name name,
                             const Limits *limits);
