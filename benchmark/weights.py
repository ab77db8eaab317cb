"""The matcher's decisions and clues, as src/match/clues declares them, and its table of weights."""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "src" / "match" / "clues"
TABLE = FOLDER / "weights.ini"
BAR = 100  # the points at which a candidate is as likely right as wrong
POINTS = 10  # in one unit of log-odds

Weights = dict[str, dict[str, int]]  # by decision, then by clue


@dataclass(frozen=True)
class Family:
    """The decisions that share a list of clues, with the starting weights that the source states."""

    name: str
    bases: dict[str, int]
    clues: dict[str, int]


def read_families(folder: Path = FOLDER) -> list[Family]:
    def rows(name: str, pattern: str) -> list[tuple[str, ...]]:
        return re.findall(pattern, (folder / f"{name}.def").read_text(encoding="utf-8"), re.MULTILINE)

    decisions = rows("decisions", r"^DECISION\((\w+),\s*\w+,\s*(\w+),\s*(-?\d+),")
    return [
        Family(
            name,
            {decision: int(base) for decision, clues, base in decisions if clues == name},
            {clue: int(start) for clue, start in rows(name, r"^CLUE\((\w+),\s*(-?\d+),")},
        )
        for name in dict.fromkeys(clues for _, clues, _ in decisions)
    ]


def table_text(weights: Weights) -> str:
    lines = ["# The points that each clue adds to a decision at full strength. `make fit` writes this file."]
    for group, entries in weights.items():
        lines += ["", f"[{group}]", *(f"{name}={points}" for name, points in entries.items())]
    return "\n".join(lines) + "\n"
