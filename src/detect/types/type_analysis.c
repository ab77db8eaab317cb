#include "detect/types/type_analysis.h"

#include "detect/types/analyser.h"
#include "match/rounds/sharing.h"
#include "model/language.h"

static const char *kept_path(const TypeAnalysis *self, const SourceFile *file)
{
    const char *path = table_first(self->paths, pointer_key(file));
    if (!path) {
        path = text_copy(self->result, file->path);
        table_add(self->paths, self->detector->arena, pointer_key(file), path);
    }
    return path;
}

Location span_location(const TypeAnalysis *self, const Member *member, const Node *node)
{
    const SourceFile *file = member->owner->file;
    const Position start = file_position(file, member->offset + node_start(node));
    const Position end = file_position(file, member->offset + node_end(node));
    return (Location){.path = kept_path(self, file),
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

/* The statements whose call alone gave way to a helper's call, or the reverse. That is their edit, whatever
 * the helper makes of the call. */
static Table swapped_statements(Arena *arena, const UnitPair *members)
{
    Table swapped = {0};
    FOR_EACH (relocation, members->relocations) {
        const Statement *call = swapped_call(*relocation);
        if (call)
            table_add(&swapped, arena, pointer_key(call), *relocation);
    }
    return swapped;
}

/* A statement may have several pairs in helpers, of which one tells what became of it. A loop that became a
 * pipeline, or the like, has been rewritten as a whole. */
static bool shows_edits(const UnitPair *members, const Table *swapped, const PlacedPair *placed)
{
    const Statement *const *statement = placed->pair->statement;
    if (statement[BEFORE]->terms->hash == statement[AFTER]->terms->hash)
        return false;
    if (placed->route == ROUTE_REWRITTEN)
        return statements_of_one_kind(statement[BEFORE], statement[AFTER]);
    const Side host = placed->unit[BEFORE] == members->code.unit[BEFORE] ? BEFORE : AFTER;
    return placed->route == ROUTE_OWN ||
           (edit_pair_of(members->edit, host, statement[host]) == placed->pair &&
            !table_first(swapped, pointer_key(statement[host])));
}

static void find_edits(TypeAnalysis *self)
{
    Arena *arena = self->detector->arena;
    const Comparison *comparison = self->detector->comparison;
    FOR_EACH (members, comparison->changed_pairs) {
        Unit *const *unit = (*members)->code.unit;
        /* A translation into another language rewrites nearly every call. */
        if (!(*members)->edit ||
            member_language(unit[BEFORE]->member) != member_language(unit[AFTER]->member))
            continue;
        budget_enter(self->aligner.budget, unit[AFTER]->owner->type->file->path);
        const PlacedPairList pairs = pair_statement_pairs(arena, comparison, *members);
        const Table swapped = swapped_statements(arena, *members);
        const uint32_t first_edited = self->edited.count;
        note_pairs(&self->paired, arena, pairs);
        FOR_EACH (placed, pairs)
            if (shows_edits(*members, &swapped, placed))
                LIST_PUSH(arena, &self->edited,
                          statement_edits(differ_of(self, (*members)->edit, placed->unit), &self->paired,
                                          placed->pair));
        find_stray_calls(self, (*members)->edit, first_edited);
    }
    add_repeated_exchanges(self);
    FOR_EACH (edited, self->edited) {
        const Unit *unit = edited->differ.unit[BEFORE];
        table_add(&self->edited_by_member, arena, pointer_key(unit->member), edited);
        table_add(&self->edited_by_class, arena, pointer_key(outermost_class(unit)), edited);
    }
}

static void describe_invocation(TaskShare *share, void *context, uint32_t index)
{
    const TypeAnalysis *analysis = context;
    if (meter_is_passed(share->result->meter))
        return;
    Detector detector = {.arena = share->scratch, .comparison = analysis->detector->comparison};
    const TypeAnalysis own = {.detector = &detector,
                              .result = share->result,
                              .kept_calls = analysis->kept_calls,
                              .paths = &share->memo};
    const PlacedEdit placed = analysis->invocations.items[index];
    InvocationMapping *mapping = &analysis->mappings.items[index];
    *mapping = invocation_mapping(&own, placed);
    mapping->left_alone = calls_left_alone(&own, &share->memo, placed);
}

/* None of this spends the budget, so it can be done in any order. */
static void list_invocations(TypeAnalysis *self)
{
    Arena *scratch = self->detector->arena;
    FOR_EACH (edited, self->edited)
        FOR_EACH (edit, edited->edits)
            if (edit->is_invocation &&
                first_listing(self, 1, edited->differ.unit,
                              (const Node *[]){edit->term[BEFORE]->node, edit->term[AFTER]->node}))
                LIST_PUSH(scratch, &self->invocations, (PlacedEdit){edited->differ.unit, edit});
    const uint32_t count = self->invocations.count;
    self->mappings =
        (InvocationMappingList){ARENA_ARRAY(self->result, InvocationMapping, count), count, count};
    index_kept_calls(self);
    share_tasks(self->detector->comparison, self->result, scratch, count, describe_invocation, self);
}

static void add_causes(TypeAnalysis *self)
{
    index_causes(self);
    for (uint32_t i = 0; i < self->mappings.count && !meter_is_passed(self->result->meter); i++) {
        const Finding *cause = edit_cause(self, self->invocations.items[i]);
        if (cause)
            self->mappings.items[i].cause =
                (MappingCause){cause->type, text_copy(self->result, cause->description)};
    }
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

/* A change with only what its two types decide. Many declarations of a class often change alike. */
static const TypeChange *change_of_types(TypeAnalysis *self, const SourceFile *const file[2],
                                         const ResolvedType *const type[2])
{
    const uint64_t key = rename_key(pointer_key(type[BEFORE]), pointer_key(type[AFTER]));
    TypeChange *change = table_first(&self->described, key);
    if (change)
        return change;
    change = ARENA_NEW(self->detector->arena, TypeChange);
    table_add(&self->described, self->detector->arena, key, change);
    for (Side side = BEFORE; side <= AFTER; side++) {
        change->type[side] = type_text(self->result, type[side]);
        change->guessed |= type_is_guessed(type[side]);
    }
    compare_types(change, self, file, type);
    change->class_renamed = true;
    FOR_EACH (pair, change->pairs)
        change->class_renamed &= pair->class_renamed;
    return change;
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
        /* What `var` stands for is not known, nor is a type that is not written. */
        if (!node[side] || !*written.text || name_is(written, "var") ||
            (binding[side].variable && !binding[side].variable->type_node))
            return;
        file[side] = unit[side]->owner->type->file;
        type[side] = retyping_resolve(self->detector, retyping, side);
    }
    if (resolved_types_equal(type[BEFORE], type[AFTER]) || !first_listing(self, 0, unit, node))
        return;
    budget_enter(self->aligner.budget, file[AFTER]->path);
    TypeChange change = *change_of_types(self, file, type);
    change.by_import = is_written_alike(self, retyping);
    if (change.by_import && change.class_renamed)
        return;
    change.element = element_kind(binding);
    change.visibility = visibility(self->detector->arena, binding);
    change.class_name = text_copy(arena, unit[BEFORE]->owner->type->qualified.text);
    change.adaptations = find_adaptations(self, retyping);
    for (Side side = BEFORE; side <= AFTER; side++) {
        change.name[side] = text_copy(arena, binding[side].variable ? binding[side].variable->name.text
                                                                    : unit[side]->name.text);
        change.location[side] = span_location(self, unit[side]->member, node[side]);
    }
    LIST_PUSH(arena, out, change);
}

static void note_renamed_type(TypeAnalysis *self, Name before, Name after)
{
    if (!name_equal(before, after))
        table_add(&self->renamed_types, self->detector->arena, rename_key(before.hash, after.hash), self);
}

static Name alias_name(Arena *arena, const Unit *field)
{
    return name_of(arena_format(arena, "%s.%s", field->owner->type->file->package.text, field->name.text));
}

/* In a dynamic language, any variable of a module may be the alias of a type. */
static void index_renamed_types(TypeAnalysis *self, const Class *class)
{
    Arena *arena = self->detector->arena;
    if (class->partner)
        note_renamed_type(self, class->type->qualified, class->partner->type->qualified);
    if (class->type->kind == TYPE_MODULE && class->type->file->language->is_dynamic)
        FOR_EACH (unit, class->units)
            if ((*unit)->kind == MEMBER_FIELD && unit_partner(*unit))
                note_renamed_type(self, alias_name(arena, *unit), alias_name(arena, unit_partner(*unit)));
}

/* Its detector is its own, and has only the retypings that are no refactorings. */
TypeAnalysis *type_analysis_begin(Arena *arena, Arena *scratch, const Comparison *comparison, uint64_t work)
{
    Budget *budget = arena_copy(scratch, &(Budget){.left = work}, sizeof(Budget));
    TypeAnalysis *self = ARENA_NEW(scratch, TypeAnalysis);
    self->detector =
        arena_copy(scratch, &(Detector){.arena = scratch, .comparison = comparison}, sizeof(Detector));
    self->result = arena;
    self->paths = ARENA_NEW(scratch, Table);
    self->aligner = comparison_aligner(comparison, scratch, budget);
    FOR_EACH (class, comparison->classes[BEFORE])
        index_renamed_types(self, *class);
    find_edits(self);
    find_quiet_changes(self);
    list_invocations(self);
    return self;
}

TypeResults type_analysis_finish(TypeAnalysis *self, const Detector *detector)
{
    /* An aligner belongs to one thread, and this may be another. */
    self->aligner = comparison_aligner(detector->comparison, self->detector->arena, self->aligner.budget);
    self->detector->findings = detector->findings;
    add_causes(self);
    const uint32_t most = detector->retypings.count + self->detector->retypings.count;
    TypeResults out = {.changes = {arena_reserve(self->result, most * sizeof(TypeChange)), .capacity = most},
                       .mappings = self->mappings};
    FOR_EACH (retyping, detector->retypings)
        add_type_change(&out.changes, self, retyping);
    FOR_EACH (retyping, self->detector->retypings)
        add_type_change(&out.changes, self, retyping);
    out.stopped_in = self->aligner.budget->exhausted ? self->aligner.budget->path : NULL;
    return out;
}
