#include "source/patch/patch.h"

#include "base/name.h"
#include "base/table.h"
#include "source/overlay.h"
#include "source/patch/hunks.h"
#include "source/patch/roots.h"

#include <string.h>

enum {
    MOST_STEPS = 2000000000,    /* about a byte of rewritten file each */
    MOST_HELD_BYTES = 256 << 20 /* of all edited files together */
};

/* A path as the parts of the patch so far have left it. */
typedef struct PatchedFile {
    OverlayFile file; /* `removed` if there is none */
    Entry original;
    GString *content; /* NULL until it is needed */
    bool is_edited;
    bool is_displaced; /* of an earlier version: another file was moved onto it */
} PatchedFile;

typedef struct Patcher {
    Arena *arena;
    Snapshot *base;
    const PathFilter *filter;
    Table files;   /* by path: all in the folders that were listed, and those that the patch names */
    Table folders; /* by path: the Entry of each subfolder of those folders */
    Table listed;
    /* Within one diff, git moves and copies a file as it was before that diff. Both are by version_key. */
    Table move_sources, earlier_versions;
    PointerList all; /* of PatchedFile */
    size_t held_bytes;
    Budget budget;
    Error *error;
} Patcher;

static PatchedFile *add_file(Patcher *self, PatchedFile file)
{
    PatchedFile *added = arena_copy(self->arena, &file, sizeof file);
    table_add(&self->files, self->arena, name_of(file.file.path).hash, added);
    LIST_PUSH(self->arena, &self->all, added);
    return added;
}

/* Each folder is listed once, however many of its files the patch names. */
static bool list_once(Patcher *self, const char *path, size_t length)
{
    const uint64_t key = hash_bytes(path, length);
    const Entry root = snapshot_root(self->base);
    const Entry *folder = length ? table_first(&self->folders, key) : &root;
    if (!folder || table_first(&self->listed, key))
        return true;
    table_add(&self->listed, self->arena, key, self);
    ChildList children = {0};
    if (!self->base->list(&children, self->arena, self->base, folder, self->error))
        return false;
    FOR_EACH (child, children) {
        const Entry entry = child_entry(self->arena, folder, child);
        if (entry.is_folder)
            table_add(&self->folders, self->arena, name_of(entry.path).hash,
                      arena_copy(self->arena, &entry, sizeof entry));
        else
            add_file(self, (PatchedFile){.file = {.path = entry.path, .kind = child->kind, .id = entry.id},
                                         .original = entry});
    }
    return true;
}

/* NULL means failure. */
static PatchedFile *file_at(Patcher *self, const char *path)
{
    for (const char *end = path; end; end = strchr(end + 1, '/'))
        if (!list_once(self, path, (size_t)(end - path)))
            return NULL;
    PatchedFile *file = table_first(&self->files, name_of(path).hash);
    return file ? file : add_file(self, (PatchedFile){.file = {.path = path, .removed = true}});
}

static PathKind probe(void *context, const char *path)
{
    Patcher *self = context;
    const PatchedFile *file = file_at(self, text_copy(self->arena, path));
    if (!file || !file->file.removed)
        return file ? PATH_FILE : PATH_UNREADABLE;
    return table_first(&self->folders, name_of(path).hash) ? PATH_FOLDER : PATH_ABSENT;
}

static bool refuse(Patcher *self, const FilePatch *patch, const char *path, const char *reason)
{
    return error_set(self->error, "%u: %s %s", patch->number, path, reason);
}

static bool failed_at(Patcher *self, const FilePatch *patch)
{
    return error_set(self->error, "%u: %s", patch->number, self->error->message);
}

/* Takes `content`, which may be NULL. */
static void hold(Patcher *self, PatchedFile *file, GString *content)
{
    self->held_bytes += (content ? content->len : 0) - (file->content ? file->content->len : 0);
    if (file->content)
        g_string_free(file->content, TRUE);
    file->content = content;
}

static bool load(Patcher *self, const FilePatch *patch, PatchedFile *file)
{
    if (file->content)
        return true;
    Arena scratch = {0};
    Bytes content = {"", 0};
    bool ok = file->file.removed || !file->original.path ||
              snapshot_read(&content, &scratch, self->base, &file->original, LARGEST_PATCH, self->error) ||
              failed_at(self, patch);
    if (ok && !content.data)
        ok = error_set(self->error, "%u: %s is over the limit of %d bytes for a file that a patch edits",
                       patch->number, file->file.path, LARGEST_PATCH);
    if (ok)
        hold(self, file, g_string_new_len(content.data, (gssize)content.length));
    arena_release(&scratch);
    return ok;
}

static bool is_selected_code(const Patcher *self, const char *path)
{
    const FileRole role = path ? path_filter_role(self->filter, path) : FILE_OTHER;
    return role != FILE_OTHER && role != FILE_UNREAD && path_filter_accepts(self->filter, path);
}

/* The content that `patch` makes of `source`; NULL means failure. */
static GString *new_content(Patcher *self, const FilePatch *patch, PatchedFile *source)
{
    const char *path = source->file.path;
    if (patch->is_binary || patch->kind != CHILD_FILE || source->file.kind == CHILD_SUBMODULE) {
        /* A link's target is its last line. For the others any text will do that differs from the old. */
        const Hunk *hunk = patch->hunks.count ? &patch->hunks.items[patch->hunks.count - 1] : NULL;
        const TextLine *last =
            hunk && hunk->lines.count ? &hunk->lines.items[hunk->lines.count - 1].content : NULL;
        return last ? g_string_new_len(last->text, (gssize)last->length) : g_string_new("not in the patch");
    }
    if (!load(self, patch, source))
        return NULL;
    const Bytes old = {source->content->str, source->content->len};
    g_autoptr(GString) content = g_string_sized_new(old.length);
    if (!hunks_apply(content, old, patch, path, &self->budget, self->error))
        return NULL;
    if (!patch->new_path && content->len > 0 && patch->hunks.count > 0) {
        refuse(self, patch, path, "has more lines than the patch removes, so the patch does not apply");
        return NULL;
    }
    return g_steal_pointer(&content);
}

static uint64_t version_key(const FilePatch *patch, const char *path)
{
    return hash_combine(patch->diff, name_of(path).hash);
}

/* Before `patch` overwrites the file. */
static void keep_earlier_version(Patcher *self, const FilePatch *patch, PatchedFile *file)
{
    const uint64_t key = version_key(patch, file->file.path);
    if (file->file.removed || !table_first(&self->move_sources, key) ||
        table_first(&self->earlier_versions, key))
        return;
    PatchedFile *earlier = arena_copy(self->arena, file, sizeof *file);
    earlier->is_edited = false;
    earlier->is_displaced = patch->is_move;
    file->content = NULL;
    table_add(&self->earlier_versions, self->arena, key, earlier);
    LIST_PUSH(self->arena, &self->all, earlier);
}

static bool apply_file(Patcher *self, const FilePatch *patch)
{
    PatchedFile *source = file_at(self, patch->old_path ? patch->old_path : patch->new_path);
    PatchedFile *target = source && patch->new_path ? file_at(self, patch->new_path) : source;
    if (!source || !target)
        return failed_at(self, patch);
    if (!patch->is_move)
        source = target = !target->file.removed || source->file.removed ? target : source;
    PatchedFile *earlier = table_first(&self->earlier_versions, version_key(patch, source->file.path));
    /* A rename of an edited file comes from two diffs that were joined. */
    if (earlier && (patch->is_copy || (patch->is_move && earlier->is_displaced)))
        source = earlier;
    /* A folder on disk does not show a link that it follows, or a submodule. */
    if (patch->old_path && source->file.removed && !starts_empty(patch) && patch->kind == CHILD_FILE)
        return refuse(self, patch, source->file.path,
                      "is not in the old version, so the patch does not apply");
    if (!patch->old_path && !target->file.removed)
        return refuse(self, patch, target->file.path,
                      "is already in the old version, so the patch does not apply");
    if (patch->is_binary && is_selected_code(self, patch->new_path))
        return refuse(self, patch, patch->new_path, "has a binary patch; make the patch with --text");

    GString *content = new_content(self, patch, source);
    if (!content)
        return false;
    const ChildKind kind =
        patch->kind != CHILD_FILE || source->file.removed ? patch->kind : source->file.kind;
    const bool was_unseen = source->file.removed && patch->kind != CHILD_FILE;
    if (patch->new_path)
        keep_earlier_version(self, patch, target);
    if (!patch->is_copy && source != earlier) {
        source->is_edited = source->file.removed = true;
        hold(self, source, NULL);
    }
    if (patch->new_path || was_unseen) {
        target->is_edited = true;
        target->file = (OverlayFile){.path = target->file.path, .kind = kind};
        hold(self, target, content);
    } else {
        g_string_free(content, TRUE);
    }
    return self->held_bytes <= MOST_HELD_BYTES ||
           error_set(self->error,
                     "%u: the files that the patch edits are over the limit of %d bytes together",
                     patch->number, MOST_HELD_BYTES);
}

/* "Only in" does not tell a file from a folder, so only a name that is plainly another file's is trusted. */
static bool is_plainly_no_folder(const char *path)
{
    static const char *const extensions[] = {
        ".adoc",  ".bak", ".bat",  ".class",      ".cmd", ".css",  ".csv", ".diff", ".gif",
        ".html",  ".iml", ".jar",  ".jpg",        ".js",  ".json", ".log", ".md",   ".orig",
        ".patch", ".pdf", ".png",  ".rej",        ".sh",  ".sql",  ".svg", ".swp",  ".toml",
        ".txt",   ".xml", ".yaml", ".properties", ".yml", ".zip",  "~"};
    const char *name = last_in_path(path);
    bool found = *name == '.' || g_str_equal(name, "Makefile") || g_str_equal(name, "Dockerfile") ||
                 g_str_equal(name, "README") || g_str_equal(name, "LICENSE") || g_str_equal(name, "NOTICE");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        found = found || g_str_has_suffix(name, extensions[i]);
    return found;
}

static bool may_be_selected_code(const Patcher *self, const Omission *omission, const char *path)
{
    const FileRole role = path_filter_role(self->filter, path);
    if (role != FILE_OTHER)
        return path_filter_accepts(self->filter, path);
    return omission->may_be_folder && !is_plainly_no_folder(path) &&
           path_filter_may_accept_below(self->filter, path);
}

/* Where it is not known how much of the path lies outside the project, any end of it may be meant. */
static bool may_end_in_selected_code(const Patcher *self, const Omission *omission, const char *path)
{
    for (int i = 0; path && i < MOST_DROPPED; i++) {
        if (may_be_selected_code(self, omission, path))
            return true;
        path = path_leads_down(omission->path) || !strchr(path, '/') ? NULL : strchr(path, '/') + 1;
    }
    return false;
}

/* diff's paths start with the folder that it was given, which may or may not be part of the project. */
static bool check_omission(Patcher *self, const Omission *omission)
{
    const char *slash = strchr(omission->path, '/');
    const char *path = omission->path;
    if (!list_once(self, "", 0))
        return false;
    if (slash && !omission->is_in_project && path_leads_down(path) &&
        !table_first(&self->folders, hash_bytes(path, (size_t)(slash - path))))
        path = slash + 1;
    return !may_end_in_selected_code(self, omission, path) ||
           error_set(self->error,
                     "%u: the patch names %s but lacks its changes; %s, or leave it out with --exclude",
                     omission->number, path, omission->remedy);
}

Snapshot *snapshot_patched(Arena *arena, Snapshot *base, Bytes text, const char *name,
                           const PathFilter *filter, Error *error)
{
    Patcher patcher = {
        .arena = arena, .base = base, .filter = filter, .budget.left = MOST_STEPS, .error = error};
    Patch patch;
    bool ok =
        patch_read(&patch, arena, text, error) && patch_drop_roots(&patch, arena, probe, &patcher, error);
    FOR_EACH (omission, patch.omissions)
        ok = ok && check_omission(&patcher, omission);
    FOR_EACH (file, patch.files)
        if (ok && file->is_move)
            table_add(&patcher.move_sources, arena, version_key(file, file->old_path), file);
    FOR_EACH (file, patch.files)
        ok = ok && apply_file(&patcher, file);
    OverlayFileList edits = {0};
    FOR_EACH (each, patcher.all) {
        PatchedFile *file = *each;
        OverlayFile edit = file->file;
        if (ok && file->is_edited && file->content) {
            const GString *content = file->content;
            edit = edit_of_bytes(edit.path,
                                 (Bytes){arena_text(arena, content->str, content->len), content->len});
            edit.kind = file->file.kind;
        }
        if (file->is_edited)
            LIST_PUSH(arena, &edits, edit);
        hold(&patcher, file, NULL);
    }
    if (!ok)
        error_set(error, "%s:%s", name, error->message);
    return ok ? snapshot_overlay(arena, base, edits, error) : NULL;
}
