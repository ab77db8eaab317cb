/* Lists the edits that follow from one changed type. */
#include "detect/types/relevance.h"

#include <string.h>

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

static Category adaptation_category(const AdaptationSearch *self, const ExpressionEdit *edit)
{
    const Node *const node[2] = {edit->term[BEFORE]->node, edit->term[AFTER]->node};
    if (edit->category != EDIT_DIFFERENT_TYPE)
        return edit->category;
    if (node_child(node[BEFORE], ROLE_BODY) && node_child(node[AFTER], ROLE_BODY))
        return EDIT_ANONYMOUS_CLASS;
    return node[BEFORE]->name.text && node[AFTER]->name.text &&
                   occurs_in(node[BEFORE], retyping_written(self->retyping, BEFORE)) &&
                   occurs_in(node[AFTER], retyping_written(self->retyping, AFTER))
               ? EDIT_SIMILAR_TYPE
               : EDIT_DIFFERENT_TYPE;
}

static bool is_new(AdaptationSearch *self, Category category, const Node *before, const Node *after)
{
    return first_listing(self->analysis, hash_combine(pointer_key(self->retyping), category),
                         self->edited->differ.unit, (const Node *[]){before, after});
}

static void add_rename(AdaptationSearch *self)
{
    Arena *arena = self->analysis->result;
    const Binding *binding = self->retyping->binding;
    const Node *node[2];
    if (!rename_follows_type(self->retyping))
        return;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Statement *statement = self->edited->pair->statement[side];
        const Term *use = use_in_term(self, side, statement->terms);
        if (binding[side].variable && (!use || use->node->kind == NODE_VARIABLE))
            return;
        /* Any two getters or setters look alike, so they cannot show that two declarations are one. */
        if (!names_agree(self->retyping) &&
            (!term_holds_call(statement->terms) || (use && use->role == ROLE_LEFT)))
            return;
        node[side] = use ? use->node : statement->node;
    }
    if (!is_new(self, EDIT_RENAME_VARIABLE, node[BEFORE], node[AFTER]))
        return;
    Adaptation adaptation = {.category = category_name(EDIT_RENAME_VARIABLE), .direct = true};
    for (Side side = BEFORE; side <= AFTER; side++) {
        adaptation.edit.text[side] = text_copy(arena, declared_name(binding[side]).text);
        adaptation.edit.location[side] =
            span_location(self->analysis, unit_on(self, side)->member, node[side]);
    }
    LIST_PUSH(arena, &self->found, adaptation);
}

static void search_statement(AdaptationSearch *self)
{
    if (!statement_refers(self, BEFORE) || !statement_refers(self, AFTER))
        return;
    add_rename(self);
    FOR_EACH (edit, self->edited->edits) {
        const Relevance relevance = edit->is_adaptation ? relevance_of(self, edit) : UNRELATED;
        if (relevance && is_new(self, edit->category, edit->term[BEFORE]->node, edit->term[AFTER]->node))
            LIST_PUSH(self->analysis->result, &self->found,
                      (Adaptation){
                          .category = category_name(adaptation_category(self, edit)),
                          .edit = edit_text(self->analysis, (PlacedEdit){self->edited->differ.unit, edit},
                                            self->retyping),
                          .direct = relevance == DIRECT,
                      });
    }
}

/* One declaration's two initializers correspond, even if they are too unlike to have been matched. */
static void search_unmatched_initializers(AdaptationSearch *self)
{
    const Binding *binding = self->retyping->binding;
    const UnitPair *members = NULL;
    FOR_EACH (pair, binding[BEFORE].unit->pairs)
        if ((*pair)->code.unit[AFTER] == binding[AFTER].unit)
            members = *pair;
    StatementPair pair = {0};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Node *initializer = binding[side].variable ? binding[side].variable->initializer : NULL;
        if (!initializer || !members || !members->edit)
            return;
        pair.statement[side] = body_statement_at(members->code.mapping->body[side], initializer);
        if (!pair.statement[side] || members->code.mapping->pair_of[side][pair.statement[side]->index])
            return;
    }
    Aligner *aligner = &self->analysis->aligner;
    pair.links = align_links(aligner, NULL, pair.statement[BEFORE]->terms, pair.statement[AFTER]->terms);
    const EditedStatement edited = statement_edits(
        differ_of(self->analysis, members->edit, members->code.unit), &self->analysis->paired, &pair);
    self->edited = &edited;
    search_statement(self);
    self->edited = NULL;
}

AdaptationList find_adaptations(TypeAnalysis *self, const Retyping *retyping)
{
    /* Lombok's `val` only leaves the type unsaid. */
    if (name_is(retyping_written(retyping, BEFORE), "val") ||
        name_is(retyping_written(retyping, AFTER), "val"))
        return (AdaptationList){0};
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
