"""Reverts and repeated patches are marked, and --net counts a change once."""

import json
import random

import support
from support import run, run_json


def shop(method, note="", name="Shop"):
    body = "".join(f"        cart.{method}(item{number});\n" for number in range(10))
    return {f"{name}.java": f"class {name} {{\n    void fill(Cart cart) {{{note}\n{body}    }}\n}}\n"}


def marks(report):
    return [{key: commit[key] for key in ("revertOf", "repeatOf") if key in commit} for commit in report["commits"]]


class NetTest(support.TestCase):
    def counts(self, repo, *revisions):
        path = self.tmp / "report.jsonl"
        run("mine", repo, *revisions, "-o", path)
        return [sum(run_json("compare", path, *net)["projects"][0]["mappings"].values()) for net in ([], ["--net"])]

    def relanded(self):
        repo = self.repo()
        return repo, [repo.commit(shop(method)) for method in ("add", "put", "add", "put")]

    def test_a_change_that_is_reverted_and_lands_again_counts_once(self):
        repo, shas = self.relanded()
        self.assertEqual(marks(run_json("mine", repo)), [{}, {}, {"revertOf": shas[1]}, {"repeatOf": shas[1]}])
        self.assertEqual([self.counts(repo, sha) for sha in shas[1:]], [[10, 10], [20, 0], [30, 10]])
        self.assertEqual(self.counts(repo, f"{shas[1]}..{shas[2]}"), [10, 10])
        self.assertEqual(self.counts(repo, f"{shas[1]}..{shas[3]}"), [20, 0])

    def test_a_cherry_pick_counts_once(self):
        repo = self.repo()
        root = repo.commit(shop("add"))
        first = repo.commit(shop("put"))
        repo.git("checkout", "-q", "-b", "stable", root)
        repo.commit(shop("add", name="Bank"))
        repo.commit({"Shop.java": shop("put")["Shop.java"], "NEWS": "ported"})
        self.assertIn({"repeatOf": first}, marks(run_json("mine", repo, "main", "stable")))
        self.assertEqual(self.counts(repo, "--all"), [20, 10])

    def test_a_message_marks_a_revert_whose_context_changed_but_not_a_partial_one(self):
        repo = self.repo()
        repo.commit({**shop("add"), **shop("add", name="Bank")})
        change = repo.commit({**shop("put"), **shop("put", name="Bank")})
        between = repo.commit(shop("put", " // full"))
        message = f"Revert\n\nThis reverts commit {change}."
        repo.commit({**shop("add", " // full"), **shop("add", name="Bank")}, message)
        self.assertEqual(marks(run_json("mine", repo, "HEAD^!")), [{"revertOf": change}])
        self.assertEqual(self.counts(repo), [40, 0])
        repo.git("reset", "-q", "--hard", between)
        repo.commit({**shop("add", " // full"), **shop("offer", name="Bank")}, message)
        self.assertEqual(self.counts(repo), [40, 40])

    def test_the_same_edit_in_another_place_is_no_repeat(self):
        text = "class A {{\n    void f() {{\n        {}\n    }}\n\n\n\n\n    void g() {{\n        {}\n    }}\n}}\n".format
        repo, old, new = self.repo(), "cart.add(item);", "cart.put(item);"
        for calls in ((old, old), (new, old), (new, new)):
            repo.commit({"A.java": text(*calls)})
        self.assertEqual(self.counts(repo), [2, 2])

    def test_totals_cancel_across_reports_in_any_order_and_from_a_pipe(self):
        repo, shas = self.relanded()
        paths = [self.tmp / f"{number}.jsonl" for number in range(3)]
        for path, sha in zip(paths, shas[1:]):
            run("mine", repo, f"{sha}^!", "-o", path)
        self.assertEqual(run_json("mappings", "--net", paths[1], "-", input=paths[0].read_text())["mappings"], [])
        found = run_json("mappings", "--net", *reversed(paths), paths[0])["mappings"]
        self.assertEqual([each["commits"] for each in found], [[shas[3]]] * 10)

    def test_shards_and_a_resumed_run_have_the_same_marks(self):
        repo, shas = self.relanded()
        whole, resumed = run("mine", repo, "--format", "jsonl").stdout, self.tmp / "resumed.jsonl"
        for number in range(1, 5):
            run("mine", repo, "--shard", f"{number}/4", "-o", self.tmp / f"part{number}.jsonl")
        self.assertEqual(run("merge", *self.tmp.glob("part*"), "--format", "jsonl").stdout, whole)
        for start in (run("mine", repo, shas[1], "--format", "jsonl").stdout, "".join(whole.splitlines(True)[:3])):
            resumed.write_text(start)
            run("mine", repo, "--resume", "-o", resumed)
            self.assertEqual(resumed.read_text(), whole)

    def test_a_report_without_marks_gets_a_warning(self):
        self.assertIn("cancels none", run("compare", support.ROOT / "fixtures/reports/version-1.json", "--net").stderr)

    def test_lines_are_counted_as_git_counts_them_and_any_edit_is_known_when_undone(self):
        repo, dice = self.repo(), random.Random(15)
        lines = [f"    int field{number} = {dice.random()};\n" for number in range(600)]
        versions = [lines]
        for edit in range(6):
            lines = list(lines)
            for number in range(dice.randint(1, 12)):
                at = dice.randrange(len(lines))
                lines[at : at + dice.randrange(3)] = [f"    int new{edit}_{number}_{n};\n" for n in range(dice.randrange(4))]
            versions.append(lines[:290] + lines[320:] + lines[290:320] if edit == 3 else lines)
        shas = [repo.commit({"A.java": "class A {\n" + "".join(each) + "}\n"}) for each in versions + versions[-2::-1]]
        commits = json.loads(run("mine", repo).stdout)["commits"]
        expected = [sum(map(int, repo.git("show", "--numstat", "--format=", sha).split()[:2])) for sha in shas[1:]]
        self.assertEqual([commit["lines"]["main"] for commit in commits[1:]], expected)
        self.assertEqual([commit.get("revertOf") for commit in commits[7:]], shas[6:0:-1])

    def test_a_moved_file_changes_only_the_lines_that_differ(self):
        repo, text = self.repo(), shop("add")["Shop.java"]
        repo.commit({"a/Shop.java": "package a;\n" + text})
        repo.commit({"a/Shop.java": None, "b/Shop.java": "package b;\n" + text})
        self.assertEqual(run_json("show", repo, "HEAD")["commits"][0]["lines"]["main"], 2)

    def test_a_moved_file_without_types_counts_only_the_lines_that_differ(self):
        def notes(root):
            return {f"{root}/{name}/package-info.java": f"/**\n * About {name}.\n */\npackage {root}.{name};\n" for name in "ab"}

        repo = self.repo()
        repo.commit(notes("old"))
        repo.commit({**dict.fromkeys(notes("old")), **notes("now")})
        (commit,) = run_json("show", repo, "HEAD")["commits"]
        self.assertEqual((commit["lines"]["main"], commit["files"]["renamed"], commit["files"]["added"]), (4, 2, 0))
