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

/* The part of a statement in which the two sides differ. */
typedef struct Focus {
    const Location *at;  /* NULL if it is no smaller part, or the side has none */
    const char *reading; /* what it comes to once helpers and variables are substituted; NULL without `at` */
} Focus;

/* Further code in which the same edit shows, as in each of the copies that one helper replaced. */
typedef struct Repeat {
    Side side;
    const Location *at;
} Repeat;

typedef struct Unexplained {
    ChangeKind kind;
    RefactoringType refactoring; /* the type that would accept it if allowed, or NO_REFACTORING */
    const char *detail;          /* or NULL */
    /* Either may be NULL. `code_element` is the code as written, and `description` names what holds it. */
    const Location *before, *after;
    /* Without `after`, check_change gives the point of the new version to show it at; NULL in a deleted file.
     */
    const Location *gap;
    Focus focus[2];
    LIST(Repeat) repeats;
    uint32_t group; /* from 1, in the list's order; entries with one cause share it */
    /* It lasts while the entry's code and what holds it stay the same. NULL where code was not read. */
    const char *id;
} Unexplained;

enum {
    ENTRY_ID_LENGTH = 16
};

typedef struct CheckOptions {
    Limits limits;
    unsigned threads; /* see CompareOptions */
    bool allowed[REFACTORING_TYPE_COUNT];
    Table reviewed;            /* by the hash of an entry's id: those that the user has accepted */
    WordFilters *word_filters; /* for a caller that checks many commits; or NULL */
} CheckOptions;

/* Plain data in the caller's arena. */
typedef struct Verdict {
    Analysis analysis;
    LIST(Unexplained) unexplained; /* by path and line */
    uint32_t accepted;             /* changes that are not listed because their type is allowed */
    uint32_t reviewed;             /* entries that are not listed because their ids are accepted */
    uint32_t groups;
} Verdict;

/* Returns false if a file cannot be read. */
bool check_change(Verdict *out, Arena *arena, SourceReader *reader, const Change *change,
                  const CheckOptions *options, Error *error);
/* The same on a comparison that the caller has. It adds to `out`, and leaves its analysis alone. */
bool check_comparison(Verdict *out, Arena *arena, Detection *detection, const CheckOptions *options,
                      Error *error);
