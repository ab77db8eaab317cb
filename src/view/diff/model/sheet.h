/* What the steps that make a CodeDiff share. A sheet is one version of one file with notes on its bytes and
 * lines. A byte counts as changed until a step finds its equal, so what no step knows about is shown. */
#pragma once

#include "view/diff/model/code_diff.h"
#include "view/diff/model/subsequence.h"

/* Beside a syntax class of ByteMark, which is 0 until the byte is lexed. */
typedef enum ByteNote {
    BYTE_KEPT = 1 << 3,    /* the partner of its member or file has its equal */
    BYTE_CARRIED = 1 << 4, /* a helper or another member has */
    BYTE_IN_MEMBER = 1 << 5,
    BYTE_BOUNDARY = 1 << 6, /* lexing may start here */
} ByteNote;

typedef struct Sheet Sheet;
typedef struct SheetLine SheetLine;

/* Two lines that share tokens. */
typedef struct LineLink {
    SheetLine *other;
    uint32_t weight;
    ByteNote route; /* BYTE_KEPT or BYTE_CARRIED */
    struct LineLink *next;
} LineLink;

typedef LIST(const Unexplained *) EntryRefList;

struct SheetLine {
    Sheet *sheet;
    uint32_t start, end; /* without the line break */
    LineLink *links;
    const Member *member;    /* the first member or class header that it holds a part of, or NULL */
    Unit *opens;             /* a paired member that starts here, with its comment */
    SheetLine *shown_beside; /* of an old line: the new one that it is shown with, away from its own place */
    FindingRefList findings;
    EntryRefList entries; /* of the verdict, that are to be told here */
    bool in_entry;        /* within an entry that may be about another line, or feeding one: never dimmed */
    bool is_kept_whole;   /* known to be, as most lines are; this spares a look at each byte */
    bool is_unexplained;
    bool changes_block; /* indentation took its statement into or out of a block that both sides have */
    bool is_selected;
};

struct Sheet {
    const SourceFile *file;
    Side side;
    uint8_t *bytes;
    LIST(SheetLine) lines;
    bool is_unverified; /* `check` could not judge it */
};

typedef struct SheetRow {
    SheetLine *line[2];
    bool in_chain;     /* the two lines are paired within partners, in their order */
    bool is_moved;     /* its old line belongs elsewhere */
    bool opens_member; /* the first row of a member that moved */
} SheetRow;

typedef struct SheetPair {
    Sheet *sheet[2]; /* either may be NULL */
    LIST(SheetRow) rows;
    DiffFile file;
} SheetPair;

typedef struct DiffDraft {
    Arena *arena; /* for all but the result */
    Arena *result;
    Detection *detection;
    const DiffOptions *options;
    LIST(SheetPair *) pairs;
    Table sheets[2], pairs_by_path[2]; /* by the hash of the path */
} DiffDraft;

/* sheet.c */

Sheet *sheet_add(DiffDraft *draft, Side side, const SourceFile *file);
/* NULL if there is none. */
Sheet *sheet_at(const DiffDraft *draft, Side side, const char *path);
Sheet *sheet_of(const DiffDraft *draft, Side side, const Member *member);
/* Either path may be NULL. A file that has no sheets is only listed. */
SheetPair *sheet_pair_add(DiffDraft *draft, const char *before, const char *after);
SheetPair *sheet_pair_at(const DiffDraft *draft, Side side, const char *path);
SheetLine *sheet_line_at(const Sheet *self, uint32_t offset);
void sheet_note(Sheet *self, TextSpan span, unsigned notes);
/* Gives each byte its syntax class, unless it has one. */
void sheet_lex(Sheet *self, TextSpan span);
Snip sheet_snip(const Sheet *self, uint32_t start, uint32_t end);
/* Words, and each other character but white space, whatever the language makes of them. */
SnipList sheet_words(Arena *arena, const Sheet *self, TextSpan span);
/* Whether a byte that is no white space has none of these notes. With 0, whether there is any such byte. */
bool span_lacks(const Sheet *self, TextSpan span, unsigned notes);

static inline uint32_t line_number(const SheetLine *self)
{
    return (uint32_t)(self - self->sheet->lines.items) + 1;
}

static inline bool line_lacks(const SheetLine *self, unsigned notes)
{
    return !(self->is_kept_whole && notes & BYTE_KEPT) &&
           span_lacks(self->sheet, (TextSpan){self->start, self->end}, notes);
}

/* The line that shares most with it, or NULL. */
SheetLine *line_partner(const SheetLine *self);
/* Notes the tied snips with `route`, and links their lines. */
void keep_snips(Arena *arena, Sheet *const sheet[2], const SnipList snips[2], TieList ties, ByteNote route);
void link_lines(Arena *arena, SheetLine *const line[2], uint32_t weight, ByteNote route);
/* For two spans of equal text. */
void keep_spans(Arena *arena, Sheet *const sheet[2], const TextSpan span[2]);

/* The node's text. A variable's has its share of the declaration. */
TextSpan node_span(const Member *member, const Node *node);
/* The same, up to where its body begins. */
TextSpan node_head(const Member *member, const Node *node);

/* tokens.c */

/* Finds the tokens, comments and imports that were kept. */
void link_tokens(DiffDraft *draft);
/* The same for two statements that only `check` takes for one. It leaves them if either has a partner. */
void link_lone_statements(DiffDraft *draft, Sheet *const sheet[2], const TextSpan span[2]);

/* labels.c */

void label_lines(DiffDraft *draft);
/* As in "Rename Method total → sum". */
const char *finding_label(Arena *arena, const Finding *finding);

/* entries.c */

void place_entries(DiffDraft *draft, CodeDiff *out);

/* rows.c */

void lay_out_rows(DiffDraft *draft, SheetPair *pair);

/* hunks.c */

/* Every pair must be laid out. */
void make_hunks(const DiffDraft *draft, SheetPair *pair);
const char *entry_text(Arena *arena, const Unexplained *entry);

/* origins.c */

/* The pair must be laid out, and have a new sheet. */
FileOrigins list_origins(const DiffDraft *draft, const SheetPair *pair);

/* statements.c */

StatementPlacesList list_statements(const DiffDraft *draft);
