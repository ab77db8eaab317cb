/* Reads the text of a patch into what it does to each file. Whatever is not part of a diff, such as a
 * mail's headers and message, is passed over. */
#pragma once

#include "source/patch/omission.h"
#include "source/snapshot_internal.h"

#include <glib.h>

enum {
    MOST_PATCH_LINES = 3000000 /* of a patch, and of a file that it edits */
};

/* Without its line ending, so that CRLF and LF compare equal. */
typedef struct TextLine {
    const char *text;
    size_t length;
} TextLine;

typedef LIST(TextLine) TextLineList;

/* Mail programs and editors add and drop white space at the ends of lines. */
static inline TextLine line_trimmed(TextLine line)
{
    while (line.length > 0 && g_ascii_isspace(line.text[line.length - 1]))
        line.length--;
    return line;
}

/* Returns false past MOST_PATCH_LINES. */
bool split_lines(TextLineList *out, Arena *arena, Bytes text);

typedef struct HunkLine {
    char kind; /* ' ', '-' or '+' */
    TextLine content;
    uint32_t number;    /* in the patch */
    bool lacks_newline; /* it ends its file */
} HunkLine;

typedef struct Hunk {
    uint32_t old_start, old_count, new_start, new_count;
    uint32_t number; /* of its header in the patch */
    LIST(HunkLine) lines;
} Hunk;

typedef struct FilePatch {
    const char *old_path;       /* NULL if it creates the file */
    const char *new_path;       /* NULL if it removes the file */
    const char *given_names[2]; /* diff's, old and new, where they show no path in common; else NULL */
    uint32_t number;            /* of its first line in the patch */
    uint32_t diff;              /* which commit of a series it belongs to */
    bool is_move;               /* differing paths otherwise name one file, as in X.java.orig and X.java */
    bool is_copy;
    bool is_binary;
    ChildKind kind;
    LIST(Hunk) hunks;
} FilePatch;

/* diff -N names both sides even of a file that only the new one has. */
static inline bool starts_empty(const FilePatch *file)
{
    return file->hunks.count == 1 && file->hunks.items[0].old_start == 0;
}

typedef struct Patch {
    LIST(FilePatch) files;
    LIST(Omission) omissions;
} Patch;

/* It is relative, and has no "." or "..". */
bool path_leads_down(const char *path);

/* The result borrows from `text`, and its paths may lead anywhere: see roots.h. An error starts with the
 * line's number, as in "12: ". */
bool patch_read(Patch *out, Arena *arena, Bytes text, Error *error);
