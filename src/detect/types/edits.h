/* The edits that turn one matched statement into the other, read from their alignment. */
#pragma once

#include "detect/findings/detector.h"
#include "detect/types/results.h"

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
    const Node *node[2];
    const Term *reach[2]; /* a variable in these lies on a path through the edit; NULL if none can */
    SourceList sources;   /* where both are calls */
    /* One change may be seen both in a call and in its argument. Each view lists it where it says most. */
    bool is_invocation;
    bool is_adaptation;
} ExpressionEdit;

typedef LIST(ExpressionEdit) ExpressionEditList;

/* A pair of statements that differ. */
typedef struct EditedStatement {
    const CodePair *code;
    const StatementPair *pair;
    ExpressionEditList edits;
} EditedStatement;

typedef LIST(EditedStatement) EditedStatementList;

/* What the parts of the analysis share. */
typedef struct TypeAnalysis {
    Detector *detector;
    Arena *result;
    Aligner aligner; /* with a budget of its own, so that refactorings do not depend on this analysis */
    EditedStatementList edited;
    Table edited_by_member; /* of the old side */
    Table edited_by_class;  /* the old side's outermost */
    Table old_classes;      /* by qualified name */
    Table listed;           /* keys of what the results hold */
} TypeAnalysis;

/* edits.c */
ExpressionEditList statement_edits(TypeAnalysis *analysis, const CodePair *code, const StatementPair *pair);

/* adaptations.c */
AdaptationList find_adaptations(TypeAnalysis *self, const Retyping *retyping);

/* type_pairs.c: fills `transformation` and `pairs`. */
void compare_types(TypeChange *out, TypeAnalysis *self, const SourceFile *const file[2],
                   const ResolvedType *const type[2]);
/* Whether the commit gave the first class the second's name. */
bool class_became(const TypeAnalysis *self, Name before, Name after);

/* import_changes.c: adds to the detector's retypings those that only an import makes. */
void find_import_changes(TypeAnalysis *self);

/* type_analysis.c */
Location span_location(Arena *arena, const Member *member, const Node *node);
const Class *outermost_class(const Unit *unit);
/* True the first time that it is given these nodes of these members under `key`. */
bool first_listing(TypeAnalysis *self, uint64_t key, Unit *const unit[2], const Node *const node[2]);
