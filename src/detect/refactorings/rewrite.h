/* What the detectors of rewritten statements share. Each of them reads one MemberEdit. */
#pragma once

#include "detect/detector.h"
#include "match/edit.h"

/* A statement or an expression, with the unit whose member holds it. */
typedef struct UnitNode {
    Unit *unit;
    const Node *node;
} UnitNode;

typedef LIST(UnitNode) SiteList;

UnitNode changed_site(const ChangedStatement *changed);
/* Its code, up to the end of the first line. */
const char *site_text(Arena *arena, UnitNode site);
/* One site's text, or "[a, b]" for several. */
const char *sites_text(Arena *arena, SiteList sites);
/* The description is the type's name, `text`, then the place of the first new site. */
void report_rewrites(Detector *self, RefactoringType type, const char *text, const SiteList sites[2]);
void report_rewrite(Detector *self, RefactoringType type, const char *text, UnitNode before, UnitNode after);
/* The same, worded as "BEFORE `word` AFTER". */
void report_replacement(Detector *self, RefactoringType type, const char *word, UnitNode before,
                        UnitNode after);

/* The distinct identifiers and literals in a piece of code, sorted. */
HashList node_labels(Arena *arena, const Node *node);
/* `names` ends with NULL. */
bool name_among(Name name, const char *const *names);

/* conditions.c */
void detect_conditions(Detector *detector, const MemberEdit *edit);
/* Whether two conditions test the same things, either way round. */
bool conditions_correspond(const MemberEdit *edit, const Term *before, const Term *after);

/* lambdas.c */
void detect_lambdas(Detector *self, const MemberEdit *edit);

/* tests.c */
void detect_tests(Detector *self, const MemberEdit *edit);
