/* The evidence that two classes are one. */
#pragma once

#include "match/rounds/rounds.h"

enum {
    COMMON_NAME = 40 /* members of one name in more classes than this tell nothing */
};

/* How much two classes' members of the same names are alike. */
typedef struct Overlap {
    int of_both;    /* from 0 to 100 */
    int of_smaller; /* likewise */
    int members;    /* that have a namesake, constructors aside */
} Overlap;

Overlap class_overlap(Scorer *self, const Class *before, const Class *after);
/* The same for the classes of one package, and for those of paired outer classes. */
uint64_t place_key(const Class *class);

/* Each gives CONVINCING or more if the two are one. */

/* For classes of one name, by their members alone. */
int clear_namesake_score(Scorer *self, const Class *before, const Class *after);
/* `choices` is how many unpaired classes the place with more of them has. */
int class_score(Scorer *self, Class *before, Class *after, uint32_t choices);
