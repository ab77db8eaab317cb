/* What belongs to a file as a whole: its name, and the code outside its members. */
#include "lang/python/scan/scan.h"

#include <glib.h>

/* Reports name a module by its path below its source folder, as RefactoringMiner does. That is the last
 * folder with one of the usual names, or else the outermost. A stub's name differs from its module's, and
 * cannot be another's. */
const char *python_package_of_path(Arena *arena, const char *path)
{
    static const char *const source_folders[] = {"src/", "tests/", "test/"};
    const char *start = path;
    for (const char *folder = path, *slash; (slash = strchr(folder, '/')); folder = slash + 1)
        for (size_t i = 0; i < COUNT_OF(source_folders); i++)
            if (folder == path || g_str_has_prefix(folder, source_folders[i]))
                start = slash + 1;
    const char *extension = strrchr(start, '.');
    const size_t length = extension && !strchr(extension, '/') ? (size_t)(extension - start) : strlen(start);
    const char *name = g_strdelimit(arena_text(arena, start, length), "/", '.');
    return g_str_has_suffix(path, ".pyi") ? arena_format(arena, "%s-stub", name) : name;
}

/* The name in a `coding:` comment of the first two lines. Empty for the default, UTF-8. */
static TextSpan declared_encoding(const char *text)
{
    g_autoptr(GRegex) comment = g_regex_new(
        "\\A(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*+(?!(?i)utf[-_]?8)([-\\w.]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0;
    if (g_regex_match(comment, text, 0, &match))
        g_match_info_fetch_pos(match, 1, &start, &end);
    return (TextSpan){(uint32_t)start, (uint32_t)end};
}

/* Docstrings count as comments, but a module may use its own as data. */
TextSpanList python_remaining_code(Arena *arena, const SourceFile *file)
{
    TextSpanList spans = {0};
    const TextSpan encoding = g_str_is_ascii(file->text) ? (TextSpan){0} : declared_encoding(file->text);
    if (encoding.end)
        LIST_PUSH(arena, &spans, encoding);
    const Lexeme first = python_lexeme_at(file->text, 0);
    if (first.kind == LEXEME_LITERAL && strstr(file->text, "__doc__"))
        LIST_PUSH(arena, &spans, (TextSpan){first.start, first.end});
    return spans;
}

/* The method's first line has lost its indentation. If that line is a decorator, the next one still has it.
 */
const char *python_source_of_method(Arena *arena, const char *method, TypeKind owner)
{
    if (owner == TYPE_MODULE)
        return method;
    const uint32_t second = logical_line_at(method, logical_line_at(method, 0).end).start;
    return arena_format(arena, "class Holder:\n%*s%s",
                        *method == '@' ? (int)indent_before(method, second) : 1, "", method);
}
