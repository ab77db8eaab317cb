/* The API of a class on the JVM, as model/api.h asks for it. Each language says which modifiers it implies.
 */
#pragma once

#include "model/api.h"

ApiDeclaration jvm_describe(Arena *arena, Resolver *resolver, const Member *member);
ApiDeclarationList jvm_implied(Arena *arena, Resolver *resolver, const Type *type, const char *name);
const char *jvm_root_with(const ApiElement *method);
const PlatformDuty *jvm_duty_of(const char *qualified);
bool jvm_is_marker(const char *qualified);
bool jvm_is_deprecated(const Member *member);
/* Of a record. */
bool jvm_is_component(const Member *member);
