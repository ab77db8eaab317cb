/* What is left of a change once its refactorings are taken out. The matcher only proposes pairs; each is
 * then held to equal trees with equal meanings, and whatever is in doubt is unexplained. */
#pragma once

#include "check/words.h"
#include "detect/analysis.h"

typedef enum ChangeKind {
    KIND_STATEMENT,
    KIND_ADDED_STATEMENT,
    KIND_REMOVED_STATEMENT,
    KIND_ORDER,
    KIND_MEANING,
    KIND_DECLARATION,
    KIND_OVERRIDE,
    KIND_MOVE,
    KIND_ADDED_MEMBER,
    KIND_REMOVED_MEMBER,
    KIND_ADDED_CLASS,
    KIND_REMOVED_CLASS,
    KIND_FILE,
    KIND_UNPARSED,
    KIND_SKIPPED,
    KIND_UNREAD,
    KIND_COUNT,
} ChangeKind;

/* As in "added-statement". */
const char *change_kind_name(ChangeKind kind);
/* One sentence. */
const char *change_kind_meaning(ChangeKind kind);

#define NO_REFACTORING REFACTORING_TYPE_COUNT

typedef struct Unexplained {
    ChangeKind kind;
    RefactoringType refactoring; /* the type that would accept it if allowed, or NO_REFACTORING */
    const char *detail;          /* or NULL */
    /* Either may be NULL. `code_element` is the code as written, and `description` names what holds it. */
    const Location *before, *after;
} Unexplained;

typedef struct CheckOptions {
    Limits limits;
    bool allowed[REFACTORING_TYPE_COUNT];
    WordFilters *word_filters; /* for a caller that checks many commits; or NULL */
} CheckOptions;

/* Plain data in the caller's arena. */
typedef struct Verdict {
    Analysis analysis;
    LIST(Unexplained) unexplained; /* by path and line */
    uint32_t accepted;             /* changes that are not listed because their type is allowed */
} Verdict;

/* Returns false if a file cannot be read. */
bool check_change(Verdict *out, Arena *arena, SourceReader *reader, const Change *change,
                  const CheckOptions *options, Error *error);
/* The same on a comparison that the caller has. It adds to `out`, and leaves its analysis alone. */
bool check_comparison(Verdict *out, Arena *arena, Detection *detection, const CheckOptions *options,
                      Error *error);
