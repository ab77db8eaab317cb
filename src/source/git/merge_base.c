#include "source/git/merge_base.h"

#include "source/git/history_walk.h"
#include "source/git/repo_internal.h"

enum {
    MARK_COMMON = MARK_LEFT | MARK_RIGHT
};

typedef struct BaseSearch {
    HistoryWalk walk;
    GQueue frontier;  /* newest first */
    VertexList bases; /* one that is later marked as excluded lies behind another */
    VertexList ends;  /* commits whose parents cannot be had */
} BaseSearch;

static gint newest_first(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return ((const Vertex *)a)->time >= ((const Vertex *)b)->time ? -1 : 1;
}

static void reach(BaseSearch *self, Vertex *vertex, unsigned marks)
{
    if ((vertex->marks & marks) == marks)
        return;
    vertex->marks |= marks;
    g_queue_remove(&self->frontier, vertex);
    g_queue_insert_sorted(&self->frontier, vertex_load(&self->walk, vertex), newest_first, NULL);
}

static bool may_find_more(const BaseSearch *self)
{
    for (const GList *link = self->frontier.head; link; link = link->next)
        if (!(((const Vertex *)link->data)->marks & MARK_EXCLUDED))
            return true;
    return false;
}

/* Going by time, the walk stops soon after the sides meet. A wrong clock can make it take in too much, so
 * where that matters it goes on to the roots, and the result never depends on time. */
static void descend(BaseSearch *self)
{
    while (may_find_more(self) || (self->frontier.length && (self->bases.count > 1 || self->ends.count))) {
        Vertex *vertex = g_queue_pop_head(&self->frontier);
        unsigned marks = vertex->marks;
        if (marks == MARK_COMMON) {
            LIST_PUSH(&self->walk.arena, &self->bases, vertex);
            marks |= MARK_EXCLUDED;
        } else if (vertex->is_boundary || vertex->unreadable) {
            LIST_PUSH(&self->walk.arena, &self->ends, vertex);
        }
        for (uint32_t i = 0; i < vertex->parent_count; i++)
            reach(self, vertex->parents[i], marks);
    }
}

/* What lies behind a commit of one side alone may be on the other side too. */
static const Vertex *doubtful_end(const BaseSearch *self, const Vertex *left, const Vertex *right)
{
    if ((left->marks & MARK_RIGHT) || (right->marks & MARK_LEFT))
        return NULL;
    FOR_EACH (end, self->ends)
        if (((*end)->marks & MARK_COMMON) != MARK_COMMON)
            return *end;
    return NULL;
}

bool merge_bases(IdList *out, Arena *arena, Repo *repo, const char *left, const char *right, Error *error)
{
    ContentId ids[2];
    if (!revision_resolve(&ids[0], repo, left, error) || !revision_resolve(&ids[1], repo, right, error))
        return false;
    BaseSearch search = {.walk = walk_new(repo, error)};
    Vertex *tips[2] = {vertex_of(&search.walk, ids[0]), vertex_of(&search.walk, ids[1])};
    reach(&search, tips[0], MARK_LEFT);
    reach(&search, tips[1], MARK_RIGHT);
    descend(&search);

    *out = (IdList){0};
    const Vertex *end = doubtful_end(&search, tips[0], tips[1]);
    FOR_EACH (base, search.bases)
        if (!end && !((*base)->marks & MARK_EXCLUDED))
            LIST_PUSH(arena, out, (*base)->id);
    if (end && end->is_boundary)
        error_set(error,
                  "the shallow clone %s is too short to find the merge base of '%s' and '%s'; run 'git fetch "
                  "--unshallow'",
                  repo->path, left, right);
    else if (end)
        error_set(error, "cannot find the merge base of '%s' and '%s': commit %s cannot be read", left, right,
                  id_text(end->id).text);
    else if (!out->count)
        error_set(error, "'%s' and '%s' have no merge base: their histories are unrelated", left, right);
    g_queue_clear(&search.frontier);
    walk_release(&search.walk);
    return out->count > 0;
}
