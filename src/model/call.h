/* How a call's arguments meet a method's parameters: by position, by name, or not at all where a parameter
 * has a default. Types play no part here. */
#pragma once

#include "model/declaration.h"

/* Whether the arguments of a NODE_CALL or NODE_NEW can all be passed, and leave no parameter without a
 * value. A NODE_METHOD_REFERENCE fits any method. */
bool call_fits(const Node *call, const Declaration *callee);
/* The parameter that takes the argument, which has `position` others before it. NULL if there is none or
 * it cannot be known, and for all but the first of the arguments that one parameter collects. */
const Variable *argument_parameter(const Node *argument, uint32_t position, const Declaration *callee);
/* Whether a parameter collects any number of arguments by position. */
bool declaration_is_variadic(const Declaration *self);
