/* The manual page and the shell completions, made from the command and option tables. */
#pragma once

#include <glib.h>

void generate_manual(GString *out);
void generate_bash_completion(GString *out);
void generate_zsh_completion(GString *out);
void generate_fish_completion(GString *out);
