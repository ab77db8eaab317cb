/* The check of languages whose semantics the other steps do not know. It undoes nothing: code passes only
 * with the same trees and tokens in the same order, apart from renames whose every use the resolver confirms.
 */
#pragma once

#include "check/checker.h"

typedef struct StrictCheck {
    Checker *checker;
    /* Each value is the name's text. */
    Table renamed; /* old and new names of classes and members, and others that may mean something else now */
    Table old_names; /* of those that were renamed or are gone */
    Table keywords;  /* old and new names of parameters */
    Table callees;   /* the names by which the methods with those parameters are called */
    NameList sought; /* all of these */
} StrictCheck;

/* strict.c */

void check_strictly(Checker *checker, const Table *disturbed);

/* strict_code.c */

/* Two versions of a member or of a type's header; or one, twice, from an untouched file. */
void strict_compare_code(StrictCheck *self, const Member *before, const Member *after);

/* strict_names.c */

typedef struct NameDoubt {
    const char *reason; /* NULL if there is none */
    RefactoringType type;
} NameDoubt;

/* A token of a node's own, in both versions. */
typedef struct TokenUse {
    Scope scope[2];
    const Token *token[2];
} TokenUse;

/* Fills the tables. `disturbed` has the names that code with known semantics lost or gained. */
void strict_find_names(StrictCheck *self, const Table *disturbed);
/* For an identifier that is no variable's, or a literal. Without a doubt, it means the same on both sides. */
NameDoubt strict_use_doubt(StrictCheck *self, const TokenUse *use);
/* About what may call, or be hidden by, a member or a class that has or had one of the names. */
NameDoubt strict_declaration_doubt(StrictCheck *self, const Member *const member[2]);
/* Why code that is out of sight may know the member, or its parameters, by name; or NULL. */
const char *strict_hidden_users(StrictCheck *self, Side side, const Member *member);
bool strict_same_import(StrictCheck *self, const SourceFile *const file[2], const Import *const import[2]);
