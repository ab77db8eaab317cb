/* The edits that turn one matched statement into the other. Each is the smallest whole expression that was
 * rewritten; code that it keeps may hold other edits. */
#pragma once

#include "detect/types/pieces.h"

typedef enum Category {
    EDIT_RENAME_VARIABLE,
    EDIT_SIMILAR_TYPE,
    EDIT_DIFFERENT_TYPE,
    EDIT_ADD_OR_REMOVE_CALL,
    EDIT_RENAME_CALL,
    EDIT_CALL_ARGUMENTS,
    EDIT_WRAP,
    EDIT_RECEIVER,
    EDIT_CAST,
    EDIT_CREATION_TO_CALL,
    EDIT_CREATION_ARGUMENTS,
    EDIT_CREATION,
    EDIT_INTRODUCE_LITERAL,
    EDIT_NUMBER,
    EDIT_STRING,
    EDIT_ANONYMOUS_CLASS,
    EDIT_OTHER,
} Category;

const char *category_name(Category category);

typedef struct ExpressionEdit {
    Category category; /* any change of a written type is EDIT_DIFFERENT_TYPE here */
    const Term *term[2];
    KeptPartList kept;
    StatementSpan pieces[2]; /* zeroed unless the rewrite splits or merges statements */
    /* A cast on an argument is a mapping of the call, and an adaptation of the argument. */
    bool is_invocation;
    bool is_adaptation;
    bool is_replacement; /* the new code only stands in the old one's place */
} ExpressionEdit;

typedef LIST(ExpressionEdit) ExpressionEditList;

/* A pair of statements that differ. */
typedef struct EditedStatement {
    Differ differ;
    const StatementPair *pair;
    ExpressionEditList edits;
} EditedStatement;

/* The differ's `unit` has the members that hold the statements: those of its `edit`, or their helpers. If it
 * has `known` terms, only these are compared. For `paired`, see note_pairs. */
EditedStatement statement_edits(Differ differ, const Table *paired, const StatementPair *pair);
