import csv
import io
import json

import sample_reports
from sample_reports import RENAME_CALL, adaptation, commit, location, pair, report, type_change
from support import run, run_json

FILE_TO_PATH = pair("java.io.File", "java.nio.file.Path")
INT_TO_LONG = pair("int", "long", primitive="Widening")
PARENT = adaptation(RENAME_CALL, "dir.getParentFile()", "dir.getParent()")


def at_line(mapping, line, **more):
    return {**mapping, "leftSideLocation": location(start=line), **more}


def shop():
    first = [
        type_change(FILE_TO_PATH, mappings=[at_line(PARENT, 4), at_line(PARENT, 5)]),
        type_change(FILE_TO_PATH, element="LocalVariable", mappings=[adaptation("Other", "a", "b", direct=False)]),
        type_change(INT_TO_LONG),
    ]
    second = [type_change(FILE_TO_PATH, element="LocalVariable"), type_change(pair("java.io.File", "java.net.URI"))]
    return report("shop", [commit(1, type_changes=first), commit(2, type_changes=second)], {"java.io.File": 1})


class TypesTest(sample_reports.TestCase):
    def pairs(self, *changes, arguments=(), remaining=None):
        path = self.save(report("shop", [commit(1, type_changes=changes)], remaining))
        return run_json("types", path, *arguments)["pairs"]

    def test_pairs_are_totalled_across_commits_and_projects(self):
        bank = report("bank", [commit(3, type_changes=[type_change(FILE_TO_PATH)])], {"java.io.File": 0})
        found = run_json("types", self.save(shop()), self.save(bank, "bank.jsonl"))["pairs"]
        self.assertEqual([(p["to"], p["instances"]) for p in found][1:], [("long", 1), ("java.net.URI", 1)])
        expected = {
            **FILE_TO_PATH,
            "instances": 4,
            "elements": {"Field": 2, "LocalVariable": 2},
            "commits": ["01" * 20, "02" * 20, "03" * 20],
            "projects": ["shop", "bank"],
            "migrations": [
                {"project": "shop", "changed": 4, "remaining": 1, "ratio": 0.8},
                {"project": "bank", "changed": 1, "remaining": 0, "ratio": 1.0},
            ],
            "mappings": {
                "Other": [{"before": "a", "after": "b", "count": 1, "direct": False}],
                RENAME_CALL: [{"before": PARENT["before"], "after": PARENT["after"], "count": 2, "direct": True}],
            },
        }
        self.assertEqual({key: found[0][key] for key in expected}, expected)
        self.assertIsNone(found[1]["migrations"][0]["ratio"])

    def test_from_and_to_take_qualified_names_simple_names_and_globs(self):
        path = self.save(shop())
        for arguments, expected in [
            (["--from", "java.io.File", "--to", "Path"], ["java.nio.file.Path"]),
            (["--from", "File"], ["java.nio.file.Path", "java.net.URI"]),
            (["--to", "java.net.*", "--to", "long"], ["long", "java.net.URI"]),
            (["--from", "ile"], []),
            (["--top", "1"], ["java.nio.file.Path"]),
            (["--min-count", "2"], ["java.nio.file.Path"]),
            (["--min-projects", "2"], []),
        ]:
            with self.subTest(arguments):
                self.assertEqual([p["to"] for p in run_json("types", path, *arguments)["pairs"]], expected)

    def test_a_generic_type_is_selected_with_or_without_its_arguments(self):
        change = type_change(pair("java.util.Map<a.Key,a.Outer.Value>", "a.Table"))
        for name in ["Map", "java.util.Map", "Map<Key, Outer.Value>"]:
            self.assertEqual(len(self.pairs(change, arguments=["--from", name])), 1, name)
        self.assertEqual(self.pairs(change, arguments=["--from", "Key"]), [])

    def test_an_edit_that_two_variables_claim_counts_once_and_as_direct(self):
        nearby = type_change(FILE_TO_PATH, name="a", mappings=[at_line(PARENT, 4, direct=False)])
        direct = type_change(FILE_TO_PATH, name="b", mappings=[at_line(PARENT, 4)])
        edits = self.pairs(nearby, direct, direct)[0]["mappings"][RENAME_CALL]
        self.assertEqual([(edit["count"], edit["direct"]) for edit in edits], [(1, True)])

    def test_an_edit_is_credited_to_one_of_an_instances_pairs(self):
        edits = [adaptation(RENAME_CALL, "all.get(0)", "all.peek()"), adaptation("Cast", "(File) x", "(Path) x")]
        found = self.pairs(type_change(pair("java.util.List", "java.util.Queue"), FILE_TO_PATH, mappings=edits))
        self.assertEqual(
            {p["from"]: list(p["mappings"]) for p in found}, {"java.util.List": [RENAME_CALL], "java.io.File": ["Cast"]}
        )

    def test_added_type_arguments_alone_count_only_with_all(self):
        change = {**type_change(pair("java.util.List", "java.util.List<a.B>")), "transformation": "Add Type Parameters"}
        self.assertEqual(self.pairs(change), [])
        self.assertEqual([p["migrations"] for p in self.pairs(change, arguments=["--all"])], [[]])

    def test_the_studys_misspelt_category_is_accepted(self):
        edit = adaptation("Update Class Instacne Creation", "new A()", "new B()")
        found = self.pairs(type_change(FILE_TO_PATH, mappings=[edit]))
        self.assertEqual(list(found[0]["mappings"]), ["Update Class Instance Creation"])

    def test_a_class_that_moved_was_not_left_behind(self):
        def files(package, first):
            return {"Item.java": f"package {package};\nclass Item {{ int price() {{ return 3; }} }}",
                    "Cart.java": f"package {package};\nclass Cart {{ {first} first; Item last; }}"}
        repo = self.repo()
        for package, first, remaining in ("a", "Item", None), ("a", "String", 1), ("b", "String", None), ("a", "String", 1):
            repo.commit(files(package, first))
            pairs = run_json("types", "-", input=run("mine", repo).stdout)["pairs"]
            self.assertEqual([each["migrations"][0]["remaining"] for each in pairs], [remaining] * (first != "Item"))

    def test_overlapping_reports_count_a_commit_once(self):
        result = run("types", self.save(shop()), self.save(shop(), "again.jsonl"))
        self.assertEqual(json.loads(result.stdout), run_json("types", self.save(shop())))
        self.assertIn("overlap in 2 commits", result.stderr)

    def test_library_migrations(self):
        external = ("External", "External")
        changes = [
            type_change(pair("org.apache.log4j.Logger", "org.slf4j.Logger", external)),
            type_change(pair("org.apache.log4j.spi.Event", "org.slf4j.event.Event", external)),
            type_change(pair("com.google.common.base.Optional", "java.util.Optional", ("External", "Jdk"))),
            type_change(pair("com.google.common.collect.Table", "com.google.common.cache.Cache", external)),
            type_change(pair("junit.framework.Test", "junit.extensions.TestSetup", external)),
            type_change(pair("org.acme.common.Id", "java.util.UUID", ("External", "Jdk"))),
            type_change(pair("int", "org.acme.shop.Id", ("Jdk", "Internal"))),
            type_change(pair("org.joda.time.Instant", "shop.Time", ("External", "Internal"))),
        ]
        summary = {"remainingImports": {"org.apache.log4j": 0, "com.google.common": 3}}
        found = run_json("types", self.save(report("shop", [commit(1, type_changes=changes)], summary=summary)))
        self.assertEqual(
            [(m["from"], m["to"], m["instances"], m["remainingImports"], m["status"]) for m in found["libraryMigrations"]],
            [("org.apache.log4j", "org.slf4j", 2, 0, "complete"), ("com.google.common", "JDK", 1, 3, "partial")],
        )

    def test_a_mined_library_migration_ends_with_the_last_import(self):
        def logging(name, library):
            return f"package shop;\nimport {library}.Logger;\nclass {name} {{ Logger log; }}\n"

        repo = self.repo()
        user = "package shop;\nimport org.apache.log4j.spi.*;\nclass B {}\n"
        repo.commit({"shop/A.java": logging("A", "org.apache.log4j"), "shop/B.java": user})
        for change, status in [({"shop/A.java": logging("A", "org.slf4j")}, "partial"), ({"shop/B.java": None}, "complete")]:
            repo.commit(change)
            found = run_json("types", "-", input=run("mine", repo).stdout)
            self.assertEqual([p["migrations"][0]["ratio"] for p in found["pairs"]], [1])
            self.assertEqual([(m["to"], m["status"]) for m in found["libraryMigrations"]], [("org.slf4j", status)])

    def test_a_migration_is_finished_only_if_no_spelling_of_the_type_is_left(self):
        kotlin = "fun f(a: {}, b: {}) = g(a, b)\nfun g(a: Int, b: (Int) -> Int) = 0\n"
        python = "import typing as t\ndef f(a: {}, b: {}):\n    g(a, b)\ndef g(a: t.List, b: complex | bytes):\n    pass\n"
        repo = self.repo()
        repo.commit({"a.kt": kotlin.format("Int", "(Int) -> Int"), "a.py": python.format("t.List", "complex | bytes")})
        repo.commit({"a.kt": kotlin.format("Long", "Runnable"), "a.py": python.format("set", "str")})
        mined = run("mine", repo).stdout
        pairs = run_json("types", "-", input=mined)["pairs"]
        self.assertEqual({p["from"]: [m["remaining"] for m in p["migrations"]] for p in pairs},
                         {"int": [2], "list": [1], "kotlin.Function1<int,int>": [], "bytes|complex": []})
        run("mine", repo, "--shard", "1/1", "-o", self.tmp / "shard.json")
        self.assertEqual(run("merge", self.tmp / "shard.json").stdout, mined)

    def test_text(self):
        siblings = pair("a.Old", "a.New", ("Internal", "Internal"), "SIBLING", sharedSupertype="a.Base")
        changes = [type_change(siblings, element="LocalVariable", class_renamed=True, mappings=[PARENT])] * 2
        path = self.save(report("shop", [commit(1, type_changes=changes)], {"a.Old": 0}))
        self.assertEqual(
            run("types", path, "--from", "Old", "--format", "text").stdout,
            "a.Old -> a.New\n"
            "  2 instances (2 locals), 1 commit, in shop\n"
            "  to a sibling type, under a.Base, the project -> the project, class rename\n"
            "  Migration ratio in shop: 100% (2 changed, 0 left)\n"
            "  Direct mappings\n"
            "    Rename Method invocation (1)\n"
            "        1  dir.getParentFile()  ->  dir.getParent()\n",
        )

    def test_csv_markdown_and_json_lines(self):
        path = self.save(shop())
        row = next(csv.DictReader(io.StringIO(run("types", path, "--format", "csv").stdout)))
        self.assertEqual([row[key] for key in ("to", "instances", "migrationRatio")], ["java.nio.file.Path", "3", "0.8"])
        self.assertIn("| `int` | `long` | 1 | 1 | shop | widening", run("types", path, "--format", "markdown").stdout)
        lines = run("types", path, "--format", "jsonl").stdout.splitlines()
        self.assertEqual([json.loads(line) for line in lines], run_json("types", path)["pairs"])
