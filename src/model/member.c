/* What is found out about a member on first use, and shared by all members with the same bytes. */
#include "model/reader_internal.h"

#include "base/clock.h"

#include <string.h>

enum {
    NODE_BYTES = sizeof(Node) * 2, /* with what is kept for it: names, variables, the resolver's answers */
    DECLARATION_BYTES = 1024,
    PARSING_BYTES = 64, /* for each byte of the densest code, while it is parsed */
    FILTER_WORDS = 8,
    FILTER_BITS = FILTER_WORDS * 64
};

struct CachedMember {
    Cached cached;
    DeclarationList declarations; /* empty until it is parsed */
    uint64_t words[FILTER_WORDS]; /* a bit for each identifier, by its hash */
    atomic_bool has_words;
};

static SourceReader *reader_of(const Member *member)
{
    return member->owner->file->source->set->reader;
}

static MemberText member_text(const Member *member)
{
    return (MemberText){member->owner->file->text + member->offset, member->end - member->offset,
                        member->source->outline->container, member->kind, member->name};
}

/* Threads that race here pin the same entry. */
static CachedMember *cached_member(const Member *member)
{
    MemberSource *source = member->source;
    CachedMember *cached = source->cached;
    if (cached)
        return cached;
    const uint64_t code = hash_combine(source->outline->bytes_hash, pointer_key(member_language(member)));
    const uint64_t name = member->kind == MEMBER_CONSTRUCTOR ? member->name.hash : 0;
    const uint64_t key = hash_combine(hash_combine(code + name, member->kind), source->outline->container);
    cached = file_set_pin(member->owner->file->source->set, key, sizeof *cached);
    atomic_store_explicit(&source->cached, cached, memory_order_release);
    return cached;
}

static bool declares(const Declaration *declaration, const Member *member)
{
    return declaration->kind == member->kind && name_equal(declaration->name, member->name);
}

static const Declaration *find_declaration(const DeclarationList *declarations, const Member *member)
{
    const uint32_t ordinal = member->source->outline->ordinal;
    if (ordinal < declarations->count && declares(declarations->items[ordinal], member))
        return declarations->items[ordinal];
    FOR_EACH (declaration, *declarations)
        if (declares(*declaration, member))
            return *declaration;
    return NULL;
}

/* For a member that the parser did not find. The fields of one declaration share their nodes. */
static const Declaration *add_unparsed(CachedMember *cached, const Member *member)
{
    Arena *arena = &cached->cached.arena;
    Declaration *declaration = NULL;
    if (cached->declarations.count && cached->declarations.items[0]->kind == MEMBER_FIELD &&
        member->kind == MEMBER_FIELD) {
        declaration = arena_copy(arena, cached->declarations.items[0], sizeof(Declaration));
        Variable *field = arena_copy(arena, declaration->field, sizeof(Variable));
        declaration->name = field->name = name_new(arena, member->name.text, strlen(member->name.text));
        declaration->field = field;
        declaration->has_error = !declaration->limit;
    } else {
        const MemberText text = member_text(member);
        declaration = member_language(member)->unparsed_member(arena, &text, member->name,
                                                               &reader_of(member)->options.limits);
    }
    LIST_PUSH(arena, &cached->declarations, declaration);
    return declaration;
}

static ReaderStats parse(CachedMember *cached, const Member *member)
{
    SourceReader *reader = reader_of(member);
    const Language *language = member_language(member);
    const MemberText text = member_text(member);
    const gint64 start = g_get_monotonic_time();
    void *parser = reader_take_parser(reader, language);
    cached->declarations =
        language->parse_member(&cached->cached.arena, parser, &text, &reader->options.limits);
    reader_return_parser(reader, parser);
    /* Always from the first field, so that the result does not depend on who asks first. */
    if (!cached->declarations.count) {
        const OutlineMember *outline = member->source->outline;
        Member first = *member;
        first.name = (outline - outline->ordinal)->name;
        add_unparsed(cached, &first);
    }
    return (ReaderStats){
        .members_parsed = 1, .bytes_parsed = text.length, .parse_microseconds = microseconds_since(start)};
}

/* The fields of one declaration share their nodes. */
static uint64_t counted_bytes(const Member *member, const Declaration *declaration)
{
    const Node *root = declaration->node;
    return DECLARATION_BYTES + (member->source->outline->ordinal
                                    ? 0
                                    : root->token_count * sizeof(Token) + (uint64_t)root->size * NODE_BYTES);
}

/* Only its first token, and kept from the cache, where other changes would find it. */
static const Declaration *stand_in(FileSet *set, const Member *member)
{
    const Language *language = member_language(member);
    MemberText text = member_text(member);
    text.length = MIN(text.length, language->lexeme_at(text.text, 0).end);
    pthread_mutex_lock(&set->reader->lock);
    const Declaration *declaration =
        language->unparsed_member(&set->arena, &text, member->name, &set->reader->options.limits);
    pthread_mutex_unlock(&set->reader->lock);
    return declaration;
}

static const Declaration *cached_declaration(const Member *member)
{
    CachedMember *cached = cached_member(member);
    pthread_mutex_lock(&cached->cached.lock);
    const size_t size = cached->cached.arena.reserved;
    const ReaderStats work =
        cached->declarations.count ? (ReaderStats){.member_cache_hits = 1} : parse(cached, member);
    const Declaration *declaration = find_declaration(&cached->declarations, member);
    if (!declaration)
        declaration = add_unparsed(cached, member);
    reader_account(reader_of(member), &cached->cached, size, &work);
    pthread_mutex_unlock(&cached->cached.lock);
    return declaration;
}

/* Threads that race here all take the first one's. */
static const Declaration *first_use(const Member *member)
{
    FileSet *set = member->owner->file->source->set;
    meter_foresee(set->meter, (uint64_t)(member->end - member->offset) * PARSING_BYTES);
    const Declaration *own = meter_is_passed(set->meter) ? stand_in(set, member) : cached_declaration(member);
    const Declaration *first = NULL;
    if (!atomic_compare_exchange_strong(&member->source->declaration, &first, own))
        return first;
    meter_charge(set->meter, counted_bytes(member, own));
    return own;
}

const Declaration *member_syntax(const Member *self)
{
    const Declaration *declaration = self->source->declaration;
    return declaration ? declaration : first_use(self);
}

void member_mark_spent(const Member *self)
{
    CachedMember *cached = self->source->cached;
    if (cached)
        cached->cached.is_spent = true;
}

static void add_word(CachedMember *cached, const char *word, size_t length)
{
    const uint64_t bit = hash_bytes(word, length) % FILTER_BITS;
    cached->words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

/* A string may hold code, as "$total" does. */
static void add_template_words(CachedMember *cached, const char *at, const char *end)
{
    for (at = memchr(at, '$', (size_t)(end - at)); at && at < end; at++) {
        const char *word = at;
        while (at < end && is_identifier_byte(*at))
            at++;
        if (at > word)
            add_word(cached, word, (size_t)(at - word));
    }
}

static void collect_words(CachedMember *cached, const Member *member)
{
    const Language *language = member_language(member);
    const char *text = member->owner->file->text;
    for (Lexeme at = language->lexeme_at(text, member->offset); at.start < member->end;
         at = language->lexeme_at(text, at.end)) {
        if (at.kind == LEXEME_WORD)
            add_word(cached, text + at.start, at.end - at.start);
        else if (at.kind == LEXEME_LITERAL)
            add_template_words(cached, text + at.start, text + at.end);
    }
    cached->has_words = true;
}

bool member_may_mention(const Member *self, Name identifier)
{
    CachedMember *cached = cached_member(self);
    if (!cached->has_words) {
        pthread_mutex_lock(&cached->cached.lock);
        if (!cached->has_words)
            collect_words(cached, self);
        pthread_mutex_unlock(&cached->cached.lock);
    }
    const uint64_t bit = identifier.hash % FILTER_BITS;
    return (cached->words[bit / 64] >> (bit % 64)) & 1;
}
