/* The edits that go with one changed type: those of the matched statements that use the declaration. An
 * edit is direct if it lies between a use and its statement, or in a value that is assigned or returned.
 * The other edits of those statements, and of anonymous classes with a use in them, are nearby. */
#include "detect/types/edits.h"

#include "model/language.h"

#include <glib.h>
#include <string.h>

typedef struct AdaptationSearch {
    TypeAnalysis *analysis;
    const Retyping *retyping;
    const EditedStatement *edited;
    AdaptationList found;
} AdaptationSearch;

static bool is_class_field(Binding binding)
{
    return binding.variable && binding.variable == binding.unit->syntax->field;
}

static Name declared_name(Binding binding)
{
    return binding.variable ? binding.variable->name : binding.unit->name;
}

/* In extracted or inlined code a helper's own variable of the same name stands in for a local. */
static bool is_use(const AdaptationSearch *self, Side side, const Node *node)
{
    const Binding binding = self->retyping->binding[side];
    Unit *unit = self->edited->code->unit[side];
    const bool own_field = node->kind == NODE_FIELD_ACCESS && node[1].kind == NODE_THIS;
    if (!binding.variable || !name_equal(node->name, binding.variable->name) ||
        (node->kind != NODE_NAME && node->kind != NODE_VARIABLE && !own_field))
        return false;
    const Variable *variable = own_field ? NULL : node->variable;
    if (is_class_field(binding))
        return !variable &&
               class_field(self->analysis->detector->comparison, unit->owner, node->name) == binding.unit;
    return variable == binding.variable || (variable && unit->member != binding.unit->member);
}

static const Node *use_in_term(const AdaptationSearch *self, Side side, const Term *term)
{
    if (term)
        FOR_EACH_TERM (each, term)
            if (each->kind == NODE_NAME && is_use(self, side, each->node))
                return each->node;
    return NULL;
}

static bool is_returned(const AdaptationSearch *self, Side side, const Node *node)
{
    const Binding binding = self->retyping->binding[side];
    if (binding.variable || node->kind != NODE_RETURN)
        return false;
    while (node->parent && node->kind != NODE_DECLARATION && node->kind != NODE_LAMBDA)
        node = node->parent;
    return node == binding.unit->syntax->node;
}

/* Whether the node is in a value that the declaration receives or returns. */
static bool is_in_value(const AdaptationSearch *self, Side side, const Node *node)
{
    const Binding binding = self->retyping->binding[side];
    if (is_class_field(binding) && self->edited->code->unit[side] == binding.unit)
        return !self->edited->pair->statement[side]->parent;
    for (; node->parent && !node_is_nested_code(node); node = node->parent) {
        const Node *parent = node->parent;
        if (is_returned(self, side, parent) ||
            (node->role == ROLE_INITIALIZER && is_use(self, side, parent)) ||
            ((node->role == ROLE_RIGHT || parent->kind == NODE_FOR_EACH) && node != parent + 1 &&
             is_use(self, side, parent + 1)))
            return true;
    }
    return false;
}

static bool refers(const AdaptationSearch *self, Side side)
{
    const Statement *statement = self->edited->pair->statement[side];
    const Binding binding = self->retyping->binding[side];
    return is_returned(self, side, statement->node) || use_in_term(self, side, statement->terms) ||
           (is_class_field(binding) && self->edited->code->unit[side] == binding.unit && !statement->parent);
}

/* Whether an anonymous class uses a variable that is declared outside it. */
static bool class_refers(const AdaptationSearch *self, Side side, const Node *body)
{
    const Variable *variable = self->retyping->binding[side].variable;
    if (!variable || body->kind != NODE_CLASS_BODY || body->parent->kind != NODE_NEW ||
        node_contains(body, variable->node) || !budget_spend(self->analysis->aligner.budget, body->size))
        return false;
    FOR_EACH_NODE (node, body)
        if (is_use(self, side, node))
            return true;
    return false;
}

static bool is_in_referring_class(const AdaptationSearch *self, Side side)
{
    for (const Node *node = self->edited->pair->statement[side]->node; node; node = node->parent)
        if (class_refers(self, side, node))
            return true;
    return false;
}

/* Whether the simple name of a written type's class occurs in the changed type. */
static bool occurs_in(const Node *written, Name changed)
{
    const char *name = written->name.text;
    size_t length = strcspn(name, "<[");
    for (const char *dot = NULL; (dot = memchr(name, '.', length)); name = dot + 1)
        length -= (size_t)(dot + 1 - name);
    for (const char *at = changed.text; *at; at += *at != '\0') {
        const size_t word = strcspn(at, "<>,[]|&. ");
        if (word == length && memcmp(at, name, length) == 0)
            return true;
        at += word;
    }
    return false;
}

static void add(AdaptationSearch *self, Category category, const Node *const node[2], bool direct)
{
    Arena *arena = self->analysis->result;
    Unit *const *unit = self->edited->code->unit;
    if (!first_listing(self->analysis, hash_combine(pointer_key(self->retyping), category), unit, node))
        return;
    if (category == EDIT_DIFFERENT_TYPE &&
        occurs_in(node[BEFORE], retyping_written(self->retyping, BEFORE)) &&
        occurs_in(node[AFTER], retyping_written(self->retyping, AFTER)))
        category = EDIT_SIMILAR_TYPE;
    Adaptation adaptation = {.category = category_name(category), .direct = direct};
    for (Side side = BEFORE; side <= AFTER; side++) {
        adaptation.text[side] =
            category == EDIT_RENAME_VARIABLE
                ? arena_format(arena, "%s", declared_name(self->retyping->binding[side]).text)
                : node_summary(arena, unit[side]->member, node[side]);
        adaptation.location[side] = span_location(arena, unit[side]->member, node[side]);
    }
    LIST_PUSH(arena, &self->found, adaptation);
}

static void add_rename(AdaptationSearch *self)
{
    const Binding *binding = self->retyping->binding;
    const Node *use[2];
    if (name_equal(declared_name(binding[BEFORE]), declared_name(binding[AFTER])))
        return;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Statement *statement = self->edited->pair->statement[side];
        use[side] = binding[side].variable ? use_in_term(self, side, statement->terms) : statement->node;
    }
    if (use[BEFORE] && use[AFTER])
        add(self, EDIT_RENAME_VARIABLE, use, true);
}

/* The arguments of a call that is made on the variable lie beside its path, not on it. */
static bool is_on_path(const AdaptationSearch *self, Side side, const ExpressionEdit *edit)
{
    if (edit->category != EDIT_CALL_ARGUMENTS && edit->category != EDIT_CREATION_ARGUMENTS)
        return use_in_term(self, side, edit->reach[side]);
    FOR_EACH_SUBTERM (child, edit->reach[side])
        if (child->role == ROLE_ARGUMENT && use_in_term(self, side, child))
            return true;
    return false;
}

static bool is_direct(const AdaptationSearch *self, const ExpressionEdit *edit)
{
    for (Side side = BEFORE; side <= AFTER && edit->category != EDIT_ANONYMOUS_CLASS; side++)
        if (is_on_path(self, side, edit) || is_in_value(self, side, edit->node[side]))
            return true;
    return false;
}

static void search_statement(AdaptationSearch *self)
{
    const Variable *variable = self->retyping->binding[BEFORE].variable;
    const bool is_reference = refers(self, BEFORE) && refers(self, AFTER);
    if (!is_reference && !self->edited->edits.count)
        return;
    const bool is_near =
        is_reference || (is_in_referring_class(self, BEFORE) && is_in_referring_class(self, AFTER));
    if (is_reference)
        add_rename(self);
    FOR_EACH (edit, self->edited->edits) {
        if (!edit->is_adaptation || (variable && edit->node[BEFORE] == variable->type_node))
            continue;
        if (is_near ||
            (class_refers(self, BEFORE, edit->node[BEFORE]) && class_refers(self, AFTER, edit->node[AFTER])))
            add(self, edit->category, edit->node, is_reference && is_direct(self, edit));
    }
}

/* One declaration's two initializers correspond, even if they are too unlike to have been matched. */
static void search_unmatched_initializers(AdaptationSearch *self)
{
    const Binding *binding = self->retyping->binding;
    const CodePair *code = self->retyping->code;
    FOR_EACH (pair, binding[BEFORE].unit->pairs)
        if (!code && (*pair)->code.unit[AFTER] == binding[AFTER].unit)
            code = &(*pair)->code;
    StatementPair pair = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Node *initializer = binding[side].variable ? binding[side].variable->initializer : NULL;
        if (!initializer || !code || !code->mapping || code->unit[side] != binding[side].unit)
            return;
        pair.statement[side] = body_statement_at(code->mapping->body[side], initializer);
        if (!pair.statement[side] || code->mapping->pair_of[side][pair.statement[side]->index])
            return;
    }
    pair.links = align_links(&self->analysis->aligner, NULL, pair.statement[BEFORE]->terms,
                             pair.statement[AFTER]->terms);
    const EditedStatement edited = {code, &pair, statement_edits(self->analysis, code, &pair)};
    self->edited = &edited;
    search_statement(self);
    self->edited = NULL;
}

AdaptationList find_adaptations(TypeAnalysis *self, const Retyping *retyping)
{
    const Binding binding = retyping->binding[BEFORE];
    const PointerList candidates =
        is_class_field(binding)
            ? table_all(&self->edited_by_class, pointer_key(outermost_class(binding.unit)))
            : table_all(&self->edited_by_member, pointer_key(binding.unit->member));
    AdaptationSearch search = {.analysis = self, .retyping = retyping};
    search_unmatched_initializers(&search);
    FOR_EACH (each, candidates) {
        search.edited = *each;
        if (!budget_spend(self->aligner.budget, search.edited->pair->statement[BEFORE]->terms->size))
            break;
        search_statement(&search);
    }
    return search.found;
}
