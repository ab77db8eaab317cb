/* What names mean in Python. A value's type is the one that it is annotated with, or was first created with.
 */
#pragma once

#include "model/name_rules.h"

extern const NameRules python_name_rules;
