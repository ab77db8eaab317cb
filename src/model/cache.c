#include "model/cache.h"

/* What pins hold past the budgets of all caches. */
static atomic_size_t all_excess;

static void free_entry(gpointer pointer)
{
    Cached *entry = pointer;
    pthread_mutex_destroy(&entry->lock);
    arena_release(&entry->arena);
    g_free(entry);
}

Cache cache_new(size_t budget)
{
    return (Cache){.entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_entry, NULL),
                   .budget = budget};
}

void cache_release(Cache *self)
{
    g_hash_table_destroy(self->entries);
}

static void enqueue(Cache *self, Cached *entry)
{
    entry->was_used = false;
    entry->link.data = entry;
    g_queue_push_head_link(&self->queue, &entry->link);
}

static void dequeue(Cache *self, Cached *entry)
{
    if (g_steal_pointer(&entry->link.data))
        g_queue_unlink(&self->queue, &entry->link);
}

static void drop(Cache *self, Cached *entry)
{
    dequeue(self, entry);
    self->bytes -= entry->charged;
    g_hash_table_remove(self->entries, entry);
}

/* An entry that was used goes round again. To move it at each use would touch its neighbours' memory. */
static void pass_oldest(Cache *self)
{
    Cached *entry = self->queue.tail->data;
    dequeue(self, entry);
    if (entry->pins)
        return;
    if (entry->was_used)
        enqueue(self, entry);
    else
        drop(self, entry);
}

static void evict(Cache *self)
{
    const size_t room = self->budget - MIN(all_excess, self->budget / 4 * 3);
    while (self->bytes > room && self->queue.tail)
        pass_oldest(self);
    const size_t excess = self->bytes - MIN(self->bytes, self->budget);
    if (excess != self->excess)
        all_excess += excess - self->excess;
    self->excess = excess;
}

void cache_charge(Cache *self, Cached *entry, size_t bytes)
{
    entry->charged += bytes;
    self->bytes += bytes;
    evict(self);
    self->peak_bytes = MAX(self->peak_bytes, self->bytes);
}

void *cache_pin(Cache *self, uint64_t key, size_t size)
{
    Cached *entry = g_hash_table_lookup(self->entries, &key);
    if (!entry) {
        entry = g_malloc0(size);
        pthread_mutex_init(&entry->lock, NULL);
        entry->key = key;
        g_hash_table_add(self->entries, entry);
        cache_charge(self, entry, size);
    }
    entry->was_used = true;
    entry->pins++;
    return entry;
}

void cache_unpin(Cache *self, Cached *entry)
{
    if (--entry->pins)
        return;
    if (entry->is_spent)
        drop(self, entry);
    else if (!entry->link.data)
        enqueue(self, entry);
    evict(self);
}
