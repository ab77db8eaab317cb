#include "lang/java/java.h"

#include "lang/java/parse/parse.h"
#include "lang/java/wording/wording.h"
#include "lang/jvm/api.h"
#include "lang/jvm/conventions.h"
#include "lang/jvm/dependencies/dependencies.h"
#include "lang/jvm/inheritance.h"
#include "lang/jvm/lombok.h"
#include "lang/jvm/names/names.h"
#include "lang/jvm/packages.h"
#include "lang/syntax/printer.h"

static void *java_parser(void)
{
    return parser_new(&java_grammar);
}

static const char *literal_type(const Node *literal)
{
    switch (literal->kind) {
    case NODE_STRING:
        return "String";
    case NODE_BOOLEAN:
        return "boolean";
    case NODE_NUMBER:
        return "int";
    case NODE_CHARACTER:
        return "char";
    default:
        return NULL;
    }
}

static bool is_interface(const Type *type)
{
    return type && (type->kind == TYPE_INTERFACE || type->kind == TYPE_ANNOTATION);
}

static unsigned type_modifiers(const Type *type, unsigned written)
{
    return written | (is_interface(type->outer) ? MOD_PUBLIC | MOD_STATIC : 0) |
           (type->outer && type->kind != TYPE_CLASS ? MOD_STATIC : 0) |
           (is_interface(type) ? MOD_ABSTRACT : 0) |
           (type->kind == TYPE_ENUM || type->kind == TYPE_RECORD ? MOD_FINAL : 0);
}

static unsigned api_modifiers(const Member *member)
{
    const Declaration *syntax = member_syntax(member);
    const unsigned written =
        syntax->modifiers & (MOD_ACCESS | MOD_STATIC | MOD_FINAL | MOD_ABSTRACT | MOD_SEALED);
    if (member->kind == MEMBER_TYPE_HEADER)
        return type_modifiers(member->owner, written);
    if (member->kind == MEMBER_INITIALIZER || jvm_is_component(member))
        return MOD_PRIVATE;
    if (member->kind == MEMBER_ENUM_CONSTANT || (is_interface(member->owner) && member->kind == MEMBER_FIELD))
        return MOD_PUBLIC | MOD_STATIC | MOD_FINAL;
    if (!is_interface(member->owner) || (written & MOD_PRIVATE))
        return written;
    return written | MOD_PUBLIC | (syntax->body || node_child(syntax->node, ROLE_VALUE) ? 0 : MOD_ABSTRACT);
}

static const ApiRules api = {.modifiers = api_modifiers,
                             .describe = jvm_describe,
                             .implied = jvm_implied,
                             .root_with = jvm_root_with,
                             .duty_of = jvm_duty_of,
                             .is_marker = jvm_is_marker,
                             .is_deprecated = jvm_is_deprecated};

static const NameRules names = {
    .name = jvm_type_name,
    .qualified = jvm_qualified,
    .import = jvm_import,
    .has_package = jvm_has_package,
    .type = jvm_written_type,
    .type_scope = jvm_type_scope,
    .supertypes = jvm_supertypes,
    .members = jvm_members,
    .overridden = jvm_overridden,
    .field = jvm_field,
    .node = jvm_node,
    .may_mean = jvm_may_mean,
};

static const char *const looping_calls[] = {
    "stream", "parallelStream", "forEach", "forEachOrdered", "range",    "rangeClosed", "removeIf", "filter",
    "map",    "flatMap",        "collect", "anyMatch",       "allMatch", "noneMatch",   NULL};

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
    .source_of_method = jvm_source_of_method,
    .unparsed_member = java_unparsed_member,
    .names = &names,
    .api = &api,
    .relies_on_overloads = true,
    .has_known_semantics = true,
    .imports_generator = lombok_is_imported,
    .generated_accessors = lombok_accessor_names,
    .generates_from_fields = lombok_writes_from_fields,
    .type_arguments_start = '<',
    .literal_type = literal_type,
    .type_family = jvm_type_family,
    .looping_calls = looping_calls,
    .getter_name = jvm_getter_name,
    .access_word = java_access_word,
    .modifier_keyword = modifier_keyword,
    .node_text = java_print,
    .node_summary = java_print_brief,
    .node_element_type = element_type,
};
