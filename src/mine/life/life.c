#include "mine/life/life.h"

#include "mine/life/absence.h"
#include "source/path_memo.h"

#include <glib.h>

/* An element as a commit has it, which is still to be compared with the commit's parents. */
typedef struct Lead {
    ContentId commit;
    int64_t time;
    Sighting element;
    const ContentId *holder; /* if the commit removed the element, the parent that has it; else NULL */
} Lead;

typedef struct LifeWalk {
    const LifeRequest *request;
    Life *life;
    Arena *arena;
    PathMemo paths;
    GQueue leads; /* newest first */
    Table seen;
    Error *error;
} LifeWalk;

typedef struct Parentage {
    Commit commit;
    Inheritance inheritance;
    Forebear forebear;
} Parentage;

typedef LIST(Parentage) ParentageList;

/* A lead goes behind those of its own time. */
static gint compare_leads(gconstpointer queued, gconstpointer new, gpointer unused)
{
    (void)unused;
    return ((const Lead *)queued)->time >= ((const Lead *)new)->time ? -1 : 1;
}

static void queue_lead(LifeWalk *walk, Lead lead)
{
    const Sighting *element = &lead.element;
    const uint64_t key =
        hash_combine(hash_combine(id_key(lead.commit) + !lead.holder, name_of(element->file.path).hash),
                     hash_combine(hash_combine(element->offset, element->node), element->simple_name.hash));
    if (table_first(&walk->seen, key))
        return;
    table_add(&walk->seen, walk->arena, key, walk);
    g_queue_insert_sorted(&walk->leads, g_memdup2(&lead, sizeof lead), compare_leads, NULL);
}

static void add_lead(LifeWalk *walk, const Commit *commit, const Sighting *element)
{
    queue_lead(walk, (Lead){commit->id, commit->time, *element, NULL});
}

static bool has_element(const Parentage *parent)
{
    return parent->forebear.sighting.name && !(parent->forebear.edits & (1U << EDIT_INTRODUCED));
}

static void add_gap(LifeWalk *walk, const Commit *commit, const char *reason)
{
    LIST_PUSH(
        walk->arena, &walk->life->gaps,
        arena_format(walk->arena, "the history may go on before %.8s: %s", id_text(commit->id).text, reason));
}

/* For an element that no parent has. `first` is NULL for a root commit. */
static void find_origin(LifeWalk *walk, LifeEvent *event, const Parentage *first)
{
    const Forebear *forebear = first ? &first->forebear : &(const Forebear){0};
    Absence absence = {0};
    Error error;
    if (forebear->doubt)
        add_gap(walk, &event->commit, forebear->doubt);
    else if (first && !absence_find(&absence, walk->arena, walk->request->miner, &event->commit,
                                    &event->element, &error))
        add_gap(walk, &event->commit, error.message);
    if (absence.last.sighting.name) {
        event->edits = 1U << EDIT_RESTORED | (absence.last.edits & ~(1U << EDIT_FORMAT));
        event->earlier = absence.last.sighting;
        queue_lead(walk, (Lead){absence.remover, absence.time, event->earlier,
                                arena_copy(walk->arena, &absence.holder, sizeof absence.holder)});
        return;
    }
    event->edits = 1U << EDIT_INTRODUCED;
    event->earlier = forebear->sighting;
    if (event->earlier.name && walk->request->follows_origin)
        add_lead(walk, &first->commit, &event->earlier);
}

static bool record_removal(LifeWalk *walk, Arena *scratch, const Lead *lead)
{
    Repo *repo = walk->request->miner->repo;
    LifeEvent event = {.edits = 1U << EDIT_REMOVED, .element = lead->element};
    Commit holder;
    if (!commit_read(&event.commit, walk->arena, repo, lead->commit, walk->error) ||
        !commit_read(&holder, scratch, repo, *lead->holder, walk->error))
        return false;
    LIST_PUSH(walk->arena, &walk->life->events, event);
    add_lead(walk, &holder, &lead->element);
    return true;
}

/* A merge has only the kinds in which it differs from every parent that has the element. */
static bool record(LifeWalk *walk, const Inheritance *own, ContentId id, ParentageList parents)
{
    LifeEvent event = {.element = *own->element, .edits = ~0U};
    const Parentage *source = NULL;
    FOR_EACH (parent, parents) {
        if (has_element(parent)) {
            source = source ? source : parent;
            event.edits &= parent->forebear.edits;
            add_lead(walk, &parent->commit, &parent->forebear.sighting);
        }
    }
    if (!event.edits)
        return true;
    if (!commit_read(&event.commit, walk->arena, own->miner->repo, id, walk->error))
        return false;
    if (source) {
        event.earlier = source->forebear.sighting;
    } else {
        source = parents.count ? parents.items : NULL;
        find_origin(walk, &event, source);
    }
    const UnitViewer *viewer = &walk->request->viewer;
    if (viewer->view &&
        !inheritance_view(&event.view, walk->arena, source ? &source->inheritance : own, viewer, walk->error))
        return false;
    LIST_PUSH(walk->arena, &walk->life->events, event);
    return true;
}

static bool follow_lead(LifeWalk *walk, Arena *scratch, const Lead *lead)
{
    Miner *miner = walk->request->miner;
    Commit commit;
    if (!commit_read(&commit, scratch, miner->repo, lead->commit, walk->error))
        return false;
    if (commit.is_boundary) {
        add_gap(walk, &commit, BOUNDARY_NOTE);
        return true;
    }
    const Inheritance own = {.miner = miner,
                             .snapshot[AFTER] = snapshot_of_tree(scratch, miner->repo, commit.tree),
                             .element = &lead->element};
    ParentageList parents = {0};
    FOR_EACH (id, commit.parents) {
        Parentage parent = {.inheritance = own};
        Inheritance *inheritance = &parent.inheritance;
        if (!commit_read(&parent.commit, scratch, miner->repo, *id, walk->error))
            return false;
        inheritance->snapshot[BEFORE] = snapshot_of_tree(scratch, miner->repo, parent.commit.tree);
        if (!path_memo_find(&inheritance->old_file, &walk->paths, inheritance->snapshot[BEFORE],
                            lead->element.file.path, walk->error))
            return false;
        if (inheritance->old_file.path && id_equal(inheritance->old_file.id, lead->element.file.id)) {
            add_lead(walk, &parent.commit, &lead->element);
            return true;
        }
        LIST_PUSH(scratch, &parents, parent);
    }
    for (Reach reach = REACH_BYTES; reach <= REACH_ALL; reach++) {
        FOR_EACH (parent, parents) {
            if (!has_element(parent) &&
                !forebear_find(&parent->forebear, walk->arena, &parent->inheritance, reach, walk->error))
                return false;
            if (has_element(parent) && !parent->forebear.edits) {
                add_lead(walk, &parent->commit, &parent->forebear.sighting);
                return true;
            }
        }
    }
    return record(walk, &own, commit.id, parents);
}

bool life_trace(Life *out, Arena *arena, const LifeRequest *request, Error *error)
{
    *out = (Life){0};
    LifeWalk walk = {.request = request, .life = out, .arena = arena, .error = error};
    add_lead(&walk, &(Commit){.id = request->start}, &request->element);
    bool ok = true;
    while (ok && walk.leads.length) {
        g_autofree Lead *lead = g_queue_pop_head(&walk.leads);
        Arena scratch = {0};
        ok = (lead->holder ? record_removal : follow_lead)(&walk, &scratch, lead) ||
             error_set(error, "at commit %.8s: %s", id_text(lead->commit).text, error->message);
        arena_release(&scratch);
    }
    g_queue_clear_full(&walk.leads, g_free);
    arena_release(&walk.paths.arena);
    return ok;
}
