/* Parses one member on its own. */
#pragma once

#include "lang/kotlin/outline/outline.h"

/* See the fields of Language with these names. */
void *kotlin_parser_new(void);
DeclarationList kotlin_parse_member(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits);
Declaration *kotlin_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits);
const char *kotlin_exact_type(Arena *arena, const Member *member, const Node *type);
WrittenTypeList kotlin_declared_types(Arena *arena, const Member *member);
/* As a type is written, with its `?`s. */
Name exact_type_name(Arena *arena, const Phrases *phrases, TokenRange range);
