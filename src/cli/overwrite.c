#include "cli/overwrite.h"

#include "lang/languages.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_file(const char *path, const struct stat *file)
{
    struct stat other;
    int code = g_str_equal(path, "-") ? fstat(STDIN_FILENO, &other) : stat(path, &other);
    return code == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_source_name(const char *name)
{
    static const char *const steer_git[] = {".git", ".gitignore", ".gitattributes", ".gitmodules", NULL};
    g_autofree char *base = g_path_get_basename(name);
    return path_filter_role(&every_source_file, base) != FILE_OTHER || g_strv_contains(steer_git, base);
}

/* Under any name: a source file in the folder may be a hard or symbolic link to `file`. */
static bool holds_as_source(const char *folder, const struct stat *file)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if ((is_source_name(name) && is_file(path, file)) ||
            (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && holds_as_source(path, file)))
            return true;
    }
    return false;
}

static bool has(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Other names in a git directory are free: hooks keep their reports there. */
static bool is_gits_own(const char *real_path)
{
    static const char *const own[] = {
        "config",    "config.worktree", "description", "hooks", "index",    "info",    "lfs",
        "logs",      "modules",         "objects",     "refs",  "reftable", "shallow", "packed-refs",
        "worktrees", "commondir",       "gitdir",      NULL};
    g_autofree char *folder = g_strdup(real_path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if ((g_strv_contains(own, slash + 1) || g_str_has_suffix(slash + 1, "HEAD")) && has(folder, "HEAD") &&
            has(folder, "objects"))
            return true;
    }
    return false;
}

/* The path need not exist yet. */
static char *real_path_of(const char *path)
{
    char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (real || g_str_equal(folder, path))
        return real ? real : g_strdup(path);
    g_autofree char *real_folder = real_path_of(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(real_folder, name, NULL);
}

static bool reads(const Command *command, const Arguments *arguments, const struct stat *file)
{
    /* `show . v1.0 > v1.0` reads no such file. */
    bool are_revisions = command->names_no_files;
    FOR_EACH (given, arguments->given) {
        if (given->option->reads_stdin && is_file("-", file))
            return true;
        if (given->option->kind != OPTION_PATH || given->option->is_output)
            continue;
        bool reads_work_tree = given->option->holds_sides && arguments->operands.count < 2;
        if (is_file(given->value, file) || (reads_work_tree && holds_as_source(given->value, file)))
            return true;
        are_revisions |= given->option->holds_sides;
    }
    FOR_EACH (operand, arguments->operands)
        if (!are_revisions && (is_file(*operand, file) || holds_as_source(*operand, file)))
            return true;
    return false;
}

bool check_output_loses_nothing(const Command *command, const Arguments *arguments, Error *error)
{
    const char *path = NULL;
    FOR_EACH (given, arguments->given)
        if (given->option->is_output)
            path = g_str_equal(given->value, "-") ? NULL : given->value;
    struct stat file;
    bool exists = (path ? stat(path, &file) : fstat(STDOUT_FILENO, &file)) == 0 && S_ISREG(file.st_mode);
    if (exists && reads(command, arguments, &file))
        return error_set(error, "%s is an input, and the output would replace it; write to another file",
                         path ? path : "standard output");
    if (!path)
        return true;
    g_autofree char *real = real_path_of(path);
    if (exists && (is_source_name(path) || is_source_name(real)))
        return error_set(error, "%s is a source file, and the output would replace it; write to another file",
                         path);
    return !is_gits_own(real) ||
           error_set(error, "%s is part of a git repository, which the output would damage; write elsewhere",
                     path);
}
