#pragma once

#include "model/api.h"
#include "model/name_rules.h"

/* As jvm_written_type, with each `typealias` of the project replaced by what it stands for. */
const ResolvedType *kotlin_written_type(Resolver *self, Scope scope, const char *text);
/* As in ApiRules. */
ApiTypeAliasList kotlin_type_aliases(Arena *arena, Resolver *resolver, const SourceFile *file);
