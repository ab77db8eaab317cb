#include "detect/analysis.h"
#include "lang/languages.h"
#include "source/change.h"
#include "source/overlay.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct Workbench {
    Arena arena;
    SourceReader *reader;
} Workbench;

static int set_up(void **state)
{
    Workbench *self = *state = g_new0(Workbench, 1);
    /* With no cache, only a comparison keeps its code alive. */
    self->reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS, .cache_bytes = 0});
    return 0;
}

static int tear_down(void **state)
{
    Workbench *self = *state;
    reader_free(self->reader);
    arena_release(&self->arena);
    g_free(self);
    return 0;
}

static Snapshot *snapshot_of(Workbench *self, const char *text)
{
    OverlayFileList files = {0};
    LIST_PUSH(&self->arena, &files, edit_of_bytes("Shop.java", (Bytes){text, strlen(text)}));
    Error error;
    return snapshot_overlay(&self->arena, NULL, files, &error);
}

static Comparison *compare_with(Workbench *self, const char *before, const char *after,
                                CompareOptions options)
{
    Change *change = ARENA_NEW(&self->arena, Change);
    Error error;
    assert_true(change_between(change, &self->arena, snapshot_of(self, before), snapshot_of(self, after),
                               &every_source_file, &error));
    Comparison *comparison = comparison_new(self->reader, change, &options, &error);
    assert_non_null(comparison);
    return comparison;
}

static Comparison *compare(Workbench *self, const char *before, const char *after)
{
    return compare_with(self, before, after, (CompareOptions){.work = DEFAULT_LIMITS.work});
}

static Unit *unit_named(const Comparison *comparison, Side side, const char *name)
{
    Unit *unit = table_first(&comparison->units_by_name[side], name_of(name).hash);
    assert_non_null(unit);
    return unit;
}

static uint32_t line_of(const PlacedPair *placed, Side side)
{
    const Member *member = placed->unit[side]->member;
    return file_position(member->owner->file,
                         member->offset + node_start(placed->pair->statement[side]->node))
        .line;
}

/* As in "own 2-3; helper 4-8 Extract Method; ": each pair's route, its lines, and what explains it. */
static const char *walk(Workbench *self, Detection *detection, Unit *unit)
{
    static const char *const routes[] = {"own", "helper", "rewritten", "moved"};
    g_autoptr(GString) text = g_string_new(NULL);
    const PlacedPairList pairs = unit_statement_pairs(&self->arena, detection->comparison, unit);
    FOR_EACH (placed, pairs) {
        g_string_append_printf(text, "%s %u-%u", routes[placed->route], line_of(placed, BEFORE),
                               line_of(placed, AFTER));
        const FindingRefList findings = findings_of_pair(&self->arena, detection, placed);
        FOR_EACH (finding, findings)
            g_string_append_printf(text, " %s", refactoring_name((*finding)->type));
        g_string_append(text, "; ");
    }
    return arena_text(&self->arena, text->str, text->len);
}

static void assert_walk(Workbench *self, const char *before, const char *after, Side side, const char *name,
                        const char *expected)
{
    Comparison *comparison = compare(self, before, after);
    assert_string_equal(walk(self, detect_refactorings(comparison), unit_named(comparison, side, name)),
                        expected);
    comparison_free(comparison);
}

static const char whole[] = "class Shop { void sell(Item item) {\n"
                            "  stock.remove(item.code(), item.count());\n"
                            "  ledger.record(item.price(), clock.now());\n"
                            "  printer.printReceipt(item.name());\n"
                            "} }\n";
static const char extracted[] = "class Shop { void sell(Item item) {\n"
                                "  stock.remove(item.code(), item.count());\n"
                                "  book(item);\n"
                                "} void book(Item item) {\n"
                                "  ledger.record(item.price(), clock.now());\n"
                                "  printer.printReceipt(item.name());\n"
                                "} }\n";

static void a_members_pairs_include_its_helpers(void **state)
{
    assert_walk(*state, whole, extracted, BEFORE, "sell",
                "own 2-2; helper 3-5 Extract Method; helper 4-6 Extract Method; ");
    assert_walk(*state, whole, extracted, AFTER, "book",
                "helper 3-5 Extract Method; helper 4-6 Extract Method; ");
}

static void comparisons_of_one_reader_are_freed_in_any_order(void **state)
{
    Workbench *self = *state;
    Comparison *first = compare(self, whole, extracted);
    Comparison *second = compare(self, extracted, whole);
    comparison_free(compare(self, whole, "class Other { }"));
    comparison_free(first);
    assert_string_equal(walk(self, detect_refactorings(second), unit_named(second, AFTER, "sell")),
                        "own 2-2; helper 5-3 Inline Method; helper 6-4 Inline Method; ");
    comparison_free(second);
}

static void moved_code_is_paired_from_both_ends(void **state)
{
    const char *before = "class Shop { Shop() { open(); } void sell() { count();\n"
                         "  ledger.connect(settings.host(), settings.port(), settings.user());\n"
                         "  printer.selectTray(settings.tray(), settings.paper());\n"
                         "} }\n";
    const char *after = "class Shop { Shop() { open();\n\n"
                        "  ledger.connect(settings.host(), settings.port(), settings.user());\n"
                        "  printer.selectTray(settings.tray(), settings.paper());\n"
                        "} void sell() { count(); } }\n";
    assert_walk(*state, before, after, BEFORE, "sell", "own 1-5; moved 2-3 Move Code; moved 3-4 Move Code; ");
    assert_walk(*state, before, after, AFTER, "Shop", "own 1-1; moved 2-3 Move Code; moved 3-4 Move Code; ");
}

static void a_loop_is_paired_with_its_pipeline(void **state)
{
    assert_walk(*state,
                "class Shop { void list() {\n for (Item item : items)\n printer.print(item.name()); } }",
                "class Shop { void list() {\n items.forEach(item ->\n printer.print(item.name())); } }",
                BEFORE, "list", "own 3-3; rewritten 2-2 Replace Loop With Pipeline; ");
}

static void a_replaced_anonymous_class_keeps_its_statements(void **state)
{
    assert_walk(*state,
                "class Shop { void open() { pool.submit(new Runnable() { public void run() {\n"
                "  ledger.connect(settings.host()); } }); } }",
                "class Shop { void open() { pool.submit(new Connect()); }\n"
                "class Connect implements Runnable { public void run() { for (;;) { wait(); retry(); }\n"
                "  ledger.connect(settings.host()); } } }",
                AFTER, "run", "moved 2-3 Replace Anonymous With Class; ");
}

static void renames_explain_the_statements_that_use_them(void **state)
{
    const char *before = "class Shop { int total() { return net() + shipping(); } int pay() {\n"
                         "  int sum = rate.base();\n"
                         "  card.charge(sum, total());\n"
                         "  return 1; } }";
    const char *after = "class Shop { int gross() { return net() + shipping(); } int pay() {\n"
                        "  int due = rate.base();\n"
                        "  card.charge(due, gross());\n"
                        "  return 1; } }";
    assert_walk(*state, before, after, AFTER, "pay",
                "own 2-2 Rename Variable; own 3-3 Rename Method Rename Variable; own 4-4; ");
}

static void an_unchanged_member_is_paired_with_its_copy(void **state)
{
    assert_walk(*state, "class Shop { void open() { unlock(); } }",
                "class Shop { int till;\nvoid open() { unlock(); } }", AFTER, "open", "own 1-2; ");
}

/* The two methods called `b` are paired at first, which makes `readHeader` give way to `writeFooter`. */
static void a_removed_pair_leaves_no_evidence(void **state)
{
    Comparison *comparison =
        compare(*state,
                "class Shop { void a() { file.writeFooter(page, 1); total += page.lines(); }\n"
                "  void b() { file.readHeader(page, 1); log.info(user.name(), clock.now()); } }",
                "class Shop { void b() { file.writeFooter(page, 1); total += page.lines(); }\n"
                "  void c() { file.readHeader(page, 1); log.info(user.name(), clock.now()); } }");
    assert_ptr_equal(unit_partner(unit_named(comparison, BEFORE, "b")), unit_named(comparison, AFTER, "c"));
    assert_int_equal(substitution_count(comparison, name_of("readHeader"), name_of("writeFooter")), 0);
    comparison_free(comparison);
}

/* Classes that are renamed, and in which methods, fields and variables are renamed, moved and extracted. */
static const char *many_classes(Workbench *self, Side side)
{
    static const char *const versions[2] = {
        "class Till# { int drawer#, key#, coins#, notes#, card#;\n"
        "  int sum#; int price#(int n) { int x = n * #; sum# += rate.of#(x); return x; }\n"
        "  void sell() { stock.take#(price#(1)); log.note#(sum#, clock.now()); bell.ring(#); }\n"
        "  void wrap#() { paper.cut#(size.width(), size.height()); } } class Desk# { int tray#; }\n",
        "class Cashbox# { int drawer#, key#, coins#, notes#, card#;\n"
        "  int total#; int cost#(int n) { int y = n * #; total# += rate.of#(y); return y; }\n"
        "  void sell() { stock.take#(cost#(1)); tell(); }\n"
        "  void tell() { log.note#(total#, clock.now()); bell.ring(#); } }\n"
        "class Desk# { int tray#; void wrap#() { paper.cut#(size.width(), size.height()); } }\n"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 16; i++)
        for (const char *at = versions[side]; *at; at++)
            *at == '#' ? g_string_append_printf(text, "%d", i) : (void)g_string_append_c(text, *at);
    return arena_text(&self->arena, text->str, text->len);
}

static void run_backwards(unsigned threads, size_t stack_bytes, uint32_t count, ParallelTask *task,
                          void *context)
{
    (void)stack_bytes;
    while (count--)
        task(context, count, count % threads);
}

/* All the findings and statement pairs, and the work that is left. */
static const char *outcome(Workbench *self, CompareOptions options)
{
    Comparison *comparison =
        compare_with(self, many_classes(self, BEFORE), many_classes(self, AFTER), options);
    Detection *detection = detect_refactorings(comparison);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "%" G_GUINT64_FORMAT " left\n", comparison->budget.left);
    FOR_EACH (finding, detection->findings)
        g_string_append_printf(text, "%s\n", (*finding)->description);
    FOR_EACH (pair, comparison->pairs)
        g_string_append(text, walk(self, detection, (*pair)->code.unit[BEFORE]));
    comparison_free(comparison);
    return arena_text(&self->arena, text->str, text->len);
}

static void the_order_of_tasks_changes_nothing_at_any_work_limit(void **state)
{
    const uint64_t ample = DEFAULT_LIMITS.work;
    const char *all = outcome(*state, (CompareOptions){.work = ample});
    assert_non_null(strstr(all, "Rename Class Till15 renamed to Cashbox15"));
    assert_non_null(strstr(all, "Move Method"));
    assert_non_null(strstr(all, "Extract Method"));
    const uint64_t needed = ample - g_ascii_strtoull(all, NULL, 10);
    enum {
        LIMITS = 40
    };
    for (uint64_t i = 0; i <= LIMITS + 1; i++) {
        const uint64_t work = needed * i / LIMITS;
        assert_string_equal(
            outcome(*state, (CompareOptions){.work = work, .threads = 3, .loop = run_backwards}),
            outcome(*state, (CompareOptions){.work = work}));
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_members_pairs_include_its_helpers),
        TEST(comparisons_of_one_reader_are_freed_in_any_order),
        TEST(moved_code_is_paired_from_both_ends),
        TEST(a_loop_is_paired_with_its_pipeline),
        TEST(a_replaced_anonymous_class_keeps_its_statements),
        TEST(renames_explain_the_statements_that_use_them),
        TEST(an_unchanged_member_is_paired_with_its_copy),
        TEST(a_removed_pair_leaves_no_evidence),
        TEST(the_order_of_tasks_changes_nothing_at_any_work_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
