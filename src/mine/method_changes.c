#include "mine/method_changes.h"

#include "base/text.h"
#include "lang/languages.h"
#include "similar/features.h"

#include <glib.h>
#include <string.h>

enum {
    FEW_OVERLOADS = 16
};

/* A method on one side of a file's change, until something on the other side accounts for it. */
typedef struct MethodSlot {
    const Member *member;
    const MethodVersion *version;
    bool taken;
} MethodSlot;

typedef LIST(MethodSlot) SlotList;

typedef struct FileDiff {
    Arena *arena;
    Arena scratch;
    LexedMethods *lexed;
    const SourceFile *before, *after; /* one may be NULL */
    uint64_t path_hash;
    Table sites; /* by Type */
} FileDiff;

static const char *valid_text(Arena *arena, const char *text, size_t length)
{
    if (text_is_ascii(text, length))
        return arena_text(arena, text, length);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return text_copy(arena, valid);
}

static Extent extent_of(const SourceFile *file, uint32_t start, uint32_t end)
{
    Position first = file_position(file, start), last = file_position(file, end);

    return (Extent){first.line, last.line, first.column, last.column};
}

static bool declares(const SourceFile *file, Name qualified)
{
    for (uint32_t i = 0; file && i < file->types.count; i++)
        if (name_equal(file->types.items[i].qualified, qualified))
            return true;
    return false;
}

static const ClassSite *site_of(FileDiff *self, const Type *type)
{
    ClassSite *site = table_first(&self->sites, pointer_key(type));
    const SourceFile *file = type->file;

    if (site)
        return site;
    site = ARENA_NEW(self->arena, ClassSite);
    *site =
        (ClassSite){.path = valid_text(self->arena, file->path, strlen(file->path)),
                    .name = valid_text(self->arena, type->qualified.text, strlen(type->qualified.text)),
                    .extent = extent_of(file, type->header.offset, type->end),
                    .is_interface = type->kind == TYPE_INTERFACE,
                    .whole = !declares(file == self->before ? self->after : self->before, type->qualified)};
    table_add(&self->sites, &self->scratch, pointer_key(type), site);
    return site;
}

static LexedMethod lexed_method(const LexedMethods *lexed, const Member *member)
{
    const MethodVersion *version = member ? table_first(&lexed->by_bytes, member->hash) : NULL;

    return version && lexed->with_trigrams ? (LexedMethod){member, version->tokens} : (LexedMethod){0};
}

static const MethodTokens *copy_tokens(Arena *arena, MethodTokens tokens)
{
    tokens.trigrams = arena_copy(arena, tokens.trigrams, tokens.count * sizeof *tokens.trigrams);
    tokens.ends = arena_copy(arena, tokens.ends, tokens.count * sizeof *tokens.ends);
    return arena_copy(arena, &tokens, sizeof tokens);
}

/* All of a version that its bytes decide. For `place` it has only the hash of the parameters. */
static const MethodVersion *lex(LexedMethods *lexed, const Member *member, const Member *earlier)
{
    MethodVersion *version = table_first(&lexed->by_bytes, member->hash);

    if (version)
        return version;

    const size_t length = member->end - member->offset;
    g_autofree char *text = lexed->with_text ? g_malloc(length) : NULL;
    g_autofree uint32_t *room = g_new(uint32_t, 2 * length + 1);
    MethodTokens tokens = {.trigrams = room, .ends = room + length};
    MethodDigest digest = method_digest(text, &tokens, member, lexed_method(lexed, earlier));
    version = ARENA_NEW(lexed->arena, MethodVersion);
    *version = (MethodVersion){.name = valid_text(lexed->arena, member->name.text, strlen(member->name.text)),
                               .place = digest.parameters,
                               .code = digest.code,
                               .text = text ? valid_text(lexed->arena, text, digest.length) : NULL,
                               .token_count = tokens.count};
    if (lexed->with_trigrams)
        version->tokens = copy_tokens(lexed->arena, tokens);
    table_add(&lexed->by_bytes, lexed->arena, member->hash, version);
    return version;
}

static const MethodVersion *version_of(FileDiff *self, const Member *member, const Member *earlier)
{
    const SourceFile *file = member->owner->file;
    MethodVersion *version =
        arena_copy(self->arena, lex(self->lexed, member, earlier), sizeof(MethodVersion));
    uint64_t owner = hash_combine(self->path_hash, member->owner->qualified.hash);

    if (file == self->after || self->lexed->with_old_sites) {
        version->owner = site_of(self, member->owner);
        version->extent = extent_of(file, member->offset, member->end);
    }
    version->place = hash_combine(hash_combine(owner, member->name.hash), version->place);
    version->is_constructor = member->kind == MEMBER_CONSTRUCTOR;
    return version;
}

static SlotList methods_of(Arena *arena, const SourceFile *file)
{
    SlotList slots = {0};

    for (uint32_t i = 0; file && i < file->types.count; i++)
        FOR_EACH (member, file->types.items[i].members)
            if (member->kind == MEMBER_METHOD || member->kind == MEMBER_CONSTRUCTOR)
                LIST_PUSH(arena, &slots, (MethodSlot){.member = member});
    return slots;
}

static uint64_t bytes_key(const MethodSlot *slot)
{
    return hash_combine(slot->member->owner->qualified.hash, slot->member->hash);
}

static MethodSlot *take(const Table *table, uint64_t key)
{
    PointerList slots = table_all(table, key);

    FOR_EACH (each, slots) {
        MethodSlot *slot = *each;
        if (!slot->taken) {
            slot->taken = true;
            return slot;
        }
    }
    return NULL;
}

/* Overloads mostly keep their order. A wrong guess costs only time, so no more than a few are tried. */
static const Member *first_untaken(const Table *table, uint64_t key)
{
    const PointerList slots = table_all(table, key);

    for (uint32_t i = 0; i < MIN(slots.count, FEW_OVERLOADS); i++)
        if (!((const MethodSlot *)slots.items[i])->taken)
            return ((const MethodSlot *)slots.items[i])->member;
    return NULL;
}

static void drop_equal_ends(SlotList *before, SlotList *after)
{
    for (; before->count && after->count && bytes_key(before->items) == bytes_key(after->items);
         before->count--, after->count--) {
        before->items++;
        after->items++;
    }
    while (before->count && after->count &&
           bytes_key(&before->items[before->count - 1]) == bytes_key(&after->items[after->count - 1])) {
        before->count--;
        after->count--;
    }
}

/* Equal bytes cancel first, so only what changed is lexed. */
void method_changes_between(MethodChangeList *out, Arena *arena, LexedMethods *lexed,
                            const SourceFile *before, const SourceFile *after)
{
    g_assert(before || after);
    FileDiff self = {.arena = arena,
                     .lexed = lexed,
                     .before = before,
                     .after = after,
                     .path_hash = name_of((after ? after : before)->path).hash};
    SlotList old = methods_of(&self.scratch, before), new = methods_of(&self.scratch, after);
    Table by_bytes = {0}, by_place = {0}, by_name = {0};
    bool doubtful = (before && file_is_damaged(before)) || (after && file_is_damaged(after));

    drop_equal_ends(&old, &new);
    FOR_EACH (slot, old)
        table_add(&by_bytes, &self.scratch, bytes_key(slot), slot);
    FOR_EACH (slot, new)
        slot->taken = take(&by_bytes, bytes_key(slot)) != NULL;
    FOR_EACH (slot, old) {
        if (slot->taken)
            continue;
        slot->version = version_of(&self, slot->member, NULL);
        table_add(&by_name, &self.scratch, slot->member->name.hash, slot);
        table_add(&by_place, &self.scratch, slot->version->place, slot);
    }
    FOR_EACH (slot, new) {
        if (slot->taken)
            continue;
        const MethodVersion *version =
            version_of(&self, slot->member, first_untaken(&by_name, slot->member->name.hash));
        const MethodSlot *earlier = take(&by_place, version->place);
        if (!earlier)
            LIST_PUSH(arena, out, (MethodChange){.after = version, .doubtful = doubtful});
        else if (earlier->version->code != version->code)
            LIST_PUSH(arena, out, (MethodChange){.before = earlier->version, .after = version});
    }
    FOR_EACH (slot, old)
        if (!slot->taken)
            LIST_PUSH(arena, out, (MethodChange){.before = slot->version, .doubtful = doubtful});
    arena_release(&self.scratch);
}

const Language *version_language(const MethodVersion *version)
{
    return language_to_read(&all_languages, version->owner->path);
}
