/* See the fields of NameRules with these names. */
#pragma once

#include "model/name_rules.h"

void python_resolve_node(Resolved *out, Resolver *self, Scope scope);
bool python_may_mean(const Node *use, const Member *member);
