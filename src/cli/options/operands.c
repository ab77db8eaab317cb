#include "cli/options/operands.h"

#include "cli/options/common.h"
#include "lang/languages.h"
#include "source/disk/folder.h"
#include "source/git/merge_base.h"
#include "source/git/work_tree.h"
#include "source/patch/patch.h"
#include "source/selection.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

static const Option repo_option = {
    .name = "repo",
    .kind = OPTION_PATH,
    .value = "REPO",
    .help = "OLD and NEW are revisions of this repository. OLD is HEAD by default, and NEW the work tree.",
    .holds_sides = true,
};
static const Option merge_base_option = {
    .name = "merge-base",
    .help =
        "In place of OLD, take the commit where NEW (or HEAD) left it. With two revisions this is OLD...NEW.",
};
static const Option patch_option = {
    .name = "patch",
    .kind = OPTION_PATH,
    .value = "FILE",
    .help = "NEW is OLD with this unified diff or 'git format-patch' mail applied in memory; - is standard "
            "input.",
};

const OptionGroup sides_group = {"What to compare", OPTIONS(&repo_option, &merge_base_option, &patch_option)};

static const char *last_part(Arena *arena, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    return text_copy(arena, name);
}

static Snapshot *patched(Arena *arena, const Change *change, const char *path, Error *error)
{
    Bytes text;
    const char *name = g_str_equal(path, "-") ? "standard input" : path;
    return read_whole_file(&text, arena, path, LARGEST_PATCH, error)
               ? snapshot_patched(arena, change->before, text, name, change->filter, error)
               : NULL;
}

typedef struct RevisionPair {
    const char *old;
    const char *new; /* NULL for the work tree or a patch */
    bool from_merge_base;
} RevisionPair;

/* Dots make a range unless they are part of a revision, as of the pattern in ":/fix...". */
static bool read_revisions(RevisionPair *out, const Arguments *arguments, Repo *repo, bool has_patch,
                           Error *error)
{
    const TextList names = arguments->operands;
    *out = (RevisionPair){names.count > 0 ? names.items[0] : "HEAD", names.count > 1 ? names.items[1] : NULL,
                          option_given(arguments, &merge_base_option)};
    if (out->from_merge_base && (has_patch || !names.count))
        return error_set(error, "--merge-base takes one or two revisions, and no --patch");
    const char *dots = strstr(out->old, "..");
    ContentId id;
    Error is_no_revision;
    if (!dots || revision_resolve(&id, repo, out->old, &is_no_revision))
        return true;
    if (out->new || has_patch || out->from_merge_base)
        return error_set(error, "'%s' names both sides, so it goes with no NEW, --patch or --merge-base",
                         out->old);
    out->from_merge_base = dots[2] == '.';
    const char *new = dots + (out->from_merge_base ? 3 : 2);
    out->new = *new ? new : "HEAD";
    out->old = dots > out->old ? arena_text(arguments->arena, out->old, (size_t)(dots - out->old)) : "HEAD";
    return true;
}

/* As in git, of several merge bases A...B takes the newest, and --merge-base none. */
static bool resolve_old(ContentId *out, const Arguments *arguments, Repo *repo, RevisionPair names,
                        Error *error)
{
    if (!names.from_merge_base)
        return revision_resolve(out, repo, names.old, error);
    const char *new = names.new ? names.new : "HEAD";
    IdList bases;
    if (!merge_bases(&bases, arguments->arena, repo, names.old, new, error))
        return false;
    *out = bases.items[0];
    if (bases.count > 1 && option_given(arguments, &merge_base_option))
        return error_set(error, "'%s' and '%s' have %u merge bases; give one as OLD, such as %s", names.old,
                         new, bases.count, id_text(*out).text);
    if (bases.count > 1)
        tell_user("warning: '%s' and '%s' have %u merge bases; using %s", names.old, new, bases.count,
                  id_text(*out).text);
    return true;
}

static bool open_revisions(Sides *out, const Arguments *arguments, const char *patch, Error *error)
{
    Arena *arena = arguments->arena;
    RevisionPair names;
    ContentId *old = ARENA_NEW(arena, ContentId);
    out->repo = repo_open(option_text(arguments, &repo_option), error);
    if (!out->repo || !read_revisions(&names, arguments, out->repo, patch != NULL, error) ||
        !resolve_old(old, arguments, out->repo, names, error))
        return false;
    out->project = repo_name(out->repo, arena);
    out->parent = old;
    out->change.before = snapshot_of_commit(arena, out->repo, *old, error);
    if (!out->change.before)
        return false;
    if (patch) {
        out->change.after = patched(arena, &out->change, patch, error);
        return out->change.after != NULL;
    }
    if (!names.new) {
        WorkTree work;
        const bool read = work_tree_read(&work, arena, out->repo, out->change.filter, error);
        out->change.after = work.on_disk;
        out->staged = work.staged;
        return read;
    }
    ContentId new;
    Commit *commit = ARENA_NEW(arena, Commit);
    if (!revision_resolve(&new, out->repo, names.new, error) ||
        !commit_read(commit, arena, out->repo, new, error))
        return false;
    out->commit = commit;
    out->change.after = snapshot_of_tree(arena, out->repo, commit->tree);
    return true;
}

static bool is_code(const char *path)
{
    return path_filter_role(&every_source_file, path) != FILE_OTHER;
}

static bool check_is_folder(bool *out, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "cannot read %s: %s%s", path, g_strerror(errno),
                         strchr(path, '/') || is_code(path) ? "" : "; revisions need --repo");
    *out = S_ISDIR(status.st_mode);
    return true;
}

/* A file that is named is read whatever it is called, as a pipe or Shop.java.orig is: in the other file's
 * language, or else in the first that is selected. But git runs its tool on every file. */
static const char *name_in_snapshot(Arena *arena, const PathFilter *filter, const char *own,
                                    const char *other)
{
    if (is_run_by_git() && g_str_equal(own, "null"))
        return other;
    if (is_run_by_git() || is_code(own))
        return own;
    return is_code(other) ? other : arena_format(arena, "File%s", filter->languages->items[0]->extensions[0]);
}

static bool open_git_operands(Sides *out, const Arguments *arguments, Error *error)
{
    const char *const *words = arguments->operands.items;
    const bool is_renamed = arguments->operands.count > FEWEST_GIT_OPERANDS;
    out->project = words[0];
    out->change.before = snapshot_of_file(arguments->arena, words[1], words[0], error);
    if (out->change.before)
        out->change.after =
            snapshot_of_file(arguments->arena, words[4], words[is_renamed ? FEWEST_GIT_OPERANDS : 0], error);
    return out->change.after != NULL;
}

static bool open_paths(Sides *out, const Arguments *arguments, const char *patch, Error *error)
{
    Arena *arena = arguments->arena;
    if (arguments->operands.count >= FEWEST_GIT_OPERANDS)
        return open_git_operands(out, arguments, error);
    if (arguments->operands.count != (patch ? 1 : 2))
        return error_set(error, patch ? "--patch needs what it applies to: a folder, or --repo and a revision"
                                      : "give two folders or two files, or --repo and revisions");
    const char *old = arguments->operands.items[0];
    const char *new = patch ? old : arguments->operands.items[1];
    bool old_is_folder = false;
    bool new_is_folder = false;
    if (!check_is_folder(&old_is_folder, old, error) || !check_is_folder(&new_is_folder, new, error))
        return false;
    if (old_is_folder != new_is_folder || (patch && !old_is_folder))
        return error_set(error, "%s is a file, where a folder is needed", old_is_folder ? new : old);

    Change *change = &out->change;
    out->project = last_part(arena, new);
    if (old_is_folder) {
        change->before = snapshot_of_folder(arena, old, change->filter, error);
        if (change->before)
            change->after = patch ? patched(arena, change, patch, error)
                                  : snapshot_of_folder(arena, new, change->filter, error);
    } else {
        const char *old_name = last_part(arena, old);
        change->before = snapshot_of_file(
            arena, old, name_in_snapshot(arena, change->filter, old_name, out->project), error);
        if (change->before)
            change->after = snapshot_of_file(
                arena, new, name_in_snapshot(arena, change->filter, out->project, old_name), error);
    }
    return change->after != NULL;
}

bool is_unmerged_path(const Arguments *arguments)
{
    return is_run_by_git() && arguments->operands.count == 1 && !option_given(arguments, &repo_option) &&
           !option_given(arguments, &patch_option);
}

bool open_sides(Sides *out, const Arguments *arguments, const PathFilter *filter, Error *error)
{
    *out = (Sides){.change.filter = filter};
    const char *patch = option_text(arguments, &patch_option);
    const uint32_t count = arguments->operands.count;
    if (count > 2 &&
        (count < FEWEST_GIT_OPERANDS || !is_run_by_git() || option_given(arguments, &repo_option)))
        return error_set(error, "too many operands; usage: refminer diff [OPTION...] " SIDES_OPERANDS);
    if (patch && count > 1)
        return error_set(error, "--patch takes the place of NEW; give only OLD");
    if (option_given(arguments, &merge_base_option) && !option_given(arguments, &repo_option))
        return error_set(error, "--merge-base needs --repo");
    bool opened = option_given(arguments, &repo_option) ? open_revisions(out, arguments, patch, error)
                                                        : open_paths(out, arguments, patch, error);
    if (!opened ||
        !change_between(&out->change, arguments->arena, out->change.before, out->change.after, filter, error))
        return false;
    return !path_filter_selects(filter) || sides_have(&out->change, filter, WANT_CODE_OR_BUILD_FILE) ||
           refuse_selection("on either side", error);
}
