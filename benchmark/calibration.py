"""Fits the confidence of a finding to its type and its doubts, and checks it by bands."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from candidates import Finding, Outcome
from cases import LABELLED_TYPES
from fitting import BASE_SPREAD, in_points, trust_in
from regression import Choices, Prior, solve
from verdicts import canonical, judge, set_of, type_of
from weights import BAR, POINTS

START_OF_BASE = 4.0  # in log-odds, as are the rest
START_OF_DOUBT = -2.0
SHARED_DOUBT_SPREAD = 2.0
DOUBT_SPREAD = 0.7
TYPE_SPREAD = 0.5
WIDE = 20  # a commit with more findings counts each for less
BANDS = [0, 70, 85, 95]  # where each begins, in percent


def fit_confidence(outcomes: list[Outcome], decisions: list[str]) -> dict[str, int]:
    """Only the benchmarks count. Elsewhere a finding is judged only if an earlier matcher made it, which flatters."""
    outcomes = [outcome for outcome in outcomes if set_of(outcome.case) in LABELLED_TYPES]
    judged = [(outcome, each) for outcome in outcomes for each in outcome.findings if each.is_right is not None]
    types = sorted({type_of(each.description) for _, each in judged})
    names = ["BASE", *decisions, *types]
    column = {name: index for index, name in enumerate(names)}
    rows = np.zeros((len(judged), len(names)))
    for row, (_, each) in zip(rows, judged):
        row[0] = row[column[type_of(each.description)]] = 1
        for decision, doubt in each.doubts.items():
            row[column[decision]] = doubt / 100
    right = np.array([float(bool(each.is_right)) for _, each in judged])
    importance = [
        trust_in(outcome, each.is_right) * min(1, math.sqrt(WIDE / len(outcome.findings))) for outcome, each in judged
    ]
    counts = [1, len(decisions), len(types)]
    is_doubt = np.repeat([0.0, 1.0, 0.0], counts)
    own = np.diag(np.repeat([BASE_SPREAD, DOUBT_SPREAD, TYPE_SPREAD], counts) ** 2)
    prior = Prior(
        centre=np.repeat([START_OF_BASE, START_OF_DOUBT, 0], counts),
        precision=np.linalg.inv(own + np.outer(is_doubt, is_doubt) * SHARED_DOUBT_SPREAD**2),
        signs=-is_doubt,
    )
    return in_points(names, solve(Choices(rows, np.arange(len(rows)), right, np.array(importance)), prior))


def confidence_of(finding: Finding, points: dict[str, int]) -> int:
    """In percent, as src/detect/confidence works it out."""
    doubts = sum(points[decision] * doubt for decision, doubt in finding.doubts.items())
    score = points["BASE"] + points.get(type_of(finding.description), 0) + doubts // 100
    return min(99, max(1, round(100 / (1 + math.exp((BAR - score) / POINTS)))))


def print_bands(rated: Iterable[tuple[Outcome, dict[str, int]]]) -> None:
    """How often the findings of each band are right, as the scores count it."""
    bands: dict[tuple[str, int], list[tuple[int, bool]]] = defaultdict(list)
    for outcome, points in rated:
        name = set_of(outcome.case)
        group = "benchmarks" if name in LABELLED_TYPES else name
        verdicts = judge(outcome.case, canonical(each.description for each in outcome.findings))[name]
        for each in outcome.findings:
            confidence = confidence_of(each, points)
            for text in canonical([each.description]) & (verdicts["right"] | verdicts["wrong"]):
                bands[group, bisect_right(BANDS, confidence) - 1].append((confidence, text in verdicts["right"]))
    print(f"\n{'confidence':24} {'findings':>8} {'stated':>7} {'right':>7}")
    for (group, band), found in sorted(bands.items()):
        stated, right = np.mean(found, axis=0)
        print(f"{group:12}from {BANDS[band] / 100:<7.2f} {len(found):8} {stated / 100:7.3f} {right:7.3f}")
