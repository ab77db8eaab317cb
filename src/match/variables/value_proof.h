/* Proves that an expression is the whole value of a variable that only the other side has. */
#pragma once

#include "match/pairs/edit.h"

typedef LIST(const Statement *) StatementList;

/* One value that one variable is given. */
typedef struct Naming {
    const MemberEdit *edit;
    Side side;
    const ChangedStatement *definition;
    const Term *assignment; /* in the definition */
    const Variable *variable;
    const Term *value;               /* without its cast */
    bool copies_written;             /* the value is a variable that is assigned again */
    ChangedStatementList holders[2]; /* those that may spell the value: all, unless the edit is crowded */
    /* Of the variable, of the helpers' parameters that it is passed for, and of new variables that are made
     * from it. */
    NodeList reads;
    StatementList users;  /* that hold the reads */
    VariableList aliases; /* the variable and those parameters */
} Naming;

/* Where an expression stands. */
typedef enum ValuePlace {
    PLACE_OF_USE,     /* just where the variable is used */
    PLACE_USER,       /* elsewhere in the partner of a statement that uses it */
    PLACE_DEFINITION, /* in the partner of its definition */
    PLACE_UNPAIRED,   /* in a statement that has no partner */
    PLACE_ELSEWHERE,
} ValuePlace;

typedef struct Spelling {
    const Statement *statement;
    const Term *term;
    ValuePlace place;
} Spelling;

typedef enum ValueProof {
    PROOF_NONE,
    PROOF_EDITED,          /* the two are one call, with a small edit within it */
    PROOF_OTHER_ARGUMENTS, /* the two are one call, which gained or lost arguments */
    PROOF_SAME,
} ValueProof;

const Term *term_uncast(const Term *term);
/* From 0 to 100, with the other variables put back. `own` is on the variable's side. */
int naming_likeness(const Naming *self, const Term *own, const Term *other);
/* Whether the variable is given more than one value, not counting an initial null. */
bool naming_is_overwritten(const Naming *self);
/* Whether the variable is somewhere put to the same use as the expression. */
bool naming_is_used_as(const Naming *self, const Term *spelled);
/* Whether a statement that uses the variable assigns to the field that `target` names. */
bool naming_is_stored_in(const Naming *self, const Term *target);
/* Whether the other side gives the value to a variable too. */
bool naming_has_twin(const Naming *self);
ValueProof prove_spelling(const Naming *self, Spelling spelling);
