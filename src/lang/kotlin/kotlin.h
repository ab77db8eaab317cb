/* Kotlin, as model/language.h asks for it. */
#pragma once

#include "model/language.h"

extern const Language kotlin_language;
