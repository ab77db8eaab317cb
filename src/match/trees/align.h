/* Aligns two terms, keeping as much of their weight as their shapes allow. */
#pragma once

#include "base/limits.h"
#include "match/trees/alignee.h"

typedef enum LinkKind {
    LINK_KEPT,     /* the same kind and name; their children have links of their own */
    LINK_CHANGED,  /* the same kind under another name, operator or literal; likewise */
    LINK_REPLACED, /* unlike code in the same place */
    LINK_BOUND,    /* one is a variable that stands for the other */
} LinkKind;

typedef struct Link {
    const Term *term[2];
    LinkKind kind;
} Link;

typedef LIST(Link) LinkList;

/* What alignments know, and where they take memory and charge their work. It belongs to one thread. */
typedef struct Aligner {
    Arena *arena;
    Budget *budget;
    const Habits *habits;
    int32_t *scratch;
    size_t scratch_used;
} Aligner;

/* One that has no evidence. */
void aligner_init(Aligner *self, Arena *arena, Budget *budget);

/* From 0 to 100, which only equal terms reach. `bindings` may be NULL. */
int align_likeness(Aligner *self, const Bindings *bindings, const Term *before, const Term *after);
/* The same, but where it does not pass `bar`, the result may be any that does not. */
int align_likeness_above(Aligner *self, const Bindings *bindings, const Term *before, const Term *after,
                         int bar);
/* The same, for terms that meet many others. */
int alignees_likeness(Aligner *self, const Bindings *bindings, const Alignee *before, const Alignee *after,
                      int bar);
/* What that cannot exceed, found without aligning. */
int alignees_ceiling(Aligner *self, const Alignee *before, const Alignee *after);
/* As align_likeness, with `own` on `side`. */
int align_likeness_from(Aligner *self, const Bindings *bindings, Side side, const Term *own,
                        const Term *other);
/* Parents come before their children. Terms that were inserted or deleted have no link. */
LinkList align_links(Aligner *self, const Bindings *bindings, const Term *before, const Term *after);
