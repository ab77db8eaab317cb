/* Sets of hashes, as sorted arrays. */
#pragma once

#include <stdint.h>

/* Sorts them and drops repeats. Returns how many are left. */
uint32_t hashes_sort_distinct(uint64_t *hashes, uint32_t count);
/* For qsort and bsearch. */
int hashes_compare(const void *a, const void *b);
