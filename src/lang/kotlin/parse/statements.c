/* Blocks, lambdas, and the constructs that a keyword starts. */
#include "lang/kotlin/parse/reading.h"

#include <glib.h>

/* It is the one method of a local class without a name. */
static void read_local_function(Reading *self, NodeRole role, TokenRange range)
{
    const uint32_t type = open_node(self, NODE_LOCAL_TYPE, role, range);
    const uint32_t body = open_node(self, NODE_CLASS_BODY, ROLE_BODY, range);
    read_declaration(self, ROLE_MEMBER, range);
    close_node(self, body);
    close_node(self, type);
}

static void read_statement(Reading *self, NodeRole role, TokenRange range)
{
    const HeadKind kind = range.first < range.end ? head_at(&self->phrases, range.first).kind : HEAD_NONE;
    if (kind == HEAD_NONE || kind >= HEAD_CONSTRUCTOR)
        read_expression_statement(self, role, range);
    else if (kind == HEAD_FUNCTION)
        read_local_function(self, role, range);
    else
        read_declaration(self, role, range);
}

void read_statements(Reading *self, TokenRange range)
{
    FOR_EACH_STATEMENT (statement, &self->phrases, range.first, range.end)
        read_statement(self, ROLE_STATEMENT, statement);
}

void read_block(Reading *self, NodeRole role, uint32_t open)
{
    const uint32_t node = open_node(self, NODE_BLOCK, role, phrase_range(self, open));
    read_statements(self, inside(self, open));
    close_node(self, node);
}

/* The arrow after a lambda's parameters, or the brace where it has none. */
static uint32_t lambda_arrow(const Reading *self, uint32_t open)
{
    const Phrases *phrases = &self->phrases;
    uint32_t index = open + 1;
    while (sees(self, index, "@") || sees(self, index, "(") || token_is_identifier(phrases->tokens, index)) {
        index = phrase_next(phrases, pass_modifiers(phrases, index, NULL));
        if (sees(self, index, ":"))
            index = pass_type(phrases, index + 1);
        if (!sees(self, index, ","))
            break;
        index++;
    }
    return index < phrases->closer[open] && sees(self, index, "->") ? index : open;
}

bool starts_block(const Reading *self, uint32_t index)
{
    return sees(self, index, "{") && lambda_arrow(self, index) == index;
}

/* A block or one statement, as a branch or a loop has it. */
static void read_branch(Reading *self, NodeRole role, TokenRange range)
{
    if (starts_block(self, range.first) && phrase_next(&self->phrases, range.first) == range.end)
        read_block(self, role, range.first);
    else
        read_statement(self, role, range);
}

void read_lambda(Reading *self, NodeRole role, uint32_t open)
{
    const TokenRange range = phrase_range(self, open);
    if (read_cut(self, role, range))
        return;
    const uint32_t arrow = lambda_arrow(self, open);
    const uint32_t node = open_node(self, NODE_LAMBDA, role, range);
    FOR_EACH_ITEM (parameter, &self->phrases, open + 1, arrow)
        read_variable(self, ROLE_PARAMETER, parameter);
    const uint32_t block = open_node(self, NODE_BLOCK, ROLE_BODY, token_range(arrow, range.end));
    read_statements(self, token_range(arrow + 1, range.end - 1));
    close_node(self, block);
    close_node(self, node);
}

static void read_case_value(Reading *self, TokenRange range)
{
    const TokenRange rest = token_range(range.first + 1, range.end);
    const bool tests_type = sees(self, range.first, "is") || sees(self, range.first, "!is");
    if (!tests_type && !sees(self, range.first, "in") && !sees(self, range.first, "!in")) {
        read_expression(self, ROLE_VALUE, range);
        return;
    }
    const uint32_t node = open_node(self, NODE_PREFIX, ROLE_VALUE, range);
    draft_name(&self->draft, node, range.first);
    (tests_type ? read_type : read_expression)(self, ROLE_OPERAND, rest);
    close_node(self, node);
}

static void read_cases(Reading *self, TokenRange range)
{
    const Phrases *phrases = &self->phrases;
    for (uint32_t first = range.first; first < range.end; first += sees(self, first, ";")) {
        const uint32_t arrow = phrase_find(phrases, first, range.end, "->");
        if (arrow == range.end) {
            read_error(self, ROLE_STATEMENT, token_range(first, arrow));
            return;
        }
        const uint32_t guard = phrase_find(phrases, first + 1, arrow, "if");
        const uint32_t node = open_node(self, NODE_CASE, ROLE_STATEMENT, token_range(first, arrow + 1));
        draft_name(&self->draft, node, arrow);
        FOR_EACH_ITEM (value, phrases, first + sees(self, first, "else"), guard)
            read_case_value(self, value);
        if (guard < arrow)
            read_expression(self, ROLE_CONDITION, token_range(guard + 1, arrow));
        close_node(self, node);
        first = sees(self, arrow + 1, "{") ? MIN(phrase_next(phrases, arrow + 1), range.end)
                                           : pass_statement(phrases, arrow + 1, range.end);
        read_branch(self, ROLE_STATEMENT, token_range(arrow + 1, first));
    }
}

static void read_when(Reading *self, uint32_t keyword, uint32_t brace)
{
    if (sees(self, keyword + 1, "(")) {
        const TokenRange subject = inside(self, keyword + 1);
        const bool declares = head_at(&self->phrases, subject.first).kind == HEAD_PROPERTY;
        (declares ? read_variable : read_expression)(self, ROLE_VALUE, subject);
    }
    read_cases(self, inside(self, brace));
}

static void read_try(Reading *self, uint32_t brace, uint32_t end)
{
    read_block(self, ROLE_BODY, brace);
    for (uint32_t first = phrase_next(&self->phrases, brace); first < end;
         first = phrase_next(&self->phrases, brace)) {
        const bool catches = sees(self, first, "catch") && sees(self, first + 1, "(");
        brace = phrase_find(&self->phrases, first, end, "{");
        if (brace == end || !(catches || sees(self, first, "finally")))
            return;
        const uint32_t clause =
            open_node(self, catches ? NODE_CATCH : NODE_FINALLY, catches ? ROLE_CATCH : ROLE_FINALLY,
                      token_range(first, phrase_next(&self->phrases, brace)));
        if (catches)
            read_parameters(self, first + 1);
        read_block(self, ROLE_BODY, brace);
        close_node(self, clause);
    }
}

static void read_loop(Reading *self, TokenRange range)
{
    const TokenRange header = inside(self, range.first + 1);
    const TokenRange body = token_range(header.end + 1, range.end);
    if (sees(self, range.first, "for")) {
        const uint32_t in = phrase_find(&self->phrases, header.first, header.end, "in");
        read_variable(self, ROLE_PARAMETER, token_range(header.first, in));
        read_expression(self, ROLE_VALUE, token_range(in + 1, header.end));
    } else {
        read_expression(self, ROLE_CONDITION, header);
    }
    if (body.first < body.end)
        read_branch(self, ROLE_BODY, body);
    else
        close_node(self, open_node(self, NODE_EMPTY, ROLE_BODY, token_range(header.end, body.first)));
}

static void read_do(Reading *self, TokenRange range)
{
    uint32_t keyword = range.first;
    for (uint32_t index = range.first; index < range.end; index = phrase_next(&self->phrases, index))
        keyword = sees(self, index, "while") && sees(self, index + 1, "(") ? index : keyword;
    read_branch(self, ROLE_BODY, token_range(range.first + 1, keyword));
    read_expression(self, ROLE_CONDITION, inside(self, keyword + 1));
}

/* `object : A(b), C { }` is what Java writes as `new A(b) { }`. */
static void read_object(Reading *self, uint32_t node, uint32_t keyword, uint32_t brace)
{
    self->draft.nodes.items[node].name = name_of("");
    if (sees(self, keyword + 1, ":")) {
        const TokenRange type = token_range(keyword + 2, MIN(pass_type(&self->phrases, keyword + 2), brace));
        const uint32_t raw_end = phrase_find(&self->phrases, type.first, type.end, "<");
        self->draft.nodes.items[node].name =
            type_name(self->draft.arena, &self->phrases, token_range(type.first, raw_end));
        read_type(self, ROLE_TYPE, type);
        if (sees(self, type.end, "("))
            read_arguments(self, type.end);
    }
    read_class_body(self, phrase_range(self, brace));
}

/* NODE_OPAQUE if a bracket that it needs is missing. */
static NodeKind construct_kind(const Reading *self, TokenRange range, bool is_statement)
{
    const uint32_t first = range.first;
    if (sees(self, first, "for") || sees(self, first, "while")) {
        const bool has_header = sees(self, first + 1, "(") && first + 1 < range.end;
        return !has_header ? NODE_OPAQUE : sees(self, first, "for") ? NODE_FOR_EACH : NODE_WHILE;
    }
    const char *needed = sees(self, first, "do") ? "while" : sees(self, first, "fun") ? "(" : "{";
    if (phrase_find(&self->phrases, first, range.end, needed) == range.end)
        return NODE_OPAQUE;
    if (sees(self, first, "when"))
        return is_statement ? NODE_SWITCH : NODE_SWITCH_EXPRESSION;
    if (sees(self, first, "do") || sees(self, first, "try"))
        return sees(self, first, "do") ? NODE_DO : NODE_TRY;
    return sees(self, first, "fun") ? NODE_LAMBDA : NODE_NEW;
}

void read_construct(Reading *self, NodeRole role, TokenRange range, bool is_statement)
{
    const NodeKind kind = construct_kind(self, range, is_statement);
    const uint32_t brace = phrase_find(&self->phrases, range.first, range.end, "{");
    const uint32_t node = open_node(self, kind, role, range);
    if (kind == NODE_SWITCH || kind == NODE_SWITCH_EXPRESSION)
        read_when(self, range.first, brace);
    else if (kind == NODE_TRY)
        read_try(self, brace, range.end);
    else if (kind == NODE_FOR_EACH || kind == NODE_WHILE)
        read_loop(self, range);
    else if (kind == NODE_DO)
        read_do(self, range);
    else if (kind == NODE_NEW)
        read_object(self, node, range.first, brace);
    else if (kind == NODE_LAMBDA)
        read_function_rest(self, phrase_find(&self->phrases, range.first, range.end, "("), range.end);
    self->has_error |= kind == NODE_OPAQUE;
    close_node(self, node);
}
