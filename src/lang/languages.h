/* The table of the languages that can be read. */
#pragma once

#include "model/language.h"
#include "source/filter.h"

/* In the table's order. */
#define LANGUAGE_NAMES "java|kotlin|python"

extern const LanguageList all_languages;
/* It has all languages and no globs. */
extern const PathFilter every_source_file;

/* A filter for the languages that have these names. If none has, it is for all. */
PathFilter filter_of_languages(Arena *arena, TextList names);
/* NULL for NULL, or a name that no language has. */
const Language *language_named(const char *name);
/* "Java" for "java"; `otherwise` for NULL, or a name that no language has. */
const char *language_title(const char *name, const char *otherwise);
/* The language of a finding, by the file of its new side, or of its old side if `new_path` is NULL. */
const char *language_name_at(const char *old_path, const char *new_path);
