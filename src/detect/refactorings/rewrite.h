/* What the detectors of rewritten statements share. */
#pragma once

#include "detect/refactorings/families.h"
#include "match/pairs/edit.h"

/* The node's code, up to the end of its first line. */
const char *first_line(Arena *arena, const Unit *unit, const Node *node);
/* The description is the type's name, `text`, then the place of the first new site. */
void report_rewrites(Detector *self, RefactoringType type, const char *text, const CodeSiteList sites[2]);

/* tests.c */
void detect_tests(Detector *self, const MemberEdit *edit);
