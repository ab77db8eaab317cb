/* The spelling is that of Eclipse JDT's flattened syntax trees, which other tools' reports use. */
#include "lang/java/wording/wording.h"

#include "lang/java/scan/lexer.h"
#include "lang/syntax/printer.h"

/* Code without nodes: a space goes only between words, and after a wildcard. */
static void put_tokens(Printer *self, const Token *first, const Token *end)
{
    for (const Token *token = first; token < end; token++) {
        if (token > first && token->kind != TOKEN_SYMBOL &&
            (token[-1].kind != TOKEN_SYMBOL || strchr("?>)", self->text[token[-1].start])))
            put(self, " ");
        put_token(self, token);
    }
}

/* Annotations and modifiers, in their order. Returns the token after them. */
static const Token *print_modifiers(Printer *self, const Node *node)
{
    const Token *token = node->tokens;
    const Node *child = node + 1;
    while (token + 1 < tokens_end(node)) {
        if (child < node + node->size && child->role == ROLE_ANNOTATION && child->tokens == token) {
            print(self, child);
            token = tokens_end(child);
            child += child->size;
        } else if (token->kind == TOKEN_KEYWORD && modifier_named(self->text + token->start, token->length)) {
            put_token(self, token++);
        } else {
            break;
        }
        put(self, " ");
    }
    return token;
}

/* What follows a variable's type: any dots, its name and brackets, and its initializer. */
static void print_declarator(Printer *self, const Node *node)
{
    const Node *type = node_child(node, ROLE_TYPE);
    const Node *initializer = node_child(node, ROLE_INITIALIZER);
    const Token *first = type ? tokens_end(type) : node->tokens;
    if (type && spelled(self, first, "..."))
        put_token(self, first++);
    put(self, type ? " " : "");
    put_tokens(self, first, initializer ? initializer->tokens : tokens_end(node));
    if (initializer)
        print(self, initializer);
}

static void print_variable(Printer *self, const Node *node)
{
    if (node_child(node, ROLE_TYPE)) {
        if (node->role != ROLE_RESOURCE)
            put_indent(self);
        print_modifiers(self, node);
        print_as(self, node, "%t");
    }
    print_declarator(self, node);
}

static void print_members(Printer *self, const Node *node, NodeRole role)
{
    if (self->brief) {
        put(self, "{...}");
        return;
    }
    put(self, "{\n");
    self->indent++;
    FOR_EACH_CHILD (child, node)
        if (child->role == role)
            print(self, child);
    self->indent--;
    put_indent(self);
    put(self, "}\n");
}

static void print_declaration(Printer *self, const Node *node)
{
    const Declaration *declaration = node->declaration;
    put_indent(self);
    const Token *next = print_modifiers(self, node);
    if (declaration->kind == MEMBER_METHOD || declaration->kind == MEMBER_CONSTRUCTOR) {
        put_tokens(self, next,
                   declaration->type_node ? declaration->type_node->tokens : declaration->name_token);
        print_as(self, node, "[%t ]%n(%p)[ throws %x ]%b");
        put(self, declaration->body ? "" : ";\n");
    } else if (declaration->kind == MEMBER_INITIALIZER) {
        print_as(self, node, "%b");
    } else {
        put_tokens(self, next, tokens_end(node));
    }
}

static void print_array_creation(Printer *self, const Node *node)
{
    print_as(self, node, "new %t");
    const char *brackets = node->name.text + strlen(node[1].name.text);
    FOR_EACH_CHILD (size, node) {
        if (size->role != ROLE_ARGUMENT)
            continue;
        put(self, "[");
        print(self, size);
        put(self, "]");
        brackets += 2;
    }
    put(self, brackets);
    print_as(self, node, "%i");
}

static void print_annotation(Printer *self, const Node *node)
{
    const bool has_parentheses = spelled(self, tokens_end(node) - 1, ")");
    print_as(self, node, has_parentheses ? "@%n(%a)" : "@%n");
}

/* Record patterns have no nodes of their own. */
static void print_instance_of(Printer *self, const Node *node)
{
    if (spelled(self, tokens_end(node) - 1, ")")) {
        print_as(self, node, "%o ");
        put_tokens(self, tokens_end(node + 1), tokens_end(node));
        return;
    }
    const unsigned indent = self->indent;
    print_as(self, node, "%o instanceof ");
    self->indent = 0;
    print_as(self, node, "%t%p");
    self->indent = indent;
}

static void print_case(Printer *self, const Node *node)
{
    print_as(self, node, node->size == 1 ? "default" : "case %v[ when %c]");
    put(self, name_is(node->name, ":") ? ":" : " ->");
}

static const char *const templates[NODE_OPAQUE + 1] = {
    [NODE_IF] = "if (%c) %T[ else %e]",
    [NODE_WHILE] = "while (%c) %b",
    [NODE_DO] = "do %b while (%c);\n",
    [NODE_FOR] = "for (%i; %c; %u) %b",
    [NODE_FOR_EACH] = "for (%p : %v) %b",
    [NODE_CATCH] = "catch (%p) %b",
    [NODE_FINALLY] = " finally %b",
    [NODE_SYNCHRONIZED] = "synchronized (%v) %b",
    [NODE_LABELED] = "%n: %b",
    [NODE_EXPRESSION_STATEMENT] = "%v;\n",
    [NODE_RETURN] = "return[ %v];\n",
    [NODE_THROW] = "throw %v;\n",
    [NODE_YIELD] = "yield %v;\n",
    [NODE_ASSERT] = "assert %c[ : %v];\n",
    [NODE_EMPTY] = ";\n",
    [NODE_FIELD_ACCESS] = "%R.%n",
    [NODE_CALL] = "[%R.][<%g>]%n(%a)",
    [NODE_ARRAY_INITIALIZER] = "{%v}",
    [NODE_ASSIGN] = "%l%n%r",
    [NODE_PREFIX] = "%n%o",
    [NODE_POSTFIX] = "%o%n",
    [NODE_CONDITIONAL] = "%c ? %T : %e",
    [NODE_CAST] = "(%t)%o",
    [NODE_METHOD_REFERENCE] = "%R::%n",
    [NODE_CLASS_LITERAL] = "%t.class",
    [NODE_PARENTHESES] = "(%o)",
};

static void print_node(Printer *self, const Node *node)
{
    switch (node->kind) {
    case NODE_BLOCK:
        print_members(self, node, ROLE_STATEMENT);
        break;
    case NODE_CLASS_BODY:
        print_members(self, node, ROLE_MEMBER);
        break;
    case NODE_SWITCH:
    case NODE_SWITCH_EXPRESSION:
        print_as(self, node, "switch (%v) ");
        print_members(self, node, ROLE_STATEMENT);
        break;
    case NODE_CASE:
        print_case(self, node);
        put(self, "\n");
        break;
    case NODE_TRY:
        put(self, "try ");
        print_list(self, node, ROLE_RESOURCE, "(", ";", ")");
        print_as(self, node, "%b ");
        print_list(self, node, ROLE_CATCH, "", "", "");
        print_list(self, node, ROLE_FINALLY, "", "", "");
        break;
    case NODE_LOCALS:
        print_modifiers(self, node);
        print_as(self, node, "%t ");
        print_list(self, node, ROLE_VARIABLE, "", ", ", node->role == ROLE_INITIALIZER ? "" : ";\n");
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        put_tokens(self, node->tokens, tokens_end(node));
        put(self, "\n");
        break;
    case NODE_LOCAL_TYPE:
        put_tokens(self, node->tokens, node[1].tokens);
        print_as(self, node, " %b");
        break;
    case NODE_NEW:
        print_as(self, node, "[%R.][new %t](%a)%b");
        break;
    case NODE_NEW_ARRAY:
        print_array_creation(self, node);
        break;
    case NODE_INDEX:
        print_as(self, node, "%R");
        print_list(self, node, ROLE_ARGUMENT, "[", "", "]");
        break;
    case NODE_BINARY:
        FOR_EACH_CHILD (operand, node) {
            if (operand > node + 1)
                print_as(self, node, " %n ");
            print(self, operand);
        }
        break;
    case NODE_INSTANCE_OF:
        print_instance_of(self, node);
        break;
    case NODE_LAMBDA:
        print_as(self, node, spelled(self, node->tokens, "(") ? "(%p) -> %b" : "%p -> %b");
        break;
    case NODE_ANNOTATION:
        print_annotation(self, node);
        break;
    case NODE_VARIABLE:
        print_variable(self, node);
        break;
    case NODE_DECLARATION:
        print_declaration(self, node);
        break;
    case NODE_OPAQUE:
        put_tokens(self, node->tokens, tokens_end(node));
        break;
    default:
        print_as(self, node, templates[node->kind] ? templates[node->kind] : "%n");
    }
}

static void print_for_header(Printer *self, const Node *node)
{
    const char *separator = "";
    put(self, "for(");
    FOR_EACH_CHILD (child, node) {
        if (child->role == ROLE_BODY)
            break;
        put(self, separator);
        print(self, child);
        separator = "; ";
    }
    put(self, ")");
}

static void print_annotation_header(Printer *self, const Node *node)
{
    if (node->size == 1 || node[1].kind != NODE_ASSIGN) {
        print_as(self, node, "@%n[(%a)]");
        return;
    }
    print_as(self, node, "@%n(");
    FOR_EACH_CHILD (pair, node) {
        put(self, pair > node + 1 ? ", " : "");
        if (pair->kind == NODE_ASSIGN)
            print_as(self, pair, "%l = %r");
        else
            print(self, pair);
    }
    put(self, ")");
}

static void print_header(Printer *self, const Node *node)
{
    static const char *const headers[NODE_OPAQUE + 1] = {
        [NODE_BLOCK] = "{",           [NODE_IF] = "if(%c)",
        [NODE_WHILE] = "while(%c)",   [NODE_DO] = "do(%c)",
        [NODE_SWITCH] = "switch(%v)", [NODE_CATCH] = "catch(%p)",
        [NODE_FINALLY] = "finally",   [NODE_SYNCHRONIZED] = "synchronized(%v)",
        [NODE_LABELED] = "%n",
    };
    if (headers[node->kind]) {
        print_as(self, node, headers[node->kind]);
    } else if (node->kind == NODE_FOR) {
        print_for_header(self, node);
    } else if (node->kind == NODE_FOR_EACH) {
        print_as(self, node + 1, "for(%n: ");
        print_as(self, node, "%v)");
    } else if (node->kind == NODE_TRY) {
        put(self, "try");
        print_list(self, node, ROLE_RESOURCE, "(", "; ", ")");
    } else if (node->kind == NODE_ANNOTATION) {
        print_annotation_header(self, node);
    } else {
        print(self, node);
    }
}

static bool is_indented(const Node *node)
{
    return node_is_statement(node) && node->kind != NODE_BLOCK && node->kind != NODE_CATCH &&
           node->kind != NODE_FINALLY && node->role != ROLE_INITIALIZER;
}

static const PrintRules rules = {print_node, print_header, is_indented, ","};

const char *java_print(Arena *arena, const Member *member, const Node *node)
{
    return printer_text(&rules, arena, member, node);
}

const char *java_print_brief(Arena *arena, const Member *member, const Node *node, TextSpan *spans)
{
    return printer_summary(&rules, arena, member, node, spans);
}
