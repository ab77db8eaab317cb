/* A rewrite with holes, and the evidence for and against it. */
#pragma once

#include "study/rules/condition.h"
#include "study/rules/instance.h"

typedef enum RuleForm {
    RULE_COMPLETE, /* `before` gives every hole of `after` */
    RULE_OPEN,     /* `after` has a hole that someone must fill */
    RULE_LITERAL,  /* the text of a finding without a template; a $ in it is no hole */
} RuleForm;

/* One way to write a rule's static calls: with their classes or without. */
typedef struct RuleSpelling {
    const char *before;
    Tally afters;              /* the most common first */
    Tally imports;             /* a file in which `before` means the rule's calls has one of them */
    bool needs_no_import;      /* some instance had none */
    uint64_t count;            /* of instances */
    const RuleInstance *first; /* NULL if there is none */
} RuleSpelling;

typedef LIST(RuleSpelling) RuleSpellingList;
typedef LIST(RewriteRule *) RewriteRuleList;

struct RewriteRule {
    const char *before, *after;
    RuleForm form;
    bool changes_values; /* it only passes other constants to the same method */
    HoleCondition condition;
    const char *language;       /* of all its instances */
    const char *bare_before;    /* equal for rules that match the same code */
    RuleSpellingList spellings; /* the first is that of `before` and `after` */
    int list_end;               /* the hole that any number of further arguments may follow; or -1 */
    /* A negated condition lets much through. Every instance meets these too, and few calls that were left
     * alone. */
    HoleConditionList precautions;
    RuleInstanceList instances; /* each belongs to one rule, which gives its new text */
    Support support;
    uint64_t contradictions; /* edits of code that `before` matches, which came out otherwise */
    uint64_t exceptions;     /* those of them that a narrower rule with several instances explains */
    uint64_t by_wider;       /* those that a wider rule with several instances explains */
    uint64_t left_alone; /* calls that it matches and that stayed, in the members that its commits edited */
    RuleInstanceList counterexamples; /* of the most common kinds, and exceptions last */
    RewriteRuleList narrower;         /* the rules of the exceptions, and of longer lists */
    /* Each of these counts instances, the most frequent first. */
    Tally imports[2], owners, causes, type_changes;
    int typed_hole;   /* the receiver, or the retyped declaration; or -1 */
    Tally hole_types; /* its classes, where they are known */
    Tally getters;    /* the methods that gave it */
};
