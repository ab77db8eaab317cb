/* The entry of an ast-grep rule file that adds the imports which the other entries' new code needs. */
#pragma once

#include "base/list.h"

#include <glib.h>

/* An entry that rewrites code. */
typedef struct ImportUser {
    const char *id;
    const char *language;
    const char *tests; /* the lines of a YAML list that matches just the code which it rewrites */
    TextList imports;
} ImportUser;

typedef LIST(ImportUser) ImportUserList;

/* Appends an entry for each language that has users. */
void write_import_rules(GString *out, Arena *arena, ImportUserList users);

const char *regex_text(Arena *arena, const char *text);
/* Indents each line but the first. */
const char *indented(Arena *arena, const char *text, int spaces);
