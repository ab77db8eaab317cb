/* Finds the types of a member's declarations by their tokens. */
#include "lang/java/scan/lexer.h"

#include <glib.h>

enum {
    LONGEST_TYPE = 256 /* tokens */
};

static char symbol_at(const Tokens *tokens, uint32_t index)
{
    const Token *token = &tokens->items[MIN(index, tokens->count)];
    return token->kind == TOKEN_SYMBOL && token->length == 1 ? tokens->text[token->start] : '\0';
}

static bool is_type_word(const Tokens *tokens, uint32_t i)
{
    if (i >= tokens->count || tokens->items[i].kind != TOKEN_KEYWORD)
        return token_is_identifier(tokens, i);
    return token_is(tokens, i, "int") || token_is(tokens, i, "void") || token_is(tokens, i, "double") ||
           token_is(tokens, i, "long") || token_is(tokens, i, "boolean") || token_is(tokens, i, "byte") ||
           token_is(tokens, i, "char") || token_is(tokens, i, "float") || token_is(tokens, i, "short");
}

/* Just past the tokens from `first` that could be a type. */
static uint32_t type_end(const Tokens *tokens, uint32_t first)
{
    int depth = 0;
    for (uint32_t i = first + 1; i < tokens->count && i - first < LONGEST_TYPE; i++) {
        const char symbol = symbol_at(tokens, i);
        const bool word = is_type_word(tokens, i);
        depth += (symbol == '<') - (symbol == '>');
        if (depth < 0)
            break;
        if (symbol == '<' || symbol == '>' || symbol == '.' || (word && symbol_at(tokens, i - 1) == '.') ||
            token_is(tokens, i, "..."))
            continue;
        if (symbol == '[' && symbol_at(tokens, i + 1) == ']')
            i++;
        else if (!depth)
            return i;
        else if (!word && symbol != ',' && symbol != '?' && !token_is(tokens, i, "extends") &&
                 !token_is(tokens, i, "super"))
            break;
    }
    return first;
}

static bool ends_declarator(const Tokens *tokens, uint32_t index)
{
    const char symbol = symbol_at(tokens, index);
    return index == tokens->count || (symbol && strchr("=;,:()[", symbol));
}

static NameList names_between(Arena *arena, const Tokens *tokens, uint32_t first, uint32_t end)
{
    NameList names = {0};
    for (uint32_t i = first; i < end; i++) {
        if (!is_type_word(tokens, i))
            continue;
        const uint32_t start = i;
        while (i + 2 < end && symbol_at(tokens, i + 1) == '.')
            i += 2;
        LIST_PUSH(arena, &names, tokens_join(arena, tokens, start, i + 1));
    }
    return names;
}

/* Only a declaration has a name straight after a type. An annotation's name is no type. */
WrittenTypeList java_declared_types(Arena *arena, const Member *member)
{
    WrittenTypeList types = {0};
    const Tokens tokens =
        java_tokens(arena, member->owner->file->text + member->offset, member->end - member->offset);
    for (uint32_t i = 0; i < tokens.count; i++) {
        const char previous = i ? symbol_at(&tokens, i - 1) : '\0';
        if (!is_type_word(&tokens, i) || previous == '.' || previous == '@' ||
            token_is(&tokens, i, "yield") || token_is(&tokens, i, "record") || token_is(&tokens, i, "when"))
            continue;
        const uint32_t end = type_end(&tokens, i);
        if (end > i && token_is_identifier(&tokens, end) && ends_declarator(&tokens, end + 1)) {
            LIST_PUSH(arena, &types, names_between(arena, &tokens, i, end));
            i = end;
        }
    }
    return types;
}
