/* What the steps of a check share. */
#pragma once

#include "check/difference.h"
#include "check/referent.h"

typedef struct Checker {
    Arena *arena;
    Project project;
    Budget budget;
    const CheckOptions *options;
    Detection *detection;
    DifferenceList differences;
    Table dissolved;     /* by Unit: helpers and constants whose code was compared where it is used */
    Table taken_by_name; /* by Unit: see FormDiff */
    Table disturbed;     /* names that may mean something else now; each value is the name's text */
    NameList disturbed_names;
} Checker;

/* Either place may be zeroed. `detail` may be NULL. */
void checker_add(Checker *self, ChangeKind kind, RefactoringType type, Place before, Place after,
                 const char *detail);

/* members.c */

/* Two versions of a member or of a type's header; or one, twice, from an untouched file. */
void check_members(Checker *self, const Member *before, const Member *after);
/* Whether a helper or constant, which only one side has, is fully accounted for. */
bool unit_is_dissolved(Checker *self, Unit *unit);

/* classes.c */

/* Added and removed classes and members, the order of initialisation, and moves. */
void check_structure(Checker *self);
/* Whether that will list it as added or removed, whatever is allowed. */
bool class_is_listed_whole(Checker *self, const Class *class);

/* files.c */

/* Syntax errors, imports of what is gone, and code outside any class. */
void check_files(Checker *self);
/* Of a file on the new side. */
void check_imports(Checker *self, const SourceFile *file);
bool same_imports(const SourceFile *before, const SourceFile *after);
