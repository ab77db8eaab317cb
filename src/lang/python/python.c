#include "lang/python/python.h"

#include "lang/python/api/api.h"
#include "lang/python/parse/parse.h"
#include "lang/python/resolve/names.h"
#include "lang/python/scan/scan.h"
#include "lang/python/wording/conventions.h"
#include "lang/python/wording/print.h"

const Language python_language = {
    .name = "python",
    .title = "Python",
    .platform = "python",
    .extensions = (const char *const[]){".py", ".pyi", NULL},
    .package_of_path = python_package_of_path,
    .lexeme_at = python_lexeme_at,
    .word_kind = python_word_kind,
    .has_single_quoted_strings = true,
    .interpolation = "{",
    .declared_types = python_declared_types,
    .remaining_code = python_remaining_code,
    .parser_new = python_parser_new,
    .parser_free = parser_free,
    .outline = python_outline,
    .parse_member = python_parse_member,
    .source_of_method = python_source_of_method,
    .has_significant_layout = true,
    .unparsed_member = python_unparsed_member,
    .names = &python_name_rules,
    .api = &python_api,
    .is_dynamic = true,
    .has_type_aliases = true,
    .type_arguments_start = '[',
    .literal_type = python_literal_type,
    .type_family = python_type_family,
    .looping_calls = (const char *const[]){"filter", "map", "reduce", NULL},
    .getter_name = python_getter_name,
    .access_word = python_access_word,
    .modifier_keyword = python_modifier_keyword,
    .node_text = python_node_text,
    .node_summary = python_node_summary,
    .node_element_type = python_element_type,
};
