/* What names mean in Kotlin: the rules of lang/jvm/, and what Kotlin adds to them. */
#pragma once

#include "model/name_rules.h"

extern const NameRules kotlin_name_rules;
