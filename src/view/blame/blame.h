/* The commit that last really changed each line of a file. Lines go back through git's own diff, as in
 * `git blame`. Where that would stop, the review diff says whether the line was only refactored or laid out
 * anew. */
#pragma once

#include "check/verdict.h"
#include "mine/miner.h"

#include <glib.h>

/* A commit, with the path that it wrote some lines in. */
typedef struct Culprit {
    Commit commit;
    const char *path;
    const char *previous_path; /* in its first parent; or NULL */
} Culprit;

typedef struct BlamedLine {
    const Culprit *culprit;
    uint32_t number; /* in the culprit's file */
    const char *text;
} BlamedLine;

typedef struct FileBlame {
    const char *path;
    uint32_t first; /* the number of the first of `lines` */
    LIST(BlamedLine) lines;
    TextList warnings;
} FileBlame;

typedef struct BlameRequest {
    Miner *miner;
    ContentId start;
    const char *path;
    uint32_t first, last; /* of the lines; `last` may lie past the end */
    CheckOptions check;
} BlameRequest;

bool blame_make(FileBlame *out, Arena *arena, const BlameRequest *request, Error *error);

/* In git's layouts. */
void blame_write(GString *out, const FileBlame *self);
/* Users' text is written as it is, unless `for_terminal`. */
void blame_write_porcelain(GString *out, const FileBlame *self, bool for_terminal);
