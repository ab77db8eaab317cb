/* The calls by which a member reaches methods that the other side lacks, directly or through each other. */
#pragma once

#include "match/helpers/helpers.h"
#include "match/rounds/rounds.h"

typedef struct HelperCall {
    Unit *helper;
    Unit *caller;
    const Term *term;
    const Statement *site;        /* the member's own statement that leads to the call */
    const struct HelperCall *via; /* the call of `caller`, unless that is the member */
    uint32_t depth;
    bool receiver_fits; /* the helper is the caller's own or inherited, or the receiver's type declares it */
    bool receiver_clashes;  /* the receiver has a known type that seems to have no such method */
    int argument_fit;       /* from 0 to 100: how many arguments are known to have their parameter's type */
    bool was_weighed;       /* by an earlier round */
    bool leads_to_accepted; /* the helper calls another, which holds code of the member */
} HelperCall;

typedef LIST(HelperCall *) HelperCallList;

/* The methods of one side that may be helpers, for as long as no pair is added. */
typedef struct PossibleHelpers {
    HelperReach reach;
    Table by_name;
    uint64_t *names; /* for REACH_OWN_CLASS, by class: the label_bit of each name that may call one */
    bool has_function_objects; /* classes that only this side has, with one method */
} PossibleHelpers;

PossibleHelpers possible_helpers(Arena *arena, const Comparison *comparison, Side side, HelperReach reach);
/* Whether any of them is within the member's reach. */
bool may_call_helper(const PossibleHelpers *helpers, const Unit *member);
/* Outer calls come first. */
HelperCallList helper_calls(Scorer *scorer, Unit *member, const PossibleHelpers *helpers);
/* Whether the resolver knows the call to mean a method that the helper neither is nor may override. */
bool helper_call_is_misdirected(const HelperCall *self, const Comparison *comparison);
/* Lets the arguments stand for the parameters, along the whole path of calls. */
void helper_call_bind_parameters(const HelperCall *self, Arena *arena, Table *bindings);
/* The same, and their values for the caller's variables in the call. */
void helper_call_bind(const HelperCall *self, Arena *arena, Table *bindings);
