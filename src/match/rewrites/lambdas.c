/* Anonymous classes that became lambdas, and loops that became pipelines or comprehensions, or the reverse.
 * Their shapes have little in common, so they are compared by the names in them. */
#include "match/rewrites/searches.h"
#include "match/rounds/rounds.h"
#include "model/language.h"

#include <glib.h>

enum {
    LEAST_LIKENESS = 50
};

/* One of the two things that may have replaced each other. */
typedef struct Piece {
    const ChangedStatement *changed;
    const Term *term;
    const Node *code;
    HashList labels;
    bool taken;
} Piece;

typedef LIST(Piece) PieceList;
typedef int PieceScore(const MemberEdit *edit, const Piece *before, const Piece *after);

static void add_piece(const MemberEdit *edit, PieceList *out, const ChangedStatement *changed,
                      const Term *term, const Node *code)
{
    Arena *arena = edit->aligner->arena;
    if (budget_spend(edit->aligner->budget, code->token_count))
        LIST_PUSH(arena, out, (Piece){changed, term, code, node_labels(arena, code), false});
}

/* Pairs pieces one to one, the likest first. */
static RivalList pair_pieces(const MemberEdit *edit, const PieceList pieces[2], PieceScore *score_of)
{
    RivalList rivals = {0};
    for (uint32_t i = 0; i < pieces[BEFORE].count; i++) {
        Piece *before = &pieces[BEFORE].items[i];
        for (uint32_t j = 0;
             j < pieces[AFTER].count && budget_spend(edit->aligner->budget, before->labels.count + 64); j++) {
            Piece *after = &pieces[AFTER].items[j];
            const int score = score_of(edit, before, after);
            if (score >= LEAST_LIKENESS)
                LIST_PUSH(edit->aligner->arena, &rivals, (Rival){{before, after}, {i, j}, score, NULL});
        }
    }
    rivals_sort(&rivals);
    uint32_t count = 0;
    FOR_EACH (rival, rivals) {
        Piece *before = rival->of[BEFORE];
        Piece *after = rival->of[AFTER];
        if (before->taken || after->taken)
            continue;
        before->taken = after->taken = true;
        rivals.items[count++] = *rival;
    }
    rivals.count = count;
    return rivals;
}

/* Whether a statement within the old piece is paired with one within the new. */
static bool share_statement(const MemberEdit *edit, const Piece *before, const Piece *after)
{
    const Statement *holder = before->changed->statement;
    FOR_EACH_WITHIN (each, holder) {
        const StatementPair *pair =
            node_contains(before->code, each->node) ? edit_pair_of(edit, BEFORE, each) : NULL;
        if (pair && node_contains(after->code, pair->statement[AFTER]->node))
            return true;
    }
    return false;
}

static const Node *class_body(const Term *term)
{
    return term && term->kind == NODE_NEW ? node_child(term->node, ROLE_BODY) : NULL;
}

static bool is_function(const Term *term)
{
    return term && (term->kind == NODE_LAMBDA || term->kind == NODE_METHOD_REFERENCE);
}

static void add_lost_methods(const MemberEdit *edit, PieceList *out, const ChangedStatement *changed)
{
    FOR_EACH_TERM (term, changed->statement->terms) {
        const Node *body = class_body(term);
        if (!body || class_body(changed_linked(changed, term)))
            continue;
        FOR_EACH_CHILD (member, body)
            if (member->kind == NODE_DECLARATION && member->declaration->kind == MEMBER_METHOD &&
                member->declaration->body)
                add_piece(edit, out, changed, term, member->declaration->body);
    }
}

static void add_new_functions(const MemberEdit *edit, PieceList *out, const ChangedStatement *changed)
{
    FOR_EACH_TERM (term, changed->statement->terms) {
        const Node *code = term->kind == NODE_LAMBDA ? node_child(term->node, ROLE_BODY) : term->node;
        if (is_function(term) && code && !is_function(changed_linked(changed, term)))
            add_piece(edit, out, changed, term, code);
    }
}

static bool calls(const Node *code, Name name)
{
    FOR_EACH_NODE (node, code)
        if (node->kind == NODE_CALL ? name_equal(node->name, name)
                                    : node->kind == NODE_NEW && name_is(name, "new"))
            return true;
    return false;
}

static int function_score(const MemberEdit *edit, const Piece *method, const Piece *function)
{
    const Node *node = function->term->node;
    const int in_place = changed_linked(method->changed, method->term) == function->term ? 30 : 0;
    const int likeness = labels_likeness(method->labels, function->labels);
    if (node->kind == NODE_METHOD_REFERENCE)
        return node_child_count(method->code, ROLE_STATEMENT) == 1 && calls(method->code, node->name)
                   ? LEAST_LIKENESS + in_place + likeness / 4
                   : 0;
    if (node_child_count(node, ROLE_PARAMETER) != method->code->parent->declaration->parameters.count)
        return 0;
    const bool both_blank = !method->labels.count && !function->labels.count;
    return likeness + in_place + (both_blank || share_statement(edit, method, function) ? 25 : 0);
}

/* A new lambda does what a method of a lost anonymous class did. */
static void find_anonymous(const MemberEdit *edit)
{
    PieceList pieces[2] = {{0}, {0}};
    FOR_EACH (changed, edit->changed[BEFORE])
        add_lost_methods(edit, &pieces[BEFORE], changed);
    if (!pieces[BEFORE].count)
        return;
    FOR_EACH (changed, edit->changed[AFTER])
        add_new_functions(edit, &pieces[AFTER], changed);
    const RivalList pairs = pair_pieces(edit, pieces, function_score);
    FOR_EACH (pair, pairs) {
        const Piece *method = pair->of[BEFORE];
        const Piece *function = pair->of[AFTER];
        add_rewrite(edit, REWRITE_ANONYMOUS_TO_LAMBDA,
                    (CodeSite){method->changed->unit, class_body(method->term), method->changed->statement},
                    (CodeSite){function->changed->unit, function->term->node, function->changed->statement});
    }
}

static bool is_pipeline(const MemberEdit *edit, Side side, const Statement *statement)
{
    const char *const *sources = member_language(edit->pair->code.unit[side]->member)->looping_calls;
    bool function = false;
    if (statement) {
        FOR_EACH_TERM (term, statement->terms) {
            if (node_is_comprehension(term->node) && !statement_is_loop(statement))
                return true;
            function |= is_function(term);
        }
    }
    if (function)
        FOR_EACH_TERM (term, statement->terms)
            if (term->kind == NODE_CALL && g_strv_contains(sources, term->node->name.text))
                return true;
    return false;
}

/* Whether the pipeline has a term that the loop's header asks something of, as in `i < items.size()`. An
 * iterator stands for what it was taken from. */
static bool has_receiver_of(const MemberEdit *edit, Side side, const Term *header, const Term *pipeline,
                            bool through_locals)
{
    FOR_EACH_TERM (source, header) {
        if (source->role != ROLE_RECEIVER && source->role != ROLE_VALUE)
            continue;
        FOR_EACH_TERM (term, pipeline)
            if (edit_same_from(edit, side, source, term))
                return true;
        const Term *value = table_first(&edit->values[side], pointer_key(term_variable(source)));
        if (value && through_locals && has_receiver_of(edit, side, value, pipeline, false))
            return true;
    }
    return false;
}

/* Whether the pipeline refers to a method that the loop calls. */
static bool share_method(const Piece *loop, const Piece *pipeline)
{
    FOR_EACH_TERM (term, pipeline->term)
        if (term->kind == NODE_METHOD_REFERENCE && calls(loop->code, term->node->name))
            return true;
    return false;
}

static int pipeline_score(const MemberEdit *edit, const Piece *before, const Piece *after)
{
    const Piece *loop = statement_is_loop(before->changed->statement) ? before : after;
    const Piece *pipeline = loop == before ? after : before;
    const bool source = has_receiver_of(edit, loop->changed->unit->side, loop->term, pipeline->term, true);
    const bool action = share_statement(edit, before, after) || (source && share_method(loop, pipeline));
    return source || action ? labels_likeness(before->labels, after->labels) + 15 * source + 15 * action : 0;
}

/* `side` has the loop. */
static void find_pipelines(const MemberEdit *edit, Side side)
{
    const Side other = other_side(side);
    PieceList pieces[2] = {{0}, {0}};
    FOR_EACH (changed, edit->changed[other])
        if (is_pipeline(edit, other, changed->statement) &&
            !is_pipeline(edit, side, changed_partner(changed)))
            add_piece(edit, &pieces[other], changed, changed->statement->terms, changed->statement->node);
    if (!pieces[other].count)
        return;
    FOR_EACH (changed, edit->changed[side])
        if (statement_is_loop(changed->statement) && !statement_is_loop(changed_partner(changed)))
            add_piece(edit, &pieces[side], changed, changed->statement->terms, changed->statement->node);
    const RivalList pairs = pair_pieces(edit, pieces, pipeline_score);
    FOR_EACH (pair, pairs)
        add_rewrite(edit, side == BEFORE ? REWRITE_LOOP_TO_PIPELINE : REWRITE_PIPELINE_TO_LOOP,
                    changed_site(((const Piece *)pair->of[BEFORE])->changed),
                    changed_site(((const Piece *)pair->of[AFTER])->changed));
}

void find_lambda_rewrites(const MemberEdit *edit)
{
    find_anonymous(edit);
    find_pipelines(edit, BEFORE);
    find_pipelines(edit, AFTER);
}
