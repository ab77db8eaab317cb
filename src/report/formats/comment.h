/* Keeps Markdown within what a comment on a pull request holds. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* If the Markdown that we wrote is too long, shortens its longest lists and tables to one length, so that
 * each part of it is still there, and says what is missing. Returns whether it had to. */
bool fit_in_comment(GString *markdown);
