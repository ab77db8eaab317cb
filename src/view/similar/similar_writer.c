#include "view/similar/similar_writer.h"

#include "base/parallel.h"
#include "view/similar/entry.h"
#include "view/similar/group_writer.h"

#include <string.h>

enum {
    CHUNK_BYTES = 256 << 10,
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

static bool flush(Output *output, GString *text)
{
    const bool ok = output_write(output, text->str, text->len);
    g_string_truncate(text, 0);
    return ok;
}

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
        g_string_append_len(text, pattern, (gssize)plain);
        pattern += plain;
        if (!*pattern)
            break;
        const Bytes *side = &descriptions[*pattern == 'L' ? match->left : match->right];
        if (*pattern++ == 'S')
            g_string_append(text, similarity_text(match->similarity).text);
        else
            g_string_append_len(text, side->data, (gssize)side->length);
    }
}

static void write_pairs(Output *output, GString *text, const struct Layout *layout,
                        const SimilarSearch *search)
{
    Arena arena = {0};
    const Bytes *descriptions = describe_matches(&arena, layout->describe, search);

    g_string_append(text, layout->opening);
    for (size_t i = 0; i < search->matches.count && (text->len < CHUNK_BYTES || flush(output, text)); i++) {
        g_string_append(text, i ? layout->between : "");
        append_pair(text, layout->pair, &search->matches.items[i], descriptions);
    }
    g_string_append(text, layout->closing);
    arena_release(&arena);
}

void similar_write(Output *output, Format format, const SimilarSearch *search)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (search->catalog.options.by_method)
        groups_write(text, format, search->groups);
    else
        write_pairs(output, text, &layouts[format], search);
    flush(output, text);
}
