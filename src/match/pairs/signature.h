/* What members' headers say, and how two of them compare. */
#pragma once

#include "match/pairs/pairs.h"

uint64_t signature_hash(Unit *unit);
/* Equal, or equal once renamed classes take their new names. */
bool types_agree(const Comparison *comparison, Name before, Name after);
/* Whether neither the name nor the written type of one variable has a word of the other's name or type. */
bool are_strangers(const Comparison *comparison, const Variable *before, const Variable *after);
/* From 0 to 100, by the types and names of the parameters. */
int parameters_likeness(const Comparison *comparison, const Declaration *before, const Declaration *after);
bool parameter_types_agree(const Comparison *comparison, const Declaration *before, const Declaration *after);
/* A getter or setter with nothing else in it. */
bool is_accessor_body(const Body *body);
/* It only gives a value that any code may hold. */
bool is_stub_body(const Body *body);
/* A plain test, and a parameterized one. */
bool is_parameterization(Unit *before, Unit *after);
/* A test's set-up or tear-down method. */
bool is_fixture(Unit *unit);
