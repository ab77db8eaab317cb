"""Runs the program with a table of weights, and says which of the candidates that it weighed are right."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cases import Case
from verdicts import COMPLETE_TYPES, FIXTURES, canonical, judge, set_of, type_of
from weights import Weights, table_text

Json = dict[str, Any]

# The types that may report a pair of these kinds. A pair of other kinds is judged by the findings that rest on it.
REPORTED_AS = {
    ("class", "class"): {"Rename Class", "Move Class", "Move And Rename Class"},
    ("method", "method"): {
        "Rename Method", "Move Method", "Move And Rename Method", "Pull Up Method", "Push Down Method",
    },
    ("field", "field"): {
        "Rename Attribute", "Move Attribute", "Move And Rename Attribute", "Pull Up Attribute", "Push Down Attribute",
    },
    ("method", "helper"): {"Extract Method", "Extract And Move Method"},
    ("helper", "method"): {"Inline Method", "Move And Inline Method"},
    ("local", "local"): {"Rename Variable"},
    ("parameter", "parameter"): {"Rename Parameter"},
    ("local", "parameter"): {"Parameterize Variable"},
    ("parameter", "local"): {"Localize Parameter"},
    ("local", "field"): {"Replace Variable With Attribute"},
    ("parameter", "field"): {"Replace Variable With Attribute"},
    ("field", "local"): {"Replace Attribute With Variable"},
    ("field", "parameter"): {"Parameterize Attribute"},
    ("expression", "local"): {"Extract Variable"},
    ("local", "expression"): {"Inline Variable"},
}


@dataclass(frozen=True)
class Corpus:
    path: str
    cases: list[Case]

    def only(self, keep: Callable[[Case], bool]) -> "Corpus":
        return Corpus(self.path, list(filter(keep, self.cases)))


@dataclass
class Candidate:
    decision: str
    clues: dict[str, int]
    score: int
    ends: list[str]  # what it would use up, so that candidates which share one are rivals
    is_right: bool | None  # None if the labels do not say

    @property
    def is_move(self) -> bool:
        """Moves are sought after the pairs within a class are settled."""
        return self.decision.startswith("MOVED")


@dataclass
class Finding:
    description: str
    doubts: dict[str, int]  # by decision
    is_right: bool | None


@dataclass
class Outcome:
    case: Case
    candidates: list[Candidate]
    findings: list[Finding]


@dataclass(frozen=True)
class Claim:
    """What the description of a candidate would be like, if it were accepted."""

    types: set[str]
    phrases: list[str]  # in order, each made of whole words

    def is_made_by(self, description: str) -> bool:
        position = 0
        for phrase in self.phrases:
            position = f"{description} ".find(f" {phrase} ", position) + 1
            if not position:
                return False
            position += len(phrase)
        return True


def claim_of(candidate: Json) -> Claim | None:
    """None for a pair that gives no finding of its own, such as a method with other parameters."""
    old, new = candidate["before"], candidate["after"]
    kinds = old["kind"], new["kind"]
    types = REPORTED_AS.get(kinds, set())
    moved = candidate["decision"].startswith("MOVED")
    foreign = "FOREIGN" in candidate["clues"]

    def variable(side: Json) -> str:
        return f"{side['name']} :"

    if kinds == ("class", "class"):
        is_nested = old["class"].rpartition(".")[0].rpartition(".")[2][:1].isupper()
        if old["class"] == new["class"] or (is_nested and old["name"] == new["name"]):
            return None
        phrases = [old["class"], new["class"]]
    elif kinds == ("method", "method"):
        if candidate["decision"] == "RESIGNED_METHOD":
            return None
        phrases = [old["member"], *[old["class"]] * moved, new["member"], new["class"]]
    elif kinds == ("field", "field"):
        phrases = [variable(old), variable(new), new["class"]]
        if moved:
            phrases.insert(1 if old["name"] == new["name"] else 2, old["class"])
    elif kinds == ("method", "helper"):
        phrases = [new["member"], old["member"], *[old["class"]] * foreign, new["class"]]
    elif kinds == ("helper", "method") and foreign:
        phrases = [old["member"], old["class"], new["class"], new["member"]]
    elif kinds == ("helper", "method"):
        types, phrases = {"Inline Method"}, [old["member"], new["member"], new["class"]]
    elif "expression" in kinds:
        side = old if new["kind"] == "expression" else new
        phrases = [variable(side), side["member"], side["class"]]
    else:
        phrases = [variable(old), variable(new), new["member"], new["class"]]
    return Claim(types, [canonical([phrase]).pop() if ".new " in phrase else phrase for phrase in phrases])


def ends_of(candidate: Json) -> list[str]:
    """A method may have many helpers, and a variable may name any expression, so those have no rivals."""
    sides = candidate["before"], candidate["after"]
    if any(side["kind"] in ("helper", "expression") for side in sides):
        return []
    is_variable = any(side["kind"] in ("local", "parameter") for side in sides)
    scope = [side["member"] for side in sides] if is_variable else []
    return [str((place, scope, side["filePath"], side["line"], side["name"])) for place, side in enumerate(sides)]


class Labels:
    """One case's labels. RefactoringMiner's reports play no part, so a fit does not need that program."""

    def __init__(self, case: Case) -> None:
        self.case = case.copy()
        self.case["peer"] = None
        self.complete_types = COMPLETE_TYPES.get(set_of(case), set())
        self.verdicts: dict[str, dict[str, bool]] = defaultdict(dict)
        for verdict, descriptions in (False, case["false"]), (True, case["true"]):
            for description in sorted(canonical(descriptions)):
                self.verdicts[type_of(description)][description] = verdict

    def of_claim(self, claim: Claim) -> bool | None:
        found = {v for kind in claim.types for text, v in self.verdicts[kind].items() if claim.is_made_by(text)}
        if found:
            return True in found
        return False if claim.types and claim.types <= self.complete_types else None

    def presume(self, candidate: Json) -> bool:
        """Whether a true label lies within a method that has other parameters, and no rival of its name."""
        old, new = candidate["before"], candidate["after"]
        if candidate["decision"] != "RESIGNED_METHOD" or "NAMESAKE_BESIDE" in candidate["clues"]:
            return False
        places = f" in method {new['member']} in class {new['class']}", f" from {old['member']} in class {new['class']}"
        return any(right and text.endswith(places) for each in self.verdicts.values() for text, right in each.items())

    def of_findings(self, descriptions: list[str]) -> list[bool | None]:
        verdicts = judge(self.case, canonical(descriptions))[set_of(self.case)]
        texts = [canonical([description]) for description in descriptions]
        return [True if text & verdicts["right"] else False if text & verdicts["wrong"] else None for text in texts]


def read_outcome(case: Case, commit: Json) -> Outcome:
    labels = Labels(case)
    weighed, found = commit.get("candidates", []), commit["refactorings"]
    findings = []
    resting: dict[int, set[bool | None]] = defaultdict(set)
    for finding, is_right in zip(found, labels.of_findings([finding["description"] for finding in found])):
        doubts = {weighed[ground["candidate"]]["decision"]: ground["doubt"] for ground in finding["restsOn"]}
        findings.append(Finding(finding["description"], doubts, is_right))
        # A right finding speaks for all the pairs beneath it, but a wrong one needs only the weakest to be wrong.
        grounds = sorted(finding["restsOn"], key=lambda ground: int(weighed[ground["candidate"]]["score"]))
        for ground in grounds if is_right else grounds[:1]:
            resting[ground["candidate"]].add(is_right)
    candidates = []
    for index, each in enumerate(weighed):
        claim = claim_of(each)
        is_right = labels.of_claim(claim) if claim else labels.presume(each) or None
        if True in resting[index] or (is_right is None and False in resting[index]):
            is_right = True in resting[index]
        candidates.append(Candidate(each["decision"], each["clues"], each["score"], ends_of(each), is_right))
    return Outcome(case, candidates, findings)


def commits_of(command: list[str], weights: Weights, given: str = "") -> list[bytes]:
    """The commits' lines in the program's explained report. A clue that `weights` lacks has its starting weight."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as table:
        print(table_text(weights), file=table, flush=True)
        environment = {**os.environ, "REFMINER_WEIGHTS": table.name}
        command = [*command, "--explain", "--format", "jsonl"]
        run = subprocess.run(command, input=given.encode(), env=environment, capture_output=True)
    if run.returncode:
        sys.exit(f"{run.stderr.decode(errors='replace')}failed: {shlex.join(command)}")
    return run.stdout.splitlines()[1:-1]


def mine(program: str, corpus: Corpus, weights: Weights) -> Iterator[Outcome]:
    cases = {case["case"]: case for case in corpus.cases}
    command = [program, "mine", corpus.path, "--stdin", "--no-walk"]
    for commit in map(json.loads, commits_of(command, weights, "\n".join(cases)) if cases else []):
        yield read_outcome(cases[commit["message"]], commit)


def mine_fixtures(program: str, weights: Weights) -> Iterator[Outcome]:
    """Those that are marked `fit` show what is too rare in the labelled commits to be learnt from them."""
    for folder in sorted(mark.parent for mark in FIXTURES.parent.rglob("fit") if mark.is_file()):
        expected = (folder / "expected").read_text(encoding="utf-8").splitlines()
        case = Case(case=f"fixture-{folder.name}", repository="", sha1="", true=expected, false=[], peer=None)
        (commit,) = commits_of([program, "diff", str(folder / "before"), str(folder / "after")], weights)
        yield read_outcome(case, json.loads(commit))
