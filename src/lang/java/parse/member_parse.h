/* Parses one member on its own, inside the smallest container that suits it. */
#pragma once

#include "lang/java/parse/draft.h"
#include "lang/java/scan/outline.h"

/* See Language.parse_member and Language.unparsed_member. */
DeclarationList member_parse(Arena *arena, Grammar *grammar, const MemberText *member, const Limits *limits);
Declaration *member_unparsed(Arena *arena, const MemberText *member, Name name, const Limits *limits);
