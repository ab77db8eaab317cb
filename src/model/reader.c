#include "model/reader_internal.h"

enum {
    LARGEST_FILE = (1 << 30) - 1 /* what a Token's length can hold */
};

SourceReader *reader_new(const LanguageList *languages, const ReaderOptions *options)
{
    SourceReader *self = g_new0(SourceReader, 1);
    self->languages = languages;
    self->options = *options;
    self->options.limits.file_size = MIN(options->limits.file_size, LARGEST_FILE);
    self->cache = cache_new(options->cache_bytes);
    pthread_mutex_init(&self->snapshot_lock, NULL);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void reader_leave_to_exit(SourceReader *self)
{
    static GSList *left; /* so that a leak checker finds them in use */
    left = g_slist_prepend(left, self);
    self->is_left = true;
}

void reader_free(SourceReader *self)
{
    if (!self || self->is_left)
        return;
    FOR_EACH (pooled, self->parsers)
        pooled->language->parser_free(pooled->parser);
    cache_release(&self->cache);
    folder_index_unref(self->folders);
    arena_release(&self->arena);
    pthread_mutex_destroy(&self->snapshot_lock);
    pthread_mutex_destroy(&self->lock);
    g_free(self);
}

ReaderStats reader_stats(SourceReader *self)
{
    lock_eagerly(&self->lock);
    ReaderStats stats = self->stats;
    stats.peak_cache_bytes = self->cache.peak_bytes;
    pthread_mutex_unlock(&self->lock);
    return stats;
}

const LanguageList *reader_languages(const SourceReader *self)
{
    return self->languages;
}

const ReaderOptions *reader_options(const SourceReader *self)
{
    return &self->options;
}

void reader_stats_add(ReaderStats *self, const ReaderStats *more)
{
    self->files_read += more->files_read;
    self->file_cache_hits += more->file_cache_hits;
    self->bytes_scanned += more->bytes_scanned;
    self->members_parsed += more->members_parsed;
    self->member_cache_hits += more->member_cache_hits;
    self->bytes_parsed += more->bytes_parsed;
    self->whole_file_parses += more->whole_file_parses;
    self->read_microseconds += more->read_microseconds;
    self->scan_microseconds += more->scan_microseconds;
    self->parse_microseconds += more->parse_microseconds;
    self->peak_cache_bytes += more->peak_cache_bytes;
}

void reader_account(SourceReader *self, Cached *entry, size_t size_before, const ReaderStats *work)
{
    lock_eagerly(&self->lock);
    cache_charge(&self->cache, entry, entry->arena.reserved - size_before);
    reader_stats_add(&self->stats, work);
    pthread_mutex_unlock(&self->lock);
}

static PooledParser *idle_parser(SourceReader *self, const Language *language)
{
    PooledParser *idle = NULL;
    FOR_EACH (pooled, self->parsers)
        if (pooled->language == language && !pooled->is_taken &&
            (!idle || pthread_equal(pooled->user, pthread_self())))
            idle = pooled;
    if (idle)
        return idle;
    LIST_PUSH(&self->arena, &self->parsers,
              (PooledParser){.language = language, .parser = language->parser_new()});
    return &self->parsers.items[self->parsers.count - 1];
}

void *reader_take_parser(SourceReader *self, const Language *language)
{
    lock_eagerly(&self->lock);
    PooledParser *pooled = idle_parser(self, language);
    void *parser = pooled->parser;
    pooled->is_taken = true;
    pooled->user = pthread_self();
    pthread_mutex_unlock(&self->lock);
    return parser;
}

void reader_drop_spare_parsers(SourceReader *self)
{
    uint32_t kept = 0;
    FOR_EACH (pooled, self->parsers) {
        bool is_spare = false;
        for (uint32_t i = 0; i < kept && !pooled->is_taken; i++)
            is_spare |= self->parsers.items[i].language == pooled->language;
        if (is_spare)
            pooled->language->parser_free(pooled->parser);
        else
            self->parsers.items[kept++] = *pooled;
    }
    self->parsers.count = kept;
}

void reader_return_parser(SourceReader *self, const void *parser)
{
    lock_eagerly(&self->lock);
    FOR_EACH (pooled, self->parsers)
        if (pooled->parser == parser)
            pooled->is_taken = false;
    pthread_mutex_unlock(&self->lock);
}
