/* ast-grep sees syntax and no types, and pastes a hole's text as it is. So each rule comes with tests that
 * keep it from code that only looks the same, and from places where its result would need parentheses. */
#include "view/rules/rule_output.h"

#include "mine/type_name.h"
#include "study/rules/spelling.h"
#include "view/rules/import_rule.h"

#include <inttypes.h>
#include <string.h>

/* ast-grep refuses a file of more than 250,000 YAML nodes, and a pattern comes with up to some 400.
 * One that needs an import is written twice. */
enum {
    MOST_PATTERNS = 500
};

/* The names that ast-grep's grammars give to nodes, with spaces between them. */
typedef struct GrammarKinds {
    const char *language;
    const char *file;
    const char *operators;
    const char *loose;     /* what else cannot be an operand as it stands */
    const char *holders;   /* what else binds to its parts, or takes no value */
    const char *arguments; /* those that are no plain value; or NULL */
} GrammarKinds;

static const GrammarKinds grammars[] = {
    {"java", "program",
     "binary_expression unary_expression cast_expression ternary_expression instanceof_expression",
     "assignment_expression lambda_expression method_reference null_literal switch_expression",
     "method_invocation field_access array_access expression_statement", NULL},
    {"kotlin", "source_file",
     "additive_expression multiplicative_expression comparison_expression equality_expression "
     "conjunction_expression disjunction_expression elvis_expression infix_expression prefix_expression "
     "as_expression check_expression range_expression",
     "if_expression", "call_expression navigation_expression indexing_expression", "spread_expression"},
    {"python", "module",
     "binary_operator boolean_operator comparison_operator not_operator unary_operator "
     "conditional_expression await",
     "lambda named_expression", "call attribute subscript expression_statement",
     "keyword_argument list_splat dictionary_splat"},
};

static const GrammarKinds *grammar_of(const RewriteRule *rule)
{
    for (size_t i = 1; i < COUNT_OF(grammars); i++)
        if (g_str_equal(grammars[i].language, rule->language))
            return &grammars[i];
    return grammars;
}

/* "{kind: a}, {kind: b}". */
static const char *kind_tests(Arena *arena, const char *kinds)
{
    g_auto(GStrv) names = g_strsplit(kinds, " ", -1);
    g_autofree char *list = g_strjoinv("}, {kind: ", names);
    return arena_format(arena, "{kind: %s}", list);
}

typedef struct RuleFile {
    GString *out;
    Arena *arena;
    Table applied; /* the rules that the file has */
    uint32_t written;
    ImportUserList import_users;
} RuleFile;

static void write_test(RuleFile *self, const char *test)
{
    g_string_append_printf(self->out, "    - %s\n", test);
}

/* Holes of the same name would have to take the same text as the rule's own. */
static const char *with_other_names(Arena *arena, const char *pattern)
{
    const char *names[MOST_HOLES];
    for (int i = 0; i < MOST_HOLES; i++)
        names[i] = arena_format(arena, "$OTHER_%c", 'A' + i);
    return pattern_fill(arena, pattern, names);
}

static const char *condition_test(Arena *arena, HoleCondition condition)
{
    return arena_format(arena, condition.is_negated ? "{not: {regex: '%s'}}" : "{regex: '%s'}",
                        condition.start == STARTS_WITH_STRING ? "^\"" : "^-?[.]?[0-9]");
}

static void leave_to_narrower_rules(RuleFile *self, TextList hole_tests[MOST_HOLES], const RewriteRule *rule)
{
    Table written = {0};
    FOR_EACH (each, rule->narrower) {
        const RewriteRule *narrower = *each;
        if (!table_first(&self->applied, pointer_key(narrower)) ||
            table_first(&written, pointer_key(narrower)))
            continue;
        table_add(&written, self->arena, pointer_key(narrower), narrower);
        if (g_str_equal(narrower->bare_before, rule->bare_before))
            LIST_PUSH(
                self->arena, &hole_tests[narrower->condition.hole],
                arena_format(self->arena, "{not: %s}", condition_test(self->arena, narrower->condition)));
        else
            FOR_EACH (spelling, narrower->spellings)
                write_test(self, arena_format(self->arena, "not: {pattern: %s}",
                                              yaml_text(self->arena,
                                                        with_other_names(self->arena, spelling->before))));
    }
}

/* The file has one of the imports that the old code had, a wildcard for it, or is in its package. */
static const char *import_test(Arena *arena, const RuleSpelling *spelling)
{
    TextList choices = {0};
    FOR_EACH (import, spelling->imports) {
        const char *dot = strrchr(import->name, '.');
        if (!dot || spelling->needs_no_import || g_str_has_prefix(import->name, "java.lang."))
            return "";
        const char *holder = regex_text(arena, arena_text(arena, import->name, (size_t)(dot - import->name)));
        LIST_PUSH(arena, &choices,
                  arena_format(arena, "import %s\\.(%s|\\*)", holder, regex_text(arena, dot + 1)));
        if (!g_str_has_prefix(holder, "static "))
            LIST_PUSH(arena, &choices, arena_format(arena, "package %s", holder));
    }
    const char *regex = arena_format(arena, "^(%s);$", joined(arena, choices, "|"));
    return choices.count
               ? arena_format(arena, "\n          inside: {kind: program, stopBy: end, has: {regex: %s}}",
                              yaml_text(arena, regex))
               : "";
}

/* In the other languages, some import of the file has the last two parts of one that the old code had. */
static const char *loose_import_test(Arena *arena, const GrammarKinds *grammar, const RuleSpelling *spelling)
{
    TextList choices = {0};
    FOR_EACH (import, spelling->imports) {
        const char *last = last_name(import->name);
        const char *holder =
            last > import->name ? arena_text(arena, import->name, (size_t)(last - 1 - import->name)) : "";
        LIST_PUSH(arena, &choices,
                  arena_format(arena, "%s\\b(?s:.*)\\b%s", regex_text(arena, last_name(holder)),
                               regex_text(arena, last)));
    }
    const char *regex = arena_format(arena, "^(import|from) (?s:.*)\\b(%s)\\b", joined(arena, choices, "|"));
    return choices.count && !spelling->needs_no_import
               ? arena_format(arena, "\n          inside: {kind: %s, stopBy: end, has: {regex: %s}}",
                              grammar->file, yaml_text(arena, regex))
               : "";
}

static bool spells_class(const char *pattern, const char *class_name)
{
    const char *name = last_name(class_name), *at = strstr(pattern, name);
    return at && (at == pattern || !is_name_byte(at[-1])) && !is_name_byte(at[strlen(name)]);
}

/* The file imports no other class by the name of the receiver's class, or of one that the pattern spells. */
static const char *namesake_test(Arena *arena, const RewriteRule *rule, const RuleSpelling *spelling)
{
    TextList classes = tally_names(&rule->hole_types, arena), names = {0}, known = {0};
    FOR_EACH (owner, rule->owners)
        if (spells_class(spelling->before, owner->name))
            LIST_PUSH(arena, &classes, owner->name);
    FOR_EACH (each, classes) {
        if (!strchr(*each, '.'))
            continue;
        LIST_PUSH(arena, &names, regex_text(arena, last_name(*each)));
        LIST_PUSH(arena, &known, regex_text(arena, *each));
    }
    if (!names.count)
        return "";
    return arena_format(
        arena, "\n          not: {inside: {kind: program, stopBy: end, has: {regex: %s, not: {regex: %s}}}}",
        yaml_text(arena, arena_format(arena, "^import .*\\.(%s);$", joined(arena, names, "|"))),
        yaml_text(arena, arena_format(arena, "[ .](%s);$", joined(arena, known, "|"))));
}

static const char *file_tests(Arena *arena, const RewriteRule *rule, const RuleSpelling *spelling)
{
    if (grammar_of(rule) != grammars)
        return loose_import_test(arena, grammar_of(rule), spelling);
    return arena_format(arena, "%s%s", import_test(arena, spelling), namesake_test(arena, rule, spelling));
}

static const char *new_code(const RuleSpelling *spelling)
{
    return spelling->afters.items[0].name;
}

/* Less strictly, a comment between the holes would match too, and be lost. */
static void write_patterns(RuleFile *self, const RewriteRule *rule, const char *after)
{
    write_test(self, "any:");
    FOR_EACH (spelling, rule->spellings)
        if (g_str_equal(new_code(spelling), after))
            g_string_append_printf(self->out, "        - pattern: {context: %s, strictness: cst}%s\n",
                                   yaml_text(self->arena, spelling->before),
                                   file_tests(self->arena, rule, spelling));
}

/* A call of a method that gave such a receiver in an instance. */
static const char *getter_test(Arena *arena, const RewriteRule *rule)
{
    TextList names = {0};
    FOR_EACH (getter, rule->getters)
        LIST_PUSH(arena, &names, regex_text(arena, getter->name));
    const char *regex = arena_format(arena, "(^|\\.)(%s)\\(\\)$", joined(arena, names, "|"));
    return names.count ? arena_format(arena, "          - {kind: method_invocation, regex: %s}\n",
                                      yaml_text(arena, regex))
                       : "";
}

/* A variable or a field of `this` that the file declares with one of the types, and that the method around
 * does not declare with another; a call of a method that the file declares so; or a new object of the type.
 */
static const char *type_test(Arena *arena, const RewriteRule *rule)
{
    TextList names = {0};
    FOR_EACH (type, rule->hole_types)
        LIST_PUSH(arena, &names, regex_text(arena, last_name(type->name)));
    const char *regex = arena_format(arena, "^([\\w.]+\\.)?(%s)(<.*)?$", joined(arena, names, "|"));
    const char *is_type = arena_format(arena, "regex: %s", yaml_text(arena, regex));
    const char *named = "{field: name, pattern: $NAME}";
    const char *declares = arena_format(arena,
                                        "stopBy: end, not: {kind: method_declaration}, any: [{has: %s}, "
                                        "{has: {kind: variable_declarator, has: %s}}]",
                                        named, named);
    return arena_format(
        arena,
        "any:\n%s"
        "          - {kind: object_creation_expression, has: {field: type, %s}}\n"
        "          - all:\n"
        "              - {kind: method_invocation, not: {has: {field: object, not: {kind: this}}}, has: %s}\n"
        "              - inside: {kind: program, stopBy: end, has: {stopBy: end, kind: method_declaration, "
        "all: [{has: %s}, {has: {field: type, %s}}]}}\n"
        "          - all:\n"
        "              - any: [{kind: identifier, pattern: $NAME}, {pattern: this.$NAME}]\n"
        "              - inside: {kind: program, stopBy: end, has: {%s, has: {field: type, %s}}}\n"
        "              - not: {inside: {kind: method_declaration, stopBy: end, has: {%s, "
        "has: {field: type, not: {%s}}}}}",
        getter_test(arena, rule), is_type, named, named, is_type, declares, is_type, declares, is_type);
}

/* Whether the hole is somewhere not a whole argument, so that the operators around it bind to its text. */
static bool is_operand(const char *pattern, int hole)
{
    for (const char *at = pattern; *at; at++) {
        if (pattern_hole_at(at) != hole)
            continue;
        bool is_opened = at == pattern || at[-1] == '(' || (at - pattern > 1 && at[-2] == ',');
        if (!is_opened || !strchr(",)", at[2]) || at == pattern)
            return true;
    }
    return false;
}

/* Whether it has an operator or a cast outside all its brackets. */
static bool binds_loosely(const char *pattern)
{
    int depth = 0;
    for (const char *at = pattern + (g_str_has_prefix(pattern, "new ") ? strlen("new ") : 0); *at; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0 && strchr(" !-~+", *at))
            return true;
    }
    return *pattern == '(';
}

static void keep_precedence(RuleFile *self, TextList hole_tests[MOST_HOLES], const RewriteRule *rule)
{
    Arena *arena = self->arena;
    const GrammarKinds *grammar = grammar_of(rule);
    const char *operators = kind_tests(arena, grammar->operators);
    for (int hole = 0; hole < MOST_HOLES; hole++) {
        bool is_receiver = hole == 0 && g_str_has_prefix(pattern_unnegated(rule->before), "$A.");
        if (!is_receiver && is_operand(rule->after, hole))
            LIST_PUSH(
                arena, &hole_tests[hole],
                arena_format(arena, "{not: {any: [%s, %s]}}", operators, kind_tests(arena, grammar->loose)));
        if (grammar->arguments && pattern_holes(rule->before) >> hole & 1)
            LIST_PUSH(arena, &hole_tests[hole],
                      arena_format(arena, "{not: {any: [%s]}}", kind_tests(arena, grammar->arguments)));
    }
    if (binds_loosely(rule->after) || pattern_spelling(rule->after) == 0)
        write_test(self, arena_format(arena, "not: {inside: {any: [%s, %s]}}", operators,
                                      kind_tests(arena, grammar->holders)));
}

static void write_constraints(RuleFile *self, const TextList hole_tests[MOST_HOLES])
{
    const char *heading = "constraints:\n";
    for (int hole = 0; hole < MOST_HOLES; hole++) {
        if (!hole_tests[hole].count)
            continue;
        g_string_append_printf(self->out, "%s  %c:\n    all:\n", heading, 'A' + hole);
        heading = "";
        FOR_EACH (test, hole_tests[hole])
            g_string_append_printf(self->out, "      - %s\n", *test);
    }
}

/* Only a whole entry can have constraints, so here each becomes a test of the code that its hole took. */
static const char *with_hole_tests(Arena *arena, const char *tests, const TextList hole_tests[MOST_HOLES])
{
    for (int hole = 0; hole < MOST_HOLES; hole++)
        if (hole_tests[hole].count)
            tests = arena_format(
                arena,
                "%s\n    - has:\n        stopBy: end\n        all:\n          - pattern: $%c\n          - %s",
                tests, 'A' + hole, indented(arena, joined(arena, hole_tests[hole], "\n      - "), 4));
    return tests;
}

static void write_rule(RuleFile *self, const RewriteRule *rule, const char *id, const char *after)
{
    Arena *arena = self->arena;
    const char *imports = joined(arena, imports_to_name(arena, rule, after), ", ");
    g_string_append_printf(self->out, "%sid: %s\nlanguage: %s\nseverity: warning\n",
                           self->written++ ? "---\n" : "", id, grammar_of(rule)->language);
    g_string_append_printf(self->out, "message: %s\n",
                           yaml_text(arena, arena_format(arena, "Write %s", after)));
    g_string_append_printf(self->out, "note: %s\n",
                           yaml_text(arena, arena_format(arena, "%s.%s%s", rule_evidence_text(rule, arena),
                                                         *imports ? " Needs import " : "", imports)));
    g_string_append(self->out, "rule:\n  all:\n");
    const size_t start = self->out->len;
    write_patterns(self, rule, after);
    /* A pattern leaves open what follows its last node. */
    if (grammar_of(rule) == grammars && strstr(rule->before, "new "))
        write_test(self, "not: {has: {kind: class_body, stopBy: end}}");
    TextList hole_tests[MOST_HOLES] = {0};
    if (rule->condition.start)
        LIST_PUSH(arena, &hole_tests[rule->condition.hole], condition_test(arena, rule->condition));
    FOR_EACH (further, rule->precautions)
        LIST_PUSH(arena, &hole_tests[further->hole], condition_test(arena, *further));
    leave_to_narrower_rules(self, hole_tests, rule);
    keep_precedence(self, hole_tests, rule);
    if (rule->typed_hole >= 0 && rule->hole_types.count)
        LIST_PUSH(arena, &hole_tests[rule->typed_hole], type_test(arena, rule));
    const TextList needed = imports_needed(arena, rule, after);
    if (needed.count) {
        const char *tests = arena_text(arena, self->out->str + start, self->out->len - start - 1);
        LIST_PUSH(
            arena, &self->import_users,
            (ImportUser){id, grammar_of(rule)->language, with_hole_tests(arena, tests, hole_tests), needed});
    }
    write_constraints(self, hole_tests);
    g_string_append_printf(self->out, "fix: %s\n", yaml_text(arena, after));
}

/* Spellings whose new code is the same share an entry. */
static void write_spellings(RuleFile *self, const RewriteRule *rule, uint32_t rank)
{
    Tally afters = {0};
    FOR_EACH (spelling, rule->spellings)
        tally_add(&afters, self->arena, new_code(spelling), 1);
    for (uint32_t i = 0; i < afters.count; i++) {
        const char *id = arena_format(self->arena, "refminer-%" PRIu32, rank);
        write_rule(self, rule, i ? arena_format(self->arena, "%s-%" PRIu32, id, i + 1) : id,
                   afters.items[i].name);
    }
}

uint32_t rules_write_ast_grep(GString *out, RewriteRuleList rules)
{
    Arena arena = {0};
    RuleFile self = {.out = out, .arena = &arena};
    g_string_append(out, "# Review with `ast-grep scan --rule FILE`, and apply once with --update-all.\n");
    uint32_t patterns = 0;
    FOR_EACH (rule, rules) {
        const char *doubt = patterns < MOST_PATTERNS ? rule_doubt(*rule) : "the file is full";
        for (uint32_t i = 0; !doubt && i < (*rule)->spellings.count; i++)
            patterns += imports_needed(&arena, *rule, new_code(&(*rule)->spellings.items[i])).count ? 2 : 1;
        if (doubt)
            g_string_append_printf(out, "# Left out, as %s: %s to %s\n", doubt,
                                   yaml_text(&arena, (*rule)->before), yaml_text(&arena, (*rule)->after));
        else
            table_add(&self.applied, &arena, pointer_key(*rule), *rule);
    }
    FOR_EACH (rule, rules)
        if (table_first(&self.applied, pointer_key(*rule)))
            write_spellings(&self, *rule, (uint32_t)(rule - rules.items) + 1);
    write_import_rules(out, &arena, self.import_users);
    const uint32_t count = self.applied.used;
    arena_release(&arena);
    return count;
}
