#include "detect/detection.h"

#include "detect/confidence/confidence.h"
#include "detect/findings/misreading.h"
#include "detect/refactorings/refactorings.h"

#include <string.h>

typedef struct FindingIndex {
    Table by_holder; /* of Anchor, by holder_key */
    Table by_member; /* of Finding, by Member */
    Table touched;   /* by touch_key: an entry for each member that a finding has an anchor in */
    Table renames;   /* of Finding, by the rename_key of the names */
} FindingIndex;

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = *(const Finding *const *)left;
    const Finding *b = *(const Finding *const *)right;
    return a->type != b->type ? ORDER(a->type, b->type) : strcmp(a->description, b->description);
}

static void drop_misread_findings(Detector *detector)
{
    const Table misread = misread_paths(detector->arena, detector->comparison);
    uint32_t kept = 0;
    FOR_EACH (finding, detector->findings)
        if (!rests_on_misreading(&misread, detector->comparison, *finding))
            detector->findings.items[kept++] = *finding;
    detector->findings.count = kept;
}

Detection *detect_refactorings(Comparison *comparison)
{
    Detection *self = ARENA_NEW(comparison->arena, Detection);
    *self = (Detection){.comparison = comparison, .detector = run_detectors(comparison)};
    if (self->detector->findings.count)
        drop_misread_findings(self->detector);
    if (self->detector->findings.count || comparison->log.keeps_all)
        self->rulings = comparison_rulings(comparison);
    rate_findings(self->detector, self->rulings);
    FOR_EACH (finding, self->detector->findings)
        LIST_PUSH(comparison->arena, &self->findings, *finding);
    LIST_SORT(&self->findings, compare_findings);
    return self;
}

const Node *node_holder(const Node *node)
{
    while (node->parent && node->kind != NODE_DECLARATION && node->role != ROLE_MEMBER &&
           !(node_is_statement(node) && node->role != ROLE_INITIALIZER))
        node = node->parent;
    return node;
}

/* Members with equal bytes share their nodes, so a node is known only together with its member's place. The
 * fields of one declaration have one place. */
static uint64_t holder_key(const Member *member, const Node *node)
{
    return hash_combine(hash_combine(pointer_key(member->owner), member->offset),
                        pointer_key(node_holder(node)));
}

static uint64_t touch_key(const Finding *finding, const Member *member)
{
    return rename_key(pointer_key(finding), pointer_key(member));
}

static bool renames_declaration(RefactoringType type)
{
    return type == RENAME_METHOD || type == MOVE_AND_RENAME_METHOD || type == RENAME_ATTRIBUTE ||
           type == MOVE_AND_RENAME_ATTRIBUTE || type == RENAME_CLASS || type == MOVE_AND_RENAME_CLASS;
}

static void index_finding(FindingIndex *self, Arena *arena, const Finding *finding)
{
    FOR_EACH (each, finding->anchors) {
        const Anchor *anchor = *each;
        table_add(&self->by_holder, arena, holder_key(anchor->member, anchor->node), anchor);
        if (table_first(&self->touched, touch_key(finding, anchor->member)))
            continue;
        table_add(&self->touched, arena, touch_key(finding, anchor->member), anchor);
        table_add(&self->by_member, arena, pointer_key(anchor->member), finding);
    }
    if (renames_declaration(finding->type))
        table_add(&self->renames, arena,
                  rename_key(name_of(finding->before.name).hash, name_of(finding->after.name).hash), finding);
}

static const FindingIndex *index_of(Detection *self)
{
    Arena *arena = self->comparison->arena;
    if (!self->index) {
        self->index = ARENA_NEW(arena, FindingIndex);
        FOR_EACH (finding, self->findings)
            index_finding(self->index, arena, *finding);
    }
    return self->index;
}

PointerList anchors_at(Detection *self, const Member *member, const Node *node)
{
    return table_all(&index_of(self)->by_holder, holder_key(member, node));
}

static FindingRefList in_order(FindingRefList list)
{
    LIST_SORT(&list, compare_findings);
    uint32_t distinct = 0;
    FOR_EACH (finding, list)
        if (!distinct || list.items[distinct - 1] != *finding)
            list.items[distinct++] = *finding;
    list.count = distinct;
    return list;
}

static void add_all(FindingRefList *out, Arena *arena, PointerList findings)
{
    FOR_EACH (finding, findings)
        LIST_PUSH(arena, out, (const Finding *)*finding);
}

FindingRefList findings_of_member(Arena *arena, Detection *self, const Member *member)
{
    FindingRefList found = {0};
    add_all(&found, arena, table_all(&index_of(self)->by_member, pointer_key(member)));
    return found;
}

/* The findings about a statement of `unit`, which may be unpaired, or about a part of it. */
static FindingRefList findings_of_statement(Arena *arena, Detection *self, Unit *unit,
                                            const Statement *statement)
{
    FindingRefList found = {0};
    const Node *node = statement->node;
    const PointerList anchors = anchors_at(self, unit->member, node);
    FOR_EACH (each, anchors) {
        const Anchor *anchor = *each;
        const bool whole_declaration = statement_variable(statement) && anchor->node == node->parent;
        if (whole_declaration || body_statement_at(unit_body(unit), anchor->node) == statement)
            LIST_PUSH(arena, &found, anchor->finding);
    }
    return in_order(found);
}

static void add_renames(FindingRefList *out, Arena *arena, const FindingIndex *index, const Link *link)
{
    const Term *old = link->term[BEFORE];
    const Term *new = link->term[AFTER];
    if (link->kind == LINK_KEPT || term_variable(old) || term_variable(new))
        return;
    add_all(out, arena, table_all(&index->renames, rename_key(old->label, new->label)));
    if (old->kind == NODE_TYPE && old->node->token_count == new->node->token_count)
        for (uint32_t i = 0; i < old->node->token_count; i++)
            add_all(
                out, arena,
                table_all(&index->renames, rename_key(old->node->tokens[i].hash, new->node->tokens[i].hash)));
}

FindingRefList findings_of_pair(Arena *arena, Detection *self, const PlacedPair *pair)
{
    const FindingIndex *index = index_of(self);
    FindingRefList found = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const FindingRefList own =
            findings_of_statement(arena, self, pair->unit[side], pair->pair->statement[side]);
        /* A helper's statement has a finding for each member that it came from; only this one's counts. */
        FOR_EACH (finding, own)
            if (pair->route == ROUTE_OWN ||
                table_first(&index->touched, touch_key(*finding, pair->unit[other_side(side)]->member)))
                LIST_PUSH(arena, &found, *finding);
    }
    FOR_EACH (link, pair->pair->links)
        add_renames(&found, arena, index, link);
    return in_order(found);
}
