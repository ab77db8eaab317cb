#include "base/list.h"
#include "report/read/read.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define HEADER "\"schema\": 1, \"project\": \"shop\""
#define FIRST                                                                                                \
    "{\"sha1\": \"a\", \"message\": \"}] \\\" \\\\ \xc3\xa9\", \"parent\": null, \"refactorings\": []}"
#define SECOND "{\"sha1\": \"b\", \"refactorings\": [{\"type\": \"Move Class\"}]}"
#define CLOSING "\"summary\": {\"complete\": 2}"
#define AS_JSON "{" HEADER ", \"commits\": [" FIRST ", " SECOND "], " CLOSING "}"
#define AS_LINES "{" HEADER "}\n" FIRST "\n" SECOND "\n{" CLOSING "}"

/* The project, the shas and whether there is a summary; or the error. */
static char *outcome(const char *text, size_t length)
{
    FILE *file = tmpfile();
    assert_int_equal(fwrite(text, 1, length, file), length);
    rewind(file);
    Error error = {0};
    GString *seen = g_string_new(NULL);
    ReportReader *reader = report_reader_from_file(file, "dir/run.json", &error);
    bool ok = reader != NULL;
    if (ok) {
        g_string_append(seen, report_reader_project(reader));
        json_t *commit = NULL;
        while ((ok = report_reader_next(&commit, reader, &error)) && commit)
            g_string_append_printf(seen, " %s", field_text(commit, "sha1", "?"));
        if (json_object_get(report_reader_fields(reader), "summary"))
            g_string_append(seen, " summary");
    }
    if (!ok)
        g_string_assign(seen, error.message);
    report_reader_close(reader);
    assert_int_equal(fclose(file), 0);
    return g_string_free(seen, FALSE);
}

static void expect(const char *text, const char *expected)
{
    g_autofree char *seen = outcome(text, strlen(text));
    assert_string_equal(seen, expected);
}

static void layout_does_not_matter(void **state)
{
    (void)state;
    static const char *const layouts[] = {
        AS_JSON,
        AS_LINES,
        "{\"schema\": 1.0, \"project\": \"shop\"}" FIRST SECOND "{" CLOSING "}",
        "\xef\xbb\xbf" AS_JSON "\r\n",
        "\xef\xbb\xbf{" HEADER "}\r\n" FIRST "\r\n\r\n" SECOND "\r\n{" CLOSING "}\r\n",
        "{\n\t" HEADER "\n}\n" FIRST SECOND "{\n\t" CLOSING "\n}\n",
        "{\"commits\" :\r\n[\n" FIRST "\n,\n" SECOND "\n]\n, " CLOSING ", " HEADER "\n}",
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        expect(layouts[i], "shop a b summary");
}

static void the_peers_report_is_named_after_its_repository_or_file(void **state)
{
    (void)state;
    expect("{\"commits\": [{\"repository\": \"https://host/acme/a.b.git\", \"sha1\": \"a\", "
           "\"refactorings\": []}]}",
           "a.b a");
    expect("{\"commits\": [" SECOND "]}", "run b");
    expect("{\"commits\": []}", "run");
}

static void a_cut_at_any_byte_is_refused(void **state)
{
    (void)state;
    static const char *const reports[] = {AS_JSON, AS_LINES, "{\"commits\": [" FIRST "]}"};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        for (size_t length = 1; length < strlen(reports[i]); length++) {
            g_autofree char *seen = outcome(reports[i], length);
            if (!g_str_has_prefix(seen, "dir/run.json is cut short"))
                fail_msg("report %zu cut at %zu: %s", i, length, seen);
        }
    }
}

static void values_may_span_buffers(void **state)
{
    (void)state;
    for (int padding = 0; padding < 2; padding++) {
        g_autofree char *escapes = g_strnfill(200000, '\\');
        g_autofree char *text = g_strdup_printf(
            "{\"commits\": [%*s{\"sha1\": \"a\", \"message\": \"%s\", \"refactorings\": []}, " SECOND "]}",
            padding, "", escapes);
        expect(text, "run a b");
    }
}

static void skipping_locations_changes_nothing_else(void **state)
{
    (void)state;
    static char text[] =
        "{\"commits\": [" FIRST ", {\"message\": \"\\\"leftSideLocations\\\": [1]\", \"refactorings\": [{"
        "\"leftSideLocations\" :\n[{\"a\": \"]\"},\n[]], \"type\": \"SideLocations\", "
        "\"rightSideLocations\":[]}]},"
        "{\"leftSideLocations\": [\n1\n], oops}]}";
    FILE *file = fmemopen(text, strlen(text), "r");
    Error error = {0};
    json_t *commit = NULL;
    ReportReader *reader = report_reader_from_file(file, "run.json", &error);
    report_reader_skip_locations(reader);
    assert_true(report_reader_next(&commit, reader, &error) && report_reader_next(&commit, reader, &error));
    json_auto_t *expected =
        json_pack("{ss s[{s[] ss s[]}]}", "message", "\"leftSideLocations\": [1]", "refactorings",
                  "leftSideLocations", "type", "SideLocations", "rightSideLocations");
    assert_true(json_equal(commit, expected));
    assert_false(report_reader_next(&commit, reader, &error));
    assert_non_null(strstr(error.message, "line 5"));
    report_reader_close(reader);
    assert_int_equal(fclose(file), 0);
}

static void other_files_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" \n", "is empty"},
        {"sha1,type\n", "starts with '{'"},
        {"{\"pairs\": []}", "neither \"commits\" nor \"schema\""},
        {"{\"commits\": 3}", "\"commits\" is not a list"},
        {"{\"commits\": [], \"commits\": []}", "\"commits\" twice"},
        {"{\"commits\": [{\"sha\": \"a\"}]}", "commit 1, which ends at line 1: it has no \"refactorings\""},
        {"{\"commits\": [{\"refactorings\": [{}]}]}", "an item of \"refactorings\" has no \"type\""},
        {"{\"commits\": [{\"refactorings\": 1}]}", "\"refactorings\" is not a list"},
        {"{\"schema\": 2, \"commits\": {}}", "has schema 2"},
        {"{\"commits\": [1], \"schema\": 2}", "has schema 2"},
        {"{\"schema\": \"draft\"}", "not a version number"},
        {FIRST "\n" SECOND, "lacks the header"},
        {AS_LINES "\n" AS_LINES, "after the report's end, at line 5"},
        {"{" HEADER "}\n{\"sha1\": \"a\n" SECOND "\n{" CLOSING "}\n", "not valid JSON: line 2"},
        {"{" HEADER "}\n{\"sha1\": [\"a\"\n" SECOND "\n{" CLOSING "}\n", "not valid JSON: line 3"},
        {"{\"commits\": [\n" FIRST "\n" SECOND "]}", "line 3: ',' or ']' expected"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_autofree char *seen = outcome(cases[i][0], strlen(cases[i][0]));
        if (!g_str_has_prefix(seen, "dir/run.json ") || !strstr(seen, cases[i][1]))
            fail_msg("wanted \"%s\", got \"%s\"", cases[i][1], seen);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_does_not_matter),
        cmocka_unit_test(the_peers_report_is_named_after_its_repository_or_file),
        cmocka_unit_test(a_cut_at_any_byte_is_refused),
        cmocka_unit_test(values_may_span_buffers),
        cmocka_unit_test(skipping_locations_changes_nothing_else),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
