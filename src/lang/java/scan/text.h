/* A source file's bytes as the lexer needs them. */
#pragma once

#include "base/error.h"
#include "source/snapshot.h"

/* Converts from `encoding` if there is one, drops a byte order mark and a final Ctrl-Z, and turns every
 * line ending into LF. `text` must be in `arena`, and may be overwritten. Fails for what is no text. */
bool text_prepare(Bytes *text, Arena *arena, const char *encoding, Error *error);
/* Eight bytes at a time, where GLib takes one. */
bool text_is_ascii(const char *text, size_t length);
/* The UTF-16 units that the bytes stand for. A byte that is not UTF-8 counts as one. */
uint32_t text_width(const char *text, size_t length);
