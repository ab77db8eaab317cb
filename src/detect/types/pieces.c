#include "detect/types/pieces.h"

#include "detect/types/callees.h"

#include <string.h>

enum {
    MOST_NEIGHBOURS = 8 /* each way */
};

/* The search for the neighbours of one of a pair's statements. */
typedef struct PieceSearch {
    const Differ *differ;
    Side side;
    const StatementPair *const *pairs[2]; /* of each side's body, or NULL: see note_pairs */
    const Statement *own, *other;
    const Term *edited;    /* in `own` */
    const Term *rewritten; /* in `other` */
    KeptPartList kept;
    bool faces_one; /* `other` is new code, and no statement was added beside it */
} PieceSearch;

void note_pairs(Table *paired, Arena *arena, PlacedPairList pairs)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Unit *unit = NULL;
        const StatementPair **own = NULL;
        FOR_EACH (placed, pairs) {
            if (placed->route == ROUTE_HELPER)
                continue;
            if (!own || placed->unit[side] != unit) {
                unit = placed->unit[side];
                own = table_first(paired, pointer_key(unit));
            }
            if (!own) {
                own = ARENA_ARRAY(arena, const StatementPair *,
                                  unit_body(placed->unit[side])->statements.count);
                table_add(paired, arena, pointer_key(unit), own);
            }
            const StatementPair **first = &own[placed->pair->statement[side]->index];
            *first = *first ? *first : placed->pair;
        }
    }
}

/* Its pair with a statement of its member's partner, or NULL. */
static const StatementPair *pair_on(const PieceSearch *self, Side side, const Statement *statement)
{
    return self->pairs[side] ? self->pairs[side][statement->index] : NULL;
}

/* The variable that a statement assigns, or makes its calls on; else NULL. */
static const Term *subject_of(const PieceSearch *self, const Statement *statement)
{
    const Term *root = statement->terms;
    const Term *term = root->kind == NODE_ASSIGN ? term_child(root, ROLE_LEFT) : root;
    while (term && term->kind != NODE_NAME)
        term = term_child(term, ROLE_RECEIVER);
    return term && !term_names_class(self->differ, self->side, term) ? term : NULL;
}

/* Whether it, or a statement within it, works on the same object, or declares what the pair uses. */
static bool shares_subject(const PieceSearch *self, const Statement *neighbour)
{
    const Variable *declared = statement_variable(neighbour);
    if (declared)
        return term_mentions(self->own->terms, declared->name.hash);
    const Term *subject = subject_of(self, self->own);
    for (const Statement *each = neighbour; subject && each <= neighbour + neighbour->descendants; each++) {
        const Term *its = subject_of(self, each);
        if (its && its->label == subject->label)
            return true;
    }
    return false;
}

static bool is_part_of_text(const Term *part, const Term *whole)
{
    if (part->kind != NODE_STRING || whole->kind != NODE_STRING)
        return false;
    const char *text = part->node->name.text;
    const size_t length = strlen(text);
    if (length <= 2)
        return false;
    /* Without its quotes. */
    for (const char *at = whole->node->name.text; (at = strchr(at + 1, text[1]));)
        if (strncmp(at, text + 1, length - 2) == 0)
            return true;
    return false;
}

static bool holds_code(const Statement *neighbour, const Term *code)
{
    FOR_EACH_WITHIN (each, neighbour)
        FOR_EACH_TERM (term, each->terms)
            if (term->label == code->label || is_part_of_text(term, code))
                return true;
    return false;
}

/* What a neighbour holds of the other side's rewritten code that the pair's own statement lacks. */
typedef struct MissingCode {
    bool name;    /* of a variable or a method; or a text */
    bool literal; /* a number or the like, which may recur by chance */
    bool like_call;
} MissingCode;

static bool holds_like_call(const Statement *neighbour, const Term *call)
{
    FOR_EACH_TERM (term, neighbour->terms)
        if (term_is_call(term) && names_share_word(term->node->name, call->node->name))
            return true;
    return false;
}

static MissingCode missing_code(const PieceSearch *self, const Statement *neighbour)
{
    MissingCode held = {0};
    for (const Term *term = self->rewritten; term_within(self->rewritten, term); term++) {
        if (kept_part_at(self->kept, other_side(self->side), term)) {
            term += term->size - 1;
        } else if (term->labels && term->node->name.text && (term->size == 1 || term->kind == NODE_CALL) &&
                   budget_spend(self->differ->aligner->budget,
                                self->own->terms->size + whole_node(neighbour)->size) &&
                   !term_mentions(self->own->terms, term->label)) {
            const bool is_slight = term_is_literal(term) && term->kind != NODE_STRING;
            *(is_slight ? &held.literal : &held.name) |= holds_code(neighbour, term);
            held.like_call |= term_is_call(term) && holds_like_call(neighbour, term);
        }
    }
    return held;
}

/* A loop after a new collection, where the other side has the finished value at once. */
static bool fills_allocation(const PieceSearch *self, const Statement *neighbour)
{
    const Term *value = statement_value(self->own), *finished = statement_value(self->other);
    return neighbour > self->own && statement_is_loop(neighbour) &&
           (value->kind == NODE_NEW || value->kind == NODE_NEW_ARRAY) && finished->kind != NODE_NEW_ARRAY &&
           (finished->kind != NODE_NEW || finished->size > value->size);
}

/* As `return toDay(date);` does after `Date date = row.date();`, where the other side returns `row.day()`. */
static bool finishes_value(const PieceSearch *self, const Statement *neighbour)
{
    if (statements_of_one_kind(self->own, self->other) && !statement_variable(self->own))
        return false;
    if (neighbour < self->own || !statements_of_one_kind(neighbour, self->other) ||
        statement_value(neighbour)->size == 1)
        return false;
    FOR_EACH_TERM (term, self->own->terms) {
        const Variable *local = term_variable(term);
        if (edit_is_lone(self->differ->edit, self->side, local) &&
            term_mentions(neighbour->terms, local->name.hash))
            return true;
    }
    return false;
}

/* Whether its code lies in a helper that the other side calls in its place. */
static bool is_in_called_helper(const PieceSearch *self, const Statement *neighbour)
{
    FOR_EACH (each, self->differ->edit->pair->relocations) {
        const Relocation *relocation = *each;
        if (relocation->side != self->side &&
            node_contains(self->rewritten->node, relocation->calls.items[0]) &&
            relocation->code.unit[self->side] == self->differ->unit[self->side] &&
            relocation->code.mapping->pair_of[self->side][neighbour->index])
            return true;
    }
    return false;
}

/* Whether the other side calls a method that does its work, and that of the pair's own statement. */
static bool is_delegated(const PieceSearch *self, const Statement *neighbour)
{
    const Side other = other_side(self->side);
    return delegates(self->differ, other, self->rewritten, neighbour->terms) &&
           delegates(self->differ, other, self->rewritten, self->edited);
}

/* Whether the statement's partner lies in a lambda of the other side's statement. */
static bool is_wrapped(const PieceSearch *self, const Statement *statement)
{
    const StatementPair *pair = pair_on(self, self->side, statement);
    return pair && node_contains(self->rewritten->node, pair->statement[other_side(self->side)]->node);
}

/* Whether nothing in it lives on, other than in the pair. */
static bool is_free(const PieceSearch *self, const Statement *whole)
{
    FOR_EACH_WITHIN (each, whole)
        if (pair_on(self, self->side, each) && each != self->own && !is_wrapped(self, each))
            return false;
    return true;
}

static bool holds_wrapped_code(const PieceSearch *self, const Statement *whole)
{
    FOR_EACH_WITHIN (each, whole)
        if (is_wrapped(self, each) && !node_contains(self->own->node, each->node))
            return true;
    return false;
}

static bool shares_variable(const PieceSearch *self, const Statement *neighbour, const Term *code)
{
    FOR_EACH_WITHIN (each, neighbour)
        FOR_EACH_TERM (term, each->terms)
            if (term->kind == NODE_NAME && term_mentions(code, term->label) &&
                !term_names_class(self->differ, self->side, term))
                return true;
    return false;
}

/* Whether the new statement, which has nothing new beside it, does the neighbour's work too. It may if it
 * calls another method, or the one that both old statements call. */
static bool is_absorbed(const PieceSearch *self, const Statement *neighbour)
{
    const Term *before = leading_call(statement_value(self->own)),
               *after = leading_call(statement_value(self->other));
    if (self->faces_one && !before && after && !term_holds_call(self->own->terms))
        return neighbour + 1 == self->own && neighbour->terms->kind == NODE_CALL &&
               shares_variable(self, neighbour, self->edited);
    if (!self->faces_one || !before || !after ||
        was_renamed(self->differ->edit->comparison, before->label, after->label) || !is_free(self, neighbour))
        return false;
    const bool is_like_call = before->size == after->size &&
                              !term_child(before, ROLE_RECEIVER) == !term_child(after, ROLE_RECEIVER) &&
                              names_share_word(before->node->name, after->node->name);
    if (before->label == after->label || is_like_call)
        return neighbour->terms->label == after->label && shares_subject(self, neighbour) &&
               self->rewritten != after && shares_variable(self, neighbour, self->rewritten);
    return self->rewritten == statement_value(self->other) &&
           (shares_variable(self, neighbour, self->own->terms) ||
            shares_variable(self, neighbour, self->other->terms) ||
            (neighbour->node->kind == NODE_RETURN && self->other->node->kind == NODE_RETURN));
}

/* In a block, or as the one statement that a control statement runs. */
static bool stands_alone(const Statement *statement)
{
    const Node *node = whole_node(statement);
    return node_is_statement(node) && node_is_nested_code(node) && node->role != ROLE_MEMBER;
}

const Statement *sibling_of(const Body *body, const Statement *statement, int step)
{
    const int64_t index = (int64_t)statement->index + (step > 0 ? (int64_t)statement->descendants + 1 : -1);
    const Statement *found =
        index >= 0 && index < body->statements.count ? &body->statements.items[index] : NULL;
    while (found && found->depth > statement->depth)
        found = found->parent;
    const Node *node = whole_node(statement);
    return found && node->role == ROLE_STATEMENT && whole_node(found)->parent == node->parent ? found : NULL;
}

/* Of the other side's statement. */
static bool has_lone_sibling(const PieceSearch *self)
{
    const Side side = other_side(self->side);
    for (int step = -1; step <= 1; step += 2) {
        const Statement *sibling = sibling_of(unit_body(self->differ->unit[side]), self->other, step);
        if (sibling && !pair_on(self, side, sibling))
            return true;
    }
    return false;
}

/* Whether it uses a local that the edited code uses too, and that only this side has. */
static bool shares_lone_local(const PieceSearch *self, const Statement *neighbour)
{
    FOR_EACH_TERM (term, self->edited) {
        const Variable *local = term_variable(term);
        if (edit_is_lone(self->differ->edit, self->side, local) &&
            budget_spend(self->differ->aligner->budget, whole_node(neighbour)->size) &&
            holds_code(neighbour, term))
            return true;
    }
    return false;
}

/* As `all.clear();` does before `all.addAll(more);`, where the other side has just `all.set(more);`. */
static bool prepares_call(const PieceSearch *self, const Statement *neighbour)
{
    const Term *own = self->edited, *other = self->rewritten;
    const Term *old = self->side == BEFORE ? own : other, *new = self->side == BEFORE ? other : own;
    return neighbour + 1 == self->own && own == statement_value(self->own) && own->kind == NODE_CALL &&
           other->kind == NODE_CALL && own->label != other->label && !statement_variable(self->own) &&
           !was_renamed(self->differ->edit->comparison, old->label, new->label) && !has_lone_sibling(self) &&
           (subject_of(self, self->own) ? shares_subject(self, neighbour) : !subject_of(self, neighbour));
}

/* Whether it does a part of the work, though perhaps on another object. */
static bool takes_over(const PieceSearch *self, const Statement *neighbour, MissingCode held)
{
    if (neighbour->terms->label == self->own->terms->label)
        return false;
    const bool is_adjacent_call =
        neighbour->terms->kind == NODE_CALL && (neighbour + 1 == self->own || neighbour - 1 == self->own);
    return ((held.like_call || is_adjacent_call) && (held.name || held.literal)) ||
           (held.name && shares_lone_local(self, neighbour)) ||
           (is_adjacent_call && prepares_call(self, neighbour));
}

/* Whether it declares a variable just for the edited code to make its call on. */
static bool makes_receiver(const PieceSearch *self, const Statement *neighbour)
{
    const Variable *declared = statement_variable(neighbour);
    const Term *receiver = term_child(self->edited, ROLE_RECEIVER);
    return declared && receiver && term_variable(receiver) == declared && declared->uses.count == 1 &&
           !kept_part_at(self->kept, self->side, receiver);
}

/* Whether the other side makes its call as it was, and not in the pair. */
static bool lives_elsewhere(const PieceSearch *self, const Statement *neighbour)
{
    const Term *value = statement_value(neighbour);
    if (!term_is_call(value) || term_count(self->other->terms, value->hash))
        return false;
    FOR_EACH (changed, self->differ->edit->changed[other_side(self->side)]) {
        const Term *terms = changed->statement->terms;
        if (!budget_spend(self->differ->aligner->budget, 1 + terms->size / 8))
            break;
        if (term_count(terms, value->hash))
            return true;
    }
    return false;
}

static bool is_piece(const PieceSearch *self, const Statement *neighbour)
{
    if (holds_wrapped_code(self, neighbour))
        return true;
    if (edit_pair_of(self->differ->edit, self->side, neighbour))
        return is_in_called_helper(self, neighbour);
    /* One that differs only in its lambda has a rewrite of its own. */
    if (neighbour->descendants && neighbour->terms->hash == self->own->terms->hash)
        return false;
    if (lives_elsewhere(self, neighbour))
        return false;
    if (makes_receiver(self, neighbour) || finishes_value(self, neighbour) || is_absorbed(self, neighbour) ||
        is_delegated(self, neighbour))
        return true;
    const MissingCode held = missing_code(self, neighbour);
    if (takes_over(self, neighbour, held))
        return true;
    if (!shares_subject(self, neighbour))
        return false;
    return held.name || held.like_call || (held.literal && !statement_is_control(neighbour)) ||
           fills_allocation(self, neighbour);
}

static bool has_missing_code_in_header(const PieceSearch *self, const Statement *control)
{
    Statement header = *control;
    header.descendants = 0;
    return missing_code(self, &header).name;
}

/* Whether it is an added or removed loop, whose variable the edited code uses. */
static bool is_lone_loop(const PieceSearch *self, const Statement *statement)
{
    Statement header = *statement;
    header.descendants = 0;
    return statement_is_loop(statement) && statement->descendants <= MOST_NEIGHBOURS &&
           whole_node(statement)->role == ROLE_STATEMENT && !pair_on(self, self->side, statement) &&
           shares_lone_local(self, &header);
}

/* The pair's own statement, or the added or removed one around it that takes part in the rewrite, as a `try`
 * does that became `assertThrows`, or a loop that became `addAll`. */
static const Statement *outermost_piece(const PieceSearch *self)
{
    const Statement *outermost = self->own, *rival = self->other->parent;
    if (rival && !pair_on(self, other_side(self->side), rival))
        return outermost;
    if (self->own->parent && is_lone_loop(self, self->own->parent))
        outermost = self->own->parent;
    for (const Statement *parent = self->own->parent;
         parent && statement_is_control(parent) && parent->descendants <= MOST_NEIGHBOURS &&
         is_free(self, parent);
         parent = parent->parent)
        if (whole_node(parent)->role == ROLE_STATEMENT &&
            (holds_wrapped_code(self, parent) || is_in_called_helper(self, parent) ||
             has_missing_code_in_header(self, parent) || is_absorbed(self, parent) ||
             is_delegated(self, parent)))
            outermost = parent;
    return outermost;
}

/* `start` if no neighbour that way is a piece. */
static const Node *farthest_piece(const PieceSearch *self, const Statement *start, int step)
{
    const Body *body = unit_body(self->differ->unit[self->side]);
    const Statement *farthest = start, *neighbour = start;
    for (int left = MOST_NEIGHBOURS; left && (neighbour = sibling_of(body, neighbour, step)); left--) {
        if (!budget_spend(self->differ->aligner->budget,
                          self->other->terms->size + whole_node(neighbour)->size) ||
            (pair_on(self, self->side, neighbour) && !is_wrapped(self, neighbour)))
            break;
        if (is_piece(self, neighbour))
            farthest = neighbour;
    }
    return whole_node(farthest);
}

bool find_pieces(StatementSpan out[2], const Differ *self, const Table *paired, const StatementPair *pair,
                 const Term *const term[2], KeptPartList kept)
{
    StatementSpan span[2];
    bool is_wider = false;
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Side other = other_side(side);
        PieceSearch search = {
            .differ = self,
            .side = side,
            .pairs = {table_first(paired, pointer_key(self->unit[BEFORE])),
                      table_first(paired, pointer_key(self->unit[AFTER]))},
            .own = pair->statement[side],
            .other = pair->statement[other],
            .edited = term[side],
            .rewritten = term[other],
            .kept = kept,
        };
        search.faces_one = side == BEFORE && self->unit[AFTER] == self->edit->pair->code.unit[AFTER] &&
                           !has_lone_sibling(&search);
        if (statement_is_control(search.own) || !stands_alone(search.own) ||
            !term_within(search.own->terms, term[side]))
            return false;
        const Statement *start = outermost_piece(&search);
        span[side] = (StatementSpan){farthest_piece(&search, start, -1), farthest_piece(&search, start, 1)};
        is_wider |= start != search.own || span[side].first != span[side].last;
    }
    if (!is_wider)
        return false;
    memcpy(out, span, sizeof span);
    return true;
}
