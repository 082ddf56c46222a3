"""The judge of lesson 07's example: baskets on which the way a tie is broken changes the tree."""

from itertools import permutations
from typing import Any

from basketlab.byhand.problem import Problem
from basketlab.byhand.writing import header_text
from basketlab.judging.examples import Example, read_example
from basketlab.structures import Itemset

MOST_ITEMS = 6
MIN_COUNT = 2


class TieThatMatters(Example):
    def read(self, result: Any) -> list[Itemset]:
        return read_example(result, MOST_ITEMS)

    def objection(self, example: list[Itemset]) -> str:
        problem = Problem({str(n): basket for n, basket in enumerate(example)}, MIN_COUNT)
        orders = list(filter(problem.is_valid, permutations(problem.frequent)))
        if len(orders) == 1:
            frequent = header_text(problem.frequent) if problem.frequent else "none"
            return f"no two frequent items have the same count. The frequent items are {frequent}."
        sizes = {len(problem.tree(order)) for order in orders}
        if len(sizes) == 1:
            return f"each of the {len(orders)} valid orders gives a tree of {min(sizes)} nodes."
        return ""
