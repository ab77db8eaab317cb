/* Doubtful pairs are decided by adding up clues. Ten points are one unit of log-odds, and the weights come
 * from a logistic regression on labelled commits, with each weight held to the sign that its clue implies.
 * The bases and a few weights were then moved to where whole commits score best. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

enum {
    CONVINCING = 100
};

typedef struct Clue {
    int weight;   /* the points that it gives at full strength */
    int strength; /* from 0 to 100 */
} Clue;

static inline int whether(bool holds)
{
    return holds ? 100 : 0;
}

/* `part` of `whole`, from 0 to 100. */
static inline int portion(uint64_t part, uint64_t whole)
{
    return part >= whole ? whether(part > 0) : (int)(100 * part / whole);
}

static inline int weigh_clues(int base, const Clue *clues, size_t count)
{
    int sum = 100 * base;
    for (size_t i = 0; i < count; i++)
        sum += clues[i].weight * clues[i].strength;
    return sum / 100;
}

/* The same where several tables of weights share one set of clues. */
static inline int weigh_table(const int *weights, const int *strengths, size_t count)
{
    int sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += weights[i] * strengths[i];
    return sum / 100;
}
