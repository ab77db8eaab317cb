/* Kotlin's member scan against the whole-file parse, and the trees of its members. */
#include "lang/languages.h"
#include "model/resolver.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

typedef struct Read {
    FileSet *files;
    const SourceFile *file;
} Read;

static Read read_with(const char *text, const ReaderOptions *options)
{
    Read self = {.files = file_set_new(reader_new(&all_languages, options))};
    Error error;
    assert_int_equal(
        file_set_read_text(&self.file, self.files, "src/Main.kt", (Bytes){text, strlen(text)}, &error),
        READ_OK);
    return self;
}

static Read read_text(const char *text)
{
    return read_with(text, &(ReaderOptions){.limits = DEFAULT_LIMITS});
}

static void finish(Read self)
{
    SourceReader *reader = file_set_reader(self.files);
    file_set_free(self.files);
    reader_free(reader);
}

/* "a.A{m:run f:size}": a "!" marks a damaged type, and a "?" a member with an error. */
static char *outline_of(const SourceFile *file, bool with_spans)
{
    GString *text = g_string_new(file->damaged ? "!" : "");
    FOR_EACH (import, file->imports)
        g_string_append_printf(text, "%s=%s;", import->last.text ? import->last.text : "*",
                               import->path.text);
    FOR_EACH (type, file->types) {
        g_string_append_printf(text, "%s%s{", type->qualified.text, type->damaged ? "!" : "");
        if (with_spans)
            g_string_append_printf(text, "%d@%u-%u ", type->kind, type->header.offset, type->header.end);
        FOR_EACH (member, type->members) {
            g_string_append_printf(text, "%s%c:%s%s", member > type->members.items ? " " : "",
                                   "mcife"[member->kind], member -> name.text,
                                   member_syntax(member)->has_error ? "?" : "");
            if (with_spans)
                g_string_append_printf(text, "@%u-%u-%u", member->comment_offset, member->offset,
                                       member->end);
        }
        g_string_append_c(text, '}');
    }
    return g_string_free(text, FALSE);
}

static void finds_members(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"@file:JvmName(\"A\")\npackage a.b\nimport c.*\nimport c.D as E\ntypealias F = () -> Unit\n"
         "val <T> List<T>?.second get() = this?.get(1)\nfun (() -> Unit).run() = invoke()",
         "*=c;E=c.D;a.b.Main.module{f:second m:run}"},
        {"class A<T>\n@Inject private constructor(val a: Map<T, T>, b: Int, var c: Int = 1,) : B(b), C by b "
         "{\n"
         "constructor() : this(1)\ninit { }\nvar d = 1; private set\ncompanion object\nfun interface I { fun "
         "f() } }",
         "A{c:A f:a f:c c:A i:instance f:d}A.Companion{}A.I{m:f}"},
        {"enum class E(val n: Int) { @A P(1) { fun f() {} }, Q(2), ; fun g() {} fun `h, i`() {} }",
         "E{c:E f:n e:P e:Q m:g m:`h, i`}"},
        {"object O { fun f() = \"${ \"}\" + '}' }\" /* /* } */ } */\nval s = \"\"\"}\"\"\"\" + $$\"${\"\n"
         "val t: List<Int>= x\nval u get() = ++n\nval v = 1 }",
         "O{m:f f:s f:t f:u f:v}"},
        /* An error costs only its member. */
        {"class A {\n  fun f() {\n    if (a) {\n  }\n  fun g() { a b }\n  fun h() { }\n}",
         "A{m:f? m:g? m:h}"},
        {"class A {\n  fun f() {\n<<<<<<< HEAD\n    if (a) {\n=======\n    if (b) {\n>>>>>>> other\n    }\n  "
         "}\n"
         "  fun g() { }\n}",
         "A{m:f? m:g}"},
        {"class A {\n  int size;\n  fun g() { }\n}", "A!{m:g}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Read read = read_text(cases[i][0]);
        g_autofree char *found = outline_of(read.file, false);
        assert_string_equal(found, cases[i][1]);
        finish(read);
    }
}

/* In a form, a capital after `#` stands for a random form of that kind, and `~` for a space or a line break.
 */
static void generate(GString *out, GRand *random, char kind, int depth)
{
    static const char *const forms['Z' + 1][16] = {
        ['T'] = {"Int", "a.B?", "List<#T>", "Map<#T, out #T>", "(#T) -> Unit", "Set<*>"},
        ['E'] = {"a", "1.5f", "'{'", "\"} $a ${#E} {\"", "#E +~#E", "a~.f(#E)", "a~?: #E", "a to~b",
                 "f<Int, B>(#E, n = #E)", "run { #S }", "(if (a) #E~else #E)",
                 "when (a) {\nis B -> b\nin c -> { #S }\nelse -> #E\n}", "a!!", "-a--", "(a as? #T)"},
        ['S'] = {"f()", "val v = #E\n#S", "for ((k, v) in a) {~#S~}", "a = #E", "do { #S }~while (a)\n#S",
                 "try { #S }~catch (e: E) { }", "return@run #E", "// }\n#S"},
        ['M'] = {"fun f()", "private~fun <T> T.g(a: #T, vararg b: Int): #T~{~#S~}", "fun h() =~#E",
                 "/** { */\nval p: #T", "var q =~#E", "val r: #T\nget() = #E", "var s = 1\nprivate set",
                 "val t by~lazy { #S }", "init { #S }", "constructor(a: #T) : this(#E) { #S }", "#C",
                 "companion object {\n#M\n}"},
        ['C'] = {"class A", "data class B<T>(val a: #T,~b: Int = 1)", "object O : I {\n#M\n#M\n}",
                 "open class C private constructor(var a: #T) :~B(#E),~I {\n#M\n#M\n#M\n}",
                 "interface I {\nfun f(): #T\n}", "enum class E {~P,~Q(#E);\n#M\n}"},
    };
    int count = 0;
    while (forms[(int)kind][count])
        count++;
    for (const char *at = forms[(int)kind][depth ? g_rand_int_range(random, 0, count) : 0]; *at; at++) {
        if (*at == '#')
            generate(out, random, *++at, depth - 1);
        else
            g_string_append_c(out, *at != '~' ? *at : g_rand_boolean(random) ? ' ' : '\n');
    }
}

static void the_scan_agrees_with_the_whole_parse(G_GNUC_UNUSED void **state)
{
    enum {
        FILES = 150
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(21);
    int compared = 0;
    for (int i = 0; i < FILES; i++) {
        g_autoptr(GString) text = g_string_new("package p\nimport a.B\n");
        for (int types = 0; types < 3; types++) {
            generate(text, random, 'C', 5);
            g_string_append(text, types ? "\n" : "\nfun top() = 1\n");
        }
        const Read scanned = read_text(text->str);
        const Read parsed =
            read_with(text->str, &(ReaderOptions){.limits = DEFAULT_LIMITS, .parse_whole = true});
        g_autofree char *by_scan = outline_of(scanned.file, true);
        g_autofree char *by_parse = outline_of(parsed.file, true);
        if (strpbrk(by_scan, "!?") || (!parsed.file->damaged && strcmp(by_scan, by_parse) != 0))
            fail_msg("%s\nscan:  %s\nparse: %s", text->str, by_scan, by_parse);
        compared += !parsed.file->damaged; /* the grammar refuses a few valid files */
        finish(scanned);
        finish(parsed);
    }
    assert_in_range(compared, FILES * 3 / 4, FILES);
}

/* "(. a b)": a node's name, or else its first token, then its children. A "*" marks a name that is a
 * variable's. */
static void append_tree(GString *out, const Member *member, const Node *node)
{
    g_string_append(out, node->size > 1 ? "(" : "");
    if (node->name.text)
        g_string_append_printf(out, "%s%s%s", node->kind == NODE_NEW ? "new " : "", node->name.text,
                               node->kind == NODE_NAME && node->variable ? "*" : "");
    else
        g_string_append_len(out, member->owner->file->text + member->offset + node_start(node),
                            node->tokens->length);
    FOR_EACH_CHILD (child, node)
        append_tree(g_string_append_c(out, ' '), member, child + (child->kind == NODE_EXPRESSION_STATEMENT));
    g_string_append(out, node->size > 1 ? ")" : "");
}

static void gives_trees_their_shapes(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"!a.b(c) && -d[1] < 2", "(&& (! (b a* c)) (< (- (d d 1)) 2))"},
        {"f<B>(c)\n(d)", "(f B c) (( d)"},
        {"f(a < b, c > d)", "(f (< a* b) (> c d))"},
        {"a?.f(n = 1, *b) { k -> k }", "(f a* (n 1) (* b) ({ ({ k (-> k*))))"},
        {"val a = a + 1\na\n.b\n-a", "(val (a (+ a* 1))) (b a*) (- a*)"},
        {"val (b, c) = B.C<D>(a)\nText(b)", "(= (( b c) (new B.C B.C<D> a*)) (Text b*)"},
        {"\"x$a${a.b}\"", "(+ \"x$ a* $ (b a*) \")"},
        {"if (a) for (b in c) b\nif (a) b;\nelse return", "(if a* (for b c b*)) (if a* b return)"},
        {"when (val b = a) { is C, 1 -> b\n!in d -> {}\nelse -> if (b) c\n}",
         "(when (b a*) (-> (is C) 1) b* (-> (!in d)) { -> (if b* c))"},
        {"a as? List<out B?> ?: throw E()", "(?: (as? a* List<B>) (throw (new E E)))"},
        {"f(object : B(a) { fun g() = a }, ::h, B::class)", "(f (new B B a* ({ (g (= (a a*))))) h (B B))"},
        {"outer@ while (a) { a to\nb; continue@outer }", "(while a* ({ (to a* b) continue@outer))"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_autofree char *text = g_strdup_printf("fun f(a: A) {\n%s\n}", cases[i][0]);
        g_autofree char *expected = g_strdup_printf("({ %s)", cases[i][1]);
        g_autoptr(GString) found = g_string_new(NULL);
        const Read read = read_text(text);
        const Member *member = &read.file->types.items[0].members.items[0];
        append_tree(found, member, member_syntax(member)->body);
        assert_string_equal(found->str, expected);
        assert_false(member_syntax(member)->has_error);
        finish(read);
    }
}

static void resolves_what_kotlin_adds(G_GNUC_UNUSED void **state)
{
    static const char *const meant[] = {"p.A.Companion.make", "p.A.size",          "p.Main.module.twice",
                                        "p.A.Companion.MOST", "p.Main.module.top", "p.B.own"};
    const Read read =
        read_text("package p\nimport p.top as other\n"
                  "fun B.f(a: A?) { A.make(); a!!.size; a.twice(); A.MOST; other(n = 1); own }\n"
                  "fun A.twice() = 2\nfun top(m: Int = 0, n: Int) = 1\nval own = 0\n"
                  "class A(val size: Int) { companion object { const val MOST = 1; fun make() = A(1) } }\n"
                  "class B { val own = 1 }");
    Resolver *resolver = resolver_new(read.files, NULL, &read.file, 1);
    const Member *member = &read.file->types.items[0].members.items[0];
    size_t index = 0;
    FOR_EACH_CHILD (statement, member_syntax(member)->body) {
        const MemberList members = resolve_node(resolver, (Scope){member, statement + 1})->members;
        assert_int_equal(members.count, 1);
        g_autofree char *found =
            g_strdup_printf("%s.%s", members.items[0]->owner->qualified.text, members.items[0]->name.text);
        assert_string_equal(found, meant[index++]);
    }
    assert_int_equal(index, COUNT_OF(meant));
    resolver_free(resolver);
    finish(read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_members),
        cmocka_unit_test(the_scan_agrees_with_the_whole_parse),
        cmocka_unit_test(gives_trees_their_shapes),
        cmocka_unit_test(resolves_what_kotlin_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
