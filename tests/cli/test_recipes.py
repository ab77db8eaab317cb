"""`mappings --format openrewrite`: a step comes only from what really changed, and changes nothing else."""

import json
import re

import sample_reports
from sample_reports import adaptation, commit, pair, report, type_change
from support import run
from test_api import LOG, PRICES, SUM, cart, gone, source

TYPE = 'ChangeType oldFullyQualifiedTypeName: "{}" newFullyQualifiedTypeName: "{}" ignoreDefinition: true'.format
NAME = 'ChangeMethodName methodPattern: "{}" newMethodName: "{}" matchOverrides: true'.format
OTHER = '{ throw new IllegalStateException("closed since " + System.getProperty("day")); }'


def steps_of(recipe):
    """Each step on one line, without the package of its recipe."""
    body = " ".join(line.strip() for line in recipe.splitlines() if not line.strip().startswith("#"))
    return [step.strip().replace(":", "", 1) for step in body.split("- org.openrewrite.java.")[1:]]


def till(code):
    return source("Till", f"void ring(Cart cart, int item) {{ System.out.println(item); {code}; }}")


class RecipeTest(sample_reports.TestCase):
    def mined(self, *commits):
        self.histories = getattr(self, "histories", 0) + 1
        repo = self.repo(f"shop{self.histories}")
        for files in commits:
            repo.commit(files)
        return run("mine", repo).stdout

    def recipe(self, *commits):
        return run("mappings", "-", "--format", "openrewrite", input=self.mined(*commits)).stdout

    def steps(self, *commits):
        return steps_of(self.recipe(*commits))

    def member_steps(self, *versions):
        return self.steps(*(source("Cart", f"{PRICES} {members}") for members in versions))


class Declarations(RecipeTest):
    def test_a_whole_recipe(self):
        self.assertEqual(
            self.recipe(cart(), cart("sum")).split("---\n")[1],
            "type: specs.openrewrite.org/v1beta/recipe\n"
            "name: refminer.MinedChanges\n"
            "displayName: Changes mined by refminer\n"
            "description: Repeats the renames, argument changes and type changes found in a history.\n"
            "recipeList:\n"
            "  # shop.Cart.total() -> shop.Cart.sum()\n"
            "  - org.openrewrite.java.ChangeMethodName:\n"
            '      methodPattern: "shop.Cart total()"\n'
            '      newMethodName: "sum"\n'
            "      matchOverrides: true\n",
        )
        self.assertIn("recipeList: []\n", self.recipe(cart()))

    def test_an_accessor_is_renamed_with_its_component(self):
        versions = (source("Line", "", "public record", tail=f"(String {name}, int count)") for name in ("name", "itemName"))
        self.assertIn('methodPattern: "shop.Line name()"\n      newMethodName: "itemName"', self.recipe(*versions))

    def test_chains_are_joined_and_methods_are_named_by_their_first_class(self):
        self.assertEqual(
            self.steps(cart(), cart("sum"), {**gone(cart()), **cart("sum", "Basket")}, cart("price", "Basket")),
            [NAME("shop.Cart total()", "price"), TYPE("shop.Cart", "shop.Basket")],
        )

    def test_a_chain_is_joined_across_reports_in_any_order(self):
        repo = self.repo()
        shas = [repo.commit(cart(name)) for name in ("total", "sum", "price")]
        reports = [self.tmp / "v1.9.json", self.tmp / "v1.10.json"]
        for path, old, new in zip(reports, shas, shas[1:]):
            run("mine", repo, f"{old}..{new}", "-o", path)
        for named in (reports, reports[::-1]):
            recipe = run("mappings", *named, "--format", "openrewrite").stdout
            self.assertEqual(steps_of(recipe), [NAME("shop.Cart total()", "price")])

    def test_what_is_no_change_of_the_public_api_gives_no_step(self):
        def in_tests(files):
            return {path.replace("main", "test"): code for path, code in files.items()}

        base = source("Base", "public int total() { return sum(); } public abstract int sum();", "public abstract class")
        for name, commits in {
            "a hidden class": [cart(head="class"), cart("sum", head="class")],
            "a test": [in_tests(cart()), in_tests(cart("sum"))],
            "renamed back": [cart(), cart("sum"), cart()],
            "its successor is removed": [cart(), cart("sum"), gone(cart())],
            "the old name is inherited": [cart(), {**base, **cart("sum", tail="extends Base")}],
            "a call of the JDK": [{**cart(), **till('"a".trim()')}, till('"a".strip()')],
            "another method is called": [{**cart(), **till("cart.total()")}, till("cart.log()")],
        }.items():
            with self.subTest(name):
                self.assertEqual(self.steps(*commits), [])

    def test_a_pattern_names_the_declaring_class_and_one_overload(self):
        def base(name):
            members = f"{PRICES} public int {name}(Line line, String... tags) {SUM} public void add(int a, int b) {LOG}"
            return source("Base", members + " public static class Line {}")

        first = {**base("add"), **source("Cart", "", tail="extends Base"), **till("cart.add(null)")}
        self.assertEqual(
            self.steps(first, {**base("put"), **till("cart.put(null)")}),
            [NAME("shop.Base add(shop.Base$Line, java.lang.String...)", "put")],
        )

    def test_a_type_variable_is_a_wildcard_unless_that_matches_an_overload(self):
        for overload, pattern in ("", "*"), (f"public void add(int item) {LOG}", "java.lang.Object"):
            versions = (f"public <T> int {name}(T item) {SUM} {overload}" for name in ("add", "put"))
            self.assertEqual(self.member_steps(*versions), [NAME(f"shop.Cart add({pattern})", "put")])

    def test_no_step_takes_anothers_output(self):
        def named(first, second):
            return f"public int {first}() {SUM} public int {second}() {OTHER}"

        self.assertEqual(
            self.member_steps(named("a", "b"), named("t", "b"), named("t", "c"), named("b", "c")),
            [NAME("shop.Cart b()", "c"), NAME("shop.Cart a()", "b")],
        )
        self.assertEqual(
            self.member_steps(named("a", "b"), named("t", "b"), named("t", "a"), named("b", "a")),
            [NAME("shop.Cart a()", "a_refminer0"), NAME("shop.Cart b()", "a"), NAME("shop.Cart a_refminer0(..)", "b")],
        )

    def test_a_class_that_takes_anothers_name_goes_after_it(self):
        def other(name):
            return source(name, f"public int close() {OTHER}")

        history = [{**cart(), **other("Till")}]
        for old, new in (cart(), cart(name="Spare")), (other("Till"), other("Desk")), (cart(name="Spare"), cart(name="Till")):
            history.append({**gone(old), **new})
        self.assertEqual(self.steps(*history), [TYPE("shop.Till", "shop.Desk"), TYPE("shop.Cart", "shop.Till")])

    def test_arguments_follow_the_declaration_and_its_callers(self):
        def version(signature, call):
            return {**source("Cart", f"{PRICES} public int {signature} {SUM}"), **till(f"cart.{call}")}

        self.assertEqual(
            self.steps(
                version("add(int item, Cart from, Till till)", "add(item, cart, this)"),
                version("add(Till till, int item)", "add(this, item)"),
                version("add(String tag, Till till, int item, Long id)", 'add("x: y", this, item, null)'),
            ),
            [
                NAME("shop.Cart add(int, shop.Cart, shop.Till)", "add_refminer0"),
                'DeleteMethodArgument methodPattern: "shop.Cart add_refminer0(..)" argumentIndex: 1',
                'ReorderMethodArguments methodPattern: "shop.Cart add_refminer0(..)" '
                "oldParameterNames: [arg0, arg2] newParameterNames: [arg2, arg0]",
                'AddLiteralMethodArgument methodPattern: "shop.Cart add_refminer0(..)" '
                'argumentIndex: 0 literal: "x: y" primitiveType: String',
                'AddNullMethodArgument methodPattern: "shop.Cart add_refminer0(..)" '
                'argumentIndex: 3 parameterType: "java.lang.Long"',
                NAME("shop.Cart add_refminer0(..)", "add"),
            ],
        )
        for calls in "add(item, 1); cart.add(item, 2)", "add(item, item + 1); cart.add(item, item + 1)":
            before = version("add(int item)", "add(item); cart.add(item)")
            self.assertEqual(self.steps(before, version("add(int item, int count)", calls)), [])

    def test_parameters_that_come_back_keep_their_arguments(self):
        for head in "int add", "Cart":
            with self.subTest(head):
                long, short = (f"public {head}({each}) {LOG}" for each in ("int item, long limit", "int item"))
                self.assertEqual(len(self.member_steps(long, short)), 1)
                self.assertEqual(self.member_steps(long, short, f"{short} public {head}(int item, long limit) {OTHER}"), [])

    def test_a_rename_stands_when_other_code_takes_the_old_name(self):
        old, new = (f"public int {name}() {SUM} public void total(int a) {LOG}" for name in ("total", "sum"))
        self.assertEqual(self.member_steps(old, new, f"{new} public int total() {OTHER}"), [NAME("shop.Cart total()", "sum")])

    def test_a_rename_needs_all_its_arguments_but_not_their_types(self):
        old = f"public int add(int item) {SUM}"
        self.assertEqual(self.member_steps(old, f"public int put(int item, Cart from) {SUM}"), [])
        self.assertEqual(self.member_steps(old, f"public int put(long item) {SUM}"), [NAME("shop.Cart add(int)", "put")])

    def test_a_deprecated_method_gives_its_literals(self):
        literals = {"-1": None, "1": "1 primitiveType: int", "5L": '"5L" primitiveType: long'}
        literals |= {"0.5f": '"0.5f" primitiveType: float', "0.5": "0.5 primitiveType: double"}
        literals |= {"false": "false primitiveType: boolean", "'c'": '"c" primitiveType: char'}
        new = " ".join(f"public void f{i}(Object value) {{ throw new Error({i}); }}" for i in range(len(literals)))
        old = " ".join(f"@Deprecated public void f{i}() {{ f{i}({code}); }}" for i, code in enumerate(literals))
        found = [step.split("literal: ")[1] for step in self.member_steps(f"{old} {new}", new)]
        self.assertEqual(found, [text for text in literals.values() if text])

    def test_several_steps_keep_clear_of_an_overload(self):
        overload = f"public void add(int item, long b) {LOG}"
        versions = (f"public int add({each}) {SUM} {overload}" for each in ("int item, long b, long c", "int item"))
        self.assertEqual(
            [re.findall(r'"(.*?)"', step) for step in self.member_steps(*versions)],
            [
                ["shop.Cart add(int, long, long)", "add_refminer0"],
                ["shop.Cart add_refminer0(..)"],
                ["shop.Cart add_refminer0(..)"],
                ["shop.Cart add_refminer0(..)", "add"],
            ],
        )

    def test_a_constructor_loses_an_argument_but_varargs_are_left(self):
        self.assertEqual(
            self.member_steps(f"public Cart(int size) {LOG}", f"public Cart() {LOG}"),
            ['DeleteMethodArgument methodPattern: "shop.Cart <constructor>(int)" argumentIndex: 0'],
        )
        self.assertEqual(self.member_steps(f"public Cart(int... sizes) {LOG}", f"public Cart() {LOG}"), [])

    def test_static_members_move(self):
        members = f'public static final String UNIT = "cent"; public static void log() {LOG}'
        keep = f"public int close() {OTHER}"
        before = {**source("Cart", keep + members), **source("Util", ""), **till("Cart.log(); Cart.UNIT.trim()")}
        after = {**source("Cart", keep), **source("Util", members), **till("Util.log(); Util.UNIT.trim()")}
        self.assertEqual(
            self.steps(before, after),
            [
                'ReplaceConstantWithAnotherConstant existingFullyQualifiedConstantName: "shop.Cart.UNIT" '
                'fullyQualifiedConstantName: "shop.Util.UNIT"',
                'ChangeMethodTargetToStatic methodPattern: "shop.Cart log()" fullyQualifiedTargetTypeName: "shop.Util"',
            ],
        )


class Libraries(RecipeTest):
    def call_steps(self, old, new, version=2, folder="main", imported="lib.Bag"):
        def files(calls, release):
            library = f"<groupId>lib</groupId><artifactId>bags</artifactId><version>{release}</version>"
            methods = " ".join(f"void f{i}(Bag bag, int item) {{ {call}; }}" for i, call in enumerate(calls))
            return {
                "pom.xml": f"<project><dependencies><dependency>{library}</dependency></dependencies></project>",
                f"src/{folder}/java/shop/Till.java": f"package shop; import {imported}; class Till {{ {methods} }}",
            }

        return self.steps(files(old, 1), files(new, version))

    def test_a_rule_gives_a_step_only_where_nothing_speaks_against_it(self):
        old, new = ["bag.add(item)", "bag.add(1)"], ["bag.put(item)", "bag.put(1)"]
        self.assertEqual(self.call_steps(old, new), [NAME("lib.Bag add(*)", "put")])
        for name, steps in {
            "the library is the same": self.call_steps(old, new, version=1),
            "one call": self.call_steps(old[:1], new[:1]),
            "only tests": self.call_steps(old, new, folder="test"),
            "contradicted": self.call_steps([*old, "bag.add(2)"], [*new, "bag.offer(2)"]),
            "an unknown class": self.call_steps(["bag.top().add(item)"], ["bag.top().put(item)"]),
            "the JDK": self.call_steps(old, new, imported="java.lib.Bag"),
        }.items():
            with self.subTest(name):
                self.assertEqual(steps, [])

    def test_a_class_is_replaced_only_where_nothing_speaks_against_it(self):
        def replaced(old, new, **more):
            return type_change(pair(old, new, ("External", "External")), **more)

        changes = [
            replaced("old.Same", "new.Same"),
            replaced("other.Button", "other.Label"),
            replaced("old.Back", "old.Forth"),
            replaced("old.Forth", "old.Back"),
            replaced("old.Used", "new.Used"),
            replaced("old.Either", "new.One"),
            replaced("old.Either", "new.Two"),
            replaced("old.Id", "new.Box<old.Id>"),
            replaced("old.Adapted", "new.Adapted", mappings=[adaptation("Rename Method invocation", "a.f()", "a.g()")]),
            {**replaced("old.Rule", "new.Rule"), "scope": "test"},
            type_change(pair("java.io.File", "java.nio.file.Path")),
        ]
        remaining = {change["from"]: int(change["from"] == "old.Used") for change in changes}
        libraries = {"added": [], "removed": [{"group": "org.old", "artifact": "old", "version": "1"}], "updated": []}
        only = commit(1, type_changes=changes, apiChanges=[], dependencies=libraries)
        path = self.save(report("shop", [only], remaining))
        run("mappings", path, "-o", self.tmp / "rewrite.yml")
        self.assertEqual(steps_of((self.tmp / "rewrite.yml").read_text()), [TYPE("old.Same", "new.Same")])
        self.assertEqual(steps_of(run("mappings", path, "--format", "openrewrite", "--min-count", 2).stdout), [])


class EarlierReports(RecipeTest):
    def steps(self, *commits):
        stored = json.loads(self.mined(*commits))
        for each in stored["commits"]:
            del each["apiChanges"]
        result = run("mappings", self.save(stored), "--format", "openrewrite")
        self.assertIn("mine it again", result.stderr)
        return steps_of(result.stdout)

    def test_a_rename_counts_if_a_caller_had_to_follow(self):
        def version(name):
            return source("Cart", f"{PRICES} public int {name}(java.util.List<Cart> a, Cart[] b) {SUM}")

        self.assertEqual(self.steps(version("add"), version("put")), [])
        self.assertEqual(
            self.steps(*({**version(name), **till(f"cart.{name}(null, null)")} for name in ("add", "put"))),
            [NAME("shop.Cart add(java.util.List, *..Cart[])", "put")],
        )

    def test_a_class_counts_unless_its_name_is_seen_again(self):
        history = [cart(), {**gone(cart()), **cart(name="Basket")}]
        self.assertEqual(self.steps(*history), [TYPE("shop.Cart", "shop.Basket")])
        self.assertEqual(self.steps(*history, cart(), cart("sum")), [])
