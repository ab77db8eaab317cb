/* Uses of a name in files that are no source code: configuration, build files, notebooks and scripts. */
#pragma once

#include "check/checker.h"

/* A file of the new side that still names something which was renamed or moved. */
typedef struct OutsideUse {
    const char *path;
    uint32_t line;
    Name name;
} OutsideUse;

typedef LIST(OutsideUse) OutsideUseList;

/* One for each file. What is gone without a successor counts only if its name is in `far`. */
OutsideUseList find_outside_uses(Checker *checker, const Table *far);
