"""Judging a miner's descriptions against the labels. docs/accuracy.md gives the method."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cases import LABELLED_TYPES, Case

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "refactorings"
TYPES = [folder.name.replace("-", " ").title() for folder in FIXTURES.iterdir()]
TYPE_NAME = re.compile("|".join(sorted(TYPES, key=len, reverse=True)))
MANY_SOURCES = re.compile(r"(Extract (?:Superclass|Interface) \S+) from classes \[(.*)\]")
ANONYMOUS_TYPE = re.compile(r"\.new \w+(<.*?>(?![>,\[]))?")
COMPLETE_TYPES = {**LABELLED_TYPES, "fixture": set(TYPES)}  # of which a set's labels are meant to hold every finding
SETS = {
    "b1": "benchmark 1 (validated)",
    "b2": "benchmark 2 (validated)",
    "ordinary": "ordinary commits (model-labelled)",
    "peer": "agreement with the peer",
}


@dataclass
class Tally:
    right: int = 0
    wrong: int = 0
    missed: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.wrong)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.right + self.missed)

    def row(self, name: str) -> str:
        return f"{name:40} {self.right:6} {self.wrong:6} {self.missed:6} {self.precision:9.3f} {self.recall:7.3f}"


def type_of(description: str) -> str:
    match = TYPE_NAME.match(description)
    return match[0] if match else "(unknown type)"


def canonical(descriptions: Iterable[str]) -> set[str]:
    """Removes the differences of wording between the labels' years."""
    found = set()
    for text in descriptions:
        text = " ".join(text.split())
        many = MANY_SOURCES.fullmatch(text)
        for one in [f"{many[1]} from class {c}" for c in many[2].split(", ")] if many else [text]:
            one = re.sub(r"^(Change|Move) Package ", "Rename Package ", ANONYMOUS_TYPE.sub("", one))
            found.add(one.replace(" from class ", " in class "))
    return found


def set_of(case: Case) -> str:
    return case["case"].split("-")[0]


def judge(case: Case, reported: set[str]) -> dict[str, dict[str, set[str]]]:
    """What was right, wrong and missed in one case, for each set that the case belongs to."""
    benchmark = set_of(case)
    true, peer = canonical(case["true"]), canonical(case["peer"] or [])
    false = canonical(case["false"]) - true
    if benchmark not in COMPLETE_TYPES:  # its labels are verdicts on some findings, and say nothing of the rest
        return {benchmark: {"right": reported & true, "wrong": reported & false, "missed": true - reported}}
    labelled = {d for d in reported if type_of(d) in COMPLETE_TYPES[benchmark]}
    true = {d for d in true if type_of(d) in COMPLETE_TYPES[benchmark]}
    # Benchmark 1's labels are incomplete, so an unlabelled report that the peer also makes is not judged.
    unjudged = peer - true - false if benchmark == "b1" else set()
    verdicts = {benchmark: {"right": labelled & true, "wrong": labelled - true - unjudged, "missed": true - labelled}}
    if case["peer"] is not None:
        expected = peer - false
        wrong = reported - expected - true
        verdicts["peer"] = {"right": reported & expected, "wrong": wrong, "missed": expected - reported}
    return verdicts


class Scoreboard:
    """Counts the verdicts on many cases, by set and type."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, Counter[str]]] = {name: defaultdict(Counter) for name in SETS}
        self.errors: list[tuple[str, str, str, str]] = []  # set, verdict, case and description

    def add(self, case: Case, report: Iterable[str]) -> None:
        for name, verdicts in judge(case, canonical(report)).items():
            for verdict, descriptions in verdicts.items():
                for description in sorted(descriptions):
                    self.counts[name][type_of(description)][verdict] += 1
                    if verdict != "right":
                        self.errors.append((name, verdict, case["case"], description))

    def total(self, name: str) -> Tally:
        return Tally(**sum(self.counts[name].values(), Counter[str]()))

    def print_errors(self, of_type: str) -> None:
        for error in self.errors:
            if error[-1].startswith(of_type):
                print(*error, sep="\t")

    def print_table(self, by_type: bool) -> None:
        print(f"{'':40} {'right':>6} {'wrong':>6} {'missed':>6} {'precision':>9} {'recall':>7}")
        for name in filter(self.counts.get, SETS):
            print(self.total(name).row(SETS[name]))
            if by_type:
                for kind, count in sorted(self.counts[name].items(), key=lambda item: -item[1].total()):
                    print(Tally(**count).row("  " + kind))
