/* The outlines and parsed members that a reader keeps, within a budget of bytes. The cache has no lock of
 * its own: its reader's guards it. While a wide change holds one cache past its budget, the others give way.
 */
#pragma once

#include "base/arena.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

/* The first field of every entry. */
typedef struct Cached {
    uint64_t key; /* first, so that the entry serves as its own key */
    uint32_t pins;
    bool was_used;        /* again, since it joined the queue */
    atomic_bool is_spent; /* nobody is expected to ask for it again, so it goes with its last pin */
    GList link;           /* its data is NULL unless it is in the queue */
    size_t charged;
    pthread_mutex_t lock; /* held while the entry is filled; it guards `arena` */
    Arena arena;
} Cached;

typedef struct Cache {
    GHashTable *entries; /* by key */
    GQueue queue;        /* every entry without a pin, and some others; the next to go is at the tail */
    size_t budget;       /* pinned entries stay, even past it */
    size_t bytes;
    size_t excess; /* of `bytes` over the budget */
    size_t peak_bytes;
} Cache;

Cache cache_new(size_t budget);
void cache_release(Cache *self);
/* Finds the entry, or adds a zeroed one of `size` bytes. It stays until every pin is taken out. */
void *cache_pin(Cache *self, uint64_t key, size_t size);
void cache_unpin(Cache *self, Cached *entry);
/* Counts `bytes` more for an entry that has grown. */
void cache_charge(Cache *self, Cached *entry, size_t bytes);
