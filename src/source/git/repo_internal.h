/* libgit2, for the files of this folder only. */
#pragma once

#include "base/table.h"
#include "source/git/pack_reader.h"
#include "source/git/repo.h"

#include <git2.h>

struct Repo {
    Arena arena;
    const char *path; /* as the user gave it */
    git_repository *git;
    git_odb *objects;
    PackReader *packs;
    git_odb_object *last_read; /* by libgit2, or NULL */
    Table boundary;            /* the commits at which a shallow clone ends */
    bool is_partial;
};

git_oid id_to_git(ContentId id);
ContentId id_from_git(const git_oid *id);
/* libgit2's last message on this thread. */
const char *git_reason(void);

/* `folders` are the repository's object folders. Returns libgit2's code. */
int guard_loose_objects(Repo *repo, GPtrArray *folders);

typedef struct StoredObject {
    git_object_t type;
    Bytes bytes; /* until the repository's next read; of an object over the size limit, only the length */
} StoredObject;

/* With GIT_OBJECT_ANY any type will do. */
bool repo_read_object(StoredObject *out, Repo *self, ContentId id, git_object_t type, size_t size_limit,
                      Error *error);
/* As commit_read, but without the people and the message, for which a walk has no use. */
bool commit_read_links(Commit *out, Arena *arena, Repo *repo, ContentId id, Error *error);
/* Follows annotated tags. Fails if they do not end at a commit. */
bool peel_to_commit(ContentId *id, Repo *repo, bool *is_other_type, Error *error);
