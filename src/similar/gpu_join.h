/* The exact similarity join on a GPU, in pieces that fit its memory. */
#pragma once

#include "similar/gpu.h"
#include "similar/sets.h"

/* As cpu_join; the threads only copy. After a failure `out` may have taken some of the pairs. */
bool gpu_join(PairSink out, const Gpu *gpu, const FeatureSets *sets, uint32_t threshold, unsigned threads,
              Error *error);
