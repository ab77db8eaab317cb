#include "source/patch.h"

#include "base/name.h"
#include "base/table.h"
#include "source/overlay.h"
#include "source/patch_reader.h"
#include "source/snapshot_internal.h"

#include <glib.h>
#include <string.h>

typedef struct Patcher {
    Arena *arena;
    Snapshot *base;
    RoleOfPath role_of;
    Table edited;      /* path to OverlayFile: what earlier parts of the patch left */
    PointerList edits; /* the same, in order */
    Error *error;
} Patcher;

/* `out->data` is NULL if there is no such file. */
static bool current_content(Bytes *out, Patcher *self, const char *path)
{
    const OverlayFile *edit = table_first(&self->edited, name_of(path).hash);
    *out = edit ? edit->content : (Bytes){0};
    Entry entry;
    return edit || (snapshot_look_up(&entry, self->arena, self->base, path, self->error) &&
                    (!entry.path || entry.is_folder ||
                     snapshot_read(out, self->arena, self->base, &entry, SIZE_MAX, self->error)));
}

static void set_content(Patcher *self, const char *path, Bytes content)
{
    OverlayFile *edit = table_first(&self->edited, name_of(path).hash);
    if (!edit) {
        edit = ARENA_NEW(self->arena, OverlayFile);
        table_add(&self->edited, self->arena, name_of(path).hash, edit);
        LIST_PUSH(self->arena, &self->edits, edit);
    }
    *edit = content.data ? edit_of_bytes(path, content) : (OverlayFile){.path = path, .removed = true};
}

/* The first of the hunk's old lines that the file lacks if the hunk starts at `place`; NULL if it fits. */
static const HunkLine *first_misfit(const Hunk *hunk, TextLineList lines, uint64_t place)
{
    FOR_EACH (line, hunk->lines) {
        if (line->kind == '+')
            continue;
        if (place >= lines.count || lines.items[place].length != line->content.length ||
            memcmp(lines.items[place].text, line->content.text, line->content.length) != 0)
            return line;
        place++;
    }
    return NULL;
}

/* As in git, a hunk with context on one side only belongs at that end of the file. */
static bool fits(const Hunk *hunk, TextLineList lines, int64_t place, uint32_t earliest)
{
    if (place < earliest || place + hunk->old_count > lines.count)
        return false;
    bool leads = hunk->lines.count > 0 && hunk->lines.items[0].kind == ' ';
    bool trails = hunk->lines.count > 0 && hunk->lines.items[hunk->lines.count - 1].kind == ' ';
    if ((leads && !trails && place + hunk->old_count != lines.count) ||
        (trails && !leads && hunk->old_start == 1 && place != 0))
        return false;
    return !first_misfit(hunk, lines, (uint64_t)place);
}

/* The nearest place to `expected` where it fits, or -1. With no old lines there is nothing to search by. */
static int64_t find_place(const Hunk *hunk, TextLineList lines, int64_t expected, uint32_t earliest)
{
    if (hunk->old_count == 0)
        return fits(hunk, lines, expected, earliest) ? expected : -1;
    expected = CLAMP(expected, 0, (int64_t)lines.count);
    for (int64_t distance = 0; distance <= lines.count; distance++) {
        if (fits(hunk, lines, expected + distance, earliest))
            return expected + distance;
        if (fits(hunk, lines, expected - distance, earliest))
            return expected - distance;
    }
    return -1;
}

/* Lines that stay keep their own endings, and added ones get the file's. */
typedef struct Rewrite {
    GString *out;
    Bytes old;
    TextLineList lines;
    const char *ending;
    uint32_t next;
} Rewrite;

static void keep_lines(Rewrite *self, uint32_t end)
{
    if (end <= self->next || !self->lines.items)
        return;
    const char *from = self->lines.items[self->next].text;
    const char *to =
        end < self->lines.count ? self->lines.items[end].text : self->old.data + self->old.length;
    g_string_append_len(self->out, from, to - from);
    self->next = end;
}

static void apply_hunk(Rewrite *self, const Hunk *hunk)
{
    FOR_EACH (line, hunk->lines) {
        if (line->kind == ' ') {
            keep_lines(self, self->next + 1);
        } else if (line->kind == '-') {
            self->next++;
        } else {
            if (self->out->len > 0 && self->out->str[self->out->len - 1] != '\n')
                g_string_append(self->out, self->ending);
            g_string_append_len(self->out, line->content.text, (gssize)line->content.length);
            g_string_append(self->out, line->lacks_newline ? "" : self->ending);
        }
    }
}

static bool apply_hunks(Bytes *content, Patcher *self, const FilePatch *file, const char *path)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Rewrite rewrite = {.out = out, .old = *content, .lines = split_lines(self->arena, *content)};
    const TextLine *first = rewrite.lines.items;
    rewrite.ending = first && first->text[first->length] == '\r' ? "\r\n" : "\n";
    int64_t drift = 0;
    FOR_EACH (hunk, file->hunks) {
        int64_t stated = (int64_t)hunk->old_start - (hunk->old_count > 0);
        int64_t place = find_place(hunk, rewrite.lines, stated + drift, rewrite.next);
        if (place < 0) {
            const HunkLine *misfit = first_misfit(hunk, rewrite.lines, (uint64_t)MAX(stated + drift, 0));
            return error_set(
                self->error,
                "%u: the hunk does not apply to %s at line %u; the patch is for another version, or "
                "a mail program has changed its spaces or line breaks",
                misfit ? misfit->number : hunk->number, path, hunk->old_start);
        }
        drift = place - stated;
        keep_lines(&rewrite, (uint32_t)place);
        apply_hunk(&rewrite, hunk);
    }
    keep_lines(&rewrite, rewrite.lines.count);
    *content = (Bytes){arena_text(self->arena, out->str, out->len), out->len};
    return true;
}

static bool refuse(Patcher *self, const FilePatch *file, const char *path, const char *reason)
{
    return error_set(self->error, "%u: %s %s", file->number, path, reason);
}

static bool apply_file(Patcher *self, const FilePatch *file)
{
    const char *from = file->old_path;
    const char *to = file->new_path;
    Bytes source = {0};
    Bytes target = {0};
    if ((from && !current_content(&source, self, from)) || (to && !current_content(&target, self, to)))
        return error_set(self->error, "%u: %s", file->number, self->error->message);
    if (from && to && !file->is_move) {
        from = to = target.data || !source.data ? to : from;
        source = target.data ? target : source;
        target = (Bytes){0};
    }
    const char *path = from ? from : to;
    bool starts_empty = file->hunks.count == 1 && file->hunks.items[0].old_start == 0;
    /* A snapshot holds no links, and a patch does not say that it moves one. */
    if (file->is_special ||
        (!source.data && file->is_move && file->hunks.count == 0 && self->role_of(path) != FILE_SOURCE))
        return true;
    if (from && !source.data && !starts_empty)
        return refuse(self, file, from, "is not in the old version, so the patch does not apply");
    if (target.data)
        return refuse(self, file, to, "is already in the old version, so the patch does not apply");
    if (file->is_binary && to && self->role_of(to) == FILE_SOURCE)
        return refuse(self, file, to, "has a binary patch; make the patch with --text");

    Bytes content = source.data && !file->is_binary ? source : (Bytes){"", 0};
    if (!apply_hunks(&content, self, file, path))
        return false;
    if (!to && content.length > 0 && file->hunks.count > 0)
        return refuse(self, file, from, "has more lines than the patch removes, so the patch does not apply");
    if (from && !file->is_copy)
        set_content(self, from, (Bytes){0});
    if (to)
        set_content(self, to, content);
    return true;
}

Snapshot *snapshot_patched(Arena *arena, Snapshot *base, Bytes text, const char *name, RoleOfPath role_of,
                           Error *error)
{
    Patcher patcher = {.arena = arena, .base = base, .role_of = role_of, .error = error};
    FilePatchList files;
    bool ok = patch_read(&files, arena, text, error);
    FOR_EACH (file, files)
        ok = ok && apply_file(&patcher, file);
    if (!ok) {
        error_set(error, "%s:%s", name, error->message);
        return NULL;
    }
    OverlayFileList edits = {0};
    FOR_EACH (edit, patcher.edits)
        LIST_PUSH(arena, &edits, *(const OverlayFile *)*edit);
    return snapshot_overlay(arena, base, edits, error);
}
