/* Finds a Java file's types and the spans of their members. */
#pragma once

#include "lang/java/grammar/grammar.h"

/* OutlineMember.container: what a member is parsed inside. */
typedef enum Container {
    IN_CLASS,
    IN_ANNOTATION,
    IN_ENUM,       /* a constant */
    IN_COMPONENTS, /* of a record */
    IN_FILE,       /* a type's header */
} Container;

/* See Language.outline. */
void java_outline(Outline *self, void *parser, const Limits *limits, bool parse_whole);
