/* The order of work: easy pairs first, so that each later search is smaller and has more evidence. */
#include "match/edit.h"
#include "match/methods/callers.h"
#include "match/steps.h"

static void add_unit(Comparison *self, Class *owner, const Member *member)
{
    Unit *unit = ARENA_NEW(self->arena, Unit);
    *unit = (Unit){
        .kind = member->kind,
        .name = member->name,
        .side = owner->side,
        .id = self->unit_count[owner->side]++,
        .position = owner->units.count,
        .member = member,
        .owner = owner,
    };
    LIST_PUSH(self->arena, &owner->units, unit);
    table_add(&self->units_by_name[owner->side], self->arena, unit->name.hash, unit);
}

static void add_file(Comparison *self, Side side, const SourceFile *file)
{
    ClassList *classes = &self->classes[side];
    const uint32_t first = classes->count;
    FOR_EACH (type, file->types) {
        Class *class = ARENA_NEW(self->arena, Class);
        *class = (Class){.type = type, .side = side, .id = classes->count};
        if (type->outer)
            class->outer = classes->items[first + (type->outer - file->types.items)];
        LIST_PUSH(self->arena, classes, class);
        table_add(&self->classes_by_name[side], self->arena, type->name.hash, class);
        FOR_EACH (member, type->members)
            add_unit(self, class, member);
    }
}

const Declaration *unit_syntax(Unit *self)
{
    if (!self->syntax)
        self->syntax = member_syntax(self->member);
    return self->syntax;
}

const Body *unit_body(Arena *arena, Unit *self)
{
    if (!self->body)
        self->body = body_of(arena, unit_syntax(self));
    return self->body;
}

HashList unit_labels(Arena *arena, Unit *self)
{
    if (!self->labels.count)
        self->labels = body_labels(arena, unit_body(arena, self));
    return self->labels;
}

Unit *unit_partner(const Unit *self)
{
    return self->pairs.count ? self->pairs.items[0]->code.unit[other_side(self->side)] : NULL;
}

bool unit_is_open(const Unit *self)
{
    const Class *other = self->owner->partner;
    return !self->pairs.count && !(other && other->type->damaged);
}

Mapping *map_units(Comparison *self, Unit *before, Unit *after)
{
    Mapping *mapping =
        mapping_new(self->arena, unit_body(self->arena, before), unit_body(self->arena, after));
    budget_enter(self->aligner.budget, after->owner->type->file->path);
    mapping_fill(mapping, &self->aligner);
    return mapping;
}

UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping)
{
    UnitPair *pair = ARENA_NEW(self->arena, UnitPair);
    pair->unchanged = !before->host && before->member->hash == after->member->hash;
    pair->moved = before->owner->partner != after->owner;
    pair->code = (CodePair){.unit = {before, after}};
    if (!pair->unchanged && !before->host) {
        pair->code.mapping = mapping ? mapping : map_units(self, before, after);
        record_substitutions(self, pair->code.mapping);
        index_calls(self, pair);
    }
    LIST_PUSH(self->arena, &before->pairs, pair);
    LIST_PUSH(self->arena, &after->pairs, pair);
    LIST_PUSH(self->arena, &self->pairs, pair);
    return pair;
}

static void remove_from(UnitPairList *list, const UnitPair *pair)
{
    uint32_t kept = 0;
    FOR_EACH (each, *list)
        if (*each != pair)
            list->items[kept++] = *each;
    list->count = kept;
}

void comparison_remove(Comparison *self, const UnitPair *pair)
{
    remove_from(&self->pairs, pair);
    for (Side side = BEFORE; side <= AFTER; side++)
        remove_from(&pair->code.unit[side]->pairs, pair);
}

static void record_type_substitutions(Comparison *self, const Node *before, const Node *after)
{
    if (!before || !after || before->token_count != after->token_count)
        return;
    for (uint32_t i = 0; i < before->token_count; i++)
        if (before->tokens[i].hash != after->tokens[i].hash)
            table_add(&self->substitutions, self->arena,
                      rename_key(before->tokens[i].hash, after->tokens[i].hash), before);
}

void record_substitutions(Comparison *self, Mapping *mapping)
{
    const Declaration *before = mapping->body[BEFORE]->syntax;
    const Declaration *after = mapping->body[AFTER]->syntax;
    record_type_substitutions(self, before->type_node, after->type_node);
    for (uint32_t i = 0; before->parameters.count == after->parameters.count && i < after->parameters.count;
         i++) {
        const Variable *old = before->parameters.items[i];
        const Variable *new = after->parameters.items[i];
        record_type_substitutions(self, old->type_node, new->type_node);
        if (!name_equal(old->name, new->name))
            table_add(&self->variable_substitutions, self->arena, rename_key(old->name.hash, new->name.hash),
                      old);
    }

    mapping_link(mapping, &self->aligner);
    FOR_EACH (pair, mapping->pairs) {
        FOR_EACH (link, (*pair)->links) {
            const Term *old = link->term[BEFORE];
            const Term *new = link->term[AFTER];
            if (link->kind != LINK_CHANGED)
                continue;
            if (old->node->kind == NODE_VARIABLE && new->node->kind == NODE_VARIABLE)
                table_add(&self->variable_substitutions, self->arena, rename_key(old->label, new->label),
                          old->node);
            if (old->kind == NODE_TYPE && (old->node->token_count > 1 || new->node->token_count > 1))
                record_type_substitutions(self, old->node, new->node);
            if (!term_variable(old) && !term_variable(new))
                table_add(&self->substitutions, self->arena, rename_key(old->label, new->label), old->node);
        }
    }
}

uint32_t substitution_count(const Comparison *self, Name before, Name after)
{
    return table_all(&self->substitutions, rename_key(before.hash, after.hash)).count;
}

static int compare_rivals(const void *left, const void *right)
{
    const Rival *a = left;
    const Rival *b = right;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->id[BEFORE] != b->id[BEFORE] ? ORDER(a->id[BEFORE], b->id[BEFORE])
                                          : ORDER(a->id[AFTER], b->id[AFTER]);
}

void rivals_sort(RivalList *self)
{
    LIST_SORT(self, compare_rivals);
}

typedef void ClassStep(Comparison *self, Class *before);

static void for_paired_classes(Comparison *self, ClassStep *step)
{
    FOR_EACH (class, self->classes[BEFORE])
        if ((*class)->partner)
            step(self, *class);
}

static void find_all_relocations(Comparison *self, HelperReach reach)
{
    FOR_EACH (pair, self->pairs)
        if ((*pair)->code.mapping)
            find_relocations(self, *pair, reach);
}

static void list_code(Comparison *self)
{
    self->code.count = 0;
    FOR_EACH (each, self->pairs) {
        UnitPair *pair = *each;
        if (pair->code.mapping)
            LIST_PUSH(self->arena, &self->code, &pair->code);
        FOR_EACH (relocation, pair->relocations)
            LIST_PUSH(self->arena, &self->code, &(*relocation)->code);
    }
}

static void pair_within_code(Comparison *self)
{
    FOR_EACH (code, self->code)
        pair_nested_methods(self, *code);
    FOR_EACH (each, self->pairs) {
        UnitPair *pair = *each;
        if (!pair->code.mapping)
            continue;
        budget_enter(self->aligner.budget, pair->code.unit[AFTER]->owner->type->file->path);
        pair_variables(self, pair);
        group_variables(self, &pair->code);
        pair->edit = edit_of(self, pair);
        find_named_values(pair->edit);
        find_named_fields(pair->edit);
    }
}

Comparison *pair_files(Arena *arena, Budget *budget, const SourceFileList files[2])
{
    Comparison *self = ARENA_NEW(arena, Comparison);
    self->arena = arena;
    aligner_init(&self->aligner, arena, budget);
    self->aligner.substitutions = &self->substitutions;
    for (Side side = BEFORE; side <= AFTER; side++) {
        self->files[side] = files[side];
        FOR_EACH (file, files[side])
            add_file(self, side, *file);
    }

    pair_classes_by_name(self);
    for_paired_classes(self, pair_members_by_signature);
    pair_classes_by_content(self);
    pair_changed_methods(self);
    find_all_relocations(self, REACH_OWN_CLASS);
    pair_moved_methods(self);
    find_all_relocations(self, REACH_ANY_CLASS);
    for_paired_classes(self, group_methods);
    list_code(self);
    pair_fields(self);
    pair_nested_fields(self);
    list_code(self);
    pair_within_code(self);
    return self;
}
