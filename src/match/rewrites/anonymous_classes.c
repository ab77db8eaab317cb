/* Finds replaced anonymous classes: a member loses one, and a new class of the same supertype has its
 * methods. */
#include "match/pairs/scope.h"
#include "match/rewrites/rewrites.h"

#include <string.h>

enum {
    LEAST_LIKENESS = 50,
    LEAST_LIKENESS_IF_NAMED = 25, /* where the member now names the new class */
    LEAST_LIKENESS_IF_GONE = 85,  /* where the member is gone too, and only the code can tell */
};

/* Of "a.B<C>", the hash of "B". */
static uint64_t simple_name_hash(const char *type)
{
    const size_t end = strcspn(type, "<");
    size_t start = end;
    while (start && type[start - 1] != '.')
        start--;
    return hash_bytes(type + start, end - start);
}

static bool is_anonymous(const Node *node)
{
    return node->kind == NODE_NEW && node_child(node, ROLE_BODY) && node_child(node, ROLE_TYPE);
}

static uint32_t count_anonymous(Unit *unit, Name type)
{
    uint32_t count = 0;
    const Node *root = unit ? unit_syntax(unit)->body : NULL;
    if (root)
        FOR_EACH_NODE (node, root)
            count += is_anonymous(node) && name_equal(node->name, type);
    return count;
}

static bool is_method(const Node *node)
{
    return node->kind == NODE_DECLARATION && node->declaration->kind == MEMBER_METHOD;
}

/* The method of a class that is likest to an old one of that name. It is zeroed if none is alike at all. */
typedef struct MethodHeir {
    Unit *unit;
    int likeness;
} MethodHeir;

static MethodHeir find_heir(Arena *arena, const Declaration *old, const Class *class)
{
    MethodHeir best = {0};
    FOR_EACH (unit, class->units) {
        if (!name_equal((*unit)->name, old->name) || (*unit)->pairs.count ||
            unit_syntax(*unit)->parameters.count != old->parameters.count)
            continue;
        const HashList before = body_labels(arena, body_of(arena, old));
        const HashList after = unit_labels(*unit);
        const int likeness =
            before.count || after.count ? labels_likeness(before, after) : LEAST_LIKENESS - 1;
        if (likeness > best.likeness)
            best = (MethodHeir){*unit, likeness};
    }
    return best;
}

/* Pairs the statements of `method`, which lies in the host, with those of its heir. */
static const MovedCode *map_method(Comparison *self, Unit *host, const Node *method, Unit *heir)
{
    const Body *body = unit_body(host);
    int *bar = ARENA_ARRAY(self->arena, int, body->statements.count);
    FOR_EACH (statement, body->statements)
        bar[statement->index] = node_contains(method, statement->node) ? 0 : 100;
    Mapping *mapping = mapping_new(self->arena, body, unit_body(heir));
    mapping->bar[BEFORE] = bar;
    Aligner aligner = comparison_aligner(self, self->arena, &self->budget);
    mapping_fill(mapping, &aligner);
    mapping_link(mapping, &aligner);
    MovedCode *move = ARENA_NEW(self->arena, MovedCode);
    *move = (MovedCode){.unit = {host, heir}};
    FOR_EACH (pair, mapping->pairs)
        LIST_PUSH(self->arena, &move->pairs, *pair);
    comparison_index_move(self, move);
    return move;
}

/* From 0 to 100: how much of the anonymous class's methods the class has. */
static int class_likeness(Comparison *self, const Node *body, const Class *class)
{
    if (!budget_spend(&self->budget, body->size + (uint64_t) class->units.count))
        return 0;
    int sum = 0;
    int methods = 0;
    FOR_EACH_CHILD (child, body) {
        if (is_method(child)) {
            sum += find_heir(self->arena, child->declaration, class).likeness;
            methods++;
        }
    }
    return methods ? sum / methods : 0;
}

static bool names_class(Unit *unit, const Class *class)
{
    const Node *root = unit ? unit_syntax(unit)->node : NULL;
    for (uint32_t i = 0; root && i < root->token_count; i++)
        if (root->tokens[i].hash == class->type->name.hash)
            return true;
    return false;
}

static void find_replacement(Comparison *self, Unit *unit, const Node *creation, PointerList candidates)
{
    const Node *body = node_child(creation, ROLE_BODY);
    const Class *best = NULL;
    int best_score = 0;
    FOR_EACH (each, candidates) {
        const Class *class = *each;
        const bool named = names_class(unit_partner(unit), class);
        if (!named && !class_encloses(unit->owner->partner, class) &&
            !class_mentions(unit->owner->partner, class->type->name))
            continue;
        const int likeness = class_likeness(self, body, class);
        const int score = likeness + 100 * named;
        const int least = named               ? LEAST_LIKENESS_IF_NAMED
                          : unit->pairs.count ? LEAST_LIKENESS
                                              : LEAST_LIKENESS_IF_GONE;
        if (likeness >= least && score > best_score) {
            best = class;
            best_score = score;
        }
    }
    if (!best)
        return;
    ClassReplacement replacement = {.unit = unit, .body = body, .class = best};
    FOR_EACH_CHILD (child, body) {
        Unit *heir = is_method(child) ? find_heir(self->arena, child->declaration, best).unit : NULL;
        if (heir)
            LIST_PUSH(self->arena, &replacement.methods, map_method(self, unit, child, heir));
    }
    LIST_PUSH(self->arena, &self->replaced_classes, replacement);
}

static void search_unit(Comparison *self, Unit *unit, const Table *by_supertype)
{
    const Node *root = unit_syntax(unit)->body;
    if (!root)
        return;
    FOR_EACH_NODE (node, root) {
        const PointerList candidates = is_anonymous(node)
                                           ? table_all(by_supertype, simple_name_hash(node->name.text))
                                           : (PointerList){0};
        if (candidates.count && budget_spend(&self->budget, root->size + 64 * (uint64_t)candidates.count) &&
            count_anonymous(unit, node->name) > count_anonymous(unit_partner(unit), node->name))
            find_replacement(self, unit, node, candidates);
    }
}

static bool has_changed(const Unit *unit)
{
    return unit->owner->partner && !unit_is_unchanged(unit);
}

static Table new_classes_by_supertype(Comparison *self)
{
    Table by_supertype = {0};
    FOR_EACH (class, self->classes[AFTER]) {
        if ((*class)->partner || (*class)->type->kind == TYPE_INTERFACE)
            continue;
        FOR_EACH_CHILD (child, member_syntax(&(*class)->type->header)->node)
            if (child->role == ROLE_SUPERTYPE)
                table_add(&by_supertype, self->arena, simple_name_hash(child->name.text), *class);
    }
    return by_supertype;
}

void find_replaced_classes(Comparison *self)
{
    UnitList changed = {0};
    FOR_EACH (class, self->classes[BEFORE])
        FOR_EACH (unit, (*class)->changed)
            if (has_changed(*unit))
                LIST_PUSH(self->arena, &changed, *unit);
    const Table by_supertype = changed.count ? new_classes_by_supertype(self) : (Table){0};
    for (uint32_t i = 0; by_supertype.used && i < changed.count; i++)
        search_unit(self, changed.items[i], &by_supertype);
}
