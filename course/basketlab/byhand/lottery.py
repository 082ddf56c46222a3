"""Tables drawn by lot: the same for the same key everywhere, and all about equally hard.

Any change here changes every student's table, so the tests pin some of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import TypeVar

from basketlab.byhand.identity import normal_id
from basketlab.byhand.problem import Nodes, Problem, falling_order
from basketlab.byhand.working import trees_of
from basketlab.paths import base_in, leaves_of

Value = TypeVar("Value")

# No vowels, so that items run together spell no word. Each has its own colour in the pictures.
LETTERS = "bcdfghmpst"


@dataclass(frozen=True)
class Shape:
    """How much work a table is. The ranges hold in each of its two valid orders."""

    baskets: int
    min_count: int
    frequent: int
    highest: int  # count of an item
    nodes: range
    patterns: range


SIZES = {
    "small": Shape(6, 2, 4, 5, range(7, 9), range(8, 11)),
    "medium": Shape(9, 2, 5, 7, range(12, 14), range(14, 17)),
    "large": Shape(12, 3, 6, 9, range(18, 23), range(18, 25)),
}


class Lots:
    """Draws that rest on `random()` alone: Python promises that sequence, and no other."""

    def __init__(self, key: str) -> None:
        self.random = Random(int.from_bytes(sha256(key.encode()).digest())).random

    def below(self, end: int) -> int:
        return int(self.random() * end)

    def shuffled(self, values: Sequence[Value]) -> list[Value]:
        return sorted(values, key=lambda _: self.random())


def personal_problem(student_id: object) -> Problem:
    return drawn_problem(f"student/{normal_id(student_id)}", "medium")


@lru_cache(maxsize=32)
def drawn_problem(key: str, size: str, suits: Callable[[Problem], bool] | None = None) -> Problem:
    """A table with one tie that matters, an infrequent item and a branching conditional tree."""
    lots, shape = Lots(key), SIZES[size]
    while True:
        holders = _holders(lots, shape)
        if _patterns(holders, shape.min_count) not in shape.patterns:
            continue
        problem = _named(lots, shape, holders)
        if _is_fair(problem, shape) and (suits is None or suits(problem)):
            return problem


def _holders(lots: Lots, shape: Shape) -> list[int]:
    """For each frequent item, the baskets that hold it, as bits. Exactly two counts are equal."""
    counts = lots.shuffled(range(shape.min_count, shape.highest + 1))[: shape.frequent - 1]
    counts.append(counts[0])
    return [sum(1 << n for n in lots.shuffled(range(shape.baskets))[:count]) for count in counts]


def _patterns(holders: list[int], min_count: int) -> int:
    """How many itemsets are frequent. Most draws fail on this, so it is done the quick way."""
    shared = [-1]
    for bits in holders:
        shared += [both for other in shared if (both := other & bits).bit_count() >= min_count]
    return len(shared) - 1


def _named(lots: Lots, shape: Shape, holders: list[int]) -> Problem:
    rare = sum(1 << n for n in lots.shuffled(range(shape.baskets))[: shape.min_count - 1])
    items = sorted(zip(lots.shuffled(LETTERS), [*holders, rare], strict=False))
    rows = {
        f"T{n + 1}": [item for item, bits in items if bits >> n & 1] for n in range(shape.baskets)
    }
    return Problem(rows, shape.min_count)


def _is_fair(problem: Problem, shape: Shape) -> bool:
    if not all(problem.frequent.keys() & row for row in problem.rows.values()):
        return False
    orders = [
        falling_order(problem.frequent),
        falling_order(dict(reversed(problem.frequent.items()))),
    ]
    trees = []
    for order in orders:
        tree = problem.tree(order)
        if len(tree) not in shape.nodes or not _has_rows_to_work(problem, order, tree):
            return False
        trees.append(tree)
    return trees[0] != trees[1]


def _has_rows_to_work(problem: Problem, order: list[str], tree: Nodes) -> bool:
    """Whether each item but the top has a base, and one's conditional tree branches either way."""
    bases = [base_in(tree, item) for item in order[1:]]
    return all(bases) and any(
        all(len(leaves_of(smaller)) > 1 for smaller in trees_of(base, order, problem.min_count, {}))
        for base in bases
        if len(base) > 1
    )
