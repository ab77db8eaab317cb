#include "base/heap.h"

#ifdef WITH_JEMALLOC
#include <glib.h>
#include <jemalloc/jemalloc.h>

/* Page faults are otherwise a fifth of the time that a usual commit takes. */
#ifdef __linux__
#define HUGE_PAGES ",thp:always"
#else
#define HUGE_PAGES ""
#endif

/* Each thread keeps a few blocks of every size that an Arena takes, and thins them out after 2 MiB: by
 * default it would after each large block. Behind that the threads share one heap, so that what one frees
 * another can use, and what none has used for ten seconds goes back to the system. */
const char *malloc_conf =
    "narenas:1,tcache_max:65536,tcache_gc_incr_bytes:2097152,dirty_decay_ms:10000" HUGE_PAGES;

void heap_trim(void)
{
    (void)mallctl("arena." G_STRINGIFY(MALLCTL_ARENAS_ALL) ".purge", NULL, NULL, NULL, 0);
}
#else
void heap_trim(void)
{
}
#endif
