/* Writes a form out again, for entries whose change shows only after substitution. */
#include "check/form.h"

#include <glib.h>

enum {
    LONGEST_TEXT = 2000
};

/* The member's tokens that start within the range, with one space wherever any lay between them. */
static void append_source(GString *out, const Form *form, uint32_t start, uint32_t end)
{
    const char *text = form->member->owner->file->text + form->member->offset;
    const Token *tokens = form->node->tokens;
    for (uint32_t i = 0; i < form->node->token_count && tokens[i].start <= end; i++) {
        const Token *token = &tokens[i];
        if (token->start < start || out->len > LONGEST_TEXT)
            continue;
        if (i > 0 && token[-1].start + token[-1].length < token->start)
            g_string_append_c(out, ' ');
        if (token->start < end)
            g_string_append_len(out, text + token->start, token->length);
    }
}

static void append_form(GString *out, const Form *form);

static void append_operand(GString *out, const Form *part, const Form *parent)
{
    const bool is_loose = part->kind == NODE_BINARY || part->kind == NODE_CONDITIONAL ||
                          part->kind == NODE_ASSIGN || part->kind == NODE_INSTANCE_OF ||
                          (part->kind == NODE_CAST && part->role == ROLE_RECEIVER);
    const bool is_bound = part->role == ROLE_OPERAND || part->role == ROLE_RECEIVER;
    const bool has_own =
        parent->kind != NODE_BINARY && part->slot->parent && part->slot->parent->kind == NODE_PARENTHESES;
    const bool wraps = is_loose && is_bound && !has_own;
    g_string_append(out, wraps ? "(" : "");
    append_form(out, part);
    g_string_append(out, wraps ? ")" : "");
}

static void append_form(GString *out, const Form *form)
{
    const Node *node = form->node;
    if (out->len > LONGEST_TEXT)
        return;
    if (form->text || (form->kind == NODE_NAME && form->local && form->local->variable)) {
        g_string_append(out, form->text ? form->text : form->local->variable->name.text);
        return;
    }
    if (form->kind == NODE_BINARY && node->kind == NODE_BINARY && form->label == node->name.hash) {
        FOR_EACH (part, form->parts) {
            if (part > form->parts.items)
                g_string_append_printf(out, " %s ", node->name.text);
            append_operand(out, *part, form);
        }
        return;
    }
    uint32_t done = node_start(node);
    FOR_EACH (part, form->parts) {
        const Node *slot = (*part)->slot;
        if (slot == node || !node_contains(node, slot) || node_start(slot) < done)
            continue;
        append_source(out, form, done, node_start(slot));
        append_operand(out, *part, form);
        done = node_end(slot);
    }
    append_source(out, form, done, node_end(node));
}

const char *form_text(Arena *arena, const Form *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_form(text, self);
    return arena_text(arena, text->str, text->len);
}
