/* Relations between the classes of one side: the resolver's answers, in terms of the changed files' classes
 * and units. Untouched classes link them, but are never the answer. */
#pragma once

#include "match/pairs/pairs.h"

/* NULL for NULL, and for a type of an untouched file. */
Class *class_of_type(const Comparison *comparison, Side side, const Type *type);
/* The classes with the simple name that a type's text has. */
PointerList classes_spelled(const Comparison *comparison, Side side, const char *type_text);
/* The class that a type's text means in `from`, or NULL. */
Class *class_named(const Comparison *comparison, const Class *from, const char *type_text);
/* The class of an expression in `unit`, or NULL. */
Class *class_of_value(const Comparison *comparison, const Unit *unit, const Node *expression);
/* The direct ones. */
ClassList class_supertypes(Arena *arena, const Comparison *comparison, const Class *self);
/* At any distance; false for the class itself. */
bool class_inherits(const Comparison *comparison, const Class *self, const Class *ancestor);
/* Constructors aside. */
uint32_t class_member_count(const Class *self);
bool class_is_companion(const Class *self);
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
/* The field that a bare name means in the class: its own, an inherited, an outer or an imported one. */
Unit *class_field(const Comparison *comparison, const Class *self, Name name);
/* The parameter of a method that is the object itself to `other`, its version in another class; else NULL. */
const Variable *parameter_for_this(const Comparison *comparison, Unit *method, Unit *other);
/* Whether each of two classes has a namesake of the other nearer to it, as in parallel source folders. Code
 * then goes to those. */
bool have_nearer_twins(const Comparison *comparison, const Class *a, const Class *b);
/* The variable that a NODE_NAME term in `unit` means. It is zeroed if none is known. */
Binding term_binding(const Comparison *comparison, Unit *unit, const Term *term);

/* See share_platform. Nothing moves between classes that do not. */
static inline bool classes_share_platform(const Class *a, const Class *b)
{
    return share_platform(a->type->file, b->type->file);
}
