/* Parses one member on its own, inside the smallest container that suits it. */
#pragma once

#include "lang/java/parse/draft.h"
#include "lang/java/scan/outline.h"

typedef enum Container {
    IN_CLASS,
    IN_ANNOTATION,
    IN_ENUM,       /* a constant */
    IN_COMPONENTS, /* of a record */
    IN_FILE,       /* a type's header */
} Container;

typedef struct MemberText {
    const char *text; /* from the member's first token to the end of its file */
    uint32_t length;  /* of the member */
    Container container;
    MemberKind kind;
} MemberText;

/* One declaration, or one for each field. A body that is too large or holds a syntax error is left opaque.
 * Empty if not even the header parses. */
DeclarationList member_parse(Arena *arena, Grammar *grammar, const MemberText *member, const Limits *limits);
/* A declaration that has only its name and its tokens. */
Declaration *member_unparsed(Arena *arena, const MemberText *member, Name name, const Limits *limits);
