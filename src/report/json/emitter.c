#include "report/json/emitter.h"

#include "report/json/json_text.h"

#include <string.h>

enum {
    PIECE_BYTES = 256 << 10,
    FULL_PIECE_BYTES = PIECE_BYTES / 16 * 15
};

static void append_escape(GString *out, char character)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *found = strchr(special, character);
    if (found)
        append_bytes(out, (char[]){'\\', letters[found - special]}, 2);
    else
        g_string_append_printf(out, "\\u%04X", character);
}

typedef signed char Chunk __attribute__((vector_size(16)));
typedef uint64_t ChunkHalves __attribute__((vector_size(16)));

/* Marks the bytes that need an escape, and those outside ASCII, which are negative. */
static Chunk unplain_bytes(Chunk bytes)
{
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

/* Returns whether the text can stand in JSON as it is. Its last piece overlaps the one before. */
static bool copy_plain(char *to, const char *text, size_t length)
{
    Chunk marks = {0};
    if (length >= sizeof(Chunk)) {
        for (size_t done = 0; done < length; done += sizeof(Chunk)) {
            const size_t at = MIN(done, length - sizeof(Chunk));
            Chunk bytes;
            memcpy(&bytes, text + at, sizeof bytes);
            memcpy(to + at, &bytes, sizeof bytes);
            marks |= unplain_bytes(bytes);
        }
    } else if (length >= sizeof(uint64_t)) {
        uint64_t head, tail;
        memcpy(&head, text, sizeof head);
        memcpy(&tail, text + length - sizeof tail, sizeof tail);
        memcpy(to, &head, sizeof head);
        memcpy(to + length - sizeof tail, &tail, sizeof tail);
        marks = unplain_bytes((Chunk)(ChunkHalves){head, tail});
    } else {
        uint64_t bytes = UINT64_MAX / 0xff * 'a';
        for (size_t i = 0; i < length; i++)
            bytes = bytes << 8 | (unsigned char)(to[i] = text[i]);
        marks = unplain_bytes((Chunk)(ChunkHalves){bytes, bytes});
    }
    return !(((ChunkHalves)marks)[0] | ((ChunkHalves)marks)[1]);
}

static void append_escaped(GString *out, const char *text)
{
    for (;;) {
        const char *end = text;
        unsigned all_bits = 0;
        while ((unsigned char)*end >= ' ' && *end != '"' && *end != '\\')
            all_bits |= (unsigned char)*end++;
        if (all_bits < 0x80) {
            append_bytes(out, text, (size_t)(end - text));
        } else {
            g_autofree char *valid = g_utf8_make_valid(text, end - text);
            g_string_append(out, valid);
        }
        if (!*end)
            break;
        append_escape(out, *end);
        text = end + 1;
    }
}

/* `before` and `after` are each a character to put around the quotes, or NUL. */
static void append_quoted(GString *out, char before, const char *text, char after)
{
    const size_t length = strlen(text);
    char *to = text_room(out, length + strlen(",'':"));
    *to = before;
    to += before != '\0';
    *to++ = '"';
    if (copy_plain(to, text, length)) {
        to += length;
    } else {
        text_end_at(out, to);
        append_escaped(out, text);
        to = text_room(out, strlen("':"));
    }
    *to++ = '"';
    *to = after;
    text_end_at(out, to + (after != '\0'));
}

/* Returns the text, ready for the value. */
static GString *begin_value(Emitter *self, const char *key)
{
    if (key)
        append_quoted(self->text, self->needs_comma ? ',' : '\0', key, ':');
    else if (self->needs_comma)
        g_string_append_c(self->text, ',');
    self->needs_comma = true;
    return self->text;
}

static void attach(Emitter *self, const char *key, json_t *value)
{
    if (self->depth == 0)
        self->tree = value;
    else if (key)
        json_object_set_new_nocheck(self->open[self->depth - 1], key, value);
    else
        json_array_append_new(self->open[self->depth - 1], value);
}

static void open_container(Emitter *self, const char *key, char bracket, json_t *(*make)(void))
{
    if (self->text) {
        g_string_append_c(begin_value(self, key), bracket);
        self->needs_comma = false;
        return;
    }
    g_assert(self->depth < EMITTER_DEPTH);
    json_t *container = make();
    attach(self, key, container);
    self->open[self->depth++] = container;
}

static void close_container(Emitter *self, char bracket)
{
    if (self->text)
        g_string_append_c(self->text, bracket);
    else
        self->depth--;
    self->needs_comma = true;
}

void emit_object(Emitter *self, const char *key)
{
    open_container(self, key, '{', json_object);
}

void emit_object_end(Emitter *self)
{
    close_container(self, '}');
    if (self->pieces && self->text->len >= FULL_PIECE_BYTES) {
        self->text = g_string_sized_new(PIECE_BYTES - 1);
        g_ptr_array_add(self->pieces, self->text);
    }
}

void emit_list(Emitter *self, const char *key)
{
    open_container(self, key, '[', json_array);
}

void emit_list_end(Emitter *self)
{
    close_container(self, ']');
}

void emit_line(Emitter *self)
{
    g_string_append(self->text, self->needs_comma ? ",\n" : "\n");
    self->needs_comma = false;
}

void emit_lines_end(Emitter *self)
{
    g_string_append_c(self->text, '\n');
    emit_list_end(self);
}

void emit_text(Emitter *self, const char *key, const char *text)
{
    if (!self->text)
        attach(self, key, json_text(text));
    else if (text)
        append_quoted(begin_value(self, key), '\0', text, '\0');
    else
        append_bytes(begin_value(self, key), "null", strlen("null"));
}

void emit_texts(Emitter *self, const char *key, TextList texts)
{
    emit_list(self, key);
    FOR_EACH (text, texts)
        emit_text(self, NULL, *text);
    emit_list_end(self);
}

/* Four numbers come with every location, and printf would cost more than all the rest. */
void emit_integer(Emitter *self, const char *key, int64_t number)
{
    if (!self->text || number < 0) {
        emit_tree(self, key, json_integer(number));
        return;
    }
    char *end = text_room(begin_value(self, key), strlen("9223372036854775807")) + 1;
    for (int64_t rest = number; rest >= 10; rest /= 10)
        end++;
    text_end_at(self->text, end);
    do
        *--end = (char)('0' + number % 10);
    while ((number /= 10) > 0);
}

void emit_share(Emitter *self, const char *key, int percent)
{
    if (!self->text || percent <= 0 || percent >= 100) {
        emit_tree(self, key, json_real(percent / 100.0));
        return;
    }
    const char text[] = {'0', '.', (char)('0' + percent / 10), (char)('0' + percent % 10)};
    append_bytes(begin_value(self, key), text, sizeof text - (percent % 10 == 0));
}

void emit_boolean(Emitter *self, const char *key, bool value)
{
    if (self->text)
        g_string_append(begin_value(self, key), value ? "true" : "false");
    else
        attach(self, key, json_boolean(value));
}

void emit_tree(Emitter *self, const char *key, json_t *value)
{
    if (!self->text) {
        attach(self, key, value);
        return;
    }
    json_append_to(begin_value(self, key), value);
    json_decref(value);
}

void emit_fields(Emitter *self, const json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)object, key, value)
        emit_tree(self, key, json_incref(value));
}

void emit_text_if_given(Emitter *self, const char *key, const char *text)
{
    if (text)
        emit_text(self, key, text);
}

void emit_flag(Emitter *self, const char *key, bool value)
{
    if (value)
        emit_boolean(self, key, true);
}

void emit_time(Emitter *self, const char *key, int64_t time)
{
    time_t seconds = (time_t)time;
    struct tm parts;
    char text[sizeof "9999-12-31T23:59:59Z"];
    bool known = time != 0 && strftime(text, sizeof text, "%FT%TZ", gmtime_r(&seconds, &parts)) > 0;
    emit_text(self, key, known ? text : NULL);
}
