/* A module's declaration, a package's annotations, and comments that may hold code. */
#include "lang/java/scan/lexer.h"

#include <glib.h>

/* The compiler reads \u000a before it reads comments, so an escape can end one and hide code in the rest. */
static bool may_end_comment(const char *text, uint32_t length)
{
    static const char *const endings[] = {"000a", "000d", "002a", "002f"};
    for (const char *at = text, *end = text + length; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        const size_t letters = strspn(at + 1, "u");
        for (size_t i = 0; letters && i < COUNT_OF(endings); i++)
            if (g_ascii_strncasecmp(at + 1 + letters, endings[i], strlen(endings[i])) == 0)
                return true;
        at += at[1] == '\\';
    }
    return false;
}

/* Where the import or top-level type that holds the offset ends, or 0. */
static uint32_t end_of_holder(const SourceFile *file, uint32_t offset)
{
    FOR_EACH (import, file->imports)
        if (import->offset <= offset && offset < import->end)
            return import->end;
    FOR_EACH (type, file->types)
        if (!type->outer && type->header.offset <= offset && offset < type->end)
            return type->end;
    return 0;
}

TextSpanList java_remaining_code(Arena *arena, const SourceFile *file)
{
    TextSpanList rest = {0};
    uint32_t held_until = 0;
    bool in_package = false;
    for (uint32_t offset = 0;;) {
        const Lexeme word = lexeme_at(file->text, offset);
        const char *text = file->text + word.start;
        if (may_end_comment(file->text + offset, word.start - offset))
            LIST_PUSH(arena, &rest,
                      (TextSpan){offset + (uint32_t)strspn(file->text + offset, " \t\r\n"), word.start});
        if (word.kind == LEXEME_END)
            return rest;
        offset = word.end;
        if (word.start >= held_until) {
            held_until = end_of_holder(file, word.start);
            if (held_until > offset && !g_strstr_len(file->text + offset, held_until - offset, "\\u"))
                offset = held_until;
        }
        if (word.start < held_until)
            continue;
        in_package = in_package
                         ? *text != ';'
                         : word.end - word.start == strlen("package") && g_str_has_prefix(text, "package");
        if (!in_package && *text != ';')
            LIST_PUSH(arena, &rest, (TextSpan){word.start, word.end});
    }
}
