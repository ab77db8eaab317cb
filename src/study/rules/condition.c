#include "study/rules/condition.h"

#include <glib.h>

enum {
    RIVAL_WEIGHT = 2, /* a wrong rewrite costs more than a missed one */
    LEAST_GAIN = 5,   /* less comes by chance */
};

HoleStart text_start(const char *text)
{
    if (*text == '"')
        return STARTS_WITH_STRING;
    text += *text == '-';
    return g_ascii_isdigit(text[*text == '.']) ? STARTS_WITH_NUMBER : STARTS_ANYHOW;
}

static HoleStart start_of(const Filling *filling, int hole)
{
    return text_start(filling->text + filling->holes[hole].start);
}

bool condition_holds(HoleCondition condition, const Filling *filling)
{
    return !condition.start || (start_of(filling, condition.hole) == condition.start) != condition.is_negated;
}

void start_counts_add(StartCounts *self, const Filling *filling, uint64_t count)
{
    self->total += count;
    for (int hole = 0; hole < MOST_HOLES && filling->holes[hole].end; hole++)
        self->of[hole][start_of(filling, hole)] += count;
}

void start_counts_add_letters(StartCounts *self, int first, const char *letters, uint64_t count)
{
    self->total += count;
    for (int hole = first; hole < MOST_HOLES && *letters; hole++, letters++)
        self->of[hole][*letters == 's'   ? STARTS_WITH_STRING
                       : *letters == 'n' ? STARTS_WITH_NUMBER
                                         : STARTS_ANYHOW] += count;
}

uint64_t count_meeting(const StartCounts *self, HoleCondition condition)
{
    uint64_t starting = condition.start ? self->of[condition.hole][condition.start] : self->total;
    return condition.is_negated ? self->total - starting : starting;
}

static int64_t worth(const StartCounts *own, const StartCounts *rivals, HoleCondition condition)
{
    return (int64_t)count_meeting(own, condition) - RIVAL_WEIGHT * (int64_t)count_meeting(rivals, condition);
}

HoleCondition best_condition(const StartCounts *own, const StartCounts *rivals)
{
    HoleCondition best = {0};
    int64_t to_beat = MAX(worth(own, rivals, best) + MAX(LEAST_GAIN, (int64_t)own->total / 10) - 1, 1);
    for (int negated = 0; negated < 2; negated++) {
        for (HoleStart start = STARTS_WITH_STRING; start <= STARTS_WITH_NUMBER; start++) {
            for (int hole = 0; hole < MOST_HOLES; hole++) {
                HoleCondition condition = {hole, start, negated};
                if (worth(own, rivals, condition) > to_beat) {
                    to_beat = worth(own, rivals, condition);
                    best = condition;
                }
            }
        }
    }
    return best;
}

HoleConditionList free_conditions(Arena *arena, const StartCounts *own, const StartCounts *others,
                                  HoleCondition known)
{
    HoleConditionList conditions = {0};
    for (int hole = 0; hole < MOST_HOLES; hole++)
        for (HoleStart start = STARTS_WITH_STRING; start <= STARTS_WITH_NUMBER; start++)
            if (hole != known.hole && !own->of[hole][start] && 2 * others->of[hole][start] > others->total)
                LIST_PUSH(arena, &conditions, (HoleCondition){hole, start, .is_negated = true});
    return conditions;
}
