/* Java. Only the table of languages includes this. */
#pragma once

#include "model/language.h"

extern const Language java_language;
