#include "source/patch/omission.h"

#include "base/list.h"

#include <glib.h>
#include <string.h>

#define WHOLE_DIFF "make the patch with 'diff -ruN'"
#define TEXT_DIFF "make the patch with --text"

/* The path lies between `start` and the first `end`. After "Only in" the name follows it. */
static const struct {
    const char *start, *end, *remedy;
    bool may_be_folder;
} forms[] = {
    {"Only in ", ": ", WHOLE_DIFF, true},
    {"Common subdirectories: ", " and ", WHOLE_DIFF, true},
    {"File ", " is a ", "make the patch with 'git diff'", true},
    {"Symbolic links ", " and ", "make the patch with 'git diff'", true},
    {"Submodule ", " ", "make the patch with --submodule=short", true},
    {"Files ", " and ", WHOLE_DIFF, false},
    {"Binary files /dev/null and ", " differ", TEXT_DIFF, false},
    {"Binary files ", " and ", TEXT_DIFF, false},
    {"Binary file ", " has changed", TEXT_DIFF, false},
};

bool starts_like_omission(const char *line, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (length > strlen(forms[i].start) && memcmp(line, forms[i].start, strlen(forms[i].start)) == 0)
            return true;
    return false;
}

/* Newer versions of diff quote an unusual name as a shell does. */
static const char *unquoted(Arena *arena, const char *text, size_t length)
{
    const bool is_quoted = length > 1 && strchr("'\"", *text) && text[length - 1] == *text;
    text += is_quoted;
    length -= is_quoted ? 2 : 0;
    while (length > 0 && text[length - 1] == '/')
        length--;
    return arena_text(arena, text, length);
}

bool omission_read(Omission *out, Arena *arena, const char *line)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *path = g_str_has_prefix(line, forms[i].start) ? line + strlen(forms[i].start) : NULL;
        const char *end = path ? strstr(path, forms[i].end) : NULL;
        if (!end)
            continue;
        *out = (Omission){.path = unquoted(arena, path, (size_t)(end - path)),
                          .remedy = forms[i].remedy,
                          .may_be_folder = forms[i].may_be_folder};
        if (g_str_equal(forms[i].end, ": "))
            out->path = arena_format(arena, "%s/%s", out->path, unquoted(arena, end + 2, strlen(end + 2)));
        return true;
    }
    return false;
}
