/* Lists the commits of a range. To walk a history, give each id to commit_read and change_of_commit. */
#pragma once

#include "source/git/repo.h"

/* Committer times, both ends included. A zeroed period is all of time. */
typedef struct TimeRange {
    bool has_since, has_until;
    int64_t since, until;
} TimeRange;

/* A zeroed range is the whole history of HEAD. */
typedef struct Range {
    TextList revisions; /* as git log takes them: A, ^A, A..B, A...B, A^!, A^@, A^- */
    bool all;           /* add every reference, and HEAD */
    bool branches;      /* add the local and remote branches, and HEAD */
    bool no_head;       /* without revisions it is empty */
    bool no_walk;       /* only the commits named, unless a revision leaves some out, as A..B does */
    bool first_parent;  /* follow only first parents */
    bool by_time;       /* order by commit time, as far as that keeps parents first */
    TimeRange made;     /* by each commit's own time */
    TimeRange landed;   /* by the time of the commit that brought it into the line of first parents */
    IdList after;       /* leave out these commits and their ancestors */
    uint64_t max_count; /* keep only the last so many; 0 for all */
} Range;

/* Parents come before children, and a first parent's history before a second's. A commit that cannot be
 * read is listed, so that its failure is reported; what lies only behind it is not. */
bool history_list(IdList *out, Arena *arena, Repo *repo, const Range *range, Error *error);

/* A range, and where it ended: enough for a later run to go on from there. */
typedef struct CommitSelection {
    Range range;
    IdList tips;        /* none is another's ancestor */
    int64_t tip_time;   /* of the newest tip; 0 if there is none */
    int64_t after_time; /* the same for the range's `after` */
} CommitSelection;

/* As history_list, for the selection's range; it fills the other fields. With `after` or `landed`, a shallow
 * clone that is too short is an error, since the next run would never come back for what it lacks. */
bool history_select(IdList *out, CommitSelection *selection, Arena *arena, Repo *repo, Error *error);
/* Follows first parents to their end. False where that is beyond a shallow clone, or cannot be read. */
bool history_root(ContentId *out, Repo *repo, ContentId tip);

/* Takes an ISO 8601 date or time (UTC unless it names a zone), "@SECONDS" or "N days ago". A bare date
 * stands for the day's first second, or for its last if `end_of_day`. */
bool parse_time(int64_t *out, const char *text, bool end_of_day, Error *error);
