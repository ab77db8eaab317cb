/* Names, ids and the steps ~N and ^N are followed here, so that they work on commits that libgit2 cannot
 * parse. libgit2 takes the rarer forms, such as @{upstream} and :/text. */
#include "source/git/repo_internal.h"

#include <glib.h>
#include <string.h>

static int find_by_name(git_oid *out, Repo *repo, const char *name)
{
    size_t length = strlen(name);
    bool is_hex = length >= GIT_OID_MINPREFIXLEN && length < ID_TEXT_SIZE &&
                  strspn(name, "0123456789abcdefABCDEF") == length;
    git_reference *reference = NULL;
    if (length > 0 && !(is_hex && length == ID_TEXT_SIZE - 1) &&
        git_reference_dwim(&reference, repo->git, name) == 0) {
        *out = *git_reference_target(reference);
        git_reference_free(reference);
        return 0;
    }
    git_oid prefix;
    if (is_hex && git_oid_fromstrn(&prefix, name, length) == 0)
        return git_odb_exists_prefix(out, repo->objects, &prefix, length);

    git_object *object = NULL;
    int code = git_revparse_single(&object, repo->git, g_str_equal(name, "@") ? "HEAD" : name);
    if (code == 0)
        *out = *git_object_id(object);
    git_object_free(object);
    return code;
}

/* `number` counts from 1. */
static bool step_to_parent(ContentId *id, Repo *repo, uint64_t number, Error *error)
{
    Arena arena = {0};
    Commit commit;
    bool ok = commit_read(&commit, &arena, repo, *id, error);
    if (ok && commit.is_boundary)
        ok = error_set(error, "it is beyond the end of this shallow clone; run 'git fetch --unshallow'");
    else if (ok && number > commit.parents.count)
        ok = error_set(error, "commit %s has no such parent", id_text(*id).text);
    else if (ok)
        *id = commit.parents.items[number - 1];
    arena_release(&arena);
    return ok;
}

static bool follow_steps(ContentId *id, Repo *repo, const char *steps, Error *error)
{
    while (*steps) {
        bool is_ancestor = *steps++ == '~';
        uint64_t number = g_ascii_isdigit(*steps) ? g_ascii_strtoull(steps, NULL, 10) : 1;
        steps += strspn(steps, "0123456789");
        uint64_t times = is_ancestor ? number : number > 0;
        for (uint64_t i = 0; i < times; i++)
            if (!step_to_parent(id, repo, is_ancestor ? 1 : number, error))
                return false;
    }
    return true;
}

bool revision_resolve(ContentId *out, Repo *repo, const char *revision, Error *error)
{
    const char *steps = revision + strcspn(revision, "~^");
    if (steps[strspn(steps, "~^0123456789")] || *revision == ':')
        steps += strlen(steps);
    g_autofree char *name = g_strndup(revision, (size_t)(steps - revision));

    git_oid oid;
    int code = find_by_name(&oid, repo, name);
    if (code == GIT_EAMBIGUOUS)
        return error_set(error, "the revision '%s' is ambiguous; give more of its digits", revision);
    if (code != 0 && strstr(revision, ".."))
        return error_set(error,
                         "'%s' is a range, where one commit is needed; 'refminer diff --repo' takes a range",
                         revision);
    if (code != 0 && git_repository_head_unborn(repo->git) == 1)
        return error_set(error, "unknown revision '%s': HEAD of %s has no commits", revision, repo->path);
    if (code != 0)
        return error_set(error, "unknown revision '%s' in %s%s", revision, repo->path,
                         repo->boundary.used ? ", which is a shallow clone; try 'git fetch --unshallow'"
                                             : "");
    *out = id_from_git(&oid);
    bool is_other_type = false;
    return (peel_to_commit(out, repo, &is_other_type, error) && follow_steps(out, repo, steps, error)) ||
           error_set(error, "cannot use the revision '%s': %s", revision, error->message);
}
