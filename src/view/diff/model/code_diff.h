/* A change as lines to show, with old code set beside the new code that it became, wherever that is. The
 * comparison says what belongs together, the detection gives the labels, and `check` says what is
 * unexplained: nothing is matched or judged here. All of it is plain data in the caller's arena. */
#pragma once

#include "check/verdict.h"

/* In rising order of the attention that a line needs. */
typedef enum Standing {
    STANDING_SAME,
    STANDING_EXPLAINED,   /* `check` accepts it, and a refactoring names it */
    STANDING_HARMLESS,    /* `check` accepts it, and none does: comments, imports, braces */
    STANDING_UNEXPLAINED, /* `check` lists it */
} Standing;

/* A byte's mark is one syntax class, perhaps with MARK_CHANGED. */
typedef enum ByteMark {
    MARK_PLAIN = 1,
    MARK_KEYWORD,
    MARK_LITERAL,
    MARK_COMMENT,
    MARK_SYNTAX = 7,
    MARK_CHANGED = 8,
} ByteMark;

typedef struct DiffLine {
    const char *path;
    uint32_t number;
    const char *text; /* the file's own bytes, without the line break */
    const uint8_t *marks;
    uint32_t length;
    Standing standing;
    bool is_edited;    /* some of its tokens are changed, and some are not */
    bool is_unchanged; /* it has its old text and place, whatever its standing */
} DiffLine;

typedef enum RemarkKind {
    REMARK_REFACTORING,
    REMARK_ROUTE, /* where the code came from, or went to */
    REMARK_UNEXPLAINED,
} RemarkKind;

typedef struct Remark {
    RemarkKind kind;
    const char *text;
    /* Of a route: the line at its other end. */
    Side side;
    const char *path;
    uint32_t line;
} Remark;

typedef LIST(Remark) RemarkList;

/* Two lines share a row only if the one became the other. A row with neither stands for old lines that are
 * shown at the place they went to. */
typedef struct DiffRow {
    const DiffLine *line[2];
    RemarkList remarks; /* they go above it */
    bool is_one_text;   /* it has two lines, and the old one would show nothing more */
} DiffRow;

typedef LIST(DiffRow) DiffRowList;

typedef struct DiffHunk {
    const char *title; /* the member or class of its first change, or "" */
    DiffRowList rows;
} DiffHunk;

typedef struct DiffFile {
    const char *path[2]; /* NULL on the side that lacks it */
    const char *status;  /* "added", "removed", "renamed", "modified" or "untouched" */
    bool is_read;        /* otherwise it is only listed */
    RemarkList remarks;  /* about the whole file */
    LIST(DiffHunk) hunks;
    uint32_t unexplained;  /* the verdict's entries in it */
    uint32_t layout_lines; /* those that differ only in white space, which no hunk is made for */
} DiffFile;

/* Either may be NULL. */
typedef struct StatementPlaces {
    const Location *side[2];
} StatementPlaces;

typedef LIST(StatementPlaces) StatementPlacesList;

typedef struct CodeDiff {
    LIST(DiffFile) files; /* those that were read and then the others, each in path order */
    RemarkList remarks;   /* about the whole change */
    Verdict verdict;      /* without its analysis */
    uint32_t refactorings;
    StatementPlacesList statements;
} CodeDiff;

enum {
    USUAL_CONTEXT = 3
};

typedef struct DiffOptions {
    CheckOptions check;
    uint32_t context; /* unchanged rows on each side of a change */
    bool only_unexplained;
    bool lists_statements;
    /* If the new side has any, the files and hunks show just these. A header stands for its whole class. */
    MemberList members[2];
} DiffOptions;

/* Returns NULL if a file cannot be read. */
const CodeDiff *code_diff_of(Arena *arena, Detection *detection, const DiffOptions *options, Error *error);

/* The old line that a new one still is, though it was moved, refactored or laid out anew. */
typedef struct LineOrigin {
    const char *path;
    uint32_t number;       /* 0 if the line is new, or really changed */
    bool is_laid_out_anew; /* the two have other text */
} LineOrigin;

typedef struct FileOrigins {
    const char *old_path; /* NULL if the file is new */
    LIST(LineOrigin) lines;
} FileOrigins;

/* For one of the comparison's new files. Fails if it, or another that is needed, cannot be read. */
bool file_origins(FileOrigins *out, Arena *arena, Detection *detection, const CheckOptions *options,
                  const char *path, Error *error);

static inline const char *diff_file_path(const DiffFile *self)
{
    return self->path[AFTER] ? self->path[AFTER] : self->path[BEFORE];
}

/* Its status, and what else its hunks do not show: "renamed from a/Cart.java, 2 lines differ only in layout".
 */
const char *diff_file_facts(Arena *arena, const DiffFile *self);
/* Whether changes are on both sides. */
bool hunk_has_both_sides(const DiffHunk *self);
Standing row_standing(const DiffRow *self);
/* The rows with removed lines moved up beside the added lines that follow them, to save room. */
DiffRowList rows_side_by_side(Arena *arena, DiffRowList rows);
