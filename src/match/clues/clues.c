#include "match/clues/clues.h"

#include "match/clues/weights.h"

int points_of(const WeighingLog *log, Decision decision, const int *strengths)
{
    const Scorecard *card = scorecard_of(decision);
    int sum = 100 * card->base;
    for (uint32_t i = 0; i < card->count; i++)
        sum += card->weights[i] * strengths[i];
    return sum / 100 + (card->relation == RELATES_MEMBERS ? log->leniency : 0);
}

int weigh(WeighingLog *log, Decision decision, Proposal proposal, const int *strengths)
{
    const Scorecard *card = scorecard_of(decision);
    Weighing weighing = {decision, proposal, points_of(log, decision, strengths), NULL};
    if (log->keeps_all)
        weighing.strengths = arena_copy(log->arena, strengths, card->count * sizeof *strengths);
    if (log->keeps_all || weighing.score >= CONVINCING)
        LIST_PUSH(log->arena, &log->weighings, arena_copy(log->arena, &weighing, sizeof weighing));
    return weighing.score;
}
