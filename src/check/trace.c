#include "check/trace.h"

#include <glib.h>
#include <string.h>

static void add_step(Tracer *self, TraceStep step)
{
    step.member = self->place.member;
    step.rank = self->rank;
    LIST_PUSH(self->arena, &self->steps, step);
}

void trace_word(Tracer *self, const Node *node, const char *word)
{
    add_step(self, (TraceStep){.node = node, .label = name_of(word).hash});
}

void trace_children(Tracer *self, const Node *node)
{
    FOR_EACH_CHILD (child, node)
        trace_node(self, child);
}

bool is_call_of(const Node *node, const char *const *names)
{
    return node->kind == NODE_CALL && g_strv_contains(names, node->name.text);
}

void trace_role(Tracer *self, const Node *node, NodeRole role)
{
    FOR_EACH_CHILD (child, node)
        if (child->role == role)
            trace_node(self, child);
}

const Node *sole_statement(const Node *node)
{
    if (!node || node->kind != NODE_BLOCK)
        return node;
    return node_child_count(node, ROLE_STATEMENT) == 1 ? node + 1 : NULL;
}

/* A declaration reads as an assignment, since many rewrites turn one into the other. */
static void trace_variable(Tracer *self, const Variable *variable)
{
    if (variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_BOUND || variable->initializer)
        self->tally += variable->type.hash;
    if (!variable->initializer)
        return;
    add_step(self, (TraceStep){.node = variable->node, .variable = variable});
    trace_node(self, variable->initializer);
    trace_word(self, variable->node, "=");
}

void trace_own_name(Tracer *self, const Node *node)
{
    const RefactoringFamily family = refactoring_family(self->finding->type);
    const bool is_loose =
        node->kind == NODE_METHOD_REFERENCE || family == FAMILY_VARIABLE || family == FAMILY_ATTRIBUTE;
    TraceStep step = {.node = node, .arity = is_loose ? ANY_ARITY : node_child_count(node, ROLE_ARGUMENT)};
    if (node->kind == NODE_NAME && node->variable)
        step.variable = node->variable;
    else
        step.referent = node_referent(self->arena, tracer_site(self), node);
    add_step(self, step);
}

static void trace_name(Tracer *self, const Node *node)
{
    const Resolved *resolved = site_resolve(tracer_site(self), node);
    FOR_EACH_CHILD (child, node)
        if (!resolved->is_type &&
            !(child->role == ROLE_RECEIVER &&
              (resolved->own_receiver || site_resolve(tracer_site(self), child)->is_type)))
            trace_node(self, child);
    trace_own_name(self, node);
}

static void trace_declaration(Tracer *self, const Node *node)
{
    FOR_EACH_CHILD (child, node)
        if (child->role == ROLE_BODY || child->role == ROLE_VALUE)
            trace_node(self, child);
    if (node->declaration->body)
        add_step(self,
                 (TraceStep){.node = node,
                             .label = node->name.hash + (node->declaration->modifiers & MOD_SYNCHRONIZED)});
}

/* Braces are optional, so the end of each branch is a step of its own. */
static void trace_operation(Tracer *self, const Node *node)
{
    uint32_t count = 0;
    FOR_EACH_CHILD (child, node) {
        trace_node(self, child);
        count += !node_is_statement(node);
        if (node->kind != NODE_LAMBDA && child->role >= ROLE_CONDITION && child->role <= ROLE_UPDATE)
            add_step(self, (TraceStep){.node = node, .label = child->role});
    }
    if (node->kind == NODE_ASSIGN)
        trace_word(self, node, node->name.text);
    else
        add_step(self, (TraceStep){
                           .node = node,
                           .label = hash_combine(node->kind, node->size == 1 ? node->hash : node->name.hash),
                           .arity = count});
}

void trace_node(Tracer *self, const Node *node)
{
    const uint32_t offset = self->place.member->offset;
    if (offset + node_start(node) >= self->place.end || offset + node_end(node) <= self->place.start ||
        !budget_spend(self->budget, 1) || trace_scaffolding(self, node))
        return;
    switch (node->kind) {
    case NODE_BLOCK:
    case NODE_CLASS_BODY:
    case NODE_EMPTY:
    case NODE_EXPRESSION_STATEMENT:
    case NODE_PARENTHESES:
        trace_children(self, node);
        break;
    case NODE_LOCALS:
        FOR_EACH_CHILD (child, node)
            if (child->kind == NODE_VARIABLE)
                trace_node(self, child);
        break;
    case NODE_VARIABLE:
        trace_variable(self, node->variable);
        break;
    case NODE_NAME:
    case NODE_FIELD_ACCESS:
    case NODE_CALL:
    case NODE_NEW:
    case NODE_METHOD_REFERENCE:
        trace_name(self, node);
        break;
    case NODE_DECLARATION:
        trace_declaration(self, node);
        break;
    default:
        trace_operation(self, node);
    }
}

void trace_class(Tracer *self, const Type *type)
{
    if (table_first(&self->described, pointer_key(type)))
        return;
    table_add(&self->described, self->arena, pointer_key(type), type);
    const Place outer = self->place;
    FOR_EACH (member, type->members) {
        self->place = place_of_member(member, true);
        trace_node(self, self->place.node);
    }
    self->place = outer;
    FOR_EACH (inner, type->file->types)
        if (inner->outer == type)
            trace_class(self, inner);
}

static bool is_whole_class(Place place)
{
    return place.end > place.member->end;
}

typedef struct RankedPlace {
    Place place;
    Rank rank;
} RankedPlace;

/* Classes come last, as they may have been read where they are used. */
static int compare_places(const void *left, const void *right)
{
    const Place *a = &((const RankedPlace *)left)->place;
    const Place *b = &((const RankedPlace *)right)->place;
    int order = ORDER(is_whole_class(*a), is_whole_class(*b));
    order = order ? order : strcmp(a->file->path, b->file->path);
    order = order ? order : ORDER(a->start, b->start);
    return order ? order : ORDER(b->end, a->end);
}

static void trace_side(Tracer *self, PointerList claimed)
{
    LIST(RankedPlace) places = {0};
    FOR_EACH (each, claimed) {
        const Difference *difference = *each;
        if (difference->place[self->side].member && difference->refactoring == NO_REFACTORING)
            LIST_PUSH(self->arena, &places, (RankedPlace){difference->place[self->side], difference->rank});
    }
    LIST_SORT(&places, compare_places);
    FOR_EACH (each, places) {
        const Place *place = &each->place;
        if (place->file == self->place.file && place->start >= self->place.start &&
            place->end <= self->place.end)
            continue;
        self->place = *place;
        self->rank = each->rank;
        if (is_whole_class(*place))
            trace_class(self, place->member->owner);
        else
            trace_node(self, place->node);
    }
    trace_annotations(self);
}

/* From 1, among the parameters of a lambda or of a method that was rewritten; else 0. */
static uint32_t parameter_number(const Tracer *tracer, const Variable *variable)
{
    const RefactoringType type = tracer->finding->type;
    const Node *holder = variable->node->parent;
    const bool is_rewritten = type == REPLACE_ANONYMOUS_WITH_LAMBDA || type == REPLACE_ANONYMOUS_WITH_CLASS;
    if (!is_rewritten || variable->node->role != ROLE_PARAMETER || variable->kind == VARIABLE_BOUND)
        return 0;
    uint32_t number = 1;
    while (node_child_at(holder, ROLE_PARAMETER, number - 1) != variable->node)
        number++;
    return number;
}

static bool is_nested_parameter(const Variable *variable)
{
    return variable->node->role == ROLE_PARAMETER && variable->node->parent->parent;
}

static bool variables_agree(const Tracer *tracer, const Variable *before, const Variable *after)
{
    const uint32_t number = is_nested_parameter(before) ? parameter_number(tracer, before) : 0;
    if (number && parameter_number(tracer, after))
        return number == parameter_number(tracer, after);
    if (name_equal(before->name, after->name))
        return true;
    const uint64_t key = rename_key(before->name.hash, after->name.hash);
    return table_first(&tracer->project->comparison->evidence.variable_substitutions, key);
}

/* A literal of a test may become a parameter, if an annotation now supplies it. */
static bool is_supplied(const TraceStep *literal, const TraceStep *use)
{
    if (literal->node->kind < NODE_NUMBER || literal->node->kind > NODE_NULL ||
        use->variable->kind != VARIABLE_PARAMETER)
        return false;
    FOR_EACH (annotation, member_syntax(use->member)->annotations)
        FOR_EACH_NODE (node, *annotation)
            if (node->hash == literal->node->hash)
                return true;
    return false;
}

/* Whether the field gets the local's value from a constructor, and keeps it unconverted for each object. */
static bool holds_capture(const Member *field, const Variable *local)
{
    if (!field || field->kind != MEMBER_FIELD || member_is_static(field))
        return false;
    const Name type = member_syntax(field)->type;
    if (!local->is_inferred && !name_equal(type, local->type) &&
        (g_ascii_islower(*type.text) || g_ascii_islower(*local->type.text)))
        return false;
    FOR_EACH (member, field->owner->members)
        if (member->kind == MEMBER_CONSTRUCTOR && member_may_mention(member, field->name))
            return true;
    return field->owner->kind == TYPE_RECORD;
}

/* `String::trim` and `x.trim()`. The steps before them have settled that `x` is the element. */
static bool names_method_of_element(const TraceStep *reference, const TraceStep *call)
{
    return reference->referent && call->referent && reference->node->kind == NODE_METHOD_REFERENCE &&
           call->node->kind == NODE_CALL && call->node->size == 2 && call->node[1].role == ROLE_RECEIVER &&
           call->node[1].kind == NODE_NAME && call->node[1].variable &&
           name_equal(reference->node->name, call->node->name) && !reference->referent->target &&
           !call->referent->target;
}

static bool steps_agree(const Tracer *tracer, const TraceStep *before, const TraceStep *after)
{
    if (tracer->finding->type == PARAMETERIZE_TEST && after->variable && is_supplied(before, after))
        return true;
    if (before->label != after->label ||
        (before->arity != after->arity && before->arity != ANY_ARITY && after->arity != ANY_ARITY))
        return false;
    if (before->label)
        return !before->part || !after->part || before->part == after->part;
    if (before->variable && after->variable)
        return variables_agree(tracer, before->variable, after->variable);
    if (before->referent && after->referent && referents_agree(before->referent, after->referent))
        return true;
    if (names_method_of_element(before, after) || names_method_of_element(after, before))
        return true;
    if (tracer->finding->type == REPLACE_ANONYMOUS_WITH_CLASS && before->variable &&
        before->variable->kind != VARIABLE_FIELD && !holds_capture(after->referent->member, before->variable))
        return false;
    /* A local or a member of an anonymous class may become a new member, and a removed member a local. */
    const bool is_new =
        (before->referent && before->referent->lone) || (after->referent && after->referent->lone);
    return is_new && name_equal(before->node->name, after->node->name);
}

/* Only moved code may change places with the statements that stayed as they were. */
static bool passes_other_code(const Tracer *tracer, const TraceStep *const step[2])
{
    return tracer->finding->type != MOVE_CODE && step[BEFORE]->rank.host == step[AFTER]->rank.host &&
           step[BEFORE]->rank.settled != step[AFTER]->rank.settled;
}

static Difference edit_between(Arena *arena, const Finding *finding, const TraceStep *const step[2])
{
    Difference edit = {.kind = KIND_STATEMENT,
                       .refactoring = NO_REFACTORING,
                       .detail =
                           arena_format(arena, "it was edited within %s", refactoring_name(finding->type))};
    for (Side side = BEFORE; side <= AFTER; side++) {
        edit.place[side] = place_of_node(step[side]->member, step[side]->node, false);
        edit.focus[side] = place_of_part(step[side]->member, step[side]->node, true);
        edit.reading[side] = code_at_place(arena, edit.focus[side]);
    }
    return edit;
}

bool carries_code_over(DifferenceList *edits, Project *project, Budget *budget, const Finding *finding,
                       PointerList claimed)
{
    Arena scratch = {0};
    Tracer tracer[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        tracer[side] = (Tracer){
            .project = project, .arena = &scratch, .budget = budget, .finding = finding, .side = side};
        trace_side(&tracer[side], claimed);
    }
    const uint32_t count = tracer[BEFORE].steps.count;
    const uint32_t known = edits->count;
    bool alike = count == tracer[AFTER].steps.count && tracer[BEFORE].tally == tracer[AFTER].tally;
    for (uint32_t i = 0; alike && i < count; i++) {
        const TraceStep *const step[2] = {&tracer[BEFORE].steps.items[i], &tracer[AFTER].steps.items[i]};
        if (!steps_agree(&tracer[AFTER], step[BEFORE], step[AFTER]))
            LIST_PUSH(project->arena, edits, edit_between(project->arena, finding, step));
        /* More than a few differing steps are no edits, but other code. */
        alike = edits->count - known <= 1 + count / 8 && !passes_other_code(&tracer[AFTER], step);
    }
    if (!alike)
        edits->count = known;
    arena_release(&scratch);
    return alike;
}
