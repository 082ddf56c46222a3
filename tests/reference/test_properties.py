"""The model answers against brute force and mlxtend, on seeded random baskets."""

from collections import Counter
from itertools import combinations
from random import Random

import pandas as pd
import pytest
from mlxtend import frequent_patterns

import basketlab_reference as reference


def problem(seed):
    random = Random(seed)
    items = random.choice(["abcdef", range(6)])
    baskets = [
        frozenset(item for item in items if random.random() < 0.55)
        for _ in range(random.randint(4, 14))
    ]
    return baskets, random.randint(1, 3)


def brute_force(baskets, min_count):
    items = set().union(*baskets)
    every = (frozenset(c) for size in range(1, 7) for c in combinations(items, size))
    counts = {itemset: sum(itemset <= basket for basket in baskets) for itemset in every}
    return {itemset: count for itemset, count in counts.items() if count >= min_count}


@pytest.mark.parametrize("seed", range(40))
def test_against_brute_force(seed):
    baskets, min_count = problem(seed)
    frequent = brute_force(baskets, min_count)
    assert reference.apriori(baskets, min_count) == frequent
    assert reference.fp_growth(baskets, min_count) == frequent

    closed = reference.closed_itemsets(frequent)
    assert set(closed) == {reference.closure(itemset, baskets) for itemset in frequent}
    assert {s: reference.count_from_closed(s, closed) for s in frequent} == frequent
    assert reference.frequent_from_maximal(reference.maximal_itemsets(frequent)) == set(frequent)

    kept = {item for itemset in frequent for item in itemset}
    filtered = Counter(basket & kept for basket in baskets if basket & kept)
    assert reference.tree_baskets(reference.build_tree(baskets, min_count)) == filtered


@pytest.mark.parametrize("seed", range(8))
def test_against_mlxtend(seed):
    baskets, min_count = problem(seed)
    items = sorted(set().union(*baskets))
    frame = pd.DataFrame([{f"i{item}": item in basket for item in items} for basket in baskets])
    named = [frozenset(f"i{item}" for item in basket) for basket in baskets]
    found = frequent_patterns.fpgrowth(frame, (min_count - 0.5) / len(frame), use_colnames=True)
    theirs = frequent_patterns.association_rules(found, len(frame), min_threshold=0.61)

    ours = reference.association_rules(reference.apriori(named, min_count), len(named), 0.61)
    assert {rule[:2]: pytest.approx(rule[2:]) for rule in ours} == {
        (row.antecedents, row.consequents): (row.support, row.confidence, row.lift)
        for row in theirs.itertuples()
    }
