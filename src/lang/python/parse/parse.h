/* Parses a member of a Python file. See the fields of Language with these names. */
#pragma once

#include "model/language.h"

void *python_parser_new(void);
DeclarationList python_parse_member(Arena *arena, void *parser, const MemberText *member,
                                    const Limits *limits);
Declaration *python_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits);
WrittenTypeList python_declared_types(Arena *arena, const Member *member);
