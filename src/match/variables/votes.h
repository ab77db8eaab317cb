/* The evidence that two variables are one, and its weight. */
#pragma once

#include "match/methods/callers.h"
#include "match/rounds/rounds.h"
#include "match/variables/variable_traits.h"

/* Where two parameters of paired methods stand in their lists. */
typedef struct Seating {
    bool known;
    bool same_place;
    bool same_place_from_end;
    bool same_count;
    bool same_types;   /* the parameters that are left have the same types on both sides */
    bool only_of_type; /* no other parameter that is left has their type */
} Seating;

/* One variable in one pair of code. */
typedef struct VariableCandidate {
    Binding binding;
    Traits traits; /* filled on first use; zeroed for the field of a named class */
    bool traits_known;
    uint32_t linked;   /* how often it has any counterpart */
    uint32_t namesake; /* how often that is a variable of its name */
    uint32_t rank;     /* from 1, among the unpaired locals of its type; else 0 */
    bool type_remains; /* of an unpaired parameter: an unpaired one on the other side has its type */
    bool taken;
    struct Votes *first_votes; /* of an old one. Most have no others */
} VariableCandidate;

typedef struct Votes {
    VariableCandidate *of[2];
    StatementPairList uses;
    uint32_t count;      /* how often one took the other's place, declarations included */
    uint32_t equal_uses; /* the paired statements that use them, and differ only in names of variables */
    int declarations;    /* the likeness of their declarations, if those are paired */
    int definitions;     /* that of the best paired statement that gives both a value */
    int best_use;        /* that of the best paired statement that uses them */
    bool companions;     /* a statement lost the one, and its partner gained the other */
    bool only_choice;    /* every other variable of their kind keeps its name */
    Seating seating;
} Votes;

/* The code in which variables are being paired. */
typedef struct District {
    Scorer *scorer;
    const CallIndex *calls;
    const UnitPair *host;
    const Relocation *relocation; /* NULL for the host's own code */
    CodePair *code;
    /* These are filled on first use. */
    int *likeness;  /* of the code's better kept side; negative until then */
    Table *by_name; /* for each side: see variables_named */
} District;

static inline bool is_class_field(Binding binding)
{
    return binding.variable == binding.unit->syntax->field;
}

static inline const Variable *variable_on(const Votes *votes, Side side)
{
    return votes->of[side]->binding.variable;
}

/* The parameters and locals of that name, in the code on `side`. */
PointerList variables_named(const District *district, Side side, Name name);
/* From 0 to 100: how like `value` is what some call passes for the parameter, which is on `side`. */
int passed_likeness(const District *district, Side side, const Variable *parameter, const Term *value);
/* Whether they are locals of one name, whose declarations are paired. */
bool keeps_declaration(const Votes *votes);
/* CONVINCING or more if they are one variable. Unless keeps_declaration, their traits must be known. */
int score_votes(const District *district, const Votes *votes);
