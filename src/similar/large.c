#include "similar/large.h"

#include <glib.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

void *allocate_large(size_t count, size_t item_size)
{
    size_t size = MAX(count, 1) * item_size;
    void *memory = g_aligned_alloc(1, size, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE);

#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE)
        (void)madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}
