/* The stage that pairs methods and constructors. */
#pragma once

#include "match/rounds/rounds.h"

/* Members of any kind that keep their bytes or their signatures, in those of the old classes that have
 * partners. */
void pair_members_by_signature(Comparison *self, ClassList classes);
/* Where overloads are rare, methods that alone have their names, whatever their parameters and code. */
void pair_sole_namesakes(Comparison *self);
/* Methods that take the names of others, which were renamed too. */
void pair_handed_names(Comparison *self);
/* Methods that stay in their class under another name, or with other parameters. */
void pair_changed_methods(Comparison *self);
void pair_moved_methods(Comparison *self);
/* The same as pair_changed_methods, now that helpers and moved methods are no longer rivals. */
void pair_remaining_methods(Comparison *self);
/* Split and merged methods. */
void group_methods(Comparison *self);
/* The methods of the anonymous and local classes in paired statements. */
void pair_nested_methods(Comparison *self);

/* Fields move by the same rules as methods. */

/* How many ways there are in which two classes have to do with each other: 0, 1 or 2. */
int classes_related(Scorer *self, const Class *from, const Class *to);
/* A member may be pulled up from several classes or pushed down to several; else it moves once. */
bool may_move(const Comparison *self, const Unit *before, const Unit *after);
