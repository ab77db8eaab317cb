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
    bool restructures; /* the change moves, renames, extracts or inlines something */
    /* A withdrawn method may have callers outside the project, so what no caller here runs still counts. */
    bool withdrew_api;
    DifferenceList differences;
    Table dissolved;     /* by Member: helpers and constants whose code was compared where it is used */
    Table dispatched;    /* by Member: methods that were compared for each class that has them */
    Table taken_by_name; /* by Unit: see FormDiff */
    Table disturbed;     /* names that may mean something else now; each value is the name's text */
    NameList disturbed_names;
    Table sought;     /* names for which the untouched files have been searched one by one */
    Table reimported; /* by two versions of a file: see reimported_names */
    Table fixtures;   /* by Type: a hash of what runs around its tests */
} Checker;

/* Either place may be zeroed. `detail` may be NULL. */
void checker_add(Checker *self, ChangeKind kind, RefactoringType type, Place before, Place after,
                 const char *detail);
/* Unless its type is allowed. */
bool difference_is_listed(const Checker *self, const Difference *difference);

static inline bool mentions_any(const Member *member, const Table *names)
{
    return text_mentions(member->owner->file->text + member->offset, member->end - member->offset, names)
        .text;
}

bool mentions_disturbed(const Checker *self, const Member *member);

/* access.c */

/* Whether its access differs, and may. */
bool may_change_access(Checker *self, const Member *before, const Member *after);

/* withdrawal.c */

/* Makes two lone helpers of each method whose code was divided anew between it and its callers, if that
 * could explain all the differences. Returns copies of the units as they were, for restore_pairs. */
UnitList withdraw_pairs(Checker *self);
void restore_pairs(Checker *self, UnitList copies);

/* members.c */

/* Two versions of a member or of a type's header; or one, twice, from an untouched file. */
void check_members(Checker *self, const Member *before, const Member *after);
/* The whole is compared with its parts, one after another. */
void check_method_group(Checker *self, const MethodGroup *group);

/* dispatch.c */

/* Drops the differences in methods whose code was divided anew among a family of classes, if each class does
 * the same as before. */
void check_dispatch(Checker *self);

/* overriding.c */

bool member_is_moved(const Checker *self, const Member *before, const Member *after);
/* Whether it went into another class, or out of one. */
bool is_renested(const Checker *self, const Type *before, const Type *after);
void check_overriding(Checker *self, const Member *before, const Member *after);
/* Whether it overrides a method of a class that only its side has. */
bool overrides_lone_method(Checker *self, Side side, const Member *member);
/* Reads, in one search, the untouched files that may override the methods or assign the fields. */
void read_users(Checker *self, MemberList members);
/* Whether a known member may make an object of the type. */
bool is_created(Project *project, Side side, const Type *type, bool anonymously);
/* Whether a member of a superclass reaches no objects but those that have it on the other side: its class is
 * never made itself, and each subclass has its own. */
bool reaches_same_objects(Checker *self, NameSite site);
/* Adds the untouched files that hold one of the names to the project's known types. */
void read_files_mentioning(Checker *self, NameList wanted);
bool declares_in_anonymous_class(const Member *member, Name name);
/* Among the files that have been read. */
bool is_overridden(Checker *self, Side side, const Member *method);
/* These three search the whole project. */
bool may_be_extended(Checker *self, Side side, const Type *type);
bool may_be_overridden(Checker *self, Side side, const Member *method);
/* Whether a collection of the project's has its own code for a method such as `forEach`. */
bool may_override_iteration(Checker *self, Side side, Name method);
/* Whether one of the two methods is static and the other not, and no call can tell. */
bool may_change_static(Checker *self, const Member *before, const Member *after);
/* Why a member that only one side has may be used without being named; or NULL. `type` would accept that. */
const char *hidden_callers(RefactoringType *type, Checker *self, const Unit *unit);

/* reflection.c */

/* Names that are read as text, and resources that are found by a class's package. */
void check_reflection(Checker *self, const Member *before, const Member *after);
/* Whether an annotation in its class holds the name, as `@MethodSource("cases")` does. */
bool is_quoted_by_other_method(Name name, NameSite method);
/* Whether a moved field is serialized, or mapped to a column, on one side only. */
bool is_stored_otherwise(Project *project, const Member *before, const Member *after);

/* allowance.c */

/* Gives each difference the type of the rewrite that accounts for it, and adds the edits made within one. */
void account_for_rewrites(Checker *self);

/* classes.c */

/* Added and removed classes and members, the order of initialisation, and moves. */
void check_structure(Checker *self);
/* Of the members that stayed in the class. */
bool class_keeps_order(const Class *class, bool counts_methods);
/* For a pair that stayed in its class. */
void check_exchange(Checker *self, const UnitPair *pair);
/* Whether it never runs and is no API, so that it may go while other code is restructured. Unless it is
 * private, the untouched files have yet to be searched for its name. */
bool unit_is_dead(Checker *self, Unit *unit);
/* Whether that will list it as added or removed, whatever is allowed. */
bool class_is_listed_whole(Checker *self, const Class *class);

/* files.c */

/* Syntax errors, imports of what is gone, and code outside any class. */
void check_files(Checker *self);
/* Of a file on the new side. */
void check_imports(Checker *self, const SourceFile *file);
bool same_imports(const SourceFile *before, const SourceFile *after);
/* The names by which a change of imports may reach code that stays the same: those that one version of the
 * file imports and the other does not, and the members that are declared with them. NULL stands for all. */
const Table *reimported_names(Checker *self, const SourceFile *before, const SourceFile *after);
