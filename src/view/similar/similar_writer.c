#include "view/similar/similar_writer.h"

#include "view/similar/entry.h"
#include "view/similar/group_writer.h"

enum {
    CHUNK_BYTES = 256 << 10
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
static void append_entry(GString *text, Bytes *known, Arena *arena, Describe *describe,
                         const CatalogEntry *entry)
{
    const size_t start = text->len;

    if (known->data) {
        g_string_append_len(text, known->data, (gssize)known->length);
        return;
    }
    describe(text, entry);
    *known = (Bytes){arena_text(arena, text->str + start, text->len - start), text->len - start};
}

static void write_pairs(Output *output, GString *text, const struct Layout *layout,
                        const SimilarSearch *search)
{
    Arena arena = {0};
    Bytes *descriptions = ARENA_ARRAY(&arena, Bytes, search->catalog.sets.count);

    g_string_append(text, layout->opening);
    for (size_t i = 0; i < search->matches.count && (text->len < CHUNK_BYTES || flush(output, text)); i++) {
        const Match *match = &search->matches.items[i];
        g_string_append(text, i ? layout->between : "");
        for (const char *letter = layout->pair; *letter; letter++) {
            const uint32_t set = *letter == 'L' ? match->left : match->right;
            if (*letter == 'S')
                g_string_append(text, similarity_text(match->similarity).text);
            else if (*letter == 'L' || *letter == 'R')
                append_entry(text, &descriptions[set], &arena, layout->describe,
                             catalog_entry_of(&search->catalog, set));
            else
                g_string_append_c(text, *letter);
        }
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
