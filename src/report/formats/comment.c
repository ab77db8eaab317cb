#include "report/formats/comment.h"

#include "base/list.h"

#include <string.h>

enum {
    /* In bytes, which are never fewer than characters. GitHub takes 65,536; the rest is for a title. */
    COMMENT_ROOM = 64000,
    NOTES_ROOM = 300,
    LONGEST_BLOCK = 20000,
    FEWEST_KEPT = 2,
    TABLE_HEADING_ROWS = 2,
};

/* A line at the margin, with the indented, fenced and empty lines after it. It is kept whole or not at all.
 */
typedef struct MarkdownBlock {
    const char *text;
    size_t length;
    uint32_t rank; /* in its list, its table, or its series of paragraphs that start alike */
} MarkdownBlock;

typedef LIST(MarkdownBlock) MarkdownBlockList;

static bool goes_on(const MarkdownBlock *last, const char *line)
{
    const bool is_parted = line[-2] == '\n';
    return *line == *last->text && (strchr("*>", *line) || (strchr("-|", *line) && !is_parted));
}

static MarkdownBlockList split_blocks(Arena *arena, const char *line)
{
    MarkdownBlockList blocks = {0};
    for (bool is_fenced = false; *line;) {
        const bool is_fence = g_str_has_prefix(line, "```");
        const MarkdownBlock *last = blocks.count ? &blocks.items[blocks.count - 1] : NULL;
        if (!last || !(is_fence || is_fenced || g_ascii_isspace(*line))) {
            const uint32_t rank = last && last->length > 1 && goes_on(last, line) ? last->rank + 1 : 0;
            LIST_PUSH(arena, &blocks, (MarkdownBlock){line, 0, rank});
        }
        is_fenced ^= is_fence;
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        blocks.items[blocks.count - 1].length += length;
        line += length;
    }
    return blocks;
}

static void start_paragraph(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == '\n')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, "\n\n");
}

/* Keeps the first `most` blocks of each series. Returns false if the room ran out before the end. */
static bool write_blocks(GString *out, MarkdownBlockList blocks, uint32_t most)
{
    bool is_folded = false;
    uint32_t missing = 0;
    uint32_t i = 0;
    for (g_string_truncate(out, 0); i < blocks.count; i++) {
        const MarkdownBlock *block = &blocks.items[i];
        const uint32_t heading = *block->text == '|' ? TABLE_HEADING_ROWS : 0;
        const bool is_kept = block->rank < heading + most && block->length <= LONGEST_BLOCK;
        if (out->len + (is_kept ? block->length : 0) + NOTES_ROOM > COMMENT_ROOM)
            break;
        g_string_append_len(out, block->text, is_kept ? (gssize)block->length : 0);
        missing += !is_kept;
        is_folded ^= g_str_has_prefix(block->text, is_folded ? "</details>" : "<details>");
        if (missing && (i + 1 == blocks.count || block[1].rank == 0)) {
            start_paragraph(out);
            g_string_append_printf(out, "And %u more.\n\n", missing);
            missing = 0;
        }
    }
    start_paragraph(out);
    g_string_append_printf(out, "%s%sThis is shortened to fit a comment. `--whole` gives all of it.\n",
                           is_folded ? "</details>\n\n" : "",
                           i < blocks.count ? "The rest is left out. " : "");
    return i == blocks.count;
}

bool fit_in_comment(GString *markdown)
{
    if (markdown->len <= COMMENT_ROOM)
        return false;
    Arena arena = {0};
    const MarkdownBlockList blocks = split_blocks(&arena, arena_text(&arena, markdown->str, markdown->len));
    uint32_t most = FEWEST_KEPT;
    for (uint32_t too_many = MIN(blocks.count, COMMENT_ROOM) + 1; most + 1 < too_many;) {
        const uint32_t middle = most + (too_many - most) / 2;
        *(write_blocks(markdown, blocks, middle) ? &most : &too_many) = middle;
    }
    write_blocks(markdown, blocks, most);
    arena_release(&arena);
    return true;
}
