#include "lang/languages.h"

#include "lang/java/java.h"
#include "lang/kotlin/kotlin.h"
#include "lang/python/python.h"

#include <glib.h>
#include <string.h>

static const Language *const table[] = {&java_language, &kotlin_language, &python_language};

const LanguageList all_languages = {table, COUNT_OF(table)};

/* Languages that have no folder here, and whose code calls that of one which has. */
static const struct {
    const char *extension;
    const Language *calls;
} unread[] = {
    {".scala", &java_language}, {".sc", &java_language},    {".groovy", &java_language},
    {".jsp", &java_language},   {".pyx", &python_language},
};

static const char *platform_of_path(const char *path)
{
    const Language *language = language_of_path(&all_languages, path);
    for (size_t i = 0; i < COUNT_OF(unread) && !language; i++)
        language = g_str_has_suffix(path, unread[i].extension) ? unread[i].calls : NULL;
    return language ? language->platform : "";
}

static FileRole role_in(const LanguageList *languages, const char *path)
{
    if (language_of_path(languages, path))
        return FILE_SOURCE;
    if (language_of_build_path(languages, path))
        return FILE_BUILD;
    /* Its code may use code that is read, so a change to it must not pass for no change. */
    const char *platform = platform_of_path(path);
    FOR_EACH (language, *languages)
        if (g_str_equal((*language)->platform, platform))
            return FILE_UNREAD;
    return FILE_OTHER;
}

const PathFilter every_source_file = {.languages = &all_languages, .role_in = role_in};

PathFilter filter_of_languages(Arena *arena, TextList names)
{
    LIST(const Language *) chosen = {0};
    FOR_EACH (language, all_languages)
        if (texts_hold(names, (*language)->name))
            LIST_PUSH(arena, &chosen, *language);
    PathFilter filter = every_source_file;
    if (chosen.count > 0)
        filter.languages =
            arena_copy(arena, &(LanguageList){chosen.items, chosen.count}, sizeof(LanguageList));
    return filter;
}

const Language *language_named(const char *name)
{
    FOR_EACH (language, all_languages)
        if (g_strcmp0((*language)->name, name) == 0)
            return *language;
    return NULL;
}

const char *language_title(const char *name, const char *otherwise)
{
    const Language *language = language_named(name);
    return language ? language->title : otherwise;
}

const char *language_name_at(const char *old_path, const char *new_path)
{
    return language_to_read(&all_languages, new_path ? new_path : old_path ? old_path : "")->name;
}
