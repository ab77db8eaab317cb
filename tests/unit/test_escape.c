#include "report/formats/formats.h"
#include "report/json/json.h"

#include <setjmp.h>

#include <cmocka.h>

#define REPLACEMENT "\xef\xbf\xbd"

static void expect(void (*escape)(GString *, const char *), const char *text, const char *expected)
{
    g_autoptr(GString) out = g_string_new(NULL);
    escape(out, text);
    assert_string_equal(out->str, expected);
}

static void terminal_text_has_no_controls(void **state)
{
    (void)state;
    expect(escape_terminal, "a\033[2J\tb\n\xc2\x9b\x7f\xff\xc3\xa9",
           "a\\x1b[2J b \\x9b\\x7f" REPLACEMENT "\xc3\xa9");
    expect(escape_terminal, NULL, "");
}

static void a_csv_field_starts_no_formula(void **state)
{
    (void)state;
    expect(escape_csv, "plain", "plain");
    expect(escape_csv, "f(a, \"b\")", "\"f(a, \"\"b\"\")\"");
    expect(escape_csv, "@Test", "'@Test");
    expect(escape_csv, "\t=1+1", "' =1+1");
}

static void code_in_a_cell(GString *out, const char *text)
{
    escape_markdown_code(out, text, TRUE);
}

static void markdown_stays_text(void **state)
{
    (void)state;
    expect(escape_markdown, "- a|*b* <i> &c", "\\- a\\|\\*b\\* &lt;i&gt; &amp;c");
    expect(code_in_a_cell, "a || b", "`a \\|\\| b`");
    expect(code_in_a_cell, "``x`", "``` ``x` ```");
}

static void json_text_is_repaired_and_not_dropped(void **state)
{
    (void)state;
    json_auto_t *text = json_text("a\xff\xed\"");
    g_autoptr(GString) out = g_string_new("=");
    json_append_to(out, text);
    assert_string_equal(out->str, "=\"a" REPLACEMENT REPLACEMENT "\\\"\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terminal_text_has_no_controls),
        cmocka_unit_test(a_csv_field_starts_no_formula),
        cmocka_unit_test(markdown_stays_text),
        cmocka_unit_test(json_text_is_repaired_and_not_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
