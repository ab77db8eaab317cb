#include "lang/java/resolve/use_counts.h"

#include "lang/java/scan/lexer.h"
#include "model/resolver.h"

enum {
    FILES_PER_BATCH = 256, /* between two trims of the reader's cache */
    LONGEST_TYPE = 256,    /* tokens */
};

typedef struct UseCounts {
    GHashTable *uses;
    GHashTable *wanted;
    Resolver *resolver;
    Arena *arena; /* for one file */
} UseCounts;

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

static void count_names(const UseCounts *self, const Member *member, const Tokens *tokens, uint32_t first,
                        uint32_t end)
{
    NameList counted = {0};
    for (uint32_t i = first; i < end; i++) {
        if (!is_type_word(tokens, i))
            continue;
        const uint32_t start = i;
        while (i + 2 < end && symbol_at(tokens, i + 1) == '.')
            i += 2;
        if (self->wanted && !g_hash_table_contains(self->wanted, token_name(self->arena, tokens, i).text))
            continue;
        const Meaning meaning = resolve_name(self->resolver, (Scope){member, NULL},
                                             tokens_join(self->arena, tokens, start, i + 1).text);
        bool skipped = meaning.provenance == FROM_TYPE_VARIABLE;
        FOR_EACH (name, counted)
            skipped |= name_equal(*name, meaning.qualified);
        if (skipped)
            continue;
        LIST_PUSH(self->arena, &counted, meaning.qualified);
        const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(self->uses, meaning.qualified.text));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib keeps a count in a pointer
        g_hash_table_insert(self->uses, g_strdup(meaning.qualified.text), GSIZE_TO_POINTER(count + 1));
    }
}

/* Only a declaration has a name straight after a type. An annotation's name is no type. */
static void count_member(const UseCounts *self, const Member *member)
{
    const Tokens tokens =
        tokens_read(self->arena, member->owner->file->text + member->offset, member->end - member->offset);
    for (uint32_t i = 0; i < tokens.count; i++) {
        const char previous = i ? symbol_at(&tokens, i - 1) : '\0';
        if (!is_type_word(&tokens, i) || previous == '.' || previous == '@' ||
            token_is(&tokens, i, "yield") || token_is(&tokens, i, "record") || token_is(&tokens, i, "when"))
            continue;
        const uint32_t end = type_end(&tokens, i);
        if (end > i && token_is_identifier(&tokens, end) && ends_declarator(&tokens, end + 1)) {
            count_names(self, member, &tokens, i, end);
            i = end;
        }
    }
}

static void count_imports(GHashTable *uses, const SourceFile *file)
{
    FOR_EACH (import, file->imports) {
        char *key = g_strconcat(COUNTED_IMPORT, import->path.text, import->last.text ? "" : ".*", NULL);
        const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(uses, key));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib keeps a count in a pointer
        g_hash_table_insert(uses, key, GSIZE_TO_POINTER(count + 1));
    }
}

void count_type_uses(GHashTable *uses, SourceReader *reader, Snapshot *snapshot, const PathFilter *filter,
                     GHashTable *wanted)
{
    Arena listing = {0};
    FileSet *listed = file_set_new(reader);
    const EntryList entries = indexed_all_sources(&listing, file_set_folders(listed, snapshot));
    file_set_free(listed);
    for (uint32_t next = 0; next < entries.count;) {
        FileSet *files = file_set_new(reader);
        Arena scratch = {0};
        const UseCounts counts = {uses, wanted, resolver_new(files, snapshot, NULL, 0), &scratch};
        for (const uint32_t end = MIN(next + FILES_PER_BATCH, entries.count); next < end; next++) {
            const SourceFile *file = NULL;
            Error ignored;
            if (!path_filter_accepts(filter, entries.items[next].path) ||
                file_set_read(&file, files, snapshot, &entries.items[next], &ignored) != READ_OK)
                continue;
            FOR_EACH (type, file->types)
                FOR_EACH (member, type->members)
                    count_member(&counts, member);
            count_imports(uses, file);
            arena_release(&scratch);
        }
        resolver_free(counts.resolver);
        file_set_free(files);
    }
    arena_release(&listing);
}
