/* The steps of pair_files, a file each, and what they share. */
#pragma once

#include "match/comparison.h"
#include "match/helpers/helper_calls.h"

/* classes.c */
void pair_classes_by_name(Comparison *self);
void pair_classes_by_content(Comparison *self);

/* class_groups.c */
void find_class_groups(Comparison *self);

/* members.c */
void pair_members_by_signature(Comparison *self, Class *before);
void pair_changed_methods(Comparison *self);

/* fields.c */
void pair_fields(Comparison *self);

/* nested_fields.c */
void pair_nested_fields(Comparison *self);

/* moves.c */

/* How many ways there are in which two classes have to do with each other: 0, 1 or 2. */
int classes_related(Comparison *self, const Class *from, const Class *to);
/* A member may be pulled up from several classes or pushed down to several; else it moves once. */
bool may_move(const Comparison *self, const Unit *before, const Unit *after);
void pair_moved_methods(Comparison *self);

/* relocations.c */
void find_relocations(Comparison *self, UnitPair *pair, HelperReach reach);

/* method_groups.c */
void group_methods(Comparison *self, Class *before);
/* A plain test, and a parameterized one. */
bool is_parameterization(Unit *before, Unit *after);

/* nested.c */
void pair_nested_methods(Comparison *self, CodePair *code);

/* variables.c */

/* In the pair's own code, then in that of its helpers. */
void pair_variables(Comparison *self, UnitPair *pair);

/* variable_groups.c */
void group_variables(Comparison *comparison, CodePair *code);
void unpair_variable(CodePair *code, Side side, const Variable *variable);

/* named_values.c */
void find_named_values(const MemberEdit *edit);

/* named_fields.c */
void find_named_fields(const MemberEdit *edit);

/* pairing.c */

/* `mapping` may be NULL, and is then made if the two differ. */
UnitPair *comparison_add(Comparison *self, Unit *before, Unit *after, Mapping *mapping);
void comparison_remove(Comparison *self, const UnitPair *pair);
Mapping *map_units(Comparison *self, Unit *before, Unit *after);
/* Links the mapping and counts the identifiers that replace each other in it. */
void record_substitutions(Comparison *self, Mapping *mapping);
uint32_t substitution_count(const Comparison *self, Name before, Name after);
/* Unpaired, and not possibly lost to a syntax error on the other side. */
bool unit_is_open(const Unit *self);

/* A possible pair of classes or members. */
typedef struct Rival {
    void *of[2];
    uint32_t id[2];
    int score;
    Mapping *mapping;
} Rival;

typedef LIST(Rival) RivalList;

/* Best first. */
void rivals_sort(RivalList *self);

/* signature.c */

uint64_t signature_hash(Unit *unit);
/* Equal, or equal once renamed classes take their new names. */
bool types_agree(const Comparison *comparison, Name before, Name after);
/* From 0 to 100, by the types and names of the parameters. */
int parameters_likeness(const Comparison *comparison, const Declaration *before, const Declaration *after);
bool parameter_types_agree(const Comparison *comparison, const Declaration *before, const Declaration *after);
bool is_variadic(Unit *callee);
/* Whether a call or a method reference could mean the unit, by its name and number of arguments. */
bool call_fits(const Node *call, Unit *unit);
/* A getter or setter with nothing else in it. */
bool is_accessor_body(const Body *body);
bool has_annotation(const Declaration *syntax, const char *name);
