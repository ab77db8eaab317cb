/* The methods that a change adds, removes or edits, found by the scan and the lexer alone. `similar` and
 * `--across` both start from these. Every text here is valid UTF-8, so it survives a trip through JSON. */
#pragma once

#include "base/table.h"
#include "model/reader.h"

/* Lines and columns as in a Location. */
typedef struct Extent {
    uint32_t start_line, end_line, start_column, end_column;
} Extent;

/* A class in one version of its file. */
typedef struct ClassSite {
    const char *path;
    const char *name; /* qualified */
    Extent extent;
    bool is_interface;
    bool whole; /* it is on only this side of its file's change */
} ClassSite;

typedef struct MethodVersion {
    const ClassSite *owner;
    const char *name;
    Extent extent;
    uint64_t place; /* hash of its path, class, name and parameters: what an edit keeps */
    uint64_t code;  /* hash of its tokens */
    /* LexedMethods says which of these two are made. */
    const char *text; /* its tokens, with no comments or layout */
    const struct MethodTokens *tokens;
    uint32_t token_count;
    bool is_constructor;
} MethodVersion;

/* An edit has both sides, with one place and different code. */
typedef struct MethodChange {
    const MethodVersion *before, *after;
    bool doubtful; /* a syntax error, or a comparison that failed, may hide the missing side */
    /* Of a removal or an addition in a ledger, what the commit's own comparison makes of it: the place of the
     * method that it is paired with, or its own if it was inlined or extracted. Else 0. */
    uint64_t counterpart;
} MethodChange;

typedef LIST(MethodChange) MethodChangeList;

/* The methods lexed so far, so that the same bytes are lexed once. Zero `by_bytes` to begin. */
typedef struct LexedMethods {
    Arena *arena;
    bool with_text, with_trigrams;
    bool with_old_sites; /* else a `before` has no owner and no extent */
    Table by_bytes;
} LexedMethods;

/* Appends what differs between two versions of a file, of which one may be NULL. It lies in `arena` and in
 * that of `lexed`. */
void method_changes_between(MethodChangeList *out, Arena *arena, LexedMethods *lexed,
                            const SourceFile *before, const SourceFile *after);

/* By the path of its file. */
const Language *version_language(const MethodVersion *version);
