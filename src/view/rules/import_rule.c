/* A fix replaces one node, and of two fixes for a node only one is made. So one entry replaces a file's last
 * import by itself and all the new ones. Each of those is a `transform` of a variable that is bound only if
 * the file needs it, and is otherwise empty. ast-grep finds all matches before it changes a file, so this
 * sees the old code. */
#include "view/rules/import_rule.h"

#include "base/name.h"
#include "base/table.h"
#include "base/text.h"
#include "report/formats/escape.h"
#include "report/formats/grid.h"

#include <string.h>

typedef struct NeededImport {
    const char *name;
    TextList tests; /* one for each entry that needs it */
} NeededImport;

typedef LIST(NeededImport *) NeededImportList;

typedef struct ImportLine {
    const char *text;
    const char *present; /* a regular expression for a file that has the name already */
} ImportLine;

typedef struct ImportSyntax {
    const char *language;
    const char *file, *heads, *comments; /* tests for kinds of node */
    /* `holder` is empty if the import has no dot. */
    ImportLine (*line)(Arena *arena, const char *holder, const char *name);
} ImportSyntax;

const char *regex_text(Arena *arena, const char *text)
{
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    return text_copy(arena, escaped);
}

const char *indented(Arena *arena, const char *text, int spaces)
{
    g_autoptr(GString) out = g_string_new(text);
    g_string_replace(out, "\n", arena_format(arena, "\n%*s", spaces, ""), 0);
    return text_copy(arena, out->str);
}

static ImportLine kotlin_line(Arena *arena, const char *holder, const char *name)
{
    const char *from = regex_text(arena, holder);
    return (ImportLine){arena_format(arena, "import %s.%s", holder, name),
                        arena_format(arena, "(?m)(^|;)\\s*(import %s\\.(%s|\\*)|package %s)\\s*(;|//|$)",
                                     from, regex_text(arena, name), from)};
}

static ImportLine java_line(Arena *arena, const char *holder, const char *name)
{
    ImportLine line = kotlin_line(arena, holder, name);
    line.text = arena_format(arena, "%s;", line.text);
    return line;
}

static ImportLine python_line(Arena *arena, const char *holder, const char *name)
{
    const char *word = regex_text(arena, name);
    if (!*holder)
        return (ImportLine){arena_format(arena, "import %s", name),
                            arena_format(arena, "(?m)^import (.*, *)?%s\\s*([,.#]|$)", word)};
    return (ImportLine){
        arena_format(arena, "from %s import %s", holder, name),
        arena_format(arena, "(?m)^(from %s import (\\*|(\\([^)]*|.*)\\b%s\\s*([,)#]|$))|(def|class) %s\\b)",
                     regex_text(arena, holder), word, word)};
}

static const ImportSyntax syntaxes[] = {
    {"java", "kind: program", "any: [{kind: package_declaration}, {kind: import_declaration}]",
     "any: [{kind: line_comment}, {kind: block_comment}]", java_line},
    {"kotlin", "kind: source_file", "any: [{kind: package_header}, {kind: import_list}]",
     "any: [{kind: line_comment}, {kind: multiline_comment}]", kotlin_line},
    {"python", "kind: module",
     "any: [{kind: import_statement}, {kind: import_from_statement}, {kind: future_import_statement}]",
     "kind: comment", python_line},
};

static ImportLine line_of(Arena *arena, const ImportSyntax *syntax, const char *import)
{
    const char *name = last_name(import);
    return syntax->line(arena, arena_text(arena, import, name > import ? (size_t)(name - 1 - import) : 0),
                        name);
}

static int compare_imports(const void *a, const void *b)
{
    return strcmp((*(NeededImport *const *)a)->name, (*(NeededImport *const *)b)->name);
}

static NeededImportList needed_in(Arena *arena, const ImportSyntax *syntax, ImportUserList users)
{
    NeededImportList needed = {0};
    Table by_name = {0};
    FOR_EACH (user, users) {
        if (!g_str_equal(user->language, syntax->language))
            continue;
        FOR_EACH (name, user->imports) {
            NeededImport *import = table_first(&by_name, name_of(*name).hash);
            if (!import) {
                import = arena_copy(arena, &(NeededImport){.name = *name}, sizeof *import);
                table_add(&by_name, arena, name_of(*name).hash, import);
                LIST_PUSH(arena, &needed, import);
            }
            LIST_PUSH(arena, &import->tests, arena_format(arena, "{matches: %s}", user->id));
        }
    }
    LIST_SORT(&needed, compare_imports);
    return needed;
}

static void write_utilities(GString *out, Arena *arena, const ImportSyntax *syntax, ImportUserList users,
                            NeededImportList needed)
{
    g_string_append_printf(out, "utils:\n  head: {%s}\n", syntax->heads);
    g_string_append_printf(
        out, "  last-head: {matches: head, not: {precedes: {matches: head, stopBy: {not: {%s}}}}}\n",
        syntax->comments);
    /* The two negations make it forget what its holes took, which the next one's holes would have to equal.
     */
    FOR_EACH (user, users)
        if (g_str_equal(user->language, syntax->language))
            g_string_append_printf(out, "  %s:\n    not:\n      not:\n        all:\n      %s\n", user->id,
                                   indented(arena, user->tests, 6));
    for (uint32_t i = 0; i < needed.count; i++)
        g_string_append_printf(out, "  lacks-%u: {not: {regex: %s}, has: {stopBy: end, any: [%s]}}\n", i,
                               yaml_text(arena, line_of(arena, syntax, needed.items[i]->name).present),
                               joined(arena, needed.items[i]->tests, ", "));
}

static void write_import_rule(GString *out, Arena *arena, const ImportSyntax *syntax, ImportUserList users)
{
    const NeededImportList needed = needed_in(arena, syntax, users);
    if (!needed.count)
        return;
    g_string_append_printf(out,
                           "---\nid: refminer-imports-%s\nlanguage: %s\nseverity: warning\n"
                           "message: Import what the new code needs\n",
                           syntax->language, syntax->language);
    write_utilities(out, arena, syntax, users, needed);
    g_string_append_printf(out,
                           "rule:\n  all:\n    - {matches: last-head, inside: {%s}}\n"
                           "    - {pattern: $HEAD, not: {follows: {matches: last-head, stopBy: end}}}\n"
                           "    - inside:\n        any:\n",
                           syntax->file);
    for (uint32_t i = 0; i < needed.count; i++)
        g_string_append_printf(out, "          - matches: lacks-%u\n", i);
    for (uint32_t i = 0; i < needed.count; i++)
        g_string_append_printf(
            out, "    - any: [{inside: {matches: lacks-%u, pattern: $LACKS_%u}}, {pattern: $_}]\n", i, i);
    g_string_append(out, "transform:\n"
                         "  KEPT: {replace: {source: $HEAD, replace: '^package .*', by: \"$0\\n\"}}\n");
    /* The variable holds the whole file, whose first line says how lines end. */
    for (uint32_t i = 0; i < needed.count; i++) {
        const char *line =
            arena_format(arena, "${1}\n%s", line_of(arena, syntax, needed.items[i]->name).text);
        g_string_append_printf(
            out, "  LINE_%u: {replace: {source: $LACKS_%u, replace: '(?s)^[^\\r\\n]*(\\r?).*', by: %s}}\n", i,
            i, yaml_text(arena, line));
    }
    g_string_append(out, "fix: $KEPT");
    for (uint32_t i = 0; i < needed.count; i++)
        g_string_append_printf(out, "$LINE_%u", i);
    g_string_append_c(out, '\n');
}

void write_import_rules(GString *out, Arena *arena, ImportUserList users)
{
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
        write_import_rule(out, arena, &syntaxes[i], users);
}
