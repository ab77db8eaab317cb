/* The exact similarity join on the CPU. */
#pragma once

#include "similar/sets.h"
#include "similar/vector.h"

/* Delivers every pair whose similarity reaches `threshold` (1 to SIMILARITY_ONE), in no fixed order. */
void cpu_join(PairSink out, const FeatureSets *sets, uint32_t threshold, unsigned threads,
              const VectorLoops *loops);
