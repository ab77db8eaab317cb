#include "similar/ranking.h"

#include <glib.h>

Ranking ranking_new(const FeatureSets *sets)
{
    Ranking self = {.sets = sets};

    for (uint32_t i = 0; i < sets->count; i++)
        self.largest = MAX(self.largest, sets->items[i].size);
    self.first_ranks = g_new0(uint32_t, (size_t)self.largest + 2);
    for (uint32_t i = 0; i < sets->count; i++)
        self.first_ranks[sets->items[i].size]++;
    self.first_ranks[0] = 0;
    for (size_t size = 1; size <= (size_t)self.largest + 1; size++)
        self.first_ranks[size] += self.first_ranks[size - 1];
    self.count = self.first_ranks[self.largest];

    /* Each entry is the end of its size's run, and filling the run backwards leaves it at the start. */
    self.numbers = g_new(uint32_t, self.count);
    self.sizes = g_new(uint32_t, self.count);
    self.features = g_new(const uint32_t *, self.count);
    for (uint32_t i = sets->count; i-- > 0;) {
        uint32_t size = sets->items[i].size;
        if (size == 0)
            continue;
        uint32_t rank = --self.first_ranks[size];
        self.numbers[rank] = i;
        self.sizes[rank] = size;
        self.features[rank] = sets->items[i].features;
    }
    return self;
}

void ranking_release(Ranking *self)
{
    g_free(self->numbers);
    g_free(self->sizes);
    g_free(self->features);
    g_free(self->first_ranks);
    *self = (Ranking){0};
}
