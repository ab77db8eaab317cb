#include "view/diff/model/sheet.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

Sheet *sheet_add(DiffDraft *draft, Side side, const SourceFile *file)
{
    Arena *arena = draft->arena;
    Sheet *self = ARENA_NEW(arena, Sheet);
    *self = (Sheet){.file = file, .side = side, .bytes = arena_alloc(arena, file->length + 1)};
    self->lines.capacity = file_position(file, file->length).line;
    self->lines.items = ARENA_ARRAY(arena, SheetLine, self->lines.capacity);
    for (uint32_t start = 0; start < file->length;) {
        const char *line_break = memchr(file->text + start, '\n', file->length - start);
        const uint32_t end = line_break ? (uint32_t)(line_break - file->text) : file->length;
        LIST_PUSH(arena, &self->lines, (SheetLine){.sheet = self, .start = start, .end = end});
        start = end + 1;
    }
    table_add(&draft->sheets[side], arena, name_of(file->path).hash, self);
    return self;
}

Sheet *sheet_at(const DiffDraft *draft, Side side, const char *path)
{
    return table_first(&draft->sheets[side], name_of(path).hash);
}

Sheet *sheet_of(const DiffDraft *draft, Side side, const Member *member)
{
    return sheet_at(draft, side, member->owner->file->path);
}

static const char *status_of(const char *const path[2])
{
    if (!path[BEFORE] || !path[AFTER])
        return path[BEFORE] ? "removed" : "added";
    return g_str_equal(path[BEFORE], path[AFTER]) ? "modified" : "renamed";
}

SheetPair *sheet_pair_add(DiffDraft *draft, const char *before, const char *after)
{
    SheetPair *pair = ARENA_NEW(draft->arena, SheetPair);
    for (Side side = BEFORE; side <= AFTER; side++) {
        const char *path = side == BEFORE ? before : after;
        pair->file.path[side] = text_copy(draft->result, path);
        pair->sheet[side] = path ? sheet_at(draft, side, path) : NULL;
        pair->file.is_read |= pair->sheet[side] != NULL;
        if (path)
            table_add(&draft->pairs_by_path[side], draft->arena, name_of(path).hash, pair);
    }
    pair->file.status = status_of(pair->file.path);
    LIST_PUSH(draft->arena, &draft->pairs, pair);
    return pair;
}

SheetPair *sheet_pair_at(const DiffDraft *draft, Side side, const char *path)
{
    return table_first(&draft->pairs_by_path[side], name_of(path).hash);
}

SheetLine *sheet_line_at(const Sheet *self, uint32_t offset)
{
    SheetLine *first = self->lines.items;
    for (uint32_t count = self->lines.count; count > 1; count -= count / 2)
        first += first[count / 2].start <= offset ? count / 2 : 0;
    return first;
}

void sheet_note(Sheet *self, TextSpan span, unsigned notes)
{
    for (uint8_t *byte = self->bytes + span.start, *end = self->bytes + span.end; byte < end; byte++)
        *byte |= notes;
}

static ByteMark syntax_of(const SourceFile *file, Lexeme lexeme)
{
    const TokenKind kind = lexeme.kind == LEXEME_WORD      ? file->language->word_kind(file->text, lexeme)
                           : lexeme.kind == LEXEME_LITERAL ? TOKEN_LITERAL
                                                           : TOKEN_SYMBOL;
    return kind == TOKEN_KEYWORD ? MARK_KEYWORD : kind == TOKEN_LITERAL ? MARK_LITERAL : MARK_PLAIN;
}

static void set_syntax(Sheet *self, uint32_t start, uint32_t end, ByteMark syntax)
{
    for (uint32_t at = start; at < end; at++)
        self->bytes[at] = (uint8_t)((self->bytes[at] & ~MARK_SYNTAX) | syntax);
}

void sheet_lex(Sheet *self, TextSpan span)
{
    uint32_t at = span.start;
    while (at < span.end && self->bytes[at] & MARK_SYNTAX)
        at++;
    if (at == span.end)
        return;
    while (at > 0 && !(self->bytes[at] & BYTE_BOUNDARY))
        at--;
    while (at < span.end) {
        const Lexeme lexeme = self->file->language->lexeme_at(self->file->text, at);
        set_syntax(self, at, lexeme.start, MARK_COMMENT);
        if (lexeme.kind == LEXEME_END)
            return;
        set_syntax(self, lexeme.start, lexeme.end, syntax_of(self->file, lexeme));
        at = lexeme.end;
        self->bytes[at] |= BYTE_BOUNDARY;
    }
}

Snip sheet_snip(const Sheet *self, uint32_t start, uint32_t end)
{
    return (Snip){hash_bytes(self->file->text + start, end - start), start, end};
}

SnipList sheet_words(Arena *arena, const Sheet *self, TextSpan span)
{
    const char *text = self->file->text;
    SnipList words = {0};
    for (uint32_t start = span.start, end = 0; start < span.end; start = end) {
        end = start + 1;
        while (end < span.end && is_identifier_byte(text[start]) && is_identifier_byte(text[end]))
            end++;
        if (!g_ascii_isspace(text[start]))
            LIST_PUSH(arena, &words, sheet_snip(self, start, end));
    }
    return words;
}

bool span_lacks(const Sheet *self, TextSpan span, unsigned notes)
{
    for (uint32_t at = span.start; at < span.end; at++)
        if (!(self->bytes[at] & notes) && !g_ascii_isspace(self->file->text[at]))
            return true;
    return false;
}

SheetLine *line_partner(const SheetLine *self)
{
    const LineLink *best = self->links;
    for (const LineLink *link = best; link; link = link->next)
        if (link->weight >= best->weight)
            best = link;
    return best ? best->other : NULL;
}

void link_lines(Arena *arena, SheetLine *const line[2], uint32_t weight, ByteNote route)
{
    for (Side side = BEFORE; side <= AFTER; side++) {
        LineLink *link = line[side]->links;
        if (!link || link->other != line[other_side(side)] || link->route != route) {
            link = ARENA_NEW(arena, LineLink);
            *link = (LineLink){.other = line[other_side(side)], .route = route, .next = line[side]->links};
            line[side]->links = link;
        }
        link->weight += weight;
    }
}

void keep_snips(Arena *arena, Sheet *const sheet[2], const SnipList snips[2], TieList ties, ByteNote route)
{
    SheetLine *line[2] = {NULL, NULL};
    FOR_EACH (tie, ties) {
        for (Side side = BEFORE; side <= AFTER; side++) {
            const Snip *snip = &snips[side].items[tie->at[side]];
            sheet_note(sheet[side], (TextSpan){snip->start, snip->end}, route);
            if (!line[side] || snip->start < line[side]->start || snip->start > line[side]->end)
                line[side] = sheet_line_at(sheet[side], snip->start);
        }
        link_lines(arena, line, tie->weight, route);
    }
}

void keep_spans(Arena *arena, Sheet *const sheet[2], const TextSpan span[2])
{
    if (span[AFTER].start == span[AFTER].end)
        return;
    SheetLine *line[2];
    for (Side side = BEFORE; side <= AFTER; side++) {
        sheet_note(sheet[side], span[side], BYTE_KEPT);
        line[side] = sheet_line_at(sheet[side], span[side].start);
    }
    const SheetLine *last = sheet_line_at(sheet[AFTER], span[AFTER].end - 1);
    for (; line[AFTER] <= last; line[BEFORE]++, line[AFTER]++) {
        link_lines(arena, line, 1 + line[AFTER]->end - MAX(line[AFTER]->start, span[AFTER].start), BYTE_KEPT);
        for (Side side = BEFORE; side <= AFTER; side++)
            line[side]->is_kept_whole |=
                line[side]->start >= span[side].start && line[side]->end <= span[side].end;
    }
}

TextSpan node_span(const Member *member, const Node *node)
{
    TextSpan span = {node_start(node), node_end(node)};
    const Node *group = node->parent;
    if (node->kind == NODE_VARIABLE && group && group->kind == NODE_LOCALS) {
        span.start = node == node_child(group, ROLE_VARIABLE) ? node_start(group) : span.start;
        span.end = node + node->size == group + group->size ? node_end(group) : span.end;
    }
    return (TextSpan){member->offset + span.start, member->offset + span.end};
}

TextSpan node_head(const Member *member, const Node *node)
{
    TextSpan span = node_span(member, node);
    FOR_EACH_CHILD (child, node)
        if (node_is_nested_code(child) && child->tokens > node->tokens)
            return (TextSpan){span.start,
                              member->offset + child->tokens[-1].start + child->tokens[-1].length};
    return span;
}
