import sample_reports
from sample_reports import RENAME_CALL, UPDATE_ARGUMENTS, commit, invocation, report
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
