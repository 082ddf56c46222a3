"""Lesson 1: support, confidence and lift."""

from fractions import Fraction
from math import ceil

from basketlab import Item, Itemset


def to_baskets(rows: list[list[Item]]) -> list[Itemset]:
    """One frozenset for each row, in the same order."""
    return [frozenset(row) for row in rows]


def support_count(itemset: Itemset, baskets: list[Itemset]) -> int:
    """How many baskets hold every item of the itemset."""
    return sum(1 for basket in baskets if itemset <= basket)


def support(itemset: Itemset, baskets: list[Itemset]) -> float:
    """The fraction of the baskets that hold the itemset."""
    return support_count(itemset, baskets) / len(baskets)


def min_count_for(min_support: float, n_baskets: int) -> int:
    """The least count, 1 or more, whose support meets the threshold."""
    as_typed = Fraction(str(min_support))  # exactly 28/100, which the float 0.28 is not
    return max(1, ceil(as_typed * n_baskets))


def confidence(antecedent: Itemset, consequent: Itemset, baskets: list[Itemset]) -> float:
    """Of the baskets that hold the antecedent, the fraction that hold the consequent too."""
    both = support_count(antecedent | consequent, baskets)
    return both / support_count(antecedent, baskets)


def lift(antecedent: Itemset, consequent: Itemset, baskets: list[Itemset]) -> float:
    """How many times likelier the consequent is beside the antecedent than in all baskets."""
    return confidence(antecedent, consequent, baskets) / support(consequent, baskets)
