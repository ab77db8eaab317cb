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

/* From 5.3 on, a thread would thin out its cache after each large block. Older versions count calls instead,
 * and complain of this option at every start. */
#if JEMALLOC_VERSION_MAJOR > 5 || JEMALLOC_VERSION_MINOR >= 3
#define THINNING ",tcache_gc_incr_bytes:2097152"
#else
#define THINNING ""
#endif

/* Each thread keeps a few blocks of every size that an Arena takes. Behind that the threads share one heap,
 * so that what one frees another can use, and what none has used for ten seconds goes back to the system. */
const char *malloc_conf = "narenas:1,lg_tcache_max:16,dirty_decay_ms:10000" THINNING HUGE_PAGES;

void heap_trim(void)
{
    (void)mallctl("arena." G_STRINGIFY(MALLCTL_ARENAS_ALL) ".purge", NULL, NULL, NULL, 0);
}
#else
void heap_trim(void)
{
}
#endif
