/* Weighs the evidence that an expression spells out the value of a variable that only the other side has. */
#pragma once

#include "match/clues/clues.h"
#include "match/pairs/edit.h"

typedef LIST(const Statement *) StatementList;

/* One value that one variable is given. */
typedef struct Naming {
    const MemberEdit *edit;
    Side side;
    const ChangedStatement *definition;
    const Term *assignment; /* in the definition */
    const Variable *variable;
    const Term *value; /* without its cast */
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

const Term *term_uncast(const Term *term);
/* CONVINCING or more if the variable was extracted from the expression, or inlined into it. */
int score_spelling(const Naming *self, Spelling spelling);
