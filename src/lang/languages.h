/* The table of the languages that can be read. */
#pragma once

#include "model/language.h"

extern const LanguageList all_languages;
