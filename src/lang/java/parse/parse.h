/* Parses one member on its own, inside the smallest container that suits it. */
#pragma once

#include "lang/java/outline/outline.h"

/* See Language.parse_member and Language.unparsed_member. */
DeclarationList java_parse_member(Arena *arena, void *parser, const MemberText *member, const Limits *limits);
Declaration *java_unparsed_member(Arena *arena, const MemberText *member, Name name, const Limits *limits);
