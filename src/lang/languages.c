#include "lang/languages.h"

#include "lang/java/java.h"

#include <glib.h>
#include <string.h>

static const Language *const table[] = {&java_language};

const LanguageList all_languages = {table, COUNT_OF(table)};

/* These share projects with a language that is read, so a change to them must not pass for no change. */
static const char *const unread_extensions[] = {".kt", ".kts", ".scala", ".sc", ".groovy", NULL};

FileRole file_role(const char *path)
{
    if (language_of_path(&all_languages, path))
        return FILE_SOURCE;
    if (language_of_build_path(&all_languages, path))
        return FILE_BUILD;
    const char *extension = strrchr(path, '.');
    return extension && g_strv_contains(unread_extensions, extension) ? FILE_UNREAD : FILE_OTHER;
}
