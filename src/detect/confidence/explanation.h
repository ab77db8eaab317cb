/* What --explain reports: every candidate that was weighed, with its clues and what became of it. It is plain
 * data in the caller's arena. */
#pragma once

#include "detect/findings/detector.h"
#include "match/clues/rulings.h"

typedef enum CandidateFate {
    CANDIDATE_ACCEPTED,
    CANDIDATE_BELOW_BAR,
    CANDIDATE_LOST,      /* it convinced, but a rival has one of its sides */
    CANDIDATE_WITHDRAWN, /* it convinced, but a rule or a later step refused it */
} CandidateFate;

/* A class, a member, a variable or an expression. */
typedef struct CandidateSide {
    const char *kind; /* "class", "method", "helper", "field", "parameter", "local" or "expression" */
    Subject subject;
    const char *expression; /* in the member; or NULL */
    const char *path;
    uint32_t line;
} CandidateSide;

typedef struct WeighedCandidate {
    Decision decision;
    CandidateSide of[2];
    int score;
    const int *strengths; /* for each clue of the decision */
    CandidateFate fate;
    const CandidateSide *rival; /* the two sides of the pair that holds one of these; or NULL */
} WeighedCandidate;

/* A finding's grounds are places in this list. */
typedef LIST(WeighedCandidate) Explanation;

/* The comparison's log must have kept all. */
const Explanation *explain_rulings(Arena *arena, Detector *detector, RulingList rulings);
