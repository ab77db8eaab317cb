/* Finds a Kotlin file's types and the spans of their members. What lies at the top of the file belongs to a
 * module. A primary constructor is a member that lies in its class's header, and each property that it
 * declares is one that lies in the constructor. In a script, neighbouring statements make one initializer. */
#pragma once

#include "lang/kotlin/scan/phrases.h"
#include "lang/syntax/outlining.h"

const struct TSLanguage *tree_sitter_kotlin(void);

/* OutlineMember.container. */
typedef enum KotlinContainer {
    IN_BODY,
    IN_HEADER,
    IN_SCRIPT, /* of a run of statements */
} KotlinContainer;

#define STATEMENTS_NAME "<module>"

bool is_script_path(const char *path);

/* See Language.outline and Language.remaining_code. */
void kotlin_outline(Outline *self, void *parser, const Limits *limits, bool parse_whole);
TextSpanList kotlin_remaining_code(Arena *arena, const SourceFile *file);
