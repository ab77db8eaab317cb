#include "source/git/remote.h"

#include "source/address.h"
#include "source/git/git_command.h"
#include "source/git/history.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    NAME_LENGTH = 40,
    DIGEST_LENGTH = 16
};

/* Where the clone keeps the remote's HEAD, and a pull request's "head" and "merge". */
#define REMOTE_HEAD FETCHED_REFERENCES "HEAD"
#define PULL_REQUEST FETCHED_REFERENCES "%s/%" PRIu64 "/"

/* GitHub and Gitea have the first under "refs/", and GitLab has the second. */
static const char *const request_folders[] = {"pull", "merge-requests"};

typedef struct CachedClone {
    Arena arena;
    const Remote *remote;
    const char *address; /* a path is absolute here, so that it cannot pass for an option */
    const char *public_address;
    const char *folder;
} CachedClone;

bool is_remote_address(const char *name)
{
    return name[strcspn(name, ":/")] == ':' && !g_file_test(name, G_FILE_TEST_EXISTS);
}

static const char *clone_folder(Arena *arena, const char *public_address)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, public_address, -1);
    g_autofree char *name = g_path_get_basename(public_address);
    if (g_str_has_suffix(name, ".git"))
        name[strlen(name) - strlen(".git")] = '\0';
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    return arena_format(arena, "%s/refminer/%.*s-%.*s.git", g_get_user_cache_dir(), NAME_LENGTH, name,
                        DIGEST_LENGTH, digest);
}

/* The pieces of the address that its public form drops, as written and as decoded. */
static const char *const *secrets_of(CachedClone *self)
{
    g_auto(GStrv) pieces = g_strsplit_set(strpbrk(self->address, "@?#") ? self->address : "", ":/@?#&=", -1);
    TextList secrets = {0};
    for (char **piece = pieces; *piece; piece++) {
        g_autofree char *decoded = g_uri_unescape_string(*piece, NULL);
        if (strstr(self->public_address, *piece))
            continue;
        LIST_PUSH(&self->arena, &secrets, arena_format(&self->arena, "%s", *piece));
        if (decoded)
            LIST_PUSH(&self->arena, &secrets, arena_format(&self->arena, "%s", decoded));
    }
    LIST_PUSH(&self->arena, &secrets, NULL);
    return secrets.items;
}

static bool run_in_clone(const CachedClone *self, const char *const *words, Error *error)
{
    return git_command_run(&(GitCommand){.git_folder = self->folder, .words = words}, error);
}

/* Git would write the address into FETCH_HEAD and the reference logs. Objects arrive as one pack, so a commit
 * that is there is whole. */
static bool fetch(CachedClone *self, TextList wanted, Error *error)
{
    TextList words = {0};
    for (const char *const *word =
             GIT_WORDS("-c", "core.logAllRefUpdates=false", "-c", "fetch.unpackLimit=1", "fetch", "--quiet",
                       "--progress", "--prune", "--no-tags", "--update-shallow", "--no-write-fetch-head",
                       "--no-auto-gc", "--", self->address);
         *word; word++)
        LIST_PUSH(&self->arena, &words, *word);
    FOR_EACH (each, wanted)
        LIST_PUSH(&self->arena, &words, *each);
    LIST_PUSH(&self->arena, &words, NULL);
    return git_command_run(
        &(GitCommand){self->folder, words.items, self->remote->silent_seconds, secrets_of(self)}, error);
}

/* Each is a pattern, because a name that the remote lacks would fail the whole fetch. */
static TextList wanted_references(CachedClone *self)
{
    const uint64_t number = self->remote->pull_request;
    TextList wanted = {0};
    LIST_PUSH(&self->arena, &wanted, "+refs/heads/*:refs/heads/*");
    LIST_PUSH(&self->arena, &wanted, "+refs/tags/*:refs/tags/*");
    LIST_PUSH(&self->arena, &wanted, "+HEAD*:" REMOTE_HEAD "*");
    for (size_t i = 0; number && i < COUNT_OF(request_folders); i++)
        LIST_PUSH(&self->arena, &wanted,
                  arena_format(&self->arena, "+refs/%s/%" PRIu64 "/*:" PULL_REQUEST "*", request_folders[i],
                               number, request_folders[i], number));
    return wanted;
}

static bool is_whole_id(const char *name)
{
    ContentId id;
    return name && id_parse(&id, name) && strlen(name) == ID_TEXT_SIZE - 1;
}

static bool has_commit(const CachedClone *self)
{
    Error ignored;
    ContentId id;
    Repo *repo = repo_open(self->folder, &ignored);
    const bool found = repo && revision_resolve(&id, repo, self->remote->commit, &ignored);
    repo_free(repo);
    return found;
}

static bool update(CachedClone *self, Error *error)
{
    const char *commit = self->remote->commit;
    Error ignored;

    if (is_whole_id(commit) && has_commit(self))
        return true;
    if (!run_in_clone(self, GIT_WORDS("init", "--quiet", "--bare", "--template="), error) ||
        !run_in_clone(self, GIT_WORDS("config", "remote.origin.url", self->public_address), error) ||
        !run_in_clone(self, GIT_WORDS("symbolic-ref", "HEAD", REMOTE_HEAD), error) ||
        !fetch(self, wanted_references(self), error) ||
        (is_whole_id(commit) && !has_commit(self) && !fetch(self, (TextList){&commit, 1, 1}, error)))
        return false;
    run_in_clone(self, GIT_WORDS("-c", "gc.autoDetach=false", "gc", "--auto", "--quiet"), &ignored);
    return true;
}

/* Runs on one address take turns. Returns the file that holds the lock, or -1. */
static int lock_clone(CachedClone *self, Error *error)
{
    g_autofree char *cache = g_path_get_dirname(self->folder);
    const char *path = arena_format(&self->arena, "%s.lock", self->folder);
    const int file =
        g_mkdir_with_parents(cache, 0700) == 0 ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (file < 0)
        error_set(error, "cannot write in %s (%s); XDG_CACHE_HOME can name another place", cache,
                  g_strerror(errno));
    else
        flock(file, LOCK_EX);
    return file;
}

Repo *remote_open(const Remote *self, Error *error)
{
    g_autofree char *path =
        is_remote_address(self->address) ? NULL : g_canonicalize_filename(self->address, NULL);
    CachedClone clone = {.remote = self, .address = path ? path : self->address};
    Repo *repo = NULL;
    int lock = -1;

    clone.public_address = address_public(&clone.arena, clone.address);
    clone.folder = clone_folder(&clone.arena, clone.public_address);
    if (!*clone.public_address || *clone.address == '-' || *clone.public_address == '-')
        error_set(error,
                  "that is no address of a repository; one looks like https://HOST/PATH or USER@HOST:PATH");
    else
        lock = lock_clone(&clone, error);
    if (lock >= 0) {
        if (update(&clone, error) ||
            error_set(error, "cannot fetch %s: %s", clone.public_address, error->message))
            repo = repo_open(clone.folder, error);
        close(lock);
    }
    arena_release(&clone.arena);
    return repo;
}

static bool list_between(IdList *out, Arena *arena, Repo *repo, ContentId base, ContentId head, Error *error)
{
    const char *between = arena_format(arena, "%s..%s", id_text(base).text, id_text(head).text);
    return history_list(out, arena, repo, &(Range){.revisions = {&between, 1, 1}, .by_time = true}, error);
}

/* Lists what the default branch lacked just before it took `head` in, or lacks now if it never did. The list
 * is empty if no merge brought it in. */
static bool list_against_trunk(IdList *out, Arena *arena, Repo *repo, ContentId head, Error *error)
{
    IdList trunk, lacking;
    uint32_t first = 0;

    *out = (IdList){0};
    if (!history_list(&trunk, arena, repo, &(Range){.first_parent = true}, error))
        return false;
    for (uint32_t end = trunk.count, next = end - 1; first < end; next = (first + end) / 2) {
        if (!list_between(&lacking, arena, repo, trunk.items[next], head, error))
            return false;
        if (lacking.count == 0) {
            end = next;
        } else {
            first = next + 1;
            *out = lacking;
        }
    }
    if (first < trunk.count && id_equal(trunk.items[first], head))
        *out = (IdList){0};
    return true;
}

bool pull_request_commits(IdList *out, Arena *arena, Repo *repo, uint64_t number, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(request_folders); i++) {
        ContentId head, base;
        if (!revision_resolve(&head, repo,
                              arena_format(arena, PULL_REQUEST "head", request_folders[i], number), error))
            continue;
        /* The host's trial merge names the target, which may be another branch than the default. */
        const char *target = arena_format(arena, PULL_REQUEST "merge^", request_folders[i], number);
        const bool listed = revision_resolve(&base, repo, target, error)
                                ? list_between(out, arena, repo, base, head, error)
                                : list_against_trunk(out, arena, repo, head, error);
        return listed &&
               (out->count > 0 || error_set(error,
                                            "pull request %" PRIu64
                                            " was merged without a merge commit, so git cannot tell where it "
                                            "began; name its commits with -bc, up to %s",
                                            number, id_text(head).text));
    }
    return error_set(error, "the repository has no pull request %" PRIu64, number);
}
