/* The pairs form a triangle of tiles: a row of larger sets against the columns of smaller ones. It is cut
 * three times: into slabs whose features fit on the device, into bands of rows with one bitmap width, and
 * then in halves until the bitmaps, and at last the candidates, fit their buffers. */
#include "similar/gpu_join.h"

#include "base/list.h"
#include "base/parallel.h"
#include "similar/ranking.h"

#include <glib.h>
#include <string.h>

enum {
    TILE_PAIRS = TILE_SETS * TILE_SETS,
    TILE_STEP_BYTES = TILE_SETS * STEP_BITS / 8,
    MOST_STEPS = 256,
    MOST_BITMAP_BYTES = 256 << 20,
    MOST_CANDIDATES = 16 << 20,
    MOST_SLAB_TILES = 32768,    /* a grid has at most 65,535 blocks in y */
    MOST_LAUNCH_WORK = 1 << 21, /* tiles times steps: a display's watchdog ends a kernel that runs long */
    COPY_BYTES_PER_TASK = 1 << 20
};

/* Of tiles. */
typedef struct TileRange {
    uint32_t first, end;
} TileRange;

typedef struct Region {
    TileRange rows, columns;
} Region;

typedef struct GpuJoin {
    const Gpu *gpu;
    const GpuCalls *calls;
    Ranking ranking;
    uint32_t padding; /* empty sets before rank 0 */
    uint32_t tiles;
    uint64_t *starts; /* by position, and one more: the features of all sets before it */
    unsigned threads;
    unsigned next_staging;
    Slab slabs[2];
    uint32_t *words;
    int32_t *biases;
    size_t bitmap_bytes;
    void *allocations[9];
    unsigned allocation_count;
    KernelJob job;
    PairSink out;
    bool is_stopped;
    Error *error;
} GpuJoin;

static uint32_t length_of(TileRange range)
{
    return range.end > range.first ? range.end - range.first : 0;
}

static uint32_t size_at(const GpuJoin *self, uint32_t position)
{
    return (uint32_t)(self->starts[position + 1] - self->starts[position]);
}

static uint64_t features_in(const GpuJoin *self, TileRange tiles)
{
    return self->starts[(size_t)tiles.end * TILE_SETS] - self->starts[(size_t)tiles.first * TILE_SETS];
}

/* Drops the tiles above the diagonal, and the columns too small for any row. False if nothing is left. */
static bool trim(const GpuJoin *self, Region *region)
{
    region->rows.first = MAX(region->rows.first, region->columns.first);
    if (!length_of(region->rows))
        return false;
    uint32_t least = smallest_partner(size_at(self, region->rows.first * TILE_SETS), self->job.threshold);
    uint32_t first_column = (self->padding + ranking_first(&self->ranking, least)) / TILE_SETS;
    region->columns.first = MAX(region->columns.first, first_column);
    region->columns.end = MIN(region->columns.end, region->rows.end);
    return length_of(region->columns) > 0;
}

/* The region must have more than one tile. */
static bool in_halves(GpuJoin *self, Region region, bool (*work)(GpuJoin *, Region))
{
    Region other = region;

    if (length_of(region.rows) > length_of(region.columns))
        region.rows.end = other.rows.first = region.rows.first + length_of(region.rows) / 2;
    else
        region.columns.end = other.columns.first = region.columns.first + length_of(region.columns) / 2;
    return work(self, region) && work(self, other);
}

/* One staging buffer's worth of a transfer, shared out among the threads. */
typedef struct Copy {
    const GpuJoin *join;
    void *staging;
    uint64_t first, count; /* items */
    uint32_t tasks;
} Copy;

static Copy copy_new(const GpuJoin *self, void *staging, uint64_t first, uint64_t end, size_t item_size)
{
    uint64_t count = MIN(end - first, self->gpu->staging_size / item_size);

    return (Copy){self, staging, first, count, (uint32_t)(count * item_size / COPY_BYTES_PER_TASK) + 1};
}

static void gather_features(void *context, uint32_t task, unsigned worker G_GNUC_UNUSED)
{
    const Copy *copy = context;
    const GpuJoin *self = copy->join;
    uint64_t next = copy->first + copy->count * task / copy->tasks;
    uint64_t end = copy->first + copy->count * (task + 1) / copy->tasks;
    uint32_t position = self->padding;

    for (uint32_t count = self->ranking.count; count > 1; count -= count / 2)
        position += self->starts[position + count / 2] <= next ? count / 2 : 0;
    for (; next < end; position++) {
        uint64_t count = MIN(end, self->starts[position + 1]) - next;
        FeatureSet set = ranking_set(&self->ranking, position - self->padding);
        memcpy((uint32_t *)copy->staging + (next - copy->first),
               set.features + (next - self->starts[position]), count * sizeof(uint32_t));
        next += count;
    }
}

/* One staging buffer is filled while the other is on its way. Waiting before each upload frees the other. */
static bool send_staged(GpuJoin *self, void *memory, size_t size)
{
    const char *staged = self->gpu->staging[self->next_staging];

    self->next_staging ^= 1;
    return self->calls->wait(self->error) && self->calls->upload(memory, staged, size, self->error);
}

static bool upload_slab(GpuJoin *self, Slab *slab, TileRange tiles)
{
    uint64_t first = (uint64_t)tiles.first * TILE_SETS, end = (uint64_t)tiles.end * TILE_SETS;
    uint64_t origin = self->starts[first];

    slab->first = (uint32_t)first;
    for (uint64_t next = first; next <= end;) {
        Copy copy = copy_new(self, self->gpu->staging[self->next_staging], next, end + 1, sizeof(uint64_t));
        for (uint64_t i = 0; i < copy.count; i++)
            ((uint64_t *)copy.staging)[i] = self->starts[next + i] - origin;
        if (!send_staged(self, slab->starts + (next - first), copy.count * sizeof(uint64_t)))
            return false;
        next += copy.count;
    }
    for (uint64_t next = origin; next < self->starts[end];) {
        Copy copy =
            copy_new(self, self->gpu->staging[self->next_staging], next, self->starts[end], sizeof(uint32_t));
        parallel_for(self->threads, copy.tasks, gather_features, &copy);
        if (!send_staged(self, slab->features + (next - origin), copy.count * sizeof(uint32_t)))
            return false;
        next += copy.count;
    }
    return true;
}

static void renumber_pairs(void *context, uint32_t task, unsigned worker G_GNUC_UNUSED)
{
    const Copy *copy = context;
    SimilarPair *staged = copy->staging;
    const uint32_t *numbers = copy->join->ranking.numbers;
    uint32_t padding = copy->join->padding;

    for (uint64_t i = copy->count * task / copy->tasks; i < copy->count * (task + 1) / copy->tasks; i++)
        staged[i] = similar_pair(numbers[staged[i].left - padding], numbers[staged[i].right - padding],
                                 staged[i].overlap);
}

static bool download_pairs(GpuJoin *self, uint64_t count)
{
    for (uint64_t next = 0; next < count;) {
        Copy copy = copy_new(self, self->gpu->staging[0], next, count, sizeof(SimilarPair));
        if (!self->calls->download(copy.staging, self->job.pairs + next, copy.count * sizeof(SimilarPair),
                                   self->error))
            return false;
        parallel_for(self->threads, copy.tasks, renumber_pairs, &copy);
        self->is_stopped |= !self->out.take(self->out.context, copy.staging, copy.count);
        next += copy.count;
    }
    return true;
}

static bool run_and_count(GpuJoin *self, GpuCounts *counts, Kernel kernel, uint32_t blocks_x,
                          uint32_t blocks_y)
{
    return self->calls->launch(kernel, blocks_x, blocks_y, &self->job, self->error) &&
           self->calls->download(counts, self->job.counts, sizeof(GpuCounts), self->error);
}

/* The region's bitmaps are ready. */
static bool filter_region(GpuJoin *self, Region region)
{
    if (self->is_stopped || !trim(self, &region))
        return true;
    uint32_t rows = length_of(region.rows), columns = length_of(region.columns);
    if ((uint64_t)rows * columns * self->job.rows.steps > MOST_LAUNCH_WORK)
        return in_halves(self, region, filter_region);

    GpuCounts counts = {0};
    Kernel filter = self->gpu->tensor_cores ? KERNEL_FILTER_TENSOR : KERNEL_FILTER_POPC;
    self->job.row_tile = region.rows.first;
    self->job.column_tile = region.columns.first;
    if (!self->calls->clear(self->job.counts, sizeof(GpuCounts), self->error) ||
        !run_and_count(self, &counts, filter, rows, columns))
        return false;
    if (counts.candidates > (uint64_t)rows * columns * TILE_PAIRS)
        return error_set(self->error, "the GPU reported more candidates than there are pairs");
    /* The buffer holds all pairs of one tile, so halving ends. */
    if (counts.candidates > self->job.capacity)
        return in_halves(self, region, filter_region);
    if (counts.candidates == 0)
        return true;
    uint32_t blocks = (uint32_t)((counts.candidates + BLOCK_WARPS - 1) / BLOCK_WARPS);
    return run_and_count(self, &counts, KERNEL_VERIFY, blocks, 1) && download_pairs(self, counts.pairs);
}

/* Makes the bitmaps of `tiles`, after those of `before` other tiles. */
static bool make_panel(GpuJoin *self, Panel *panel, TileRange tiles, uint32_t before)
{
    size_t tile_bytes = (size_t)panel->steps * TILE_STEP_BYTES;
    KernelJob job = self->job;

    panel->words = self->words + before * (tile_bytes / sizeof(uint32_t));
    panel->biases = self->biases + (size_t)before * TILE_SETS;
    panel->first = tiles.first * TILE_SETS;
    job.rows = *panel;
    return self->calls->clear(panel->words, length_of(tiles) * tile_bytes, self->error) &&
           self->calls->launch(KERNEL_BITMAPS, length_of(tiles) * (TILE_SETS / BLOCK_WARPS), 1, &job,
                               self->error);
}

static bool join_band(GpuJoin *self, Region region)
{
    if (!trim(self, &region))
        return true;
    uint32_t rows = length_of(region.rows), columns = length_of(region.columns);
    if ((uint64_t)(rows + columns) * self->job.rows.steps * TILE_STEP_BYTES > self->bitmap_bytes)
        return in_halves(self, region, join_band);
    return make_panel(self, &self->job.rows, region.rows, 0) &&
           make_panel(self, &self->job.columns, region.columns, rows) && filter_region(self, region);
}

/* A lower threshold needs a wider bitmap to tell sets apart: 1 / (2 t t) bits a feature, which is 1, 2 and
 * nearly 6 at 0.7, 0.5 and 0.3. Widths keep three binary digits, so that there are few bands. */
static uint32_t steps_for(const GpuJoin *self, uint32_t tile)
{
    double threshold = (double)self->job.threshold / SIMILARITY_ONE;
    double bits = size_at(self, (tile + 1) * TILE_SETS - 1) * MIN(0.5 / (threshold * threshold), 16);
    uint32_t steps = (uint32_t)MIN(bits / STEP_BITS, MOST_STEPS - 1) + 1;
    uint32_t unit = 1U << (MAX(g_bit_storage(steps), 3) - 3);

    return (uint32_t)MIN((steps + unit - 1) / unit * unit, self->bitmap_bytes / 2 / TILE_STEP_BYTES);
}

/* Both slabs are on the device. */
static bool join_slabs(GpuJoin *self, Region region)
{
    for (TileRange band = {region.rows.first, region.rows.first}; band.first < region.rows.end;
         band.first = band.end) {
        uint32_t steps = steps_for(self, band.first);
        while (band.end < region.rows.end && steps_for(self, band.end) == steps)
            band.end++;
        self->job.rows.steps = self->job.columns.steps = steps;
        if (!join_band(self, (Region){band, region.columns}))
            return false;
    }
    return true;
}

/* As many tiles as fit in a quarter of the memory, and at least one. Empty after the last slab. */
static TileRange slab_from(const GpuJoin *self, uint32_t first)
{
    TileRange slab = {first, MIN(first + 1, self->tiles)};

    for (; slab.end < self->tiles && length_of(slab) < MOST_SLAB_TILES; slab.end++) {
        TileRange longer = {first, slab.end + 1};
        uint64_t set_bytes = (uint64_t)length_of(longer) * TILE_SETS * (sizeof(uint64_t) + sizeof(int32_t));
        if (features_in(self, longer) * sizeof(uint32_t) + set_bytes > self->gpu->memory / 4)
            break;
    }
    return slab;
}

static bool join_all(GpuJoin *self)
{
    for (TileRange rows = slab_from(self, 0); length_of(rows); rows = slab_from(self, rows.end)) {
        if (!upload_slab(self, &self->slabs[0], rows))
            return false;
        self->job.rows.slab = self->job.columns.slab = self->slabs[0];
        if (!join_slabs(self, (Region){rows, rows}))
            return false;
        for (TileRange columns = slab_from(self, 0); columns.first < rows.first;
             columns = slab_from(self, columns.end)) {
            Region region = {rows, columns};
            if (!trim(self, &region))
                continue;
            if (!upload_slab(self, &self->slabs[1], region.columns))
                return false;
            self->job.columns.slab = self->slabs[1];
            if (!join_slabs(self, region))
                return false;
        }
    }
    return true;
}

/* NULL on failure. */
static void *allocate(GpuJoin *self, size_t size)
{
    void *memory = NULL;

    g_assert(self->allocation_count < COUNT_OF(self->allocations));
    if (!self->calls->allocate(&memory, size, self->error))
        return NULL;
    self->allocations[self->allocation_count++] = memory;
    return memory;
}

/* A quarter of the memory goes to each of two slabs, to the bitmaps, and to the results. */
static bool allocate_buffers(GpuJoin *self)
{
    size_t quarter = self->gpu->memory / 4, features = 0, sets = 0, slab_count = 0;

    for (TileRange slab = slab_from(self, 0); length_of(slab);
         slab = slab_from(self, slab.end), slab_count++) {
        features = MAX(features, features_in(self, slab));
        sets = MAX(sets, (size_t)length_of(slab) * TILE_SETS);
    }
    for (size_t i = 0; i < MIN(slab_count, 2); i++) {
        self->slabs[i].features = allocate(self, features * sizeof(uint32_t));
        self->slabs[i].starts =
            self->slabs[i].features ? allocate(self, (sets + 1) * sizeof(uint64_t)) : NULL;
        if (!self->slabs[i].starts)
            return false;
    }
    size_t capacity = MIN(quarter / (sizeof(Candidate) + sizeof(SimilarPair)), sets * sets);
    self->job.capacity = (uint32_t)CLAMP(capacity, TILE_PAIRS, MOST_CANDIDATES);
    self->bitmap_bytes =
        CLAMP(MIN(quarter, 2 * sets * MOST_STEPS * (STEP_BITS / 8)), 2 * TILE_STEP_BYTES, MOST_BITMAP_BYTES);
    return (self->words = allocate(self, self->bitmap_bytes)) &&
           (self->biases = allocate(self, 2 * sets * sizeof(int32_t))) &&
           (self->job.candidates = allocate(self, self->job.capacity * sizeof(Candidate))) &&
           (self->job.pairs = allocate(self, self->job.capacity * sizeof(SimilarPair))) &&
           (self->job.counts = allocate(self, sizeof(GpuCounts)));
}

bool gpu_join(PairSink out, const Gpu *gpu, const FeatureSets *sets, uint32_t threshold, unsigned threads,
              Error *error)
{
    GpuJoin self = {.gpu = gpu,
                    .calls = gpu->calls,
                    .ranking = ranking_new(sets),
                    .threads = threads,
                    .job.threshold = threshold,
                    .out = out,
                    .error = error};

    self.tiles = (self.ranking.count + TILE_SETS - 1) / TILE_SETS;
    self.padding = self.tiles * TILE_SETS - self.ranking.count;
    self.starts = g_new0(uint64_t, (size_t)self.tiles * TILE_SETS + 1);
    for (uint32_t rank = 0; rank < self.ranking.count; rank++)
        self.starts[self.padding + rank + 1] = self.starts[self.padding + rank] + self.ranking.sizes[rank];

    bool ok = self.tiles == 0 || (allocate_buffers(&self) && join_all(&self) && self.calls->wait(error));

    for (unsigned i = 0; i < self.allocation_count; i++) {
        Error later; /* the first error is the one that names the cause */
        ok = self.calls->release(self.allocations[i], ok ? error : &later) && ok;
    }
    g_free(self.starts);
    ranking_release(&self.ranking);
    return ok;
}
