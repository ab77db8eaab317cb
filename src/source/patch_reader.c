#include "source/patch_reader.h"

#include <glib.h>
#include <string.h>

#define REWRAPPED "a mail program may have re-wrapped the patch; ask for it as an attachment"

enum {
    LONGEST_PATH = 4096
};

typedef struct Reader {
    Arena *arena;
    TextLineList lines;
    uint32_t next;
    Error *error;
} Reader;

TextLineList split_lines(Arena *arena, Bytes text)
{
    TextLineList lines = {0};
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const char *line_break = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((line_break ? line_break : end) - at);
        while (length > 0 && at[length - 1] == '\r')
            length--;
        LIST_PUSH(arena, &lines, (TextLine){at, length});
        at = line_break ? line_break + 1 : end;
    }
    return lines;
}

static bool fail(Reader *self, const char *reason)
{
    return error_set(self->error, "%u: %s", MIN(self->next + 1, MAX(self->lines.count, 1)), reason);
}

static bool line_starts(const Reader *self, uint32_t index, const char *prefix)
{
    size_t length = strlen(prefix);
    return index < self->lines.count && self->lines.items[index].length >= length &&
           memcmp(self->lines.items[index].text, prefix, length) == 0;
}

static bool at(const Reader *self, const char *prefix)
{
    return line_starts(self, self->next, prefix);
}

/* If the next line has that prefix, consumes it and returns its rest. */
static char *take(Reader *self, const char *prefix)
{
    if (!at(self, prefix))
        return NULL;
    TextLine line = self->lines.items[self->next++];
    return arena_text(self->arena, line.text + strlen(prefix), line.length - strlen(prefix));
}

/* git quotes an unusual name as C does; diff puts a tab and a time after any name. NULL for /dev/null. */
static const char *plain_name(Reader *self, char *text)
{
    char *end = text[0] == '"' ? strrchr(text + 1, '"') : NULL;
    if (!end) {
        text[strcspn(text, "\t")] = '\0';
        return g_str_equal(text, "/dev/null") ? NULL : text;
    }
    *end = '\0';
    if (g_str_has_suffix(text, "\\"))
        return text;
    g_autofree char *name = g_strcompress(text + 1);
    return arena_format(self->arena, "%s", name);
}

static const char *without_first_folder(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The one path that "a/PATH" and "b/PATH", or two equal names, stand for; else NULL. */
static const char *common_path(const char *old, const char *new)
{
    if (!old || !new)
        return NULL;
    if (g_str_equal(old, new))
        return new;
    bool prefixed = strchr(old, '/') && strchr(new, '/') &&
                    g_str_equal(without_first_folder(old), without_first_folder(new));
    return prefixed ? without_first_folder(new) : NULL;
}

/* The names may hold spaces, but unless the file moved they are equally long. */
static const char *path_of_git_line(Reader *self, char *names)
{
    size_t middle = strlen(names) / 2;
    if (names[middle] != ' ')
        return NULL;
    names[middle] = '\0';
    return common_path(plain_name(self, names), plain_name(self, names + middle + 1));
}

/* "START" or "START,COUNT". */
static bool read_span(uint32_t *start, uint32_t *count, char **text)
{
    if (!g_ascii_isdigit(**text))
        return false;
    guint64 first = g_ascii_strtoull(*text, text, 10);
    guint64 second = **text == ',' ? g_ascii_strtoull(*text + 1, text, 10) : 1;
    *start = (uint32_t)first;
    *count = (uint32_t)second;
    return first <= INT32_MAX && second <= INT32_MAX;
}

static bool read_hunk_header(Hunk *hunk, Reader *self)
{
    hunk->number = self->next + 1;
    char *text = take(self, "@@ -");
    if (text && read_span(&hunk->old_start, &hunk->old_count, &text) && g_str_has_prefix(text, " +")) {
        text += 2;
        if (read_span(&hunk->new_start, &hunk->new_count, &text) && g_str_has_prefix(text, " @@"))
            return true;
    }
    self->next = hunk->number - 1;
    return fail(self, "the hunk's header is malformed; " REWRAPPED);
}

/* Anything else after a hunk is the tail of its last line, or a line that its header did not count. */
static bool may_follow_hunk(const Reader *self)
{
    static const char *const starts[] = {
        "@@ -", "diff ", "--- ", "From ", "Index: ", "Only in ", "Binary files", "commit ", "base-commit:"};
    if (self->next == self->lines.count)
        return true;
    TextLine line = self->lines.items[self->next];
    bool found =
        line.length == 0 || (line.length == 2 && at(self, "--")) || (line.length == 3 && at(self, "-- "));
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        found = found || at(self, starts[i]);
    return found;
}

static bool read_hunk(Hunk *hunk, Reader *self)
{
    if (!read_hunk_header(hunk, self))
        return false;
    for (uint32_t old = hunk->old_count, new = hunk->new_count; old > 0 || new > 0;) {
        if (self->next == self->lines.count)
            return fail(self, "the patch is cut short in the middle of a hunk");
        TextLine line = self->lines.items[self->next];
        char kind = line.length > 0 ? line.text[0] : ' '; /* editors trim an empty line's space */
        bool in_old = kind == ' ' || kind == '-';
        bool in_new = kind == ' ' || kind == '+';
        if ((!in_old && !in_new) || (in_old && old == 0) || (in_new && new == 0))
            return fail(self, "this line does not fit its hunk; " REWRAPPED);
        old -= in_old;
        new -= in_new;
        TextLine content = line.length > 0 ? (TextLine){line.text + 1, line.length - 1} : line;
        uint32_t number = ++self->next;
        bool lacks_newline = take(self, "\\") != NULL;
        LIST_PUSH(self->arena, &hunk->lines, (HunkLine){kind, content, number, lacks_newline});
    }
    return may_follow_hunk(self) || fail(self, "this line is past the end of its hunk; " REWRAPPED);
}

static bool at_file_names(const Reader *self)
{
    return at(self, "--- ") && line_starts(self, self->next + 1, "+++ ");
}

static bool read_hunks(FilePatch *file, Reader *self)
{
    if (!at(self, "@@ -"))
        return fail(self, "a hunk should start here; " REWRAPPED);
    while (at(self, "@@ -")) {
        Hunk hunk = {0};
        if (!read_hunk(&hunk, self))
            return false;
        LIST_PUSH(self->arena, &file->hunks, hunk);
    }
    return true;
}

static bool is_special_mode(const char *text)
{
    return g_str_has_suffix(text, " 120000") || g_str_has_suffix(text, " 160000");
}

/* Returns false if the next line is none of git's extended headers. */
static bool read_git_header(FilePatch *file, Reader *self)
{
    char *rest = NULL;
    if ((rest = take(self, "rename from ")) || (rest = take(self, "copy from "))) {
        file->is_copy = line_starts(self, self->next - 1, "copy");
        file->old_path = plain_name(self, rest);
    } else if ((rest = take(self, "rename to ")) || (rest = take(self, "copy to "))) {
        file->new_path = plain_name(self, rest);
    } else if ((rest = take(self, "similarity index "))) {
        file->is_move = true;
    } else if ((rest = take(self, "new file mode"))) {
        file->old_path = NULL;
        file->is_special = is_special_mode(rest);
    } else if ((rest = take(self, "deleted file mode"))) {
        file->new_path = NULL;
        file->is_special = is_special_mode(rest);
    } else if ((rest = take(self, "index "))) {
        file->is_special = file->is_special || is_special_mode(rest);
    } else if ((rest = take(self, "Binary files ")) || (rest = take(self, "GIT binary patch"))) {
        file->is_binary = true;
    }
    return rest || take(self, "old mode ") || take(self, "new mode ") || take(self, "dissimilarity index ");
}

static bool read_git_file(FilePatch *file, Reader *self)
{
    file->old_path = file->new_path = path_of_git_line(self, take(self, "diff --git "));
    uint32_t first_header = self->next;
    while (read_git_header(file, self))
        continue;
    bool is_named = file->is_move ? file->old_path && file->new_path : file->old_path || file->new_path;
    if (!is_named || (self->next == first_header && !at_file_names(self)))
        return fail(self, "the file's header is malformed; " REWRAPPED);
    if (at_file_names(self)) {
        self->next += 2;
        return read_hunks(file, self);
    }
    /* Without hunks the headers must be the whole change. */
    bool promises_hunks = line_starts(self, self->next - 1, "index ") && file->old_path && file->new_path;
    return (!promises_hunks && !at(self, "--- ")) ||
           fail(self, "the file's changes should start here; " REWRAPPED);
}

static const char *without_prefix(const char *path, const char *prefix)
{
    return path && g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path;
}

static bool read_plain_file(FilePatch *file, Reader *self)
{
    const char *old = without_prefix(plain_name(self, take(self, "--- ")), "./");
    const char *new = without_prefix(plain_name(self, take(self, "+++ ")), "./");
    const char *common = common_path(old, new);
    file->old_path = common ? common : without_prefix(old, "a/");
    file->new_path = common ? common : without_prefix(new, "b/");
    if (!read_hunks(file, self))
        return false;
    /* diff -N names both sides even of a file that only one has. */
    const Hunk *only = file->hunks.count == 1 ? file->hunks.items : NULL;
    if (file->old_path && only && only->new_start == 0 && only->new_count == 0)
        file->new_path = NULL;
    return true;
}

static bool is_usable_path(const char *path)
{
    if (!path)
        return true;
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    return strlen(path) <= LONGEST_PATH && !strstr(framed, "//") && !strstr(framed, "/../") &&
           !strstr(framed, "/./");
}

static bool pass_over_line(Reader *self)
{
    if (at(self, "diff --cc ") || at(self, "diff --combined "))
        return fail(self, "a merge's combined diff cannot be applied; use 'git diff' against one parent");
    if (at(self, "@@ -"))
        return fail(self, "this hunk has no file's header before it; " REWRAPPED);
    if (at(self, "Content-Transfer-Encoding: quoted-printable") ||
        at(self, "Content-Transfer-Encoding: base64"))
        return fail(self, "the mail is MIME-encoded; take the patch out of it with 'git mailinfo'");
    self->next++;
    return true;
}

bool patch_read(FilePatchList *out, Arena *arena, Bytes text, Error *error)
{
    *out = (FilePatchList){0};
    size_t skip = byte_order_mark_length(text.data, text.length);
    Reader reader = {arena, split_lines(arena, (Bytes){text.data + skip, text.length - skip}), 0, error};
    while (reader.next < reader.lines.count) {
        FilePatch file = {.number = reader.next + 1};
        bool is_git = at(&reader, "diff --git ");
        if (!is_git && !at_file_names(&reader)) {
            if (!pass_over_line(&reader))
                return false;
            continue;
        }
        if (!(is_git ? read_git_file(&file, &reader) : read_plain_file(&file, &reader)))
            return false;
        if (!is_usable_path(file.old_path) || !is_usable_path(file.new_path) ||
            !(file.old_path || file.new_path))
            return error_set(error, "%u: the file's path must lead down from the project's root",
                             file.number);
        LIST_PUSH(arena, out, file);
    }
    return out->count > 0 ||
           error_set(error, "1: there is no unified diff here, in UTF-8 or a like encoding; "
                            "make one with 'git diff' or 'diff -u'");
}
