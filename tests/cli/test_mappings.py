import sample_reports
from sample_reports import (
    RENAME_CALL,
    UPDATE_ARGUMENTS,
    commit,
    invocation,
    location,
    pair,
    refactoring,
    report,
    type_change,
)
from support import run, run_json

ADD_COUNT = invocation(UPDATE_ARGUMENTS, ("add", "item"), ("add", "item", "1"))
ADD_OTHER = invocation(UPDATE_ARGUMENTS, ("add", "gift"), ("add", "gift", "1"))
RENAME = invocation(RENAME_CALL, ("total",), ("sum",))


class MappingsTest(sample_reports.TestCase):
    def totals(self, *arguments):
        shop = report("shop", [commit(1, invocations=[RENAME, ADD_COUNT, ADD_COUNT]), commit(2, invocations=[ADD_OTHER])])
        bank = report("bank", [commit(3, invocations=[ADD_COUNT])])
        return run_json("mappings", self.save(shop), self.save(bank), *arguments)["mappings"]

    def test_totals_with_their_support(self):
        found = self.totals()
        self.assertEqual([mapping["count"] for mapping in found], [3, 1, 1])
        self.assertEqual(
            found[0],
            {
                "category": UPDATE_ARGUMENTS,
                "before": "cart.add(item)",
                "after": "cart.add(item, 1)",
                "count": 3,
                "scopes": {"main": 3, "test": 0, "generated": 0},
                "commits": ["01" * 20, "03" * 20],
                "projects": ["shop", "bank"],
            },
        )

    def test_by_method_ignores_the_names_at_the_call_site(self):
        self.assertEqual(
            [(m["before"], m["after"], m["count"]) for m in self.totals("--by", "method")],
            [("shop.Cart.add($1)", "shop.Cart.add($1, 1)", 4), ("shop.Cart.total()", "shop.Cart.sum()", 1)],
        )

    def by_method(self, mined):
        return [(m["before"], m["after"]) for m in run_json("mappings", self.save(mined), "--by", "method")["mappings"]]

    def test_by_method_names_the_class_of_each_side(self):
        text = "import static org.%s; class CartTest { void run(Cart cart) { cart.open(); %s(cart.isOpen()); } }"
        mined = self.diff(
            {"CartTest.java": text % ("junit.Assert.assertTrue", "assertTrue")},
            {"CartTest.java": text % ("truth.Truth.assertThat", "assertThat")},
        )
        self.assertEqual(self.by_method(mined), [("org.junit.Assert.assertTrue($1)", "org.truth.Truth.assertThat($1)")])

        del mined["commits"][0]["invocationMappings"][0]["receiverTypeAfter"]
        self.assertEqual(self.by_method(mined), [("org.junit.Assert.assertTrue($1)", "_.assertThat($1)")])

    def test_selection(self):
        self.assertEqual(len(self.totals("--min-count", "2")), 1)
        self.assertEqual(len(self.totals("--top", "2")), 2)
        self.assertEqual([m["after"] for m in self.totals("--category", RENAME_CALL.lower())], ["cart.sum()"])
        self.assertIn("no mapping category", run("mappings", "x.json", "--category", "Rename", status=2).stderr)


class RecipeTest(sample_reports.TestCase):
    def recipe(self, *invocations, remaining=None, arguments=(), **more):
        path = self.save(report("shop", [commit(1, invocations=invocations, **more)], remaining))
        run("mappings", path, "-o", self.tmp / "rewrite.yml", *arguments)
        return (self.tmp / "rewrite.yml").read_text()

    def steps(self, *invocations, **more):
        """Each step on one line, without the package of its recipe."""
        lines = [line.strip() for line in self.recipe(*invocations, **more).splitlines()]
        body = " ".join(line for line in lines if not line.startswith("#")).split("recipeList:")[1]
        return [step.strip() for step in body.split("- org.openrewrite.java.")[1:]]

    def test_a_whole_recipe(self):
        self.assertEqual(
            self.recipe(RENAME).split("---\n")[1],
            "type: specs.openrewrite.org/v1beta/recipe\n"
            "name: refminer.MinedChanges\n"
            "displayName: Changes mined by refminer\n"
            "description: Repeats the renames, argument changes and type changes found in a history.\n"
            "recipeList:\n"
            "  # shop.Cart.total() -> shop.Cart.sum(): 1 of 1\n"
            "  - org.openrewrite.java.ChangeMethodName:\n"
            '      methodPattern: "shop.Cart total()"\n'
            '      newMethodName: "sum"\n'
            "      matchOverrides: true\n",
        )
        self.assertIn("recipeList: []\n", self.recipe())

    def test_each_step_names_the_method_as_the_last_left_it(self):
        edit = invocation(RENAME_CALL, ("put", "a", "b", "c"), ("set", '"x: y"', "c", "a", "null"), None, "a.Map.Entry")
        self.assertEqual(
            self.steps(edit),
            [
                'ChangeMethodName: methodPattern: "a.Map$Entry put(*, *, *)" newMethodName: "set" matchOverrides: true',
                'DeleteMethodArgument: methodPattern: "a.Map$Entry set(*, *, *)" argumentIndex: 1',
                'ReorderMethodArguments: methodPattern: "a.Map$Entry set(*, *)" '
                "oldParameterNames: [arg0, arg2] newParameterNames: [arg2, arg0]",
                'AddLiteralMethodArgument: methodPattern: "a.Map$Entry set(*, *)" '
                'argumentIndex: 0 literal: "x: y" primitiveType: String',
                'AddNullMethodArgument: methodPattern: "a.Map$Entry set(*, *, *)" '
                "argumentIndex: 3 parameterType: java.lang.Object",
            ],
        )

    def test_a_mined_history_gives_its_recipe(self):
        source = "package shop;\nimport lib.Cart;\nclass Shop {{ void fill(Cart cart, int item) {{ cart.{}; }} }}\n"
        repo = self.repo()
        for call in "add(item)", "add(0, item)", "put(0, item)":
            repo.commit({"shop/Shop.java": source.format(call)})
        recipe = run("mappings", "-", "--format", "openrewrite", input=run("mine", repo).stdout).stdout
        self.assertEqual(
            [line.strip() for line in recipe.splitlines() if line.startswith("  #")],
            [
                "# lib.Cart.add($1) -> lib.Cart.add(0, $1): 1 of 1",
                "# lib.Cart.add($1, $2) -> lib.Cart.put($1, $2): 1 of 1",
            ],
        )
        self.assertNotIn("Left out", recipe)

    def test_literals_keep_their_type(self):
        for code, expected in [
            ("-1", "-1 primitiveType: int"),
            ("5L", '"5L" primitiveType: long'),
            ("0.5f", '"0.5f" primitiveType: float'),
            ("0.5", "0.5 primitiveType: double"),
            ("false", "false primitiveType: boolean"),
            ("'c'", '"c" primitiveType: char'),
        ]:
            (step,) = self.steps(invocation(UPDATE_ARGUMENTS, ("add",), ("add", code)))
            self.assertEqual(step.split("literal: ")[1], expected)

    def test_a_constructors_arguments(self):
        edit = invocation("Update argument list (Class Instance Creation)", ("Cart", "a"), ("Cart",))
        self.assertEqual(
            self.steps({**edit, "before": "new Cart(a)", "after": "new Cart()"}),
            ['DeleteMethodArgument: methodPattern: "shop.Cart <constructor>(*)" argumentIndex: 0'],
        )

    def test_what_is_unclear_or_cannot_be_expressed_is_left_out(self):
        for name, edits in {
            "unknown receiver": [{**RENAME, "receiverType": None}],
            "another receiver": [{**RENAME, "after": "bill.sum()"}],
            "a new argument that is no literal": [invocation(UPDATE_ARGUMENTS, ("add", "a"), ("add", "a", "b"))],
            "a sum of strings": [invocation(UPDATE_ARGUMENTS, ("add",), ("add", '"a" + "b"'))],
            "another value": [invocation(UPDATE_ARGUMENTS, ("add", "a"), ("add", "1"))],
            "changed back": [RENAME, invocation(RENAME_CALL, ("sum",), ("total",))],
            "no majority": [RENAME, invocation(RENAME_CALL, ("total",), ("price",))],
        }.items():
            with self.subTest(name):
                self.assertEqual(self.steps(*edits), [])
        self.assertEqual(len(self.steps(RENAME, ADD_COUNT, ADD_OTHER, arguments=["--min-count", "2"])), 1)

    def test_types_change_last_and_only_where_most_uses_did(self):
        changes = [
            type_change(pair("java.io.File", "java.nio.file.Path")),
            type_change(pair("java.util.List", "java.util.Set")),
            type_change(pair("a.Id", "java.util.Optional<a.Id>")),
            type_change(pair("int", "long")),
        ]
        old, new = ({**location(), "codeElement": name} for name in ("shop.Cart", "shop.Basket"))
        steps = self.steps(
            RENAME,
            type_changes=changes,
            refactorings=[refactoring("Rename Class", left=old, right=new)],
            remaining={"java.io.File": 0, "java.util.List": 9},
        )
        change = 'ChangeType: oldFullyQualifiedTypeName: "{}" newFullyQualifiedTypeName: "{}"'.format
        self.assertEqual(steps[1:], [change("shop.Cart", "shop.Basket"), change("java.io.File", "java.nio.file.Path")])
