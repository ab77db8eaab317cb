/* Turns differences into the entries that users see: one for each edit, in groups by cause, each with an id.
 */
#include "check/difference.h"

#include <glib.h>
#include <string.h>

static const char *holder_name(Arena *arena, const Member *member)
{
    const char *owner = member->owner->qualified.text;
    if (member->kind == MEMBER_TYPE_HEADER || member->kind == MEMBER_INITIALIZER)
        return arena_format(arena, "%s", owner);
    return arena_format(arena, "%s.%s", owner, member->name.text);
}

static const Location *location_of(Arena *arena, Place place)
{
    if (!place.file)
        return NULL;
    const Position start = file_position(place.file, place.start);
    const Position end = file_position(place.file, place.end);
    const Location location = {
        .path = arena_format(arena, "%s", place.file->path),
        .start_line = start.line,
        .end_line = end.line,
        .start_column = start.column,
        .end_column = end.column,
        .element_type = place.element_type,
        .description = place.member ? holder_name(arena, place.member) : "",
        .code_element = code_at_place(arena, place),
    };
    return arena_copy(arena, &location, sizeof location);
}

static int compare_locations(const Location *a, const Location *b)
{
    if (!a || !b)
        return ORDER(a != NULL, b != NULL);
    const int by_path = strcmp(a->path, b->path);
    if (by_path)
        return by_path;
    return a->start_line != b->start_line ? ORDER(a->start_line, b->start_line)
                                          : ORDER(a->start_column, b->start_column);
}

static int compare_unexplained(const void *left, const void *right)
{
    const Unexplained *a = left;
    const Unexplained *b = right;
    int order = compare_locations(a->after ? a->after : a->before, b->after ? b->after : b->before);
    order = order ? order : compare_locations(a->after, b->after);
    order = order ? order : compare_locations(a->before, b->before);
    order = order ? order : ORDER(a->kind, b->kind);
    return order ? order : g_strcmp0(a->detail, b->detail);
}

typedef struct EntryDraft {
    Unexplained entry; /* first, so that drafts sort as entries do */
    const Difference *difference;
    uint64_t content; /* of all the differences in its places */
} EntryDraft;

typedef struct EntryMaker {
    Arena *arena, *scratch;
    LIST(EntryDraft *) drafts;
    Table by_places, by_edit;
} EntryMaker;

static uint64_t place_key(Place place)
{
    return hash_combine(hash_combine(pointer_key(place.file), place.start), place.end);
}

static uint64_t places_key(const Difference *difference)
{
    return hash_combine(place_key(difference->place[BEFORE]), place_key(difference->place[AFTER]));
}

/* Equal where one piece of code on `side` stands for equal pieces in several places of the other. */
static uint64_t edit_key(Arena *arena, const Difference *difference, Side side)
{
    const Side other = other_side(side);
    const bool has_focus = difference->focus[side].file && difference->focus[other].file;
    const char *text =
        has_focus ? difference->reading[other] : code_at_place(arena, difference->place[other]);
    const uint64_t key = hash_combine(
        place_key(has_focus ? difference->focus[side] : difference->place[side]), name_of(text).hash);
    return hash_combine(hash_combine(key, difference->kind), difference->refactoring);
}

static const char *copy_text(Arena *arena, const char *text)
{
    return text ? arena_format(arena, "%s", text) : NULL;
}

/* Two equal sides tell a reader nothing by themselves. */
static const char *reason_for_equal_sides(const Unexplained *entry)
{
    if (!entry->before || !entry->after ||
        strcmp(entry->before->code_element, entry->after->code_element) != 0)
        return NULL;
    if (entry->kind == KIND_ORDER)
        return "it has changed places with other code";
    return entry->kind == KIND_FILE ? "the imports or the package that it is read under have changed"
                                    : "it is written as before, but a name in it stands for other code";
}

static bool add_as_repeat(EntryMaker *self, const Difference *difference)
{
    for (Side side = BEFORE; side <= AFTER && difference->place[BEFORE].file && difference->place[AFTER].file;
         side++) {
        EntryDraft *first = table_first(&self->by_edit, edit_key(self->scratch, difference, side));
        if (!first)
            continue;
        const Side other = other_side(side);
        const Location *at = location_of(self->arena, difference->place[other]);
        if (place_key(first->difference->place[other]) != place_key(difference->place[other]))
            LIST_PUSH(self->arena, &first->entry.repeats, (Repeat){other, at});
        return true;
    }
    return false;
}

static void add_draft(EntryMaker *self, const Difference *difference)
{
    EntryDraft *known = table_first(&self->by_places, places_key(difference));
    if (known)
        known->content += difference->content;
    if (known || add_as_repeat(self, difference))
        return;
    EntryDraft *draft = ARENA_NEW(self->scratch, EntryDraft);
    Unexplained *entry = &draft->entry;
    *draft = (EntryDraft){{.kind = difference->kind,
                           .refactoring = difference->refactoring,
                           .before = location_of(self->arena, difference->place[BEFORE]),
                           .after = location_of(self->arena, difference->place[AFTER])},
                          difference,
                          difference->content};
    entry->detail =
        copy_text(self->arena, difference->detail ? difference->detail : reason_for_equal_sides(entry));
    for (Side side = BEFORE; side <= AFTER; side++) {
        entry->focus[side] = (Focus){location_of(self->arena, difference->focus[side]),
                                     copy_text(self->arena, difference->reading[side])};
        if (entry->before && entry->after)
            table_add(&self->by_edit, self->scratch, edit_key(self->scratch, difference, side), draft);
    }
    table_add(&self->by_places, self->scratch, places_key(difference), draft);
    LIST_PUSH(self->scratch, &self->drafts, draft);
}

static void digest_text(GChecksum *digest, const char *text, size_t length)
{
    g_checksum_update(digest, (const guchar *)text, (gssize)length);
    g_checksum_update(digest, (const guchar *)"", 1);
}

/* By its tokens, so that layout and comments play no part. */
static void digest_place(GChecksum *digest, Place place)
{
    digest_text(digest, place.file->path, strlen(place.file->path));
    if (!place.member) {
        digest_text(digest, place.file->text + place.start, place.end - place.start);
        return;
    }
    const Member *member = place.member;
    const Node *root = member_syntax(member)->node;
    digest_text(digest, member->owner->qualified.text, strlen(member->owner->qualified.text));
    digest_text(digest, member->name.text, strlen(member->name.text));
    for (const Token *token = place.node->tokens;
         token < root->tokens + root->token_count && member->offset + token->start < place.end; token++)
        digest_text(digest, place.file->text + member->offset + token->start, token->length);
    if (place.end > member->end)
        digest_text(digest, place.file->text + member->end, place.end - member->end);
}

/* Entries that are alike in all this are told apart by their order. */
static const char *id_of(EntryMaker *self, Table *given, const EntryDraft *draft)
{
    const Difference *difference = draft->difference;
    if (difference->kind >= KIND_UNPARSED)
        return NULL;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_text(digest, change_kind_name(difference->kind), strlen(change_kind_name(difference->kind)));
    for (Side side = BEFORE; side <= AFTER; side++)
        if (difference->place[side].file)
            digest_place(digest, difference->place[side]);
    const uint64_t content = GUINT64_TO_LE(draft->content);
    digest_text(digest, (const char *)&content, sizeof content);
    const Name base = name_of(g_checksum_get_string(digest));
    g_autofree char *id = g_compute_checksum_for_string(
        G_CHECKSUM_SHA256, arena_format(self->scratch, "%s %u", base.text, table_all(given, base.hash).count),
        -1);
    table_add(given, self->scratch, base.hash, draft);
    return arena_text(self->arena, id, ENTRY_ID_LENGTH);
}

static int compare_drafts(const void *left, const void *right)
{
    return compare_unexplained(*(EntryDraft *const *)left, *(EntryDraft *const *)right);
}

static void list_drafts(Verdict *out, EntryMaker *self, const CheckOptions *options)
{
    Table given = {0};
    Table leaders = {0};
    LIST_SORT(&self->drafts, compare_drafts);
    FOR_EACH (each, self->drafts) {
        Unexplained *entry = &(*each)->entry;
        const uint64_t cause = (*each)->difference ? (*each)->difference->cause : 0;
        entry->id = (*each)->difference ? id_of(self, &given, *each) : NULL;
        if (entry->id && table_first(&options->reviewed, name_of(entry->id).hash)) {
            out->reviewed++;
            continue;
        }
        const Unexplained *leader = cause ? table_first(&leaders, cause) : NULL;
        entry->group = leader ? leader->group : ++out->groups;
        if (cause && !leader)
            table_add(&leaders, self->scratch, cause, entry);
        LIST_PUSH(self->arena, &out->unexplained, *entry);
    }
}

enum {
    LAST_RANK = 2
};

/* Several differences in one place make one entry: the first of the lowest rank. One that names a type comes
 * last, lest it suggest that allowing the type is enough. */
static int rank_of(const Difference *difference)
{
    return difference->refactoring != NO_REFACTORING ? LAST_RANK : difference->kind == KIND_MEANING;
}

void verdict_fill(Verdict *out, Arena *arena, DifferenceList differences, const CheckOptions *options)
{
    Arena scratch = {0};
    EntryMaker maker = {.arena = arena, .scratch = &scratch};
    Table accepted = {0};
    FOR_EACH (entry, out->unexplained)
        LIST_PUSH(&scratch, &maker.drafts,
                  arena_copy(&scratch, &(EntryDraft){.entry = *entry}, sizeof(EntryDraft)));
    out->unexplained.count = 0;
    for (int pass = 0; pass <= LAST_RANK; pass++) {
        FOR_EACH (difference, differences) {
            const RefactoringType type = difference->refactoring;
            if (rank_of(difference) != pass)
                continue;
            if (type == NO_REFACTORING || !options->allowed[type])
                add_draft(&maker, difference);
            else
                table_add(&accepted, &scratch, places_key(difference), difference);
        }
    }
    out->accepted = accepted.used;
    list_drafts(out, &maker, options);
    arena_release(&scratch);
}
