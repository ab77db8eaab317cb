/* The stage that pairs methods and constructors. `before` is an old class that has a partner. */
#pragma once

#include "match/pairs/pairs.h"

/* Members of any kind that keep their bytes or their signatures. */
void pair_members_by_signature(Comparison *self, Class *before);
/* Methods that stay in their class under another name, or with other parameters. */
void pair_changed_methods(Comparison *self);
void pair_moved_methods(Comparison *self);
/* Split and merged methods. */
void group_methods(Comparison *self, Class *before);
/* The methods of the anonymous and local classes in paired statements. */
void pair_nested_methods(Comparison *self, CodePair *code);

/* Fields move by the same rules as methods. */

/* How many ways there are in which two classes have to do with each other: 0, 1 or 2. */
int classes_related(Comparison *self, const Class *from, const Class *to);
/* A member may be pulled up from several classes or pushed down to several; else it moves once. */
bool may_move(const Comparison *self, const Unit *before, const Unit *after);
