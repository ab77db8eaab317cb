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

/* Whether all eight bytes are ASCII that needs no escape. A byte below a bound borrows into its top bit. */
static bool are_plain(uint64_t bytes)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    const uint64_t low =
        (bytes - ones * ' ') | ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones);
    return !((bytes | low) & ones * 0x80);
}

static bool is_plain(const char *text, size_t length)
{
    uint64_t bytes = UINT64_MAX / 0xff * 'a';
    if (length < sizeof bytes) {
        for (size_t i = 0; i < length; i++)
            bytes = bytes << 8 | (unsigned char)text[i];
        return are_plain(bytes);
    }
    for (size_t at = 0; at < length; at += sizeof bytes) {
        memcpy(&bytes, text + MIN(at, length - sizeof bytes), sizeof bytes);
        if (!are_plain(bytes))
            return false;
    }
    return true;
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

static void append_quoted(GString *out, const char *text)
{
    const size_t length = strlen(text);
    g_string_append_c(out, '"');
    if (is_plain(text, length))
        append_bytes(out, text, length);
    else
        append_escaped(out, text);
    g_string_append_c(out, '"');
}

/* Returns the text, ready for the value. */
static GString *begin_value(Emitter *self, const char *key)
{
    if (self->needs_comma)
        g_string_append_c(self->text, ',');
    if (key) {
        append_quoted(self->text, key);
        g_string_append_c(self->text, ':');
    }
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
        append_quoted(begin_value(self, key), text);
    else
        g_string_append(begin_value(self, key), "null");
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
    char digits[sizeof "9223372036854775807"];
    char *const end = digits + sizeof digits;
    char *first = end;
    do
        *--first = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    append_bytes(begin_value(self, key), first, (size_t)(end - first));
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
