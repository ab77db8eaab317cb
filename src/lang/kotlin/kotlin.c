#include "lang/kotlin/kotlin.h"

#include "lang/jvm/conventions.h"
#include "lang/jvm/dependencies/dependencies.h"
#include "lang/kotlin/api.h"
#include "lang/kotlin/names.h"
#include "lang/kotlin/parse/parse.h"
#include "lang/kotlin/wording.h"
#include "lang/syntax/printer.h"

static const char *literal_type(const Node *literal)
{
    static const char *const types[] = {[NODE_NUMBER] = "Int",
                                        [NODE_CHARACTER] = "Char",
                                        [NODE_STRING] = "String",
                                        [NODE_BOOLEAN] = "Boolean"};
    return literal->kind < COUNT_OF(types) ? types[literal->kind] : NULL;
}

static TypeFamily type_family(const char *type)
{
    if (g_str_equal(type, "Int") || g_str_equal(type, "Char"))
        return FAMILY_NUMBER;
    return g_str_equal(type, "Any") || g_str_equal(type, "Inferred") ? FAMILY_ANY : jvm_type_family(type);
}

static const char *access_word(const Member *member, const Declaration *syntax)
{
    (void)member;
    const char *written = kotlin_modifier_keyword(syntax->modifiers & (MOD_ACCESS | MOD_INTERNAL));
    return written ? written : "public";
}

static const char *const looping_calls[] = {"all",
                                            "any",
                                            "associate",
                                            "associateBy",
                                            "associateWith",
                                            "count",
                                            "filter",
                                            "filterNot",
                                            "filterTo",
                                            "find",
                                            "first",
                                            "firstNotNullOfOrNull",
                                            "firstOrNull",
                                            "flatMap",
                                            "fold",
                                            "forEach",
                                            "forEachIndexed",
                                            "groupBy",
                                            "indexOfFirst",
                                            "joinToString",
                                            "lastOrNull",
                                            "map",
                                            "mapIndexed",
                                            "mapNotNull",
                                            "mapTo",
                                            "mapValues",
                                            "none",
                                            "onEach",
                                            "partition",
                                            "removeAll",
                                            "removeIf",
                                            "repeat",
                                            "stream",
                                            "sumBy",
                                            "sumOf",
                                            "takeWhile",
                                            NULL};

const Language kotlin_language = {
    .name = "kotlin",
    .title = "Kotlin",
    .platform = "jvm",
    .extensions = (const char *const[]){".kt", ".kts", NULL},
    .is_build_path = jvm_is_build_path,
    .compare_dependencies = jvm_compare_dependencies,
    .lexeme_at = kotlin_lexeme_at,
    .word_kind = kotlin_word_kind,
    .interpolation = "${",
    .declared_types = kotlin_declared_types,
    .remaining_code = kotlin_remaining_code,
    .parser_new = kotlin_parser_new,
    .parser_free = parser_free,
    .outline = kotlin_outline,
    .parse_member = kotlin_parse_member,
    .source_of_method = jvm_source_of_method,
    .has_significant_layout = true,
    .unparsed_member = kotlin_unparsed_member,
    .names = &kotlin_name_rules,
    .api = &kotlin_api,
    .has_type_aliases = true,
    .type_arguments_start = '<',
    .exact_type = kotlin_exact_type,
    .literal_type = literal_type,
    .type_family = type_family,
    .looping_calls = looping_calls,
    .getter_name = jvm_getter_name,
    .access_word = access_word,
    .modifier_keyword = kotlin_modifier_keyword,
    .node_text = kotlin_print,
    .node_summary = kotlin_print_brief,
    .node_element_type = element_type,
};
