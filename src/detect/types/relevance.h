/* Whether an edit follows from a changed type. It does if it works on the declaration's value, or makes the
 * value that the declaration receives or returns; other edits of the same statement do not. */
#pragma once

#include "detect/types/analyser.h"
#include "detect/types/renaming.h"

/* A declaration whose type changed, and a pair of statements that may use it. */
typedef struct AdaptationSearch {
    TypeAnalysis *analysis;
    const Retyping *retyping;
    const EditedStatement *edited;
    AdaptationList found;
} AdaptationSearch;

typedef enum Relevance {
    UNRELATED,
    NEARBY, /* it only changes what is passed to the value, or stands beside it */
    DIRECT,
} Relevance;

Relevance relevance_of(const AdaptationSearch *self, const ExpressionEdit *edit);
/* Whether the statement on that side uses, initializes or returns the declaration. */
bool statement_refers(const AdaptationSearch *self, Side side);
/* The first use of the declaration, or NULL. */
const Term *use_in_term(const AdaptationSearch *self, Side side, const Term *term);

static inline bool is_class_field(Binding binding)
{
    return binding.variable && binding.variable == binding.unit->syntax->field;
}

static inline Unit *unit_on(const AdaptationSearch *self, Side side)
{
    return self->edited->differ.unit[side];
}
