#include "detect/flaws.h"

#include "match/rounds/sharing.h"

#include <glib.h>

typedef enum Flaw {
    FLAW_SYNTAX,
    FLAW_ENCODING,
    FLAW_COUNT,
} Flaw;

typedef LIST(const Member *) FileMembers;

typedef struct FlawSearch {
    Arena *arena;
    Table opened;        /* by Member: those of paired classes, and those that matching has parsed */
    Table members[2];    /* by hash: the suspects */
    Table statements[2]; /* by hash: those of changed members with a name or literal that is not UTF-8 */
} FlawSearch;

static bool is_utf8(const Member *member, uint32_t start, uint32_t length)
{
    const char *text = member->owner->file->text + member->offset + start;
    return text_is_ascii(text, length) || g_utf8_validate_len(text, length, NULL);
}

static bool member_is_utf8(const Member *member)
{
    return is_utf8(member, 0, member->end - member->offset);
}

static bool is_garbled(const Member *member, const Node *node)
{
    return (node->name.text && !g_utf8_validate(node->name.text, -1, NULL)) ||
           (node->token_count == 1 && !is_utf8(member, node->tokens->start, node->tokens->length));
}

/* The innermost statements that hold a name or a literal which is not UTF-8. */
static NodeList garbled_statements(Arena *arena, const Member *member)
{
    NodeList found = {0};
    if (member_is_utf8(member))
        return found;
    FOR_EACH_NODE (node, member_syntax(member)->node) {
        if (!is_garbled(member, node))
            continue;
        const Node *holder = node;
        while (holder->parent && !node_is_statement(holder) && holder->kind != NODE_ANNOTATION)
            holder = holder->parent;
        LIST_PUSH(arena, &found, holder);
    }
    return found;
}

static bool has_flaw(const FlawSearch *self, Side side, const Member *member, Flaw flaw)
{
    if (flaw == FLAW_SYNTAX)
        return table_first(&self->opened, pointer_key(member)) && member_syntax(member)->has_error;
    const NodeList garbled = garbled_statements(self->arena, member);
    FOR_EACH (statement, garbled)
        if (!table_first(&self->statements[other_side(side)], (*statement)->hash))
            return true;
    return false;
}

static const char *reason_for(Arena *arena, Flaw flaw, const Member *first, uint32_t count)
{
    const char *name = first->name.text ? first->name.text : "a member";
    const char *who = count > 1 ? arena_format(arena, "%s and %u more", name, count - 1) : name;
    if (flaw == FLAW_ENCODING)
        return arena_format(
            arena, "changed code in %s has a name or literal that is not UTF-8; " NAME_THE_ENCODING, who);
    return arena_format(arena, "a syntax error in %s kept changed code from being compared%s", who,
                        member_is_utf8(first) ? "" : IF_NOT_UTF8);
}

static void note_file(NoteList *out, const FlawSearch *self, Side side, const SourceFile *file,
                      FileMembers changed)
{
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        FileMembers flawed = {0};
        FOR_EACH (member, changed)
            if (has_flaw(self, side, *member, flaw))
                LIST_PUSH(self->arena, &flawed, *member);
        if (flawed.count)
            LIST_PUSH(self->arena, out,
                      (Note){reason_for(self->arena, flaw, flawed.items[0], flawed.count), file->path});
    }
}

/* Leaves in `members` those that the other side lacks. */
static void keep_changed(FileMembers *members, FlawSearch *self, Side side)
{
    uint32_t kept = 0;
    FOR_EACH (member, *members) {
        if (table_first(&self->members[other_side(side)], (*member)->hash))
            continue;
        const NodeList garbled = garbled_statements(self->arena, *member);
        FOR_EACH (statement, garbled)
            table_add(&self->statements[side], self->arena, (*statement)->hash, *statement);
        members->items[kept++] = *member;
    }
    members->count = kept;
}

/* A class that only comes or goes is mostly not parsed, and then an error in it loses nothing. */
static void add_suspect(FileMembers *out, FlawSearch *self, Side side, const Member *member, bool is_opened)
{
    LIST_PUSH(self->arena, out, member);
    table_add(&self->members[side], self->arena, member->hash, member);
    if (is_opened)
        table_add(&self->opened, self->arena, pointer_key(member), member);
}

/* For each file of the side, its members but those that are paired with their own bytes. */
static FileMembers *find_suspects(FlawSearch *self, const Comparison *comparison, Side side)
{
    const SourceFileList files = comparison->files[side];
    FileMembers *suspects = ARENA_ARRAY(self->arena, FileMembers, files.count);
    uint32_t file = 0;
    FOR_EACH (each, comparison->classes[side]) {
        const Class *class = *each;
        while (files.items[file] != class->type->file)
            file++;
        add_suspect(&suspects[file], self, side, &class->type->header, class->partner);
        FOR_EACH (unit, class->changed)
            if (!unit_is_unchanged(*unit))
                add_suspect(&suspects[file], self, side, (*unit)->member, class->partner || (*unit)->syntax);
    }
    return suspects;
}

typedef struct FlawProbe {
    const Comparison *comparison;
    atomic_bool has_found;
} FlawProbe;

static bool may_have_flaw(const Member *member, bool is_opened)
{
    return (is_opened && member_syntax(member)->has_error) || !member_is_utf8(member);
}

/* The old classes, and then the new. */
static void probe_class(G_GNUC_UNUSED TaskShare *share, void *context, uint32_t index)
{
    FlawProbe *self = context;
    const ClassList *classes = self->comparison->classes;
    const uint32_t old = classes[BEFORE].count;
    const Class *class = index < old ? classes[BEFORE].items[index] : classes[AFTER].items[index - old];
    const Member *header = &class->type->header;
    bool found = !(class->partner && class->partner->type->header.hash == header->hash) &&
                 may_have_flaw(header, class->partner);
    FOR_EACH (unit, class->changed)
        found |=
            !unit_is_unchanged(*unit) && may_have_flaw((*unit)->member, class->partner || (*unit)->syntax);
    if (found)
        self->has_found = true;
}

NoteList note_flawed_members(Arena *arena, const Comparison *comparison)
{
    NoteList notes = {0};
    /* Nearly all changes have none, which is much quicker to see. */
    FlawProbe probe = {.comparison = comparison};
    share_tasks(comparison, arena, arena,
                comparison->classes[BEFORE].count + comparison->classes[AFTER].count, probe_class, &probe);
    if (!probe.has_found)
        return notes;
    const SourceFileList *files = comparison->files;
    FlawSearch search = {.arena = arena};
    FileMembers *members[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        members[side] = find_suspects(&search, comparison, side);
    for (Side side = BEFORE; side <= AFTER; side++)
        for (uint32_t i = 0; i < files[side].count; i++)
            keep_changed(&members[side][i], &search, side);
    for (Side side = BEFORE; side <= AFTER; side++)
        for (uint32_t i = 0; i < files[side].count; i++)
            note_file(&notes, &search, side, files[side].items[i], members[side][i]);
    return notes;
}
