/* Python's scan into members, against tree-sitter's parse of the whole text. */
#include "lang/languages.h"
#include "model/reader.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>
#include <tree_sitter/api.h>

#include <cmocka.h>

const TSLanguage *tree_sitter_python(void);

typedef struct Writer {
    GString *out;
    GRand *random;
    const char *step, *line_end;
    int names;
} Writer;

static void break_line(Writer *self, int indent)
{
    g_string_append(self->out, self->line_end);
    for (int i = 0; i < indent; i++)
        g_string_append(self->out, self->step);
}

/* In a form, a capital after `$` stands for a random form of that kind, and `?` for a new name. `>` and `<`
 * start a line one level further in and out, `|` one at the same level, and `~` one at the margin. */
static void generate(Writer *self, char kind, int depth, int indent)
{
    static const char *const forms['Z' + 1][16] = {
        ['E'] = {"a", "'#('", "\"\\\"]\"", "r'\\''", "f'{a[1]:{b}} {{'", "'''~def f():~ \"'''",
                 "b\"\"\"(\"\"\"", "[$E,~$E, # ]>$E]", "f($E, key=$E)", "{1: $E}", "a + \\~b",
                 "(lambda x: $E)", "a[1:2]"},
        ['S'] = {"f()", "x = $E", "self.? = $E", "return $E", "if $E:>$S<else:>$S", "for x in $E: f(); g()",
                 "try:>$S<except E as e:>$S", "with a as b:>$S|$S", "f()~# def g():|$S", "f()~|$S",
                 "def inner():>$S", "class Local:>def f(self): pass"},
        ['M'] = {"def ?(self): pass", "def ?(self, a: int = $E, *b, **c) -> 'A':>'''Doc.'''|$S|$S",
                 "@a.b($E)|@c|async def ?(~self,~):>$S", "? = $E", "?: int = $E", "class ?: pass",
                 "@d|class ?(B, meta=$E):>$M|$M|$M", "if a:>def hidden(): pass", "print($E)"},
    };
    int count = 0;
    while (forms[(int)kind][count])
        count++;
    const char *form = forms[(int)kind][depth ? g_rand_int_range(self->random, 0, count) : 0];
    for (const char *at = form; *at; at++) {
        const bool is_arrow = *at == '>' && at > form && at[-1] == '-';
        if (*at == '$')
            generate(self, *++at, depth - 1, indent);
        else if (*at == '?')
            g_string_append_printf(self->out, "n%d", self->names++);
        else if (strchr("><|~", *at) && !is_arrow)
            break_line(self, *at == '~' ? 0 : (indent += (*at == '>') - (*at == '<')));
        else
            g_string_append_c(self->out, *at);
    }
}

/* A grammar's block takes in the comments after it. */
static uint32_t end_of_code(TSNode node)
{
    for (uint32_t i = ts_node_child_count(node); i-- > 0 && !g_str_equal(ts_node_type(node), "string");)
        if (!ts_node_is_extra(ts_node_child(node, i)))
            return end_of_code(ts_node_child(node, i));
    return ts_node_end_byte(node);
}

static TSNode field(TSNode node, const char *name)
{
    return ts_node_child_by_field_name(node, name, (uint32_t)strlen(name));
}

/* The functions and fields of the block, and then its classes in the same way. */
static void list_parsed(GString *out, const char *text, TSNode block)
{
    g_autoptr(GString) classes = g_string_new("");
    for (uint32_t i = 0; i < ts_node_named_child_count(block); i++) {
        const TSNode whole = ts_node_named_child(block, i);
        const char *type = ts_node_type(whole);
        const TSNode node = g_str_equal(type, "decorated_definition")   ? field(whole, "definition")
                            : g_str_equal(type, "expression_statement") ? ts_node_child(whole, 0)
                                                                        : whole;
        const bool assigns = g_str_equal(ts_node_type(node), "assignment");
        if (!assigns && !g_str_has_suffix(ts_node_type(node), "_definition"))
            continue;
        const bool is_class = g_str_equal(ts_node_type(node), "class_definition");
        const TSNode name = field(node, assigns ? "left" : "name");
        g_string_append_printf(is_class ? classes : out, "%.*s@%u",
                               (int)(ts_node_end_byte(name) - ts_node_start_byte(name)),
                               text + ts_node_start_byte(name), ts_node_start_byte(whole));
        if (is_class) {
            g_string_append(classes, ": ");
            list_parsed(classes, text, field(node, "body"));
        } else {
            g_string_append_printf(out, "-%u ", end_of_code(whole));
        }
    }
    g_string_append(out, classes->str);
}

static void list_scanned(GString *out, const SourceFile *file)
{
    assert_false(file->damaged);
    FOR_EACH (type, file->types) {
        if (type->kind != TYPE_MODULE)
            g_string_append_printf(out, "%s@%u: ", type->name.text, type->header.offset);
        FOR_EACH (member, type->members) {
            if (member_syntax(member)->has_error)
                fail_msg("%s\n%s has an error", file->text, member->name.text);
            if (member->kind != MEMBER_INITIALIZER && !member->is_implied)
                g_string_append_printf(out, "%s@%u-%u ", member->name.text, member->offset, member->end);
        }
    }
}

static GString *random_module(GRand *random, int index)
{
    static const char *const steps[] = {"    ", "\t", " "};
    Writer writer = {g_string_new("import a"), random, steps[index % 3], index % 4 ? "\n" : "\r\n", 0};
    for (int members = 0; members < 6; members++) {
        break_line(&writer, 0);
        generate(&writer, 'M', 5, 0);
    }
    return writer.out;
}

static const SourceFile *read_module(FileSet *files, const GString *text)
{
    const SourceFile *file = NULL;
    Error error;
    assert_int_equal(file_set_read_text(&file, files, "a.py", (Bytes){text->str, text->len}, &error),
                     READ_OK);
    return file;
}

static void the_scan_agrees_with_the_whole_parse(G_GNUC_UNUSED void **state)
{
    enum {
        FILES = 200
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(21);
    SourceReader *reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    TSParser *parser = ts_parser_new();
    assert_true(ts_parser_set_language(parser, tree_sitter_python()));
    int compared = 0;
    for (int i = 0; i < FILES; i++) {
        g_autoptr(GString) text = random_module(random, i);
        g_autoptr(GString) by_scan = g_string_new("");
        g_autoptr(GString) by_parse = g_string_new("");
        FileSet *files = file_set_new(reader);
        const SourceFile *file = read_module(files, text);
        list_scanned(by_scan, file);
        TSTree *tree = ts_parser_parse_string(parser, NULL, file->text, file->length);
        /* The grammar refuses some valid files, where a line within brackets is indented less. */
        if (!ts_node_has_error(ts_tree_root_node(tree))) {
            list_parsed(by_parse, file->text, ts_tree_root_node(tree));
            if (!g_string_equal(by_scan, by_parse))
                fail_msg("%s\nscan:  %s\nparse: %s", text->str, by_scan->str, by_parse->str);
            compared++;
        }
        ts_tree_delete(tree);
        file_set_free(files);
    }
    assert_in_range(compared, FILES * 3 / 4, FILES);
    ts_parser_delete(parser);
    reader_free(reader);
}

static void damaged_text_gives_members_within_the_file(G_GNUC_UNUSED void **state)
{
    static const char noise[] = "()[]{}'\"\\#:@ \t\n;=.";
    g_autoptr(GRand) random = g_rand_new_with_seed(22);
    SourceReader *reader = reader_new(&all_languages, &(ReaderOptions){.limits = DEFAULT_LIMITS});
    for (int i = 0; i < 300; i++) {
        g_autoptr(GString) text = random_module(random, i);
        for (int edits = 0; edits < 3; edits++)
            text->str[g_rand_int_range(random, 0, (int)text->len)] =
                noise[g_rand_int_range(random, 0, sizeof noise - 1)];
        FileSet *files = file_set_new(reader);
        const SourceFile *file = read_module(files, text);
        FOR_EACH (type, file->types)
            FOR_EACH (member, type->members) {
                assert_in_range(member->end, member->offset, file->length);
                FOR_EACH_NODE (node, member_syntax(member)->node)
                    assert_in_range(member->offset + node_end(node), member->offset, member->end);
            }
        file_set_free(files);
    }
    reader_free(reader);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scan_agrees_with_the_whole_parse),
        cmocka_unit_test(damaged_text_gives_members_within_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
