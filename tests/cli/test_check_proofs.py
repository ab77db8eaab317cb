"""What `check` passes by running both sides, and that nothing else passes with it."""

import random

from check_cases import CheckCase, files
from check_proofs import CASES, ONE_WAY
from mutants import mutants
from support import each_or_some

SEED = 13


def with_edits(side, edits):
    texts = files(side)
    for old, new in zip(edits[::2], edits[1::2]):
        texts = {path: text.replace(old, new) for path, text in texts.items()}
    return texts


class Proofs(CheckCase):
    def test_each_case_passes_both_ways(self):
        for name, (before, after, *_) in each_or_some(CASES.items()):
            with self.subTest(name):
                self.assertEqual(self.check(before, after), [])
                if name not in ONE_WAY:
                    self.assertEqual(self.check(after, before), [])

    def test_each_lookalike_fails(self):
        for name, (before, after, *lookalikes) in each_or_some(CASES.items()):
            for edits in lookalikes:
                with self.subTest(name, edits=edits):
                    self.assertTrue(self.check(with_edits(before, edits), with_edits(after, edits)))

    def test_mutants_fail(self):
        chance = random.Random(SEED)
        for name, (before, after, *_) in each_or_some(CASES.items()):
            found = [(path, text) for path, code in files(after).items() for _, _, text in mutants(code)]
            for path, text in chance.sample(found, min(len(found), 2)):
                with self.subTest(name, text=text):
                    self.assertTrue(self.check(before, {**files(after), path: text}))

    def test_any_number_of_jobs_gives_the_same_entries(self):
        before, after = ({f"{n}/{path}": text for n, case in enumerate(CASES.values()) for path, text in files(case[side]).items()}
                         for side in (0, 1))
        sides = self.sides(before, {**after, "New.java": "class New { }"})
        self.assertEqual(self.listed(*sides, "--jobs", 3), self.listed(*sides, "--jobs", 1))

    def test_a_dead_value_that_changes_alone_is_listed(self):
        code = "int f(int a) { int r = 7; if (a > 1) { r = g(a); } else { r = h(a); } return r; }"
        self.assertTrue(self.check(code, code.replace("7", "8")))

    def test_a_header_that_differs_is_listed_beside_code_that_is_proved(self):
        before = "static int g() { return 1; } static int f(int x) { if (x > 0) return g(); else return 2; }"
        after = "static int g() { return 1; } static synchronized int f(int x) { int r = 2; if (x > 0) r = g(); return r; }"
        self.assertEqual([change["refactoring"] for change in self.check(before, after)], ["Add Method Modifier"])
