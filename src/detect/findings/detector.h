/* What every family of detectors shares: the comparison that they read, and the wording and locations of
 * what they find. All memory comes from the comparison's arena. */
#pragma once

#include "detect/findings/anchor.h"
#include "match/comparison.h"
#include "match/pairs/signature.h"
#include "model/type_wording.h"

/* A declaration whose type changed. */
typedef struct Retyping {
    Binding binding[2];   /* a method's result has a unit but no variable */
    const CodePair *code; /* that pairs the variables; NULL for a result, or a field of a named class */
} Retyping;

typedef LIST(Retyping) RetypingList;

typedef struct Detector {
    Arena *arena;
    const Comparison *comparison;
    RetypingList retypings;
    LIST(Finding *) findings;
    Table by_description;
    Table locations; /* those added so far to long lists, so that none is repeated */
    Table texts;     /* those that many findings share, so that each is made and copied once */
    Table moved_annotations;
} Detector;

/* finding.c */

/* The description is the type's name, a space, then the formatted text. A description that was found
 * before gives the same finding again, so that it is listed once with all its locations. */
Finding *finding_add(Detector *self, RefactoringType type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `role` says what the place is to the refactoring, as in "original method declaration". */
void locate_class(Detector *self, Finding *finding, const Class *class, const char *role);
void locate_class_body(Detector *self, Finding *finding, const Unit *unit, const Node *body,
                       const char *role);
void locate_unit(Detector *self, Finding *finding, Unit *unit, const char *role);
void locate_variable(Detector *self, Finding *finding, Binding binding, const char *role);
void locate_statement(Detector *self, Finding *finding, const Unit *unit, const Statement *statement,
                      const char *role);
/* A type, an annotation or an expression in `member`, with its text. */
void locate_node(Detector *self, Finding *finding, Side side, const Member *member, const Node *node,
                 const char *role);
/* Ties the finding to a statement that reports do not list. */
void anchor_statement(Detector *self, Finding *finding, const Unit *unit, const Statement *statement);

/* Each sets the finding's subject on the side that its argument belongs to. */
void subject_class(Finding *finding, const Class *class);
void subject_unit(Detector *self, Finding *finding, Unit *unit);
void subject_variable(Detector *self, Finding *finding, Binding binding);
/* A NODE_LOCAL_TYPE, as the subject and a location. */
void locate_local_class(Detector *self, Finding *finding, const Unit *unit, const Node *node,
                        const char *qualified, const char *role);
/* Both units as subjects, the old one as "original method declaration" and the new one in `role`. */
void locate_methods(Detector *self, Finding *finding, Unit *const unit[2], const char *role);

/* Findings share most of their texts, and so do the copies that one of these makes. Zero `copies` to begin.
 */
typedef struct FindingCopier {
    Arena *arena, *scratch;
    Table copies; /* by the original's address */
} FindingCopier;

/* A deep copy, without the anchors. */
Finding finding_copy(FindingCopier *self, const Finding *finding);

/* retyping.c */

/* To be called with each Change ... Type finding. It sets `spelling_only`. */
void retyping_add(Detector *self, Finding *finding, Retyping retyping);
Name retyping_written(const Retyping *self, Side side);
/* The same with what descriptions leave out, such as the `?` of a nullable type. */
const char *retyping_exact(Arena *arena, const Retyping *self, Side side);
const ResolvedType *retyping_resolve(const Detector *detector, const Retyping *self, Side side);

/* wording.c */

/* "public", "protected", "private" or "package", as written or implied. */
const char *unit_access(Unit *unit);
const char *class_access(const Class *class);
/* "public run(times int) : void", or "private size : int". */
const char *unit_text(Arena *arena, Unit *unit);
/* The same text at the same address each time. */
const char *shared_unit_text(Detector *self, Unit *unit);
/* "size : int". */
const char *variable_text(Arena *arena, Binding binding);
const char *shared_variable_text(Detector *self, Binding binding);
/* The same without the type's package, as RefactoringMiner words what is not about the type. */
const char *short_variable_text(Arena *arena, Binding binding);
/* The qualified name of the class that declares it, anonymous or not. */
const char *unit_class_text(Arena *arena, const Unit *unit);
/* "a.Shop.open.addListener.new Listener": the path to a NODE_CLASS_BODY in the unit's member. */
const char *class_body_text(Arena *arena, const Unit *unit, const Node *body);
/* "in method public run() : void from class a.Shop", or the like for a field or an initializer. */
const char *place_text(Detector *self, Unit *unit);
/* The place of a field's or an enum constant's modifiers and annotations. */
const char *attribute_place_text(Detector *self, Unit *unit);
/* The unit itself, or the method of an anonymous or local class in it that most nearly holds the node. */
Unit *unit_holding(Arena *arena, Unit *unit, const Node *node);
/* A location's role: up to four constant texts, with spaces between them. The rest are NULL. */
const char *role_text(Detector *self, const char *const words[4]);
#define ROLE_TEXT(self, ...) role_text((self), (const char *const[4]){__VA_ARGS__})
/* "[a, b]". */
const char *list_text(Arena *arena, TextList items);
