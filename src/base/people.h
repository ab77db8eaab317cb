/* Keeps people out of what is shared. */
#pragma once

#include <glib.h>

#define HIDDEN_ADDRESS "(e-mail)"

/* The first e-mail address from `text` to `end`, where there is a NUL; or NULL. */
const char *find_address(size_t *length, const char *text, const char *end);
/* Replaces each by HIDDEN_ADDRESS. The text need not be UTF-8, and may be markup. */
void hide_addresses(GString *text);
/* A commit's message without its addresses, and without the lines that name who signed, reviewed or helped.
 * The caller frees it. */
char *message_without_people(const char *message);
