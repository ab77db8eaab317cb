/* Writes nodes as text, in the spelling that a language's rules give. */
#pragma once

#include "model/language.h"

#include <glib.h>
#include <string.h>

typedef struct PrintRules PrintRules;

typedef struct Printer {
    const PrintRules *rules;
    GString *out;
    const char *text; /* of the member */
    unsigned indent;
    bool brief; /* nested bodies are left out */
    const Node *root;
    TextSpan *spans; /* by the distance from `root`; or NULL */
} Printer;

struct PrintRules {
    void (*node)(Printer *self, const Node *node);   /* it writes each child with `print` */
    void (*header)(Printer *self, const Node *node); /* the same, but a control statement's header alone */
    bool (*is_indented)(const Node *node);           /* NULL if none is */
    const char *comma;                               /* between arguments, unless it is brief */
};

/* See node_text, node_summary and node_element_type in model/language.h. */
const char *printer_text(const PrintRules *rules, Arena *arena, const Member *member, const Node *node);
const char *printer_summary(const PrintRules *rules, Arena *arena, const Member *member, const Node *node,
                            TextSpan *spans);
const char *element_type(const Node *node);

void put(Printer *self, const char *text);
void put_indent(Printer *self);
void put_token(Printer *self, const Token *token);
void print(Printer *self, const Node *node);
/* The children in that role; nothing at all if there are none. */
void print_list(Printer *self, const Node *node, NodeRole role, const char *before, const char *between,
                const char *after);
/* Fills in a template whose `%` and a letter stand for the node's name or its children in one role.
 * `[` and `]` enclose text that is left out with the children in it. */
void print_as(Printer *self, const Node *node, const char *template);

static inline bool spelled(const Printer *self, const Token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(self->text + token->start, text, token->length) == 0;
}

static inline const Token *tokens_end(const Node *node)
{
    return node->tokens + node->token_count;
}
