#include "view/site/folder/manifest.h"

#include "base/name.h"
#include "base/text.h"
#include "report/files/files.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum {
    NAME_OFFSET = 17, /* in a line, after the hash and a space */
    MOST_MANIFEST_BYTES = 1 << 30,
};

static const char heading[] = "`refminer site` wrote these files, and replaces those that are unchanged.\n";

Manifest *manifest_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static char *line_for(const char *name, const char *text, size_t length)
{
    return g_strdup_printf("%016" PRIx64 " %s", hash_bytes(text, length), name);
}

void manifest_add(Manifest *self, const char *name, const char *text, size_t length)
{
    g_hash_table_add(self, line_for(name, text, length));
}

/* NULL for a link, a pipe, or anything else that `site` never writes. */
static GMappedFile *map_ordinary_file(struct stat *status, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_ordinary = lstat(path, status) == 0 && S_ISREG(status->st_mode) && status->st_size > 0;
    return is_ordinary ? g_mapped_file_new(path, FALSE, NULL) : NULL;
}

bool manifest_vouches_for(Manifest *self, const char *folder, const char *name)
{
    struct stat status;
    g_autoptr(GMappedFile) file = map_ordinary_file(&status, folder, name);
    g_autofree char *line =
        file ? line_for(name, g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : NULL;
    return line && g_hash_table_contains(self, line);
}

static bool has_first_release_content(const char *text, size_t length)
{
    static const char footer[] = "<footer>Made by refminer 0.1.0</footer>\n</body>\n</html>\n";
    const uint64_t style_sheet = 0xdce854a467288e08U, script = 0xb7abe1c912ade77bU,
                   hash = hash_bytes(text, length);
    return hash == style_sheet || hash == script ||
           (length >= strlen(footer) && memcmp(text + length - strlen(footer), footer, strlen(footer)) == 0);
}

/* Version 0.1.0 listed nothing. Its files are known by their content, and by not having been written to
 * since it moved its marker into place. */
static void add_first_release_files(Manifest *self, const char *folder, const char *name,
                                    struct timespec moved)
{
    struct stat status;
    g_autoptr(GMappedFile) file = map_ordinary_file(&status, folder, name);
    if (file) {
        const char *text = g_mapped_file_get_contents(file);
        bool is_untouched = status.st_mtim.tv_sec != moved.tv_sec ? status.st_mtim.tv_sec < moved.tv_sec
                                                                  : status.st_mtim.tv_nsec <= moved.tv_nsec;
        if (is_untouched && has_first_release_content(text, g_mapped_file_get_length(file)))
            manifest_add(self, name, text, g_mapped_file_get_length(file));
        return;
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GDir) entries = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *child = g_build_filename(name, entry, NULL);
        add_first_release_files(self, folder, child, moved);
    }
}

bool manifest_read(Manifest *self, const char *folder, Error *error)
{
    static const char *const first_release_entries[] = {"site.css",      "site.js",     "commits",   "types",
                                                        "mappings.html", "across.html", "index.html"};
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL);
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return error_set(error, "%s is not from `refminer site`; give -o another folder", path);
    Arena arena = {0};
    Bytes text;
    bool ok = read_whole_file(&text, &arena, path, MOST_MANIFEST_BYTES, error) &&
              text_prepare(&text, &arena, NULL, error);
    if (ok && strstr(text.data, "wrote this folder's pages"))
        for (size_t i = 0; i < COUNT_OF(first_release_entries); i++)
            add_first_release_files(self, folder, first_release_entries[i], status.st_ctim);
    /* The list may come from elsewhere, with a published site, so no name may lead out of the folder. */
    for (char *rest = ok ? (char *)text.data : NULL, *line; (line = strsep(&rest, "\n"));)
        if (strspn(line, "0123456789abcdef") == NAME_OFFSET - 1 && line[NAME_OFFSET - 1] == ' ' &&
            !strstr(line, ".."))
            g_hash_table_add(self, g_strdup(line));
    arena_release(&arena);
    return ok;
}

GPtrArray *manifest_names(Manifest *self)
{
    GPtrArray *names = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, self);
    for (void *line; g_hash_table_iter_next(&each, &line, NULL);)
        g_ptr_array_add(names, (char *)line + NAME_OFFSET);
    g_ptr_array_sort(names, texts_compare);
    return names;
}

static void write_lines(GString *out, Manifest *self)
{
    g_autoptr(GPtrArray) names = manifest_names(self);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(out, "%s\n", (const char *)names->pdata[i] - NAME_OFFSET);
}

bool manifest_write(Manifest *self, Manifest *also, const char *folder, Error *error)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL);
    Output output;
    if (!output_open(&output, path, error))
        return false;
    g_autoptr(GString) text = g_string_new(heading);
    write_lines(text, self);
    if (also)
        write_lines(text, also);
    output_write(&output, text->str, text->len);
    return output_finish(&output, error);
}
