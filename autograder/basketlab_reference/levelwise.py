"""Lesson 2: Apriori and association rules."""

from collections import Counter
from itertools import combinations

from basketlab import Counts, Itemset, Rule


def frequent_items(baskets: list[Itemset], min_count: int) -> Counts:
    """The frequent 1-itemsets with their counts."""
    counts = Counter(item for basket in baskets for item in basket)
    return {frozenset({item}): count for item, count in counts.items() if count >= min_count}


def join(level: set[Itemset]) -> set[Itemset]:
    """The unions of pairs that agree on all but their last item in sorted order."""
    rows = [sorted(itemset) for itemset in level]
    return {frozenset(a + b) for a, b in combinations(rows, 2) if a[:-1] == b[:-1]}


def prune(candidates: set[Itemset], level: set[Itemset]) -> set[Itemset]:
    """The candidates whose subsets one item smaller are all in the level."""
    return {
        candidate
        for candidate in candidates
        if all(candidate - {item} in level for item in candidate)
    }


def count_candidates(candidates: set[Itemset], baskets: list[Itemset]) -> Counts:
    """The count of each candidate, from one scan of the baskets."""
    counts = dict.fromkeys(candidates, 0)
    for basket in baskets:
        for candidate in candidates:
            if candidate <= basket:
                counts[candidate] += 1
    return counts


def apriori(baskets: list[Itemset], min_count: int) -> Counts:
    """All frequent itemsets with their counts, found level by level."""
    frequent: Counts = {}
    found = frequent_items(baskets, min_count)
    while found:
        frequent.update(found)
        level = set(found)
        counts = count_candidates(prune(join(level), level), baskets)
        found = {itemset: count for itemset, count in counts.items() if count >= min_count}
    return frequent


def association_rules(frequent: Counts, n_baskets: int, min_confidence: float) -> list[Rule]:
    """Every split of a frequent itemset into two sides that is confident enough."""
    rules = []
    for itemset, count in frequent.items():
        for size in range(1, len(itemset)):
            for items in combinations(itemset, size):
                antecedent = frozenset(items)
                consequent = itemset - antecedent
                confidence = count / frequent[antecedent]  # one division, so a tie stays a tie
                if confidence >= min_confidence:
                    lift = confidence / (frequent[consequent] / n_baskets)
                    rules.append(Rule(antecedent, consequent, count / n_baskets, confidence, lift))
    return rules
