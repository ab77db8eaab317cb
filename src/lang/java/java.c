#include "lang/java/java.h"

#include "lang/java/api/api.h"
#include "lang/java/conventions/conventions.h"
#include "lang/java/parse/parse.h"
#include "lang/java/resolve/names.h"
#include "lang/java/wording/wording.h"
#include "lang/jvm/dependencies/dependencies.h"
#include "lang/syntax/printer.h"

static void *java_parser(void)
{
    return parser_new(&java_grammar);
}

const Language java_language = {
    .name = "java",
    .title = "Java",
    .platform = "jvm",
    .extensions = (const char *const[]){".java", NULL},
    .is_build_path = jvm_is_build_path,
    .compare_dependencies = jvm_compare_dependencies,
    .lexeme_at = lexeme_at,
    .word_kind = word_kind,
    .declared_types = java_declared_types,
    .remaining_code = java_remaining_code,
    .parser_new = java_parser,
    .parser_free = parser_free,
    .outline = java_outline,
    .parse_member = java_parse_member,
    .unparsed_member = java_unparsed_member,
    .names = &java_name_rules,
    .api = &java_api,
    .has_known_semantics = true,
    .type_arguments_start = '<',
    .literal_type = java_literal_type,
    .type_family = java_type_family,
    .getter_name = java_getter_name,
    .access_word = java_access_word,
    .modifier_keyword = modifier_keyword,
    .node_text = java_print,
    .node_summary = java_print_brief,
    .node_element_type = element_type,
};
