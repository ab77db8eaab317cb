"""Generated code is matched rightly past each size at which matching stops comparing all with all."""

import sys

import support

sys.path.insert(0, str(support.ROOT / "benchmark"))
from shapes import SHAPES, java, step  # noqa: E402

SIZES = {"arrays": 20, "long-statement": 300, "moved-namesakes": 260, "renamed-equal-classes": 260,
         "split-classes": 420}
USUAL_SIZE = 110


class GeneratedCode(support.TestCase):
    def check(self, name, size, *options):
        change = SHAPES[name](size)
        report = self.diff(change.before, change.after, *options)
        self.assertEqual(report["commits"][0]["notes"], [])
        self.assertEqual(support.descriptions(report), sorted(change.expected))

    def test_every_shape_gets_its_answer(self):
        for name in SHAPES:
            with self.subTest(name):
                self.check(name, SIZES.get(name, USUAL_SIZE), "--jobs", "3")

    def test_41_classes_of_one_pattern_are_found_as_40_are(self):
        for size in 40, 41:
            self.check("renamed-classes", size)

    def test_the_work_for_renamed_methods_is_not_their_square(self):
        self.check("renamed-methods", 1000, "--max-work", "7M")

    def test_the_work_for_changed_declarations_is_not_their_square(self):
        self.check("native-declarations", 1000, "--max-work", "3M")

    def test_each_array_is_aligned_with_few_others(self):
        self.check("arrays", 20, "--max-work", "2M")

    def test_the_edits_in_a_table_and_at_the_start_of_a_chain_cost_no_square(self):
        def code(call):
            cells = ", ".join(f"{call if i == 2000 else 'of'}({i})" for i in range(8000))
            return java("p.Big", [f"Object[] table = {{{cells}}};", f"void run() {{ b.{call}(key){'.add(1)' * 400}; }}"])

        (commit,) = self.diff(code("of"), code("ofOne"), "--max-work", "100M")["commits"]
        self.assertEqual(commit["notes"], [])
        self.assertCountEqual([mapping["after"] for mapping in commit["invocationMappings"]], ["ofOne(2000)", "b.ofOne(key)"])

    def test_a_table_of_300_calls_of_one_helper_is_one_extraction(self):
        def table(cell):
            return f"Object[] all() {{ return new Object[] {{{', '.join(map(cell.format, range(300)))}}}; }}"

        report = self.diff(java("p.Big", [table('Cells.open({}).named("cell")')]),
                           java("p.Big", [table("cell({})"), 'Object cell(int i) { return Cells.open(i).named("cell"); }']))
        self.assertEqual(report["commits"][0]["notes"], [])
        self.assertEqual([found["type"] for found in report["commits"][0]["refactorings"]], ["Extract Method"])

    def test_a_getter_under_long_annotations_encapsulates(self):
        getter = f'@Doc("{"word " * 120}") int getSize() {{ return size; }}'
        report = self.diff(java("p.Big", ["int size;"]), java("p.Big", ["private int size;", getter]))
        self.assertIn("Encapsulate Attribute private size : int from class p.Big", support.descriptions(report))

    def test_helpers_past_the_limit_make_the_commit_partial(self):
        numbers = range(260)
        before = java("p.Big", [f"void run() {{ {' '.join(map(step, numbers))} }}"])
        after = java("p.Big", [f"void run() {{ {' '.join(f'step{i}();' for i in numbers)} }}",
                               *(f"void step{i}() {{ {step(i)} }}" for i in numbers)])
        for jobs in 1, 3:
            (commit,) = self.diff(before, after, "--jobs", jobs)["commits"]
            self.assertEqual((commit["status"], [note["path"] for note in commit["notes"]]), ("partial", ["p/Big.java"]))
            self.assertIn("over 256 calls", commit["notes"][0]["reason"])
            self.assertGreaterEqual(len(commit["refactorings"]), 256)
