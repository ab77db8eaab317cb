#include "source/git/history_walk.h"

#include "source/git/remote.h"
#include "source/git/repo_internal.h"

#include <string.h>

static guint hash_id(gconstpointer id)
{
    return (guint)id_key(*(const ContentId *)id);
}

static gboolean same_id(gconstpointer a, gconstpointer b)
{
    return id_equal(*(const ContentId *)a, *(const ContentId *)b);
}

HistoryWalk walk_new(Repo *repo, Error *error)
{
    return (HistoryWalk){.repo = repo, .vertices = g_hash_table_new(hash_id, same_id), .error = error};
}

void walk_release(HistoryWalk *walk)
{
    g_hash_table_destroy(walk->vertices);
    arena_release(&walk->arena);
}

Vertex *vertex_of(HistoryWalk *walk, ContentId id)
{
    Vertex *vertex = g_hash_table_lookup(walk->vertices, &id);
    if (!vertex) {
        vertex = ARENA_NEW(&walk->arena, Vertex);
        vertex->id = id;
        g_hash_table_add(walk->vertices, vertex); /* its id comes first */
    }
    return vertex;
}

Vertex *vertex_load(HistoryWalk *walk, Vertex *vertex)
{
    if (vertex->loaded)
        return vertex;
    Arena scratch = {0};
    Commit commit;
    Error ignored; /* whoever mines the commit meets it again */
    vertex->loaded = true;
    vertex->unreadable = !commit_read_links(&commit, &scratch, walk->repo, vertex->id, &ignored);
    vertex->time = commit.time;
    vertex->is_boundary = commit.is_boundary;
    vertex->parent_count = vertex->unreadable || commit.is_boundary ? 0 : commit.parents.count;
    vertex->parents = ARENA_ARRAY(&walk->arena, Vertex *, vertex->parent_count);
    for (uint32_t i = 0; i < vertex->parent_count; i++)
        vertex->parents[i] = vertex_of(walk, commit.parents.items[i]);
    arena_release(&scratch);
    return vertex;
}

VertexList mark_history(HistoryWalk *walk, Vertex *tip, Mark mark)
{
    VertexList reached = {0};
    walk->excludes |= mark == MARK_EXCLUDED;
    if (!(tip->marks & mark))
        LIST_PUSH(&walk->arena, &reached, tip);
    tip->marks |= mark;
    for (uint32_t i = 0; i < reached.count; i++) {
        const Vertex *vertex = vertex_load(walk, reached.items[i]);
        for (uint32_t p = 0; p < vertex->parent_count; p++) {
            if (!(vertex->parents[p]->marks & mark))
                LIST_PUSH(&walk->arena, &reached, vertex->parents[p]);
            vertex->parents[p]->marks |= mark;
        }
    }
    return reached;
}

static void exclude_common_history(HistoryWalk *walk, Vertex *left, Vertex *right)
{
    VertexList sides[] = {mark_history(walk, left, MARK_LEFT), mark_history(walk, right, MARK_RIGHT)};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        FOR_EACH (vertex, sides[i]) {
            if (((*vertex)->marks & MARK_LEFT) && ((*vertex)->marks & MARK_RIGHT))
                (*vertex)->marks |= MARK_EXCLUDED;
            (*vertex)->marks &= ~(unsigned)(MARK_LEFT | MARK_RIGHT);
        }
    }
}

static Vertex *resolve(HistoryWalk *walk, const char *name, size_t length)
{
    ContentId id;
    const char *revision = length > 0 ? arena_text(&walk->arena, name, length) : "HEAD";
    return revision_resolve(&id, walk->repo, revision, walk->error) ? vertex_load(walk, vertex_of(walk, id))
                                                                    : NULL;
}

static bool add_pair(HistoryWalk *walk, const char *revision, const char *dots)
{
    bool symmetric = dots[2] == '.';
    const char *right_name = dots + (symmetric ? 3 : 2);
    Vertex *left = resolve(walk, revision, (size_t)(dots - revision));
    Vertex *right = left ? resolve(walk, right_name, strlen(right_name)) : NULL;
    if (!right)
        return false;
    if (symmetric) {
        exclude_common_history(walk, left, right);
        LIST_PUSH(&walk->arena, &walk->tips, left);
    } else {
        mark_history(walk, left, MARK_EXCLUDED);
    }
    LIST_PUSH(&walk->arena, &walk->tips, right);
    return true;
}

/* A^@ is A's parents, A^! is A without them, and A^- is A without its first. */
static bool add_parent_form(HistoryWalk *walk, const char *revision, size_t length)
{
    char form = revision[length - 1];
    Vertex *vertex = resolve(walk, revision, length - 2);
    if (!vertex)
        return false;
    if (form != '@')
        LIST_PUSH(&walk->arena, &walk->tips, vertex);
    for (uint32_t i = 0; i < vertex->parent_count; i++) {
        if (form == '@')
            LIST_PUSH(&walk->arena, &walk->tips, vertex->parents[i]);
        else if (form == '!' || i == 0)
            mark_history(walk, vertex->parents[i], MARK_EXCLUDED);
    }
    return true;
}

static bool add_revision(HistoryWalk *walk, const char *revision)
{
    size_t length = strlen(revision);
    bool excluded = revision[0] == '^';
    if (length == (excluded ? 1 : 0))
        return error_set(walk->error, "unknown revision '%s'", revision);
    const char *dots = strstr(revision, "..");
    if (dots)
        return add_pair(walk, revision, dots);
    if (length > 2 && revision[length - 2] == '^' && strchr("@!-", revision[length - 1]))
        return add_parent_form(walk, revision, length);
    Vertex *vertex = resolve(walk, revision + excluded, length - excluded);
    if (vertex && excluded)
        mark_history(walk, vertex, MARK_EXCLUDED);
    else if (vertex)
        LIST_PUSH(&walk->arena, &walk->tips, vertex);
    return vertex != NULL;
}

/* A reference to a blob or a tree, or one with no commit yet, names no history. */
static void add_reference(HistoryWalk *walk, const char *name)
{
    git_oid oid;
    if (git_reference_name_to_id(&oid, walk->repo->git, name) != 0)
        return;
    ContentId id = id_from_git(&oid);
    bool is_other_type = false;
    Error ignored;
    if (peel_to_commit(&id, walk->repo, &is_other_type, &ignored) || !is_other_type)
        LIST_PUSH(&walk->arena, &walk->tips, vertex_of(walk, id));
}

static bool add_references(HistoryWalk *walk, bool only_branches)
{
    git_strarray names = {0};
    if (git_reference_list(&names, walk->repo->git) != 0)
        return error_set(walk->error, "cannot list the references of %s: %s", walk->repo->path, git_reason());
    if (names.count > 1)
        qsort(names.strings, names.count, sizeof *names.strings, texts_compare);
    add_reference(walk, "HEAD");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.strings[i];
        if (g_str_has_prefix(name, FETCHED_REFERENCES))
            continue;
        if (!only_branches || g_str_has_prefix(name, "refs/heads/") ||
            g_str_has_prefix(name, "refs/remotes/"))
            add_reference(walk, name);
    }
    git_strarray_dispose(&names);
    return true;
}

/* An empty repository has an empty history; one whose HEAD alone is unborn must not pass for that. */
static bool add_head(HistoryWalk *walk)
{
    if (git_repository_head_unborn(walk->repo->git) != 1)
        return add_revision(walk, "HEAD");
    return add_references(walk, false) &&
           (walk->tips.count == 0 ||
            error_set(walk->error, "HEAD of %s has no commits; name a branch, or give --all",
                      walk->repo->path));
}

bool walk_add_tips(HistoryWalk *walk, const Range *range)
{
    FOR_EACH (revision, range->revisions)
        if (!add_revision(walk, *revision))
            return false;
    if (range->all || range->branches)
        return add_references(walk, !range->all);
    return range->revisions.count > 0 || range->no_head || add_head(walk);
}
