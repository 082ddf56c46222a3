"""Lesson 5: closed and maximal itemsets."""

from itertools import combinations

from basketlab import Counts, Itemset


def closure(itemset: Itemset, baskets: list[Itemset]) -> Itemset:
    """The items common to all the baskets that hold the itemset."""
    holders = [basket for basket in baskets if itemset <= basket]
    return frozenset.intersection(*holders)


def closed_itemsets(frequent: Counts) -> Counts:
    """The frequent itemsets that have no proper superset with the same count."""
    return {
        itemset: count
        for itemset, count in frequent.items()
        if not any(itemset < other and frequent[other] == count for other in frequent)
    }


def maximal_itemsets(frequent: Counts) -> Counts:
    """The frequent itemsets that have no frequent proper superset."""
    return {
        itemset: count
        for itemset, count in frequent.items()
        if not any(itemset < other for other in frequent)
    }


def frequent_from_maximal(maximal: Counts) -> set[Itemset]:
    """All the non-empty frequent itemsets, without their counts."""
    return {
        frozenset(items)
        for itemset in maximal
        for size in range(1, len(itemset) + 1)
        for items in combinations(itemset, size)
    }


def count_from_closed(itemset: Itemset, closed: Counts) -> int:
    """The itemset's count, or 0 if it is not frequent."""
    return max((count for other, count in closed.items() if itemset <= other), default=0)
