#include "detect/types/type_analysis.h"

#include "detect/types/edits.h"
#include "model/language.h"

#include <string.h>

static const char *copy(Arena *arena, const char *text)
{
    return arena_text(arena, text, strlen(text));
}

Location span_location(Arena *arena, const Member *member, const Node *node)
{
    const SourceFile *file = member->owner->file;
    const Position start = file_position(file, member->offset + node_start(node));
    const Position end = file_position(file, member->offset + node_end(node));
    return (Location){.path = copy(arena, file->path),
                      .start_line = start.line,
                      .end_line = end.line,
                      .start_column = start.column,
                      .end_column = end.column};
}

const Class *outermost_class(const Unit *unit)
{
    const Class *class = unit->owner;
    while (class->outer)
        class = class->outer;
    return class;
}

bool first_listing(TypeAnalysis *self, uint64_t key, Unit *const unit[2], const Node *const node[2])
{
    for (Side side = BEFORE; side <= AFTER; side++)
        key = hash_combine(hash_combine(key, pointer_key(unit[side]->member)), pointer_key(node[side]));
    if (table_first(&self->listed, key))
        return false;
    table_add(&self->listed, self->detector->arena, key, self);
    return true;
}

static void find_edits(TypeAnalysis *self)
{
    Arena *arena = self->detector->arena;
    FOR_EACH (code, self->detector->comparison->code) {
        budget_enter(self->aligner.budget, (*code)->unit[AFTER]->owner->type->file->path);
        FOR_EACH (each, (*code)->mapping->pairs) {
            const StatementPair *pair = *each;
            const Statement *const *statement = pair->statement;
            /* A variable's node leaves out its type, and its terms leave out class bodies. */
            const bool same_terms = statement[BEFORE]->terms->hash == statement[AFTER]->terms->hash;
            if (same_terms && statement[BEFORE]->node->hash == statement[AFTER]->node->hash)
                continue;
            const ExpressionEditList edits = statement_edits(self, *code, pair);
            if (edits.count || !same_terms)
                LIST_PUSH(arena, &self->edited, (EditedStatement){*code, pair, edits});
        }
    }
    FOR_EACH (edited, self->edited) {
        const Unit *unit = edited->code->unit[BEFORE];
        table_add(&self->edited_by_member, arena, pointer_key(unit->member), edited);
        table_add(&self->edited_by_class, arena, pointer_key(outermost_class(unit)), edited);
    }
}

static InvocationMapping invocation_mapping(const TypeAnalysis *self, Unit *const unit[2],
                                            const ExpressionEdit *edit)
{
    Arena *arena = self->result;
    InvocationMapping mapping = {
        .category = category_name(edit->category == EDIT_DIFFERENT_TYPE ? EDIT_CREATION : edit->category)};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Node *node = edit->node[side];
        mapping.text[side] = node_summary(arena, unit[side]->member, node);
        mapping.location[side] = span_location(arena, unit[side]->member, node);
        if (node->kind != NODE_CALL && node->kind != NODE_NEW)
            continue;
        mapping.method[side] =
            copy(arena, *node->name.text ? node->name.text : unit[side]->owner->type->name.text);
        const Meaning *holder =
            &resolve_node(self->detector->comparison->resolver[side], (Scope){unit[side]->member, node})
                 ->holder;
        if (holder->provenance >= FROM_PROJECT)
            mapping.receiver_type[side] = copy(arena, holder->qualified.text);
        FOR_EACH_CHILD (child, node)
            if (child->role == ROLE_ARGUMENT)
                LIST_PUSH(arena, &mapping.arguments[side], node_summary(arena, unit[side]->member, child));
    }
    for (uint32_t i = 0; i < mapping.arguments[AFTER].count; i++)
        LIST_PUSH(arena, &mapping.sources, i < edit->sources.count ? edit->sources.items[i] : NO_SOURCE);
    return mapping;
}

static bool is_parameter(Binding binding)
{
    return binding.variable->kind == VARIABLE_PARAMETER;
}

static const char *element_kind(const Binding binding[2])
{
    if (!binding[BEFORE].variable)
        return "Return";
    if (binding[BEFORE].variable->kind == VARIABLE_FIELD)
        return "Field";
    return is_parameter(binding[BEFORE]) && is_parameter(binding[AFTER]) ? "Parameter" : "LocalVariable";
}

static const char *visibility(Arena *arena, const Binding binding[2])
{
    const Variable *variable = binding[BEFORE].variable;
    Unit *unit = binding[BEFORE].unit;
    if (!variable || variable == unit->syntax->field)
        return unit_access(unit);
    if (variable->kind != VARIABLE_FIELD)
        return is_parameter(binding[BEFORE]) && is_parameter(binding[AFTER])
                   ? unit_access(unit_holding(arena, unit, variable->node))
                   : "Block";
    if (variable->modifiers & (MOD_PUBLIC | MOD_PROTECTED))
        return variable->modifiers & MOD_PUBLIC ? "public" : "protected";
    return variable->modifiers & MOD_PRIVATE ? "private" : "package";
}

static void add_type_change(TypeChangeList *out, TypeAnalysis *self, const Retyping *retyping)
{
    Arena *arena = self->result;
    const Binding *binding = retyping->binding;
    Unit *const unit[2] = {binding[BEFORE].unit, binding[AFTER].unit};
    const SourceFile *file[2];
    const ResolvedType *type[2];
    const Node *node[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Name written = retyping_written(retyping, side);
        node[side] =
            binding[side].variable ? binding[side].variable->node : unit_syntax(unit[side])->type_node;
        /* What `var` stands for is not known. */
        if (!node[side] || !*written.text || name_is(written, "var"))
            return;
        file[side] = unit[side]->owner->type->file;
        type[side] = retyping_resolve(self->detector, retyping, side);
    }
    if (resolved_types_equal(type[BEFORE], type[AFTER]) || !first_listing(self, 0, unit, node))
        return;
    budget_enter(self->aligner.budget, file[AFTER]->path);
    TypeChange change = {
        .element = element_kind(binding),
        .visibility = visibility(self->detector->arena, binding),
        .class_name = copy(arena, unit[BEFORE]->owner->type->qualified.text),
        .adaptations = find_adaptations(self, retyping),
        .guessed = type_is_guessed(type[BEFORE]) || type_is_guessed(type[AFTER]),
        .by_import = name_equal(retyping_written(retyping, BEFORE), retyping_written(retyping, AFTER)),
    };
    for (Side side = BEFORE; side <= AFTER; side++) {
        change.name[side] =
            copy(arena, binding[side].variable ? binding[side].variable->name.text : unit[side]->name.text);
        change.type[side] = type_text(arena, type[side]);
        change.location[side] = span_location(arena, unit[side]->member, node[side]);
    }
    compare_types(&change, self, file, type);
    change.class_renamed = true;
    FOR_EACH (pair, change.pairs)
        change.class_renamed &= pair->class_renamed;
    if (!change.by_import || !change.class_renamed)
        LIST_PUSH(arena, out, change);
}

TypeResults analyse_types(Arena *arena, Detector *detector, uint64_t work)
{
    Budget budget = {.left = work};
    TypeAnalysis self = {.detector = detector,
                         .result = arena,
                         .aligner = comparison_aligner(detector->comparison, detector->arena, &budget)};
    TypeResults out = {0};
    FOR_EACH (class, detector->comparison->classes[BEFORE])
        table_add(&self.old_classes, detector->arena, (*class)->type->qualified.hash, *class);
    find_edits(&self);
    FOR_EACH (edited, self.edited)
        FOR_EACH (edit, edited->edits)
            if (edit->is_invocation && first_listing(&self, 1, edited->code->unit, edit->node))
                LIST_PUSH(arena, &out.mappings, invocation_mapping(&self, edited->code->unit, edit));
    find_import_changes(&self);
    FOR_EACH (retyping, detector->retypings)
        add_type_change(&out.changes, &self, retyping);
    out.stopped_in = budget.exhausted ? budget.path : NULL;
    return out;
}
