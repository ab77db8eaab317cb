#include "source/patch/reader.h"

#include <glib.h>
#include <string.h>

#define REWRAPPED "a mail program may have re-wrapped the patch; ask for it as an attachment"

enum {
    LONGEST_PATH = 4096,
    MOST_FILES = 200000, /* a series of mails counts a file once for each */
};

typedef struct PatchReader {
    Arena *arena;
    TextLineList lines;
    uint32_t next;
    uint32_t diff;   /* as in FilePatch */
    bool in_message; /* of a mail, before its diff */
    Error *error;
} PatchReader;

bool path_leads_down(const char *path)
{
    g_autofree char *framed = g_strconcat("/", path, "/", NULL);
    return strlen(path) <= LONGEST_PATH && !strstr(framed, "//") && !strstr(framed, "/../") &&
           !strstr(framed, "/./");
}

bool split_lines(TextLineList *out, Arena *arena, Bytes text)
{
    uint32_t most = 1;
    for (const char *at = text.data; (at = memchr(at, '\n', text.length - (size_t)(at - text.data))); at++)
        if (most++ > MOST_PATCH_LINES)
            return false;
    *out = (TextLineList){ARENA_ARRAY(arena, TextLine, most), 0, most};
    for (const char *at = text.data, *end = at + text.length; at < end;) {
        const char *line_break = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((line_break ? line_break : end) - at);
        while (length > 0 && at[length - 1] == '\r')
            length--;
        LIST_PUSH(arena, out, (TextLine){at, length});
        at = line_break ? line_break + 1 : end;
    }
    return true;
}

static bool fail(PatchReader *self, const char *reason)
{
    return error_set(self->error, "%u: %s", MIN(self->next + 1, MAX(self->lines.count, 1)), reason);
}

static bool line_starts(const PatchReader *self, uint32_t index, const char *prefix)
{
    size_t length = strlen(prefix);
    return index < self->lines.count && self->lines.items[index].length >= length &&
           memcmp(self->lines.items[index].text, prefix, length) == 0;
}

static bool at(const PatchReader *self, const char *prefix)
{
    return line_starts(self, self->next, prefix);
}

/* If the next line has that prefix, consumes it and returns its rest, trimmed. */
static char *take(PatchReader *self, const char *prefix)
{
    if (!at(self, prefix))
        return NULL;
    const TextLine line = self->lines.items[self->next++];
    const TextLine rest = line_trimmed((TextLine){line.text + strlen(prefix), line.length - strlen(prefix)});
    return arena_text(self->arena, rest.text, rest.length);
}

/* git quotes an unusual name as C does; diff puts a tab and a time after any name. NULL for /dev/null. */
static const char *plain_name(PatchReader *self, char *text)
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
static const char *path_of_git_line(PatchReader *self, char *names)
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

static bool read_hunk_header(Hunk *hunk, PatchReader *self)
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

static bool is_only_spaces(TextLine line)
{
    return line.length > 0 && line_trimmed(line).length == 0;
}

/* Anything else after a hunk is the tail of its last line, or a line that its header did not count. A line of
 * spaces may be either, so what follows it decides. */
static bool may_follow_hunk(const PatchReader *self)
{
    static const char *const starts[] = {"@@ -",    "diff ",   "--- ",        "From ",
                                         "Index: ", "commit ", "base-commit:"};
    uint32_t next = self->next;
    while (next < self->lines.count && is_only_spaces(self->lines.items[next]))
        next++;
    if (next == self->lines.count)
        return true;
    const TextLine line = line_trimmed(self->lines.items[next]);
    bool found = line.length == 0 || (line.length == 2 && line_starts(self, next, "--")) ||
                 (next > self->next && !strchr(" +-", *line.text)) ||
                 starts_like_omission(line.text, line.length);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        found = found || line_starts(self, next, starts[i]);
    return found;
}

static bool read_hunk(Hunk *hunk, PatchReader *self)
{
    if (!read_hunk_header(hunk, self))
        return false;
    hunk->lines.capacity = MIN(hunk->old_count + hunk->new_count, self->lines.count - self->next);
    hunk->lines.items = ARENA_ARRAY(self->arena, HunkLine, hunk->lines.capacity);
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

static bool at_file_names(const PatchReader *self)
{
    return at(self, "--- ") && line_starts(self, self->next + 1, "+++ ");
}

static bool read_hunks(FilePatch *file, PatchReader *self)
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

/* A header that has a mode ends with it. */
static void read_mode(FilePatch *file, const char *header)
{
    const char *space = strrchr(header, ' ');
    const ChildKind kind = space ? kind_of_mode((unsigned)g_ascii_strtoull(space, NULL, 8)) : CHILD_FILE;
    if (kind == CHILD_LINK || kind == CHILD_SUBMODULE)
        file->kind = kind;
}

/* Returns false if the next line is none of git's extended headers. */
static bool read_git_header(FilePatch *file, PatchReader *self)
{
    char *rest = NULL;
    if ((rest = take(self, "rename from ")) || (rest = take(self, "copy from "))) {
        file->is_copy = line_starts(self, self->next - 1, "copy");
        file->is_move = true;
        file->old_path = plain_name(self, rest);
    } else if ((rest = take(self, "rename to ")) || (rest = take(self, "copy to "))) {
        file->new_path = plain_name(self, rest);
    } else if ((rest = take(self, "new file mode"))) {
        file->old_path = NULL;
        read_mode(file, rest);
    } else if ((rest = take(self, "deleted file mode"))) {
        file->new_path = NULL;
        read_mode(file, rest);
    } else if ((rest = take(self, "index ")) || (rest = take(self, "new mode"))) {
        read_mode(file, rest);
    } else if ((rest = take(self, "Binary files ")) || (rest = take(self, "GIT binary patch"))) {
        file->is_binary = true;
    }
    return rest || take(self, "old mode ") || take(self, "similarity index ") ||
           take(self, "dissimilarity index ");
}

/* git goes by these names where they differ from the header's, so such a patch would edit another file. */
static bool names_same_file(PatchReader *self, const char *prefix, const char *path)
{
    const char *name = plain_name(self, take(self, prefix));
    return name && path ? g_str_equal(name, path) || g_str_equal(without_first_folder(name), path)
                        : name == path;
}

static bool makes_empty_file(TextLine index_line)
{
    return g_strstr_len(index_line.text, (gssize)index_line.length, "..e69d") !=
           NULL; /* the empty blob's id */
}

static bool read_git_file(FilePatch *file, PatchReader *self)
{
    file->old_path = file->new_path = path_of_git_line(self, take(self, "diff --git "));
    uint32_t first_header = self->next;
    while (read_git_header(file, self))
        continue;
    bool is_named = file->is_move ? file->old_path && file->new_path : file->old_path || file->new_path;
    if (!is_named && !file->is_move && at_file_names(self) && line_starts(self, self->next - 1, "index "))
        return fail(self, "the two sides have different paths, as from 'git diff --no-index'; make the patch "
                          "with 'diff -ruN'");
    if (!is_named || (self->next == first_header && !at_file_names(self)))
        return fail(self, "the file's header is malformed; " REWRAPPED);
    if (at_file_names(self)) {
        const bool agree =
            names_same_file(self, "--- ", file->old_path) && names_same_file(self, "+++ ", file->new_path);
        return agree ? read_hunks(file, self)
                     : error_set(self->error, "%u: the file's header names two different files; " REWRAPPED,
                                 file->number);
    }
    /* Without hunks the headers must be the whole change. */
    bool promises_hunks = line_starts(self, self->next - 1, "index ") && file->new_path &&
                          (file->old_path || !makes_empty_file(self->lines.items[self->next - 1]));
    return (!promises_hunks && !at(self, "--- ")) ||
           fail(self, "the file's changes should start here; " REWRAPPED);
}

static const char *without_prefix(const char *path, const char *prefix)
{
    return path && g_str_has_prefix(path, prefix) ? path + strlen(prefix) : path;
}

/* In a copy from a terminal, spaces stand for the tab before the time. */
static const char *take_plain_name(PatchReader *self, const char *prefix)
{
    char *text = take(self, prefix);
    if (!strchr(text, '\t') && strchr(text, ':')) {
        g_auto(GStrv) parts = g_regex_split_simple(" \\d{4}-\\d\\d-\\d\\d \\d\\d:", text, G_REGEX_RAW, 0);
        text[strlen(parts[0] ? parts[0] : "")] = '\0';
    }
    return without_prefix(plain_name(self, g_strchomp(text)), "./");
}

static bool read_plain_file(FilePatch *file, PatchReader *self)
{
    const char *old = take_plain_name(self, "--- ");
    const char *new = take_plain_name(self, "+++ ");
    const bool is_outside = (old && !path_leads_down(old)) || (new && !path_leads_down(new));
    const char *common = is_outside ? NULL : common_path(old, new);
    file->given_names[0] = common ? NULL : old;
    file->given_names[1] = common ? NULL : new;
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

static bool at_coloured_hunk(const PatchReader *self)
{
    const TextLine line = self->lines.items[self->next];
    return at(self, "\033[") && g_strstr_len(line.text, (gssize)line.length, "m@@ -");
}

/* A whole diff in one line would otherwise pass for a remark on the file that its last word names. */
static bool at_joined_lines(const PatchReader *self)
{
    const TextLine line = self->lines.items[self->next];
    const bool starts_diff =
        at(self, "diff -") || at(self, "Index: ") || starts_like_omission(line.text, line.length);
    return g_strstr_len(line.text, (gssize)line.length, starts_diff ? "@@ -" : "\r@@ -");
}

/* diff and Subversion name each file on a line of its own, whatever form its changes then take. */
static const char *file_without_hunks(PatchReader *self)
{
    const bool is_diff = at(self, "diff -") && !line_starts(self, self->next + 1, "--- ");
    const bool is_binary = at(self, "Index: ") && line_starts(self, self->next + 2, "Cannot display");
    const TextLine line = line_trimmed(self->lines.items[self->next]);
    if (!is_diff && !is_binary)
        return NULL;
    char *text = arena_text(self->arena, line.text, line.length);
    char *space = strrchr(text, ' ');
    char *quoted = g_str_has_suffix(text, "\"") ? g_strrstr(text, " \"") : NULL;
    return plain_name(self, quoted ? quoted + 1 : space ? space + 1 : text);
}

/* A mail's message is prose, so there only a line that names a source file counts. */
static void note_omission(Patch *out, PatchReader *self)
{
    const TextLine line = line_trimmed(self->lines.items[self->next]);
    Omission omission = {.path = self->in_message ? NULL : file_without_hunks(self),
                         .remedy = "make the patch with 'diff -ruN --text'"};
    if (!omission.path &&
        !(starts_like_omission(line.text, line.length) &&
          omission_read(&omission, self->arena, arena_text(self->arena, line.text, line.length))))
        return;
    omission.number = self->next + 1;
    omission.may_be_folder &= !self->in_message;
    LIST_PUSH(self->arena, &out->omissions, omission);
}

static bool pass_over_line(Patch *out, PatchReader *self)
{
    if (at_coloured_hunk(self))
        return fail(self, "the diff is coloured; make it with --no-color or --color=never");
    if (at_joined_lines(self))
        return fail(self,
                    "the patch has lost its line breaks, or has only CRs for them; save it with LF or CRLF");
    if (at(self, "diff --cc ") || at(self, "diff --combined "))
        return fail(self, "a merge's combined diff cannot be applied; use 'git diff' against one parent");
    if (at(self, "@@ -"))
        return fail(self, "this hunk has no file's header before it; " REWRAPPED);
    if (at(self, "Content-Transfer-Encoding: quoted-printable") ||
        at(self, "Content-Transfer-Encoding: base64"))
        return fail(self, "the mail is MIME-encoded; take the patch out of it with 'git mailinfo'");
    if (at(self, "Subject: "))
        self->in_message = true;
    else if (at(self, "---") && line_trimmed(self->lines.items[self->next]).length == strlen("---"))
        self->in_message = false;
    self->diff += at(self, "From ") || at(self, "Subject: ") || at(self, "commit ");
    note_omission(out, self);
    self->next++;
    return true;
}

bool patch_read(Patch *out, Arena *arena, Bytes text, Error *error)
{
    *out = (Patch){0};
    size_t skip = byte_order_mark_length(text.data, text.length);
    PatchReader reader = {.arena = arena, .error = error};
    if (!split_lines(&reader.lines, arena, (Bytes){text.data + skip, text.length - skip}))
        return error_set(error, "%d: the patch is over the limit of %d lines", MOST_PATCH_LINES + 1,
                         MOST_PATCH_LINES);
    while (reader.next < reader.lines.count) {
        FilePatch file = {.number = reader.next + 1, .diff = reader.diff};
        bool is_git = at(&reader, "diff --git ");
        if (!is_git && !at_file_names(&reader)) {
            if (!pass_over_line(out, &reader))
                return false;
            continue;
        }
        if (!(is_git ? read_git_file(&file, &reader) : read_plain_file(&file, &reader)))
            return false;
        if (out->files.count == MOST_FILES)
            return error_set(error, "%u: the patch is over the limit of %d files", file.number, MOST_FILES);
        reader.in_message = false;
        LIST_PUSH(arena, &out->files, file);
    }
    return out->files.count > 0 || (out->omissions.count > 0 && !reader.in_message) ||
           error_set(error, "1: there is no unified diff here, in UTF-8 or a like encoding; "
                            "make one with 'git diff' or 'diff -u'");
}
