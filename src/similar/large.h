/* Large arrays that are read at random. With small pages, each read would miss the TLB too. */
#pragma once

#include <stddef.h>

/* Aligned to a cache line at least. Free it with g_aligned_free. */
void *allocate_large(size_t count, size_t item_size);
