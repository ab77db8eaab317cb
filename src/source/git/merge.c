#include "source/git/merge.h"

#include "source/git/repo_internal.h"

#include <git2/sys/mempack.h>
#include <git2/sys/odb_backend.h>
#include <git2/sys/repository.h>
#include <glib.h>
#include <string.h>

/* Lends the repository's objects for reading. libgit2's own backends would also touch the pack of each
 * object that the merge writes again. */
typedef struct Lender {
    git_odb_backend backend;
    git_odb *objects;
} Lender;

static int lend_object(void **data, size_t *size, git_object_t *type, git_odb_backend *self,
                       const git_oid *id)
{
    git_odb_object *object = NULL;
    int code = git_odb_read(&object, ((Lender *)self)->objects, id);
    if (code != 0)
        return code;
    *size = git_odb_object_size(object);
    *type = git_odb_object_type(object);
    *data = git_odb_backend_data_alloc(self, *size + 1);
    if (*data)
        memcpy(*data, git_odb_object_data(object), *size + 1);
    git_odb_object_free(object);
    return *data ? 0 : GIT_ERROR;
}

static int lend_existence(git_odb_backend *self, const git_oid *id)
{
    return git_odb_exists(((Lender *)self)->objects, id);
}

static void free_lender(git_odb_backend *self)
{
    g_free(self);
}

static bool keep_writes_in_memory(Repo *scratch, const Repo *repo)
{
    git_odb_free(g_steal_pointer(&scratch->objects));
    git_odb_backend *memory = NULL;
    if (git_odb_new(&scratch->objects) != 0 || git_mempack_new(&memory) != 0 ||
        git_odb_add_backend(scratch->objects, memory, 1) != 0)
        return false;
    Lender *lender = g_new(Lender, 1);
    *lender = (Lender){.backend = {.version = GIT_ODB_BACKEND_VERSION,
                                   .read = lend_object,
                                   .exists = lend_existence,
                                   .free = free_lender},
                       .objects = repo->objects};
    return git_odb_add_backend(scratch->objects, &lender->backend, 2) == 0 &&
           git_repository_set_odb(scratch->git, scratch->objects) == 0;
}

/* What favouring a side's lines cannot settle, such as an edit against a removal, goes to that side. */
static bool settle_conflicts(git_index *index, Arena *arena, int stage)
{
    LIST(git_index_entry) kept = {0};
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        git_index_entry entry = *git_index_get_byindex(index, i);
        if (git_index_entry_stage(&entry) != stage)
            continue;
        entry.path = arena_format(arena, "%s", entry.path);
        GIT_INDEX_ENTRY_STAGE_SET(&entry, 0);
        LIST_PUSH(arena, &kept, entry);
    }
    bool ok = git_index_conflict_cleanup(index) == 0;
    FOR_EACH (entry, kept)
        ok = ok && git_index_add(index, entry) == 0;
    return ok;
}

static bool merge_into(git_index **out, Repo *repo, git_commit *const *parents, git_merge_file_favor_t favour)
{
    git_merge_options options;
    git_merge_options_init(&options, GIT_MERGE_OPTIONS_VERSION);
    options.file_favor = favour;
    git_index_free(g_steal_pointer(out));
    return git_merge_commits(out, repo->git, parents[0], parents[1], &options) == 0;
}

static bool write_snapshot(Snapshot **out, Arena *arena, Repo *repo, git_index *index)
{
    git_oid tree;
    if (git_index_write_tree_to(&tree, index, repo->git) != 0)
        return false;
    *out = snapshot_of_tree(arena, repo, id_from_git(&tree));
    return true;
}

static bool merge_parents(Remerge *out, Arena *arena, git_commit *const *parents)
{
    git_index *index = NULL;
    bool ok = merge_into(&index, out->repo, parents, GIT_MERGE_FILE_FAVOR_NORMAL);
    if (ok && git_index_has_conflicts(index))
        ok = merge_into(&index, out->repo, parents, GIT_MERGE_FILE_FAVOR_THEIRS) &&
             settle_conflicts(index, arena, GIT_INDEX_STAGE_THEIRS) &&
             write_snapshot(&out->theirs, arena, out->repo, index) &&
             merge_into(&index, out->repo, parents, GIT_MERGE_FILE_FAVOR_OURS) &&
             settle_conflicts(index, arena, GIT_INDEX_STAGE_OURS);
    ok = ok && write_snapshot(&out->ours, arena, out->repo, index);
    git_index_free(index);
    return ok;
}

bool remerge(Remerge *out, Arena *arena, Repo *repo, const Commit *commit, Error *error)
{
    *out = (Remerge){.repo = repo_open_again(repo, error)};
    if (!out->repo)
        return false;
    git_oid ids[] = {id_to_git(commit->parents.items[0]), id_to_git(commit->parents.items[1])};
    git_commit *parents[2] = {NULL};
    bool ok = keep_writes_in_memory(out->repo, repo) &&
              git_commit_lookup(&parents[0], out->repo->git, &ids[0]) == 0 &&
              git_commit_lookup(&parents[1], out->repo->git, &ids[1]) == 0 &&
              merge_parents(out, arena, parents);
    if (!ok)
        error_set(error, "cannot merge its parents again (%s); %s", git_reason(),
                  repo->boundary.used ? "run 'git fetch --unshallow'" : "use --merges first-parent");
    git_commit_free(parents[0]);
    git_commit_free(parents[1]);
    return ok;
}

void remerge_release(Remerge *self)
{
    repo_free(g_steal_pointer(&self->repo));
}
