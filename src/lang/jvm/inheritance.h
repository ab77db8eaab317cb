/* Supertypes, through the project's types and the JDK's, and what a type has from them. */
#pragma once

#include "model/name_rules.h"

/* These four are NameRules. */
const Supertypes *jvm_supertypes(Resolver *self, Meaning type);
MemberList jvm_members(Resolver *self, const Type *type, Name name);
MemberList jvm_overridden(Resolver *self, const Member *method);
Meaning jvm_qualified(Resolver *self, const SourceFile *from, const char *qualified);

/* A type that is nested in `outer`, or in one of its supertypes. Zeroed if none is in sight. */
Meaning jvm_member_type(Resolver *self, Meaning outer, const char *name);
/* Follows `rest`, which is empty or like ".Inner.Innermost", from a type. */
Meaning jvm_descend(Resolver *self, Meaning type, const char *rest);
