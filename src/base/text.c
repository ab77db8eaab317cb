#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    BLOCK_BYTES = 64 << 10,
    COMPARED_BYTES = 128,
    BYTES_PER_CONTROL = 16 /* at least, in a text; random bytes have a control character in ten */
};

bool read_whole_file(Bytes *out, Arena *arena, const char *path, size_t limit, Error *error)
{
    const bool is_input = g_str_equal(path, "-");
    const char *name = is_input ? "standard input" : path;
    FILE *file = fopen(is_input ? "/dev/stdin" : path, "rb");
    if (!file)
        return error_set(error, "cannot read %s: %s", name, g_strerror(errno));
    struct stat status;
    bool fits =
        fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size <= limit;
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BLOCK_BYTES];
    while (fits && !feof(file) && !ferror(file)) {
        const size_t count = fread(block, 1, sizeof block, file);
        fits = count <= limit - text->len;
        g_string_append_len(text, block, fits ? (gssize)count : 0);
    }
    const int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (cause)
        return error_set(error, "cannot read %s: %s", name,
                         cause == EISDIR ? "it is a folder" : g_strerror(cause));
    if (!fits)
        return error_set(error, "%s is over the limit of %zu bytes", name, limit);
    *out = (Bytes){arena_text(arena, text->str, text->len), text->len};
    return true;
}

size_t byte_order_mark_length(const char *bytes, size_t length)
{
    static const char mark[] = "\ufeff";
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

static bool convert(Bytes *text, Arena *arena, const char *encoding, Error *error)
{
    g_autoptr(GError) cause = NULL;
    gsize length = 0;
    g_autofree char *converted =
        g_convert(text->data, (gssize)text->length, "UTF-8", encoding, NULL, &length, &cause);
    if (!converted)
        return error_set(error, "cannot be read as %s (%s); check --encoding", encoding, cause->message);
    *text = (Bytes){arena_text(arena, converted, length), length};
    return true;
}

static size_t unify_line_endings(char *text, size_t length)
{
    char *to = memchr(text, '\r', length);
    if (!to)
        return length;
    for (const char *from = to; *from;) {
        if (*++from != '\n')
            *to++ = '\n';
        const size_t line = strcspn(from, "\r");
        to = (char *)memmove(to, from, line) + line;
        from += line;
    }
    return (size_t)(to - text);
}

/* Compilers accept a NUL in a comment or a literal, but our texts end at one. It becomes a byte that no UTF-8
 * has, so that it keeps its width and equals no other character. False for what is no text. */
static bool replace_nuls(char *text, size_t length)
{
    if (!memchr(text, '\0', length))
        return true;
    size_t controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += g_ascii_iscntrl(text[i]) && !g_ascii_isspace(text[i]);
    if (controls > length / BYTES_PER_CONTROL)
        return false;
    for (char *nul = text; (nul = memchr(nul, '\0', length - (size_t)(nul - text)));)
        *nul = '\xff';
    return true;
}

bool text_prepare(Bytes *text, Arena *arena, const char *encoding, Error *error)
{
    if (encoding && !convert(text, arena, encoding, error))
        return false;
    if (!replace_nuls((char *)text->data, text->length))
        return error_set(error, "holds NUL bytes, so it is binary or in an encoding such as UTF-16; name the "
                                "encoding with --encoding");
    const size_t skipped = byte_order_mark_length(text->data, text->length);
    char *data = (char *)text->data + skipped;
    size_t length = unify_line_endings(data, text->length - skipped);
    for (size_t i = length; i && (data[i - 1] == '\x1a' || g_ascii_isspace(data[i - 1])); i--)
        if (data[i - 1] == '\x1a')
            length = i - 1;
    data[length] = '\0';
    *text = (Bytes){data, length};
    return true;
}

bool text_is_ascii(const char *text, size_t length)
{
    uint64_t seen = 0, word = 0;
    size_t done = 0;
    for (; done + sizeof word <= length; done += sizeof word) {
        memcpy(&word, text + done, sizeof word);
        seen |= word;
    }
    memcpy(&word, text + done, length - done);
    return !((seen | word) & 0x8080808080808080U);
}

uint32_t text_width(const char *text, size_t length)
{
    uint32_t width = 0;
    for (const char *end = text + length; text < end;) {
        const gunichar character = g_utf8_get_char_validated(text, end - text);
        const bool valid = g_unichar_validate(character);
        width += valid && character > 0xffff ? 2 : 1;
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
    return width;
}

bool texts_hold(TextList texts, const char *text)
{
    FOR_EACH (each, texts)
        if (strcmp(*each, text) == 0)
            return true;
    return false;
}

size_t text_shared_head(Bytes a, Bytes b)
{
    const size_t shorter = MIN(a.length, b.length);
    size_t head = 0;
    while (head + COMPARED_BYTES <= shorter && memcmp(a.data + head, b.data + head, COMPARED_BYTES) == 0)
        head += COMPARED_BYTES;
    while (head + sizeof(uint64_t) <= shorter && memcmp(a.data + head, b.data + head, sizeof(uint64_t)) == 0)
        head += sizeof(uint64_t);
    while (head < shorter && a.data[head] == b.data[head])
        head++;
    return head;
}

SharedEnds text_shared_ends(Bytes a, Bytes b)
{
    const char *a_end = a.data + a.length, *b_end = b.data + b.length;
    const size_t shorter = MIN(a.length, b.length), head = text_shared_head(a, b);
    size_t tail = 0;
    while (head + tail + COMPARED_BYTES <= shorter &&
           memcmp(a_end - tail - COMPARED_BYTES, b_end - tail - COMPARED_BYTES, COMPARED_BYTES) == 0)
        tail += COMPARED_BYTES;
    while (head + tail < shorter && *(a_end - tail - 1) == *(b_end - tail - 1))
        tail++;
    return (SharedEnds){head, tail};
}
