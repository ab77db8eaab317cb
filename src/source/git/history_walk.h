/* The commit graph, read as far as a walk needs it. For the files that list a history. */
#pragma once

#include "source/git/history.h"

#include <glib.h>

typedef enum Mark {
    MARK_EXCLUDED = 1,
    MARK_LISTED = 2,
    MARK_LEFT = 4, /* the two sides of A...B */
    MARK_RIGHT = 8,
    MARK_PASSED = 16, /* on the way down to the range's end */
    MARK_BEHIND = 32, /* an ancestor of a tip */
    MARK_NAMED = 64,  /* one of the tips */
} Mark;

typedef struct Vertex {
    ContentId id;
    uint32_t parent_count;
    struct Vertex **parents;
    int64_t time;
    int64_t latest_time; /* of it and its listed ancestors */
    uint32_t place;      /* in the list */
    unsigned marks;
    bool loaded;
    bool unreadable;
    bool is_boundary;
} Vertex;

typedef LIST(Vertex *) VertexList;

typedef struct HistoryWalk {
    Arena arena;
    Repo *repo;
    GHashTable *vertices;
    VertexList tips;
    bool excludes;   /* some commit is marked as excluded */
    bool names_only; /* it is walked only to order the tips */
    Error *error;
} HistoryWalk;

HistoryWalk walk_new(Repo *repo, Error *error);
void walk_release(HistoryWalk *walk);
Vertex *vertex_of(HistoryWalk *walk, ContentId id);
/* Reads its time and parents, once. A shallow clone's boundary has no parents here. */
Vertex *vertex_load(HistoryWalk *walk, Vertex *vertex);
/* Marks a commit and its ancestors, and returns those that were not marked before. */
VertexList mark_history(HistoryWalk *walk, Vertex *tip, Mark mark);
/* Adds the range's revisions to the walk's tips, and marks what they leave out. */
bool walk_add_tips(HistoryWalk *walk, const Range *range);
