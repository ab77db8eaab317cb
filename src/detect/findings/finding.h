/* A refactoring as reports give it. Texts are the source's own bytes, so perhaps not UTF-8. */
#pragma once

#include "base/list.h"
#include "detect/findings/refactoring_type.h"

#include <stdbool.h>

/* Lines and columns count from 1, in UTF-16 units; `end_column` is one past the end. */
typedef struct Location {
    const char *path;
    uint32_t start_line, end_line, start_column, end_column;
    uint32_t name_line;       /* of a declaration's name; else 0 */
    const char *element_type; /* as in "METHOD_DECLARATION" */
    const char *description;  /* its role in the refactoring */
    const char *code_element; /* or NULL */
} Location;

typedef LIST(Location) LocationList;

/* What a refactoring is about on one side. Each is NULL where it does not apply. */
typedef struct Subject {
    const char *class_name; /* qualified */
    const char *member;     /* the method or field that is, or holds, the element */
    const char *name;       /* of the element itself: a package, class, member or variable */
    const char *type;       /* the element's declared type */
} Subject;

typedef LIST(const struct Anchor *) AnchorList;

/* A weighed pair that a finding rests on. */
typedef struct Ground {
    uint32_t candidate; /* its place among the comparison's rulings */
    int doubt;          /* from 100, where it only just convinced, to 0 */
} Ground;

typedef struct Finding {
    RefactoringType type;
    const char *description;
    LocationList left, right;
    Subject before, after;
    bool spelling_only; /* a type is written another way but means the same */
    int confidence;     /* how many in a hundred such findings are right */
    LIST(Ground) grounds;
    AnchorList anchors; /* the code behind its locations; empty in a copy that outlives the comparison */
} Finding;

typedef LIST(Finding) FindingList;
