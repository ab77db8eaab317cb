/* Within each pair that the comparison has, finds the tokens that both sides share. Comments and imports,
 * which it does not pair, are compared line by line. */
#include "view/diff/model/sheet.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_WHOLE_TOKEN = 40, /* in a longer literal, the changed words are marked */
};

/* Each word takes what follows it, so that no snip is only white space and a changed space shows. */
static void add_words(SnipList *out, Arena *arena, const Sheet *sheet, uint32_t start, uint32_t end)
{
    const char *text = sheet->file->text;
    for (uint32_t at = start + (uint32_t)strspn(text + start, " \t") + 1; at < end; at++) {
        if (g_ascii_isalnum(text[at]) && !g_ascii_isalnum(text[at - 1]) && !(text[at - 1] & 0x80)) {
            LIST_PUSH(arena, out, sheet_snip(sheet, start, at));
            start = at;
        }
    }
    LIST_PUSH(arena, out, sheet_snip(sheet, start, end));
}

/* A token of several lines, as a text block is, gives a snip for each. */
static void add_tokens(SnipList *out, Arena *arena, const Sheet *sheet, uint32_t start, uint32_t end)
{
    const SourceFile *file = sheet->file;
    while (start < end) {
        const Lexeme lexeme = file->language->lexeme_at(file->text, start);
        if (lexeme.kind == LEXEME_END || lexeme.start >= end)
            return;
        for (start = lexeme.start; start < lexeme.end; start++) {
            const char *line_break = memchr(file->text + start, '\n', lexeme.end - start);
            const uint32_t stop = line_break ? (uint32_t)(line_break - file->text) : lexeme.end;
            if (lexeme.kind == LEXEME_LITERAL && stop - start > LONGEST_WHOLE_TOKEN)
                add_words(out, arena, sheet, start, stop);
            else
                LIST_PUSH(arena, out, sheet_snip(sheet, start, stop));
            start = stop;
        }
        start = lexeme.end;
    }
}

/* Of a statement, or with NULL of the member itself: all but those of the statements that it holds. */
static SnipList own_tokens(Arena *arena, const Sheet *sheet, Unit *unit, const Statement *statement)
{
    const Member *member = unit->member;
    const Body *body = unit_body(unit);
    TextSpan rest = statement ? node_span(member, statement->node) : (TextSpan){member->offset, member->end};
    const uint32_t first = statement ? statement->index + 1 : 0;
    const uint32_t end = statement ? first + statement->descendants : body->statements.count;
    SnipList tokens = {0};
    for (uint32_t i = first; i < end; i += 1 + body->statements.items[i].descendants) {
        const TextSpan inner = node_span(member, body->statements.items[i].node);
        add_tokens(&tokens, arena, sheet, rest.start, inner.start);
        rest.start = inner.end;
    }
    add_tokens(&tokens, arena, sheet, rest.start, rest.end);
    return tokens;
}

/* What is not yet kept and is no member's code: a snip for each stretch of it in a line. */
static SnipList loose_text(Arena *arena, const Sheet *sheet, TextSpan span)
{
    const char *text = sheet->file->text;
    SnipList snips = {0};
    TextSpan open = {0};
    for (uint32_t at = span.start; at <= span.end; at++) {
        while (!open.end && at < span.end && sheet->bytes[at] & BYTE_KEPT)
            at++;
        const uint8_t byte = sheet->bytes[at];
        if (at == span.end || byte & (BYTE_KEPT | BYTE_CARRIED) || text[at] == '\n' ||
            (byte & BYTE_IN_MEMBER && (byte & MARK_SYNTAX) != MARK_COMMENT)) {
            if (open.end)
                LIST_PUSH(arena, &snips, sheet_snip(sheet, open.start, open.end));
            open.end = 0;
        } else if (!g_ascii_isspace(text[at])) {
            open = (TextSpan){open.end ? open.start : at, at + 1};
        }
    }
    return snips;
}

static bool starts_line(const Sheet *sheet, SnipList snips, uint32_t index)
{
    g_assert(snips.items);
    return !index || sheet_line_at(sheet, snips.items[index].start)->start > snips.items[index - 1].start;
}

/* Where `side` has a further line that begins as the next one does, as in a chain of calls, the first tokens
 * were tied to the further line. This ties them to the line that has the rest, which `next` is the first of.
 */
static void rejoin_line(const Sheet *other_sheet, const SnipList snips[2], Side side, TieList ties, Tie *next)
{
    const Side other = other_side(side);
    if (next[-1].at[side] + 1 == next->at[side])
        return;
    Tie *first = next;
    while (!starts_line(other_sheet, snips[other], first->at[other])) {
        if (first == ties.items || first[-1].at[other] + 1 != first->at[other] ||
            (first != next && first[-1].at[side] + 1 != first->at[side]))
            return;
        first--;
        if (snips[side].items[next->at[side] - (next - first)].hash !=
            snips[other].items[first->at[other]].hash)
            return;
    }
    for (; first < next; first++)
        first->at[side] = next->at[side] - (uint32_t)(next - first);
}

static void keep_common(DiffDraft *draft, Arena *scratch, Sheet *const sheet[2], const SnipList snips[2],
                        ByteNote route)
{
    const TieList ties = common_snips(scratch, snips[BEFORE], snips[AFTER]);
    for (uint32_t i = 1; i < ties.count; i++)
        for (Side side = BEFORE; side <= AFTER; side++)
            rejoin_line(sheet[other_side(side)], snips, side, ties, &ties.items[i]);
    keep_snips(draft->arena, sheet, snips, ties, route);
}

static void keep_comments(DiffDraft *draft, const Member *const member[2], ByteNote route)
{
    Arena scratch = {0};
    Sheet *sheet[2];
    SnipList comments[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        sheet[side] = sheet_of(draft, side, member[side]);
        /* A helper's documentation is its own. */
        const TextSpan span = {route == BYTE_KEPT ? member[side]->comment_offset : member[side]->offset,
                               member[side]->end};
        sheet_lex(sheet[side], span);
        comments[side] = loose_text(&scratch, sheet[side], span);
    }
    keep_common(draft, &scratch, sheet, comments, route);
    arena_release(&scratch);
}

static void keep_own_tokens(DiffDraft *draft, Arena *scratch, Unit *const unit[2],
                            const Statement *const statement[2], ByteNote route)
{
    Sheet *sheet[2];
    SnipList tokens[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        sheet[side] = sheet_of(draft, side, unit[side]->member);
        tokens[side] = own_tokens(scratch, sheet[side], unit[side], statement[side]);
    }
    keep_common(draft, scratch, sheet, tokens, route);
    if (tokens[BEFORE].count && tokens[AFTER].count) /* it stays in one row even if no token does */
        link_lines(draft->arena,
                   (SheetLine *[]){sheet_line_at(sheet[BEFORE], tokens[BEFORE].items[0].start),
                                   sheet_line_at(sheet[AFTER], tokens[AFTER].items[0].start)},
                   1, route);
}

void link_lone_statements(DiffDraft *draft, Sheet *const sheet[2], const TextSpan span[2])
{
    for (Side side = BEFORE; side <= AFTER; side++)
        for (uint32_t at = span[side].start; at < span[side].end; at++)
            if (sheet[side]->bytes[at] & (BYTE_KEPT | BYTE_CARRIED))
                return;
    Arena scratch = {0};
    SnipList tokens[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++)
        add_tokens(&tokens[side], &scratch, sheet[side], span[side].start, span[side].end);
    keep_common(draft, &scratch, sheet, tokens, BYTE_KEPT);
    arena_release(&scratch);
}

/* Most members are the same bytes with the same comment, and are neither lexed nor parsed. */
static bool keep_if_equal(DiffDraft *draft, const Member *const member[2])
{
    Sheet *sheet[2];
    TextSpan span[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        sheet[side] = sheet_of(draft, side, member[side]);
        span[side] = (TextSpan){member[side]->comment_offset, member[side]->end};
    }
    const uint32_t length = span[BEFORE].end - span[BEFORE].start;
    const bool equal = length == span[AFTER].end - span[AFTER].start &&
                       memcmp(sheet[BEFORE]->file->text + span[BEFORE].start,
                              sheet[AFTER]->file->text + span[AFTER].start, length) == 0;
    if (equal)
        keep_spans(draft->arena, sheet, span);
    return equal;
}

/* The pair of the nearest statement around it that has one; or NULL. */
static const StatementPair *enclosing_pair(const Mapping *mapping, Side side, const Statement *statement)
{
    for (const Statement *outer = statement->parent; outer; outer = outer->parent)
        if (mapping->pair_of[side][outer->index])
            return mapping->pair_of[side][outer->index];
    return NULL;
}

/* A block that is new or gone has a header to show it. For any other, no token tells. */
static void note_changed_blocks(const DiffDraft *draft, const CodePair *code)
{
    const Member *member = code->unit[AFTER]->member;
    if (!code->mapping || !member_language(member)->has_significant_layout)
        return;
    const Sheet *sheet = sheet_of(draft, AFTER, member);
    FOR_EACH (pair, code->mapping->pairs) {
        const Statement *const *statement = (*pair)->statement;
        if (enclosing_pair(code->mapping, BEFORE, statement[BEFORE]) !=
            enclosing_pair(code->mapping, AFTER, statement[AFTER]))
            sheet_line_at(sheet, node_span(member, statement[AFTER]->node).start)->changes_block = true;
    }
    FOR_EACH (nested, code->nested)
        note_changed_blocks(draft, &(*nested)->code);
}

static void link_unit(DiffDraft *draft, Unit *old)
{
    bool is_copied = old->pairs.count > 0;
    Arena scratch = {0};
    FOR_EACH (pair, old->pairs) {
        Unit *const *unit = (*pair)->code.unit;
        const Member *const member[2] = {old->member, unit[AFTER]->member};
        if (unit[AFTER]->host || member[AFTER]->is_implied || keep_if_equal(draft, member))
            continue;
        is_copied = false;
        keep_own_tokens(draft, &scratch, unit, (const Statement *[]){NULL, NULL}, BYTE_KEPT);
        keep_comments(draft, member, BYTE_KEPT);
        note_changed_blocks(draft, &(*pair)->code);
    }
    const PlacedPairList pairs =
        is_copied ? (PlacedPairList){0} : unit_statement_pairs(&scratch, draft->detection->comparison, old);
    const Unit *visited = NULL;
    FOR_EACH (pair, pairs) {
        if (pair->unit[BEFORE] != old)
            continue;
        const bool stays = pair->route == ROUTE_OWN || (pair->route == ROUTE_REWRITTEN && !old->relocated &&
                                                        !pair->unit[AFTER]->relocated);
        keep_own_tokens(draft, &scratch, pair->unit, pair->pair->statement, stays ? BYTE_KEPT : BYTE_CARRIED);
        if (!stays && visited != pair->unit[AFTER]) {
            visited = pair->unit[AFTER];
            keep_comments(draft, (const Member *[]){old->member, visited->member}, BYTE_CARRIED);
        }
    }
    arena_release(&scratch);
}

static void link_headers(DiffDraft *draft, const Class *old)
{
    const Type *type[2] = {old->type, old->partner->type};
    Arena scratch = {0};
    Sheet *sheet[2];
    SnipList tokens[2] = {{0}, {0}};
    for (Side side = BEFORE; side <= AFTER; side++) {
        const Member *header = &type[side]->header;
        sheet[side] = sheet_of(draft, side, header);
        add_tokens(&tokens[side], &scratch, sheet[side], header->offset, header->end);
        if (type[side]->end > header->end && type[side]->file->text[type[side]->end - 1] == '}')
            add_tokens(&tokens[side], &scratch, sheet[side], type[side]->end - 1, type[side]->end);
    }
    keep_common(draft, &scratch, sheet, tokens, BYTE_KEPT);
    keep_comments(draft, (const Member *[]){&type[BEFORE]->header, &type[AFTER]->header}, BYTE_KEPT);
    arena_release(&scratch);
}

static void claim_member(Sheet *sheet, const Member *member)
{
    if (member->end <= member->offset || member->is_implied)
        return;
    sheet_note(sheet, (TextSpan){member->comment_offset, member->end}, BYTE_IN_MEMBER);
    sheet->bytes[member->comment_offset] |= BYTE_BOUNDARY;
    const SheetLine *last = sheet_line_at(sheet, member->end - 1);
    for (SheetLine *line = sheet_line_at(sheet, member->comment_offset); line <= last; line++)
        line->member = line->member ? line->member : member;
}

static void claim_members(Sheet *sheet)
{
    FOR_EACH (type, sheet->file->types) {
        claim_member(sheet, &type->header);
        FOR_EACH (member, type->members)
            claim_member(sheet, member);
    }
}

static void link_rest(DiffDraft *draft, Sheet *const sheet[2])
{
    Arena scratch = {0};
    SnipList rest[2];
    for (Side side = BEFORE; side <= AFTER; side++)
        rest[side] = loose_text(&scratch, sheet[side], (TextSpan){0, sheet[side]->file->length});
    keep_common(draft, &scratch, sheet, rest, BYTE_KEPT);
    arena_release(&scratch);
}

void link_tokens(DiffDraft *draft)
{
    const Comparison *comparison = draft->detection->comparison;
    for (Side side = BEFORE; side <= AFTER; side++)
        FOR_EACH (file, comparison->files[side])
            claim_members(sheet_at(draft, side, (*file)->path));
    FOR_EACH (class, comparison->classes[BEFORE]) {
        if ((*class)->partner)
            link_headers(draft, *class);
        FOR_EACH (unit, (*class)->units)
            if (!(*unit)->member->is_implied)
                link_unit(draft, *unit);
    }
    FOR_EACH (pair, draft->pairs)
        if ((*pair)->sheet[BEFORE] && (*pair)->sheet[AFTER])
            link_rest(draft, (*pair)->sheet);
}
