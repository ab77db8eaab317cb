#include "match/rounds/evidence.h"

#include "match/trees/words.h"

enum {
    LARGEST_HEADER = 1024 /* nodes; the supertypes of two are compared each with each */
};

static void note(Evidence *self, Table *table, uint64_t before, uint64_t after)
{
    const uint32_t times = table_all(table, rename_key(before, after)).count + 1;
    table_add(table, &self->arena, rename_key(before, after), self);
    if (table == &self->renames)
        habits_note_rename(&self->habits, &self->arena, before, after, times);
    if (table != &self->substitutions)
        return;
    habits_note_substitution(&self->habits, &self->arena, before, after, times);
    if (times == 1)
        table_add(&self->successors, &self->arena, before, arena_copy(&self->arena, &after, sizeof after));
}

static void note_rename(Evidence *self, Name before, Name after, bool rewords)
{
    if (name_equal(before, after))
        return;
    note(self, &self->renames, before.hash, after.hash);
    if (rewords)
        table_add(&self->rewordings, &self->arena, rewording_key(before, after), self);
}

/* The one supertype that `own` has and `other` lacks; else NULL. */
static const Node *lone_supertype(const Node *own, const Node *other)
{
    const Node *lone = NULL;
    FOR_EACH_CHILD (supertype, own) {
        bool shared = supertype->role != ROLE_SUPERTYPE;
        FOR_EACH_CHILD (candidate, other)
            shared |=
                candidate->role == ROLE_SUPERTYPE && candidate->tokens[0].hash == supertype->tokens[0].hash;
        if (!shared && lone)
            return NULL;
        lone = shared ? lone : supertype;
    }
    return lone;
}

/* A class that changes one supertype for another is a use of one name that became a use of the other. */
static void note_supertypes(Evidence *self, const Type *before, const Type *after)
{
    if (before->header.hash == after->header.hash)
        return;
    const Node *headers[2] = {member_syntax(&before->header)->node, member_syntax(&after->header)->node};
    if (headers[BEFORE]->size > LARGEST_HEADER || headers[AFTER]->size > LARGEST_HEADER)
        return;
    const Node *old = lone_supertype(headers[BEFORE], headers[AFTER]);
    const Node *new = old ? lone_supertype(headers[AFTER], headers[BEFORE]) : NULL;
    if (new)
        note(self, &self->substitutions, old->tokens[0].hash, new->tokens[0].hash);
}

typedef struct NameChange {
    uint64_t before, after;
    bool is_declaration; /* of a local or a parameter */
} NameChange;

/* What one pair adds to the evidence. Most pairs keep their mapping through all rounds, so this is kept too.
 */
typedef struct NameChanges {
    const Mapping *mapping;
    Arena *arena;
    LIST(NameChange) list;
} NameChanges;

static void add_change(NameChanges *self, uint64_t before, uint64_t after, bool is_declaration)
{
    LIST_PUSH(self->arena, &self->list, (NameChange){before, after, is_declaration});
}

static void add_types(NameChanges *self, const Node *before, const Node *after)
{
    if (!before || !after || before->hash == after->hash || before->token_count != after->token_count)
        return;
    for (uint32_t i = 0; i < before->token_count; i++)
        if (before->tokens[i].hash != after->tokens[i].hash)
            add_change(self, before->tokens[i].hash, after->tokens[i].hash, false);
}

static void add_headers(NameChanges *self, const Declaration *before, const Declaration *after)
{
    add_types(self, before->type_node, after->type_node);
    if (before->parameters.count != after->parameters.count)
        return;
    for (uint32_t i = 0; i < after->parameters.count; i++) {
        const Variable *old = before->parameters.items[i];
        const Variable *new = after->parameters.items[i];
        add_types(self, old->type_node, new->type_node);
        if (!name_equal(old->name, new->name))
            add_change(self, old->name.hash, new->name.hash, true);
    }
}

static void add_terms(NameChanges *self, const Term *old, const Term *new)
{
    if (old->node->kind == NODE_VARIABLE && new->node->kind == NODE_VARIABLE)
        add_change(self, old->label, new->label, true);
    if (old->kind == NODE_TYPE && (old->node->token_count > 1 || new->node->token_count > 1))
        add_types(self, old->node, new->node);
    if (!term_variable(old) && !term_variable(new))
        add_change(self, old->label, new->label, false);
}

NameChanges *find_name_changes(Arena *arena, const CodePair *code, const Mapping *mapping, bool with_headers)
{
    NameChanges *self = arena_copy(arena, &(NameChanges){.mapping = mapping, arena}, sizeof *self);
    if (with_headers)
        add_headers(self, code->unit[BEFORE]->syntax, code->unit[AFTER]->syntax);
    FOR_EACH (pair, mapping->pairs)
        if ((*pair)->likeness < 100)
            FOR_EACH (link, (*pair)->links)
                if (link->kind == LINK_CHANGED)
                    add_terms(self, link->term[BEFORE], link->term[AFTER]);
    return self;
}

static void note_code(Comparison *comparison, CodePair *code, bool with_headers)
{
    Evidence *self = &comparison->evidence;
    if (!code->name_changes || code->name_changes->mapping != code->mapping)
        code->name_changes = find_name_changes(comparison->arena, code, code->mapping, with_headers);
    FOR_EACH (change, code->name_changes->list)
        note(self, change->is_declaration ? &self->variable_substitutions : &self->substitutions,
             change->before, change->after);
}

static void note_members(Comparison *self, UnitPair *pair)
{
    const Unit *before = pair->code.unit[BEFORE];
    const Unit *after = pair->code.unit[AFTER];
    if (unit_is_field(before) || (!pair->moved && !pair->grouped))
        note_rename(&self->evidence, before->name, after->name, !unit_is_field(before));
    if (pair->code.mapping && pair->code.mapping->linked)
        note_code(self, &pair->code, true);
}

void evidence_gather(Comparison *self)
{
    Evidence *evidence = &self->evidence;
    arena_release(&evidence->arena);
    *evidence = (Evidence){0};
    FOR_EACH (each, self->classes[BEFORE]) {
        const Class *class = *each;
        if (!class->partner)
            continue;
        note_rename(evidence, class->type->name, class->partner->type->name, true);
        note_supertypes(evidence, class->type, class->partner->type);
    }
    FOR_EACH (pair, self->changed_pairs)
        if (!(*pair)->unchanged && !(*pair)->code.unit[BEFORE]->host)
            note_members(self, *pair);
    FOR_EACH (relocation, self->relocations)
        note_code(self, &(*relocation)->code, false);
}
