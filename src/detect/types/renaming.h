/* What the names of a retyped declaration say. */
#pragma once

#include "detect/findings/detector.h"

Name declared_name(Binding binding);
/* Whether its names share a word, or each is that of its type. If not, it may be a new declaration in the old
 * one's place. */
bool names_agree(const Retyping *retyping);
/* Whether it was renamed for its type: the name took or dropped a word of the type, as from `idList` to
 * `idSet`, or became a plural. */
bool rename_follows_type(const Retyping *retyping);
