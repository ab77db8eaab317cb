/* Replace Anonymous With Class: a member loses an anonymous class, and a new class of the same supertype has
 * its methods. */
#include "detect/detector.h"

#include <glib.h>
#include <string.h>

enum {
    LEAST_LIKENESS = 50,
    LEAST_LIKENESS_IF_NAMED = 25, /* where the member now names the new class */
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

static int method_likeness(Arena *arena, const Declaration *old, const Class *class)
{
    int best = 0;
    FOR_EACH (unit, class->units) {
        if (!name_equal((*unit)->name, old->name) || (*unit)->pairs.count ||
            unit_syntax(*unit)->parameters.count != old->parameters.count)
            continue;
        const HashList before = body_labels(arena, body_of(arena, old));
        const HashList after = unit_labels(arena, *unit);
        best = MAX(best, before.count || after.count ? labels_likeness(before, after) : LEAST_LIKENESS - 1);
    }
    return best;
}

/* From 0 to 100: how much of the anonymous class's methods the class has. */
static int class_likeness(Detector *self, const Node *body, const Class *class)
{
    if (!budget_spend(self->aligner->budget, body->size + (uint64_t) class->units.count))
        return 0;
    int sum = 0;
    int methods = 0;
    FOR_EACH_CHILD (child, body) {
        if (child->kind == NODE_DECLARATION && child->declaration->kind == MEMBER_METHOD) {
            sum += method_likeness(self->arena, child->declaration, class);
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

static void detect_replacement(Detector *self, Unit *unit, const Node *creation, PointerList candidates)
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
        if (likeness >= (named ? LEAST_LIKENESS_IF_NAMED : LEAST_LIKENESS) && score > best_score) {
            best = class;
            best_score = score;
        }
    }
    if (!best)
        return;
    const char *name = class_body_text(self->arena, unit, body);
    Finding *finding =
        finding_add(self, REPLACE_ANONYMOUS_WITH_CLASS, "%s with %s", name, best->type->qualified.text);
    finding->before.class_name = name;
    subject_class(finding, best);
    locate_class_body(self, finding, unit, body, "anonymous class declaration");
    locate_class(self, finding, best, "added type declaration");
}

static void search_unit(Detector *self, Unit *unit, const Table *by_supertype)
{
    const Node *root = unit_syntax(unit)->body;
    if (!root)
        return;
    FOR_EACH_NODE (node, root) {
        const PointerList candidates = is_anonymous(node)
                                           ? table_all(by_supertype, simple_name_hash(node->name.text))
                                           : (PointerList){0};
        if (candidates.count &&
            budget_spend(self->aligner->budget, root->size + 64 * (uint64_t)candidates.count) &&
            count_anonymous(unit, node->name) > count_anonymous(unit_partner(unit), node->name))
            detect_replacement(self, unit, node, candidates);
    }
}

static bool has_changed(const Unit *unit)
{
    return unit->owner->partner && !(unit->pairs.count && unit->pairs.items[0]->unchanged);
}

static Table new_classes_by_supertype(Detector *self)
{
    Table by_supertype = {0};
    FOR_EACH (class, self->comparison->classes[AFTER]) {
        if ((*class)->partner || (*class)->type->kind == TYPE_INTERFACE)
            continue;
        FOR_EACH_CHILD (child, member_syntax(&(*class)->type->header)->node)
            if (child->role == ROLE_SUPERTYPE)
                table_add(&by_supertype, self->arena, simple_name_hash(child->name.text), *class);
    }
    return by_supertype;
}

void detect_anonymous_classes(Detector *self)
{
    UnitList changed = {0};
    FOR_EACH (class, self->comparison->classes[BEFORE])
        FOR_EACH (unit, (*class)->units)
            if (has_changed(*unit))
                LIST_PUSH(self->arena, &changed, *unit);
    const Table by_supertype = changed.count ? new_classes_by_supertype(self) : (Table){0};
    for (uint32_t i = 0; by_supertype.used && i < changed.count; i++)
        search_unit(self, changed.items[i], &by_supertype);
}
