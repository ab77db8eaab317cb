"""A logistic regression over choices: of each group of rivals, one is right, or none.

A group of one is an ordinary logistic regression. The loss is convex, so the result does not depend on the path.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MOST_STEPS = 100
SETTLED = 1e-7


@dataclass(frozen=True)
class Choices:
    rows: Floats  # the features of each option, with those of one group together
    starts: NDArray[np.int64]  # the first row of each group
    right: Floats  # 1 for the right option of a group, if it has one, and 0 for the others
    importance: Floats  # of each group

    def spread(self, of_groups: Floats) -> Floats:
        return np.repeat(of_groups, np.diff(self.starts, append=len(self.rows)))

    def evaluate(self, weights: Floats) -> tuple[Floats, Floats]:
        """The loss of each group, and the probability of each option. Choosing none has the log-odds 0."""
        odds = self.rows @ weights
        top = np.maximum(np.maximum.reduceat(odds, self.starts), 0)
        shares = np.exp(odds - self.spread(top))
        total = np.add.reduceat(shares, self.starts) + np.exp(-top)
        losses = np.log(total) + top - np.add.reduceat(odds * self.right, self.starts)
        return losses * self.importance, shares / self.spread(total)

    def derivatives(self, weights: Floats) -> tuple[Floats, Floats]:
        _, chances = self.evaluate(weights)
        importance = self.spread(self.importance)
        means = np.add.reduceat(self.rows * chances[:, None], self.starts) * np.sqrt(self.importance)[:, None]
        scaled = self.rows * np.sqrt(chances * importance)[:, None]
        return self.rows.T @ ((chances - self.right) * importance), gram(scaled) - gram(means)


def gram(rows: Floats) -> Floats:
    """Most rows are of options that are all but ruled out. Leaving them out changes the steps, and not the goal."""
    telling = rows[np.einsum("ij,ij->i", rows, rows) > 1e-3]
    return np.asarray(telling.T @ telling)


@dataclass(frozen=True)
class Prior:
    centre: Floats
    precision: Floats  # the inverse of the covariance
    signs: Floats  # a weight keeps its sign where this is 1 or -1


def solve(choices: Choices, prior: Prior) -> Floats:
    """The likeliest weights, by Newton's method on those that their sign does not hold at 0."""
    if not len(choices.rows):
        return prior.centre

    def cost(weights: Floats) -> float:
        offset = weights - prior.centre
        return float(choices.evaluate(weights)[0].sum() + offset @ prior.precision @ offset / 2)

    weights = prior.centre
    for _ in range(MOST_STEPS):
        slope, curvature = choices.derivatives(weights)
        slope, curvature = slope + prior.precision @ (weights - prior.centre), curvature + prior.precision
        free = ~((weights * prior.signs < 1e-4) & (slope * prior.signs > 0))
        step = weights.copy()
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
        before = cost(weights)
        for halvings in range(30):
            trial = weights - step / 2**halvings
            trial[trial * prior.signs < 0] = 0
            if cost(trial) <= before:
                break
        weights = trial
        if before - cost(weights) < SETTLED:
            break
    return weights


def rounded(weights: Floats, choices: Choices, prior: Prior, unit: float) -> Floats:
    """The nearest multiples of `unit`, taken one by one, while the weights still to come make up for each change.

    Rounding each on its own would move a score by several units, as dozens of them add up in it.
    """
    if not len(choices.rows):
        return weights
    weights = weights.copy()
    spread = np.linalg.inv(choices.derivatives(weights)[1] + prior.precision)
    held = weights == 0
    for index in [*np.flatnonzero(held), *np.flatnonzero(~held)[::-1]]:
        goal = 0 if held[index] or weights[index] * prior.signs[index] < 0 else round(weights[index] / unit) * unit
        following = spread[:, index] / spread[index, index]
        weights += following * (goal - weights[index])
        spread -= np.outer(following, spread[index])
    return weights
