"""`rules` generalises mappings, and checks each rule on the edits."""

import csv
import io
import json
import random

import support
from rule_cases import JUNIT, JUNIT_CLASS, TO_TRUTH, TRUTH, TRUTH_CLASS, sides

EQUAL = ("assertEquals($A, $B)", "assertThat($B).isEqualTo($A)")
SIZE = ("assertEquals($A, $B.size())", "assertThat($B).hasSize($A)")
EMPTY = ("assertEquals(0, $A.size())", "assertThat($A).isEmpty()")


def evidence(rules):
    return [(rule["before"], rule["after"], rule["instances"], rule["contradictions"]) for rule in rules]


class Rules(support.TestCase):
    def stored(self, report, name="report.json"):
        (self.tmp / name).write_text(json.dumps(report))
        return self.tmp / name

    def report(self, edits, *more):
        return self.stored(self.diff(*sides(edits, *more)))

    def rules(self, edits, *more):
        return support.run_json("rules", self.report(edits, *more))["rules"]

    def mined(self, name, *versions):
        repo = self.repo(name)
        shas = [repo.commit({**files, "name": name}) for files in versions]
        support.run("mine", repo, "-o", self.tmp / f"{name}.json")
        return self.tmp / f"{name}.json", shas

    def test_a_migration_is_a_few_rules_and_the_narrower_are_exceptions_to_the_wider(self):
        rules = self.rules(TO_TRUTH, (JUNIT, TRUTH))
        self.assertEqual(evidence(rules), [(*EQUAL, 4, 5), (*SIZE, 3, 2), (*EMPTY, 2, 0)])
        self.assertEqual([(rule["exceptions"], rule["doubt"]) for rule in rules], [(5, None), (2, None), (0, None)])
        self.assertEqual(rules[0]["imports"]["after"], ["static com.google.common.truth.Truth.assertThat"])

    def test_the_order_of_the_edits_does_not_matter(self):
        for seed in range(3):
            edits = random.Random(seed).sample(TO_TRUTH, len(TO_TRUTH))
            self.assertEqual(evidence(self.rules(edits)), [(*EQUAL, 4, 5), (*SIZE, 3, 2), (*EMPTY, 2, 0)])

    def test_an_edit_that_came_out_otherwise_contradicts(self):
        rules = self.rules([("save(name);", "store(name);"), ("save(total);", "store(total);"),
                            ("save(items);", "keep(items);")])
        self.assertEqual(evidence(rules), [("save($A)", "store($A)", 2, 1), ("save($A)", "keep($A)", 1, 2)])
        self.assertEqual([(each["before"], each["after"], each["filePath"]) for each in rules[0]["counterexamples"]],
                         [("save(items)", "keep(items)", "Shop.java")])
        self.assertEqual(rules[0]["doubt"], "too many edits contradict it")

    def test_a_namesake_in_another_class_does_not_contradict(self):
        rules = self.rules([("items.remove(name);", "items.drop(name);"), ("tags.remove(name);", "tags.evict(name);")])
        self.assertEqual(evidence(rules), [("$A.remove($B)", "$A.drop($B)", 1, 0),
                                           ("$A.remove($B)", "$A.evict($B)", 1, 0)])

    def test_constants_are_spelled_where_the_edits_agree(self):
        rules = self.rules([
            ("add(name);", "add(name, 1);"), ("add(total);", "add(total, 1);"),
            ("put(name);", "put(name, total);"), ("put(tags);", "put(tags, 7);"),
            ('check("one", name);', "check(name);"), ('check("two", tags);', "check(tags);"),
            ("sleep(10);", "sleep(20);"), ("sleep(10);", "sleep(20);"), ('say("a");', 'say("b");'),
        ])
        self.assertEqual([(rule["before"], rule["after"], rule["form"]) for rule in rules], [
            ("add($A)", "add($A, 1)", "complete"),
            ("check($A, $B)", "check($B)", "complete"),
            ("put($A)", "put($A, $B)", "open"),
        ])

    def test_a_constant_in_the_hole_of_an_open_rule_does_not_contradict_it(self):
        rules = self.rules([("add(name);", "add(name, 1);"), ("add(tags);", "add(tags, 1);"), ("add(items);", "add(items, total);")])
        self.assertEqual(evidence(rules), [("add($A)", "add($A, 1)", 2, 1), ("add($A)", "add($A, $B)", 1, 0)])

    def test_a_static_call_is_one_rule_with_its_class_or_without(self):
        edits = [("assertNull(name);", "assertThat(name).isNull();"), ("assertNull(1);", "assertThat(1).isNull();"),
                 ("Assert.assertNull(tags);", "Truth.assertThat(tags).isNull();"),
                 ("Assert.assertNull(items);", "assertThat(items).isEmpty();")]
        rules = self.rules(edits, (JUNIT + JUNIT_CLASS, TRUTH + TRUTH_CLASS))
        self.assertEqual(evidence(rules), [("assertNull($A)", "assertThat($A).isNull()", 3, 1),
                                           ("Assert.assertNull($A)", "assertThat($A).isEmpty()", 1, 3)])
        self.assertEqual(rules[0]["counterexamples"][0]["before"], "Assert.assertNull(items)")

    def test_another_constant_is_doubted_if_calls_of_the_method_stayed(self):
        edits = [(f"expect(Old.class, {name}); {kept}", f"expect(New.class, {name}); {kept}")
                 for name, kept in (("name", ""), ("tags", "expect(Old.class, total);"))]
        self.assertEqual([(rule["before"], rule["leftAlone"], rule["doubt"]) for rule in self.rules(edits)],
                         [("expect(Old.class, $A)", 1, "too many such calls were left as they were")])

    def test_a_rule_that_holds_only_in_its_place_is_doubted(self):
        code = "import java.util.*; class A {{ {0} a, b; Map<String, Object> m; void f() {{ {1} }} void g() {{ {2} }} }}"
        own, variables = "the class that it stands in", "the variables that were changed with it"
        for types, calls, doubt in (
            (("List<A>", "List<A>"), ("use(#.indexOf(m));", "use(indexOf(m));"), own),
            (("String", "Set<String>"), ('use("#".equals(#));', 'use(#.contains("#"));'), variables),
            (("String", "String"), ('m.put("#", #);', 'm.put("#", new Box(#));'), variables),
        ):
            versions = [{"A.java": code.format(type, call.replace("#", "a"), call.replace("#", "b"))}
                        for type, call in zip(types, calls)]
            (rule,) = support.run_json("rules", self.stored(self.diff(*versions)))["rules"]
            self.assertIn(doubt, rule["doubt"] or "", rule["before"])

    def test_overloads_are_told_apart_by_a_condition(self):
        messages = [(f'same("{word}", name, tags);', f'check(name, tags).as("{word}");') for word in "abcd"]
        margins = [(f"same(total, name, {margin});", f"near(total, name).by({margin});") for margin in (1, 2, 3)]
        self.assertEqual([(rule["condition"], rule["contradictions"]) for rule in self.rules(messages + margins)],
                         [("$A starts with a string", 0), ("$C starts with a number", 0)])

    def test_calls_that_were_left_alone_speak_against_a_rule(self):
        kept = 'same(1, total); same("a" + name, -2); same(1, 2, 3); tags.same(1, 2);'
        edits = [(f"same(tags, total); {kept}", f"same(total, tags); {kept}"),
                 ("same(items, name);", "same(name, items);")]
        report = self.diff(*sides(edits))
        self.assertEqual([mapping.get("leftAlone") for mapping in report["commits"][0]["invocationMappings"]],
                         [{"n_": 1, "sn": 1}] * 2)
        self.assertEqual([(rule["instances"], rule["contradictions"], rule["leftAlone"], rule["doubt"])
                          for rule in self.rules(edits)], [(2, 0, 2, "too many such calls were left as they were")])

    def test_the_text_says_which_hole_has_the_class_and_what_its_own_spelling_imports(self):
        code = "import java.io.File; import java.nio.file.*; {} class A {{ {} a, b, c; void f() {{ {} }} }}"
        old = code.format("", "File", "out.load(a); out.load(b); out.load(c);")
        new = code.format("import static java.nio.file.Files.size;", "Path",
                          "out.load(Files.size(a)); out.load(Files.size(b)); out.load(size(c));")
        text = support.run("rules", self.stored(self.diff({"A.java": old}, {"A.java": new})), "--format", "text").stdout
        self.assertRegex(text, r"where \$. is a java.io.File\n")
        self.assertIn("needs import java.nio.file.Files\n", text)

    def test_an_adaptation_that_is_also_a_mapping_counts_once(self):
        code = "import java.io.File; import java.nio.file.*; class A {{ {0} a, b; boolean f() {{ return {1}; }} }}"
        report = self.diff({"A.java": code.format("File", "a.exists() && b.exists()")},
                           {"A.java": code.format("Path", "Files.exists(a) && Files.exists(b)")})
        rules = support.run_json("rules", self.stored(report))["rules"]
        self.assertEqual(evidence(rules), [("$A.exists()", "Files.exists($A)", 2, 0)])
        self.assertEqual(rules[0]["typeChanges"], {"java.io.File to java.nio.file.Path": 2})
        self.assertEqual(rules[0]["imports"]["after"], ["java.nio.file.Files"])

    def test_projects_scopes_reverts_and_selections(self):
        old, new = sides(TO_TRUTH[:2])
        shop, shop_shas = self.mined("shop", old, new, old)
        bank, bank_shas = self.mined("bank", *sides(TO_TRUTH[:3], (JUNIT, TRUTH), "src/test/java/Shop.java"))

        def found(*options):
            return [(rule["instances"], rule["commits"], rule["projects"])
                    for rule in support.run_json("rules", shop, bank, *options)["rules"]]

        both = (5, [shop_shas[1], bank_shas[1]], ["shop", "bank"])
        self.assertEqual(found(), [both, (2, shop_shas[2:], ["shop"])])
        self.assertEqual(found("--top", 1), [both])
        self.assertEqual(found("--min-count", 3), [both])
        self.assertEqual(found("--net"), [(3, bank_shas[1:], ["bank"])])
        self.assertEqual(found("--scope", "test"), found("--net"))

    def test_a_report_without_templates_gives_literal_rules_and_a_warning(self):
        report = self.diff(*sides([TO_TRUTH[0], TO_TRUTH[0], TO_TRUTH[1]]))
        self.assertEqual(support.run("rules", self.stored(report)).stderr, "")
        for mapping in report["commits"][0]["invocationMappings"]:
            del mapping["template"]
        result = support.run("rules", self.stored(report))
        self.assertIn("no template for 3 mappings", result.stderr)
        self.assertEqual(evidence(json.loads(result.stdout)["rules"]),
                         [(TO_TRUTH[i][0][:-1], TO_TRUTH[i][1][:-1], count, 0) for i, count in ((0, 2), (1, 1))])

    def test_a_damaged_template_gives_a_literal_rule(self):
        report = self.diff(*sides(TO_TRUTH[:1]))
        mapping = report["commits"][0]["invocationMappings"][0]
        sound = mapping["template"]
        for damage in ({"parts": [5, 999, -1, 2, "x"]}, {"holes": []}, {"after": "f($Z)"}, {"before": "other($A)"}):
            mapping["template"] = {**sound, **damage}
            self.assertEqual([rule["form"] for rule in support.run_json("rules", self.stored(report))["rules"]],
                             ["literal"])

    def test_each_format_keeps_the_code_as_text(self):
        report = self.report([(f"log({name});", f'log({name}, "|`\x1b,\\"");') for name in ("name", "total")])

        def written(format):
            return support.run("rules", report, "--format", format).stdout

        self.assertEqual(written("text").splitlines()[:2], ["- log($A)", '+ log($A, "|`\\x1b,\\"")'])
        self.assertIn('`` log($A, "\\|`\\x1b,\\"") ``', written("markdown"))
        self.assertEqual([(row["before"], row["instances"]) for row in csv.DictReader(io.StringIO(written("csv")))],
                         [("log($A)", "2")])
        self.assertEqual([json.loads(written("jsonl"))], json.loads(written("json"))["rules"])
        support.run("rules", report, "-o", self.tmp / "rules.yml")
        self.assertEqual((self.tmp / "rules.yml").read_text(), written("ast-grep"))
        self.assertIn('fix: "log($A, \\"|`\\u001b,\\\\\\"\\")"', written("ast-grep"))
