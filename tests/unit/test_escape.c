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

static void assert_emitted_as_tree(const GString *emitted, json_t *tree)
{
    g_autoptr(GString) expected = g_string_new(NULL);
    json_append_to(expected, tree);
    assert_string_equal(emitted->str, expected->str);
    json_decref(tree);
}

static void a_special_byte_is_escaped_at_any_place_in_a_text(void **state)
{
    (void)state;
    for (size_t length = 1; length <= 40; length++)
        for (size_t at = 0; at < length; at++)
            for (const char *special = "\"\\\x1f\xff "; *special; special++) {
                g_autofree char *text = g_strnfill(length, 'a');
                text[at] = *special;
                g_autoptr(GString) out = g_string_new(NULL);
                emit_text(&(Emitter){.text = out}, NULL, text);
                assert_emitted_as_tree(out, json_text(text));
            }
}

static void a_share_is_written_as_its_real_number(void **state)
{
    (void)state;
    for (int percent = 0; percent <= 100; percent++) {
        g_autoptr(GString) out = g_string_new(NULL);
        emit_share(&(Emitter){.text = out}, NULL, percent);
        assert_emitted_as_tree(out, json_real(percent / 100.0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terminal_text_has_no_controls),
        cmocka_unit_test(a_csv_field_starts_no_formula),
        cmocka_unit_test(markdown_stays_text),
        cmocka_unit_test(json_text_is_repaired_and_not_dropped),
        cmocka_unit_test(a_special_byte_is_escaped_at_any_place_in_a_text),
        cmocka_unit_test(a_share_is_written_as_its_real_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
