"""Which commits a run takes: by when they landed, after an earlier run, and along first parents."""

import json
import random

import support
from support import FIRST_COMMIT_TIME, run, run_json

DAY = 86400


def calls(method, count=3, name="Shop"):
    body = "".join(f"        cart.{method}(item{number});\n" for number in range(count))
    return {f"{name}.java": f"class {name} {{\n    void fill(Cart cart) {{\n{body}    }}\n}}\n"}


def shas(report):
    return [commit["sha1"] for commit in report["commits"]]


def mappings(report):
    return sum(len(commit["invocationMappings"]) for commit in report["commits"])


class LandedTest(support.TestCase):
    def old_branch(self):
        """Work of 1 January is merged on the 11th."""
        repo = self.repo()
        self.root = repo.commit(calls("add"))
        repo.git("checkout", "-q", "-b", "topic")
        self.work = repo.commit(calls("put"))
        repo.git("checkout", "-q", "main")
        self.early = repo.commit({"README": "a"})
        repo.time += 10 * DAY
        self.merge = repo.merge("topic")
        return repo

    def clone(self, repo, depth):
        clone = self.tmp / f"depth{depth}"
        repo.git("clone", "-q", "--bare", "--single-branch", "--depth", depth, repo.path.as_uri(), clone)
        return clone

    def test_old_work_counts_when_it_is_merged(self):
        repo = self.old_branch()
        self.assertEqual(shas(run_json("mine", repo, "--since", "2024-01-05")), [self.merge])
        self.assertEqual(shas(run_json("mine", repo, "--landed-since", "2024-01-05")), [self.work, self.merge])
        before = run_json("mine", repo, "--landed-until", "2024-01-04")
        self.assertEqual((shas(before), before["selection"]["tips"]), ([self.root, self.early], [self.early]))
        self.assertEqual(shas(run_json("mine", repo, "--landed-until", "2023-01-01")), [])
        run("mine", repo, "--landed-since", "2024-02-01", "--landed-until", "2024-01-01", status=2)

    def test_first_parent_loses_no_merged_work(self):
        repo = self.old_branch()
        report = run_json("mine", repo, "--first-parent")
        self.assertEqual((mappings(report), report["selection"]["merges"]), (3, "first-parent"))
        self.assertEqual(mappings(run_json("mine", repo, "--first-parent", "--merges", "skip")), 0)

    def test_runs_after_each_other_hold_each_commit_once(self):
        repo, dice = self.repo(), random.Random(15)
        repo.commit({"README": "a"})
        for step in range(24):
            repo.time += dice.choice([0, DAY, 3 * DAY])
            topic = f"topic{dice.randrange(3)}"
            if not repo.git("branch", "--list", topic):
                repo.git("branch", topic)
            if dice.random() < 0.4:
                repo.merge(topic)
            else:
                repo.git("checkout", "-q", topic)
                repo.commit({f"file{step}": "a"})
                repo.git("checkout", "-q", "main")
        ends = range(FIRST_COMMIT_TIME, repo.time + 5 * DAY, 5 * DAY)
        for until in ("--landed-until", "--until"):
            seen, after = [], []
            for end in ends:
                path = self.tmp / f"{end}.json"
                run("mine", repo, until, f"@{end}", *after, "-o", path)
                seen, after = seen + shas(json.loads(path.read_text())), ["--after", path]
            self.assertEqual(sorted(seen), sorted(repo.git("rev-list", "main").split()))
        windows = [run_json("mine", repo, "--landed-since", f"@{end - 5 * DAY + 1}", "--landed-until", f"@{end}") for end in ends]
        self.assertEqual(sorted(sha for window in windows for sha in shas(window)), sorted(seen))

    def test_after_takes_a_report_an_empty_one_or_saved_counts(self):
        repo = self.old_branch()
        first, empty, counts, other = (self.tmp / name for name in ("1.jsonl", "2.json", "counts.json", "other.json"))
        run("mine", repo, self.early, "-o", first)
        run("mine", repo, self.root, "--after", first, "-o", empty)
        bank = self.repo("bank")
        bank.commit({"B.java": "class B {}"})
        run("mine", bank, "-o", other)
        run("compare", other, empty, "-o", counts)
        for path in (first, empty, counts):
            self.assertEqual(shas(run_json("mine", repo, "--after", path)), [self.work, self.merge])
        self.assertIn("which is not in", run("mine", repo, "--after", other, status=2).stderr)
        self.assertIn("no run of the project zoo", run("mine", repo, "--project", "zoo", "--after", counts, status=2).stderr)

    def test_after_takes_a_report_that_records_no_selection(self):
        repo, path = self.old_branch(), self.tmp / "old.json"
        repo.git("checkout", "-q", "-b", "open", self.root)
        repo.commit({"README": "open"})
        repo.git("checkout", "-q", "main")
        path.write_text(json.dumps({key: value for key, value in run_json("mine", repo, "--all").items() if key != "selection"}))
        new = repo.commit(calls("offer"))
        self.assertEqual(shas(run_json("mine", repo, "--all", "--after", path)), [new])

    def test_a_clone_that_is_too_short_is_refused_and_one_that_is_long_enough_serves(self):
        repo, first = self.old_branch(), self.tmp / "first.json"
        run("mine", repo, "-o", first)
        repo.time += 10 * DAY
        new = [repo.commit(calls(name)) for name in ("a", "b")]
        for selection in (["--after", first], ["--landed-since", "2024-01-15"]):
            short, enough = (self.tmp / f"depth{depth}" for depth in (2, 3))
            if not short.exists():
                self.clone(repo, 2), self.clone(repo, 3)
            self.assertIn("--deepen", run("mine", short, *selection, status=2).stderr)
            self.assertEqual(shas(run_json("mine", enough, *selection)), new)

    def test_a_short_clone_never_passes_an_old_commit_for_a_new_one(self):
        repo, first = self.repo(), self.tmp / "first.json"
        old = [repo.commit({"README": str(number)}) for number in range(8)]
        run("mine", repo, "-o", first)
        repo.git("checkout", "-q", "-b", "topic", old[0])
        work = repo.commit(calls("add"))
        repo.git("checkout", "-q", "main")
        merge = repo.merge("topic")
        self.assertIn("--deepen", run("mine", self.clone(repo, 4), "--after", first, status=2).stderr)
        self.assertEqual(shas(run_json("mine", self.clone(repo, 20), "--after", first)), [work, merge])

    def test_compare_shows_the_selection_and_refuses_other_merges(self):
        repo, paths = self.old_branch(), {}
        for name, options in {"all": [], "line": ["--first-parent"], "bare": ["--first-parent", "--merges", "skip"]}.items():
            paths[name] = self.tmp / f"{name}.json"
            run("mine", repo, *options, "-o", paths[name])
        self.assertIn("first parents only, --merges first-parent", run("compare", paths["line"], "--format", "text").stdout)
        run("compare", paths["all"], "-o", self.tmp / "counts.json")
        for name in ("line", "bare"):
            for baseline in (paths["all"], self.tmp / "counts.json"):
                result = run("compare", paths[name], "--baseline", baseline, "--fail-on", "mappings>+5", status=2)
                self.assertIn("merges", result.stderr)

    def test_windows_of_very_different_lengths_get_a_warning(self):
        repo = self.old_branch()
        for since, warns in [("2023-12-01", True), ("2024-01-03", False)]:
            run("mine", repo, "--landed-since", "2024-01-05", "-o", self.tmp / "a.json")
            run("mine", repo, "--landed-since", since, "-o", self.tmp / "b.json")
            self.assertEqual("differ in their windows" in run("compare", self.tmp / "a.json", self.tmp / "b.json").stderr, warns)

    def test_reports_without_an_origin_are_one_project_by_their_root(self):
        repo = self.old_branch()
        last = [repo.commit(calls(name)) for name in ("a", "b", "c")][-1]
        run("show", repo, self.work, "-o", self.tmp / "a.json")
        run("mine", repo, f"{last}^!", "-o", self.tmp / "b.json")
        found = run_json("mappings", self.tmp / "a.json", self.tmp / "b.json")["mappings"]
        self.assertEqual({project for each in found for project in each["projects"]}, {"repo"})
