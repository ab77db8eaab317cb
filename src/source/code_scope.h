/* Whether a file is main, test or generated code. */
#pragma once

#include "base/text.h"

typedef enum CodeScope {
    SCOPE_MAIN,
    SCOPE_TEST,
    SCOPE_GENERATED, /* tests too, if a program wrote them */
    SCOPE_COUNT,
} CodeScope;

#define SCOPE_NAMES "main|test|generated"

/* What .gitattributes says of `linguist-generated`. */
typedef enum GeneratedAttribute {
    ATTRIBUTE_UNSPECIFIED,
    ATTRIBUTE_SET,
    ATTRIBUTE_UNSET,
} GeneratedAttribute;

const char *scope_name(CodeScope scope);
/* `name` may be NULL. */
bool scope_named(CodeScope *out, const char *name);
/* By the conventions of Maven and Gradle, and else by the names of its folders and its own. */
CodeScope scope_of_path(const char *path);
/* Generated or not. */
bool path_is_test(const char *path);
/* `text` is the file's, or NULL if it could not be read. The attribute overrules all other signs. */
CodeScope scope_of_file(const char *path, const char *text, GeneratedAttribute attribute);
