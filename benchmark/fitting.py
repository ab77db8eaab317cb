"""Fits the weights of the clues to labelled candidates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from candidates import Candidate, Outcome
from regression import Choices, Floats, Prior, rounded, solve
from verdicts import set_of
from weights import BAR, POINTS, Family, Weights

# How far, in log-odds, a weight is expected to lie from its start. The decisions of one family move together by
# SHARED_SPREAD, and each by OWN_SPREAD more, so that a rare decision learns from its kin.
SHARED_SPREAD = 0.6
OWN_SPREAD = 0.4
BASE_SPREAD = 5.0
NARROW = 3  # a commit with more pairs of one kind counts each for less, as they tend to repeat one edit
B2_IMPORTANCE = 2.0  # its labels are the most complete
RIGHT_IMPORTANCE = 1.2  # a missed pair loses the findings within it too
# A fixture must come out right, but is no sample of real commits. So it pulls hard, and lets go soon past the bar.
FIXTURE_IMPORTANCE = 4.0
FIXTURE_SHARPNESS = 4.0


@dataclass(frozen=True)
class Contest:
    """Rival candidates. Either the first is right, or none is."""

    rivals: list[Candidate]
    importance: float
    sharpness: float  # multiplies their log-odds


def importance_among(count: int) -> float:
    return min(1.0, float((NARROW / max(count, 1)) ** 0.7))


def trust_in(outcome: Outcome, is_right: bool | None) -> float:
    """Benchmark 1's labels are incomplete: about half of the findings that they lack are right."""
    return 0.5 if set_of(outcome.case) == "b1" and not is_right else 1.0


def contests_of(outcome: Outcome, family: Family) -> Iterator[Contest]:
    """A wrong candidate need only lose to a right rival. Without one, it must stay below the bar."""
    candidates = [each for each in outcome.candidates if each.decision in family.bases]
    importance = importance_among(sum(each.is_right or each.score >= BAR for each in candidates))
    importance *= B2_IMPORTANCE if set_of(outcome.case) == "b2" else 1
    contests = [[each] for each in candidates if each.is_right]
    by_end = defaultdict(list)
    for rivals in contests:
        for end in rivals[0].ends:
            by_end[end].append(rivals)
    for each in candidates:
        if each.is_right:
            continue
        touched = [rivals for end in each.ends for rivals in by_end.get(end, [])]
        same_stage = [rivals for rivals in touched if rivals[0].is_move == each.is_move]
        for rivals in same_stage:
            rivals.append(each)
        if not same_stage and (each.is_right is False or touched):
            contests.append([each])
    for rivals in contests:
        is_right = rivals[0].is_right
        if set_of(outcome.case) == "fixture":
            yield Contest(rivals, FIXTURE_IMPORTANCE, FIXTURE_SHARPNESS)
        else:
            yield Contest(rivals, importance * trust_in(outcome, is_right) * (RIGHT_IMPORTANCE if is_right else 1), 1)


def choices_of(outcomes: list[Outcome], family: Family) -> Choices:
    """Each decision has a block of columns: its base, then its clues."""
    column = {clue: index + 1 for index, clue in enumerate(family.clues)}
    block = {decision: index * (len(column) + 1) for index, decision in enumerate(family.bases)}
    contests = [contest for outcome in outcomes for contest in contests_of(outcome, family)]
    options = [each for contest in contests for each in contest.rivals]
    rows = np.zeros((len(options), len(block) * (len(column) + 1)))
    for row, each in zip(rows, options):
        row[block[each.decision]] = 1
        for clue, strength in each.clues.items():
            row[block[each.decision] + column[clue]] = strength / 100
    return Choices(
        rows * np.array([contest.sharpness for contest in contests for _ in contest.rivals])[:, None],
        np.cumsum([0, *(len(contest.rivals) for contest in contests)])[:-1],
        np.array([float(bool(each.is_right)) for each in options]),
        np.array([contest.importance for contest in contests]),
    )


def prior_of(family: Family) -> Prior:
    starts = np.array([[base - BAR, *family.clues.values()] for base in family.bases.values()]) / POINTS
    signs = np.sign([0, *family.clues.values()])
    shared = np.diag([0, *[SHARED_SPREAD**2] * len(family.clues)])
    own = np.diag([BASE_SPREAD**2, *[OWN_SPREAD**2] * len(family.clues)])
    count = len(family.bases)
    covariance = np.kron(np.ones((count, count)), shared) + np.kron(np.eye(count), own)
    return Prior(starts.ravel(), np.linalg.inv(covariance), np.tile(signs, count).astype(float))


def in_points(names: list[str], log_odds: Floats) -> dict[str, int]:
    points = {name: round(float(value) * POINTS) for name, value in zip(names, log_odds)}
    return {**points, "BASE": points["BASE"] + BAR}


def fit_clues(outcomes: list[Outcome], families: list[Family]) -> Weights:
    weights = {}
    for family in families:
        choices = choices_of(outcomes, family)
        prior = prior_of(family)
        fitted = rounded(solve(choices, prior), choices, prior, 1 / POINTS)
        blocks = fitted.reshape(len(family.bases), -1)
        for decision, block, seen in zip(family.bases, blocks, choices.rows.any(axis=0).reshape(blocks.shape)):
            # A weight for a clue that never holds in a decision would only mislead a reader.
            block[1:] *= seen[1:] | ~seen.any()
            weights[decision] = in_points(["BASE", *family.clues], block)
    return weights


def worth_of_clues(training: list[Outcome], test: list[Outcome], family: Family) -> dict[str, float]:
    """How much the loss on `test` grows without each clue. One Newton step stands for each fit without it."""
    choices, held_out, prior = choices_of(training, family), choices_of(test, family), prior_of(family)
    if not len(choices.rows) or not len(held_out.rows):
        return dict.fromkeys(family.clues, 0.0)
    fitted = solve(choices, prior)
    free = fitted != 0
    spread = np.zeros_like(prior.precision)
    spread[np.ix_(free, free)] = np.linalg.inv((choices.derivatives(fitted)[1] + prior.precision)[np.ix_(free, free)])
    worth = {}
    for index, clue in enumerate(family.clues, 1):
        gone = free & (np.arange(len(fitted)) % (len(family.clues) + 1) == index)
        without = fitted - spread[:, gone] @ np.linalg.solve(spread[np.ix_(gone, gone)], fitted[gone])
        worth[clue] = float(held_out.evaluate(without)[0].sum() - held_out.evaluate(fitted)[0].sum())
    return worth
