/* The abstract methods that a class's new supertypes leave to those who extend or implement it. */
#pragma once

#include "mine/api/difference.h"

/* As in "shop.Till.open()". An extensible supertype that it had before lists its new methods itself. */
TextList new_duties(const ReleasePair *releases, const Export *older, const Export *newer);
