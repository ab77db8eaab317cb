/* What a local or a parameter is like by itself, however the statements around it were paired. */
#pragma once

#include "match/statements/body.h"

typedef struct Traits {
    const Statement *declaration; /* NULL for a method's parameter */
    const Term *value;            /* the first that it is given, or what its loop runs over; or NULL */
    HashList duties;              /* see use_duty; sorted */
} Traits;

/* Whether a name is assigned to, incremented or decremented. */
bool use_is_write(const Node *use);
/* Its initializer aside. */
bool variable_is_written(const Variable *variable);
/* Whether a statement calls a method of the variable for its effect. */
bool use_fills(const Node *use);
/* Equal for expressions that are put to the same use: passed to the same method, say. */
uint64_t use_duty(const Node *expression);
Traits traits_of(Arena *arena, const Body *body, const Variable *variable);
