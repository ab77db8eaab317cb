/* Python, of versions 2 and 3. */
#pragma once

#include "model/language.h"

extern const Language python_language;
