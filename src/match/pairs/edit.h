/* What changed within a pair of members and the helpers that their code went to or came from: the
 * statements with no equal on the other side. Most searches for small refactorings need look at no others. */
#pragma once

#include "match/pairs/pairs.h"

/* A statement that was added, removed or changed. */
typedef struct ChangedStatement {
    const Statement *statement;
    Unit *unit;
    const StatementPair *pair; /* its likest pair, or NULL */
} ChangedStatement;

typedef LIST(ChangedStatement) ChangedStatementList;

struct MemberEdit {
    const Comparison *comparison;
    Aligner *aligner; /* with the arena and budget of the searches that use it; NULL once matching is done */
    WeighingLog *log; /* likewise */
    UnitPair *pair;
    ChangedStatementList changed[2]; /* the member's in source order, then each helper's */
    Table pairs[2];                  /* for edit_pairs_of, where a helper's mapping has the statement */
    Table partners[2];               /* by Variable: the variables that it is paired with */
    Table values[2];                 /* by Variable: the Term that it stands for */
};

/* The pair must have a mapping, and its variables must be paired. */
MemberEdit *edit_of(const Comparison *comparison, Aligner *aligner, UnitPair *pair);
/* A statement's pairs in all the mappings. */
PointerList edit_pairs_of(const MemberEdit *self, Side side, const Statement *statement);
/* Its likest pair, or NULL. */
const StatementPair *edit_pair_of(const MemberEdit *self, Side side, const Statement *statement);
/* Records that the variable on `side` names a value, which `use` spells out on the other. */
void edit_add_value(const MemberEdit *self, Side side, Binding binding, const StatementPair *use);
/* The member or helper on that side that holds the statement. */
Unit *edit_unit_of(const MemberEdit *self, Side side, const Statement *statement);
/* For a variable, the node is its whole declaration. */
CodeSite changed_site(const ChangedStatement *self);
/* The statement's partner, or NULL. */
const Statement *changed_partner(const ChangedStatement *self);
/* What a term of a changed statement is linked to, or NULL. */
const Term *changed_linked(const ChangedStatement *self, const Term *term);

/* Whether one of two names is a local or a parameter, whose partner has the other name. */
bool edit_are_partners(const MemberEdit *self, const Term *before, const Term *after);
/* Equal but for casts, renames, and variables that stand for what the other side spells out. */
bool edit_same(const MemberEdit *self, const Term *before, const Term *after);
/* The same, with `term` on `side`. */
bool edit_same_from(const MemberEdit *self, Side side, const Term *term, const Term *other);

/* A variable on `side` that is paired with none. NULL is none. */
static inline bool edit_is_lone(const MemberEdit *self, Side side, const Variable *variable)
{
    return variable && !table_first(&self->partners[side], pointer_key(variable));
}
