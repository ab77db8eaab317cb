#include "view/similar/similar_writer.h"

#include "report/formats/formats.h"
#include "report/json/json.h"

typedef void Describe(GString *out, const CatalogEntry *entry);

static void set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text(text));
}

static void describe_json(GString *out, const CatalogEntry *entry)
{
    json_t *object = json_object();

    set_text(object, "id", entry->id);
    set_text(object, "source", entry->source);
    set_text(object, "title", entry->title);
    set_text(object, "sha1", entry->commit);
    set_text(object, "filePath", entry->path);
    set_text(object, "class", entry->class_name);
    set_text(object, "member", entry->name);
    if (entry->path) {
        json_object_set_new(object, "startLine", json_integer(entry->start_line));
        json_object_set_new(object, "endLine", json_integer(entry->end_line));
    } else if (entry->start_line) {
        json_object_set_new(object, "line", json_integer(entry->start_line));
    }
    json_object_set_new(object, "tokens", json_integer(entry->token_count));
    json_append_to(out, object);
    json_decref(object);
}

static char *label_of(const CatalogEntry *entry)
{
    return entry->name ? g_strconcat(entry->class_name, ".", entry->name, NULL)
                       : g_strdup(entry->title ? entry->title : "");
}

static void describe_text(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = label_of(entry);

    escape_terminal(out, entry->id);
    g_string_append(out, *label ? "  " : "");
    escape_terminal(out, label);
}

static void describe_csv(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = label_of(entry);

    escape_csv(out, entry->id);
    g_string_append_c(out, ',');
    escape_csv(out, label);
    g_string_append_c(out, ',');
    escape_csv(out, entry->source);
}

static void describe_markdown(GString *out, const CatalogEntry *entry)
{
    g_autofree char *label = label_of(entry);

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

void similar_write(FILE *stream, Format format, const Catalog *catalog, const Match *matches, size_t count)
{
    const struct Layout *layout = &layouts[format];
    GString *text = g_string_new(NULL);
    Arena arena = {0};
    /* A method is in many pairs, so it is described once. */
    const char **descriptions = ARENA_ARRAY(&arena, const char *, catalog->entries.count);

    fputs(layout->opening, stream);
    for (size_t i = 0; i < count && !ferror(stream); i++) {
        fputs(i ? layout->between : "", stream);
        for (const char *letter = layout->pair; *letter; letter++) {
            uint32_t entry = *letter == 'L' ? matches[i].left : matches[i].right;
            if (*letter == 'S') {
                fprintf(stream, "%u.%04u", matches[i].similarity / SIMILARITY_ONE,
                        matches[i].similarity % SIMILARITY_ONE);
            } else if (*letter == 'L' || *letter == 'R') {
                if (!descriptions[entry]) {
                    layout->describe(g_string_truncate(text, 0), &catalog->entries.items[entry]);
                    descriptions[entry] = arena_text(&arena, text->str, text->len);
                }
                fputs(descriptions[entry], stream);
            } else {
                putc_unlocked(*letter, stream);
            }
        }
    }
    fputs(layout->closing, stream);
    g_string_free(text, TRUE);
    arena_release(&arena);
}
