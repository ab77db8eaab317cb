#include "view/similar/similar_writer.h"

#include "base/parallel.h"
#include "mine/pipeline.h"
#include "view/similar/entry.h"
#include "view/similar/group_writer.h"

#include <string.h>

enum {
    BATCH_PAIRS = 32, /* so that the pipeline's runs fit the processor's cache */
    WRITER_STACK_BYTES = 1 << 20,
    BATCH_SETS = 1024
};

typedef void Describe(GString *out, const CatalogEntry *entry);

static void describe_json(GString *out, const CatalogEntry *entry)
{
    Emitter emitter = {.text = out};

    emit_object(&emitter, NULL);
    emit_entry_fields(&emitter, entry);
    emit_object_end(&emitter);
}

static void describe_text(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = entry_label(entry);

    escape_terminal(out, entry->id);
    g_string_append(out, *label ? "  " : "");
    escape_terminal(out, label);
}

static void describe_csv(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = entry_label(entry);

    escape_csv(out, entry->id);
    g_string_append_c(out, ',');
    escape_csv(out, label);
    g_string_append_c(out, ',');
    escape_csv(out, entry->source);
}

static void describe_markdown(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = entry_label(entry);

    escape_markdown_code(out, entry->id, TRUE);
    g_string_append(out, *label ? " " : "");
    escape_markdown(out, label);
}

/* In `pair`, L and R stand for the two methods, and S for the similarity. */
static const struct Layout {
    Describe *describe;
    const char *opening, *pair, *between, *closing;
} layouts[] = {
    [FORMAT_TEXT] = {describe_text, "", "S  L\n        R\n", "", ""},
    [FORMAT_JSON] = {describe_json, "{\"pairs\": [", "\n{\"left\": L, \"right\": R, \"similarity\": S}", ",",
                     "\n]}\n"},
    [FORMAT_JSONL] = {describe_json, "", "{\"left\": L, \"right\": R, \"similarity\": S}\n", "", ""},
    [FORMAT_CSV] = {describe_csv, "similarity,leftId,leftName,leftSource,rightId,rightName,rightSource\n",
                    "S,L,R\n", "", ""},
    [FORMAT_MARKDOWN] = {describe_markdown, "| Similarity | Left | Right |\n| --- | --- | --- |\n",
                         "| S | L | R |\n", "", ""},
};

/* A method is in many pairs, so it is described once. */
typedef struct Descriptions {
    const Catalog *catalog;
    Describe *describe;
    bool *is_wanted; /* this and the next are by set */
    Bytes *texts;
    Arena *arenas; /* by worker */
} Descriptions;

static void describe_batch(void *context, uint32_t batch, unsigned worker)
{
    const Descriptions *self = context;
    g_autoptr(GString) text = g_string_new(NULL);

    for (uint32_t set = batch * BATCH_SETS; set < MIN((batch + 1) * BATCH_SETS, self->catalog->sets.count);
         set++) {
        if (!self->is_wanted[set])
            continue;
        self->describe(g_string_truncate(text, 0), catalog_entry_of(self->catalog, set));
        self->texts[set] = (Bytes){arena_copy(&self->arenas[worker], text->str, text->len), text->len};
    }
}

static const Bytes *describe_matches(Arena *arena, Describe *describe, const SimilarSearch *search)
{
    const Catalog *catalog = &search->catalog;
    const unsigned threads = MAX(catalog->options.threads, 1);
    Descriptions self = {catalog, describe, ARENA_ARRAY(arena, bool, catalog->sets.count),
                         ARENA_ARRAY(arena, Bytes, catalog->sets.count), ARENA_ARRAY(arena, Arena, threads)};

    FOR_EACH (match, search->matches)
        self.is_wanted[match->left] = self.is_wanted[match->right] = true;
    parallel_for(threads, catalog->sets.count / BATCH_SETS + 1, describe_batch, &self);
    for (unsigned i = 0; i < threads; i++)
        arena_adopt(arena, &self.arenas[i]);
    return self.texts;
}

static void append_pair(GString *text, const char *pattern, const Match *match, const Bytes *descriptions)
{
    while (*pattern) {
        const size_t plain = strcspn(pattern, "LRS");
        append_bytes(text, pattern, plain);
        pattern += plain;
        if (!*pattern)
            break;
        const Bytes *side = &descriptions[*pattern == 'L' ? match->left : match->right];
        if (*pattern++ == 'S')
            g_string_append(text, similarity_text(match->similarity).text);
        else
            append_bytes(text, side->data, side->length);
    }
}

typedef struct PairWriter {
    Output *output;
    const struct Layout *layout;
    const Matches *matches;
    const Bytes *descriptions;
} PairWriter;

static void *render_batch(void *context, unsigned thread G_GNUC_UNUSED, uint32_t batch, size_t *bytes)
{
    const PairWriter *self = context;
    const Match *first = self->matches->items + (size_t)batch * BATCH_PAIRS;
    const Match *end = self->matches->items + MIN((batch + (size_t)1) * BATCH_PAIRS, self->matches->count);

    for (const Match *match = first; match < end; match++)
        *bytes += self->descriptions[match->left].length + self->descriptions[match->right].length +
                  strlen(self->layout->pair) + sizeof(SimilarityText);
    GString *text = g_string_sized_new(*bytes);
    for (const Match *match = first; match < end; match++) {
        g_string_append(text, match > self->matches->items ? self->layout->between : "");
        append_pair(text, self->layout->pair, match, self->descriptions);
    }
    return text;
}

static bool write_batch(void *context, void *result, Error *error G_GNUC_UNUSED)
{
    const GString *text = result;
    return output_write(((PairWriter *)context)->output, text->str, text->len);
}

static void free_batch(void *result)
{
    g_string_free(result, TRUE);
}

static bool write_pairs(Output *output, const struct Layout *layout, const SimilarSearch *search,
                        Error *error)
{
    Arena arena = {0};
    PairWriter writer = {output, layout, &search->matches,
                         describe_matches(&arena, layout->describe, search)};
    const uint32_t batches = (uint32_t)((search->matches.count + BATCH_PAIRS - 1) / BATCH_PAIRS);

    output_write(output, layout->opening, strlen(layout->opening));
    const bool ok =
        pipeline_run(&(Pipeline){.count = batches,
                                 .threads = pipeline_threads(search->catalog.options.threads, batches),
                                 .stack_bytes = WRITER_STACK_BYTES,
                                 .context = &writer,
                                 .work = render_batch,
                                 .deliver = write_batch,
                                 .release = free_batch},
                     error);
    output_write(output, layout->closing, strlen(layout->closing));
    arena_release(&arena);
    return ok || output->write_error;
}

bool similar_write(Output *output, Format format, const SimilarSearch *search, Error *error)
{
    if (!search->catalog.options.by_method)
        return write_pairs(output, &layouts[format], search, error);
    g_autoptr(GString) text = g_string_new(NULL);
    groups_write(text, format, search->groups);
    output_write(output, text->str, text->len);
    return true;
}
