/* Relations between the classes of one side, as far as the changed files show them. */
#pragma once

#include "match/pairs/pairs.h"

/* The class that a type's text means in `from`, or NULL. */
Class *class_named(const Comparison *comparison, const Class *from, const char *type_text);
ClassList class_supertypes(const Comparison *comparison, const Class *self);
/* At any distance; false for the class itself. */
bool class_inherits(const Comparison *comparison, const Class *self, const Class *ancestor);
/* Constructors aside. */
uint32_t class_member_count(const Class *self);
bool class_encloses(const Class *self, const Class *inner);
bool member_mentions(const Member *member, Name identifier);
/* Whether an identifier is in the class's header or members, or in its file's imports. */
bool class_mentions(const Class *self, Name identifier);
typedef enum Kinship {
    KIN_NONE,
    KIN_UP,
    KIN_DOWN
} Kinship;
/* Whether a member that goes from an old class to a new one goes to a supertype or to a subtype. */
Kinship move_kinship(const Comparison *comparison, const Class *from, const Class *to);
/* The field that a bare name means in the class: its own, an inherited one or an outer one. */
Unit *class_field(const Comparison *comparison, const Class *self, Name name);
/* The variable that a NODE_NAME term in `unit` means. It is zeroed if none is known. */
Binding term_binding(const Comparison *comparison, Unit *unit, const Term *term);
