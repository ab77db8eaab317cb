/* Whether an element that seems new had been removed earlier, and is only put back. */
#pragma once

#include "mine/life/forebear.h"

typedef struct Absence {
    Forebear last;     /* the element before its removal, and its edits since; zeroed if there is none */
    ContentId remover; /* the commit that removed it */
    int64_t time;      /* of that commit */
    ContentId holder;  /* its parent that has it */
} Absence;

/* `commit` has the element, and its parents do not. Goes back to the last version of the element's class
 * that has one of its name and parameters. That is the same element if its code is the same, or if `commit`
 * says that it reverts the removal. */
bool absence_find(Absence *out, Arena *arena, Miner *miner, const Commit *commit, const Sighting *element,
                  Error *error);
