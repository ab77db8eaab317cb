/* Functions, properties, constructors and classes, at any depth. */
#include "lang/kotlin/parse/reading.h"

#include <glib.h>

/* The draft's depth at a member function's body, and at a member property's value. */
enum {
    IN_ROOT = 1,
    IN_ROOT_VARIABLE = 2
};

static void read_value(Reading *self, NodeRole role, TokenRange range)
{
    if (self->elides && range.first < range.end)
        close_node(self, open_node(self, NODE_OPAQUE, role, range));
    else
        read_expression(self, role, range);
}

/* Returns the index after it. */
static uint32_t read_written_type(Reading *self, uint32_t colon, uint32_t end)
{
    if (colon >= end || !sees(self, colon, ":"))
        return colon;
    end = MIN(pass_type(&self->phrases, colon + 1), end);
    self->has_error |= !type_is_well_formed(&self->phrases, token_range(colon + 1, end));
    read_type(self, ROLE_TYPE, token_range(colon + 1, end));
    return end;
}

/* `name` is the token that names it. */
static uint32_t open_variable(Reading *self, NodeRole role, TokenRange range, uint32_t name)
{
    const uint32_t node = open_node(self, NODE_VARIABLE, role, range);
    draft_name(&self->draft, node, name);
    return node;
}

void read_variable(Reading *self, NodeRole role, TokenRange range)
{
    uint32_t name = pass_modifiers(&self->phrases, range.first, NULL);
    name += sees(self, name, "val") || sees(self, name, "var");
    if (name < range.end && sees(self, name, "(") && !sees(self, name + 1, "(") && role != ROLE_ROOT) {
        FOR_EACH_ITEM (part, &self->phrases, name + 1, self->phrases.closer[name])
            if (token_is_identifier(self->draft.tokens, part.first))
                read_variable(
                    self, role,
                    token_range(part.first, phrase_find(&self->phrases, part.first, part.end, "(")));
        return;
    }
    const bool is_named = name < range.end && token_is_identifier(self->draft.tokens, name);
    self->has_error |= !is_named;
    if (!is_named)
        return;
    const uint32_t node = open_variable(self, role, range, name);
    read_annotations(self, range.first, name);
    const uint32_t next = read_written_type(self, name + 1, range.end);
    if (next < range.end && sees(self, next, "="))
        read_value(self, ROLE_INITIALIZER, token_range(next + 1, range.end));
    else
        self->has_error |= next < range.end;
    close_node(self, node);
}

void read_parameters(Reading *self, uint32_t open)
{
    FOR_EACH_ITEM (parameter, &self->phrases, open + 1, self->phrases.closer[open])
        read_variable(self, ROLE_PARAMETER, parameter);
}

/* `: this(a)` or `: super(a)` is the first statement of a constructor's body. Returns the index after it. */
static uint32_t read_delegation(Reading *self, uint32_t keyword)
{
    const TokenRange range = token_range(keyword, phrase_next(&self->phrases, keyword + 1));
    const uint32_t statement = open_node(self, NODE_EXPRESSION_STATEMENT, ROLE_STATEMENT, range);
    const uint32_t call = open_node(self, NODE_CALL, ROLE_VALUE, range);
    draft_name(&self->draft, call, keyword);
    read_arguments(self, keyword + 1);
    close_node(self, call);
    close_node(self, statement);
    return range.end;
}

static bool delegates(const Reading *self, uint32_t colon, uint32_t end)
{
    return colon + 2 < end && sees(self, colon, ":") &&
           (sees(self, colon + 1, "this") || sees(self, colon + 1, "super")) && sees(self, colon + 2, "(");
}

/* `= value` is a block that returns the value. */
static void read_body(Reading *self, TokenRange range)
{
    self->has_broken_header |= self->has_error && self->draft.depth == IN_ROOT;
    const TokenRange value = token_range(range.first + 1, range.end);
    const uint32_t block = open_node(self, NODE_BLOCK, ROLE_BODY, range);
    if (self->elides) {
        read_value(self, ROLE_STATEMENT, range);
    } else if (!sees(self, range.first, "=")) {
        const uint32_t brace =
            sees(self, range.first, ":") ? read_delegation(self, range.first + 1) : range.first;
        if (brace < range.end)
            read_statements(self, inside(self, brace));
        self->has_error |= brace < range.end && phrase_next(&self->phrases, brace) != range.end;
    } else if (value.first >= value.end || sees(self, value.first, "throw")) {
        read_expression(self, ROLE_STATEMENT, value);
    } else {
        const uint32_t statement = open_node(self, NODE_RETURN, ROLE_STATEMENT, value);
        read_expression(self, ROLE_VALUE, value);
        close_node(self, statement);
    }
    close_node(self, block);
}

void read_function_rest(Reading *self, uint32_t open, uint32_t end)
{
    read_parameters(self, open);
    uint32_t body = phrase_next(&self->phrases, open);
    if (!delegates(self, body, end)) {
        const uint32_t rest = read_written_type(self, body, end);
        body = phrase_find(&self->phrases, rest, phrase_find(&self->phrases, rest, end, "{"), "=");
        self->has_error |= rest < body && !sees(self, rest, "where");
    }
    if (body < end)
        read_body(self, token_range(body, end));
}

static uint32_t open_declaration(Reading *self, MemberKind kind, NodeRole role, TokenRange range,
                                 uint32_t name)
{
    const uint32_t node = open_node(self, NODE_DECLARATION, role, range);
    draft_name(&self->draft, node, name);
    self->draft.nodes.items[node].member_kind = kind;
    read_annotations(self, range.first, name);
    return node;
}

static void read_function(Reading *self, MemberKind kind, NodeRole role, TokenRange range, uint32_t name)
{
    const uint32_t node = open_declaration(self, kind, role, range, name);
    const uint32_t open = sees(self, name, "(") ? name : name + 1;
    if (open < range.end && kind == MEMBER_INITIALIZER)
        read_body(self, token_range(open, range.end));
    else if (open < range.end && sees(self, open, "("))
        read_function_rest(self, open, range.end);
    else
        self->has_error |= open < range.end;
    if (kind == MEMBER_INITIALIZER)
        self->draft.nodes.items[node].name = name_of("instance");
    close_node(self, node);
}

/* Where the next accessor starts, or `end`. */
static uint32_t next_accessor(const Reading *self, uint32_t index, uint32_t end)
{
    while (index < end && (sees(self, index - 1, ".") || sees(self, index - 1, "?.") ||
                           sees(self, index - 1, "=") || !starts_accessor(&self->phrases, index)))
        index = sees(self, index, "@") ? pass_annotation(&self->phrases, index)
                                       : phrase_next(&self->phrases, index);
    return MIN(index, end);
}

static TokenRange without_semicolon(const Reading *self, uint32_t first, uint32_t end)
{
    return token_range(first, end - (end > first + 1 && sees(self, end - 1, ";")));
}

/* The initializer of a property with accessors is a class body that holds its value and those methods. */
static void read_property_value(Reading *self, uint32_t index, uint32_t end)
{
    const bool has_value = sees(self, index, "=") || sees(self, index, "by");
    uint32_t accessor = next_accessor(self, index + has_value, end);
    self->has_error |= !has_value && accessor > index + sees(self, index, ";") && !sees(self, index, "where");
    self->has_broken_header |= self->has_error && self->draft.depth == IN_ROOT_VARIABLE;
    if (accessor == end || self->elides) {
        if (has_value || accessor < end)
            read_value(self, ROLE_INITIALIZER, token_range(index + has_value, end));
        return;
    }
    const uint32_t node = open_node(self, NODE_CLASS_BODY, ROLE_INITIALIZER,
                                    token_range(has_value ? index + 1 : accessor, end));
    if (has_value)
        read_expression(self, ROLE_MEMBER, without_semicolon(self, index + 1, accessor));
    while (accessor < end) {
        const uint32_t name = MIN(pass_modifiers(&self->phrases, accessor, NULL), end - 1);
        const uint32_t next = next_accessor(self, name + 1, end);
        read_function(self, MEMBER_METHOD, ROLE_MEMBER, without_semicolon(self, accessor, next), name);
        accessor = next;
    }
    close_node(self, node);
}

/* `val (a, b) = pair` assigns to a list of variables. */
static void read_destructuring(Reading *self, NodeRole role, TokenRange range, uint32_t open)
{
    const uint32_t statement = open_node(self, NODE_EXPRESSION_STATEMENT, role, range);
    const uint32_t assignment = open_node(self, NODE_ASSIGN, ROLE_VALUE, range);
    self->draft.nodes.items[assignment].name = name_of("=");
    const uint32_t list = open_node(self, NODE_ARRAY_INITIALIZER, ROLE_LEFT, phrase_range(self, open));
    read_variable(self, ROLE_VALUE, phrase_range(self, open));
    close_node(self, list);
    read_expression(self, ROLE_RIGHT,
                    token_range(phrase_find(&self->phrases, open, range.end, "=") + 1, range.end));
    close_node(self, assignment);
    close_node(self, statement);
}

static void read_property(Reading *self, NodeRole role, TokenRange range, uint32_t name)
{
    const uint32_t node = open_node(self, NODE_LOCALS, role, range);
    read_annotations(self, range.first, name);
    const uint32_t variable = open_variable(self, ROLE_VARIABLE, token_range(name, range.end), name);
    uint32_t next = read_written_type(self, name + 1, range.end);
    if (starts_backing_field(&self->phrases, next))
        next = phrase_find(&self->phrases, next, range.end, "=");
    if (next < range.end)
        read_property_value(self, next, range.end);
    close_node(self, variable);
    close_node(self, node);
}

void read_class_body(Reading *self, TokenRange range)
{
    const uint32_t node = open_node(self, NODE_CLASS_BODY, ROLE_BODY, range);
    FOR_EACH_STATEMENT (member, &self->phrases, range.first + 1, range.end - 1)
        read_declaration(self, ROLE_MEMBER, member);
    close_node(self, node);
}

static void read_local_type(Reading *self, NodeRole role, TokenRange range, const Head *head)
{
    const uint32_t node = open_node(self, NODE_LOCAL_TYPE, role, range);
    draft_name(&self->draft, node, head->name);
    read_class_body(self,
                    token_range(MIN(head_body(&self->phrases, head, range.end), range.end - 1), range.end));
    close_node(self, node);
}

void read_declaration(Reading *self, NodeRole role, TokenRange range)
{
    static const MemberKind kinds[] = {[HEAD_FUNCTION] = MEMBER_METHOD,
                                       [HEAD_CONSTRUCTOR] = MEMBER_CONSTRUCTOR,
                                       [HEAD_INITIALIZER] = MEMBER_INITIALIZER};
    if (read_cut(self, role, range))
        return;
    const Head head = head_at(&self->phrases, range.first);
    if (role == ROLE_ROOT && sees(self, range.first, "("))
        read_function(self, MEMBER_CONSTRUCTOR, role, range, range.first);
    else if (head.kind == HEAD_NONE || head.kind == HEAD_ALIAS || head.name >= range.end)
        read_error(self, role, range);
    else if (head.kind == HEAD_TYPE)
        read_local_type(self, role, range, &head);
    else if (head.kind != HEAD_PROPERTY)
        read_function(self, kinds[head.kind], role, range, head.name);
    else if (sees(self, head.name, "("))
        read_destructuring(self, role, range, head.name);
    else
        read_property(self, role, range, head.name);
}

void read_script(Reading *self, TokenRange range)
{
    const uint32_t node = open_declaration(self, MEMBER_INITIALIZER, ROLE_ROOT, range, range.first);
    self->draft.nodes.items[node].name = name_of(STATEMENTS_NAME);
    const uint32_t block = open_node(self, NODE_BLOCK, ROLE_BODY, range);
    if (self->elides)
        read_value(self, ROLE_STATEMENT, range);
    else
        read_statements(self, range);
    close_node(self, block);
    close_node(self, node);
}

void read_header(Reading *self, TokenRange range)
{
    const Phrases *phrases = &self->phrases;
    const Head head = head_at(phrases, range.first);
    const uint32_t node =
        open_declaration(self, MEMBER_TYPE_HEADER, ROLE_ROOT, range, MIN(head.name, range.end - 1));
    const uint32_t constructor = head_constructor(phrases, &head, range.end);
    const uint32_t end = phrase_find(phrases, head.name + 1, range.end, "where");
    const uint32_t colon = phrase_find(
        phrases, constructor < end ? pass_modifiers(phrases, constructor, NULL) : head.name, end, ":");
    const uint32_t next = head.name + 1;
    self->has_error |= constructor >= end &&
                       (phrase_is_type_arguments(phrases, next) ? phrase_next(phrases, next) : next) < colon;
    FOR_EACH_ITEM (supertype, phrases, colon + 1, end)
        read_type(self, ROLE_SUPERTYPE,
                  token_range(supertype.first, MIN(pass_type(phrases, supertype.first), supertype.end)));
    close_node(self, node);
}

void read_enum_constant(Reading *self, TokenRange range)
{
    const uint32_t name = MIN(pass_modifiers(&self->phrases, range.first, NULL), range.end - 1);
    const uint32_t node = open_declaration(self, MEMBER_ENUM_CONSTANT, ROLE_ROOT, range, name);
    close_node(self, open_variable(self, ROLE_VARIABLE, token_range(name, name + 1), name));
    if (name + 1 < range.end) {
        const uint32_t creation = open_node(self, self->elides ? NODE_OPAQUE : NODE_NEW, ROLE_BODY,
                                            token_range(name + 1, range.end));
        const uint32_t brace = phrase_find(&self->phrases, name, range.end, "{");
        self->draft.nodes.items[creation].name = name_of("");
        if (!self->elides && sees(self, name + 1, "("))
            read_arguments(self, name + 1);
        if (!self->elides && brace < range.end)
            read_class_body(self, phrase_range(self, brace));
        close_node(self, creation);
    }
    close_node(self, node);
}
