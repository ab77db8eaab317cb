"""Commits too large to keep as fixtures."""

import json

import support


def method(verb, number):
    return f"""
    public long {verb}{number}(long amount) {{
        long scaled = amount * {number + 2} + Rates.{verb}Base{number}();
        Audit.{verb}Step{number}("{verb} {number}", scaled);
        return scaled - {number + 7};
    }}
"""


def java_class(name, methods):
    return f"package shop;\n\npublic class {name} {{{''.join(methods)}}}\n"


class WideCommits(support.TestCase):
    def test_hundreds_of_classes_under_a_new_root_are_one_move_with_locations(self):
        def tree(root):
            return {f"{root}/src/shop/Rule{n}.java": java_class(f"Rule{n}", [method("price", n)]) for n in range(400)}

        (found,) = self.diff(tree("core"), tree("rules"))["commits"][0]["refactorings"]
        self.assertEqual(found["description"], "Move Source Folder core to rules")
        for side, root in ("leftSideLocations", "core"), ("rightSideLocations", "rules"):
            self.assertEqual({location["filePath"] for location in found[side]}, set(tree(root)))

    def test_a_commit_with_a_megabyte_of_findings_is_written_whole_and_marked(self):
        repo = self.repo()
        versions = [{"shop/Rules.java": java_class("Rules", [method("price", n).replace("long", type) for n in range(300)])}
                    for type in ("long", "double", "long")]
        shas = [repo.commit(files) for files in versions]
        for output in "report.json", "report.jsonl":
            support.run("mine", repo, "-o", self.tmp / output)
        self.assertGreater((self.tmp / "report.jsonl").stat().st_size, 2_000_000)
        commits = json.loads((self.tmp / "report.json").read_text())["commits"]
        self.assertEqual([(len(commit["refactorings"]), commit.get("revertOf")) for commit in commits],
                         [(0, None), (900, None), (900, shas[1])])
        self.assertEqual(list(map(json.loads, (self.tmp / "report.jsonl").read_text().splitlines()[1:-1])), commits)

    def test_500_moved_methods_are_found_among_3000_added(self):
        def tree(old_classes, new_classes):
            classes = {f"Old{n}": methods for n, methods in enumerate(old_classes)}
            classes |= {f"New{n}": methods for n, methods in enumerate(new_classes)}
            return {f"shop/{name}.java": java_class(name, [method(f"keep{name}_", 0), *methods])
                    for name, methods in classes.items()}

        moved = [method("price", n) for n in range(500)]
        added = moved + [method("weigh", n) for n in range(500, 3000)]
        before = tree([moved[n::10] for n in range(10)], [[]] * 30)
        after = tree([[]] * 10, [added[n::30] for n in range(30)])
        report = self.diff(before, after)

        def move(n):
            signature = f"public price{n}(amount long) : long"
            return f"Move Method {signature} from class shop.Old{n % 10} to {signature} from class shop.New{n % 30}"

        self.assertEqual(report["commits"][0]["status"], "complete")
        self.assertEqual(support.descriptions(report), sorted(map(move, range(500))))
