/* A git repository, opened for reading only. A handle belongs to one thread. */
#pragma once

#include "source/snapshot.h"

typedef struct Repo Repo;
typedef LIST(ContentId) IdList;

enum {
    ID_TEXT_SIZE = 2 * CONTENT_ID_SIZE + 1
};

typedef struct IdText {
    char text[ID_TEXT_SIZE];
} IdText;

IdText id_text(ContentId id);
/* Takes exactly 40 hexadecimal digits, whatever follows them. */
bool id_parse(ContentId *out, const char *text);
bool id_equal(ContentId a, ContentId b);
/* For a Table. */
uint64_t id_key(ContentId id);

/* `path` is a work tree, a git directory, or "." anywhere inside either. Returns NULL on failure. */
Repo *repo_open(const char *path, Error *error);
/* Another handle, for another thread. Any thread may call it. */
Repo *repo_open_again(const Repo *self, Error *error);
void repo_free(Repo *self);

/* The address of the remote "origin" as address_public gives it, or "". */
const char *repo_origin(Repo *self, Arena *arena);
/* The last part of the origin's address, else of the repository's path, without ".git". */
const char *repo_name(Repo *self, Arena *arena);

typedef struct Person {
    const char *name, *email;
    int64_t time; /* in seconds */
    int zone;     /* as written: -130 for "-0130" */
} Person;

typedef struct Commit {
    ContentId id;
    ContentId tree;
    IdList parents;
    int64_t time;            /* the committer's, in seconds; 0 if that line is malformed */
    const Person *author;    /* NULL if that line is malformed */
    const Person *committer; /* the same */
    const char *message;
    const char *subject;               /* the first line of the message */
    const ContentId *claims_to_revert; /* as its message says; or NULL */
    bool is_boundary;                  /* of a shallow clone: its parents are named but absent */
} Commit;

bool commit_read(Commit *out, Arena *arena, Repo *repo, ContentId id, Error *error);

/* The commit that a name such as "HEAD~2", "v1.0" or an abbreviated id stands for. */
bool revision_resolve(ContentId *out, Repo *repo, const char *revision, Error *error);

/* A snapshot lives in its arena, and needs its repository to stay open. */
Snapshot *snapshot_of_tree(Arena *arena, Repo *repo, ContentId tree);
Snapshot *snapshot_of_commit(Arena *arena, Repo *repo, ContentId commit, Error *error);
