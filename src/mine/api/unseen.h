/* What a class may get from a new supertype that is outside the project, whose members are not known. */
#pragma once

#include "mine/api/difference.h"

bool lists_type(MeaningList types, const char *qualified);
/* The nearest supertype from a library that an old class's successor has gained; or NULL. */
const char *gained_library_type(const ReleasePair *self, const Export *class);
/* The nearest gained supertype that may have a member which the class's successor no longer declares; or
 * NULL. */
const char *possible_supplier(const ReleasePair *self, const Export *member);
