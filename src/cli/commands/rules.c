#include "cli/options/options.h"
#include "view/rules/rule_output.h"

enum {
    APPLIED_FROM = 2 /* instances: one edit is no sign that other calls should follow */
};

static const Option format_option = FORMAT_OPTION("text|json|jsonl|csv|markdown|ast-grep");

static ExitStatus run(const Arguments *arguments, Error *error)
{
    Format format;
    Runs runs;
    RuleBook book = {.arena = arguments->arena};
    RunVisitor visitor = rule_book_visitor(&book);
    if (!choose_format(&format, arguments, &format_option, error) ||
        !read_reports(&runs, arguments, &visitor, error))
        return STATUS_UNUSABLE;
    if (book.without_template)
        tell_user(
            "warning: there is no template for %s, so their rules are literal and have no holes; mine those "
            "histories again with this version",
            counted(book.arena, book.without_template, "mapping"));
    rule_book_finish(&book);
    uint64_t min_count =
        option_number(arguments, &min_count_option, format == FORMAT_AST_GREP ? APPLIED_FROM : 1);
    RewriteRuleList rules =
        rule_book_list(&book, option_number(arguments, &top_option, UINT32_MAX), min_count);
    g_autoptr(GString) text = g_string_new(NULL);
    if (format != FORMAT_AST_GREP) {
        rules_write(text, rules, format);
    } else {
        uint32_t applied = rules_write_ast_grep(text, rules);
        if (!option_given(arguments, &quiet_option))
            tell_user("the rule file has %u of the %s with at least %s", applied,
                      counted(book.arena, rules.count, "rule"), counted(book.arena, min_count, "instance"));
    }
    return write_result(option_text(arguments, &output_option), text, error) ? STATUS_DONE : STATUS_UNUSABLE;
}

const Command rules_command = {
    .name = "rules",
    .operands = "REPORT...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Generalise the mappings into rewrite rules",
    .description = "A rule has holes, as in assertEquals($A, $B) to assertThat($B).isEqualTo($A). Each is "
                   "replayed on the "
                   "reports' edits, and comes with its instances, the edits that contradict it, its commits, "
                   "projects and "
                   "imports. The best supported is first.\n\n"
                   "The format ast-grep, which a name that ends in .yml also asks for, is a rule file for "
                   "that tool. It has the "
                   "rules that are safe to apply, and --min-count is 2 there by default. A REPORT of - is "
                   "standard input.",
    .examples =
        EXAMPLES({"refminer rules gson.json --top 20", "The rewrites that were made most often."},
                 {"refminer rules gson.json --scope test -o rules.yml", "Rules for `ast-grep scan --rule`."}),
    .groups = OPTION_GROUPS(
        &(const OptionGroup){"Selection", OPTIONS(&top_option, &min_count_option)}, &narrowing_group,
        &(const OptionGroup){"Output", OPTIONS(&output_option, &format_option, &quiet_option)}),
    .run = run,
};
