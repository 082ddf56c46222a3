"""Comparisons that go through the baskets, so that a learner can find the result by eye."""

from typing import Any

from basketlab.judging.values import SameItemset, SameNumber
from basketlab.notation import braces, listed, sorted_items
from basketlab.structures import Itemset

MOST_ROWS = 8  # a longer table of evidence is left out, as nobody would go through it


def basket_lines(baskets: list[Itemset], *itemsets: Itemset) -> list[str]:
    """A line for each basket, which says of each itemset what the basket lacks."""
    if len(baskets) > MOST_ROWS:
        return []
    width = max((len(braces(basket)) for basket in baskets), default=0)
    return [
        f"basket {number}   {braces(basket):<{width}}   "
        + "; ".join(_standing(itemset, basket) for itemset in itemsets)
        for number, basket in enumerate(baskets, 1)
    ]


def _standing(itemset: Itemset, basket: Itemset) -> str:
    lacking = sorted_items(itemset - basket)
    return f"lacks {listed(map(str, lacking))}" if lacking else f"holds {braces(itemset)}"


class Measure(SameNumber):
    """A number from one or two itemsets and then the baskets."""

    def evidence(self, *arguments: Any) -> list[str]:
        return basket_lines(arguments[-1], *arguments[:-1])


class CommonItems(SameItemset):
    """An itemset from an itemset and the baskets."""

    def evidence(self, *arguments: Any) -> list[str]:
        return basket_lines(arguments[1], arguments[0])
