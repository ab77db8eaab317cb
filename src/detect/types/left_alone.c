/* The calls that stayed as they were, in the members that a commit edited. Without them, a few edits look
 * like a rule. */
#include "detect/types/analyser.h"

#include <string.h>

/* Its name, and the roles of its parts: so the number of arguments, and whether it has a receiver. */
static uint64_t call_shape(const Node *call)
{
    uint64_t key = hash_combine(call->kind, call->name.hash);
    FOR_EACH_CHILD (child, call)
        key = hash_combine(key, child->role);
    return key;
}

static bool is_call(const Node *node)
{
    return node->kind == NODE_CALL || node->kind == NODE_NEW;
}

/* Of the calls that were rewritten. */
typedef struct CallShapes {
    Table all;
    uint64_t names; /* the label_bit of each */
} CallShapes;

static bool has_shape(const CallShapes *shapes, const Node *node)
{
    return (shapes->names & label_bit(node->name.hash)) && is_call(node) &&
           table_first(&shapes->all, call_shape(node));
}

static void index_member(TypeAnalysis *self, const CallShapes *shapes, Unit *const unit[2])
{
    Arena *arena = self->detector->arena, scratch = {0};
    Table new_calls = {0}, taken = {0};
    const Node *const root[2] = {member_syntax(unit[BEFORE]->member)->node,
                                 member_syntax(unit[AFTER]->member)->node};
    FOR_EACH_NODE (node, root[AFTER])
        if (has_shape(shapes, node))
            table_add(&new_calls, &scratch, node->hash, node);
    for (const Node *node = root[BEFORE]; new_calls.used && node_contains(root[BEFORE], node); node++) {
        const uint32_t kept = is_call(node) ? table_all(&new_calls, node->hash).count : 0;
        if (kept && table_all(&taken, node->hash).count < kept) {
            table_add(&taken, &scratch, node->hash, node);
            const CodeSite site = {.unit = unit[BEFORE], .node = node};
            table_add(&self->kept_calls, arena, call_shape(node), arena_copy(arena, &site, sizeof site));
        }
    }
    arena_release(&scratch);
}

static char argument_letter(const Node *argument)
{
    while (argument->kind == NODE_BINARY || (argument->kind == NODE_PREFIX && name_is(argument->name, "-")))
        argument++;
    return argument->kind == NODE_STRING ? 's' : argument->kind == NODE_NUMBER ? 'n' : '_';
}

static const char *argument_letters(Arena *arena, const Node *call)
{
    size_t count = 0;
    FOR_EACH_CHILD (child, call)
        count += child->role == ROLE_ARGUMENT;
    char *letters = arena_alloc(arena, count + 1), *next = letters;
    FOR_EACH_CHILD (child, call)
        if (child->role == ROLE_ARGUMENT)
            *next++ = argument_letter(child);
    return letters;
}

void index_kept_calls(TypeAnalysis *self)
{
    CallShapes shapes = {0};
    Table seen = {0};
    FOR_EACH (edited, self->edited)
        FOR_EACH (edit, edited->edits)
            if (edit->is_invocation && term_is_call(edit->term[BEFORE])) {
                table_add(&shapes.all, self->detector->arena, call_shape(edit->term[BEFORE]->node), edit);
                shapes.names |= label_bit(edit->term[BEFORE]->node->name.hash);
            }
    if (!shapes.names)
        return;
    FOR_EACH (edited, self->edited) {
        uint64_t key = pointer_key(edited->differ.unit[BEFORE]->member);
        if (!table_first(&seen, key)) {
            table_add(&seen, self->detector->arena, key, edited);
            index_member(self, &shapes, edited->differ.unit);
        }
    }
}

static void count_call(const TypeAnalysis *self, KeptCallsList *counts, const Node *call)
{
    const char *letters = argument_letters(self->detector->arena, call);
    FOR_EACH (known, *counts) {
        if (strcmp(known->letters, letters) == 0) {
            known->count++;
            return;
        }
    }
    LIST_PUSH(self->result, counts, (KeptCalls){text_copy(self->result, letters), 1});
}

KeptCallsList calls_left_alone(const TypeAnalysis *self, Table *counted, PlacedEdit placed)
{
    if (!term_is_call(placed.edit->term[BEFORE]))
        return (KeptCallsList){0};
    const Node *call = placed.edit->term[BEFORE]->node;
    const Name holder = resolve_in(self, placed.unit[BEFORE], call)->holder.qualified;
    uint64_t shape = call_shape(call), key = hash_combine(shape, holder.hash);
    KeptCallsList *counts = table_first(counted, key);
    if (counts)
        return *counts;
    counts = ARENA_NEW(self->detector->arena, KeptCallsList);
    table_add(counted, self->detector->arena, key, counts);
    Resolver *resolver = self->detector->comparison->resolver[BEFORE];
    const PointerList kept = table_all(&self->kept_calls, shape);
    FOR_EACH (each, kept) {
        const CodeSite *site = *each;
        if (name_equal(resolve_holder(resolver, (Scope){site->unit->member, site->node}).qualified, holder))
            count_call(self, counts, site->node);
    }
    return *counts;
}
