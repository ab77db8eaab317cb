#include "match/pairs/ngrams.h"

#include "match/trees/words.h"

void add_word_pairs(Arena *arena, HashList *out, const char *text, size_t length, Name masked)
{
    uint64_t previous = 0;
    for (size_t at = 0; at < length; at++) {
        const size_t start = at;
        while (at < length && is_identifier_byte(text[at]))
            at++;
        const uint64_t word = at > start ? hash_bytes(text + start, at - start) : masked.hash;
        if (word == masked.hash)
            continue;
        LIST_PUSH(arena, out, hash_combine(previous, word));
        previous = word;
    }
}

static HashList comment_ngrams(Arena *arena, const Member *member, const Node *root)
{
    enum {
        SHORTEST_COMMENT = 4
    };
    HashList ngrams = {0};
    const char *text = member->owner->file->text;
    uint32_t from = member->comment_offset;
    for (const Token *token = root->tokens; token < root->tokens + root->token_count; token++) {
        const uint32_t start = member->offset + token->start;
        if (start >= from + SHORTEST_COMMENT)
            add_word_pairs(arena, &ngrams, text + from, start - from, member->name);
        from = start + token->length;
    }
    return labels_sorted(ngrams);
}

static HashList code_ngrams(Arena *arena, const Node *body)
{
    HashList ngrams = {ARENA_ARRAY(arena, uint64_t, body->token_count), 0, body->token_count};
    uint64_t *hashes = ngrams.items;
    for (uint32_t i = 0; i < body->token_count; i++)
        hashes[i] = body->tokens[i].hash;
    FOR_EACH_NODE (node, body)
        if (node->kind == NODE_NAME && node->variable)
            hashes[node->tokens - body->tokens] = 0;
    /* Runs that hold the body's own braces are left out. */
    for (uint32_t i = 1; i + 3 < body->token_count; i++)
        hashes[ngrams.count++] =
            hash_combine(hash_combine(hash_combine(1, hashes[i]), hashes[i + 1]), hashes[i + 2]);
    return labels_sorted(ngrams);
}

static HashList annotation_ngrams(Arena *arena, const Declaration *syntax)
{
    HashList ngrams = {0};
    FOR_EACH (annotation, syntax->annotations)
        for (uint32_t i = 0; i < (*annotation)->token_count; i++)
            if ((*annotation)->tokens[i].kind != TOKEN_SYMBOL)
                LIST_PUSH(arena, &ngrams, (*annotation)->tokens[i].hash);
    return labels_sorted(ngrams);
}

const Ngrams *unit_ngrams(Unit *unit)
{
    if (unit->ngrams)
        return unit->ngrams;
    const Declaration *syntax = unit_syntax(unit);
    LazyStore *store = unit_store(unit);
    lock_eagerly(&store->lock);
    if (!unit->ngrams) {
        Ngrams *ngrams = ARENA_NEW(&store->arena, Ngrams);
        ngrams->code = syntax->body ? code_ngrams(&store->arena, syntax->body) : (HashList){0};
        ngrams->comments = comment_ngrams(&store->arena, unit->member, syntax->node);
        ngrams->annotation = annotation_ngrams(&store->arena, syntax);
        unit->ngrams = ngrams;
    }
    pthread_mutex_unlock(&store->lock);
    return unit->ngrams;
}
