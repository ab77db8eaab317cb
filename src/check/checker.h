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
    Table dissolved;     /* by Member: helpers and constants whose code was compared where it is used */
    Table taken_by_name; /* by Unit: see FormDiff */
    Table disturbed;     /* names that may mean something else now; each value is the name's text */
    NameList disturbed_names;
    Table sought; /* names for which the untouched files have been searched one by one */
} Checker;

/* Either place may be zeroed. `detail` may be NULL. */
void checker_add(Checker *self, ChangeKind kind, RefactoringType type, Place before, Place after,
                 const char *detail);
bool mentions_disturbed(const Checker *self, const Member *member);

/* members.c */

/* Whether it stayed in its class, and got wider access for code that left. */
bool is_opened_for_moved_code(const Checker *self, const Member *before, const Member *after);
/* Two versions of a member or of a type's header; or one, twice, from an untouched file. */
void check_members(Checker *self, const Member *before, const Member *after);
/* The whole is compared with its parts, one after another. */
void check_method_group(Checker *self, const MethodGroup *group);

/* overriding.c */

bool member_is_moved(const Checker *self, const Member *before, const Member *after);
/* On either side. Both are types of changed files. */
bool type_inherits(Checker *self, const Type *type, const Type *ancestor);
/* From 0 for private to 3 for public. */
int access_rank(unsigned modifiers);
void check_overriding(Checker *self, const Member *before, const Member *after);
/* Whether it overrides a method of a class that only its side has. */
bool overrides_lone_method(Checker *self, Side side, const Member *member);
/* Does in one search what may_be_overridden would do for each. */
void read_overriders(Checker *self, MemberList methods);
/* Searches the whole project. */
bool may_be_overridden(Checker *self, Side side, const Member *method);
/* Whether one of the two methods is static and the other not, and no call can tell. */
bool may_change_static(Checker *self, const Member *before, const Member *after);
/* Why a member that only one side has may be used without being named; or NULL. `type` would accept that. */
const char *hidden_callers(RefactoringType *type, Checker *self, const Unit *unit);

/* allowance.c */

/* Gives each difference the type of the rewrite that accounts for it, and adds the edits made within one. */
void account_for_rewrites(Checker *self);

/* classes.c */

/* Added and removed classes and members, the order of initialisation, and moves. */
void check_structure(Checker *self);
/* For a pair that stayed in its class. */
void check_exchange(Checker *self, const UnitPair *pair);
/* Whether that will list it as added or removed, whatever is allowed. */
bool class_is_listed_whole(Checker *self, const Class *class);

/* files.c */

/* Syntax errors, imports of what is gone, and code outside any class. */
void check_files(Checker *self);
/* Of a file on the new side. */
void check_imports(Checker *self, const SourceFile *file);
bool same_imports(const SourceFile *before, const SourceFile *after);
