#include "view/diff/cell.h"

#include "report/formats/formats.h"

#include <string.h>

enum {
    TAB_WIDTH = 4
};

/* A character, or what stands in for one. */
typedef struct Glyph {
    const char *text;
    uint8_t length, width, mark;
} Glyph;

typedef LIST(Glyph) GlyphList;

uint32_t line_indent(const DiffLine *line)
{
    uint32_t columns = 0;
    const char *at = line->text;
    for (; *at == ' ' || *at == '\t'; at++)
        columns += *at == ' ' ? 1 : TAB_WIDTH - columns % TAB_WIDTH;
    return *at ? columns : UINT32_MAX;
}

/* Sets `size` to the bytes that it stands for. */
static Glyph unusual_glyph(Arena *arena, const char *text, uint32_t *size)
{
    const gunichar code = g_utf8_get_char_validated(text, -1);
    *size = g_unichar_validate(code) ? (uint32_t)(g_utf8_next_char(text) - text) : 1;
    g_autofree char *character = g_strndup(text, *size);
    g_autoptr(GString) safe = g_string_new(NULL);
    escape_code(safe, character);
    return (Glyph){arena_text(arena, safe->str, safe->len), (uint8_t)safe->len,
                   (uint8_t)display_width(safe->str), 0};
}

static GlyphList glyphs_of(Arena *arena, const DiffLine *line, uint32_t indent)
{
    GlyphList glyphs = {0};
    uint32_t column = 0;
    for (uint32_t at = 0, size = 0; at < line->length; at += size) {
        const char *text = line->text + at;
        size = 1;
        const bool is_gap = *text == '\t' && (line->marks[at] & MARK_SYNTAX) != MARK_LITERAL;
        Glyph glyph = {is_gap ? " " : text, 1, 1, 0};
        if (!is_gap && !g_ascii_isprint(*text))
            glyph = unusual_glyph(arena, text, &size);
        glyph.mark = line->marks[at];
        for (uint32_t copies = is_gap ? TAB_WIDTH - column % TAB_WIDTH : 1; copies > 0; copies--) {
            if (column >= indent)
                LIST_PUSH(arena, &glyphs, glyph);
            column += glyph.width;
        }
    }
    while (glyphs.count && *glyphs.items[glyphs.count - 1].text == ' ')
        glyphs.count--;
    return glyphs;
}

const char *standing_colour(Standing standing, Side side)
{
    static const char *const colours[][2] = {
        [STANDING_SAME] = {"\033[2m", "\033[2m"},
        [STANDING_EXPLAINED] = {"\033[36m", "\033[36m"},
        [STANDING_HARMLESS] = {"\033[31m", "\033[32m"},
        [STANDING_UNEXPLAINED] = {"\033[1;31m", "\033[1;32m"},
    };
    return colours[standing][side];
}

/* Only the terminal's own palette, so that it suits a light and a dark one. */
static const char *glyph_colour(const DiffLine *line, Side side, uint8_t mark)
{
    if (!(mark & MARK_CHANGED))
        return line->standing == STANDING_EXPLAINED ? "\033[2m" : "";
    if (line->standing == STANDING_UNEXPLAINED && line->is_edited)
        return side == BEFORE ? "\033[1;7;31m" : "\033[1;7;32m";
    return standing_colour(line->standing, side);
}

/* Where the screen line that starts at `first` ends: after a space or a bracket, if one is near enough. */
static uint32_t break_after(GlyphList glyphs, uint32_t first, uint32_t width)
{
    uint32_t end = first;
    uint32_t soft = first;
    for (uint32_t used = 0; end < glyphs.count; end++) {
        used += glyphs.items[end].width;
        if (width && used > width && end > first)
            return soft > first ? soft : end;
        if (used > width / 2 && strchr(" (,.", *glyphs.items[end].text))
            soft = end + 1;
    }
    return end;
}

static ScreenLine screen_line(Arena *arena, const DiffLine *line, Side side, GlyphList glyphs, bool colour)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *current = "";
    uint32_t width = 0;
    FOR_EACH (glyph, glyphs) {
        const char *wanted = colour ? glyph_colour(line, side, glyph->mark) : "";
        if (!g_str_equal(wanted, current))
            g_string_append(g_string_append(text, *current ? SGR_PLAIN : ""), wanted);
        current = wanted;
        g_string_append_len(text, glyph->text, glyph->length);
        width += glyph->width;
    }
    g_string_append(text, *current ? SGR_PLAIN : "");
    return (ScreenLine){arena_text(arena, text->str, text->len), width};
}

static ScreenLine carets_under(Arena *arena, const DiffLine *line, GlyphList glyphs)
{
    const char caret = line->standing == STANDING_UNEXPLAINED ? '^' : '~';
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (glyph, glyphs)
        for (uint32_t i = 0; i < glyph->width; i++)
            g_string_append_c(text, glyph->mark & MARK_CHANGED ? caret : ' ');
    const size_t length = strlen(g_strchomp(text->str));
    return (ScreenLine){arena_text(arena, text->str, length), (uint32_t)length};
}

ScreenLineList cell_lines(Arena *arena, const DiffLine *line, Side side, CellShape shape)
{
    GlyphList glyphs = glyphs_of(arena, line, shape.indent);
    /* What is wrapped goes on a little to the right of where the line begins. */
    const uint32_t hanging = glyphs.count ? MIN(line_indent(line) - shape.indent + 2, shape.width / 3) : 0;
    ScreenLineList lines = {0};
    uint32_t first = 0;
    do {
        const uint32_t lead = first ? hanging : 0;
        const uint32_t end = break_after(glyphs, first, shape.width - lead);
        GlyphList part = {0};
        for (uint32_t i = 0; i < lead; i++)
            LIST_PUSH(arena, &part, (Glyph){" ", 1, 1, MARK_PLAIN});
        for (; first < end; first++)
            LIST_PUSH(arena, &part, glyphs.items[first]);
        LIST_PUSH(arena, &lines, screen_line(arena, line, side, part, shape.colour));
        const ScreenLine carets =
            !shape.colour && line->is_edited ? carets_under(arena, line, part) : (ScreenLine){0};
        if (carets.width)
            LIST_PUSH(arena, &lines, carets);
    } while (first < glyphs.count);
    return lines;
}
