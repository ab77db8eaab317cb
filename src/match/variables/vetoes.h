/* What shows that two variables are different things, however many clues speak for them. */
#pragma once

#include "match/variables/votes.h"

enum {
    HEIRS_NAME = 80 /* the likeness of `endNodeId` and `endNode` */
};

typedef enum VariableClue {
#include "match/clues/variable.def"
    CLUE_COUNT
} VariableClue;

/* This holds even for two that have one name and one declaration, and needs no traits. */
bool have_other_roles(const District *district, const Votes *votes);
/* Whether the loop of one runs over the value of the other. */
bool are_element_and_collection(const Votes *votes);
/* The clues about their places need not be filled. */
bool are_told_apart(const District *district, const Votes *votes, const int clues[CLUE_COUNT]);
