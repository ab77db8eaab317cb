#include "lang/languages.h"

#include "lang/java/java.h"

static const Language *const table[] = {&java_language};

const LanguageList all_languages = {table, COUNT_OF(table)};
