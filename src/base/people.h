/* Keeps people out of what is shared. */
#pragma once

#include <glib.h>

/* Replaces each e-mail address by "(e-mail)". The text need not be UTF-8, and may be markup. */
void hide_addresses(GString *text);
/* A commit's message without its addresses, and without the lines that name who signed, reviewed or helped.
 * The caller frees it. */
char *message_without_people(const char *message);
