/* What is found out about a Python file without a parse. */
#pragma once

#include "lang/python/scan/lexer.h"
#include "lang/syntax/outlining.h"

/* An OutlineMember's `container`. */
typedef enum PythonPlace {
    PLACE_MODULE,
    PLACE_CLASS,
    PLACE_METHOD, /* an attribute that a method sets through `self` */
} PythonPlace;

/* See the fields of Language with these names. A file's first type is its module. Indentation alone ends a
 * member, so the scan never needs the parser. */
void python_outline(Outline *outline, void *parser, const Limits *limits, bool parse_whole);
const char *python_package_of_path(Arena *arena, const char *path);
const char *python_source_of_method(Arena *arena, const char *method, TypeKind owner);
TextSpanList python_remaining_code(Arena *arena, const SourceFile *file);

/* The name of the MEMBER_INITIALIZER that a run of statements makes, by its first one. */
Name statements_name(const char *text, PythonPlace place);

/* Adds what a line imports. A path is as written, so a relative one starts with dots. For `import a.b`, both
 * the path and `last` are "a.b". Returns false if it is no import. */
bool read_imports(Outline *outline, LogicalLine line);
