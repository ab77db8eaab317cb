#include "lang/syntax/printer.h"

#include "base/text.h"

enum {
    LONGEST_BRIEF = 2000 /* bytes */
};

void put(Printer *self, const char *text)
{
    append_bytes(self->out, text, strlen(text));
}

void put_indent(Printer *self)
{
    for (unsigned i = 0; i < self->indent; i++)
        put(self, "  ");
}

void put_token(Printer *self, const Token *token)
{
    append_bytes(self->out, self->text + token->start, token->length);
}

void print(Printer *self, const Node *node)
{
    if (self->rules->is_indented && self->rules->is_indented(node))
        put_indent(self);
    const uint32_t start = (uint32_t)self->out->len;
    self->rules->node(self, node);
    if (self->spans)
        self->spans[node - self->root] = (TextSpan){start, (uint32_t)self->out->len};
}

void print_list(Printer *self, const Node *node, NodeRole role, const char *before, const char *between,
                const char *after)
{
    bool any = false;
    FOR_EACH_CHILD (child, node) {
        if (child->role != role)
            continue;
        put(self, any ? between : before);
        print(self, child);
        any = true;
    }
    if (any)
        put(self, after);
}

void print_as(Printer *self, const Node *node, const char *template)
{
    static const NodeRole roles['z' + 1] = {
        ['a'] = ROLE_ARGUMENT,      ['b'] = ROLE_BODY,        ['c'] = ROLE_CONDITION, ['e'] = ROLE_ELSE,
        ['g'] = ROLE_TYPE_ARGUMENT, ['i'] = ROLE_INITIALIZER, ['l'] = ROLE_LEFT,      ['o'] = ROLE_OPERAND,
        ['p'] = ROLE_PARAMETER,     ['r'] = ROLE_RIGHT,       ['R'] = ROLE_RECEIVER,  ['t'] = ROLE_TYPE,
        ['T'] = ROLE_THEN,          ['u'] = ROLE_UPDATE,      ['v'] = ROLE_VALUE,     ['x'] = ROLE_THROWS,
    };
    for (const char *at = template; *at; at++) {
        if (*at == '[') {
            if (!node_child(node, roles[(int)strchr(at, '%')[1]]))
                at = strchr(at, ']');
        } else if (*at == '%' && *++at == 'n') {
            put(self, node->name.text ? node->name.text : "");
        } else if (at > template && at[-1] == '%') {
            print_list(self, node, roles[(int)*at], "",
                       self->brief || *at == 'i' || *at == 'u' || *at == 'x' ? ", " : self->rules->comma, "");
        } else if (*at != ']') {
            g_string_append_c(self->out, *at);
        }
    }
}

const char *printer_text(const PrintRules *rules, Arena *arena, const Member *member, const Node *node)
{
    Printer printer = {
        .rules = rules, .out = g_string_new(NULL), .text = member->owner->file->text + member->offset};
    rules->header(&printer, node);
    size_t length = printer.out->len;
    if (node_is_statement(node) && length && printer.out->str[length - 1] == '\n')
        length--;
    const char *text = arena_text(arena, printer.out->str, length);
    g_string_free(printer.out, TRUE);
    return text;
}

/* Squeezes each run of layout into one space, and cuts what is too long between two characters. */
static void shorten(GString *text)
{
    size_t length = strcspn(text->str, "\n");
    for (const char *at = text->str + length; *at; at++) {
        const bool breaks = *at == '\n';
        at += breaks ? strspn(at + 1, " \n") : 0;
        text->str[length++] = (char)(breaks ? ' ' : *at);
    }
    g_string_truncate(text, length - (length && text->str[length - 1] == ' '));
    if (text->len <= LONGEST_BRIEF)
        return;
    const char *cut = g_utf8_find_prev_char(text->str, text->str + LONGEST_BRIEF);
    g_string_truncate(text, cut ? (size_t)(cut - text->str) : 0);
    g_string_append(text, "...");
}

const char *printer_summary(const PrintRules *rules, Arena *arena, const Member *member, const Node *node,
                            TextSpan *spans)
{
    Printer printer = {.rules = rules,
                       .out = g_string_new(NULL),
                       .text = member->owner->file->text + member->offset,
                       .brief = node->kind != NODE_CLASS_BODY,
                       .root = node,
                       .spans = spans};
    print(&printer, node);
    if (spans && (printer.out->len > LONGEST_BRIEF || strchr(printer.out->str, '\n')))
        memset(spans, 0, node->size * sizeof *spans);
    shorten(printer.out);
    const char *text = arena_text(arena, printer.out->str, printer.out->len);
    g_string_free(printer.out, TRUE);
    return text;
}
