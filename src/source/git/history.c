#include "source/git/history.h"

#include "source/git/history_walk.h"
#include "source/git/repo_internal.h"

static bool is_in_period(const Vertex *vertex, const Range *range)
{
    return vertex->unreadable || ((!range->made.has_since || vertex->time >= range->made.since) &&
                                  (!range->made.has_until || vertex->time <= range->made.until));
}

typedef struct Frame {
    Vertex *vertex;
    uint32_t next_parent;
} Frame;

static void add_listed(VertexList *out, HistoryWalk *walk, Vertex *vertex, const Range *range)
{
    vertex->place = out->count;
    vertex->latest_time = vertex->time;
    for (uint32_t i = 0; i < vertex->parent_count; i++)
        vertex->latest_time = MAX(vertex->latest_time, vertex->parents[i]->latest_time);
    if (is_in_period(vertex, range) && (!walk->names_only || (vertex->marks & MARK_NAMED)))
        LIST_PUSH(&walk->arena, out, vertex);
}

static int compare_times(const void *a, const void *b)
{
    const Vertex *left = *(Vertex *const *)a;
    const Vertex *right = *(Vertex *const *)b;
    int order = ORDER(left->latest_time, right->latest_time);
    return order != 0 ? order : ORDER(left->place, right->place);
}

typedef LIST(Frame) FrameStack;

static void visit(FrameStack *stack, HistoryWalk *walk, Vertex *vertex)
{
    if (vertex->marks & (MARK_EXCLUDED | MARK_LISTED))
        return;
    vertex->marks |= MARK_LISTED;
    LIST_PUSH(&walk->arena, stack, (Frame){vertex_load(walk, vertex), 0});
}

static void list_from(VertexList *out, HistoryWalk *walk, Vertex *tip, const Range *range)
{
    FrameStack stack = {0};
    visit(&stack, walk, tip);
    while (stack.count > 0) {
        Frame *top = &stack.items[stack.count - 1];
        if (top->next_parent < top->vertex->parent_count && !(range->first_parent && top->next_parent > 0)) {
            visit(&stack, walk, top->vertex->parents[top->next_parent++]);
        } else {
            add_listed(out, walk, top->vertex, range);
            stack.count--;
        }
    }
}

/* The newest commit among the tip and its first parents that is no later than `time`. If there is none, the
 * last that can be reached, with `*found` false. */
static Vertex *main_line_at(bool *found, HistoryWalk *walk, Vertex *tip, int64_t time)
{
    while (vertex_load(walk, tip)->time > time && tip->parent_count > 0)
        tip = tip->parents[0];
    *found = tip->time <= time && !tip->unreadable;
    return tip;
}

static bool refuse_shallow(const HistoryWalk *walk)
{
    return error_set(walk->error,
                     "the shallow clone %s is too short to tell which commits are new; run 'git fetch "
                     "--deepen=500' or 'git fetch --unshallow'",
                     walk->repo->path);
}

/* What landed in a period is what the main line had at its end, and lacked at its start. */
static bool keep_landed(HistoryWalk *walk, TimeRange landed)
{
    uint32_t kept = 0;
    FOR_EACH (tip, walk->tips) {
        bool found = false;
        Vertex *start = landed.has_since ? main_line_at(&found, walk, *tip, landed.since - 1) : NULL;
        if (found)
            mark_history(walk, start, MARK_EXCLUDED);
        Vertex *end = main_line_at(&found, walk, *tip, landed.has_until ? landed.until : INT64_MAX);
        if (!found && end->is_boundary)
            return refuse_shallow(walk);
        if (found || end->unreadable)
            walk->tips.items[kept++] = end;
    }
    walk->tips.count = kept;
    return true;
}

static bool exclude_earlier_run(HistoryWalk *walk, CommitSelection *selection)
{
    FOR_EACH (id, selection->range.after) {
        Vertex *tip = vertex_load(walk, vertex_of(walk, *id));
        if (tip->unreadable && walk->repo->boundary.used > 0)
            return refuse_shallow(walk);
        if (tip->unreadable)
            return error_set(walk->error,
                             "the earlier run ended at commit %s, which is not in %s; fetch it, or use "
                             "--landed-since once if the history was rewritten",
                             id_text(*id).text, walk->repo->path);
        selection->after_time = MAX(selection->after_time, tip->time);
        mark_history(walk, tip, MARK_EXCLUDED);
    }
    return true;
}

/* Where the history that is left out ends at a boundary, an older commit could be a hidden part of it. */
static bool check_depth(HistoryWalk *walk, VertexList listed)
{
    int64_t cut_time = INT64_MIN;
    GHashTableIter each;
    gpointer key;
    g_hash_table_iter_init(&each, walk->vertices);
    while (g_hash_table_iter_next(&each, &key, NULL)) {
        const Vertex *vertex = key;
        if (vertex->is_boundary && (vertex->marks & MARK_EXCLUDED))
            cut_time = MAX(cut_time, vertex->time);
    }
    FOR_EACH (vertex, listed)
        if ((*vertex)->is_boundary || (*vertex)->time < cut_time)
            return refuse_shallow(walk);
    return true;
}

/* The walk's tips, or where --until cuts them off, the newest commits below them that it lets in. */
static VertexList range_ends(HistoryWalk *walk, const Range *range)
{
    VertexList waiting = {0}, ends = {0};
    FOR_EACH (tip, walk->tips)
        LIST_PUSH(&walk->arena, &waiting, *tip);
    for (uint32_t i = 0; i < waiting.count; i++) {
        Vertex *vertex = vertex_load(walk, waiting.items[i]);
        if (vertex->marks & MARK_PASSED)
            continue;
        vertex->marks |= MARK_PASSED;
        bool is_late = range->made.has_until && vertex->time > range->made.until;
        if (!is_late)
            LIST_PUSH(&walk->arena, &ends, vertex);
        for (uint32_t p = 0; is_late && p < vertex->parent_count && !(range->first_parent && p > 0); p++)
            LIST_PUSH(&walk->arena, &waiting, vertex->parents[p]);
    }
    return ends;
}

static void find_tips(CommitSelection *selection, Arena *arena, HistoryWalk *walk, bool is_empty)
{
    VertexList ends = range_ends(walk, &selection->range);
    /* A run that found nothing new must not send the next one further back. */
    FOR_EACH (id, selection->range.after)
        if (is_empty && !(vertex_of(walk, *id)->marks & MARK_PASSED))
            LIST_PUSH(&walk->arena, &ends, vertex_of(walk, *id));
    for (uint32_t i = 0; ends.count > 1 && i < ends.count; i++)
        for (uint32_t p = 0; p < ends.items[i]->parent_count; p++)
            mark_history(walk, ends.items[i]->parents[p], MARK_BEHIND);
    FOR_EACH (end, ends) {
        if ((*end)->marks & MARK_BEHIND)
            continue;
        (*end)->marks |= MARK_BEHIND;
        LIST_PUSH(arena, &selection->tips, (*end)->id);
        selection->tip_time = MAX(selection->tip_time, (*end)->time);
    }
}

static bool add_tips(HistoryWalk *walk, const Range *range)
{
    if (!walk_add_tips(walk, range))
        return false;
    walk->names_only = range->no_walk && !walk->excludes;
    FOR_EACH (tip, walk->tips)
        (*tip)->marks |= MARK_NAMED;
    return true;
}

bool history_select(IdList *out, CommitSelection *selection, Arena *arena, Repo *repo, Error *error)
{
    const Range *range = &selection->range;
    bool by_landing = range->landed.has_since || range->landed.has_until;
    HistoryWalk walk = walk_new(repo, error);
    bool ok = add_tips(&walk, range) && exclude_earlier_run(&walk, selection) &&
              (!by_landing || keep_landed(&walk, range->landed));
    VertexList listed = {0};
    for (uint32_t i = 0; ok && i < walk.tips.count; i++)
        list_from(&listed, &walk, walk.tips.items[i], range);
    ok = ok && ((!by_landing && range->after.count == 0) || check_depth(&walk, listed));
    if (ok)
        find_tips(selection, arena, &walk, listed.count == 0);
    if (range->by_time)
        LIST_SORT(&listed, compare_times);
    uint32_t count = range->max_count > 0 ? (uint32_t)MIN(range->max_count, listed.count) : listed.count;
    *out = (IdList){ARENA_ARRAY(arena, ContentId, count), count, count};
    for (uint32_t i = 0; i < count; i++)
        out->items[i] = listed.items[listed.count - count + i]->id;
    walk_release(&walk);
    return ok;
}

bool history_list(IdList *out, Arena *arena, Repo *repo, const Range *range, Error *error)
{
    return history_select(out, &(CommitSelection){.range = *range}, arena, repo, error);
}

bool history_root(ContentId *out, Repo *repo, ContentId tip)
{
    HistoryWalk walk = walk_new(repo, NULL);
    bool found;
    const Vertex *last = main_line_at(&found, &walk, vertex_of(&walk, tip), INT64_MIN);
    bool is_root = !last->is_boundary && !last->unreadable;
    *out = last->id;
    walk_release(&walk);
    return is_root;
}
