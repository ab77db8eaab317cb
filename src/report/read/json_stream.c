#include "report/read/json_stream.h"

#include "base/text.h"
#include "report/files/files.h"

#include <inttypes.h>
#include <string.h>

/* Parsed, a value takes about 50 bytes and a list or object 200, however short its text. Reports have 12 or
 * more bytes for each unit of weight; text that is far denser would only exhaust the memory. */
enum {
    CONTAINER_WEIGHT = 4,
    FREE_WEIGHT = 2000000,
    BYTES_PER_WEIGHT = 4,
    MOST_STRING_BYTES = 64 << 20,
};

static bool check_load(JsonLoad load, Error *error)
{
    if (load.string_bytes > MOST_STRING_BYTES)
        return error_set(error, "it has a text larger than the limit of %d MiB", MOST_STRING_BYTES >> 20);
    return load.weight <= FREE_WEIGHT + load.bytes / BYTES_PER_WEIGHT ||
           error_set(error, "it has more values than the limit of %d, and one more for every %d bytes",
                     FREE_WEIGHT, BYTES_PER_WEIGHT);
}

static bool fill(JsonStream *self)
{
    if (self->next < self->end)
        return true;
    self->next = 0;
    self->end = input_read(&self->input, self->buffer, sizeof self->buffer);
    return self->end > 0;
}

static void advance(JsonStream *self, size_t count)
{
    self->next += count;
    self->position.offset += count;
}

void json_stream_start(JsonStream *self, FILE *file)
{
    *self = (JsonStream){.position.line = 1, .value = g_string_new(NULL)};
    input_start(&self->input, file);
    if (fill(self))
        advance(self, byte_order_mark_length(self->buffer, self->end));
}

void json_stream_release(JsonStream *self)
{
    input_release(&self->input);
    g_string_free(self->value, TRUE);
}

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

int json_stream_peek(JsonStream *self)
{
    while (fill(self)) {
        char c = self->buffer[self->next];
        if (!is_space(c))
            return (unsigned char)c;
        self->position.line += c == '\n';
        advance(self, 1);
    }
    return EOF;
}

bool json_stream_accept(JsonStream *self, char expected)
{
    if (json_stream_peek(self) != expected)
        return false;
    advance(self, 1);
    return true;
}

static bool ended_early(const JsonStream *self, Error *error)
{
    if (self->input.failure)
        return error_set(error, "cannot be read: %s", self->input.failure);
    return error_set(error, "is cut short: it ends unfinished at line %" PRIu64, self->position.line);
}

bool json_stream_unexpected(JsonStream *self, const char *wanted, Error *error)
{
    if (json_stream_peek(self) == EOF)
        return ended_early(self, error);
    return error_set(error, "is not valid JSON: line %" PRIu64 ": %s expected", self->position.line, wanted);
}

typedef struct ValueScan {
    JsonLoad load;
    uint64_t depth;
    bool in_string, escaped, done;
} ValueScan;

/* Returns how many of the bytes belong to the value, and adds its line breaks to `line`. */
static size_t scan_bytes(ValueScan *scan, uint64_t *line, const char *start, const char *end)
{
    const char *at = start;
    ValueScan state = *scan;

    for (; at < end && !state.done; at++) {
        char c = *at;
        if (state.in_string) {
            state.load.string_bytes++;
            state.in_string = state.escaped || c != '"';
            state.escaped = !state.escaped && c == '\\';
            /* No string spans lines; stopping here keeps a lost quote from swallowing the file. */
            state.done = c == '\n' || (!state.in_string && state.depth == 0);
        } else if (c == '"') {
            state.in_string = true;
            state.load.string_bytes = 0;
        } else if (c == '{' || c == '[') {
            state.depth++;
            state.load.weight += CONTAINER_WEIGHT;
        } else if (state.depth == 0 && (c == ',' || c == '}' || c == ']' || is_space(c))) {
            state.done = true;
            break;
        } else if (c == '}' || c == ']') {
            state.done = --state.depth == 0;
        } else {
            *line += c == '\n';
            state.load.weight += c == ',';
        }
    }
    state.load.bytes += (size_t)(at - start);
    *scan = state;
    return (size_t)(at - start);
}

bool json_line_is_within_limits(const GString *line, Error *error)
{
    ValueScan scan = {0};
    uint64_t breaks = 0;
    scan_bytes(&scan, &breaks, line->str + strspn(line->str, " \t\r"), line->str + line->len);
    return check_load(scan.load, error);
}

/* Passes over the part of the value that the buffer holds, and returns its length. */
static size_t scan_piece(JsonStream *self, ValueScan *scan)
{
    size_t length =
        scan_bytes(scan, &self->position.line, self->buffer + self->next, self->buffer + self->end);
    advance(self, length);
    return length;
}

static bool copy_value(bool *whole, JsonStream *self, Error *error)
{
    /* A value weighs something even with no comma in it. */
    ValueScan scan = {.load = {.bytes = self->load.bytes, .weight = self->load.weight + 1}};
    g_string_truncate(self->value, 0);
    while (!scan.done && fill(self)) {
        const char *piece = self->buffer + self->next;
        size_t length = scan_piece(self, &scan);
        if (!check_load(scan.load, error) ||
            !append_within_limit(self->value, piece, length, MOST_REPORT_VALUE_BYTES, error))
            return false;
    }
    self->load = scan.load;
    *whole = scan.done;
    return true;
}

/* Hands jansson a value's text, and passes over what lies inside its unwanted lists. */
typedef struct ParserFeed {
    const char *next, *end;
    const char *key_end;
    const char *skip_start, *skip_end; /* inside the next such list; `end` if there is none */
} ParserFeed;

/* Inside a string a quote has a backslash before it, so the suffix with its quote can only be a string's end.
 */
static void find_unwanted_list(ParserFeed *self)
{
    static const char space[] = " \t\r\n";
    self->skip_start = self->skip_end = self->end;
    for (const char *at = self->next; self->key_end && (at = strstr(at, self->key_end));) {
        at += strlen(self->key_end);
        at += strspn(at, space);
        if (*at != ':' || at[1 + strspn(at + 1, space)] != '[')
            continue;
        at += 1 + strspn(at + 1, space);
        ValueScan scan = {0};
        uint64_t breaks = 0;
        size_t length = scan_bytes(&scan, &breaks, at, self->end);
        if (scan.done && at[length - 1] == ']') {
            self->skip_start = at + 1;
            self->skip_end = at + length - 1;
        }
        return;
    }
}

static size_t feed_parser(void *buffer, size_t size, void *feed)
{
    ParserFeed *self = feed;
    if (self->next == self->skip_start) {
        const char *line_break = memchr(self->next, '\n', (size_t)(self->skip_end - self->next));
        if (line_break) { /* for the line numbers in messages */
            self->next = self->skip_start = line_break + 1;
            *(char *)buffer = '\n';
            return 1;
        }
        self->next = self->skip_end;
        find_unwanted_list(self);
    }
    size = MIN(size, (size_t)(self->skip_start - self->next));
    memcpy(buffer, self->next, size);
    self->next += size;
    return size;
}

json_t *json_stream_take(JsonStream *self, Error *error)
{
    json_stream_peek(self);
    uint64_t first_line = self->position.line;
    bool whole = false;
    if (!copy_value(&whole, self, error)) {
        error_set(error, "cannot be read: the value at line %" PRIu64 ": %s", first_line, error->message);
        return NULL;
    }
    const char *text = self->value->str;
    ParserFeed feed = {text, text + self->value->len, self->unwanted_key_end, .skip_start = text,
                       .skip_end = text};
    json_error_t fault;
    json_t *value = json_load_callback(feed_parser, &feed, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault);
    if (value && whole)
        return value;
    uint64_t fault_line = first_line + (uint64_t)MAX(fault.line, 1) - 1;
    /* A cut can fall inside a character or a keyword, which jansson takes for another fault. */
    if (!whole && (value || fault_line >= self->position.line))
        ended_early(self, error);
    else if (!*fault.text || json_error_code(&fault) == json_error_out_of_memory)
        error_set(error, "cannot be read: there is not enough memory for the value at line %" PRIu64,
                  first_line);
    else
        error_set(error, "is not valid JSON: line %" PRIu64 ": %s", fault_line, fault.text);
    json_decref(value);
    return NULL;
}

bool json_stream_skip(JsonStream *self)
{
    json_stream_peek(self);
    ValueScan scan = {0};
    while (!scan.done && fill(self))
        scan_piece(self, &scan);
    return scan.done;
}

bool json_stream_seek(JsonStream *self, JsonPosition earlier, Error *error)
{
    if (!input_seek(&self->input, earlier.offset))
        return ended_early(self, error);
    self->position = earlier;
    self->next = self->end = 0;
    return true;
}
