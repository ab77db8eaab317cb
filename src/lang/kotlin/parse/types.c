/* Types and annotations. */
#include "lang/kotlin/parse/reading.h"

#include <glib.h>

static bool is_left_out(const Phrases *phrases, uint32_t index)
{
    const bool leads = token_is_identifier(phrases->tokens, index + 1) ||
                       phrase_is(phrases, index + 1, "(") || phrase_is(phrases, index + 1, "@");
    return phrase_is(phrases, index, "in") ||
           (leads && (phrase_is(phrases, index, "out") || phrase_is(phrases, index, "suspend"))) ||
           (phrase_is(phrases, index, ",") &&
            (phrase_is(phrases, index + 1, ")") || phrase_is(phrases, index + 1, ">")));
}

/* `(() -> Unit)?` is `() -> Unit`. */
static TokenRange without_parentheses(const Phrases *phrases, TokenRange range)
{
    while (range.first < range.end && phrase_is(phrases, range.first, "@"))
        range.first = MIN(pass_annotation(phrases, range.first), range.end);
    const uint32_t close = phrases->closer[range.first];
    const bool is_enclosed =
        phrase_is(phrases, range.first, "(") && close + 1 + phrase_is(phrases, close + 1, "?") == range.end;
    return is_enclosed ? token_range(range.first + 1, close) : range;
}

static Name spell_type(Arena *arena, const Phrases *phrases, TokenRange range, bool shows_nulls)
{
    const Tokens *tokens = phrases->tokens;
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = range.first; i < range.end; i++) {
        const Token *token = &tokens->items[i];
        const uint32_t hidden = !shows_nulls && token_symbol(tokens, i) == '?'; /* also that of `?.` */
        if (token_is(tokens, i, "@"))
            i = pass_annotation(phrases, i) - 1;
        else if (token_is(tokens, i + 1, ":") && i + 1 < range.end) /* a parameter's name */
            i++;
        else if (token_is(tokens, i, "->") || token_is(tokens, i, "&"))
            g_string_append(text, token->length > 1 ? " -> " : " & ");
        else if (!is_left_out(phrases, i))
            g_string_append_len(text, tokens->text + token->start + hidden, token->length - hidden);
    }
    return name_new(arena, text->str, text->len);
}

Name type_name(Arena *arena, const Phrases *phrases, TokenRange range)
{
    if (range.end == range.first + 1)
        return token_name(arena, phrases->tokens, range.first);
    return spell_type(arena, phrases, without_parentheses(phrases, range), false);
}

Name exact_type_name(Arena *arena, const Phrases *phrases, TokenRange range)
{
    return spell_type(arena, phrases, range, true);
}

const char *kotlin_exact_type(Arena *arena, const Member *member, const Node *type)
{
    const Tokens tokens = kotlin_tokens(arena, member->owner->file->text + member->offset + node_start(type),
                                        node_end(type) - node_start(type));
    const Phrases phrases = phrases_of(arena, &tokens);
    const Name name = exact_type_name(arena, &phrases, token_range(0, tokens.count));
    const bool is_vararg =
        type->parent->kind == NODE_VARIABLE && type->parent->variable->passing == PASS_REST;
    return is_vararg ? arena_format(arena, "%s...", name.text) : name.text;
}

bool type_is_well_formed(const Phrases *phrases, TokenRange range)
{
    bool wants_name = true;
    for (uint32_t i = range.first; i < range.end; i++) {
        const uint32_t next = pass_type_modifiers(phrases, i);
        if (next > i) {
            i = next - 1;
        } else if (wants_name && phrase_is(phrases, i, "(") && phrase_is(phrases, i + 1, ")")) {
            wants_name = false;
            i++;
        } else if (!is_left_out(phrases, i)) {
            const bool is_name = token_is_identifier(phrases->tokens, i) || phrase_is(phrases, i, "*");
            if (wants_name != (is_name || phrase_is(phrases, i, "(")))
                return false;
            wants_name = !is_name && !phrase_is(phrases, i, ")") && !phrase_is(phrases, i, ">") &&
                         !phrase_is(phrases, i, "?");
        }
    }
    return !wants_name;
}

void read_type(Reading *self, NodeRole role, TokenRange range)
{
    if (range.first >= range.end) {
        self->has_error = true;
        range = token_range(range.end - 1, range.end);
    }
    const uint32_t node = open_node(self, NODE_TYPE, role, range);
    self->draft.nodes.items[node].name = type_name(self->draft.arena, &self->phrases, range);
    close_node(self, node);
}

/* Its name is written with any target, as in "get:JvmName". */
static void read_annotation(Reading *self, TokenRange range)
{
    const Tokens *tokens = self->draft.tokens;
    const uint32_t open = phrase_find(&self->phrases, range.first, range.end, "(");
    const uint32_t node = open_node(self, NODE_ANNOTATION, ROLE_ANNOTATION, range);
    const uint32_t first = range.first + 1;
    self->has_error |=
        !(token_is_identifier(tokens, first) || sees(self, first, "[")) || sees(self, open - 1, ".");
    g_autoptr(GString) name = g_string_new(NULL);
    for (uint32_t i = first; i < open; i++)
        g_string_append_len(name, tokens->text + tokens->items[i].start, tokens->items[i].length);
    self->draft.nodes.items[node].name = name_new(self->draft.arena, name->str, name->len);
    if (open < range.end)
        read_arguments(self, open);
    close_node(self, node);
}

uint32_t read_annotations(Reading *self, uint32_t index, uint32_t end)
{
    end = MIN(pass_modifiers(&self->phrases, index, NULL), end);
    while ((index = phrase_find(&self->phrases, index, end, "@")) < end) {
        const uint32_t next = MIN(pass_annotation(&self->phrases, index), end);
        read_annotation(self, token_range(index, next));
        index = next;
    }
    return end;
}

static NameList names_in(Arena *arena, const Phrases *phrases, TokenRange type)
{
    NameList names = {0};
    for (uint32_t i = type.first; i < type.end; i++) {
        const uint32_t first = i;
        if (phrase_is(phrases, i, "@"))
            i = pass_annotation(phrases, i) - 1;
        if (!token_is_identifier(phrases->tokens, first) || is_left_out(phrases, i) ||
            phrase_is(phrases, i + 1, ":"))
            continue;
        while (i + 2 < type.end && phrase_is(phrases, i + 1, ".") &&
               token_is_identifier(phrases->tokens, i + 2))
            i += 2;
        LIST_PUSH(arena, &names, type_name(arena, phrases, token_range(first, i + 1)));
    }
    return names;
}

/* A colon after a name or a parameter list starts a declaration's type, unless a call follows it. */
WrittenTypeList kotlin_declared_types(Arena *arena, const Member *member)
{
    WrittenTypeList types = {0};
    const Tokens tokens =
        kotlin_tokens(arena, member->owner->file->text + member->offset, member->end - member->offset);
    const Phrases phrases = phrases_of(arena, &tokens);
    for (uint32_t i = 1; i < tokens.count && member->kind != MEMBER_TYPE_HEADER; i++) {
        if (!token_is(&tokens, i, ":") || token_is(&tokens, i - 2, "@") ||
            !(token_is_identifier(&tokens, i - 1) || token_is(&tokens, i - 1, ")")))
            continue;
        const TokenRange type = token_range(i + 1, pass_type(&phrases, i + 1));
        const NameList names = names_in(arena, &phrases, type);
        if (names.count)
            LIST_PUSH(arena, &types, names);
        i = MAX(i, type.end - 1);
    }
    return types;
}
