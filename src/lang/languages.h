/* The table of the languages that can be read. */
#pragma once

#include "model/language.h"
#include "source/filter.h"

extern const LanguageList all_languages;

/* What the file is to these languages, by its name. This is a RoleOfPath. */
FileRole file_role(const char *path);
